// inlens diff: the decisions that have changed since a git revision.
#include "base/map.h"
#include "base/os/path.h"
#include "cli/bounds_changes.h"
#include "cli/changes.h"
#include "cli/diff_ranking.h"
#include "cli/findings.h"
#include "cli/gate.h"
#include "cli/old_side.h"
#include "cli/profile.h"
#include "cli/sarif.h"
#include "cli/terminal.h"
#include "lsp/verdict.h"

static const unsigned compared =
    WANT_FUNCTIONS | WANT_CALLS | WANT_CALL_REASONS | WANT_LEDGERS | WANT_BOUNDS | WANT_SOURCES;

static const struct {
    const char *name;
    const char *worse; // its rule in SARIF
    const char *improvement;
} kinds[] = {
    [CHANGE_FUNCTION] = {"function", "no-longer-inlinable", "now-inlinable"},
    [CHANGE_CALL] = {"call", "no-longer-inlined", "now-inlined"},
    [CHANGE_ALLOCATION] = {"allocation", "new-allocation", "removed-allocation"},
    [CHANGE_SIZE] = {"size", "larger-allocation", NULL},
    [CHANGE_UNKNOWN] = {"unknown", "new-unknown-call", NULL},
    [CHANGE_WAITING] = {"waiting", "new-wait", NULL},
    [CHANGE_BOUNDS] = {"bounds", "more-bounds-checks", "fewer-bounds-checks"},
};

typedef struct DiffRun {
    Arena *arena;
    const char *revision;
    Map old_snapshots; // by identity_of
    Map old_verdicts;  // by FunctionReport.key
    Map new_verdicts;
    AllocSide old_allocations;
    AllocSide new_allocations;
    BoundsSide old_bounds;
    BoundsSide new_bounds;
    unsigned failing_kinds;
    DiffRanking ranking;
    DecisionChanges changes;
    size_t regressions;
    size_t improvements;
    size_t uncompared; // functions whose allocations are not all known
    bool has_errors;
    bool had_errors; // at the revision
} DiffRun;

// The files of one package come in separate reports where targets name them apart.
static Name identity_of(Arena *arena, const PackageReport *package) {
    const char *first = package->sources.count ? package->sources.items[0].path : "";
    if (!package->name)
        return name_of(first);
    return name_of(arena_printf(arena, "%s %s", package->name, path_directory(first)));
}

static void keep_verdicts(Arena *arena, Map *verdicts, const PackageReport *package) {
    for (uint32_t i = 0; i < package->functions.count; i++) {
        const FunctionReport *function = &package->functions.items[i];
        Verdict *verdict = arena_copy(arena, &function->verdict, sizeof *verdict);
        verdict->shapes.count = 0;
        map_put(verdicts, name_of(function->key ? function->key : function->name), verdict);
    }
}

static void keep_ledgers(AllocSide *side, const PackageReport *package) {
    for (uint32_t i = 0; i < package->ledgers.count; i++)
        alloc_side_add(side, package->ledgers.items[i]);
}

static void take_old(void *context, const PackageReport *package) {
    DiffRun *run = context;
    for (uint32_t i = 0; i < package->findings.count; i++) {
        const Finding *finding = &package->findings.items[i];
        if (finding->severity == SEVERITY_ERROR) {
            terminal_complain("note: at %s, %s has an error (%s); what it affects is not compared",
                              run->revision, terminal_path(run->arena, finding->place.path),
                              finding->message);
            run->had_errors = true;
            break;
        }
    }
    keep_verdicts(run->arena, &run->old_verdicts, package);
    keep_ledgers(&run->old_allocations, package);
    bounds_side_add(&run->old_bounds, package);
    Name identity = identity_of(run->arena, package);
    map_put(&run->old_snapshots, identity,
            snapshot_take(run->arena, map_get(&run->old_snapshots, identity), package));
}

