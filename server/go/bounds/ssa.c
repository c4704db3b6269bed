#include "go/bounds/ssa.h"

SsaBlock *ssa_block(Ssa *ssa) {
    SsaBlock *block = arena_new(ssa->arena, SsaBlock);
    block->definitions.arena = ssa->arena;
    arena_push(ssa->arena, &ssa->blocks, block);
    return block;
}

void ssa_add_argument(Ssa *ssa, SsaValue *value, SsaValue *argument) {
    if (argument)
        arena_push(ssa->arena, &value->arguments, argument);
}

SsaValue *ssa_value(Ssa *ssa, SsaBlock *block, SsaOp op, SsaType type, SsaValue *first,
                    SsaValue *second) {
    enum {
        USUAL_ARGUMENTS = 3
    };
    SsaValue *value =
        arena_allocate(ssa->arena, sizeof *value + USUAL_ARGUMENTS * sizeof(SsaValue *));
    *value = (SsaValue){.op = op, .type = type, .id = ssa->value_count++, .block = block};
    value->arguments = (SsaValues){(SsaValue **)(value + 1), 0, USUAL_ARGUMENTS};
    ssa_add_argument(ssa, value, first);
    ssa_add_argument(ssa, value, second);
    arena_push(ssa->arena, &block->values, value);
    return value;
}

static bool is_same_type(SsaType left, SsaType right) {
    return left.kind == right.kind && left.size == right.size && left.is_signed == right.is_signed;
}

// Constants belong to no block's list. Those with one key in the map are chained by `identity`.
SsaValue *ssa_constant(Ssa *ssa, SsaType type, int64_t number) {
    if (type.kind == KIND_INTEGER)
        number = size_wrap((uint64_t)number, type.size);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a key that is never followed
    const void *key = (const void *)(uintptr_t)((uint64_t)number << 3 | 4);
    SsaValue *first = map_get(&ssa->constants, key);
    for (SsaValue *known = first; known; known = (SsaValue *)known->identity)
        if (known->number == number && is_same_type(known->type, type))
            return known;
    SsaValue constant = {.op = SSA_CONSTANT,
                         .type = type,
                         .id = ssa->value_count++,
                         .number = number,
                         .identity = first,
                         .block = ssa->blocks.items[0]};
    SsaValue *value = arena_copy(ssa->arena, &constant, sizeof constant);
    map_put(&ssa->constants, key, value);
    return value;
}

bool ssa_is_commutative(const SsaValue *value) {
    SsaOp op = value->op;
    return op == SSA_ADD || op == SSA_MULTIPLY || op == SSA_AND || op == SSA_OR || op == SSA_XOR ||
           op == SSA_EQUAL || op == SSA_NOT_EQUAL;
}

SsaValue *ssa_split_offset(const SsaValue *value, int64_t *offset) {
    if (value->op != SSA_ADD && value->op != SSA_SUBTRACT)
        return NULL;
    SsaValue *left = ssa_argument(value, 0);
    SsaValue *right = ssa_argument(value, 1);
    if (value->op == SSA_ADD && left->op == SSA_CONSTANT) {
        *offset = left->number;
        return right;
    }
    if (right->op != SSA_CONSTANT || (value->op == SSA_SUBTRACT && right->number == INT64_MIN))
        return NULL;
    *offset = value->op == SSA_ADD ? right->number : -right->number;
    return left;
}

void ssa_connect(Ssa *ssa, SsaBlock *from, SsaBlock *to) {
    arena_push(ssa->arena, &from->successors, to);
    arena_push(ssa->arena, &to->predecessors, from);
}

uint32_t ssa_edge_index(const SsaBlocks *edges, const SsaBlock *block) {
    uint32_t index = 0;
    while (edges->items[index] != block)
        index++;
    return index;
}

void ssa_remove_predecessor(SsaBlock *block, uint32_t index) {
    uint32_t last = --block->predecessors.count;
    block->predecessors.items[index] = block->predecessors.items[last];
    for (uint32_t i = 0; i < block->values.count; i++) {
        SsaValues *arguments = &block->values.items[i]->arguments;
        if (block->values.items[i]->op == SSA_PHI && arguments->count == last + 1)
            arguments->items[index] = arguments->items[--arguments->count];
    }
}

void ssa_decide(SsaBlock *block, bool truth) {
    SsaBlock *untaken = block->successors.items[truth];
    ssa_remove_predecessor(untaken, ssa_edge_index(&untaken->predecessors, block));
    block->successors.items[0] = block->successors.items[!truth];
    block->successors.count = 1;
    block->control = NULL;
}
