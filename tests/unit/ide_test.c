#include <string.h>

#include "ide/edit.h"
#include "ide/markdown.h"
#include "ide/uri.h"
#include "lsp/frames.h"
#include "lsp/json.h"
#include "support/test.h"

static Text random_text(Arena *arena, uint64_t *seed) {
    static const char *const pieces[] = {"a", "b", "é", "è", "😀", "\n", "\n", "\r\n", "\n\n"};
    Buffer text = {0};
    for (uint32_t count = random_below(seed, 30); count > 0; count--)
        buffer_add(&text, pieces[random_below(seed, COUNT_OF(pieces))]);
    return text_of(buffer_finish(&text, arena));
}

static void assert_is_boundary(Text text, uint32_t offset) {
    assert_int_not_equal(text.data[offset] & 0xC0, 0x80);
    assert_false(offset > 0 && text.data[offset - 1] == '\r');
}

TEST(edits_turn_one_text_into_the_other) {
    uint64_t seed = 1;
    for (int round = 0; round < 5000; round++) {
        Arena arena = {0};
        Text before = random_text(&arena, &seed);
        Text after = random_text(&arena, &seed);
        TextEdits edits = {0};
        edits_between(&arena, before, after, &edits);
        for (uint32_t i = 0; i < edits.count; i++) {
            assert_is_boundary(before, edits.items[i].span.start);
            assert_is_boundary(before, edits.items[i].span.end);
        }
        assert_text_equal(edits_apply(&arena, before, &edits), after.data);
        arena_free(&arena);
    }
}

TEST(edits_touch_only_what_differs) {
    Arena arena = {0};
    TextEdits edits = {0};
    edits_between(&arena, text_of("a\nx=1\nb\nc\n"), text_of("a\nx =1\nb\n"), &edits);
    const TextEdit wanted[] = {{{3, 3}, " "}, {{8, 10}, ""}};
    assert_int_equal(edits.count, COUNT_OF(wanted));
    for (uint32_t i = 0; i < edits.count && i < COUNT_OF(wanted); i++) {
        assert_memory_equal(&edits.items[i].span, &wanted[i].span, sizeof(Span));
        assert_string_equal(edits.items[i].text, wanted[i].text);
    }
    arena_free(&arena);
}

// By CommonMark's rules for escapes, code spans and fences.
TEST(text_stays_text_in_markdown) {
    Arena arena = {0};
    Buffer markdown = {0};
    markdown_add_text(&markdown, text_of("- *p [a](b) <i>\n1. a-b "));
    markdown_add_code(&markdown, text_of("`x`"));
    buffer_add(&markdown, "\n");
    markdown_add_block(&markdown, "go", text_of("```"));
    assert_string_equal(markdown.data,
                        "\\- \\*p \\[a\\](b) \\<i\\>\n1\\. a-b `` `x` ``\n````go\n```\n````\n");
    assert_string_equal(markdown_to_plain(&arena, markdown.data),
                        "- *p [a](b) <i>\n1. a-b `x`\n```\n");
    buffer_free(&markdown);
    arena_free(&arena);
}

TEST(uris_are_percent_encoded) {
    Arena arena = {0};
    assert_string_equal(uri_from_path(&arena, "/a b/é%#?.go"), "file:///a%20b/%C3%A9%25%23%3F.go");
    assert_string_equal(uri_to_path(&arena, "file://localhost/a%20b/%c3%a9%"), "/a b/é%");
    assert_string_equal(uri_to_path(&arena, "FILE:/a"), "/a");
    assert_null(uri_to_path(&arena, "file:///a%00b"));
    assert_null(uri_to_path(&arena, "untitled:1"));
    arena_free(&arena);
}

#ifdef _WIN32
TEST(uris_name_the_roots_of_this_system) {
    Arena arena = {0};
    assert_string_equal(uri_to_path(&arena, "file:///c%3A/a"), "c:/a");
    assert_string_equal(uri_to_path(&arena, "file:///C:"), "C:/");
    assert_string_equal(uri_to_path(&arena, "file://server/share/a"), "//server/share/a");
    assert_string_equal(uri_from_path(&arena, "C:/a:b"), "file:///C:/a%3Ab");
    assert_string_equal(uri_from_path(&arena, "//server/share/a"), "file://server/share/a");
    arena_free(&arena);
}
#else
TEST(uris_name_the_roots_of_this_system) {
    Arena arena = {0};
    assert_string_equal(uri_to_path(&arena, "file:///c%3A/a"), "/c:/a");
    assert_null(uri_to_path(&arena, "file://server/share/a"));
    arena_free(&arena);
}
#endif

TEST(json_is_valid_whatever_the_bytes) {
    Json json = {0};
    json_open_array(&json, NULL);
    json_text(&json, NULL, (Text){"\"\\\0\x1b\xff\xed\xa0\x80é", 10});
    json_integer(&json, NULL, INT64_MIN);
    json_close_array(&json);
    assert_string_equal(json.buffer.data,
                        "[\"\\\"\\\\\\u0000\\u001b\\ufffd\\ufffd\\ufffd\\ufffdé\","
                        "-9223372036854775808]");
    buffer_free(&json.buffer);
}

TEST(frames_do_not_depend_on_how_bytes_arrive) {
    Text stream = text_of("Content-Length: 2\r\n\r\nabX: y\r\n\r\njunkContent-Length: 3\r\n\r\nc\nd"
                          "Content-Length: 0\r\n\r\n");
    uint64_t seed = 1;
    for (int round = 0; round < 500; round++) {
        FrameReader reader = {0};
        Buffer seen = {0};
        Text arrived = {stream.data, 0};
        for (size_t left = stream.size; left > 0;) {
            size_t more = 1 + random_below(&seed, (uint32_t)left);
            arrived.size += more;
            left -= more;
            Text body = {0};
            for (FrameStatus status; (status = frame_read(&reader, &arrived, &body));) {
                buffer_add_text(&seen, status == FRAME_READY ? body : text_of("!"));
                buffer_add(&seen, "|");
            }
        }
        assert_text_equal(buffer_text(&seen), "ab|!|c\nd||");
        buffer_free(&seen);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_turn_one_text_into_the_other),
        cmocka_unit_test(edits_touch_only_what_differs),
        cmocka_unit_test(text_stays_text_in_markdown),
        cmocka_unit_test(uris_are_percent_encoded),
        cmocka_unit_test(uris_name_the_roots_of_this_system),
        cmocka_unit_test(json_is_valid_whatever_the_bytes),
        cmocka_unit_test(frames_do_not_depend_on_how_bytes_arrive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