static void take_new(void *context, const PackageReport *package) {
    DiffRun *run = context;
    run->has_errors |= findings_print_errors(package);
    keep_verdicts(run->arena, &run->new_verdicts, package);
    keep_ledgers(&run->new_allocations, package);
    bounds_side_add(&run->new_bounds, package);
    diff_ranking_add(&run->ranking, package);
    const Snapshot *old = map_get(&run->old_snapshots, identity_of(run->arena, package));
    if (old)
        snapshots_compare(run->arena, old, snapshot_take(run->arena, NULL, package), &run->changes);
}

// The compiler takes long, so it is asked only about a predicted change, or for a gate. Returns
// false if the gate cannot be decided.
static bool add_bounds(DiffRun *run, Invocation *old, Strings earlier, Invocation *new,
                       Strings targets) {
    bool gates = run->failing_kinds >> CHANGE_BOUNDS & 1;
    bool is_predicted = run->old_bounds.has_predictions || run->new_bounds.has_predictions;
    bool is_unknown = run->old_bounds.has_unknowns || run->new_bounds.has_unknowns;
    DecisionChanges found = bounds_changes(&run->old_bounds, &run->new_bounds);
    if (earlier.count && (is_predicted || is_unknown) && (found.count || gates) &&
        new->settings.engine == ENGINE_AUTO) {
        if (!bounds_side_confirm(&run->old_bounds, old, earlier) ||
            !bounds_side_confirm(&run->new_bounds, new, targets))
            return false;
        found = bounds_changes(&run->old_bounds, &run->new_bounds);
    }
    changes_add(run->arena, found, &run->changes);
    if (gates && (run->old_bounds.has_predictions || run->new_bounds.has_predictions))
        terminal_complain("note: the compiler has not confirmed the bounds checks, so they are "
                          "compared as predicted");
    if (gates && run->new_bounds.has_unknowns && !run->has_errors) {
        terminal_complain(
            "the bounds checks of some functions are unknown; `inlens bounds` names them");
        return false;
    }
    return true;
}

static void note_uncompared(DiffRun *run, const Map *scope) {
    const AllocLedger *first = NULL;
    for (uint32_t i = 0; i < run->new_allocations.nodes.count; i++) {
        const AllocLedger *now = &run->new_allocations.nodes.items[i]->ledger;
        const LedgerNode *old = alloc_side_find(&run->old_allocations, now->key);
        if ((now->has_doubt || (old && old->ledger.has_doubt)) &&
            (!scope || map_get(scope, now->key))) {
            first = first ? first : now;
            run->uncompared++;
        }
    }
    if (first && !run->has_errors && !run->had_errors) {
        terminal_complain("note: not all allocations of %zu function%s could be compared; "
                          "`inlens allocs %s.%s` says why",
                          run->uncompared, run->uncompared == 1 ? "" : "s", first->package,
                          first->name);
    }
}

// Returns false if `from` names no function; it may be NULL.
static bool add_allocations(DiffRun *run, const char *from) {
    Map scope = {0};
    if (from && !gate_scope(&run->new_allocations, from, &scope))
        return false;
    if (from)
        gate_narrow(run->arena, &scope, &run->changes);
    AllocChanges found = alloc_changes(run->arena, &run->old_allocations, &run->new_allocations,
                                       from ? &scope : NULL);
    note_uncompared(run, from ? &scope : NULL);
    changes_add_allocations(run->arena, found, &run->changes);
    return true;
}

static void finish_changes(DiffRun *run) {
    diff_ranking_sort(&run->ranking, &run->changes);
    for (uint32_t i = 0; i < run->changes.count; i++) {
        DecisionChange *change = &run->changes.items[i];
        change->is_regression = change->is_worse && (run->failing_kinds >> change->kind & 1);
        run->regressions += change->is_regression;
        run->improvements += !change->is_worse;
        const Verdict *before =
            change->callee_key ? map_get(&run->old_verdicts, change->callee_key) : NULL;
        const Verdict *after = before ? map_get(&run->new_verdicts, change->callee_key) : NULL;
        if (after) {
            change->before = *before;
            change->after = *after;
        }
    }
}

static const char *cost_of(Arena *arena, const Verdict *verdict) {
    return verdict->has_cost ? arena_printf(arena, "%d", verdict->cost) : "refused";
}

