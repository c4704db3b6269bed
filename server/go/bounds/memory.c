// What the compiler sees through: the parts of a slice, and loads of what was just stored.
#include "go/bounds/passes.h"

enum {
    FORWARDING_REACH = 4, // stores
    MERGING_REACH = 255,
    MOST_READERS = 50 // of the memory that a load is moved back to
};

static const SsaValue *base_of(const SsaValue *address, int64_t *offset) {
    for (*offset = 0; address->op == SSA_OFFSET; address = ssa_argument(address, 0))
        *offset = (int64_t)((uint64_t)*offset + (uint64_t)address->number);
    return address;
}

static bool is_named(const SsaValue *address) {
    return address->op == SSA_LOCAL || address->op == SSA_GLOBAL;
}

static bool is_same_base(const SsaValue *left, const SsaValue *right) {
    if (left == right || left->op != right->op)
        return left == right;
    if (is_named(left))
        return left->identity == right->identity;
    int64_t offsets[2];
    return left->op == SSA_ELEMENT && left->number == 1 &&
           ssa_argument(left, 1) == ssa_argument(right, 1) &&
           is_same_base(base_of(ssa_argument(left, 0), &offsets[0]),
                        base_of(ssa_argument(right, 0), &offsets[1])) &&
           offsets[0] == offsets[1];
}

// Whether the load lies wholly within what is written, and then how far from its start.
static bool lies_within(const SsaValue *load, const SsaValue *write, int64_t *offset) {
    int64_t start = 0;
    bool is_same = is_same_base(base_of(ssa_argument(load, 0), offset),
                                base_of(ssa_argument(write, 0), &start));
    return is_same && !__builtin_sub_overflow(*offset, start, offset) && *offset >= 0 &&
           *offset <= write->number - load->number;
}

static const SsaValue *unchecked(const SsaValue *pointer) {
    return pointer->op == SSA_NIL_CHECK ? ssa_argument(pointer, 0) : pointer;
}

static bool are_apart(const SsaValue *load, const SsaValue *write) {
    if (load->contents + write->contents == CONTENTS_NO_POINTER + CONTENTS_ONE_POINTER)
        return true;
    int64_t read = 0;
    int64_t written = 0;
    const SsaValue *left = unchecked(base_of(ssa_argument(load, 0), &read));
    const SsaValue *right = unchecked(base_of(ssa_argument(write, 0), &written));
    if (is_same_base(left, right)) {
        uint64_t gap = (uint64_t)written - (uint64_t)read;
        return read < written ? gap >= (uint64_t)load->number : -gap >= (uint64_t)write->number;
    }
    return (is_named(left) && is_named(right)) ||
           (left->op == SSA_LOCAL && right->op == SSA_ARGUMENT) ||
           (left->op == SSA_ARGUMENT && right->op == SSA_LOCAL);
}

SsaValue *last_relevant_write(const SsaValue *access) {
    SsaValue *memory = ssa_memory_of(access);
    for (int i = 0; i < MERGING_REACH; i++, memory = ssa_memory_of(memory)) {
        bool is_store = memory->op == SSA_STORE || memory->op == SSA_ZERO;
        if (memory->op != SSA_DEFINE &&
            !(is_store && (access->op == SSA_NIL_CHECK || are_apart(access, memory))))
            break;
        if (ssa_memory_of(memory)->uses > MOST_READERS)
            break;
    }
    return memory;
}

static bool is_through_shape(const SsaValue *load) {
    int64_t offset = 0;
    const SsaValue *base = base_of(ssa_argument(load, 0), &offset);
    return base->op == SSA_NIL_CHECK && base->number;
}

bool loads_differ_in_shape(const SsaValue *left, const SsaValue *right) {
    return left->identity != right->identity || is_through_shape(left) != is_through_shape(right);
}

static SsaValue *load_at(Ssa *ssa, const SsaValue *model, SsaValue *address, int64_t offset,
                         SsaValue *memory) {
    SsaValue *field = ssa_value(ssa, model->block, SSA_OFFSET, SSA_OTHER, address, NULL);
    field->number = offset;
    return value_like(ssa, model, SSA_LOAD, field, memory);
}

// What a load finds in a store of a whole slice or string, once those are taken apart.
static SsaValue *stored_part(const Ssa *ssa, const SsaValue *stored, int64_t offset) {
    uint64_t part = (uint64_t)offset / (uint64_t)ssa->target->word_size;
    return stored->op == SSA_SLICE && part > 0 && part < stored->arguments.count
               ? ssa_argument(stored, (uint32_t)part)
               : NULL;
}

