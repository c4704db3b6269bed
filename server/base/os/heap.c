// Only glibc's heap takes such advice.
#include "base/os/heap.h"

#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/blocks.h"

void heap_release(void) {
    blocks_release();
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void heap_prefer_speed(void) {
#ifdef __GLIBC__
    enum {
        STEP = 32 << 20
    };
    mallopt(M_TOP_PAD, STEP);
    mallopt(M_TRIM_THRESHOLD, STEP);
    mallopt(M_MMAP_THRESHOLD, STEP / 2);
#endif
}
