// A lens on each RUN line, which runs it; and the failures that it leaves in the text.

#include "base/visible.h"
#include "mlir/features/features.h"
#include "mlir/features/run_job.h"

#define RUN_COMMAND "inlens.runTest"

enum {
    SHOWN_OUTPUT = 4000 // bytes
};

static RunRecord *record_of(const RunRecords *records, uint32_t offset) {
    for (uint32_t i = 0; i < records->count; i++)
        if (records->items[i].offset == offset)
            return &records->items[i];
    return NULL;
}

static const char *title_of(const RunRecord *record) {
    if (!record)
        return "run";
    if (record->is_outdated)
        return "failed before the last edit: run again";
    return record->has_passed ? "passed: run again" : "failed: run again";
}

static void lenses(Request *request, Lenses *result) {
    const LitScript *script = &mlir_program(request->document)->script;
    const RunRecords *records = tools_records(request, request->document);
    for (uint32_t i = 0; i < script->count && !request->settings->untrusted; i++) {
        uint32_t start = script->items[i].span.start;
        Lens lens = {
            {start, start + strlen("RUN:")}, title_of(record_of(records, start)), RUN_COMMAND};
        arena_push(request->arena, result, lens);
    }
}

static void diagnostics(Request *request, Diagnostics *result) {
    const RunRecords *records = tools_records(request, request->document);
    for (uint32_t i = 0; i < records->count; i++) {
        const RunRecord *record = &records->items[i];
        for (uint32_t j = 0; j < record->failures.count; j++) {
            Diagnostic failure = record->failures.items[j];
            if (record->is_outdated) {
                failure.severity = SEVERITY_WARNING;
                failure.message =
                    arena_printf(request->arena, "before the last edit: %s", failure.message);
            }
            arena_push(request->arena, result, failure);
        }
    }
}

// A line that could not be run to its end has no record.
static void replace_record(RunRecords *records, const RunJob *job) {
    uint32_t offset = array_last(&job->plan.lines).span.start;
    RunRecord *old = record_of(records, offset);
    if (old) {
        arena_free(&old->arena);
        *old = array_pop(records);
    }
    RunRecord record = {.offset = offset, .has_passed = job->result.outcome == LIT_PASSED};
    if (job->result.outcome == LIT_FAILED)
        record.failures = lit_failures(&record.arena, &job->plan, &job->result);
    if (job->result.outcome != LIT_UNFINISHED)
        array_push(records, record);
}

// Only a project's configuration knows whether these apply.
static void add_conditions(Buffer *report, Text text) {
    static const char *const keywords[] = {"XFAIL:", "REQUIRES:", "UNSUPPORTED:"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        const char *found = text_find(text, text_of(keywords[i]));
        Text rest = text_slice(text, found ? (size_t)(found - text.data) : text.size, text.size);
        Text line = mlir_shorten(text_trim(text_cut(&rest, '\n')), SHOWN_OUTPUT);
        if (found)
            buffer_printf(report, "lit also heeds %.*s\n", TEXT_FORMAT(line));
    }
}

static const char *report_of(Arena *arena, const RunJob *job, bool is_outdated) {
    const LitResult *result = &job->result;
    Buffer report = {0};
    buffer_add(&report, is_outdated ? "before the last edit, " : "");
    if (result->outcome == LIT_PASSED)
        buffer_add(&report, "passed\n");
    else
        buffer_add(&report, run_job_describe(arena, job, lit_failures(arena, &job->plan, result)));
    add_conditions(&report, job->plan.text);
    if (result->outcome == LIT_PASSED) {
        buffer_add_text(&report, mlir_shorten(result->output, SHOWN_OUTPUT));
        buffer_add(&report, result->output.size > SHOWN_OUTPUT ? " …\n" : "");
    }
    return visible_string(arena, buffer_finish(&report, arena), "\n\t");
}

static void finish(Job *base, Request *request, CommandResult *result) {
    const RunJob *job = (RunJob *)base;
    const Document *document = tools_unchanged(request, job->path, job->plan.text);
    if (document)
        replace_record(tools_records(request, document), job);
    result->refresh = true;
    if (job->result.outcome == LIT_UNFINISHED)
        request_fail(request, "The RUN line could not be run to its end: %s.", job->result.reason);
    else
        result->text = report_of(request->arena, job, !document);
}

static void run(Request *request, Span span, CommandResult *result) {
    RunJob *job = run_job_create(request, span.start, UINT32_MAX);
    if (!job)
        return;
    job->job.finish = finish;
    result->job = &job->job;
}

const Provider mlir_run_provider = {
    .diagnostics = diagnostics,
    .lenses = lenses,
    .commands = (const EditorCommand[]){{RUN_COMMAND, run}, {0}},
};
