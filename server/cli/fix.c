// inlens fix: lists the rewrites on offer, measures them, and writes one.
#include <errno.h>
#include <string.h>

#include "base/os/path.h"
#include "base/os/temporary.h"
#include "cli/findings.h"
#include "cli/fix_print.h"
#include "cli/function_target.h"
#include "cli/profile.h"
#include "cli/terminal.h"
#include "ide/edit.h"

static bool is_target(const char *argument) {
    const char *base = path_base(argument);
    bool is_bare = base == argument;
    return strstr(argument, "...") || strcmp(argument, ".") == 0 || strcmp(argument, "..") == 0 ||
           text_ends_with(text_of(argument), ".go") ||
           (!is_bare && (!strpbrk(base, ".:") || file_status(argument).kind == FILE_DIRECTORY));
}

static FixSearch search_targets(FixSearch search, Strings targets, FunctionTarget function) {
    search.targets = targets;
    search.name = function.name;
    search.line = function.line;
    fixes_search(&search);
    terminal_clear_progress();
    return search;
}

// A bare word, such as "strings", is a package if this folder has no function of that name.
static FixSearch search_arguments(const Invocation *invocation, Session *session,
                                  const HotReport *profile) {
    const FixSearch blank = {
        .arena = invocation->arena,
        .session = session,
        .tests = invocation->tests,
        .profile = profile,
        .progress = terminal_show_progress,
    };
    const char *here = ".";
    Strings targets =
        invocation->arguments.count > 0 ? invocation->arguments : (Strings){&here, 1, 1};
    const char *argument = targets.items[0];
    if (targets.count > 1 || is_target(argument))
        return search_targets(blank, targets, (FunctionTarget){0});
    FunctionTarget function = function_target_parse(invocation->arena, argument);
    FixSearch search = {0};
    if (function.name || function.line > 0)
        search = search_targets(blank, (Strings){&function.target, 1, 1}, function);
    if (search.searched == 0 && !strpbrk(argument, ".:")) {
        FixSearch whole = search_targets(blank, targets, (FunctionTarget){0});
        search = whole.failure ? search : whole;
    }
    if (search.searched == 0 && !search.failure) {
        search.failure =
            arena_printf(invocation->arena, "found no function or type %s %s",
                         function.name ? "called" : "at", function.name ? function.name : argument);
    }
    return search;
}

// Leaves in the list the one fix that --only or --apply names, if either is given.
static bool choose(const Invocation *invocation, FixList *list) {
    const char *apply = invocation_option(invocation, "--apply");
    const char *chosen = apply ? apply : invocation_option(invocation, "--only");
    char *end = NULL;
    unsigned long number = chosen ? strtoul(chosen, &end, 10) : 0;
    if (chosen && (*end || number == 0 || number > list->reports.count)) {
        terminal_complain("there is no fix %s: %u %s on offer here", chosen, list->reports.count,
                          list->reports.count == 1 ? "is" : "are");
        return false;
    }
    if (chosen)
        *list = (FixList){{list->reports.items + number - 1, 1, 1},
                          .first = (uint32_t)number,
                          .profile = list->profile};
    return true;
}

static bool apply(Arena *arena, FixReport *report) {
    const char *path = report->fix.path;
    Buffer disk = {0};
    bool is_current = file_read(path, &disk) && text_equal(buffer_text(&disk), report->before);
    buffer_free(&disk);
    if (!is_current) {
        terminal_complain("%s on disk is not the text that the fix is for, so it is left alone",
                          terminal_path(arena, path));
        return false;
    }
    if (!file_replace(path, edits_apply(arena, report->before, &report->fix.edits))) {
        terminal_complain("cannot write %s: %s", terminal_path(arena, path), strerror(errno));
        return false;
    }
    return true;
}

static bool may_write(Session *session, const char *path) {
    const GoFile *file = session_file(session, name_of(path));
    bool is_own = file && package_is_editable(file->package);
    if (!is_own)
        terminal_complain("%s belongs to a dependency or the Go root, so it is left alone", path);
    return is_own;
}

static bool measure(const Invocation *invocation, Session *session, FixList *list,
                    Measurement *measurement) {
    if (!bench_fixes(invocation, session, list->reports, measurement))
        return false;
    list->measurement = measurement;
    const Version *versions = measurement->versions.items;
    bool is_saved = bench_save(invocation, &versions[0], "before");
    for (uint32_t i = 0; is_saved && i < list->reports.count; i++) {
        is_saved = bench_save(invocation, &versions[i + 1],
                              arena_printf(invocation->arena, "fix%u", list->first + i));
    }
    return is_saved;
}

