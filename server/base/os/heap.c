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
    HEAP_SIZE = 64 << 20, // a thread's heap is a chain of such ranges, each aligned to its size
    SLACK = 32 << 20,
    HUGE_PAGE = 2 << 20
};

// A fault for each small page would take a sixth of a command's time.
static void use_huge_pages(void) {
    char *fresh = malloc(LARGEST_KEPT_BLOCK);
    if (fresh)
        madvise(fresh - (uintptr_t)fresh % HEAP_SIZE, HEAP_SIZE, MADV_HUGEPAGE);
    free(fresh);
}
#endif

static _Thread_local bool prefers_speed;

void heap_prefer_speed(void) {
    heap_reserve();
#ifdef __GLIBC__
    mallopt(M_TOP_PAD, HEAP_SIZE);
    mallopt(M_TRIM_THRESHOLD, SLACK);
    mallopt(M_MMAP_THRESHOLD, SLACK);
#endif
    heap_inherit(true);
}

bool heap_preference(void) {
    return prefers_speed;
}

void heap_inherit(bool preference) {
    prefers_speed = preference;
#ifdef __GLIBC__
    if (prefers_speed) {
        use_huge_pages();
        blocks_watch(HUGE_PAGE, use_huge_pages);
    }
#endif
}