static void add_headline(Arena *arena, Buffer *text, const DecisionChange *change) {
    const char *now = change->is_worse ? "no longer" : "now";
    if (change->kind == CHANGE_BOUNDS)
        buffer_add(text, change->headline);
    else if (change->kind == CHANGE_FUNCTION)
        buffer_printf(text, "%s is %s inlinable", change->function, now);
    else if (change->kind == CHANGE_CALL)
        buffer_printf(text, "the call to %s in %s is %s inlined", change->subject, change->function,
                      now);
    else
        buffer_printf(text, "%s %s", change->function,
                      alloc_change_words(arena, change->allocation));
}

static const char *describe(Arena *arena, const DecisionChange *change) {
    const Verdict *before = &change->before;
    const Verdict *after = &change->after;
    bool has_new_cost = after->inlinability != before->inlinability || after->cost != before->cost;
    bool costs_explain_it = has_new_cost && after->has_cost && after->cost > after->budget;
    Buffer text = {0};
    add_headline(arena, &text, change);
    if (has_new_cost)
        buffer_printf(&text, ": cost %s -> %s", cost_of(arena, before), cost_of(arena, after));
    if (has_new_cost && after->has_cost && after->budget)
        buffer_printf(&text, ", budget %d", after->budget);
    if (change->is_worse && change->reason && !costs_explain_it)
        buffer_printf(&text, " (%s)", change->reason);
    if (after->estimate)
        buffer_add(&text, " (estimate)");
    return buffer_finish(&text, arena);
}

static void print_text(const DiffRun *run) {
    for (uint32_t i = 0; i < run->changes.count; i++) {
        const DecisionChange *change = &run->changes.items[i];
        if (run->ranking.profile)
            terminal_print(STYLE_NOTABLE, "%5s  ",
                           hot_percent(run->arena, run->ranking.profile,
                                       diff_ranking_weight(&run->ranking, change)));
        terminal_print(STYLE_PLAIN, "%s: ", terminal_place(run->arena, change->place));
        if (change->is_worse && !change->is_regression)
            terminal_print(STYLE_NOTABLE, "note: %s\n", describe(run->arena, change));
        else
            terminal_print(change->is_worse ? STYLE_BAD : STYLE_GOOD, "%s\n",
                           describe(run->arena, change));
    }
    size_t notes = run->changes.count - run->regressions - run->improvements;
    const char *noted =
        notes > 0 ? arena_printf(run->arena, ", %zu note%s", notes, notes == 1 ? "" : "s") : "";
    if (!run->changes.count && (run->had_errors || run->has_errors || run->uncompared > 0))
        terminal_print(STYLE_PLAIN, "No decision that could be compared has changed since %s.\n",
                       run->revision);
    else if (!run->changes.count)
        terminal_print(STYLE_PLAIN, "No decision has changed since %s.\n", run->revision);
    else
        terminal_print(STYLE_BOLD, "%zu regression%s, %zu improvement%s%s since %s\n",
                       run->regressions, run->regressions == 1 ? "" : "s", run->improvements,
                       run->improvements == 1 ? "" : "s", noted, run->revision);
}

static void write_verdict(Json *json, const char *key, const Verdict *verdict) {
    if (verdict->inlinability == INLINABILITY_UNKNOWN)
        return;
    json_open_object(json, key);
    json_verdict(json, verdict);
    json_close_object(json);
}

static void write_allocation(Json *json, const AllocChange *change) {
    json_allocation(json, ON_NO_PATH, change->entry->size, change->entry->size_class);
    json_integer(json, "callers", change->callers);
    if (change->kind != ALLOCS_LOST) {
        json_open_object(json, "written");
        json_place(json, change->entry->written);
        json_close_object(json);
    }
}

