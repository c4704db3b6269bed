#include "base/array.h"

#include <string.h>

void *array_grow(Arena *arena, const void *items, uint32_t count, uint32_t *capacity,
                 size_t item_size) {
    *capacity = count ? 2 * count : 2;
    if (!arena)
        return memory_resize((void *)items, *capacity * item_size);
    void *grown = arena_allocate(arena, *capacity * item_size);
    return count ? memcpy(grown, items, count * item_size) : grown;
}

typedef struct Sorter {
    size_t item_size;
    int (*compare)(const void *left, const void *right);
    char *spare; // room for half of the items
} Sorter;

// Merges the sorted runs on either side of `right`.
static void merge(const Sorter *sorter, char *start, const char *right, const char *end) {
    size_t size = sorter->item_size;
    const char *left = memcpy(sorter->spare, start, (size_t)(right - start));
    const char *left_end = left + (right - start);
    for (; left < left_end && right < end; start += size) {
        const char **lesser = sorter->compare(left, right) <= 0 ? &left : &right;
        memcpy(start, *lesser, size);
        *lesser += size;
    }
    memcpy(start, left, (size_t)(left_end - left));
}

static void merge_sort(const Sorter *sorter, char *items, size_t count) {
    if (count < 2)
        return;
    char *middle = items + count / 2 * sorter->item_size;
    merge_sort(sorter, items, count / 2);
    merge_sort(sorter, middle, count - count / 2);
    if (sorter->compare(middle - sorter->item_size, middle) > 0)
        merge(sorter, items, middle, items + count * sorter->item_size);
}

void sort_items(void *items, size_t count, size_t item_size,
                int (*compare)(const void *left, const void *right)) {
    if (count < 2)
        return;
    Sorter sorter = {item_size, compare, memory_resize(NULL, count / 2 * item_size)};
    merge_sort(&sorter, items, count);
    free(sorter.spare);
}
