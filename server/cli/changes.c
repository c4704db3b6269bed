#include "cli/changes.h"

#include <string.h>

#include "base/map.h"

// One call.
typedef struct Occurrence {
    FilePlace place;
    bool is_costly; // not inlined
    bool is_ignored;
    const char *reason;
} Occurrence;

// The calls of one callee in one function.
typedef struct Group {
    Name key;
    Name subject;
    Name callee_key;
    bool has_unknown;
    uint32_t costly;
    Array(Occurrence) occurrences;
} Group;

typedef struct FunctionState {
    Name name;
    FilePlace place;
    Verdict verdict;
    const char *reason;
    uint32_t literals;
    bool is_ignored;
    Array(Group *) groups;
    Map groups_by_key;
} FunctionState;

struct Snapshot {
    Name package;
    Array(FunctionState *) functions;
    Map by_name;
};

static const char *keep(Arena *arena, const char *string) {
    return string ? text_copy(arena, text_of(string)) : NULL;
}

static FilePlace keep_place(FilePlace place) {
    place.path = name_of(place.path);
    return place;
}

Name outermost_function(const char *name) {
    size_t size = strcspn(name, "-");
    for (const char *at = name; (at = strstr(at, ".func")); at++)
        if (strspn(at + strlen(".func"), "0123456789") && (size_t)(at - name) < size)
            size = (size_t)(at - name);
    return name_intern((Text){name, size});
}

static FunctionState *function_named(Arena *arena, Snapshot *snapshot, Name name) {
    FunctionState *function = map_get(&snapshot->by_name, name);
    if (!function) {
        function = arena_new(arena, FunctionState);
        function->name = name;
        function->groups_by_key.arena = arena;
        map_put(&snapshot->by_name, name, function);
        arena_push(arena, &snapshot->functions, function);
    }
    return function;
}

static void take_function(Arena *arena, Snapshot *snapshot, const FunctionReport *report) {
    FunctionState *function = function_named(arena, snapshot, name_of(report->name));
    function->place = keep_place(report->place);
    function->is_ignored = report->is_ignored;
    function->verdict = report->verdict;
    function->verdict.shapes.count = 0;
    function->reason = report->verdict.has_cost ? NULL : keep(arena, report->reason);
    if (outermost_function(report->name) != function->name)
        function_named(arena, snapshot, outermost_function(report->name))->literals++;
}

static Group *add_occurrence(Arena *arena, FunctionState *function, const char *subject,
                             Occurrence occurrence) {
    // Literals are numbered by position, so those of one function count as one callee.
    bool is_literal = outermost_function(subject) != name_of(subject);
    Name key = name_of(is_literal ? "func" : subject);
    Group *group = map_get(&function->groups_by_key, key);
    if (!group) {
        group = arena_new(arena, Group);
        *group = (Group){.key = key, .subject = name_of(subject)};
        map_put(&function->groups_by_key, key, group);
        arena_push(arena, &function->groups, group);
    }
    group->costly += occurrence.is_costly;
    arena_push(arena, &group->occurrences, occurrence);
    return group;
}

static void take_call(Arena *arena, Snapshot *snapshot, const CallReport *call) {
    if (call->depth || !call->callee)
        return;
    FunctionState *caller =
        function_named(arena, snapshot, outermost_function(call->caller ? call->caller : ""));
    Occurrence site = {keep_place(call->place), call->inlined != INLINABILITY_YES, call->is_ignored,
                       keep(arena, call->reason)};
    Group *group = add_occurrence(arena, caller, call->callee, site);
    group->has_unknown |= call->inlined == INLINABILITY_UNKNOWN;
    group->callee_key = call->callee_key ? name_of(call->callee_key) : NULL;
}

Snapshot *snapshot_take(Arena *arena, Snapshot *snapshot, const PackageReport *package) {
    if (!snapshot)
        snapshot = arena_new(arena, Snapshot);
    snapshot->package = package->name ? name_of(package->name) : NULL;
    snapshot->by_name.arena = arena;
    for (uint32_t i = 0; i < package->functions.count; i++)
        take_function(arena, snapshot, &package->functions.items[i]);
    for (uint32_t i = 0; i < package->calls.count; i++)
        take_call(arena, snapshot, &package->calls.items[i]);
    return snapshot;
}

typedef struct Comparison {
    Arena *arena;
    Name package;
    const FunctionState *before;
    const FunctionState *after;
    DecisionChanges *changes;
} Comparison;

static void add_change(const Comparison *comparison, DecisionChange change) {
    change.package = comparison->package;
    change.function = comparison->after->name;
    arena_push(comparison->arena, comparison->changes, change);
}

static void compare_verdicts(const Comparison *comparison) {
    const FunctionState *after = comparison->after;
    Verdict before = comparison->before->verdict;
    if (before.inlinability == after->verdict.inlinability || after->is_ignored)
        return;
    add_change(comparison, (DecisionChange){
                               .kind = CHANGE_FUNCTION,
                               .is_worse = after->verdict.inlinability == INLINABILITY_NO,
                               .place = after->place,
                               .reason = after->reason,
                               .before = before,
                               .after = after->verdict,
                           });
}

