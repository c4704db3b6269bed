// `a && b` is a Boolean that is merged and then tested. Only once the known outcome skips that test
// is the code under it dominated by the test of `a`, and so knows `a`. Where `b` also changes a
// variable or memory, the compiler manages this for a few shapes of code only.
#include "go/bounds/passes.h"

enum {
    LARGEST_DETOUR = 6 // in blocks
};

typedef struct Shortcut {
    Ssa *ssa;
    SsaBlock *test;
    SsaValue *outcome; // the phi that is tested
    uint32_t edge;     // the index of the predecessor whose outcome is known
    SsaBlock *taken;
    SsaBlock *untaken;

    // Where the other phis of `test` go.
    SsaBlocks detour; // the blocks that only the other predecessor leads to
    SsaBlock *home;   // where both ways meet again, or NULL
} Shortcut;

static bool holds(const SsaBlocks *blocks, const SsaBlock *block) {
    for (uint32_t i = 0; i < blocks->count; i++)
        if (blocks->items[i] == block)
            return true;
    return false;
}

static bool is_closed(const SsaBlocks *detour) {
    for (uint32_t i = 1; i < detour->count; i++)
        for (uint32_t j = 0; j < detour->items[i]->predecessors.count; j++)
            if (!holds(detour, detour->items[i]->predecessors.items[j]))
                return false;
    return true;
}

// Whether the untaken side is a few blocks that nothing else enters, and leads to the home.
static bool rejoins_soon(Shortcut *cut) {
    bool rejoins = false;
    for (uint32_t i = 0; i < cut->detour.count && cut->detour.count <= LARGEST_DETOUR; i++) {
        const SsaBlocks *successors = &cut->detour.items[i]->successors;
        for (uint32_t j = 0; j < successors->count; j++) {
            SsaBlock *next = successors->items[j];
            rejoins |= next == cut->home;
            if (next != cut->home && !holds(&cut->detour, next))
                arena_push(cut->ssa->arena, &cut->detour, next);
        }
    }
    return rejoins && cut->home->predecessors.count == 2 && cut->detour.count <= LARGEST_DETOUR &&
           is_closed(&cut->detour);
}

static SsaBlock *only_successor(const SsaBlock *block) {
    return block->predecessors.count == 1 && block->successors.count == 1
               ? block->successors.items[0]
               : NULL;
}

static bool find_home(Shortcut *cut) {
    SsaBlock *taken = cut->taken;
    SsaBlock *untaken = cut->untaken;
    const SsaBlocks *before = &cut->test->predecessors;
    if (before->count != 2 || holds(before, taken) || holds(before, untaken))
        return false;
    cut->home = only_successor(taken);
    if (cut->home && cut->home == untaken)
        return untaken->predecessors.count == 2;
    if (untaken->predecessors.count != 1)
        return false;
    arena_push(cut->ssa->arena, &cut->detour, untaken);
    if (cut->home && rejoins_soon(cut))
        return true;
    cut->detour.count = 1;
    cut->home = taken;
    if (taken->predecessors.count != 1)
        return rejoins_soon(cut);
    if (!taken->successors.count)
        cut->home = NULL;
    return !taken->successors.count || !untaken->successors.count;
}

static void substitute(SsaBlock *block, const SsaValue *old, SsaValue *new) {
    if (block->control && ssa_current(block->control) == old)
        block->control = new;
    for (uint32_t i = 0; i < block->values.count; i++)
        for (uint32_t j = 0; j < block->values.items[i]->arguments.count; j++)
            if (ssa_argument(block->values.items[i], j) == old)
                block->values.items[i]->arguments.items[j] = new;
}

// Puts a phi of the test block where the ways now meet, once the edge is moved.
static void move_phi(const Shortcut *cut, SsaValue *phi) {
    SsaValue *skipping = ssa_argument(phi, cut->edge);
    SsaValue *passing = ssa_argument(phi, 1 - cut->edge);
    SsaValue *in_taken = NULL;
    for (uint32_t i = 0; i < cut->detour.count; i++)
        substitute(cut->detour.items[i], phi, passing);
    if (cut->home != cut->taken) {
        in_taken = ssa_value(cut->ssa, cut->taken, SSA_PHI, phi->type, passing, skipping);
        substitute(cut->taken, phi, in_taken);
    }
    phi->replacement = passing;
    if (!cut->home)
        return;
    SsaValue *merged = ssa_value(cut->ssa, cut->home, SSA_PHI, phi->type, NULL, NULL);
    const SsaBlocks *ways = &cut->home->predecessors;
    phi->replacement = NULL;
    for (uint32_t i = 0; i < ways->count; i++) {
        SsaValue *value = ways->items[i] == cut->taken && in_taken ? in_taken : passing;
        value = cut->home == cut->taken && i + 1 == ways->count ? skipping : value;
        ssa_add_argument(cut->ssa, merged, value);
        for (uint32_t j = 0; j + 1 < cut->home->values.count; j++) {
            SsaValue *other = cut->home->values.items[j];
            if (other->op == SSA_PHI && !other->replacement && ssa_argument(other, i) == phi)
                other->arguments.items[i] = value;
        }
    }
    phi->replacement = merged;
}

