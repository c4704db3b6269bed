#include "go/results/alloc_verdict.h"

#include "go/allocs/library.h"
#include "go/load/workspace.h"
#include "go/results/alloc_generics.h"

static bool is_stopped(void *request) {
    return request_stopped(request);
}

AllocQuery *alloc_query_for(Arena *arena, Request *request) {
    return alloc_query(arena, request ? &(Interrupt){is_stopped, request} : NULL);
}

typedef struct Brief {
    Request *request;
    uint32_t *effort;
} Brief;

static bool gives_up(void *context) {
    const Brief *brief = context;
    if (*brief->effort == 0)
        return request_defer(brief->request);
    --*brief->effort;
    return request_stopped(brief->request);
}

AllocQuery *alloc_query_brief(Arena *arena, Request *request, uint32_t *effort) {
    if (!request || !request->may_defer)
        return alloc_query_for(arena, request);
    Brief *brief = arena_new(arena, Brief);
    brief->request = request;
    brief->effort = effort;
    return alloc_query(arena, &(Interrupt){gives_up, brief});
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

static AllocVerdict conclude(AllocVerdict verdict, const GoDecl *decl, bool is_estimate) {
    verdict.allocates = summary_verdict(verdict.summary);
    verdict.caveat = is_estimate ? "its package never instantiates it"
                                 : package_inexact_reason(decl->file->package);
    return verdict;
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
    if (!verdict.doubt && verdict.summary.paths[ALLOC_PLAIN] < ON_NORMAL_PATH &&
        (verdict.doubt = alloc_generic_doubt(query, decision->decl)))
        verdict.summary.paths[ALLOC_UNKNOWN] = ON_NORMAL_PATH;
    return conclude(verdict, decision->decl, code.is_estimate);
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

static bool is_call_at(Excerpt at, const GoDecl *decl, uint32_t anchor) {
    return at.decl == decl && at.anchor == anchor;
}

static void add_steps_of_call(AllocQuery *query, Outline *outline, Excerpt call, AllocSteps *all) {
    for (uint32_t i = 0; i < outline->steps.count; i++) {
        const Step *step = &outline->steps.items[i];
        const Inlining *within = step->inlining;
        while (within && !is_call_at(within->call.at, call.decl, call.anchor))
            within = within->outer;
        bool is_call =
            step->kind == STEP_CALL && is_call_at(step->position.at, call.decl, call.anchor);
        AllocSteps found = {0};
        if (within || is_call) {
            add_step(query, &found,
                     (AllocStep){alloc_activation(query, outline), step,
                                 .within = is_call ? step->inlining : within});
        }
        if (found.count > 0)
            merge_step(alloc_arena(query), all, all->count, found.items[0]);
    }
}

AllocVerdict alloc_verdict_of_call(AllocQuery *query, GoDecl *decl, uint32_t anchor,
                                   AllocSteps *steps) {
    AllocVerdict verdict = {0};
    bool is_estimate = false;
    Units units = decision_units(alloc_arena(query), decl, &is_estimate);
    verdict.doubt = units.count == 0 ? "it is not compiled" : NULL;
    for (uint32_t i = 0; i < units.count; i++) {
        Outlines outlines = alloc_outlines(query, units.items[i]);
        verdict.doubt = outlines.count == 0 ? outlines.doubt : verdict.doubt;
        for (uint32_t j = 0; j < outlines.count; j++)
            add_steps_of_call(query, &outlines.items[j], (Excerpt){decl, .anchor = anchor}, steps);
    }
    verdict.summary.paths[ALLOC_UNKNOWN] = verdict.doubt ? ON_NORMAL_PATH : ON_NO_PATH;
    for (uint32_t i = 0; i < steps->count; i++)
        verdict.summary = summary_join(verdict.summary, steps->items[i].summary);
    return conclude(verdict, decl, is_estimate);
}
