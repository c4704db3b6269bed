// Reports on MLIR files for the command line.

#include <errno.h>
#include <string.h>

#include "base/os/path.h"
#include "mlir/features/features.h"
#include "mlir/lit/expected.h"
#include "mlir/lit/warnings.h"
#include "mlir/tablegen/project.h"
#include "mlir/tablegen/spelling.h"

typedef struct Reporter {
    Arena *arena;
    const char *path;
    const MlirProgram *program;
    Lines lines;
    PackageReport report;
} Reporter;

static FilePlace place_of(const Reporter *reporter, uint32_t offset) {
    return file_place_at(reporter->path, &reporter->lines, offset);
}

static void report_errors(Reporter *reporter, bool syntax_only) {
    Expectations expectations = expected_read(reporter->arena, reporter->program, &reporter->lines);
    for (uint32_t i = 0; i < reporter->program->errors.count; i++) {
        Diagnostic error = reporter->program->errors.items[i];
        expected_excuse(reporter->arena, reporter->program, expectations, &error);
        Finding finding = {place_of(reporter, error.span.start), error.severity, error.code,
                           .message = error.message};
        if (error.severity != SEVERITY_HINT && (!syntax_only || strcmp(error.code, "syntax") == 0))
            arena_push(reporter->arena, &reporter->report.findings, finding);
    }
}

// The definitions may be of another version than the user's tools, so these are only notes.
static void report_misspellings(Reporter *reporter, const Catalog *catalog) {
    Misspellings found = mlir_find_misspellings(reporter->arena, catalog, reporter->program);
    for (uint32_t i = 0; i < found.count; i++) {
        Finding finding = {place_of(reporter, found.items[i].span.start), SEVERITY_INFORMATION,
                           "unknown-operation", .message = found.items[i].message};
        if (found.items[i].is_likely)
            arena_push(reporter->arena, &reporter->report.findings, finding);
    }
}

// A test still passes with a directive that FileCheck ignores, so that fails no check.
static void report_directives(Reporter *reporter) {
    Diagnostics warnings =
        check_warnings(reporter->arena, reporter->program->text, &reporter->program->script);
    for (uint32_t i = 0; i < warnings.count; i++) {
        const Diagnostic *warning = &warnings.items[i];
        bool is_fatal = strcmp(warning->code, CHECK_IGNORED) != 0;
        Finding finding = {place_of(reporter, warning->span.start),
                           is_fatal ? SEVERITY_WARNING : SEVERITY_INFORMATION, warning->code,
                           .message = warning->message};
        arena_push(reporter->arena, &reporter->report.findings, finding);
    }
}

static const char *name_of_function(Arena *arena, const Operation *function) {
    return function && function->symbol ? mlir_spell(arena, ENTITY_SYMBOL, function->symbol->name)
                                        : NULL;
}

static void report_decision(Reporter *reporter, const MlirDecision *decision, unsigned wanted) {
    Arena *arena = reporter->arena;
    const Operation *subject = decision->subject;
    FilePlace place = place_of(reporter, subject->name_span.start);
    const char *name = mlir_decision_name(arena, reporter->program, decision);
    const char *note = mlir_decision_note(arena, decision);
    if (subject->call && (wanted & WANT_CALLS)) {
        CallReport call = {place, name_of_function(arena, subject->function), name,
                           .inlined = decision->answer, .reason = note};
        arena_push(arena, &reporter->report.calls, call);
    } else if (!subject->call && (wanted & WANT_FUNCTIONS)) {
        FunctionReport function = {place,
                                   place_of(reporter, subject->span.end).line,
                                   name,
                                   {.inlinability = decision->answer},
                                   .reason = note};
        arena_push(arena, &reporter->report.functions, function);
    }
    if (!(wanted & WANT_INLINE_REMARKS))
        return;
    if (subject->call) {
        RemarkLine remark = {place, mlir_decision_remark(arena, reporter->program, decision)};
        arena_push(arena, &reporter->report.remarks, remark);
    }
    if (subject->call && decision->answer == INLINABILITY_YES && note)
        arena_push(arena, &reporter->report.remarks,
                   ((RemarkLine){place, arena_printf(arena, "note: %s", note)}));
    if (decision->deleted)
        arena_push(arena, &reporter->report.remarks,
                   ((RemarkLine){place, arena_printf(arena, "deleting %s", name)}));
}

static void report_file(Batch *batch, Arena *arena, ProjectCatalog *project, const char *path,
                        Text text) {
    project_catalog_move_to(project, path);
    MlirProgram *program = program_read(text, NULL, &project->descriptions);
    Reporter reporter = {arena, path, program, .lines = lines_index(text)};
    report_errors(&reporter, batch->wanted == WANT_SYNTAX_ERRORS);
    if (batch->wanted & WANT_ERRORS)
        report_misspellings(&reporter, project_catalog_read(project));
    if (batch->wanted == WANT_ERRORS)
        report_directives(&reporter);
    if (batch->wanted & (WANT_FUNCTIONS | WANT_CALLS | WANT_INLINE_REMARKS)) {
        MlirDecisions decisions = mlir_decide(arena, program, &batch->settings);
        for (uint32_t i = 0; i < decisions.count; i++)
            report_decision(&reporter, &decisions.items[i], batch->wanted);
    }
    if (batch->wanted & WANT_SOURCES)
        arena_push(arena, &reporter.report.sources, ((SourceReport){path, text}));
    batch->report(batch, &reporter.report);
    lines_free(&reporter.lines);
    program_free(program);
}

static bool read_target(const Batch *batch, const char *path, Buffer *contents) {
    for (uint32_t i = 0; i < batch->overlay.count; i++) {
        const Replacement *replacement = &batch->overlay.items[i];
        if (strcmp(replacement->path, path) == 0) {
            buffer_add_text(contents, replacement->text);
            errno = ENOENT;
            return !replacement->deleted;
        }
    }
    return file_read_within(path, MLIR_SIZE_LIMIT, contents);
}

void mlir_run_batch(Batch *batch) {
    ProjectCatalog project = {0};
    for (uint32_t i = 0; i < batch->targets.count; i++) {
        const char *target = batch->targets.items[i];
        Arena arena = {0};
        Buffer contents = {0};
        const char *path = path_absolute(target);
        batch->progress(batch, target, i, batch->targets.count);
        if (read_target(batch, path, &contents))
            report_file(batch, &arena, &project, path, buffer_text(&contents));
        else
            batch->fail(batch, arena_printf(&arena, "cannot read %s: %s", target, strerror(errno)));
        buffer_free(&contents);
        arena_free(&arena);
    }
    project_catalog_free(&project);
}
