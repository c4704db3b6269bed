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

// A thread's heap keeps the addresses that it has once been given.
void heap_reserve(void) {
#ifdef __GLIBC__
    enum {
        RESERVED = 60 << 20,
        LARGE = 1 << 20,
        USUAL_MAPPINGS = 65536
    };
    mallopt(M_MMAP_THRESHOLD, LARGE);
    mallopt(M_TRIM_THRESHOLD, 4 * LARGE);
    mallopt(M_MMAP_MAX, 0);
    void *volatile room = malloc(RESERVED);
    free(room);
    mallopt(M_MMAP_MAX, USUAL_MAPPINGS);
#endif
}

// It asks for no huge pages. A virtual machine gives free memory back to its host in that size, and
// getting it again costs more than the faults of small pages do.
void heap_prefer_speed(void) {
    heap_reserve();
#ifdef __GLIBC__
    enum {
        STEP = 64 << 20,
        SLACK = 32 << 20
    };
    mallopt(M_TOP_PAD, STEP);
    mallopt(M_TRIM_THRESHOLD, SLACK);
    mallopt(M_MMAP_THRESHOLD, SLACK);
#endif
}
