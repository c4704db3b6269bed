// Building and running a package's benchmarks, with the real `go`.
#include "base/os/clock.h"
#include "base/os/task.h"
#include "go/toolchain/benchmark.h"
#include "support/project.h"
#include "support/test.h"

static const char subject[] = "package p\nvar Sink []byte\nfunc F() { Sink = make([]byte, 64) }\n";
static const char benchmarks[] =
    "package p\n"
    "import (\"os\"; \"testing\"; \"time\")\n"
    "func TestNever(t *testing.T) { t.Fatal() }\n"
    "func BenchmarkF(b *testing.B) { for b.Loop() { F() } }\n"
    "func BenchmarkFails(b *testing.B) { b.Fatal(\"no input\") }\n"
    "func BenchmarkHangs(b *testing.B) { os.Create(\"started\"); time.Sleep(time.Hour) }\n";

static BenchmarkProgram *prepare(TestProject *project, const char *changed) {
    *project = project_create();
    project_write(project, "p.go", subject);
    project_write(project, "p_test.go", benchmarks);
    Replacement change = {project_path(project, "p.go"), text_of(changed), false};
    return benchmark_prepare(project_file(project, "p.go")->package, (Replacements){&change, 1, 1});
}

static BenchmarkRun run_named(TestProject *project, BenchmarkProgram *program, const char *name) {
    return benchmark_run(program, &project->arena, (BenchmarkOptions){name, "1000x", false});
}

static void run_hanging(void *program) {
    Arena arena = {0};
    benchmark_run(program, &arena, (BenchmarkOptions){.pattern = "Hangs"});
    arena_free(&arena);
}

TEST(measures_the_changed_text_and_can_be_cancelled) {
    TestProject project;
    BenchmarkProgram *program =
        prepare(&project, "package p\nvar Sink []byte\nfunc F() { Sink = make([]byte, 128) }\n");
    BenchmarkRun run = run_named(&project, program, "F$");
    assert_null(run.failure);
    assert_int_equal(run.results.count, 1);
    assert_int_equal(run.results.items[0].iterations, 1000);
    assert_int_equal((int)run.results.items[0].bytes, 128);
    assert_int_equal((int)run.results.items[0].allocations, 1);
    assert_mentions(run_named(&project, program, "Fails").failure, "no input");
    assert_mentions(run_named(&project, program, "Absent").failure, "no benchmark");

    BackgroundTask *task = task_start(run_hanging, program);
    while (file_status(project_path(&project, "started")).kind == FILE_MISSING)
        clock_pause(10);
    benchmark_cancel(program);
    task_finish(task);
    benchmark_free(program);
    project_free(&project);
}

TEST(passes_on_a_compile_error) {
    TestProject project;
    BenchmarkProgram *program = prepare(&project, "package p\nfunc F() { missing() }\n");
    assert_mentions(run_named(&project, program, ".").failure, "undefined: missing");
    benchmark_free(program);
    project_free(&project);
}

TEST(finds_figures_that_output_has_parted_from_their_name) {
    Arena arena = {0};
    BenchmarkResults results = benchmark_parse(
        &arena, text_of("BenchmarkA-2   \thello\n     100\t  1.5 ns/op\t  3 MB/s\r\nPASS\n"));
    assert_int_equal(results.count, 1);
    assert_string_equal(results.items[0].name, "BenchmarkA-2");
    assert_true(results.items[0].nanoseconds == 1.5 && results.items[0].bytes < 0);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(measures_the_changed_text_and_can_be_cancelled),
        cmocka_unit_test(passes_on_a_compile_error),
        cmocka_unit_test(finds_figures_that_output_has_parted_from_their_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
