// Adds up the steps of a function and of its callees. Those that call each other are found by
// Tarjan's search, and added up again until nothing changes.
#include <string.h>

#include "go/allocs/activation.h"

static const uint32_t NOT_ON_STACK = UINT32_MAX;

AllocSummary summary_join(AllocSummary left, AllocSummary right) {
    for (int i = 0; i < ALLOC_CLASS_COUNT; i++)
        left.paths[i] = left.paths[i] > right.paths[i] ? left.paths[i] : right.paths[i];
    for (int i = ALLOC_PLAIN + 1; i < ALLOC_CLASS_COUNT; i++)
        left.paths[i] = left.paths[i] > left.paths[ALLOC_PLAIN] ? left.paths[i] : ON_NO_PATH;
    return left;
}

PathKind summary_path(AllocSummary summary) {
    uint8_t path = ON_NO_PATH;
    for (int i = 0; i < ALLOC_CLASS_COUNT; i++)
        path = path > summary.paths[i] ? path : summary.paths[i];
    return path;
}

AllocClass summary_class(AllocSummary summary) {
    int class = ALLOC_PLAIN;
    for (int i = ALLOC_PLAIN + 1; i < ALLOC_CLASS_COUNT; i++)
        class = summary.paths[i] > summary.paths[class] ? i : class;
    return class;
}

Allocates summary_verdict(AllocSummary summary) {
    for (int i = 0; i < ALLOC_CLASS_COUNT; i++)
        if (summary.paths[i] > ON_PANIC_PATH)
            return i == ALLOC_UNKNOWN ? ALLOCATES_UNKNOWN : ALLOCATES_MAY;
    return summary_path(summary) == ON_PANIC_PATH ? ALLOCATES_ON_PANIC : ALLOCATES_NEVER;
}

// With the callee's summary as far as it has come.
static AllocSummary share_of(StepEffect effect, PathKind path) {
    AllocSummary share = effect.kind == EFFECT_CALL ? effect.callee->summary : (AllocSummary){0};
    if (effect.kind == EFFECT_OWN)
        share.paths[effect.class] = ON_NORMAL_PATH;
    for (int i = 0; i < ALLOC_CLASS_COUNT; i++)
        share.paths[i] = share.paths[i] < path ? share.paths[i] : (uint8_t)path;
    return summary_join(share, (AllocSummary){0});
}

static uint32_t visit(AllocQuery *query, Activation *activation);

// Returns the lowest position on the stack that the steps lead to.
static uint32_t add_steps(AllocQuery *query, Activation *activation, bool calls) {
    uint32_t lowest = NOT_ON_STACK;
    const Outline *outline = activation->outline;
    for (uint32_t i = 0; i < outline->steps.count && !query->is_interrupted; i++) {
        const Step *step = &outline->steps.items[i];
        if ((step->kind == STEP_CALL) != calls ||
            step->path <= activation->summary.paths[ALLOC_PLAIN])
            continue;
        StepEffect effect = alloc_effect(query, activation, step);
        uint32_t reached = effect.kind == EFFECT_CALL ? visit(query, effect.callee) : NOT_ON_STACK;
        lowest = reached < lowest ? reached : lowest;
        activation->summary = summary_join(activation->summary, share_of(effect, step->path));
    }
    return lowest;
}

static uint32_t epoch_of(const Activation *activation) {
    return inline_epoch(unit_package(activation->outline->unit));
}

// Nothing is known of its parameters, so that its summary holds for every call.
static bool is_general(const Activation *activation) {
    return !activation->bindings && (activation->flags.set | activation->flags.clear) == 0;
}

static void finish(Activation *activation) {
    activation->is_done = true;
    activation->position = 0;
    if (is_general(activation)) {
        activation->outline->verdict.epoch = epoch_of(activation);
        memcpy(activation->outline->verdict.paths, activation->summary.paths, ALLOC_CLASS_COUNT);
    }
}

static bool recall(Activation *activation) {
    if (!is_general(activation) || activation->outline->verdict.epoch != epoch_of(activation))
        return false;
    memcpy(activation->summary.paths, activation->outline->verdict.paths, ALLOC_CLASS_COUNT);
    activation->is_done = true;
    return true;
}

// The members are on top of the stack, and each call that still matters has been visited.
static void close_cycle(AllocQuery *query, uint32_t position, bool is_cycle) {
    for (bool has_changed = is_cycle; has_changed && !query->is_interrupted;) {
        has_changed = false;
        for (uint32_t i = query->stack.count; i-- > position - 1;) {
            Activation *member = query->stack.items[i];
            AllocSummary before = member->summary;
            add_steps(query, member, true);
            has_changed |= memcmp(&before, &member->summary, sizeof before) != 0;
        }
    }
    while (query->stack.count >= position && !query->is_interrupted)
        finish(array_pop(&query->stack));
}

static uint32_t visit(AllocQuery *query, Activation *activation) {
    if (activation->is_done || query->is_interrupted || recall(activation))
        return NOT_ON_STACK;
    if (activation->position > 0)
        return activation->position;
    arena_push(query->arena, &query->stack, activation);
    uint32_t position = activation->position = query->stack.count;
    uint32_t lowest = NOT_ON_STACK;
    StepEffect whole = effect_of_declaration(activation->outline);
    if (whole.kind == EFFECT_CALL) {
        activation->summary.paths[ALLOC_UNKNOWN] = activation->doubt ? ON_NORMAL_PATH : ON_NO_PATH;
        add_steps(query, activation, false);
        lowest = add_steps(query, activation, true);
    } else {
        activation->summary = share_of(whole, ON_NORMAL_PATH);
    }
    if (lowest < position)
        return lowest;
    close_cycle(query, position, lowest == position);
    return NOT_ON_STACK;
}

AllocSummary alloc_summary(AllocQuery *query, Activation *activation) {
    visit(query, activation);
    return activation->summary;
}

AllocSummary effect_summary(AllocQuery *query, const Step *step, StepEffect effect) {
    if (effect.kind == EFFECT_CALL)
        visit(query, effect.callee);
    return share_of(effect, step->path);
}
