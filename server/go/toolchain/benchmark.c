#include "go/toolchain/benchmark.h"

#include <errno.h>
#include <string.h>

#include "base/os/system.h"
#include "base/os/temporary.h"
#include "go/toolchain/run.h"

enum {
    FAILURE_LIMIT = 2000 // bytes of a failed program's output that are shown
};

struct BenchmarkProgram {
    CompilerRun *build; // its arena holds the strings below
    Name package;
    Name directory;
    Temporary folder; // without a path until it is built
    const char *path;
};

static void lay_over(CompilerRun *build, Replacement change) {
    change.path = text_copy(&build->arena, text_of(change.path));
    change.text.data = text_copy(&build->arena, change.text);
    for (uint32_t i = 0; i < build->buffers.count; i++) {
        if (strcmp(build->buffers.items[i].path, change.path) == 0) {
            build->buffers.items[i] = change;
            return;
        }
    }
    arena_push(&build->arena, &build->buffers, change);
}

BenchmarkProgram *benchmark_prepare(Package *package, Replacements changes) {
    BenchmarkProgram *program = memory_allocate(sizeof *program);
    program->package = package_home(package)->path;
    program->directory = package->directory;
    program->build = compiler_prepare((Packages){&package, 1, 1},
                                      (CompilerOptions){.with_tests = true, .links_tests = true});
    for (uint32_t i = 0; i < changes.count; i++)
        lay_over(program->build, changes.items[i]);
    return program;
}

static const char *describe_failure(Arena *arena, const Program *command,
                                    const ProcessResult *result) {
    Buffer message = {0};
    process_describe_failure(command, result, &message);
    return buffer_finish(&message, arena);
}

// Returns why it could not be built, or NULL.
static const char *build_program(BenchmarkProgram *program) {
    CompilerRun *build = program->build;
    Arena *arena = &build->arena;
    program->folder = temporary_folder(arena);
    if (!program->folder.path || !compiler_fill_folder(build, program->folder.path))
        return arena_printf(arena, "cannot write temporary files (%s): check " TEMPORARY_VARIABLE,
                            strerror(errno));
    program->path = arena_printf(arena, "%s/benchmarks.exe", program->folder.path);
    compiler_insert_flag(build, arena_printf(arena, "-o=%s", program->path));
    ProcessResult result = process_run(&build->program);
    const char *failure = NULL;
    if (!process_succeeded(&result))
        failure = describe_failure(arena, &build->program, &result);
    else if (file_status(program->path).kind != FILE_REGULAR)
        failure = arena_printf(arena, "%s has no test files", program->package);
    process_result_free(&result);
    return failure;
}

static void add_flag(Arena *arena, Program *command, const char *name, const char *value) {
    if (value)
        arena_push(arena, &command->arguments, arena_printf(arena, "-test.%s=%s", name, value));
}

static Program bare_command(const BenchmarkProgram *program, Arena *arena) {
    Program command = {.directory = program->directory, .cancelled = &program->build->is_cancelled};
    arena_push(arena, &command.arguments, program->path);
    arena_push(arena, &command.environment, arena_printf(arena, "PWD=%s", program->directory));
    return command;
}

static Program command_of(const BenchmarkProgram *program, Arena *arena, BenchmarkOptions options,
                          const BenchmarkRun *run) {
    Program command = bare_command(program, arena);
    add_flag(arena, &command, "run", "^$");
    add_flag(arena, &command, "bench", options.pattern);
    add_flag(arena, &command, "benchmem", "true");
    add_flag(arena, &command, "benchtime", options.time);
    add_flag(arena, &command, "cpuprofile", run->cpu_profile);
    add_flag(arena, &command, "memprofile", run->heap_profile);
    return command;
}

// A failed benchmark explains itself on standard output, and a panic on standard error.
static const char *failure_of(Arena *arena, const Program *command, const ProcessResult *result) {
    if (result->end != PROCESS_EXITED)
        return describe_failure(arena, command, result);
    Text words = text_trim(buffer_text(result->errors.size ? &result->errors : &result->output));
    const char *mark = text_find(words, text_of("--- FAIL"));
    words = text_slice(words, mark ? (size_t)(mark - words.data) : 0, words.size);
    words.size = words.size < FAILURE_LIMIT ? words.size : FAILURE_LIMIT;
    return arena_printf(arena, "the benchmark failed: %.*s", TEXT_FORMAT(words));
}

