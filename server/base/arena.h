// A bump allocator whose contents are freed together. The zero value is an empty arena.
// Blocks start small and grow, so an arena for each declaration is affordable.
// Under AddressSanitizer every allocation is fenced by poisoned bytes.
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include "base/memory.h"

#ifdef __has_feature
#define HAS_FEATURE(feature) __has_feature(feature)
#else
#define HAS_FEATURE(feature) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || HAS_FEATURE(address_sanitizer)
#define ARENA_FENCE 16
#else
#define ARENA_FENCE 0
#endif

enum {
    ARENA_ALIGNMENT = 8
};

typedef struct Arena {
    struct ArenaBlock *last;
    char *next;
    size_t room; // at `next`; a multiple of the alignment
    size_t size; // of all blocks
} Arena;

// The whole of arena_allocate, which has only the usual case in line.
__attribute__((returns_nonnull)) void *arena_allocate_slowly(Arena *arena, size_t size);

// Zeroed memory, aligned for pointers and 64-bit numbers.
__attribute__((returns_nonnull)) static inline void *arena_allocate(Arena *arena, size_t size) {
    if (ARENA_FENCE || size >= arena->room)
        return arena_allocate_slowly(arena, size);
    size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    char *memory = arena->next;
    arena->next += size;
    arena->room -= size;
    return memset(memory, 0, size);
}

// Says that about `size` more bytes will be asked for, which spares growing in steps.
void arena_expect(Arena *arena, size_t size);

__attribute__((returns_nonnull)) void *arena_copy(Arena *arena, const void *data, size_t size);
#define arena_new(arena, T) ((T *)arena_allocate(arena, sizeof(T)))
#define arena_new_array(arena, T, count) ((T *)arena_allocate(arena, sizeof(T) * (count)))

PRINTF_LIKE(2) char *arena_printf(Arena *arena, const char *format, ...);
char *arena_vprintf(Arena *arena, const char *format, va_list arguments);

// Frees everything and leaves the arena empty.
void arena_free(Arena *arena);
