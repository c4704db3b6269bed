// inlens allocs: whether each function allocates, through its callees too.
#include "cli/allocs_ranking.h"
#include "cli/findings.h"
#include "cli/function_argument.h"
#include "cli/profile.h"
#include "cli/terminal.h"

enum {
    WIDEST_NAME = 40
};

typedef struct AllocsRun {
    const Invocation *invocation;
    const HotReport *profile; // or NULL
    AllocsRanking ranking;
    size_t packages;
    size_t functions;
    size_t verdicts[ALLOCATES_MAY + 1];
    bool has_errors;
} AllocsRun;

static void write_site(const AllocsRun *run, Json *json, const AllocSiteReport *site) {
    json_open_object(json, NULL);
    json_place(json, site->place);
    json_string(json, "kind", alloc_class_word(site->class));
    json_string(json, site->is_call ? "callee" : "subject", site->subject);
    json_allocation(json, site->path, site->size, site->size_class);
    if (site->is_in_loop)
        json_boolean(json, "loop", true);
    if (file_place_compare(site->place, site->written) != 0) {
        json_open_object(json, "written");
        json_place(json, site->written);
        json_close_object(json);
    }
    json_string(json, "message", site->message);
    if (run->profile)
        json_share(json, "share", run->profile, hot_line_at(run->profile, site->place).cumulative);
    json_close_object(json);
}

