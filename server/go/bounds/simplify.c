// Applies the simplifications until none is left, and follows branches on constants.
#include "go/bounds/passes.h"

enum {
    MOST_ROUNDS = 20
};

static void replace(SsaValue *value, SsaValue *simpler) {
    value->replacement = simpler;
    if (!simpler->source && simpler->op != SSA_CONSTANT)
        simpler->source = value->source;
    if (!simpler->uses)
        simpler->uses = value->uses;
}

// The one value that a phi merges, besides itself, or NULL.
static SsaValue *only_merged(const SsaValue *phi) {
    SsaValue *found = NULL;
    for (uint32_t i = 0; i < phi->arguments.count; i++) {
        SsaValue *argument = ssa_argument(phi, i);
        if (argument != phi && found && argument != found)
            return NULL;
        found = argument == phi ? found : argument;
    }
    return found;
}

static bool replace_idle_phis(const SsaBlock *block) {
    bool has_changed = false;
    for (uint32_t i = 0; i < block->values.count; i++) {
        SsaValue *value = block->values.items[i];
        SsaValue *only = value->op == SSA_PHI && !value->replacement ? only_merged(value) : NULL;
        if (only)
            replace(value, only);
        has_changed |= only != NULL;
    }
    return has_changed;
}

void ssa_remove_idle_phis(Ssa *ssa) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t i = 0; i < ssa->blocks.count; i++)
            has_changed |= replace_idle_phis(ssa->blocks.items[i]);
    }
    ssa_sweep(ssa);
}

SsaValue *value_like(Ssa *ssa, const SsaValue *model, SsaOp op, SsaValue *first, SsaValue *second) {
    SsaValue *value = ssa_value(ssa, model->block, op, model->type, first, second);
    value->number = op == model->op ? model->number : 0;
    value->contents = model->contents;
    return value;
}

static SsaValue *simplify(Ssa *ssa, SsaValue *value, Stage stage) {
    if (value->op == SSA_PHI)
        return only_merged(value);
    if (value->op >= SSA_SLICE)
        return simplify_access(ssa, value, stage);
    if (value->type.kind == KIND_BOOLEAN)
        return simplify_comparison(ssa, value);
    return value->op >= SSA_ADD ? simplify_arithmetic(ssa, value) : NULL;
}

static bool simplify_branch(SsaBlock *block) {
    if (block->successors.count != 2)
        return false;
    SsaValue *condition = ssa_current(block->control);
    if (condition->op == SSA_CONSTANT) {
        ssa_decide(block, condition->number != 0);
    } else if (condition->op == SSA_NOT) {
        SsaBlock *first = block->successors.items[0];
        block->successors.items[0] = block->successors.items[1];
        block->successors.items[1] = first;
        block->control = ssa_argument(condition, 0);
    }
    return condition->op == SSA_CONSTANT || condition->op == SSA_NOT;
}

static bool simplify_block(Ssa *ssa, SsaBlock *block, Stage stage) {
    bool has_changed = false;
    for (uint32_t i = 0; i < block->values.count; i++) {
        SsaValue *value = block->values.items[i];
        SsaValue *simpler = value->replacement ? NULL : simplify(ssa, value, stage);
        if (simpler)
            replace(value, simpler);
        has_changed |= simpler != NULL;
    }
    return simplify_branch(block) || has_changed;
}

void ssa_simplify(Ssa *ssa, Stage stage) {
    bool has_changed = true;
    for (int round = 0; has_changed && round < MOST_ROUNDS; round++) {
        has_changed = false;
        for (uint32_t i = 0; i < ssa->blocks.count; i++)
            has_changed |= simplify_block(ssa, ssa->blocks.items[i], stage);
        if (has_changed) {
            ssa_order(ssa);
            ssa_sweep(ssa);
        }
    }
}