// Reports `count` of the group's occurrences of that sort: first those that were not of it at the
// same index before.
static void add_occurrences(const Comparison *comparison, const Group *old, const Group *new,
                            bool is_costly, uint32_t count) {
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < new->occurrences.count &&count; i++) {
            const Occurrence *site = &new->occurrences.items[i];
            bool was_so =
                i < old->occurrences.count && old->occurrences.items[i].is_costly == is_costly;
            if (site->is_costly != is_costly || was_so != (pass == 1))
                continue;
            count--;
            if (site->is_ignored)
                continue;
            add_change(comparison, (DecisionChange){.kind = CHANGE_CALL,
                                                    .is_worse = is_costly,
                                                    .place = site->place,
                                                    .subject = new->subject,
                                                    .reason = site->reason,
                                                    .callee_key = new->callee_key});
        }
    }
}

static uint32_t excess(uint32_t more, uint32_t less) {
    return more > less ? more - less : 0;
}

static uint32_t least(uint32_t left, uint32_t right) {
    return left < right ? left : right;
}

// A decision has changed where calls of one sort have gone and calls of the other have come.
static void compare_calls(const Comparison *comparison, const Group *old, const Group *new) {
    if (old->has_unknown || new->has_unknown)
        return;
    uint32_t was_inlined = old->occurrences.count - old->costly;
    uint32_t is_inlined = new->occurrences.count - new->costly;
    add_occurrences(comparison, old, new, true,
                    least(excess(new->costly, old->costly), excess(was_inlined, is_inlined)));
    add_occurrences(comparison, old, new, false,
                    least(excess(old->costly, new->costly), excess(is_inlined, was_inlined)));
}

static const Group *counterpart(const FunctionState *function, const Group *group) {
    static const Group none;
    const Group *found = map_get(&function->groups_by_key, group->key);
    return found ? found : &none;
}

static void compare_groups(const Comparison *comparison) {
    for (uint32_t i = 0; i < comparison->after->groups.count; i++) {
        const Group *new = comparison->after->groups.items[i];
        compare_calls(comparison, counterpart(comparison->before, new), new);
    }
}

// Literals are numbered by position: once one comes or goes, the names no longer match them up.
static bool is_renumbered(const Snapshot *before, const Snapshot *after, Name name) {
    const FunctionState *old = map_get(&before->by_name, outermost_function(name));
    const FunctionState *new = map_get(&after->by_name, outermost_function(name));
    return outermost_function(name) != name && old->literals != new->literals;
}

static int compare_changes(const void *left_change, const void *right_change) {
    const DecisionChange *left = left_change;
    const DecisionChange *right = right_change;
    int order = file_place_compare(left->place, right->place);
    if (order == 0)
        order = (int)left->kind - (int)right->kind;
    return order || !left->subject ? order : strcmp(left->subject, right->subject);
}

static bool is_known(const FunctionState *function) {
    return function && function->verdict.inlinability != INLINABILITY_UNKNOWN;
}

void snapshots_compare(Arena *arena, const Snapshot *before, const Snapshot *after,
                       DecisionChanges *changes) {
    DecisionChanges found = {0};
    for (uint32_t i = 0; i < after->functions.count; i++) {
        const FunctionState *new = after->functions.items[i];
        const FunctionState *old = map_get(&before->by_name, new->name);
        if (!is_known(old) || !is_known(new) || is_renumbered(before, after, new->name))
            continue;
        Comparison comparison = {arena, after->package, old, new, &found};
        compare_verdicts(&comparison);
        compare_groups(&comparison);
    }
    array_sort(&found, compare_changes);
    for (uint32_t i = 0; i < found.count; i++)
        arena_push(arena, changes, found.items[i]);
}

static DecisionChange change_from(const AllocChange *allocation) {
    static const ChangeKind kinds[] = {
        [ALLOCS_GAINED] = CHANGE_ALLOCATION, [ALLOCS_LOST] = CHANGE_ALLOCATION,
        [ALLOCS_LARGER] = CHANGE_SIZE,       [ALLOCS_UNKNOWN] = CHANGE_UNKNOWN,
        [ALLOCS_WAITING] = CHANGE_WAITING,
    };
    const AllocLedger *function = allocation->function;
    bool is_lost = allocation->kind == ALLOCS_LOST;
    return (DecisionChange){
        .kind = kinds[allocation->kind],
        .is_worse = !is_lost,
        .place = is_lost ? function->place : allocation->first->place,
        .package = function->package,
        .function = function->name,
        .subject = allocation->entry->subject,
        .after.estimate = function->is_estimate,
        .allocation = allocation,
    };
}

static int compare_across_packages(const void *left_change, const void *right_change) {
    const DecisionChange *left = left_change;
    const DecisionChange *right = right_change;
    int order = strcmp(left->package ? left->package : "", right->package ? right->package : "");
    return order != 0 ? order : compare_changes(left, right);
}

void changes_add(Arena *arena, DecisionChanges more, DecisionChanges *changes) {
    for (uint32_t i = 0; i < more.count; i++)
        arena_push(arena, changes, more.items[i]);
    if (more.count > 0)
        array_sort(changes, compare_across_packages);
}

void changes_add_allocations(Arena *arena, AllocChanges allocations, DecisionChanges *changes) {
    DecisionChanges more = {0};
    for (uint32_t i = 0; i < allocations.count; i++)
        arena_push(arena, &more, change_from(allocations.items[i]));
    changes_add(arena, more, changes);
}
