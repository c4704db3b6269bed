// What one step does, and which function a call reaches.
#include "go/allocs/activation.h"
#include "go/allocs/library.h"

// Past these, an argument counts as unknown. A recursion can wrap closures in closures for ever.
enum {
    DEEPEST_BINDING = 6,
    MOST_BINDINGS = 20000,
};

// A function as a value at run time.
typedef struct Closure {
    Unit *unit;
    uint32_t outline;
    bool has_receiver;
    const Binding *bindings; // of the functions around a literal
} Closure;

// Equal lists are one list.
struct Binding {
    uint32_t outline;
    uint32_t param;
    Closure value;
    const Binding *rest;
    uint32_t depth;
    Binding *next; // in the query's table
};

AllocQuery *alloc_query(Arena *arena, const Interrupt *interrupt) {
    AllocQuery *query = arena_new(arena, AllocQuery);
    query->arena = query->activations.arena = query->bindings.arena = arena;
    query->interrupt = interrupt ? *interrupt : (Interrupt){0};
    return query;
}

Arena *alloc_arena(const AllocQuery *query) {
    return query->arena;
}

bool alloc_is_interrupted(const AllocQuery *query) {
    return query->is_interrupted;
}

static const Interrupt *interrupt_of(const AllocQuery *query) {
    return query->interrupt.is_wanted ? &query->interrupt : NULL;
}

Outlines alloc_outlines(AllocQuery *query, Unit *unit) {
    Outlines outlines = {0};
    query->is_interrupted =
        query->is_interrupted || !escape_outlines(unit, interrupt_of(query), &outlines);
    return outlines;
}

EscapeSite alloc_site(AllocQuery *query, const Activation *activation, const Step *step) {
    Excerpt at = step->position.at;
    EscapeSite site = {.where = {.written = at, .shown = at, .reported = at}};
    query->is_interrupted = query->is_interrupted || !escape_site(query->arena, activation->outline,
                                                                  step, interrupt_of(query), &site);
    return site;
}

static Activation *activate(AllocQuery *query, Outline *outline, const Binding *bindings,
                            Flags flags) {
    Activation *first = map_get(&query->activations, outline);
    for (Activation *known = first; known; known = known->next)
        if (known->bindings == bindings && known->flags.set == flags.set &&
            known->flags.clear == flags.clear)
            return known;
    Activation *activation = arena_new(query->arena, Activation);
    *activation = (Activation){outline, bindings, flags, alloc_outlines(query, outline->unit).doubt,
                               .next = first};
    map_put(&query->activations, outline, activation);
    return activation;
}

Activation *alloc_activation(AllocQuery *query, Outline *outline) {
    return activate(query, outline, NULL, (Flags){0});
}

const Outline *activation_outline(const Activation *activation) {
    return activation->outline;
}

const char *activation_doubt(const Activation *activation) {
    return activation->doubt;
}

// Its `unit` is NULL if the value is not known.
static Closure closure_of(const Activation *activation, const FunctionValue *value) {
    if (value->kind == VALUE_UNIT)
        return (Closure){value->unit, .has_receiver = value->has_receiver};
    if (value->kind == VALUE_LITERAL)
        return (Closure){activation->outline->unit, value->outline, false, activation->bindings};
    for (const Binding *binding = activation->bindings; value->kind == VALUE_PARAM && binding;
         binding = binding->rest)
        if (binding->outline == value->outline && binding->param == value->param)
            return binding->value;
    return (Closure){0};
}

static bool is_same_closure(Closure left, Closure right) {
    return left.unit == right.unit && left.outline == right.outline &&
           left.has_receiver == right.has_receiver && left.bindings == right.bindings;
}

static uint32_t depth_of(const Binding *bindings) {
    return bindings ? bindings->depth : 0;
}

static const Binding *bind(AllocQuery *query, const Outline *callee, Binding wanted) {
    Binding *first = map_get(&query->bindings, callee);
    for (Binding *known = first; known; known = known->next)
        if (known->param == wanted.param && known->rest == wanted.rest &&
            is_same_closure(known->value, wanted.value))
            return known;
    uint32_t depth = depth_of(wanted.value.bindings) + 1;
    if (depth > DEEPEST_BINDING || query->binding_count == MOST_BINDINGS)
        return wanted.rest;
    query->binding_count++;
    wanted.depth = depth > depth_of(wanted.rest) ? depth : depth_of(wanted.rest);
    wanted.next = first;
    Binding *binding = arena_copy(query->arena, &wanted, sizeof wanted);
    map_put(&query->bindings, callee, binding);
    return binding;
}

