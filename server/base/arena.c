#include "base/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/blocks.h"

#if ARENA_FENCE
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
#endif

enum {
    SMALLEST_BLOCK = 128,
    LARGEST_BLOCK = LARGEST_KEPT_BLOCK
};

static size_t aligned(size_t size) {
    return (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
}

static char *add_block(Arena *arena, size_t size) {
    ArenaBlock *block = block_create(size);
    block->previous = arena->last;
    arena->last = block;
    arena->size += block->size;
    ASAN_POISON_MEMORY_REGION(block->bytes, block->size);
    return block->bytes;
}

static size_t block_size_for(size_t size) {
    return size < LARGEST_BLOCK ? aligned(size) : LARGEST_BLOCK;
}

static void make_room(Arena *arena, size_t size) {
    arena->next = add_block(arena, size);
    arena->room = arena->last->size;
}

void arena_expect(Arena *arena, size_t size) {
    if (block_size_for(size) / 2 > arena->room)
        make_room(arena, block_size_for(size));
}

static char *take(Arena *arena, size_t size) {
    if (size > arena->room || !arena->next) {
        // Growing by an eighth keeps the unused tail short, as thousands of small arenas last.
        size_t block_size = block_size_for(SMALLEST_BLOCK + arena->size / 8);
        if (size > block_size / 2)
            return add_block(arena, size);
        make_room(arena, block_size);
    }
    char *memory = arena->next;
    arena->next += size;
    arena->room -= size;
    return memory;
}

void *arena_allocate_slowly(Arena *arena, size_t size) {
    char *memory = take(arena, aligned(size + ARENA_FENCE));
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memset(memory, 0, size);
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
    void *copy = arena_allocate(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments) {
    char usual[256];
    va_list measured;
    va_copy(measured, arguments);
    size_t size = (size_t)vsnprintf(usual, sizeof usual, format, measured) + 1;
    va_end(measured);
    if (size <= sizeof usual)
        return arena_copy(arena, usual, size);
    char *string = arena_allocate(arena, size);
    vsnprintf(string, size, format, arguments);
    return string;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *string = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return string;
}

void arena_free(Arena *arena) {
    ArenaBlock *block = arena->last;
    *arena = (Arena){0};
    while (block) {
        ArenaBlock *previous = block->previous;
        block_free(block);
        block = previous;
    }
}
