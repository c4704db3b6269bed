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

// A thread's heap ignores M_TOP_PAD as it grows, and takes a system call and a fault for each page.
// So it is grown at once, in huge pages.
void heap_prefer_speed(void) {
#ifdef __GLIBC__
    enum {
        STEP = 32 << 20,
        HUGE_PAGE = 2 << 20,
        ROOM = STEP - HUGE_PAGE
    };
    mallopt(M_TOP_PAD, STEP);
    mallopt(M_TRIM_THRESHOLD, STEP);
    mallopt(M_MMAP_THRESHOLD, STEP);
    char *room = malloc(ROOM);
    if (room)
        madvise(room + -(uintptr_t)room % HUGE_PAGE, ROOM - HUGE_PAGE, MADV_HUGEPAGE);
    free(room);
#endif
}
