#include "base/os/heap.h"

#include <malloc.h>

#include "base/blocks.h"

void heap_release(void) {
    blocks_release();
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
