// Paths, their URIs, and the patterns of //go:embed.
#include "base/os/path.h"
#include "base/os/system.h"
#include "go/load/glob.h"
#include "ide/uri.h"
#include "support/test.h"

TEST(cleans_and_relates_paths) {
    assert_string_equal(path_join("/a/b", "../c/./d//"), "/a/c/d");
    assert_string_equal(path_join("/a", "../../b"), "/b");
    assert_string_equal(path_join("/a", "/b"), "/b");
    assert_string_equal(path_join("a", "../../b"), "../b");
    assert_string_equal(path_join("a", ".."), ".");
    assert_string_equal(path_directory("/a"), "/");
    assert_string_equal(path_within("/", "/a"), "a");
    assert_null(path_within("/a", "/ab"));
    assert_string_equal(path_relative("/a/b", "/a/c/d"), "../c/d");
    assert_string_equal(path_relative("/a", "/a"), ".");
}

#ifdef _WIN32
// As path/filepath has them on Windows, with slashes.
TEST(knows_the_roots_of_this_system) {
    assert_string_equal(path_join("c:\\a\\b", "..\\..\\..\\C"), "C:/C");
    assert_string_equal(path_join("C:/a", "d:\\"), "D:/");
    assert_string_equal(path_join("\\\\host\\share\\a", "../../b"), "//host/share/b");
    assert_string_equal(path_directory("C:/a"), "C:/");
    assert_string_equal(path_directory("C:/"), "C:/");
    assert_string_equal(path_directory("//host/share"), "//host/share");
    assert_string_equal(path_within("C:/", "C:/a"), "a");
    assert_string_equal(path_relative("C:/a", "C:/b"), "../b");
    assert_string_equal(path_relative("C:/a", "D:/b"), "D:/b");
    assert_true(path_is_explicit(".\\..."));
    assert_false(path_is_absolute("C:a"));
}
#else
TEST(knows_the_roots_of_this_system) {
    assert_string_equal(path_join("//a", "c:\\b"), "/a/c:\\b");
    assert_false(path_is_absolute("C:/a"));
    assert_false(path_is_explicit(".\\a"));
}
#endif

TEST(splits_lists) {
    Text list = text_of(SYSTEM_IS_WINDOWS ? "C:\\a;\"b;c\";d" : "/a:b;c:d");
    assert_string_equal(path_take_from_list(&list), SYSTEM_IS_WINDOWS ? "C:\\a" : "/a");
    assert_string_equal(path_take_from_list(&list), "b;c");
    assert_string_equal(path_take_from_list(&list), "d");
    assert_int_equal(list.size, 0);
}

// The forms are those of the protocol's specification, and of RFC 8089.
TEST(reads_and_writes_uris) {
    Arena arena = {0};
    const char *path = SYSTEM_IS_WINDOWS ? "C:/a b" : "/c:/a b";
    assert_string_equal(path_join("/", uri_to_path(&arena, "file:///c%3A/a%20b")), path);
    assert_string_equal(path_join("/", uri_to_path(&arena, "file:///c:/a%20b")), path);
    if (SYSTEM_IS_WINDOWS) {
        assert_string_equal(uri_from_path(&arena, path), "file:///C:/a%20b");
        assert_string_equal(uri_to_path(&arena, "file:///C:"), "C:/");
        assert_string_equal(uri_to_path(&arena, "file://host/share/a"), "//host/share/a");
        assert_string_equal(uri_from_path(&arena, "//host/share/a"), "file://host/share/a");
    } else {
        assert_null(uri_to_path(&arena, "file://host/share/a"));
    }
    arena_free(&arena);
}

static bool matches(const char *pattern, const char *name) {
    return glob_matches(text_of(pattern), text_of(name));
}

// By the documentation of path.Match.
TEST(matches_patterns) {
    assert_true(matches("*.t?t", "a.b.txt"));
    assert_true(matches("?[^a-c][x-zé]*", "ßdé"));
    assert_true(matches("[!a]\\*", "!*"));
    assert_false(matches("[!a]", "b"));
    assert_false(matches("*a*b", "aabc"));
    assert_false(matches("[a", "a"));
    assert_false(matches("a?", "a"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cleans_and_relates_paths),
        cmocka_unit_test(knows_the_roots_of_this_system),
        cmocka_unit_test(splits_lists),
        cmocka_unit_test(reads_and_writes_uris),
        cmocka_unit_test(matches_patterns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
