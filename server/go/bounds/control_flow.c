// The order of blocks, their dominators, and what is dead.
#include "go/bounds/ssa.h"

typedef struct Visit {
    SsaBlock *block;
    uint32_t next; // successor
} Visit;

static SsaBlocks postorder(const Ssa *ssa) {
    SsaBlocks finished = {0};
    Array(Visit) path = {0};
    array_push(&path, ((Visit){ssa->blocks.items[0], 0}));
    ssa->blocks.items[0]->order = 1;
    while (path.count) {
        Visit *top = &array_last(&path);
        const SsaBlocks *successors = &top->block->successors;
        if (top->next == successors->count) {
            SsaBlock *done = array_pop(&path).block;
            array_push(&finished, done);
            continue;
        }
        SsaBlock *next = successors->items[successors->count - ++top->next];
        if (!next->order) {
            next->order = 1;
            array_push(&path, ((Visit){next, 0}));
        }
    }
    array_free(&path);
    return finished;
}

void ssa_order(Ssa *ssa) {
    for (uint32_t i = 0; i < ssa->blocks.count; i++)
        ssa->blocks.items[i]->order = 0;
    SsaBlocks reached = postorder(ssa);
    ssa->blocks.count = reached.count;
    for (uint32_t i = 0; i < reached.count; i++) {
        SsaBlock *block = ssa->blocks.items[i] = reached.items[reached.count - 1 - i];
        block->order = i + 1;
        for (uint32_t j = block->predecessors.count; j-- > 0;)
            if (!block->predecessors.items[j]->order)
                ssa_remove_predecessor(block, j);
    }
    array_free(&reached);
}

static void use(SsaValues *pending, SsaValue *value) {
    if (value->uses++ == 0 && value->arguments.count)
        array_push(pending, value);
}

static void use_roots(SsaValues *pending, SsaBlock *block) {
    if (block->control)
        use(pending, block->control = ssa_current(block->control));
    for (uint32_t i = 0; i < block->values.count; i++) {
        SsaValue *value = block->values.items[i];
        if (!value->replacement && (value->op >= SSA_COMPARE || value->op == SSA_NIL_CHECK))
            use(pending, value);
    }
}

void ssa_sweep(Ssa *ssa) {
    for (uint32_t i = 0; i < ssa->blocks.count; i++)
        for (uint32_t j = 0; j < ssa->blocks.items[i]->values.count; j++)
            ssa->blocks.items[i]->values.items[j]->uses = 0;
    SsaValues pending = {0};
    for (uint32_t i = 0; i < ssa->blocks.count; i++)
        use_roots(&pending, ssa->blocks.items[i]);
    while (pending.count) {
        const SsaValue *value = array_pop(&pending);
        for (uint32_t i = 0; i < value->arguments.count; i++)
            use(&pending, ssa_argument(value, i));
    }
    array_free(&pending);
    for (uint32_t i = 0; i < ssa->blocks.count; i++) {
        SsaValues *values = &ssa->blocks.items[i]->values;
        uint32_t kept = 0;
        for (uint32_t j = 0; j < values->count; j++)
            if (values->items[j]->uses)
                values->items[kept++] = values->items[j];
        values->count = kept;
    }
}

static void absorb(Ssa *ssa, SsaBlock *block, SsaBlock *next) {
    for (uint32_t i = 0; i < next->values.count; i++) {
        SsaValue *value = next->values.items[i];
        if (value->op == SSA_PHI && !value->replacement)
            value->replacement = ssa_argument(value, 0);
        value->block = block;
        arena_push(ssa->arena, &block->values, value);
    }
    block->successors = next->successors;
    block->control = next->control;
    block->source = next->source;
    block->check = next->check;
    if (block->check)
        block->check->block = block;
    for (uint32_t i = 0; i < block->successors.count; i++) {
        SsaBlocks *back = &block->successors.items[i]->predecessors;
        back->items[ssa_edge_index(back, next)] = block;
    }
    next->successors.count = 0;
}

void ssa_join_blocks(Ssa *ssa) {
    for (uint32_t i = 0; i < ssa->blocks.count; i++) {
        SsaBlock *block = ssa->blocks.items[i];
        while (block->successors.count == 1 && block->successors.items[0] != block &&
               block->successors.items[0]->predecessors.count == 1)
            absorb(ssa, block, block->successors.items[0]);
    }
    ssa_order(ssa);
}

static SsaBlock *common_dominator(SsaBlock *left, SsaBlock *right) {
    while (left && right && left != right)
        if (left->order > right->order)
            left = left->dominator;
        else
            right = right->dominator;
    return left;
}

static bool improve_dominator(SsaBlock *block) {
    SsaBlock *found = NULL;
    for (uint32_t i = 0; i < block->predecessors.count; i++) {
        SsaBlock *predecessor = block->predecessors.items[i];
        if (predecessor->dominator || predecessor->order == 1)
            found = found ? common_dominator(found, predecessor) : predecessor;
    }
    bool is_new = found != block->dominator;
    block->dominator = found;
    return is_new;
}

static void number_tree(SsaBlock *block) {
    for (uint32_t clock = 0; block;) {
        block->entered = ++clock;
        if (block->first_child) {
            block = block->first_child;
            continue;
        }
        for (; block && !block->next_sibling; block = block->dominator)
            block->left = ++clock;
        if (block) {
            block->left = ++clock;
            block = block->next_sibling;
        }
    }
}

void ssa_find_dominators(Ssa *ssa) {
    SsaBlock **blocks = ssa->blocks.items;
    for (uint32_t i = 0; i < ssa->blocks.count; i++)
        blocks[i]->dominator = blocks[i]->first_child = blocks[i]->next_sibling = NULL;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t i = 1; i < ssa->blocks.count; i++)
            has_changed |= improve_dominator(blocks[i]);
    }
    for (uint32_t i = ssa->blocks.count; i-- > 1;) {
        if (!blocks[i]->dominator)
            continue;
        blocks[i]->next_sibling = blocks[i]->dominator->first_child;
        blocks[i]->dominator->first_child = blocks[i];
    }
    number_tree(blocks[0]);
}
