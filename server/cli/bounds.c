// inlens bounds: the bounds checks that remain, and why.
#include <string.h>

#include "cli/findings.h"
#include "cli/terminal.h"

typedef struct BoundsRun {
    const Invocation *invocation;
    size_t packages;
    size_t remaining;
    size_t in_loops;
    size_t predicted;
    size_t unknown;
    bool has_errors;
} BoundsRun;

static bool is_shown(const BoundsRun *run, const BoundsReport *check) {
    return (check->remains || invocation_option(run->invocation, "--all")) &&
           (check->is_in_loop || !invocation_option(run->invocation, "--loops"));
}

static void write_check(Json *json, const BoundsReport *check) {
    static const char *const certainties[] = {
        [CERTAINTY_PREDICTED] = "predicted",
        [CERTAINTY_CONFIRMED] = "confirmed",
        [CERTAINTY_OVERRULED] = "overruled",
    };
    json_open_object(json, NULL);
    json_place(json, check->place);
    json_string(json, "function", check->function);
    json_string(json, "subject", check->subject);
    json_string(json, "kind", check->is_slice ? "slice" : "index");
    json_boolean(json, "remains", check->remains);
    json_boolean(json, "inLoop", check->is_in_loop);
    json_string(json, "certainty", certainties[check->certainty]);
    json_string(json, "reason", check->reason);
    if (check->cause.path) {
        json_open_object(json, "cause");
        json_place(json, check->cause);
        json_close_object(json);
    }
    json_close_object(json);
}

static void print_json(BoundsRun *run, const PackageReport *package) {
    Json json = {0};
    terminal_print(STYLE_PLAIN, "%s", run->packages++ > 0 ? "," : "");
    json_open_object(&json, NULL);
    json_string(&json, "package", package->name);
    json_open_array(&json, "checks");
    for (uint32_t i = 0; i < package->bounds.count; i++)
        if (is_shown(run, &package->bounds.items[i]))
            write_check(&json, &package->bounds.items[i]);
    json_close_array(&json);
    json_open_array(&json, "unknown");
    for (uint32_t i = 0; i < package->unknown_bounds.count; i++) {
        json_open_object(&json, NULL);
        json_place(&json, package->unknown_bounds.items[i].place);
        json_string(&json, "function", package->unknown_bounds.items[i].function);
        json_string(&json, "reason", package->unknown_bounds.items[i].reason);
        json_close_object(&json);
    }
    json_close_array(&json);
    json_findings(&json, "findings", &package->findings);
    json_close_object(&json);
    json_print(&json);
}

static void print_check(const BoundsReport *check) {
    Arena arena = {0};
    terminal_print(STYLE_FAINT, "  %s: ", terminal_place(&arena, check->place));
    terminal_print(check->remains && check->is_in_loop ? STYLE_NOTABLE : STYLE_PLAIN,
                   "%s%s: the check %s", check->subject, check->is_in_loop ? ", in a loop" : "",
                   check->outcome);
    terminal_print(STYLE_PLAIN, ": %s\n", check->reason);
    arena_free(&arena);
}

static void print_text(BoundsRun *run, const PackageReport *package) {
    const char *function = NULL;
    for (uint32_t i = 0; i < package->bounds.count; i++) {
        const BoundsReport *check = &package->bounds.items[i];
        run->remaining += check->remains;
        run->in_loops += check->remains && check->is_in_loop;
        run->predicted += check->remains && check->certainty == CERTAINTY_PREDICTED;
        if (!is_shown(run, check))
            continue;
        if (!function && package->name)
            terminal_print(STYLE_BOLD, "%s# %s\n", run->packages++ > 0 ? "\n" : "", package->name);
        const char *name = check->function ? check->function : "";
        if (*name && (!function || strcmp(function, name) != 0))
            terminal_print(STYLE_BOLD, "%s\n", name);
        function = name;
        print_check(check);
    }
}

static void print_unknown(BoundsRun *run, const PackageReport *package) {
    Arena arena = {0};
    for (uint32_t i = 0; i < package->unknown_bounds.count; i++) {
        const BoundsReport *unknown = &package->unknown_bounds.items[i];
        terminal_print_at(
            stderr, unknown->place,
            arena_printf(&arena, "its bounds checks are unknown: %s", unknown->reason));
    }
    run->unknown += package->unknown_bounds.count;
    arena_free(&arena);
}

static void print_totals(const BoundsRun *run) {
    terminal_print(STYLE_PLAIN, "%s%zu bounds check%s, %zu in loops", run->packages > 0 ? "\n" : "",
                   run->remaining, run->remaining == 1 ? "" : "s", run->in_loops);
    if (run->predicted > 0)
        terminal_print(STYLE_PLAIN, ", %zu of them predicted", run->predicted);
    if (run->unknown > 0)
        terminal_print(STYLE_PLAIN, "; unknown in %zu function%s", run->unknown,
                       run->unknown == 1 ? "" : "s");
    terminal_print(STYLE_PLAIN, "\n");
}

static void visit(void *context, const PackageReport *package) {
    BoundsRun *run = context;
    if (run->invocation->format == FORMAT_GC)
        remarks_print(package);
    else if (run->invocation->format == FORMAT_JSON)
        print_json(run, package);
    else
        print_text(run, package);
    run->has_errors |= findings_print_errors(package);
    print_unknown(run, package);
}

static ExitStatus run_bounds(Invocation *invocation) {
    BoundsRun run = {.invocation = invocation};
    unsigned wanted = WANT_BOUNDS;
    if (invocation->format == FORMAT_GC) {
        wanted = WANT_BOUNDS_REMARKS;
        invocation->tests = false;
    } else if (invocation->format == FORMAT_JSON) {
        puts("{\"packages\":[");
    }
    bool is_complete = invocation_analyse(invocation, invocation->arguments,
                                          wanted | WANT_CONFIRMED_BOUNDS, visit, &run);
    if (invocation->format == FORMAT_JSON)
        puts("]}");
    else if (invocation->format == FORMAT_TEXT && (is_complete || run.packages > 0))
        print_totals(&run);
    return exit_status(is_complete, run.has_errors);
}

static const Option options[] = {
    {"--all", NULL, "List the checks that are removed too, with the fact that removes each"},
    {"--loops", NULL, "List only the checks inside loops"},
    {0},
};

const Command bounds_command = {
    .name = "bounds",
    .arguments = "[TARGET...]",
    .summary = "Show the bounds checks that remain, and why",
    .most_arguments = ANY_NUMBER,
    .formats = FORMAT_GC | FORMAT_JSON,
    .analyses = true,
    .options = options,
    .run = run_bounds,
};
