#include "support/test.h"

#include <stdio.h>

#include "base/lines.h"
#include "base/map.h"
#include "base/name.h"
#include "base/os/prefetch.h"
#include "base/os/thread.h"

enum {
    MANY = 5000
};

TEST(arrays_keep_their_items_as_they_grow) {
    Arena arena = {0};
    Array(int) on_heap = {0};
    Array(int) in_arena = {0};
    for (int i = 0; i < MANY; i++) {
        array_push(&on_heap, i);
        arena_push(&arena, &in_arena, -i);
    }
    for (int i = 0; i < MANY; i++) {
        assert_int_equal(on_heap.items[i], i);
        assert_int_equal(in_arena.items[i], -i);
    }
    array_free(&on_heap);
    arena_free(&arena);
}

typedef struct Arrival {
    uint32_t key;
    uint32_t order;
} Arrival;

static int compare_keys(const void *left, const void *right) {
    return (int)((const Arrival *)left)->key - (int)((const Arrival *)right)->key;
}

TEST(sorting_keeps_the_order_of_equal_items) {
    uint64_t seed = 1;
    for (uint32_t count = 0; count < 100; count++) {
        Array(Arrival) arrivals = {0};
        uint32_t keys[100];
        for (uint32_t i = 0; i < count; i++) {
            keys[i] = random_below(&seed, 8);
            array_push(&arrivals, ((Arrival){keys[i], i}));
        }
        array_sort(&arrivals, compare_keys);
        const Arrival *next = arrivals.items;
        for (uint32_t key = 0; key < 8; key++)
            for (uint32_t i = 0; i < count; i++)
                if (keys[i] == key)
                    assert_memory_equal(next++, (&(Arrival){key, i}), sizeof *next);
        array_free(&arrivals);
    }
}

TEST(a_map_agrees_with_a_plain_table) {
    static char keys[MANY];
    static void *expected[MANY];
    Map map = {0};
    uint64_t seed = 1;
    for (int step = 0; step < 4 * MANY; step++) {
        uint32_t key = random_below(&seed, MANY);
        expected[key] = random_below(&seed, 4) ? &keys[random_below(&seed, MANY)] : NULL;
        map_put(&map, &keys[key], expected[key]);
    }
    for (int key = 0; key < MANY; key++)
        assert_ptr_equal(map_get(&map, &keys[key]), expected[key]);
    map_free(&map);
}

static void intern_number(void *names, size_t index) {
    char digits[32];
    snprintf(digits, sizeof digits, "%zu", index / 2);
    ((Name *)names)[index] = name_of(digits);
}

TEST(names_are_equal_across_threads) {
    static Name names[MANY];
    thread_for_each(MANY, intern_number, names);
    for (int i = 2; i < MANY; i += 2) {
        assert_ptr_equal(names[i], names[i + 1]);
        assert_ptr_not_equal(names[i], names[i - 1]);
    }
}

static void count_call(void *calls, size_t index) {
    ((int *)calls)[index]++;
}

TEST(a_prefetched_job_is_done_once_whichever_thread_gets_to_it) {
    static int calls[MANY];
    Prefetch *prefetch = prefetch_start(MANY, count_call, calls);
    for (int i = 0; i < MANY / 2; i++) {
        int index = i % 2 ? i : MANY - 2 - i;
        prefetch_complete(prefetch, (size_t)index);
        prefetch_complete(prefetch, (size_t)index);
        assert_int_equal(calls[index], 1);
    }
    prefetch_finish(prefetch);
    for (int i = 0; i < MANY; i++)
        assert_in_range(calls[i], 0, 1);
}

TEST(text_is_cut_at_separators) {
    Text text = text_of("a,,b");
    assert_text_equal(text_cut(&text, ','), "a");
    assert_text_equal(text_cut(&text, ','), "");
    assert_text_equal(text_cut(&text, ','), "b");
    assert_int_equal(text.size, 0);
}

TEST(columns_count_code_units) {
    Lines lines = lines_index(text_of("x\r\né😀y"));
    assert_int_equal(lines_position(&lines, 9, ENCODING_UTF8).column, 6);
    assert_int_equal(lines_position(&lines, 9, ENCODING_UTF16).column, 3);
    assert_int_equal(lines_offset(&lines, (Position){1, 3}, ENCODING_UTF16), 9);
    lines_free(&lines);
}

TEST(stray_positions_are_clamped) {
    Lines lines = lines_index(text_of("x\r\né😀y"));
    assert_int_equal(lines_offset(&lines, (Position){0, 7}, ENCODING_UTF16), 1);
    assert_int_equal(lines_offset(&lines, (Position){1, 2}, ENCODING_UTF16), 5);
    assert_int_equal(lines_offset(&lines, (Position){1, 1}, ENCODING_UTF8), 3);
    assert_int_equal(lines_offset(&lines, (Position){9, 0}, ENCODING_UTF8), 10);
    lines_free(&lines);
}

TEST(lines_that_follow_an_edit_equal_a_fresh_index) {
    uint64_t seed = 1;
    uint32_t followed = 0;
    for (int round = 0; round < 3000; round++) {
        char bytes[16];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = "aaaaaaaa\n\n\n\n\r"[random_below(&seed, 13)];
        Text old = {bytes, 12};
        Text added = {bytes + old.size, random_below(&seed, 5)};
        Span removed = {random_below(&seed, 13), 0};
        removed.end = removed.start + random_below(&seed, 13 - removed.start);
        Buffer text = {0};
        buffer_add_text(&text, text_slice(old, 0, removed.start));
        buffer_add_text(&text, added);
        buffer_add_text(&text, text_slice(old, removed.end, old.size));
        Lines lines = lines_index_at_returns(old);
        Lines fresh = lines_index_at_returns(buffer_text(&text));
        if (lines_follow_edit(&lines, buffer_text(&text), removed, (uint32_t)added.size)) {
            followed++;
            assert_false(fresh.has_lone_return);
            assert_int_equal(lines.starts.count, fresh.starts.count);
            assert_memory_equal(lines.starts.items, fresh.starts.items,
                                fresh.starts.count * sizeof *fresh.starts.items);
        }
        lines_free(&lines);
        lines_free(&fresh);
        buffer_free(&text);
    }
    assert_true(followed > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrays_keep_their_items_as_they_grow),
        cmocka_unit_test(lines_that_follow_an_edit_equal_a_fresh_index),
        cmocka_unit_test(sorting_keeps_the_order_of_equal_items),
        cmocka_unit_test(a_map_agrees_with_a_plain_table),
        cmocka_unit_test(names_are_equal_across_threads),
        cmocka_unit_test(a_prefetched_job_is_done_once_whichever_thread_gets_to_it),
        cmocka_unit_test(text_is_cut_at_separators),
        cmocka_unit_test(columns_count_code_units),
        cmocka_unit_test(stray_positions_are_clamped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
