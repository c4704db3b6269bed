#include "go/batch/batch.h"

#include <errno.h>
#include <string.h>

#include "base/os/heap.h"
#include "base/os/path.h"
#include "go/batch/compiler.h"
#include "go/batch/workers.h"
#include "go/load/read_ahead.h"
#include "go/results/decision.h"
#include "go/results/errors.h"
#include "go/results/guard.h"
#include "go/session/caches.h"
#include "go/session/state.h"
#include "go/vet/vet.h"

static int compare_findings(const void *left_finding, const void *right_finding) {
    const Finding *left = left_finding;
    const Finding *right = right_finding;
    int order = file_place_compare(left->place, right->place);
    return order != 0 ? order : strcmp(left->message, right->message);
}

static void add_findings(PackageRun *run, GoFile *file) {
    Diagnostics diagnostics = {0};
    errors_of_syntax(run->arena, file, &diagnostics);
    if (run->wanted != WANT_SYNTAX_ERRORS)
        errors_of_types(run->arena, file, &diagnostics);
    if (run->wanted & WANT_ERRORS)
        guards_check(run->arena, file, NULL, &diagnostics);
    for (uint32_t i = 0; i < diagnostics.count; i++) {
        const Diagnostic *diagnostic = &diagnostics.items[i];
        Finding finding = {physical_place(file, diagnostic->span.start), diagnostic->severity,
                           diagnostic->code,
                           .message = text_copy(run->arena, text_of(diagnostic->message))};
        batch_add_related(run, diagnostic, &finding);
        arena_push(run->arena, &run->report.findings, finding);
    }
    const char *exclusion = file->package ? workspace_exclusion(file) : NULL;
    if (exclusion) {
        Finding note = {physical_place(file, file->package_name_span.start), SEVERITY_INFORMATION,
                        "load", .message = exclusion};
        arena_push(run->arena, &run->report.findings, note);
    }
}

static void add_file(PackageRun *run, GoFile *file) {
    add_findings(run, file);
    if (run->wanted & WANT_SOURCES) {
        Text text = {text_copy(run->arena, file->text), file->text.size};
        arena_push(run->arena, &run->report.sources, ((SourceReport){file->path, text}));
    }
    for (uint32_t i = 0; i < file->decls.count; i++) {
        if (run->wanted & WANT_ESCAPES)
            batch_add_escapes(run, file->decls.items[i]);
        if (run->wanted & WANT_ALLOCS)
            batch_add_allocs(run, file->decls.items[i]);
        if (run->wanted & WANT_BOUNDS)
            batch_add_bounds(run, file->decls.items[i]);
        if (run->wanted & WANT_BOUNDS_REMARKS)
            batch_add_bounds_remarks(run, file->decls.items[i]);
        if (run->wanted & WANT_ESCAPE_REMARKS)
            batch_add_escape_remarks(run, file->decls.items[i]);
    }
    if (run->wanted & (WANT_FUNCTIONS | WANT_CALLS))
        for (uint32_t i = 0; i < file->decls.count; i++)
            batch_add_decisions(run, file->decls.items[i]);
}

static PackageRun analyse_files(const Batch *batch, Arena *arena, Package *package, GoFiles files) {
    PackageRun run = {
        .arena = arena,
        .wanted = batch->wanted,
        .focus = batch->focus,
        .package = package,
        .files = files,
        .positions.arena = arena,
        .report.name = package ? package->path : NULL,
    };
    run.wanted = batch_native_share(&run);
    Package *importer = run.wanted == WANT_SYNTAX_ERRORS ? NULL : package;
    ReadAhead *ahead = batch->jobs <= 1 ? read_ahead_start(importer, files) : NULL;
    for (uint32_t i = 0; i < files.count; i++)
        add_file(&run, files.items[i]);
    if (ahead)
        read_ahead_finish(ahead);
    if (run.wanted & WANT_LEDGERS)
        batch_add_ledgers(&run);
    if (run.wanted & (WANT_INLINE_REMARKS | WANT_BRIEF_INLINE_REMARKS))
        batch_add_inline_remarks(&run, run.wanted & WANT_INLINE_REMARKS);
    run.wanted = batch->wanted;
    return run;
}

