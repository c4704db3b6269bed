// The index of words rules out only what a file lacks now.
#include "base/os/clock.h"
#include "base/os/path.h"
#include "go/load/watch.h"
#include "go/search/word_index.h"
#include "support/project.h"
#include "support/test.h"

TEST(only_an_unchanged_file_rules_a_word_out) {
    TestProject project = project_create();
    project_write(&project, "go.mod", "module example.com/m\n");
    project_write(&project, "a.go", "package a\n\nvar first, naïve = x.second_2, 0 // last");
    Name path = project_path(&project, "a.go");
    while (!stamp_is_settled(stamp_take(path)))
        clock_pause(10);
    session_add_folder(project.session, path_directory(path));
    WordIndex *index = word_index_create();
    word_index_fill(index, project.session, &(Request){0});

    static const char *const present[] = {"package", "first", "naïve", "second_2", "last"};
    for (size_t i = 0; i < COUNT_OF(present); i++)
        assert_false(word_index_rules_out(index, path, name_of(present[i])));
    assert_true(word_index_rules_out(index, path, name_of("Later")));
    project_write(&project, "a.go", "package a\n\nvar Later int\n");
    assert_false(word_index_rules_out(index, path, name_of("Later")));
    word_index_free(index);
    project_free(&project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_an_unchanged_file_rules_a_word_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
