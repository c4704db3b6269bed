// A typed growable array. The zero value is empty. One array lives either on the heap
// (array_push, array_free) or in an arena (arena_push), never in both.
// The macros evaluate `array` several times, and `value` must not change the array.
#pragma once

#include <stdint.h>
#include <stdlib.h>

#include "base/arena.h"

#define Array(T)                                                                                   \
    struct {                                                                                       \
        T *items; /* NOLINT(bugprone-macro-parentheses): a type takes none */                      \
        uint32_t count;                                                                            \
        uint32_t capacity;                                                                         \
    }

#define arena_push(arena, array, value)                                                            \
    ((array)->items = (array)->count < (array)->capacity                                           \
                          ? (array)->items                                                         \
                          : array_grow(arena, (array)->items, (array)->count, &(array)->capacity,  \
                                       sizeof *(array)->items),                                    \
     (array)->items[(array)->count] = (value), (void)(array)->count++)

#define array_push(array, value) arena_push(NULL, array, value)
// Copies an array out of a scratch arena, leaving it no room to grow.
#define array_keep(arena, array)                                                                   \
    ((array)->items = (array)->count > 0 ? arena_copy(arena, (const void *)(array)->items,         \
                                                      (array)->count * sizeof *(array)->items)     \
                                         : NULL,                                                   \
     (array)->capacity = (array)->count)
#define array_last(array) ((array)->items[(array)->count - 1])
#define array_pop(array) ((array)->items[--(array)->count])
#define array_free(array)                                                                          \
    (free((void *)(array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)
#define array_sort(array, compare)                                                                 \
    sort_items((void *)(array)->items, (array)->count, sizeof *(array)->items, compare)

// As qsort, but equal items keep their order. qsort leaves that to each system, and results would
// then differ between them.
void sort_items(void *items, size_t count, size_t item_size,
                int (*compare)(const void *left, const void *right));

// For the macros: room for more than `count` items, on the heap if `arena` is NULL.
__attribute__((returns_nonnull)) void *array_grow(Arena *arena, const void *items, uint32_t count,
                                                  uint32_t *capacity, size_t item_size);