// Returns why it could not be built, or NULL.
static const char *build_once(BenchmarkProgram *program, Arena *arena) {
    CompilerRun *build = program->build;
    if (!program->folder.path && !build->failure)
        build->failure = build_program(program);
    return build->failure ? text_copy(arena, text_of(build->failure)) : NULL;
}

// A program that ends well without a word on the test has not run it.
static const char *outcome_of(Arena *arena, const ProcessResult *result, const char *name) {
    Text output = buffer_text(&result->output);
    if (!process_succeeded(result))
        return "failed";
    if (text_find(output, text_of(arena_printf(arena, "--- PASS: %s ", name))))
        return "passed";
    return "was skipped";
}

TestRun benchmark_run_test(BenchmarkProgram *program, Arena *arena, const char *name) {
    TestRun run = {.failure = build_once(program, arena)};
    if (run.failure)
        return run;
    Program command = bare_command(program, arena);
    add_flag(arena, &command, "run", arena_printf(arena, "^%s$", name));
    add_flag(arena, &command, "v", "true");
    add_flag(arena, &command, "paniconexit0", "true");
    ProcessResult result = process_run(&command);
    if (result.end != PROCESS_EXITED)
        run.failure = describe_failure(arena, &command, &result);
    run.outcome = outcome_of(arena, &result, name);
    run.output = arena_printf(arena, "%.*s%.*s", TEXT_FORMAT(buffer_text(&result.output)),
                              TEXT_FORMAT(buffer_text(&result.errors)));
    process_result_free(&result);
    return run;
}

BenchmarkRun benchmark_run(BenchmarkProgram *program, Arena *arena, BenchmarkOptions options) {
    BenchmarkRun run = {.failure = build_once(program, arena)};
    if (run.failure)
        return run;
    if (options.with_profiles) {
        run.cpu_profile = arena_printf(arena, "%s/cpu.pprof", program->folder.path);
        run.heap_profile = arena_printf(arena, "%s/heap.pprof", program->folder.path);
    }
    Program command = command_of(program, arena, options, &run);
    ProcessResult result = process_run(&command);
    run.output = text_copy(arena, buffer_text(&result.output));
    if (process_succeeded(&result))
        run.results = benchmark_parse(arena, text_of(run.output));
    else
        run.failure = failure_of(arena, &command, &result);
    if (!run.failure && run.results.count == 0)
        run.failure = arena_printf(arena, "no benchmark of %s matches %s and gives a result",
                                   program->package, options.pattern);
    process_result_free(&result);
    return run;
}

void benchmark_cancel(BenchmarkProgram *program) {
    compiler_cancel(program->build);
}

void benchmark_free(BenchmarkProgram *program) {
    temporary_remove(&program->folder);
    compiler_free(program->build);
    free(program);
}

// A figure is a number and its unit, such as "  12.5 ns/op".
static void read_figure(Text figure, BenchmarkResult *result) {
    char digits[32] = {0};
    figure = text_trim(figure);
    Text number = text_cut(&figure, ' ');
    if (number.size == 0 || number.size >= sizeof digits)
        return;
    memcpy(digits, number.data, number.size);
    char *end = NULL;
    double value = strtod(digits, &end);
    if (*end || !(value >= 0 && value < 1e18))
        return;
    if (figure.size == 0 && result->iterations == 0)
        result->iterations = (int64_t)value;
    else if (text_is(figure, "ns/op"))
        result->nanoseconds = value;
    else if (text_is(figure, "B/op"))
        result->bytes = value;
    else if (text_is(figure, "allocs/op"))
        result->allocations = value;
}

// What a benchmark prints itself can come between its name and its figures.
BenchmarkResults benchmark_parse(Arena *arena, Text output) {
    BenchmarkResults results = {0};
    Text name = {0};
    while (output.size > 0) {
        Text line = text_cut(&output, '\n');
        if (text_starts_with(line, "Benchmark"))
            name = text_trim(text_cut(&line, '\t'));
        BenchmarkResult result = {.nanoseconds = -1, .bytes = -1, .allocations = -1};
        while (line.size > 0)
            read_figure(text_cut(&line, '\t'), &result);
        if (name.size > 0 && result.iterations > 0 &&
            (result.nanoseconds >= 0 || result.bytes >= 0)) {
            result.name = text_copy(arena, name);
            arena_push(arena, &results, result);
            name = (Text){0};
        }
    }
    return results;
}