// A literal sees only the parameters of the functions around it. The others' come first in a list.
static const Binding *seen_by(const Outline *callee, const Binding *bindings) {
    for (; bindings; bindings = bindings->rest)
        for (const Outline *outer = callee->parent; outer; outer = outer->parent)
            if (outer->index == bindings->outline)
                return bindings;
    return NULL;
}

static const Binding *bind_arguments(AllocQuery *query, const Activation *caller, const Step *call,
                                     Closure closure, const Outline *callee) {
    const Binding *bindings = seen_by(callee, closure.bindings);
    for (uint32_t i = 0; i < call->argument_count; i++) {
        const FunctionArgument *argument = &call->arguments[i];
        Binding wanted = {callee->index, argument->position + closure.has_receiver,
                          closure_of(caller, &argument->value), .rest = bindings};
        bindings = wanted.value.unit ? bind(query, callee, wanted) : bindings;
    }
    return bindings;
}

static StepEffect own(AllocClass class) {
    return (StepEffect){EFFECT_OWN, .class = class};
}

StepEffect effect_of_declaration(const Outline *outline) {
    switch (outline->parent ? KNOWN_NOTHING : library_function(unit_decl(outline->unit))) {
    case KNOWN_NEVER:
        return (StepEffect){.kind = EFFECT_NONE};
    case KNOWN_ALLOCATES:
        return own(ALLOC_PLAIN);
    case KNOWN_GROWS:
        return own(ALLOC_GROWTH);
    case KNOWN_WAITS:
        return own(ALLOC_WAITING);
    case KNOWN_NOTHING:
        break;
    }
    return outline->has_body ? (StepEffect){.kind = EFFECT_CALL} : own(ALLOC_UNKNOWN);
}

static StepEffect effect_of_call(AllocQuery *query, const Activation *caller, const Step *call) {
    Closure closure = closure_of(caller, &call->callee);
    Outlines outlines = closure.unit ? alloc_outlines(query, closure.unit) : (Outlines){0};
    if (closure.outline >= outlines.count ||
        (closure.outline > 0 && !outlines.items[closure.outline].runs))
        return (StepEffect){EFFECT_OWN, ALLOC_UNKNOWN,
                            .unit = closure.outline ? NULL : closure.unit, .doubt = outlines.doubt};
    Outline *callee = &outlines.items[closure.outline];
    StepEffect effect = effect_of_declaration(callee);
    effect.unit = callee->parent ? NULL : closure.unit;
    if (effect.kind == EFFECT_CALL) {
        Flags flags = {(uint16_t)(call->passes.set << closure.has_receiver & callee->tested),
                       (uint16_t)(call->passes.clear << closure.has_receiver & callee->tested)};
        effect.callee =
            activate(query, callee, bind_arguments(query, caller, call, closure, callee), flags);
    }
    return effect;
}

static StepEffect effect_of_site(AllocQuery *query, const Activation *activation,
                                 const Step *step) {
    Placement placement = PLACEMENT_UNKNOWN;
    query->is_interrupted =
        query->is_interrupted ||
        !escape_placement(activation->outline, step, interrupt_of(query), &placement);
    switch (placement) {
    case PLACEMENT_STACK:
    case PLACEMENT_NO_ALLOCATION:
        return (StepEffect){.kind = EFFECT_NONE};
    case PLACEMENT_HEAP_ON_GROWTH:
        return own(ALLOC_GROWTH);
    case PLACEMENT_STACK_UP_TO:
    case PLACEMENT_HEAP_UNLESS_INLINED:
    case PLACEMENT_HEAP:
        return own(ALLOC_PLAIN);
    case PLACEMENT_UNKNOWN:
        break;
    }
    return own(ALLOC_UNKNOWN);
}

StepEffect alloc_effect(AllocQuery *query, Activation *activation, const Step *step) {
    if ((step->needs.set & activation->flags.clear) || (step->needs.clear & activation->flags.set))
        return (StepEffect){.kind = EFFECT_NONE};
    StepEffect effect = own(step->kind == STEP_WAIT ? ALLOC_WAITING : ALLOC_GROWTH);
    if (step->kind == STEP_SITE)
        effect = effect_of_site(query, activation, step);
    else if (step->kind == STEP_CALL)
        effect = effect_of_call(query, activation, step);
    bool calls_value = step->kind == STEP_CALL && step->callee.kind == VALUE_UNKNOWN;
    if (effect.kind == EFFECT_OWN && (effect.class == ALLOC_PLAIN || calls_value) &&
        library_makes_room(step->position.at.decl))
        effect.class = ALLOC_GROWTH;
    return effect;
}