static SsaValue *forward(Ssa *ssa, const SsaValue *load, Stage stage) {
    SsaValue *write = ssa_memory_of(load);
    int64_t offset = 0;
    if (write->op == SSA_MOVE && lies_within(load, write, &offset) &&
        ssa_argument(write, 1)->op != SSA_OPAQUE)
        return load_at(ssa, load, ssa_argument(write, 1), offset, ssa_memory_of(write));
    for (int i = 0; i < FORWARDING_REACH && write->op == SSA_STORE; i++) {
        if (lies_within(load, write, &offset)) {
            SsaValue *stored = ssa_argument(write, 1);
            if (write->number == load->number)
                return stored->type.kind == load->type.kind ? stored : NULL;
            bool is_part = stage == STAGE_LATE && load->type.size == ssa->target->word_size;
            return is_part ? stored_part(ssa, stored, offset) : NULL;
        }
        if (!are_apart(load, write))
            return NULL;
        write = ssa_memory_of(write);
    }
    bool is_zero = write->op == SSA_ZERO && lies_within(load, write, &offset);
    return is_zero && load->type.kind != KIND_OTHER ? ssa_constant(ssa, load->type, 0) : NULL;
}

// The one length or capacity of slices that are merged, or NULL.
static SsaValue *common_part(const SsaValue *phi, uint32_t part) {
    SsaValue *common = NULL;
    for (uint32_t i = 0; i < phi->arguments.count; i++) {
        const SsaValue *slice = ssa_argument(phi, i);
        if (slice->op != SSA_SLICE || (common && ssa_argument(slice, part) != common))
            return NULL;
        common = ssa_argument(slice, part);
    }
    return common;
}

static SsaValue *simplify_measure(Ssa *ssa, const SsaValue *value, Stage stage) {
    SsaValue *slice = ssa_argument(value, 0);
    uint32_t part = value->op == SSA_LENGTH ? 1 : 2;
    if (slice->op == SSA_CONSTANT)
        return ssa_constant(ssa, value->type, 0);
    if (slice->op == SSA_PHI && slice->arguments.count == 2 &&
        (value->number || stage == STAGE_LATE))
        return common_part(slice, part);
    if (slice->op == SSA_LOAD && stage == STAGE_LATE) {
        SsaValue *load = load_at(ssa, value, ssa_argument(slice, 0),
                                 (int64_t)part * ssa->target->word_size, ssa_memory_of(slice));
        load->number = ssa->target->word_size;
        load->contents = CONTENTS_NO_POINTER;
        return load;
    }
    if (slice->op != SSA_SLICE || part >= slice->arguments.count)
        return NULL;
    SsaValue *known = ssa_argument(slice, part);
    bool is_of_slice = (known->op == SSA_LENGTH || known->op == value->op) && known->number &&
                       slice->arguments.count == 3;
    return stage == STAGE_LATE || known->op == SSA_CONSTANT || is_of_slice ? known : NULL;
}

static SsaValue *simplify_address(Ssa *ssa, const SsaValue *value) {
    SsaValue *base = ssa_argument(value, 0);
    uint64_t offset = (uint64_t)value->number;
    if (value->op == SSA_ELEMENT && ssa_argument(value, 1)->op == SSA_CONSTANT) {
        offset *= (uint64_t)ssa_argument(value, 1)->number;
    } else if (value->op == SSA_OFFSET && base->op == SSA_OFFSET) {
        offset += (uint64_t)base->number;
        base = ssa_argument(base, 0);
    } else {
        return NULL;
    }
    SsaValue *address = value_like(ssa, value, SSA_OFFSET, base, NULL);
    address->number = (int64_t)offset;
    return address;
}

static bool is_short_constant(const SsaValue *string) {
    enum {
        LONGEST_UNROLLED = 8
    };
    return string->op == SSA_SLICE && ssa_argument(string, 0)->op == SSA_GLOBAL &&
           ssa_argument(string, 1)->op == SSA_CONSTANT &&
           ssa_argument(string, 1)->number <= LONGEST_UNROLLED;
}

SsaValue *simplify_access(Ssa *ssa, SsaValue *value, Stage stage) {
    SsaValue *operand = value->arguments.count ? ssa_argument(value, 0) : NULL;
    if (!operand)
        return NULL;
    switch (value->op) {
    case SSA_LENGTH:
    case SSA_CAPACITY:
        return simplify_measure(ssa, value, stage);
    case SSA_DATA:
        return operand->op == SSA_SLICE &&
                       (stage == STAGE_LATE || ssa_argument(operand, 0)->op == SSA_DATA)
                   ? ssa_argument(operand, 0)
                   : NULL;
    case SSA_GROWN:
        return operand->op == SSA_CONSTANT ? operand : NULL;
    case SSA_OFFSET:
    case SSA_ELEMENT:
        return simplify_address(ssa, value);
    case SSA_NIL_CHECK:
        return stage == STAGE_LATE || is_named(operand) || operand->op == SSA_NIL_CHECK ? operand
                                                                                        : NULL;
    case SSA_LOAD:
        return forward(ssa, value, stage);
    case SSA_COMPARE:
        return is_short_constant(ssa_argument(operand, 0)) ||
                       is_short_constant(ssa_argument(operand, 1))
                   ? ssa_memory_of(value)
                   : NULL;
    default:
        return NULL;
    }
}
