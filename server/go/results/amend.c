#include "go/results/amend.h"

#include <string.h>

#include "go/syntax/token.h"
#include "go/types/check.h"

enum {
    HOT_BUDGET = 2000 // of a function that a profile shows to be hot
};

bool answer_covers(Arena *arena, GoDecl *decl) {
    if (!answer_successful(decl->file))
        return false;
    bool is_estimate = false;
    decision_units(arena, decl, &is_estimate);
    return !is_estimate || answer_names_function(decl);
}

void amend_note_doubt(GoDecl *decl, const char *doubt) {
    if (doubt && strstr(doubt, "cgo"))
        decl->file->package->has_unknowns = true;
}

// The compiler places a function at what follows `func`.
static uint32_t anchor_of(const Decision *decision) {
    if (decision->native.kind != IR_DECLARED)
        return decision->native.place.anchor;
    const GoDecl *decl = decision->decl;
    Lexer lexer = {.text = text_slice(decl->file->text, decl->span.start, decl->span.end)};
    lexer_next_code(&lexer);
    return lexer_next_code(&lexer).span.start;
}

static bool is_about(const Remark *remark, const Decision *decision) {
    if (!remark_is_decision(remark))
        return false;
    return function_role(remark->subject) != ROLE_GENERATED ||
           (decision->native.kind == IR_RANGE_BODY &&
            text_find(remark->subject, text_of("-range")));
}

static ShapeVerdict shape_verdict(Arena *arena, const Remark *remark) {
    Buffer shape = {0};
    for (Text rest = function_type_arguments(remark->subject); rest.size;) {
        text_skip(&rest, "go.shape.");
        buffer_add_text(&shape, text_slice(rest, 0, 1));
        rest = text_slice(rest, 1, rest.size);
    }
    return (ShapeVerdict){
        .shape = buffer_finish(&shape, arena),
        .inlinability = remark->kind == REMARK_CAN_INLINE ? INLINABILITY_YES : INLINABILITY_NO,
        .has_cost = remark->cost >= 0,
        .cost = remark->cost >= 0 ? remark->cost : 0,
    };
}

static bool has_shape(const Verdict *verdict, const char *shape) {
    for (uint32_t i = 0; i < verdict->shapes.count; i++)
        if (strcmp(verdict->shapes.items[i].shape, shape) == 0)
            return true;
    return false;
}

// The first remark, or that of the costliest shape; a literal's later ones are about inlined
// copies.
static const Remark *rate(Arena *arena, const Decision *decision, Verdict *verdict) {
    Remarks remarks = answer_remarks_at(decision->decl->file, decision->decl, anchor_of(decision));
    const Remark *chosen = NULL;
    for (uint32_t i = 0; i < remarks.count; i++) {
        const Remark *remark = &remarks.items[i];
        if (!is_about(remark, decision))
            continue;
        ShapeVerdict shape = shape_verdict(arena, remark);
        if (chosen && (!verdict->shapes.count || !*shape.shape || has_shape(verdict, shape.shape)))
            continue;
        if (*shape.shape)
            arena_push(arena, &verdict->shapes, shape);
        if (!chosen || remark_costliness(remark) > remark_costliness(chosen))
            chosen = remark;
    }
    return chosen;
}

static const char *describe_disagreement(Arena *arena, const Verdict *native,
                                         const Verdict *verdict) {
    if (native->inlinability == INLINABILITY_UNKNOWN)
        return "from the compiler";
    if (native->inlinability == verdict->inlinability && native->has_cost == verdict->has_cost &&
        native->cost == verdict->cost)
        return NULL;
    const char *verb = native->inlinability == INLINABILITY_YES ? "can" : "cannot";
    if (!native->has_cost)
        return "from the compiler; the native engine says cannot inline";
    return arena_printf(arena, "from the compiler; the native engine says %s inline, cost %d", verb,
                        native->cost);
}

static void amend_decision(Arena *arena, Decision *decision) {
    Verdict verdict = {.budget = decision->verdict.budget};
    const Remark *remark = rate(arena, decision, &verdict);
    if (!remark)
        return;
    ShapeVerdict costliest = shape_verdict(arena, remark);
    verdict.inlinability = costliest.inlinability;
    verdict.has_cost = costliest.has_cost;
    verdict.cost = costliest.cost;
    if (remark->budget)
        verdict.budget = remark->budget;
    else if (verdict.cost > verdict.budget)
        verdict.budget = HOT_BUDGET;
    decision->caveat = describe_disagreement(arena, &decision->verdict, &verdict);
    decision->verdict = verdict;
    decision->shape = *costliest.shape ? costliest.shape : NULL;
    if (!verdict.has_cost)
        decision->native.reason = text_copy(arena, remark->reason);
}

void amend_decisions(Arena *arena, GoDecl *decl, Decisions *decisions, uint32_t first) {
    for (uint32_t i = first; i < decisions->count; i++) {
        if (decisions->items[i].verdict.inlinability == INLINABILITY_UNKNOWN)
            amend_note_doubt(decl, decisions->items[i].native.reason);
        if (answer_successful(decl->file))
            amend_decision(arena, &decisions->items[i]);
    }
}

static bool is_inlined_at(const GoDecl *decl, uint32_t offset) {
    Remarks remarks = answer_remarks_at(decl->file, decl, offset);
    for (uint32_t i = 0; i < remarks.count; i++)
        if (remarks.items[i].kind == REMARK_INLINED_CALL)
            return true;
    return false;
}

static void amend_call(Arena *arena, const GoDecl *decl, Call *call) {
    call->is_estimate = false;
    bool is_inlined = is_inlined_at(decl, call->anchor - decl->span.start);
    // A remark does not tell which shapes it is about.
    if (is_inlined == (call->inlined_shapes > 0) && call->site->outcome != CALL_UNKNOWN)
        return;
    CallSite *site = arena_copy(arena, call->site, sizeof *site);
    site->outcome = is_inlined ? CALL_INLINED : CALL_NOT_INLINABLE;
    call->site = site;
    call->is_overruled = true;
    call->inner.count = 0;
    call->inlined_shapes = is_inlined ? call->shapes : 0;
}

void amend_calls(Arena *arena, GoDecl *decl, Calls calls) {
    amend_note_doubt(decl, calls.count ? NULL : check_decl(decl)->doubt);
    for (uint32_t i = 0; i < calls.count; i++)
        if (calls.items[i]->site->outcome == CALL_UNKNOWN)
            amend_note_doubt(decl, calls.items[i]->site->callee.reason);
    if (!answer_covers(arena, decl))
        return;
    for (uint32_t i = 0; i < calls.count; i++)
        amend_call(arena, decl, calls.items[i]);
}

PlacedRemarks answer_other_calls(Arena *arena, GoDecl *decl, Calls calls) {
    PlacedRemarks remarks = answer_remarks_in(arena, decl);
    uint32_t kept = 0;
    for (uint32_t i = 0, next = 0; i < remarks.count; i++) {
        PlacedRemark placed = remarks.items[i];
        while (next < calls.count && calls.items[next]->anchor < placed.offset)
            next++;
        bool is_known = (next < calls.count && calls.items[next]->anchor == placed.offset) ||
                        (kept && remarks.items[kept - 1].offset == placed.offset);
        bool is_written = placed.offset > decl->span.start + decl->body_start &&
                          decl->file->text.data[placed.offset] == '(';
        if (placed.remark->kind == REMARK_INLINED_CALL && is_written && !is_known)
            remarks.items[kept++] = placed;
    }
    remarks.count = kept;
    return remarks;
}