static void write_tree(Json *json, const AllocReport *function) {
    json_open_array(json, "tree");
    for (uint32_t i = 0; i < function->tree.count; i++) {
        const AllocTreeLine *line = &function->tree.items[i];
        json_open_object(json, NULL);
        if (line->place.path)
            json_place(json, line->place);
        json_integer(json, "depth", line->depth);
        json_string(json, "message", line->message);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_function(const AllocsRun *run, Json *json, const AllocReport *function) {
    json_open_object(json, NULL);
    json_string(json, "name", function->name);
    json_place(json, function->place);
    json_string(json, "allocates", allocates_word(function->allocates));
    if (function->estimate)
        json_boolean(json, "estimate", true);
    json_string(json, "message", function->summary);
    json_string(json, "reason", function->reason);
    if (run->profile)
        json_share(json, "share", run->profile,
                   hot_function_at(run->profile, function->place).charged);
    json_open_array(json, "sites");
    for (uint32_t i = 0; i < function->sites.count; i++)
        write_site(run, json, &function->sites.items[i]);
    json_close_array(json);
    if (run->invocation->focus)
        write_tree(json, function);
    json_close_object(json);
}

static void print_json(AllocsRun *run, const PackageReport *package) {
    Json json = {0};
    json_open_object(&json, NULL);
    json_string(&json, "package", package->name);
    json_open_array(&json, "functions");
    const AllocReport **ranked =
        run->profile ? allocs_by_heat(run->invocation->arena, run->profile, package) : NULL;
    for (uint32_t i = 0; i < package->allocs.count; i++)
        write_function(run, &json, ranked ? ranked[i] : &package->allocs.items[i]);
    json_close_array(&json);
    json_findings(&json, "findings", &package->findings);
    json_close_object(&json);
    terminal_print(STYLE_PLAIN, "%s", run->packages++ > 0 ? "," : "");
    json_print(&json);
}

static Style style_of(Allocates allocates) {
    if (allocates == ALLOCATES_UNKNOWN)
        return STYLE_PLAIN;
    return allocates == ALLOCATES_MAY ? STYLE_NOTABLE : STYLE_GOOD;
}

// Of the line with all that it calls, whoever has called it.
static void print_share(Arena *arena, const HotReport *profile, FilePlace place) {
    int64_t weight = hot_line_at(profile, place).cumulative;
    terminal_print(STYLE_NOTABLE, "%5s", weight > 0 ? hot_percent(arena, profile, weight) : "");
}

static void print_tree(const AllocReport *function, const HotReport *profile) {
    Arena arena = {0};
    terminal_print(STYLE_FAINT, "%s: ", terminal_place(&arena, function->place));
    terminal_print(STYLE_BOLD, "%s: ", function->name);
    terminal_print(style_of(function->allocates), "%s%s%s\n", function->summary,
                   function->reason ? ", as " : "", function->reason ? function->reason : "");
    for (uint32_t i = 0; i < function->tree.count; i++) {
        const AllocTreeLine *line = &function->tree.items[i];
        int indent = 2 * ((int)line->depth + 1);
        if (profile)
            print_share(&arena, profile, line->place);
        if (line->place.path) {
            terminal_print(STYLE_PLAIN, "%*s%s  ", indent, "", line->message);
            terminal_print(STYLE_FAINT, "%s\n", terminal_place(&arena, line->place));
        } else {
            terminal_print(STYLE_FAINT, "%*s%s (--all)\n", indent, "", line->message);
        }
    }
    arena_free(&arena);
}

// The first of the sites that decide the verdict.
static const AllocSiteReport *example_of(const AllocReport *function) {
    const AllocSiteReport *best = NULL;
    for (uint32_t i = 0; i < function->sites.count; i++) {
        const AllocSiteReport *site = &function->sites.items[i];
        bool is_telling = function->allocates != ALLOCATES_MAY || site->class != ALLOC_UNKNOWN;
        if (is_telling && (!best || site->path > best->path ||
                           (site->path == best->path && site->class < best->class)))
            best = site;
    }
    return best ? best : function->sites.items;
}

static void print_row(const AllocReport *function, int width) {
    Arena arena = {0};
    const AllocSiteReport *example = example_of(function);
    int padding = width - terminal_width(function->name);
    terminal_print(style_of(function->allocates), "  %-8s  ", allocates_word(function->allocates));
    terminal_print(STYLE_PLAIN, "%s%*s  ", function->name, padding > 0 ? padding : 0, "");
    terminal_print(STYLE_FAINT, "%s",
                   terminal_place(&arena, example ? example->place : function->place));
    if (example || function->reason)
        terminal_print(STYLE_PLAIN, ": %s", example ? example->message : function->reason);
    if (example && example->path == ON_ERROR_PATH)
        terminal_print(STYLE_PLAIN, ", only on an error");
    if (function->sites.count > 1)
        terminal_print(STYLE_FAINT, " (+%u)", function->sites.count - 1);
    terminal_print(STYLE_PLAIN, "%s\n", function->estimate ? " (estimate)" : "");
    arena_free(&arena);
}

static void print_list(AllocsRun *run, const PackageReport *package) {
    int width = 0;
    for (uint32_t i = 0; i < package->allocs.count; i++) {
        int own = terminal_width(package->allocs.items[i].name);
        width = own > width && own <= WIDEST_NAME ? own : width;
    }
    if (package->allocs.count > 0 && package->name)
        terminal_print(STYLE_BOLD, "%s# %s\n", run->packages++ > 0 ? "\n" : "", package->name);
    for (uint32_t i = 0; i < package->allocs.count; i++)
        print_row(&package->allocs.items[i], width);
}

static void visit(void *context, const PackageReport *package) {
    AllocsRun *run = context;
    run->functions += package->allocs.count;
    for (uint32_t i = 0; i < package->allocs.count; i++)
        run->verdicts[package->allocs.items[i].allocates]++;
    if (run->invocation->format == FORMAT_JSON)
        print_json(run, package);
    else if (run->invocation->focus)
        for (uint32_t i = 0; i < package->allocs.count; i++)
            print_tree(&package->allocs.items[i], run->profile);
    else if (run->profile)
        for (uint32_t i = 0; i < package->allocs.count; i++)
            allocs_ranking_add(&run->ranking, &package->allocs.items[i]);
    else
        print_list(run, package);
    run->has_errors |= findings_print_errors(package);
}

static void print_totals(const AllocsRun *run) {
    terminal_print(STYLE_PLAIN, "%s%zu function%s: %zu never, %zu on-panic, %zu may, %zu unknown\n",
                   run->packages > 0 ? "\n" : "", run->functions, run->functions == 1 ? "" : "s",
                   run->verdicts[ALLOCATES_NEVER], run->verdicts[ALLOCATES_ON_PANIC],
                   run->verdicts[ALLOCATES_MAY], run->verdicts[ALLOCATES_UNKNOWN]);
}

static ExitStatus run_allocs(Invocation *invocation) {
    AllocsRun run = {.invocation = invocation};
    Strings targets = invocation->arguments;
    const char *package = NULL;
    if (targets.count == 1 && argument_names_function(targets.items[0])) {
        package = function_argument(invocation->arena, targets.items[0], &invocation->focus);
        targets = (Strings){&package, 1, 1};
    }
    if (!profile_option_load(invocation, targets, (HotOptions){0}, &run.profile))
        return EXIT_UNABLE;
    run.ranking = (AllocsRanking){.arena = invocation->arena, .profile = run.profile};
    unsigned wanted = WANT_ALLOCS | (invocation_option(invocation, "--all") ? WANT_WHOLE_TREE : 0);
    if (invocation->format == FORMAT_JSON)
        puts("{\"packages\":[");
    bool is_complete = invocation_analyse(invocation, targets, wanted, visit, &run);
    allocs_ranking_print(&run.ranking);
    if (invocation->format == FORMAT_JSON)
        puts("]}");
    else if (!package && (is_complete || run.packages > 0))
        print_totals(&run);
    if (package && is_complete && run.functions == 0) {
        terminal_complain("found no function called %s; `inlens allocs %s` lists those there are",
                          invocation->focus, package);
        return EXIT_UNABLE;
    }
    return exit_status(is_complete, run.has_errors);
}

static const Option options[] = {
    {"--all", NULL, "In a function's tree, unfold error paths and libraries"},
    PROFILE_OPTIONS("Rank by this profile, and leave out what is cold"),
    {0},
};

const Command allocs_command = {
    .name = "allocs",
    .arguments = "[TARGET...] | PACKAGE.FUNC",
    .summary = "Say whether functions allocate, through their callees too",
    .most_arguments = ANY_NUMBER,
    .formats = FORMAT_JSON,
    .analyses = true,
    .options = options,
    .run = run_allocs,
};
