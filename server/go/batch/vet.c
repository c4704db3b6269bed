// The findings of `check --vet`.
#include "go/vet/vet.h"
#include "base/os/path.h"
#include "go/batch/batch.h"
#include "go/load/modules.h"
#include "go/types/check.h"

static void add_findings(PackageRun *run, Name path, const Lines *lines, VetReport report) {
    for (uint32_t i = 0; i < report.findings.count; i++) {
        const VetFinding *found = &report.findings.items[i];
        Finding finding = {file_place_at(path, lines, found->span.start), SEVERITY_WARNING,
                           found->analyzer, .message = found->message};
        arena_push(run->arena, &run->report.findings, finding);
    }
}

static bool has_error(const PackageRun *run) {
    for (uint32_t i = 0; i < run->report.findings.count; i++)
        if (run->report.findings.items[i].severity == SEVERITY_ERROR)
            return true;
    return false;
}

// Beside an error it goes without saying.
static void note_unchecked(PackageRun *run, GoFile *file, VetReport report) {
    if (report.unchecked.count == 0 || has_error(run))
        return;
    GoDecl *first = report.unchecked.items[0];
    uint32_t others = report.unchecked.count - 1;
    Finding note = {
        physical_place(file, first->span.start), SEVERITY_INFORMATION, "vet-unchecked",
        .message = arena_printf(run->arena, "not every analyzer could judge this declaration%s: %s",
                                others ? arena_printf(run->arena, " and %u more", others) : "",
                                check_decl(first)->doubt)};
    arena_push(run->arena, &run->report.findings, note);
}

static bool is_source(const char *name) {
    static const char *const endings[] = {".go", ".s", ".S", ".c", ".h", ".cc", ".cpp", ".m"};
    for (size_t i = 0; i < COUNT_OF(endings) && name[0] != '_' && name[0] != '.'; i++)
        if (text_ends_with(text_of(name), endings[i]))
            return true;
    return false;
}

static void note_paths(Map *paths, GoFiles files) {
    for (uint32_t i = 0; i < files.count; i++)
        map_put(paths, files.items[i]->path, paths);
}

// A mistake in a constraint may be just what leaves a file out.
static void check_other_files(const Batch *batch, PackageRun *run, const VetOptions *options) {
    Package *package = run->package;
    const Overlays *overlays = workspace_modules(package->workspace)->environment->watch->overlays;
    Arena scratch = {0};
    Map built = {.arena = &scratch};
    note_paths(&built, run->files);
    const Package *external = batch->tests ? package_load_tests(package) : NULL;
    note_paths(&built, external ? external->test_files : (GoFiles){0});
    Strings names = {0};
    overlays_list(overlays, &scratch, package->directory, &names);
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        Name path = is_source(name) ? path_join(package->directory, name) : NULL;
        Buffer text = {0};
        if (path && !map_get(&built, path) &&
            (batch->tests || !text_ends_with(text_of(name), "_test.go")) &&
            overlays_read(overlays, path, &text)) {
            VetReport report = vet_comments(run->arena, path, buffer_text(&text), options);
            Lines lines = report.findings.count > 0 ? lines_index(buffer_text(&text)) : (Lines){0};
            add_findings(run, path, &lines, report);
            lines_free(&lines);
        }
        buffer_free(&text);
    }
    arena_free(&scratch);
}

void batch_add_vet(const Batch *batch, PackageRun *run) {
    VetOptions options = {.off = batch->settings.vet_off, .memory = vet_memory_create()};
    for (uint32_t i = 0; i < run->files.count; i++) {
        GoFile *file = run->files.items[i];
        VetReport report = vet_file(run->arena, file, (Span){0, UINT32_MAX}, &options);
        if (report.findings.count > 0)
            add_findings(run, file->path, go_file_lines(file), report);
        note_unchecked(run, file, report);
    }
    const Package *package = run->package;
    uint32_t whole = package->files.count + (batch->tests ? package->test_files.count : 0);
    if (!package->tested && !package_is_ad_hoc(package) && run->files.count == whole)
        check_other_files(batch, run, &options);
    vet_memory_free(options.memory);
}