static void report_on_files(Batch *batch, Arena *arena, Package *package, GoFiles files) {
    PackageRun run = analyse_files(batch, arena, package, files);
    BatchAnswers late = {0};
    if (batch_ask_late(batch, &run, &late))
        run = analyse_files(batch, arena, package, files);
    if (run.wanted & WANT_VET)
        batch_add_vet(batch, &run);
    batch_add_answer(batch, &run);
    batch_drop_late(&run, &late);
    array_sort(&run.report.findings, compare_findings);
    batch->report(batch, &run.report);
    // Later packages parse again the few bodies that they inline.
    for (uint32_t i = 0; package && i < files.count; i++)
        caches_release_bodies(files.items[i]);
}

static void append_files(GoFiles *files, GoFiles more) {
    for (uint32_t i = 0; i < more.count; i++)
        array_push(files, more.items[i]);
}

static void fail_on_package(Batch *batch, const Package *package, const char *error) {
    Buffer message = {0};
    if (!strstr(error, package->path))
        buffer_printf(&message, "%s: ", package->path);
    buffer_add(&message, error);
    batch->fail(batch, message.data);
    buffer_free(&message);
}

void batch_report_on_matches(Batch *batch, Arena *arena, Matches matches) {
    Package *package = package_read(matches.items[0].package);
    bool with_tests = batch_takes_tests(batch, package);
    if (with_tests && matches.items[0].is_test_of_match)
        return;
    GoFiles files = {0};
    for (uint32_t i = 0; i < matches.count && matches.items[i].file; i++)
        array_push(&files, matches.items[i].file);
    Package *external = NULL;
    if (files.count == 0) {
        external = with_tests ? package_load_tests(package) : NULL;
        append_files(&files, package->files);
        append_files(&files, with_tests ? package->test_files : (GoFiles){0});
    }
    const char *error = package->error;
    if (!error && with_tests && !matches.items[0].file)
        error = package_test_error(package);
    if (error)
        fail_on_package(batch, package, error);
    if (files.count > 0 && strcmp(package->path, "unsafe") != 0)
        report_on_files(batch, arena, package, files);
    if (external)
        report_on_files(batch, arena, external, external->test_files);
    array_free(&files);
}

static void report_on_targets(Batch *batch, Session *session, Strings targets) {
    Matches matches = {0};
    Buffer error = {0};
    heap_prefer_speed();
    if (!session_match(session, targets, &matches, &error)) {
        batch->fail(batch, error.data);
        matches.count = 0;
    }
    BatchAnswers answers = {0};
    if (!batch_ask_compiler(batch, session, matches, &answers))
        matches.count = 0;
    // The compiler's answers belong to this session.
    batch_share_out(batch, session, targets, matches, answers.answers.count > 0);
    batch_answers_free(session, &answers);
    buffer_free(&error);
    array_free(&matches);
}

// Syntax needs no package, so this works on any file, wherever it lies.
static void report_on_syntax(Batch *batch, const Session *session, const char *target) {
    Name path = path_absolute(target);
    Buffer text = {0};
    if (!overlays_read(session_overlays(session), path, &text)) {
        Buffer message = {0};
        buffer_printf(&message, "cannot read %s: %s", target, strerror(errno));
        batch->fail(batch, message.data);
        buffer_free(&message);
        buffer_free(&text);
        return;
    }
    GoFile *file = go_file_create(path, &text);
    Arena arena = {0};
    report_on_files(batch, &arena, NULL, (GoFiles){&file, 1, 1});
    arena_free(&arena);
    go_file_free(file);
}

static bool knows_analyzers(Batch *batch) {
    Text unknown = vet_unknown_name(batch->settings.vet_off);
    if (unknown.size > 0) {
        Buffer message = {0};
        buffer_printf(&message, "--vet-off: no analyzer is called \"%.*s\"", TEXT_FORMAT(unknown));
        batch->fail(batch, message.data);
        buffer_free(&message);
    }
    return unknown.size == 0;
}

void go_run_batch(Batch *batch) {
    if (!knows_analyzers(batch))
        return;
    Session *session = go_open_session(&batch->settings, batch->overlay);
    Strings patterns = {0};
    for (uint32_t i = 0; i < batch->targets.count; i++) {
        const char *target = batch->targets.items[i];
        if (batch->wanted == WANT_SYNTAX_ERRORS && text_ends_with(text_of(target), ".go") &&
            file_status(target).kind != FILE_DIRECTORY) {
            batch->progress(batch, target, i, batch->targets.count);
            report_on_syntax(batch, session, target);
        } else {
            array_push(&patterns, target);
        }
    }
    if (patterns.count > 0)
        report_on_targets(batch, session, patterns);
    array_free(&patterns);
    session_free(session);
}
