// What process_test.c holds for Unix, and a disk that ignores case. Windows has no sh, so this
// program is its own child: its first argument names a role.
#include <string.h>

#include "base/os/clock.h"
#include "base/os/mapping.h"
#include "base/os/path.h"
#include "base/os/system.h"
#include "base/os/task.h"
#include "support/project.h"
#include "support/test.h"

enum {
    BEAT_MILLISECONDS = 10,
    MOST_BEATS = 6000,
    SILENT_BEATS = 50
};

static Name self;

static Program acting(const char **words, const char *role) {
    words[0] = self;
    words[1] = role;
    return (Program){.arguments = {words, 2, 2}};
}

static int echo(const char *argument) {
    char bytes[1 << 16];
    for (size_t size; (size = fread(bytes, 1, sizeof bytes, stdin));)
        fwrite(bytes, 1, size, stdout);
    fprintf(stderr, "%s, %s in %s", argument, getenv("WORD"), path_current());
    return 3;
}

static int beat(void) {
    FILE *file = file_create("beats");
    for (int i = 0; file && i < MOST_BEATS && fputc('.', file) != EOF && fflush(file) == 0; i++)
        clock_pause(BEAT_MILLISECONDS);
    return file ? fclose(file) : 1;
}

static int act(const char *role) {
    const char *words[2];
    Program child = acting(words, "beat");
    if (strcmp(role, "parent") == 0)
        return process_run(&child).status;
    return strcmp(role, "beat") == 0 ? beat() : echo(role);
}

TEST(passes_arguments_input_output_and_status) {
    TestProject project = project_create();
    const char *words[2];
    const char *variable = "word=ü b";
    Buffer input = {0};
    for (int i = 0; i < 200000; i++)
        buffer_printf(&input, "%d\r\n\x1a", i);
    setenv("WORD", "old", true);
    Program program = acting(words, "\"日本\" \\");
    program.input = buffer_text(&input);
    program.environment = (Strings){&variable, 1, 1};
    program.directory = project.directory;
    ProcessResult result = process_run(&program);
    assert_int_equal(result.end, PROCESS_EXITED);
    assert_int_equal(result.status, 3);
    assert_true(text_equal(buffer_text(&result.output), program.input));
    assert_text_equal(buffer_text(&result.errors),
                      arena_printf(&project.arena, "\"日本\" \\, ü b in %s", project.directory));
    process_result_free(&result);
    buffer_free(&input);
    project_free(&project);
}

static void run_to_cancellation(void *program) {
    ProcessResult result = process_run(program);
    process_result_free(&result);
}

TEST(cancelling_ends_the_grandchildren_too) {
    TestProject project = project_create();
    Name beats = project_path(&project, "beats");
    const char *words[2];
    atomic_bool is_cancelled = false;
    Program program = acting(words, "parent");
    program.directory = project.directory;
    program.cancelled = &is_cancelled;
    BackgroundTask *task = task_start(run_to_cancellation, &program);
    for (int i = 0; i < MOST_BEATS && file_status(beats).size == 0; i++)
        clock_pause(BEAT_MILLISECONDS);
    is_cancelled = true;
    task_finish(task);
    clock_pause(SILENT_BEATS * BEAT_MILLISECONDS);
    int64_t count = file_status(beats).size;
    clock_pause(SILENT_BEATS * BEAT_MILLISECONDS);
    assert_true(count > 0);
    assert_int_equal(file_status(beats).size, count);
    project_free(&project);
}

TEST(finds_an_exe_and_no_batch_file) {
    TestProject project = project_create();
    project_write(&project, "bin/one.exe", "");
    project_write(&project, "bin/two.bat", "");
    setenv("PATH", arena_printf(&project.arena, "bin;%s\\bin", project.directory), true);
    assert_string_equal(process_find("one"), project_path(&project, "bin/one.exe"));
    assert_null(process_find("two"));
    project_free(&project);
}

TEST(spells_a_file_as_the_disk_does) {
    TestProject project = project_create();
    project_write(&project, "Über/Main.go", "package p");
    Name path = path_absolute(project_path(&project, "üBER/main.GO"));
    assert_string_equal(path, project_path(&project, "Über/Main.go"));
    assert_string_equal(path_absolute(project_path(&project, "über/New.go")),
                        project_path(&project, "Über/New.go"));
    Text bytes;
    assert_true(mapping_open(path, &bytes));
    assert_text_equal(bytes, "package p");
    mapping_close(bytes);
    project_free(&project);
    assert_int_equal(file_status(path_directory(path)).kind, FILE_MISSING);
}

TEST(takes_targets_with_backslashes_and_in_any_case) {
    TestProject project = project_create();
    project_write(&project, "sub/a.go", "package sub\n");
    GoFile *file = project_file(&project, "sub/a.go");
    const char *targets[] = {"SUB\\A.go", ".\\Sub", ".\\Sub\\...",
                             arena_printf(&project.arena, "%s\\sub\\...", project.directory)};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        assert_string_equal(workspace_target_directory(session_overlays(project.session),
                                                       project.directory, targets[i]),
                            file->package->directory);
        Matches matches = {0};
        Buffer error = {0};
        assert_true(workspace_match(file->package->workspace, project.directory,
                                    (Strings){targets + i, 1, 1}, &matches, &error));
        assert_int_equal(matches.count, 1);
        assert_ptr_equal(matches.items[0].package, file->package);
        array_free(&matches);
    }
    project_free(&project);
}

int main(int count, char **words) {
    system_prepare();
    self = path_absolute(words[0]);
    if (count > 1)
        return act(words[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passes_arguments_input_output_and_status),
        cmocka_unit_test(cancelling_ends_the_grandchildren_too),
        cmocka_unit_test(finds_an_exe_and_no_batch_file),
        cmocka_unit_test(spells_a_file_as_the_disk_does),
        cmocka_unit_test(takes_targets_with_backslashes_and_in_any_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
