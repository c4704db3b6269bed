#include "base/os/heap.h"

#include <malloc.h>

void heap_release(void) {
    malloc_trim(0);
}

void heap_prefer_speed(void) {
    enum {
        STEP = 32 << 20
    };
    mallopt(M_TOP_PAD, STEP);
    mallopt(M_TRIM_THRESHOLD, STEP);
    mallopt(M_MMAP_THRESHOLD, STEP / 2);
}
