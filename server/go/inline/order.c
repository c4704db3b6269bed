// The order in which the compiler costs functions that mention each other.
//
// It goes bottom-up over the strongly connected components of the graph of mentions, and inside one
// in the order of a depth-first walk from wherever it came in. A literal that is called is costed
// on the spot. Components are found from the callee on, so the whole package is read only if one of
// them has several ways in.
#include "go/inline/unit.h"

enum {
    MOST_TEXT_SEARCHES = 50
};

typedef Array(Routine *) Routines;

struct Component {
    Routines members;
    bool is_ranked;
};

// Mentions lead from a package to its imports but never back, even in instances.
static bool may_lead_back(const Routine *from, RoutineId to) {
    return to.unit->decl->file->package == from->id.unit->decl->file->package;
}

static uint32_t search(Routine *routine, Routines *stack);

static uint32_t follow(RoutineId to, Routines *stack, uint32_t lowest) {
    Routine *next = routine_at(to);
    uint32_t reached = next->marks.visit ? next->marks.visit : search(next, stack);
    return !next->marks.component && reached < lowest ? reached : lowest;
}

// Tarjan's algorithm. Returns the earliest visit that is reached and still has no component.
static uint32_t search(Routine *routine, Routines *stack) {
    Epoch *epoch = &routine->id.unit->compilation->epoch;
    uint32_t lowest = routine->marks.visit = ++epoch->visits;
    array_push(stack, routine);
    for (uint32_t i = 0; i < routine->mentions.count; i++)
        if (may_lead_back(routine, routine->mentions.items[i]))
            lowest = follow(routine->mentions.items[i], stack, lowest);
    // A literal that captures always belongs with the function around it.
    if (routine->captures)
        lowest = follow((RoutineId){routine->id.unit, routine->parent}, stack, lowest);
    if (lowest < routine->marks.visit)
        return lowest;
    Component *component = arena_new(&epoch->arena, Component);
    while (!routine->marks.component) {
        Routine *member = array_pop(stack);
        member->marks.component = component;
        arena_push(&epoch->arena, &component->members, member);
    }
    return lowest;
}

static Component *component_of(Routine *routine) {
    if (!routine->marks.component) {
        Routines stack = {0};
        search(routine, &stack);
        array_free(&stack);
    }
    return routine->marks.component;
}

static Routine *entry_of(const Component *component) {
    Routine *entry = NULL;
    for (uint32_t i = 0; i < component->members.count; i++) {
        Routine *member = component->members.items[i];
        if (member->id.index)
            continue;
        if (entry)
            return first_reached(member->id.unit->compilation, component->members.items,
                                 component->members.count);
        entry = member;
    }
    return entry;
}

static void rank(Routine *routine, uint32_t *ranks) {
    if (routine->marks.rank)
        return;
    for (uint32_t i = 0; i < routine->calls.count; i++) {
        RoutineId callee = routine->calls.items[i].callee;
        if (callee.index && routine_at(callee)->marks.component == routine->marks.component)
            rank(routine_at(callee), ranks);
    }
    routine->marks.rank = ++*ranks;
}

static void rank_from(Routine *routine, uint32_t *ranks) {
    routine->marks.is_entered = true;
    rank(routine, ranks);
    for (uint32_t i = 0; i < routine->mentions.count; i++) {
        if (!may_lead_back(routine, routine->mentions.items[i]))
            continue;
        Routine *next = routine_at(routine->mentions.items[i]);
        if (next->marks.component == routine->marks.component && !next->marks.is_entered)
            rank_from(next, ranks);
    }
}

// To search a package's text is far quicker than to read the bodies that a function leads to. But
// those are read only once, and the search is repeated for each function and after each edit.
static bool is_plainly_in_no_cycle(const Routine *routine) {
    const Compilation *compilation = routine->id.unit->compilation;
    return compilation->epoch.number == compilation->first_epoch &&
           compilation->text_searches < MOST_TEXT_SEARCHES &&
           unit_is_only_for_importers(routine->id.unit);
}

bool is_costed_before(Routine *callee, Routine *caller) {
    if (callee == caller)
        return false;
    if (callee->id.index || callee->id.unit->compilation != caller->id.unit->compilation ||
        !may_lead_back(caller, callee->id))
        return true;
    if (!callee->marks.component && is_plainly_in_no_cycle(caller))
        return true;
    Component *component = component_of(callee);
    if (caller->marks.component != component)
        return true;
    if (!component->is_ranked) {
        uint32_t ranks = 0;
        rank_from(entry_of(component), &ranks);
        component->is_ranked = true;
    }
    return callee->marks.rank < caller->marks.rank;
}
