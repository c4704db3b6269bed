#include "base/blocks.h"

#include <stdlib.h>

#include "base/arena.h"

// The sizes that are kept are 32, 40, 48, 56, 64, 80, 96 and so on.
enum {
    SIZES_PER_DOUBLING = 4,
    SIZE_COUNT = 11 * SIZES_PER_DOUBLING + 1,
    KEPT_OF_EACH_SIZE = ARENA_FENCE ? 0 : 128 * 1024, // bytes
};

typedef struct Shelf {
    ArenaBlock *top;
    size_t size; // of all its blocks
} Shelf;

static _Thread_local Shelf shelves[SIZE_COUNT];

static size_t size_on_shelf(unsigned index) {
    size_t steps = SIZES_PER_DOUBLING + index % SIZES_PER_DOUBLING;
    return steps * ARENA_ALIGNMENT << index / SIZES_PER_DOUBLING;
}

// The first whose blocks are large enough.
static unsigned shelf_for(size_t size) {
    if (size <= size_on_shelf(0))
        return 0;
    unsigned steps = (unsigned)(size - 1) / ARENA_ALIGNMENT;
    unsigned doublings = (unsigned)(__builtin_clz(SIZES_PER_DOUBLING) - __builtin_clz(steps));
    return doublings * SIZES_PER_DOUBLING + (steps >> doublings) - SIZES_PER_DOUBLING + 1;
}

static ArenaBlock *take_from(Shelf *shelf) {
    ArenaBlock *block = shelf->top;
    shelf->top = block->previous;
    shelf->size -= block->size;
    return block;
}

ArenaBlock *block_create(size_t size) {
    if (size <= LARGEST_KEPT_BLOCK) {
        unsigned index = shelf_for(size);
        if (shelves[index].top)
            return take_from(&shelves[index]);
        size = size_on_shelf(index);
    }
    ArenaBlock *block = memory_resize(NULL, sizeof *block + size);
    block->size = size;
    return block;
}

void block_free(ArenaBlock *block) {
    Shelf *shelf = block->size <= LARGEST_KEPT_BLOCK ? &shelves[shelf_for(block->size)] : NULL;
    if (!shelf || shelf->size + block->size > KEPT_OF_EACH_SIZE) {
        free(block);
        return;
    }
    block->previous = shelf->top;
    shelf->top = block;
    shelf->size += block->size;
}

void blocks_release(void) {
    for (unsigned i = 0; i < SIZE_COUNT; i++)
        while (shelves[i].top)
            free(take_from(&shelves[i]));
}
