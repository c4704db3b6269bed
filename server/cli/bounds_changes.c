#include "cli/bounds_changes.h"

#include <string.h>

// The checks of one expression, as it is spelt, in one function.
typedef struct Tally {
    const char *subject;
    int written;
    int remaining;
    FilePlace place; // of the last that remains, or else of the first
    const char *reason;
} Tally;

typedef struct Tallies {
    Map by_subject;
    Array(Tally *) all;
    int remaining;
} Tallies;

// A declared function, with its literals.
typedef struct FunctionChecks {
    Name key;
    Name package;
    Name name;
    FilePlace place;
    bool is_unknown;
    bool is_predicted;
    Tallies tallies[2]; // outside loops, and inside
} FunctionChecks;

static Name key_of(Arena *arena, const PackageReport *package, const char *function) {
    return name_of(arena_printf(arena, "%s %s", package->name ? package->name : "",
                                outermost_function(function)));
}

static FilePlace kept_place(FilePlace place) {
    place.path = name_of(place.path);
    return place;
}

static void add_function(BoundsSide *side, const PackageReport *package,
                         const FunctionReport *report) {
    Name key = key_of(side->arena, package, report->name);
    if (map_get(&side->by_name, key))
        return;
    FunctionChecks *function = arena_new(side->arena, FunctionChecks);
    *function = (FunctionChecks){.key = key,
                                 .package = package->name ? name_of(package->name) : NULL,
                                 .name = outermost_function(report->name),
                                 .place = kept_place(report->place)};
    function->tallies[0].by_subject.arena = function->tallies[1].by_subject.arena = side->arena;
    map_put(&side->by_name, key, function);
    arena_push(side->arena, &side->functions, function);
}

static void add_check(Arena *arena, Tallies *tallies, const BoundsReport *check) {
    Name subject = name_of(check->subject);
    Tally *tally = map_get(&tallies->by_subject, subject);
    if (!tally) {
        tally = arena_new(arena, Tally);
        tally->subject = subject;
        map_put(&tallies->by_subject, subject, tally);
        arena_push(arena, &tallies->all, tally);
    }
    if (check->remains || !tally->written) {
        tally->place = kept_place(check->place);
        tally->reason = text_copy(arena, text_of(check->reason));
    }
    tally->written++;
    tally->remaining += check->remains;
    tallies->remaining += check->remains;
}

static FunctionChecks *function_called(BoundsSide *side, const PackageReport *package,
                                       const char *name) {
    return name ? map_get(&side->by_name, key_of(side->arena, package, name)) : NULL;
}

void bounds_side_add(BoundsSide *side, const PackageReport *package) {
    side->by_name.arena = side->arena;
    for (uint32_t i = 0; i < package->functions.count; i++)
        add_function(side, package, &package->functions.items[i]);
    for (uint32_t i = 0; i < package->unknown_bounds.count; i++) {
        FunctionChecks *function =
            function_called(side, package, package->unknown_bounds.items[i].function);
        if (function)
            function->is_unknown = side->has_unknowns = true;
    }
    for (uint32_t i = 0; i < package->bounds.count; i++) {
        const BoundsReport *check = &package->bounds.items[i];
        FunctionChecks *function = function_called(side, package, check->function);
        if (!function)
            continue;
        function->is_predicted |= check->certainty == CERTAINTY_PREDICTED;
        side->has_predictions |= function->is_predicted;
        add_check(side->arena, &function->tallies[check->is_in_loop], check);
    }
}

static void take_package(void *side, const PackageReport *package) {
    bounds_side_add(side, package);
}

bool bounds_side_confirm(BoundsSide *side, Invocation *invocation, Strings targets) {
    *side = (BoundsSide){.arena = side->arena};
    return invocation_analyse(invocation, targets,
                              WANT_FUNCTIONS | WANT_BOUNDS | WANT_CONFIRMED_BOUNDS, take_package,
                              side);
}

// The expression that best shows the change: one that both sides have, or else any.
static const Tally *witness(const Tallies *before, const Tallies *after, bool needs_both) {
    const Tally *found = NULL;
    int rise = after->remaining - before->remaining;
    for (uint32_t i = 0; i < after->all.count; i++) {
        const Tally *now = after->all.items[i];
        const Tally *then = map_get(&before->by_subject, now->subject);
        int own_rise = now->remaining - (then ? then->remaining : 0);
        if (own_rise == 0 || (own_rise > 0) != (rise > 0))
            continue;
        if (then && then->written == now->written)
            return now;
        found = found || needs_both ? found : now;
    }
    return found;
}

static void compare(Arena *arena, const FunctionChecks *old, const FunctionChecks *new,
                    bool in_loops, DecisionChanges *changes) {
    const Tallies *before = &old->tallies[in_loops];
    const Tallies *after = &new->tallies[in_loops];
    const Tally *shown = witness(before, after, !in_loops);
    if (before->remaining == after->remaining || (!in_loops && !shown))
        return;
    Buffer words = {0};
    buffer_printf(&words, "%s has %s bounds checks %s loops: %d -> %d%s", new->name,
                  after->remaining > before->remaining ? "more" : "fewer",
                  in_loops ? "in" : "outside", before->remaining, after->remaining,
                  old->is_predicted || new->is_predicted ? " (predicted)" : "");
    if (shown)
        buffer_printf(&words, "; at %s, %s", shown->subject, shown->reason);
    DecisionChange change = {
        .kind = CHANGE_BOUNDS,
        .is_worse = after->remaining > before->remaining,
        .place = shown ? shown->place : new->place,
        .package = new->package,
        .function = new->name,
        .subject = shown ? shown->subject : NULL,
        .headline = buffer_finish(&words, arena),
    };
    arena_push(arena, changes, change);
}

DecisionChanges bounds_changes(const BoundsSide *before, const BoundsSide *after) {
    DecisionChanges changes = {0};
    for (uint32_t i = 0; i < after->functions.count; i++) {
        const FunctionChecks *new = after->functions.items[i];
        const FunctionChecks *old = map_get(&before->by_name, new->key);
        if (!old || old->is_unknown || new->is_unknown)
            continue;
        compare(after->arena, old, new, true, &changes);
        compare(after->arena, old, new, false, &changes);
    }
    return changes;
}
