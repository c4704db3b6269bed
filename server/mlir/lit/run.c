#include "mlir/lit/run.h"

#include <errno.h>
#include <string.h>

#include "base/os/path.h"
#include "base/os/process.h"

enum {
    CANNOT_EXECUTE = 127 // the status of a program that the system would not start
};

typedef struct Runner {
    LitPlan *plan;
    const atomic_bool *cancelled;
    const RunLine *line;
} Runner;

static Text keep(const Runner *runner, const Buffer *buffer) {
    return (Text){text_copy(&runner->plan->arena, buffer_text(buffer)), buffer->size};
}

static bool is_void(const char *path) {
    return strcmp(path, "/dev/null") == 0;
}

static bool load(const Runner *runner, const char *path, Text *text) {
    Buffer contents = {0};
    bool is_read = is_void(path) || file_read(path, &contents);
    *text = keep(runner, &contents);
    buffer_free(&contents);
    return is_read;
}

static bool store(Redirection target, Text text) {
    if (!target.path || is_void(target.path))
        return true;
    Buffer contents = {0};
    bool is_stored = !target.appends || file_read(target.path, &contents) || errno == ENOENT;
    buffer_add_text(&contents, text);
    is_stored = is_stored && file_write(target.path, buffer_text(&contents));
    buffer_free(&contents);
    return is_stored;
}

static LitOutcome judge(const LitCommand *command, const ProcessResult *process) {
    if (process->end != PROCESS_EXITED && process->end != PROCESS_KILLED)
        return LIT_UNFINISHED;
    bool has_crashed = process->end == PROCESS_KILLED;
    if (!has_crashed && process->status == CANNOT_EXECUTE)
        return LIT_UNFINISHED;
    bool is_right = command->must_crash
                        ? has_crashed
                        : !has_crashed && (process->status != 0) == command->must_fail;
    return is_right ? LIT_PASSED : LIT_FAILED;
}

static const char *explain(Arena *arena, const Program *program, const ProcessResult *process) {
    const char *name = path_base(program->arguments.items[0]);
    if (process_succeeded(process))
        return arena_printf(arena, "%s succeeded, and was meant to fail", name);
    Buffer reason = {0};
    process_describe_failure(program, &(ProcessResult){process->end, .status = process->status},
                             &reason);
    return buffer_finish(&reason, arena);
}

static LitResult unusable_file(const Runner *runner, LitResult result) {
    result.outcome = LIT_FAILED;
    result.reason = arena_printf(&runner->plan->arena, "a file of %s cannot be opened: %s",
                                 path_base(result.command->words.items[0]), strerror(errno));
    return result;
}

// Gives the output and the errors to their files, and what is left to the pipe.
static LitResult deliver(const Runner *runner, LitResult result, Text errors, bool is_merged) {
    const LitCommand *command = result.command;
    if (!store(command->output, result.output) || (!is_merged && !store(command->errors, errors)))
        return unusable_file(runner, result);
    if (command->output.path)
        result.output = command->merges_errors && !is_merged ? errors : text_of("");
    return result;
}

static LitResult run_command(const Runner *runner, const LitCommand *command, Text input) {
    LitResult result = {.line = runner->line, .command = command, .input = input};
    if (command->input && !load(runner, command->input, &result.input))
        return unusable_file(runner, result);
    Program program = {
        .arguments = command->words,
        .directory = runner->plan->folder.path,
        .environment = command->environment,
        .input = result.input,
        .time_limit = LIT_TIME_LIMIT,
        .cancelled = runner->cancelled,
        .output_limit = LIT_OUTPUT_LIMIT,
        // Paths are interned.
        .merges_errors = command->merges_errors && command->errors.path == command->output.path,
    };
    ProcessResult process = process_run(&program);
    result.outcome = judge(command, &process);
    result.output = keep(runner, &process.output);
    Text errors = keep(runner, &process.errors);
    result.complaints = program.merges_errors ? result.output : errors;
    if (result.outcome != LIT_PASSED)
        result.reason = explain(&runner->plan->arena, &program, &process);
    process_result_free(&process);
    return result.outcome == LIT_UNFINISHED
               ? result
               : deliver(runner, result, errors, program.merges_errors);
}

// Each command ends before the next begins, which only a program that never ends can tell.
static LitResult run_pipeline(const Runner *runner, const LitCommand *first,
                              const LitCommand *end) {
    LitResult whole = {.outcome = LIT_PASSED};
    Text piped = text_of("");
    for (const LitCommand *command = first; command < end; command++) {
        LitResult result = run_command(runner, command, piped);
        if (result.outcome == LIT_UNFINISHED)
            return result;
        piped = result.output;
        if (whole.outcome == LIT_PASSED)
            whole = result;
    }
    return whole;
}

static LitResult run_line(const Runner *runner) {
    const LitCommand *first = runner->line->commands.items;
    const LitCommand *last = &array_last(&runner->line->commands);
    LitResult result = {.outcome = LIT_PASSED};
    for (Joint joint = JOINT_THEN; first <= last && result.outcome != LIT_UNFINISHED;) {
        const LitCommand *end = first;
        while (end < last && end->joint == JOINT_PIPE)
            end++;
        if (joint == JOINT_THEN || (joint == JOINT_AND) == (result.outcome == LIT_PASSED))
            result = run_pipeline(runner, first, end + 1);
        joint = end->joint;
        first = end + 1;
    }
    return result;
}

LitResult lit_run(LitPlan *plan, const atomic_bool *cancelled) {
    LitResult result = {0};
    for (uint32_t i = 0; i < plan->lines.count && (i == 0 || result.outcome == LIT_PASSED); i++)
        result = run_line(&(Runner){plan, cancelled, &plan->lines.items[i]});
    return result;
}
