// Commands that run benchmarks on two versions of the code: with and without each fix at a place,
// or with and without the unsaved edits. docs/protocol.md has their arguments.
#include <errno.h>
#include <string.h>

#include "base/os/directory.h"
#include "base/os/path.h"
#include "base/os/temporary.h"
#include "go/features/providers.h"
#include "go/refactor/fix.h"
#include "go/refactor/rewrites.h"
#include "go/toolchain/measurement.h"
#include "ide/edit.h"
#include "ide/job.h"

typedef struct MeasuringJob {
    Job job;
    Measurement measurement;
    const char *folder; // for the raw results, or NULL
    bool is_of_fixes;
} MeasuringJob;

static bool step(Job *job) {
    return measurement_step(&((MeasuringJob *)job)->measurement);
}

static void cancel(Job *job) {
    measurement_cancel(&((MeasuringJob *)job)->measurement);
}

static void destroy(Job *job) {
    measurement_free(&((MeasuringJob *)job)->measurement);
    free(job);
}

static void save(MeasuringJob *job, Buffer *text) {
    Measurement *measurement = &job->measurement;
    bool is_saved = directory_make(job->folder);
    for (uint32_t i = 0; is_saved && i < measurement->versions.count; i++) {
        const char *name =
            job->is_of_fixes ? arena_printf(&measurement->arena, "fix%u", i) : "after";
        is_saved = file_replace(
            arena_printf(&measurement->arena, "%s/%s.txt", job->folder, i == 0 ? "before" : name),
            buffer_text(&measurement->versions.items[i].output));
    }
    if (is_saved)
        buffer_printf(text, "The raw results are in %s.\n", job->folder);
    else
        buffer_printf(text, "Cannot save the raw results in %s: %s.\n", job->folder,
                      strerror(errno));
}

static void finish(Job *base, Request *request, CommandResult *result) {
    MeasuringJob *job = (MeasuringJob *)base;
    Measurement *measurement = &job->measurement;
    if (measurement->failure) {
        request_fail(request, "%s", measurement->failure);
        return;
    }
    Buffer text = {0};
    for (uint32_t i = 1; i < measurement->versions.count; i++) {
        buffer_printf(&text, "%s\n%s\n", measurement->versions.items[i].title,
                      measurement_table(measurement, i));
    }
    if (job->folder)
        save(job, &text);
    result->text = buffer_finish(&text, request->arena);
}

static const char *kept_argument(Request *request, Arena *arena, const char *name,
                                 const char *otherwise) {
    const char *value = request_argument(request, name);
    return value && *value ? text_copy(arena, text_of(value)) : otherwise;
}

// NULL if the request has failed.
static MeasuringJob *new_job(Request *request, const GoFile *file, const char *title) {
    uint32_t rounds = measurement_rounds(request_argument(request, "count"));
    if (request->settings->untrusted)
        request_fail(request, "benchmarks run the workspace's code, so it must be trusted first");
    else if (!file || request->document->untitled)
        request_fail(request, "benchmarks need a file that is saved in a package");
    else if (rounds == 0)
        request_fail(request, "count must be a number from %d to %d", SAMPLE_LEAST, SAMPLE_MOST);
    if (request->failure || !file)
        return NULL;
    MeasuringJob *job = memory_allocate(sizeof *job);
    Arena *arena = &job->measurement.arena;
    job->job = (Job){title, 0, step, cancel, finish, destroy};
    job->measurement.rounds = rounds;
    job->measurement.options = (BenchmarkOptions){
        .pattern = kept_argument(request, arena, "bench", "."),
        .time = kept_argument(request, arena, "benchtime", MEASUREMENT_TIME),
    };
    const char *folder = kept_argument(request, arena, "save", NULL);
    job->folder = folder ? path_join(workspace_root(file->package->workspace), folder) : NULL;
    return job;
}

// The package of the argument `in`, from the root of the file's workspace; or else the file's.
static Package *package_to_run(Request *request, Session *session) {
    Name directory = path_directory(request->document->path);
    Workspace *workspace = session_workspace(session, directory);
    const char *target = request_argument(request, "in");
    bool is_chosen = target && *target;
    target = is_chosen ? target : ".";
    Matches matches = {0};
    Buffer error = {0};
    Package *package = NULL;
    if (!workspace_match(workspace, is_chosen ? workspace_root(workspace) : directory,
                         (Strings){&target, 1, 1}, &matches, &error))
        request_fail(request, "%s", error.data);
    else if (matches.count != 1)
        request_fail(request, "%s is not one package", target);
    else
        package = package_read(matches.items[0].package);
    array_free(&matches);
    buffer_free(&error);
    return package;
}

static void add_version(Request *request, MeasuringJob *job, Session *session, const char *title,
                        Replacements changes) {
    Package *package = request->failure ? NULL : package_to_run(request, session);
    if (package)
        measurement_add(&job->measurement, title, benchmark_prepare(package, changes));
    job->job.steps = measurement_run_count(&job->measurement);
}

static void measure_fixes(Request *request, Span span, CommandResult *result) {
    GoFile *file = go_request_file(request);
    MeasuringJob *job = new_job(request, file, "Measuring fixes");
    if (!job)
        return;
    result->job = &job->job;
    job->is_of_fixes = true;
    add_version(request, job, go_session(request), "As it is", (Replacements){0});
    GoDecl *decl = go_file_decl_at(file, span.start);
    Rewrites rewrites = decl ? rewrites_at(request->arena, decl, span) : (Rewrites){0};
    for (uint32_t i = 0; i < rewrites.count; i++) {
        Fix fix;
        if (!fix_try(request, &rewrites.items[i], &fix))
            continue;
        Text before = session_file(go_session(request), fix.path)->text;
        Replacement change = {fix.path, edits_apply(request->arena, before, &fix.edits), false};
        add_version(request, job, go_session(request), fix.title, (Replacements){&change, 1, 1});
    }
    if (job->measurement.versions.count == 1)
        request_fail(request, "no fix is on offer here");
}

static bool has_unsaved_edits(const Overlays *overlays) {
    bool differs = false;
    for (uint32_t i = 0; i < overlays->files.count && !differs; i++) {
        const Overlay *overlay = &overlays->files.items[i];
        Buffer disk = {0};
        differs = path_is_absolute(overlay->path) &&
                  !(file_read(overlay->path, &disk) &&
                    text_equal(buffer_text(&disk), buffer_text(&overlay->text)));
        buffer_free(&disk);
    }
    return differs;
}

static void measure_edits(Request *request, Span span, CommandResult *result) {
    (void)span;
    MeasuringJob *job = new_job(request, go_request_file(request), "Measuring unsaved edits");
    if (!job)
        return;
    result->job = &job->job;
    if (!has_unsaved_edits(session_overlays(go_session(request))))
        request_fail(request, "there are no unsaved edits to compare with the disk");
    Session *disk = session_create(session_options(go_session(request)));
    add_version(request, job, disk, "On disk", (Replacements){0});
    session_free(disk);
    add_version(request, job, go_session(request), "The unsaved edits, against the disk",
                (Replacements){0});
}

static const EditorCommand commands[] = {
    {"inlens.measureFixes", measure_fixes},
    {"inlens.measureEdits", measure_edits},
    {0},
};

const Provider go_measure_provider = {.commands = commands};
