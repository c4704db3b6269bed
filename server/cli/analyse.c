// Sharing a command's targets among the languages.
#include <string.h>

#include "base/map.h"
#include "cli/command.h"
#include "cli/terminal.h"

typedef struct Run {
    PackageVisitor *visit;
    void *context;
    bool failed;
    Map notes; // on the engine, that were passed on
} Run;

// A note on the toolchain comes with every package, in the same words.
static bool is_repeated_note(Run *run, const Finding *finding) {
    if (finding->severity != SEVERITY_INFORMATION || !finding->code ||
        strcmp(finding->code, "engine") != 0)
        return false;
    Name note = name_of(finding->message);
    bool is_repeated = map_get(&run->notes, note);
    map_put(&run->notes, note, run);
    return is_repeated;
}

static void on_report(Batch *batch, const PackageReport *package) {
    Run *run = batch->owner;
    PackageReport report = *package;
    report.findings = (Findings){0};
    for (uint32_t i = 0; i < package->findings.count; i++)
        if (!is_repeated_note(run, &package->findings.items[i]))
            array_push(&report.findings, package->findings.items[i]);
    run->visit(run->context, &report);
    array_free(&report.findings);
}

static void on_failure(Batch *batch, const char *message) {
    Run *run = batch->owner;
    run->failed = true;
    terminal_complain("%s", message);
}

static void on_progress(Batch *batch, const char *name, size_t done, size_t total) {
    (void)batch;
    terminal_show_progress(name, done, total);
}

bool invocation_analyse(const Invocation *invocation, Strings targets, unsigned wanted,
                        PackageVisitor *visit, void *context) {
    const char *here = ".";
    if (targets.count == 0)
        targets = (Strings){&here, 1, 1};
    Run run = {visit, context, .notes.arena = invocation->arena};
    for (const Language *const *language = all_languages; *language; language++) {
        Batch batch = {
            .settings = invocation->settings,
            .overlay = invocation->overlay,
            .tests = invocation->tests,
            .wanted = wanted,
            .focus = invocation->focus,
            .jobs = invocation->jobs,
            .report = on_report,
            .fail = on_failure,
            .progress = on_progress,
            .owner = &run,
        };
        for (uint32_t i = 0; i < targets.count; i++) {
            const Language *owner = language_of_path(all_languages, targets.items[i]);
            if ((owner ? owner : all_languages[0]) == *language)
                arena_push(invocation->arena, &batch.targets, targets.items[i]);
        }
        if (batch.targets.count > 0)
            (*language)->run_batch(&batch);
    }
    terminal_clear_progress();
    return !run.failed;
}

ExitStatus exit_status(bool is_complete, bool found) {
    if (!is_complete)
        return EXIT_UNABLE;
    return found ? EXIT_FOUND : EXIT_FINE;
}
