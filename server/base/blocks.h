// The blocks that arenas are made of. Most arenas live for microseconds, so each thread keeps a few
// freed blocks of each size: they are quicker to get than malloc's, and still in the cache.
// Under AddressSanitizer none is kept, so that a use after free is caught.
#pragma once

#include <stddef.h>

enum {
    LARGEST_KEPT_BLOCK = 64 * 1024
};

typedef struct ArenaBlock {
    struct ArenaBlock *previous;
    size_t size; // of `bytes`, a multiple of 8
    char bytes[];
} ArenaBlock;

// A block of at least that size, not zeroed. It may be freed on any thread.
__attribute__((returns_nonnull)) ArenaBlock *block_create(size_t size);
void block_free(ArenaBlock *block);
// Frees those that this thread keeps. A thread calls it before it ends.
void blocks_release(void);
