// The actions that write CHECK lines. They are commands, since a RUN line is run only when asked.

#include "ide/words.h"
#include "mlir/features/features.h"
#include "mlir/features/run_job.h"
#include "mlir/lit/checks.h"
#include "mlir/lit/generate.h"

#define WRITE_COMMAND "inlens.writeChecks"

typedef struct Target {
    const RunLine *line; // NULL if there is nothing to write
    uint32_t command;    // FileCheck's index in it
    const char *prefix;
    const Operation *function; // NULL for the whole file
} Target;

static bool takes_written_checks(Arena *arena, const RunLine *line, uint32_t index) {
    const LitCommand *command = &line->commands.items[index];
    return check_reads_test(command) && !line->refusal && index > 0 &&
           line->commands.items[index - 1].joint == JOINT_PIPE && !command->must_fail &&
           check_prefixes(arena, command).count == 1 && !lit_flag(command, "match-full-lines") &&
           !lit_flag(command, "strict-whitespace");
}

static Target target_in(Arena *arena, const RunLine *line) {
    for (uint32_t i = 0; i < line->commands.count; i++)
        if (takes_written_checks(arena, line, i))
            return (Target){line, i,
                            .prefix = check_prefixes(arena, &line->commands.items[i]).items[0]};
    return (Target){0};
}

// Whether a directive of the prefix stands in the function or names it; any, without a function.
static bool has_checks(Arena *arena, const MlirProgram *program, const Target *target) {
    const Operation *function = target->function;
    CheckSetup setup = check_setup(arena, &program->script);
    Checks checks = check_read(arena, &setup, program->text);
    for (uint32_t i = 0; i < checks.count; i++) {
        const Check *check = &checks.items[i];
        if (strcmp(check->prefix->name, target->prefix) == 0 &&
            (!function || span_holds(function->span, check->keyword) ||
             words_mention(program_text(program, check->pattern), function->symbol->name)))
            return true;
    }
    return false;
}

// On a RUN line, or on the first line of a function that has no checks.
static Target target_at(Arena *arena, const MlirProgram *program, uint32_t offset) {
    if (program->script.count == 0 || program->layout.has_files)
        return (Target){0};
    const RunLine *line = lit_line_at(&program->script, offset);
    if (line)
        return target_in(arena, line);
    uint32_t first = mlir_indentation(program->text.data, offset).end;
    const Operation *function = program_operation_at(program, first);
    if (function->span.start != first || !generate_is_labelled(program, function))
        return (Target){0};
    for (uint32_t i = 0; i < program->script.count; i++) {
        Target target = target_in(arena, &program->script.items[i]);
        target.function = function;
        if (target.line)
            return has_checks(arena, program, &target) ? (Target){0} : target;
    }
    return (Target){0};
}

static const char *title_of(Arena *arena, const MlirProgram *program, const Target *target) {
    if (target->function)
        return arena_printf(arena, "Write %s lines for %s from the output", target->prefix,
                            mlir_spell(arena, ENTITY_SYMBOL, target->function->symbol->name));
    return arena_printf(arena, "%s %s lines from the output",
                        has_checks(arena, program, target) ? "Write anew all" : "Write",
                        target->prefix);
}

static void code_actions(Request *request, Span span, CodeActions *result) {
    const MlirProgram *program = mlir_program(request->document);
    Target target = target_at(request->arena, program, span.start);
    if (!target.line || request->settings->untrusted)
        return;
    CodeAction action = {title_of(request->arena, program, &target), ACTION_REWRITE,
                         .command = WRITE_COMMAND};
    arena_push(request->arena, result, action);
}

static void add_edits(const RunJob *job, Request *request, Document *document,
                      CommandResult *result) {
    const MlirProgram *program = mlir_program(document);
    Target target = target_at(request->arena, program, job->offset);
    CheckWriting writing = {request->arena, program, target.prefix, job->result.output};
    FileEdit file = {
        job->path, target.function ? generate_one(&writing, target.function)
                                   : generate_all(&writing, array_last(&program->script).span.end)};
    if (file.edits.count > 0)
        arena_push(request->arena, &result->edit, file);
    else
        request_fail(request, "No CHECK lines were written: the output %s.",
                     target.function ? "has no such function" : "is empty");
}

static void finish(Job *base, Request *request, CommandResult *result) {
    const RunJob *job = (RunJob *)base;
    Document *document = tools_unchanged(request, job->path, job->plan.text);
    if (!document) {
        request_fail(request, "No CHECK lines were written: the text has changed meanwhile.");
    } else if (job->result.outcome == LIT_PASSED) {
        add_edits(job, request, document, result);
    } else {
        Diagnostics failures = lit_failures(request->arena, &job->plan, &job->result);
        Text report = text_of(run_job_describe(request->arena, job, failures));
        Text first = text_cut(&report, '\n');
        request_fail(request, "No CHECK lines were written: the RUN line %.*s", TEXT_FORMAT(first));
    }
}

static void write_checks(Request *request, Span span, CommandResult *result) {
    Target target = target_at(request->arena, mlir_program(request->document), span.start);
    if (!target.line) {
        request_fail(request, "Put the cursor on a RUN line that pipes into FileCheck, or on the "
                              "first line of a function that has no checks.");
        return;
    }
    RunJob *job = run_job_create(request, target.line->span.start, target.command);
    if (!job)
        return;
    job->offset = span.start;
    job->job.finish = finish;
    result->job = &job->job;
}

const Provider mlir_check_writing_provider = {
    .code_actions = code_actions,
    .commands = (const EditorCommand[]){{WRITE_COMMAND, write_checks}, {0}},
};