static ExitStatus run_on_fixes(const Invocation *invocation, Session *session,
                               Measurement *measurement) {
    const HotReport *profile = NULL;
    if (!profile_option_load_for_modules(invocation, &profile))
        return EXIT_UNABLE;
    FixSearch search = search_arguments(invocation, session, profile);
    if (search.failure) {
        terminal_complain("%s", search.failure);
        return EXIT_UNABLE;
    }
    for (uint32_t i = 0; i < search.skipped.count; i++)
        terminal_complain("no fix is looked for in %s", search.skipped.items[i]);
    FixList list = {search.reports, .first = 1, .profile = profile};
    bool applies = invocation_option(invocation, "--apply");
    if (!choose(invocation, &list) ||
        (applies && list.reports.count > 0 && !may_write(session, list.reports.items[0].fix.path)))
        return EXIT_UNABLE;
    if (measurement->options.pattern && list.reports.count > 0 &&
        !measure(invocation, session, &list, measurement))
        return EXIT_UNABLE;
    list.is_applied = applies && apply(invocation->arena, &list.reports.items[0]);
    fix_list_print(invocation, &list);
    return exit_status(list.is_applied == applies, search.skipped.count > 0);
}

static ExitStatus run_on_overlay(const Invocation *invocation, Measurement *measurement) {
    if (!bench_overlay(invocation, measurement))
        return EXIT_UNABLE;
    if (invocation->format == FORMAT_JSON) {
        Json json = {0};
        json_open_object(&json, NULL);
        bench_write_json(&json, measurement, 1);
        json_close_object(&json);
        json_print(&json);
    } else {
        terminal_print(STYLE_BOLD, "The overlay, against the disk\n");
        terminal_print(STYLE_PLAIN, "%s", measurement_table(measurement, 1));
    }
    return exit_status(bench_save(invocation, &measurement->versions.items[0], "before") &&
                           bench_save(invocation, &measurement->versions.items[1], "after"),
                       false);
}

static bool options_fit(const Invocation *invocation) {
    static const char *const measuring[] = {"--in", "--count", "--benchtime", "--save",
                                            "--unsaved"};
    for (size_t i = 0; i < COUNT_OF(measuring); i++) {
        if (invocation_option(invocation, measuring[i]) &&
            !invocation_option(invocation, "--bench")) {
            terminal_complain("%s needs --bench=REGEXP", measuring[i]);
            return false;
        }
    }
    int choices = (invocation_option(invocation, "--apply") != NULL) +
                  (invocation_option(invocation, "--only") != NULL) +
                  (invocation_option(invocation, "--unsaved") != NULL);
    if (choices > 1)
        terminal_complain("give only one of --apply, --only and --unsaved");
    else if (invocation_option(invocation, "--unsaved") && invocation->overlay.count == 0)
        terminal_complain("--unsaved needs the edited files, in --overlay=FILE");
    else
        return true;
    return false;
}

static ExitStatus run_fix(Invocation *invocation) {
    Measurement measurement;
    if (!options_fit(invocation) || !bench_read_options(invocation, &measurement))
        return EXIT_UNABLE;
    ExitStatus status;
    if (invocation_option(invocation, "--unsaved")) {
        status = run_on_overlay(invocation, &measurement);
    } else {
        Session *session = go_open_session(&invocation->settings, invocation->overlay);
        status = run_on_fixes(invocation, session, &measurement);
        session_free(session);
    }
    measurement_free(&measurement);
    return status;
}

static const Option options[] = {
    {"--diff", NULL, "Show the lines that each fix changes"},
    {"--apply", "N", "Write the fix of that number"},
    {"--only", "N", "Show or measure only that fix"},
    PROFILE_OPTIONS("List only the fixes that suit this profile, the hottest first"),
    {"--bench", "REGEXP", "Run these benchmarks with and without each fix"},
    {"--in", "PACKAGE", "Where the benchmarks are, if not beside the fix"},
    {"--count", "N", "How often each version runs: 6 to 25, or else 10"},
    {"--benchtime", "TIME", "The length of each run, as for go test; or else " MEASUREMENT_TIME},
    {"--save", "FOLDER", "Keep the raw results there, for benchstat"},
    {"--unsaved", NULL, "Measure the files of --overlay against the disk instead"},
    {0},
};

const Command fix_command = {
    .name = "fix",
    .arguments = "[FILE:LINE | PACKAGE.FUNC | TARGET...]",
    .summary = "List, measure and apply rewrites that make code cheaper",
    .most_arguments = ANY_NUMBER,
    .formats = FORMAT_JSON,
    .analyses = true,
    .options = options,
    .run = run_fix,
};
