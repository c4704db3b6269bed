// Common subexpressions. Values fall into classes of those that are computed alike; a value then
// gives way to one of its class that dominates it. Classes start large and are split until they
// agree with their members' arguments, so that two counters of one loop come out equal.
#include "go/bounds/passes.h"

typedef struct Member {
    SsaValue *value;
    const SsaValue *memory; // for a load or a nil check, the last write that matters
    uint64_t class;
    uint64_t next_class;
} Member;

typedef struct Classes {
    Array(Member) members; // in an order in which a dominator comes first
    Member **by_id;
    bool *is_listed; // by id
} Classes;

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}

static bool may_merge(const SsaValue *value) {
    return value->op >= SSA_PHI && value->op != SSA_CONSTANT && value->type.kind != KIND_MEMORY;
}

// A class is a 64-bit hash of all that its members share.
static uint64_t class_of(const Classes *classes, const SsaValue *value) {
    const Member *member = classes->by_id[value->id];
    return member ? member->class : mix(1, value->id);
}

static uint64_t own_class(const SsaValue *value) {
    uint64_t type =
        (uint64_t)value->type.kind << 16 | (uint64_t)value->type.size << 8 | value->type.is_signed;
    uint64_t hash = mix(mix(mix(2, value->op), type), (uint64_t)value->number);
    return mix(hash, (uintptr_t)(value->op == SSA_PHI ? value->block : value->identity));
}

static uint64_t class_by_arguments(const Classes *classes, const Member *member) {
    const SsaValue *value = member->value;
    uint64_t hash = own_class(value);
    if (ssa_is_commutative(value)) {
        return mix(hash, mix(3, class_of(classes, ssa_argument(value, 0))) +
                             mix(3, class_of(classes, ssa_argument(value, 1))));
    }
    for (uint32_t i = 0; i < value->arguments.count; i++) {
        bool is_memory = member->memory && i + 1 == value->arguments.count;
        hash = mix(hash, class_of(classes, is_memory ? member->memory : ssa_argument(value, i)));
    }
    return hash;
}

// Arguments come first, but for those of a phi, which go by the classes of the round before.
static void classify(const Classes *classes, Member *member, uint64_t round) {
    if (!member || member->next_class == round || member->value->op == SSA_PHI)
        return;
    member->next_class = round;
    for (uint32_t i = 0; i < member->value->arguments.count; i++)
        classify(classes, classes->by_id[ssa_argument(member->value, i)->id], round);
    member->class = class_by_arguments(classes, member);
}

static const void *key_of(uint64_t class) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): never followed
    return (const void *)(uintptr_t)(class | 1);
}

// Returns how many classes of phis there are.
static uint32_t split(const Classes *classes, uint64_t round) {
    Member *members = classes->members.items;
    for (uint32_t i = 0; i < classes->members.count; i++)
        classify(classes, &members[i], round);
    Map seen = {0};
    for (uint32_t i = 0; i < classes->members.count; i++)
        if (members[i].value->op == SSA_PHI)
            members[i].next_class = mix(members[i].class, class_by_arguments(classes, &members[i]));
    for (uint32_t i = 0; i < classes->members.count; i++) {
        if (members[i].value->op == SSA_PHI) {
            members[i].class = members[i].next_class;
            map_put(&seen, key_of(members[i].class), &members[i]);
        }
    }
    uint32_t count = seen.count;
    map_free(&seen);
    return count;
}

// Operands come first, lest a value give way to one that depends on it.
static void add_member(Ssa *ssa, Classes *classes, SsaValue *value) {
    if (classes->is_listed[value->id])
        return;
    classes->is_listed[value->id] = true;
    for (uint32_t i = 0; value->op != SSA_PHI && i < value->arguments.count; i++)
        if (ssa_argument(value, i)->block == value->block)
            add_member(ssa, classes, ssa_argument(value, i));
    bool reads = value->op == SSA_LOAD || value->op == SSA_NIL_CHECK;
    Member member = {value, reads ? last_relevant_write(value) : NULL, own_class(value), 0};
    if (may_merge(value))
        arena_push(ssa->arena, &classes->members, member);
}

static void add_members(Ssa *ssa, Classes *classes, const SsaBlock *block) {
    for (uint32_t i = 0; i < block->values.count; i++)
        add_member(ssa, classes, block->values.items[i]);
    for (const SsaBlock *child = block->first_child; child; child = child->next_sibling)
        add_members(ssa, classes, child);
}

void ssa_merge_common(Ssa *ssa) {
    Classes classes = {.by_id = arena_new_array(ssa->arena, Member *, ssa->value_count),
                       .is_listed = arena_new_array(ssa->arena, bool, ssa->value_count)};
    ssa_find_dominators(ssa);
    add_members(ssa, &classes, ssa->blocks.items[0]);
    for (uint32_t i = 0; i < classes.members.count; i++)
        classes.by_id[classes.members.items[i].value->id] = &classes.members.items[i];
    uint64_t round = 1;
    for (uint32_t count = 0, before = UINT32_MAX; count != before; round++) {
        before = count;
        count = split(&classes, round);
    }
    Map leaders = {.arena = ssa->arena};
    for (uint32_t i = 0; i < classes.members.count; i++) {
        const Member *member = &classes.members.items[i];
        SsaValue *leader = map_get(&leaders, key_of(member->class));
        if (leader && ssa_dominates(leader->block, member->value->block))
            member->value->replacement = leader;
        else
            map_put(&leaders, key_of(member->class), member->value);
    }
    ssa_remove_idle_phis(ssa);
}