static void print_json(const DiffRun *run) {
    Json json = {0};
    json_open_object(&json, NULL);
    json_string(&json, "revision", run->revision);
    json_integer(&json, "regressions", (int64_t)run->regressions);
    json_integer(&json, "uncompared", (int64_t)run->uncompared);
    json_open_array(&json, "changes");
    for (uint32_t i = 0; i < run->changes.count; i++) {
        const DecisionChange *change = &run->changes.items[i];
        json_open_object(&json, NULL);
        json_string(&json, "kind", kinds[change->kind].name);
        json_boolean(&json, "regression", change->is_regression);
        json_boolean(&json, "worse", change->is_worse);
        json_string(&json, "package", change->package);
        json_string(&json, "function", change->function);
        json_string(&json, "subject", change->subject);
        json_place(&json, change->place);
        write_verdict(&json, "before", &change->before);
        write_verdict(&json, "after", &change->after);
        if (change->allocation)
            write_allocation(&json, change->allocation);
        if (run->ranking.profile)
            json_share(&json, "share", run->ranking.profile,
                       diff_ranking_weight(&run->ranking, change));
        json_string(&json, "message", describe(run->arena, change));
        json_close_object(&json);
    }
    json_close_array(&json);
    json_close_object(&json);
    json_print(&json);
}

static void print_sarif(const DiffRun *run) {
    Findings findings = {0};
    for (uint32_t i = 0; i < run->changes.count; i++) {
        const DecisionChange *change = &run->changes.items[i];
        Finding finding = {
            .place = change->place,
            .severity = change->is_regression ? SEVERITY_WARNING : SEVERITY_INFORMATION,
            .code = change->is_worse ? kinds[change->kind].worse : kinds[change->kind].improvement,
            .message = describe(run->arena, change),
        };
        arena_push(run->arena, &findings, finding);
    }
    sarif_print(&findings, true);
}

static ExitStatus run_diff(Invocation *invocation) {
    Arena *arena = invocation->arena;
    DiffRun run = {.arena = arena, .revision = invocation->arguments.items[0]};
    run.old_snapshots.arena = run.old_verdicts.arena = run.new_verdicts.arena = arena;
    run.old_allocations.arena = run.new_allocations.arena = arena;
    run.old_bounds.arena = run.new_bounds.arena = arena;
    if (!gate_failing_kinds(invocation, &run.failing_kinds))
        return EXIT_UNABLE;
    const char *from = invocation_option(invocation, "--from");
    Strings targets = {0};
    for (uint32_t i = 1; i < invocation->arguments.count; i++)
        arena_push(arena, &targets, invocation->arguments.items[i]);
    if (!targets.count)
        arena_push(arena, &targets, ".");

    run.ranking.weights.arena = arena;
    if (!profile_option_load(invocation, targets, (HotOptions){0}, &run.ranking.profile))
        return EXIT_UNABLE;

    Invocation old;
    Strings earlier = {0};
    if (!old_side_load(invocation, run.revision, targets, &old, &earlier))
        return EXIT_UNABLE;
    if (earlier.count && !invocation_analyse(&old, earlier, compared, take_old, &run)) {
        terminal_complain("the code as it was at %s cannot be analysed", run.revision);
        return EXIT_UNABLE;
    }
    if (!invocation_analyse(invocation, targets, compared | (from ? WANT_MENTIONS : 0), take_new,
                            &run) ||
        !add_bounds(&run, &old, earlier, invocation, targets) || !add_allocations(&run, from))
        return EXIT_UNABLE;
    finish_changes(&run);
    if (invocation->format == FORMAT_JSON)
        print_json(&run);
    else if (invocation->format == FORMAT_SARIF)
        print_sarif(&run);
    else
        print_text(&run);
    return exit_status(true, run.regressions || run.has_errors);
}

static const Option options[] = {
    {"--from", "FUNC", "Compare only what these functions reach"},
    {"--fail-on", "KINDS", "What gives status 1; by default inlining,allocation"},
    PROFILE_OPTIONS("Rank the changes by this profile, of either revision"),
    {0},
};

const Command diff_command = {
    .name = "diff",
    .arguments = "REVISION [TARGET...]",
    .summary = "List the decisions that have changed since a git revision",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .formats = FORMAT_JSON | FORMAT_SARIF,
    .analyses = true,
    .options = options,
    .run = run_diff,
};
