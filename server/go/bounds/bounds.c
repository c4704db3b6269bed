#include "go/bounds/bounds.h"

#include "go/bounds/passes.h"
#include "go/bounds/reason.h"
#include "go/load/interruption.h"

enum {
    MOST_VALUES = 400 * 1000
};

static const char too_big[] = "the function is too big for inlens to work out its bounds checks";

static const char *remove_checks(Ssa *ssa, bool explains) {
    if (ssa->value_count > MOST_VALUES)
        return too_big;
    ssa_remove_idle_phis(ssa);
    ssa_short_circuit(ssa);
    ssa_simplify(ssa, STAGE_EARLY);
    ssa_merge_common(ssa);
    if (!ssa_prove(ssa, explains))
        return too_big;
    ssa_simplify(ssa, STAGE_LATE);
    ssa_prove_from_neighbours(ssa);
    return NULL;
}

static bool remains(const Check *check) {
    const SsaValue *test = check->test;
    return !test->replacement && test->block->order && test->uses > 0;
}

// A check that goes before or after the proofs has no reason from them, or an outdated one.
static Reason reason_of(Arena *arena, const Check *check) {
    Reason reason = {.text = "the index and the length are plainly in order"};
    if (check->reason && remains(check) == (check->reason->obstacle != OBSTACLE_NONE))
        reason = *check->reason;
    else if (remains(check))
        reason = (Reason){.obstacle = OBSTACLE_OTHER, .text = "its outcome is used"};
    else if (ssa_is(ssa_current(check->test), 0))
        reason.text = "it always fails, and so is a plain panic";
    else if (!check->reason && !check->test->replacement)
        reason.text = "this code never runs";
    reason.text = text_copy(arena, text_of(reason.text));
    return reason;
}

static Name callee_of(const IrFrame *frame) {
    if (!frame)
        return NULL;
    return frame->callee->symbol ? frame->callee->symbol->function->name
                                 : name_of("function literal");
}

static void add_function(Arena *arena, Storage *storage, IrFunction *function, bool explains,
                         Bounds *bounds) {
    Arena scratch = {0};
    Ssa ssa = {.arena = &scratch,
               .package = function->place.decl->file->package,
               .target = function->place.decl->file->package->target,
               .constants.arena = &scratch};
    bounds->doubt = ssa_build(&ssa, storage, function);
    if (!bounds->doubt && ssa.checks.count)
        bounds->doubt = remove_checks(&ssa, explains);
    for (uint32_t i = 0; i < ssa.checks.count && !bounds->doubt; i++) {
        const Check *check = ssa.checks.items[i];
        BoundsCheck found = {
            .place = reported_excerpt(check->node->place),
            .callee = callee_of(check->node->place.frame),
            .is_slice = check->test->op == SSA_IN_SLICE_BOUNDS,
            .remains = remains(check),
            .is_in_loop = check->is_in_loop || function->kind == IR_RANGE_BODY,
            .reason = explains ? reason_of(arena, check) : (Reason){0},
        };
        arena_push(arena, &bounds->checks, found);
    }
    arena_free(&scratch);
}

static bool find_check(void *found, Ir *node) {
    *(bool *)found |= node->op == IR_INDEX || node->op == IR_SLICE ||
                      node->op == IR_SLICE_TO_ARRAY || node->op == IR_SLICE_TO_ARRAY_POINTER;
    return !*(bool *)found;
}

static bool may_have_checks(const IrFunction *function) {
    bool is_found = false;
    ir_walk_list(function->body, find_check, &is_found);
    return is_found;
}

Bounds bounds_analyse(Arena *arena, Unit *unit, bool explains) {
    Expansion expansion = inline_expand(arena, unit);
    Bounds bounds = {.doubt = expansion.doubt};
    if (bounds.doubt || !expansion.function)
        return bounds;
    Storage storage = storage_analyse(arena, unit, expansion.function);
    for (uint32_t i = 0; i < storage.compiled.count && !bounds.doubt; i++)
        if (work_is_interrupted(unit_package(unit)))
            bounds.doubt = "the work was interrupted";
        else if (may_have_checks(storage.compiled.items[i]))
            add_function(arena, &storage, storage.compiled.items[i], explains, &bounds);
    bounds.rests_on_escapes = storage.has_sites;
    if (bounds.doubt)
        bounds.checks.count = 0;
    return bounds;
}
