// Running other programs, on Unix.
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/os/task.h"
#include "support/project.h"
#include "support/test.h"

enum {
    PATIENCE_SECONDS = 60
};

static Program script(const char **words, const char *text) {
    words[0] = "sh";
    words[1] = "-c";
    words[2] = text;
    return (Program){.arguments = {words, 3, 3}};
}

TEST(merges_errors_in_order) {
    const char *words[3];
    Program program = script(words, "echo 1; echo 2 >&2; echo 3");
    program.merges_errors = true;
    ProcessResult result = process_run(&program);
    assert_true(text_is(buffer_text(&result.output), "1\n2\n3\n"));
    assert_int_equal(result.errors.size, 0);
    process_result_free(&result);
}

TEST(ends_endless_output) {
    const char *words[3];
    Program program = script(words, "yes");
    program.output_limit = 1 << 20;
    ProcessResult result = process_run(&program);
    assert_int_equal(result.end, PROCESS_OVERFLOWED);
    process_result_free(&result);
}

TEST(passes_input_output_and_status) {
    const char *words[3];
    const char *variable = "WORD=a b";
    Buffer input = {0};
    for (int i = 0; i < 200000; i++)
        buffer_printf(&input, "%d\n", i);
    Program program = script(words, "cat; printf '%s in %s' \"$WORD\" \"$(pwd)\" >&2; exit 3");
    program.input = buffer_text(&input);
    program.environment = (Strings){&variable, 1, 1};
    program.directory = "/";
    ProcessResult result = process_run(&program);
    assert_int_equal(result.end, PROCESS_EXITED);
    assert_int_equal(result.status, 3);
    assert_true(text_equal(buffer_text(&result.output), program.input));
    assert_text_equal(buffer_text(&result.errors), "a b in /");
    process_result_free(&result);

    words[2] = "exit 0"; // without reading
    result = process_run(&program);
    assert_true(process_succeeded(&result));
    words[0] = "no such program";
    assert_int_equal(process_run(&program).status, ENOENT);
    buffer_free(&input);
}

// The program starts a grandchild that holds a pipe's writing end, so that the reader sees it die.
typedef struct Family {
    TestProject project;
    const char *words[3];
    Program program;
    ProcessResult result;
    atomic_bool is_cancelled;
} Family;

static void prepare(Family *family) {
    family->project = project_create();
    project_run(&family->project, ".", "mkfifo|pipe");
    family->program = script(family->words, "read go; sleep 600 >pipe & wait");
    family->program.input = text_of("\n"); // it is sent once the program is watched over
    family->program.directory = family->project.directory;
    family->program.cancelled = &family->is_cancelled;
}

static void run_family(void *context) {
    Family *family = context;
    family->result = process_run(&family->program);
}

// Returns once the grandchild is alive.
static FILE *meet(Family *family) {
    FILE *pipe = fopen(project_path(&family->project, "pipe"), "r");
    assert_non_null(pipe);
    return pipe;
}

static void assert_all_end(Family *family, FILE *pipe) {
    assert_int_equal(fgetc(pipe), EOF);
    fclose(pipe);
    project_free(&family->project);
}

TEST(cancelling_ends_the_grandchildren_too) {
    Family family = {0};
    prepare(&family);
    BackgroundTask *task = task_start(run_family, &family);
    FILE *pipe = meet(&family);
    family.is_cancelled = true;
    task_finish(task);
    assert_int_equal(family.result.end, PROCESS_CANCELLED);
    assert_all_end(&family, pipe);
}

TEST(nothing_outlives_a_parent_that_is_killed) {
    Family family = {0};
    prepare(&family);
    pid_t parent = fork();
    assert_true(parent >= 0);
    if (parent == 0) {
        run_family(&family);
        _exit(0);
    }
    FILE *pipe = meet(&family);
    kill(parent, SIGKILL);
    waitpid(parent, NULL, 0);
    assert_all_end(&family, pipe);
}

TEST(keeps_to_the_time_limit) {
    const char *words[3];
    Program program = script(words, "sleep 600");
    program.time_limit = 50;
    ProcessResult result = process_run(&program);
    Buffer message = {0};
    process_describe_failure(&program, &result, &message);
    assert_text_equal(buffer_text(&message), "sh did not finish in 0.05 s");
    buffer_free(&message);
}

int main(void) {
    alarm(PATIENCE_SECONDS); // a process that lives on would block a test for ever
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merges_errors_in_order),
        cmocka_unit_test(ends_endless_output),
        cmocka_unit_test(passes_input_output_and_status),
        cmocka_unit_test(cancelling_ends_the_grandchildren_too),
        cmocka_unit_test(nothing_outlives_a_parent_that_is_killed),
        cmocka_unit_test(keeps_to_the_time_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
