// Walks the dominator tree with what is known, and decides each branch of which one side would
// contradict that. A bounds check is such a branch.
#include "go/bounds/facts.h"
#include "go/bounds/passes.h"
#include "go/bounds/reason.h"
#include "go/load/interruption.h"

enum {
    STEPS_BETWEEN_PAUSES = 20 * 1000
};

typedef struct Decided {
    SsaBlock *block;
    bool truth;
} Decided;

typedef struct Prover {
    Facts facts;
    bool explains;
    uint64_t next_pause;    // in steps
    Array(Decided) decided; // carried out at the end, so that the tree holds meanwhile
} Prover;

static void note_measure(Facts *facts, SsaValue *value) {
    SsaValue **first =
        &facts_about(facts, ssa_argument(value, 0))->measures[value->op == SSA_CAPACITY];
    if (*first)
        facts_relate(facts, value, ORDER_EQUAL, *first, AS_SIGNED);
    else
        *first = value;
}

static void note_measures(Facts *facts) {
    const SsaBlocks *blocks = &facts->ssa->blocks;
    for (uint32_t i = 0; i < blocks->count; i++) {
        for (uint32_t j = 0; j < blocks->items[i]->values.count; j++) {
            SsaValue *value = blocks->items[i]->values.items[j];
            if ((value->op == SSA_LENGTH || value->op == SSA_CAPACITY) && value->number)
                note_measure(facts, value);
        }
    }
}

// The length of the longest chain of operands within the value's block.
static uint32_t depth_of(Facts *facts, SsaValue *value) {
    Knowledge *knowledge = facts_about(facts, value);
    if (knowledge->depth)
        return knowledge->depth;
    uint32_t deepest = value->op != SSA_PHI;
    for (uint32_t i = 0; value->op != SSA_PHI && i < value->arguments.count; i++) {
        SsaValue *operand = ssa_argument(value, i);
        uint32_t depth = operand->block == value->block ? depth_of(facts, operand) : 0;
        deepest = depth > deepest ? depth : deepest;
    }
    return knowledge->depth = deepest + 1;
}

static int compare_depths(const void *left_value, const void *right_value) {
    const SsaValue *left = *(SsaValue *const *)left_value;
    const SsaValue *right = *(SsaValue *const *)right_value;
    if (left->knowledge->depth != right->knowledge->depth)
        return left->knowledge->depth < right->knowledge->depth ? -1 : 1;
    return left->id < right->id ? -1 : 1;
}

static void deduce_values(Facts *facts, SsaBlock *block) {
    facts->cause = NULL;
    for (uint32_t i = 0; i < block->values.count; i++)
        depth_of(facts, block->values.items[i]);
    array_sort(&block->values, compare_depths);
    for (uint32_t i = 0; i < block->values.count; i++)
        facts_deduce(facts, block->values.items[i]);
}

static void visit(Prover *prover, SsaBlock *block);

// Returns whether that side of the branch can be taken.
static bool visit_side(Prover *prover, SsaBlock *block, bool truth) {
    Facts *facts = &prover->facts;
    SsaBlock *side = block->successors.items[!truth];
    bool is_own = side->predecessors.count == 1;
    uint32_t mark = facts->history.count;
    facts->cause = block->source;
    if (is_own)
        facts_enter_loop(facts, block, side);
    facts_assume(facts, ssa_current(block->control), truth);
    bool is_possible = !facts->is_impossible;
    if (is_possible && is_own)
        visit(prover, side);
    facts_take_back(facts, mark);
    return is_possible;
}

static void visit_branch(Prover *prover, SsaBlock *block) {
    bool may_fail = visit_side(prover, block, false);
    if (block->check && prover->explains)
        block->check->reason = reason_at_check(&prover->facts, block->check, may_fail);
    if (!visit_side(prover, block, true) || !may_fail)
        arena_push(prover->facts.ssa->arena, &prover->decided, ((Decided){block, !may_fail}));
}

// An interruption uses up the steps that are left.
static bool must_stop(Prover *prover) {
    Facts *facts = &prover->facts;
    if (facts->steps >= prover->next_pause) {
        prover->next_pause = facts->steps + STEPS_BETWEEN_PAUSES;
        facts->steps += work_is_interrupted(facts->ssa->package) ? MOST_PROOF_STEPS + 1 : 0;
    }
    return facts->steps > MOST_PROOF_STEPS;
}

static void visit(Prover *prover, SsaBlock *block) {
    Facts *facts = &prover->facts;
    if (must_stop(prover))
        return;
    uint32_t mark = facts->history.count;
    deduce_values(facts, block);
    bool is_branch = block->successors.count == 2;
    if (is_branch && !facts->is_impossible)
        visit_branch(prover, block);
    for (SsaBlock *child = block->first_child; child; child = child->next_sibling)
        if (!facts->is_impossible && !(is_branch && child->predecessors.count == 1))
            visit(prover, child);
    facts_take_back(facts, mark);
}

bool ssa_prove(Ssa *ssa, bool explains) {
    Prover prover = {.facts.ssa = ssa, .explains = explains};
    ssa_find_dominators(ssa);
    note_measures(&prover.facts);
    visit(&prover, ssa->blocks.items[0]);
    facts_take_back(&prover.facts, 0);
    for (uint32_t i = 0; i < prover.decided.count; i++)
        ssa_decide(prover.decided.items[i].block, prover.decided.items[i].truth);
    ssa_order(ssa);
    ssa_remove_idle_phis(ssa);
    return prover.facts.steps <= MOST_PROOF_STEPS;
}

// Whether the block does nothing but its test.
static bool only_tests(const SsaBlock *block) {
    const SsaValue *test = block->control;
    return test->block == block ? block->values.count == 1 && test->uses == 1
                                : !block->values.count;
}

static bool follows_from(Facts *facts, const SsaBlock *before, const SsaBlock *block) {
    if (before->successors.count != 2)
        return false;
    facts_assume(facts, before->control, before->successors.items[0] == block);
    facts_assume(facts, block->control, false);
    bool follows = facts->is_impossible;
    facts_take_back(facts, 0);
    return follows;
}

void ssa_prove_from_neighbours(Ssa *ssa) {
    Facts facts = {.ssa = ssa, .ignores_measures = true};
    ssa_join_blocks(ssa);
    ssa_sweep(ssa);
    for (uint32_t i = 0; i < ssa->blocks.count; i++) {
        SsaBlock *block = ssa->blocks.items[i];
        if (block->check && block->successors.count == 2 && block->predecessors.count == 1 &&
            only_tests(block) && follows_from(&facts, block->predecessors.items[0], block))
            ssa_decide(block, true);
    }
    ssa_order(ssa);
    ssa_sweep(ssa);
}