static void move_edge(const Shortcut *cut) {
    SsaBlock *from = cut->test->predecessors.items[cut->edge];
    SsaBlock **edge = &from->successors.items[ssa_edge_index(&from->successors, cut->test)];
    uint32_t old = ssa_edge_index(&cut->taken->predecessors, cut->test);
    if (holds(&from->successors, cut->taken)) { // two edges between two blocks cannot be told apart
        *edge = ssa_block(cut->ssa);
        (*edge)->order = from->order;
        arena_push(cut->ssa->arena, &(*edge)->predecessors, from);
        ssa_connect(cut->ssa, *edge, cut->taken);
    } else {
        *edge = cut->taken;
        arena_push(cut->ssa->arena, &cut->taken->predecessors, from);
    }
    for (uint32_t i = 0; i < cut->taken->values.count; i++) {
        SsaValue *phi = cut->taken->values.items[i];
        if (phi->op == SSA_PHI && !phi->replacement)
            ssa_add_argument(cut->ssa, phi, ssa_argument(phi, old));
    }
}

static bool is_other_phi(const Shortcut *cut, const SsaValue *value) {
    return value->op == SSA_PHI && value != cut->outcome && !value->replacement;
}

// Whether the block does nothing but merge values and test one of them.
static bool only_tests(Shortcut *cut, bool *is_negated, bool *merges_more) {
    SsaBlock *test = cut->test;
    uint32_t count = 1;
    SsaValue *value = ssa_current(test->control);
    for (; value->op == SSA_NOT && value->uses == 1 && value->block == test; count++) {
        *is_negated = !*is_negated;
        value = ssa_argument(value, 0);
    }
    cut->outcome = value;
    if (value->op != SSA_PHI || value->block != test || value->uses != 1)
        return false;
    for (uint32_t i = 0; i < test->values.count; i++) {
        const SsaValue *other = test->values.items[i];
        *merges_more |= is_other_phi(cut, other);
        count += other->replacement || is_other_phi(cut, other);
        for (uint32_t j = 0; is_other_phi(cut, other) && j < other->arguments.count; j++)
            if (ssa_argument(other, j)->block == test && ssa_argument(other, j)->op == SSA_PHI)
                return false;
    }
    return count == test->values.count;
}

static bool take_shortcut(Ssa *ssa, SsaBlock *test) {
    Shortcut cut = {.ssa = ssa, .test = test};
    bool is_negated = false;
    bool merges_more = false;
    if (test->successors.count != 2 || test->predecessors.count < 2 ||
        !only_tests(&cut, &is_negated, &merges_more))
        return false;
    while (cut.edge < test->predecessors.count &&
           ssa_argument(cut.outcome, cut.edge)->op != SSA_CONSTANT)
        cut.edge++;
    if (cut.edge == test->predecessors.count)
        return false;
    bool truth = ssa_is(ssa_argument(cut.outcome, cut.edge), 0) == is_negated;
    cut.taken = test->successors.items[!truth];
    cut.untaken = test->successors.items[truth];
    if (test->predecessors.items[cut.edge] == test || cut.taken == test ||
        (merges_more && !find_home(&cut)))
        return false;
    move_edge(&cut);
    for (uint32_t i = 0; i < test->values.count; i++)
        if (is_other_phi(&cut, test->values.items[i]))
            move_phi(&cut, test->values.items[i]);
    ssa_remove_predecessor(test, cut.edge);
    return true;
}

// A Boolean that arrives by a branch on itself is known.
static void note_outcomes(Ssa *ssa, SsaBlock *block) {
    for (uint32_t i = 0; i < block->values.count; i++) {
        SsaValue *phi = block->values.items[i];
        if (phi->op != SSA_PHI || phi->type.kind != KIND_BOOLEAN)
            continue;
        for (uint32_t j = 0; j < phi->arguments.count; j++) {
            const SsaBlock *from = block->predecessors.items[j];
            if (from->successors.count == 2 && from->control == ssa_argument(phi, j))
                phi->arguments.items[j] =
                    ssa_constant(ssa, SSA_BOOLEAN, from->successors.items[0] == block);
        }
    }
}

void ssa_short_circuit(Ssa *ssa) {
    for (uint32_t i = 0; i < ssa->blocks.count; i++)
        note_outcomes(ssa, ssa->blocks.items[i]);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        ssa_join_blocks(ssa);
        ssa_remove_idle_phis(ssa);
        for (uint32_t i = ssa->blocks.count; i-- > 0;)
            while (take_shortcut(ssa, ssa->blocks.items[i]))
                has_changed = true;
    }
}
