#include "go/results/alloc_verdict.h"

#include "go/allocs/library.h"
#include "go/load/workspace.h"

static bool is_stopped(void *request) {
    return request_stopped(request);
}

AllocQuery *alloc_query_for(Arena *arena, Request *request) {
    return alloc_query(arena, request ? &(Interrupt){is_stopped, request} : NULL);
}

// The compiled code that stands for a function.
typedef struct Code {
    Array(Activation *) bodies;
    AllocSteps inlined; // of a literal, in a shape that has no body of it
    const char *doubt;
    bool is_estimate;
    bool boxes_shape;
} Code;

static void add_step(AllocQuery *query, AllocSteps *steps, AllocStep step) {
    step.effect = alloc_effect(query, step.owner, step.step);
    step.summary = effect_summary(query, step.step, step.effect);
    if (summary_path(step.summary) != ON_NO_PATH)
        arena_push(alloc_arena(query), steps, step);
}

static bool is_text_of(const Decision *decision, Excerpt extent) {
    return extent.decl == decision->decl && extent.anchor == decision->native.place.anchor;
}

static const Inlining *inlining_of(const Decision *literal, const Step *step) {
    const Inlining *inlining = step->inlining;
    while (inlining && !(inlining->is_literal && is_text_of(literal, inlining->callee)))
        inlining = inlining->outer;
    return inlining;
}

static void add_inlined_steps(AllocQuery *query, const Decision *literal, Outline *outline,
                              Code *code) {
    for (uint32_t i = 0; i < outline->steps.count; i++) {
        const Step *step = &outline->steps.items[i];
        const Inlining *within = inlining_of(literal, step);
        if (within) {
            add_step(query, &code->inlined,
                     (AllocStep){alloc_activation(query, outline), step, .within = within});
        }
    }
}

static void add_unit(AllocQuery *query, const Decision *decision, Unit *unit, Code *code) {
    Outlines outlines = alloc_outlines(query, unit);
    code->doubt = code->doubt ? code->doubt : outlines.doubt;
    uint32_t before = code->bodies.count;
    for (uint32_t i = 0; i < outlines.count; i++) {
        Outline *outline = &outlines.items[i];
        if (outline->runs && outline->kind == decision->native.kind &&
            (i == 0 || is_text_of(decision, outline->extent))) {
            arena_push(alloc_arena(query), &code->bodies, alloc_activation(query, outline));
            code->boxes_shape |= outline->boxes_shape;
        }
    }
    for (uint32_t i = 0; code->bodies.count == before && i < outlines.count; i++)
        add_inlined_steps(query, decision, &outlines.items[i], code);
}

static Code code_of(AllocQuery *query, const Decision *decision) {
    Code code = {.doubt = decision->native.unit ? NULL : decision->native.reason};
    Units units = code.doubt
                      ? (Units){0}
                      : decision_units(alloc_arena(query), decision->decl, &code.is_estimate);
    for (uint32_t i = 0; i < units.count; i++)
        add_unit(query, decision, units.items[i], &code);
    return code;
}

AllocVerdict alloc_verdict(AllocQuery *query, const Decision *decision) {
    Code code = code_of(query, decision);
    AllocVerdict verdict = {.doubt = code.doubt};
    if (!verdict.doubt && code.boxes_shape)
        verdict.doubt = "some type arguments need memory to be put in an interface";
    if (!verdict.doubt && decision->decl->kind == DECL_FUNC && decision->decl->body_start == 0 &&
        library_function(decision->decl) == KNOWN_NOTHING)
        verdict.doubt = "it has no Go body";
    verdict.summary.paths[ALLOC_UNKNOWN] = verdict.doubt ? ON_NORMAL_PATH : ON_NO_PATH;
    for (uint32_t i = 0; i < code.bodies.count; i++)
        verdict.summary = summary_join(verdict.summary, alloc_summary(query, code.bodies.items[i]));
    for (uint32_t i = 0; i < code.inlined.count; i++)
        verdict.summary = summary_join(verdict.summary, code.inlined.items[i].summary);
    verdict.allocates = summary_verdict(verdict.summary);
    if (verdict.allocates != ALLOCATES_UNKNOWN) {
        verdict.caveat = code.is_estimate ? "its package never instantiates it"
                                          : package_inexact_reason(decision->decl->file->package);
    }
    return verdict;
}

AllocSteps alloc_steps_in(AllocQuery *query, Activation *activation) {
    const Outline *outline = activation_outline(activation);
    AllocSteps steps = {0};
    for (uint32_t i = 0; i < outline->steps.count; i++)
        add_step(query, &steps, (AllocStep){activation, .step = &outline->steps.items[i]});
    return steps;
}

Excerpt alloc_step_shown(const AllocStep *step) {
    Excerpt shown = step->step->position.at;
    for (const Inlining *call = step->step->inlining; call != step->within; call = call->outer)
        shown = call->call.at;
    return shown;
}

static bool is_same_place(Excerpt left, Excerpt right) {
    return left.decl == right.decl && left.anchor == right.anchor &&
           left.span.end == right.span.end;
}

// Each shape, and each copy of a literal, has the step anew. The most usual one stands for all.
static void merge_step(Arena *arena, AllocSteps *all, uint32_t earlier, AllocStep step) {
    for (uint32_t i = 0; i < earlier; i++) {
        AllocStep *known = &all->items[i];
        if (is_same_place(known->step->position.at, step.step->position.at) &&
            known->step->kind == step.step->kind &&
            is_same_place(alloc_step_shown(known), alloc_step_shown(&step))) {
            *known = summary_path(step.summary) > summary_path(known->summary) ? step : *known;
            return;
        }
    }
    arena_push(arena, all, step);
}

AllocSteps alloc_steps(AllocQuery *query, const Decision *decision) {
    Arena *arena = alloc_arena(query);
    Code code = code_of(query, decision);
    AllocSteps all = {0};
    for (uint32_t i = 0; i < code.bodies.count; i++) {
        AllocSteps steps = alloc_steps_in(query, code.bodies.items[i]);
        for (uint32_t j = 0, earlier = all.count; j < steps.count; j++)
            merge_step(arena, &all, earlier, steps.items[j]);
    }
    for (uint32_t i = 0; i < code.inlined.count; i++)
        merge_step(arena, &all, all.count, code.inlined.items[i]);
    return all;
}
