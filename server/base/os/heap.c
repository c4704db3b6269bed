// Only glibc's heap takes such advice.
#include "base/os/heap.h"

#include <stdint.h>
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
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

#ifdef __GLIBC__
enum {
    SLACK = 32 << 20,
    STEP = 8 << 20,
    HUGE_PAGE = 2 << 20
};

// A thread's heap ignores M_TOP_PAD as it grows, and takes a system call and a fault for each page.
// So it is grown ahead of need, in huge pages.
static void grow_ahead(void) {
    char *room = malloc(STEP + HUGE_PAGE);
    if (room)
        madvise(room + -(uintptr_t)room % HUGE_PAGE, STEP, MADV_HUGEPAGE);
    free(room);
}
#endif

void heap_prefer_speed(void) {
#ifdef __GLIBC__
    mallopt(M_TOP_PAD, SLACK);
    mallopt(M_TRIM_THRESHOLD, SLACK);
    mallopt(M_MMAP_THRESHOLD, SLACK);
    grow_ahead();
    blocks_watch(STEP / 4, grow_ahead);
#endif
}
