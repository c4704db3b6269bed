// Comparisons and checks that their operands' form decides, or turns into simpler ones.
#include "go/bounds/passes.h"

static SsaValue *truth(Ssa *ssa, bool holds) {
    return ssa_constant(ssa, SSA_BOOLEAN, holds);
}

static uint64_t bits_of(const SsaValue *constant) {
    return (uint64_t)constant->number & size_mask(constant->type.size);
}

static SsaValue *compare(Ssa *ssa, const SsaValue *model, SsaOp op, SsaValue *left,
                         SsaValue *right) {
    SsaValue *value = value_like(ssa, model, op, left, right);
    value->number = op == SSA_LESS || op == SSA_LESS_EQUAL ? model->number : 0;
    return value;
}

static SsaValue *simplify_negation(Ssa *ssa, SsaValue *value) {
    const SsaValue *operand = ssa_argument(value, 0);
    if (operand->op == SSA_CONSTANT)
        return truth(ssa, !operand->number);
    if (operand->op == SSA_NOT)
        return ssa_argument(operand, 0);
    if (operand->op < SSA_LESS || operand->op > SSA_NOT_EQUAL ||
        ssa_argument(operand, 0)->type.kind != KIND_INTEGER)
        return NULL;
    static const SsaOp opposites[] = {SSA_LESS_EQUAL, SSA_LESS, SSA_NOT_EQUAL, SSA_EQUAL};
    SsaValue *opposite = value_like(ssa, value, opposites[operand->op - SSA_LESS],
                                    ssa_argument(operand, 1), ssa_argument(operand, 0));
    opposite->number = operand->number;
    return opposite;
}

static bool is_address(const SsaValue *value) {
    return value->op == SSA_LOCAL || value->op == SSA_GLOBAL;
}

static SsaValue *compare_with_constant(Ssa *ssa, SsaValue *value, SsaValue *known,
                                       SsaValue *other) {
    bool is_equality = value->op == SSA_EQUAL;
    if (other->op == SSA_CONSTANT)
        return truth(ssa, (known->number == other->number) == is_equality);
    if (is_address(other))
        return truth(ssa, !is_equality);
    if (other->type.kind == KIND_BOOLEAN)
        return !known->number == is_equality ? value_like(ssa, value, SSA_NOT, other, NULL) : other;
    if (other->uses != 1)
        return NULL;
    int64_t offset = 0;
    SsaValue *base = ssa_split_offset(other, &offset);
    if (base) {
        SsaValue *moved =
            ssa_constant(ssa, known->type, (int64_t)(bits_of(known) - (uint64_t)offset));
        return compare(ssa, value, value->op, moved, base);
    }
    if (other->op == SSA_SUBTRACT && !known->number)
        return compare(ssa, value, value->op, ssa_argument(other, 0), ssa_argument(other, 1));
    return NULL;
}

static SsaValue *simplify_equality(Ssa *ssa, SsaValue *value, SsaValue *left, SsaValue *right) {
    if (left == right && left->type.kind != KIND_OTHER)
        return truth(ssa, value->op == SSA_EQUAL);
    if (left->op == SSA_CONSTANT)
        return compare_with_constant(ssa, value, left, right);
    return right->op == SSA_CONSTANT ? compare_with_constant(ssa, value, right, left) : NULL;
}

// Comparisons with 1 and -1 become ones with 0, and those with 0 perhaps tests for equality.
static SsaValue *simplify_signed_order(Ssa *ssa, SsaValue *value, SsaValue *left, SsaValue *right) {
    bool is_strict = value->op == SSA_LESS;
    SsaValue *zero = ssa_constant(ssa, (left->op == SSA_CONSTANT ? left : right)->type, 0);
    if (ssa_is(left, 0) && is_strict && is_plainly_not_negative(right))
        return compare(ssa, value, SSA_NOT_EQUAL, zero, right);
    if (ssa_is(right, 1) && is_strict && is_plainly_not_negative(left))
        return compare(ssa, value, SSA_EQUAL, zero, left);
    SsaOp other = is_strict ? SSA_LESS_EQUAL : SSA_LESS;
    if (ssa_is(right, is_strict ? 1 : -1))
        return compare(ssa, value, other, left, zero);
    return ssa_is(left, is_strict ? -1 : 1) ? compare(ssa, value, other, zero, right) : NULL;
}

static SsaValue *simplify_order(Ssa *ssa, SsaValue *value, SsaValue *left, SsaValue *right) {
    bool is_strict = value->op == SSA_LESS;
    if (left->op != SSA_CONSTANT && right->op != SSA_CONSTANT)
        return NULL;
    if (left->op == right->op) {
        bool is_less =
            value->number ? left->number < right->number : bits_of(left) < bits_of(right);
        return truth(ssa, is_less || (!is_strict && left->number == right->number));
    }
    if (value->number)
        return simplify_signed_order(ssa, value, left, right);
    if (ssa_is(is_strict ? right : left, 0))
        return truth(ssa, !is_strict);
    if (ssa_is(right, is_strict))
        return compare(ssa, value, SSA_EQUAL, ssa_constant(ssa, right->type, 0), left);
    if (ssa_is(left, 1) && !is_strict)
        return compare(ssa, value, SSA_NOT_EQUAL, ssa_constant(ssa, left->type, 0), right);
    return NULL;
}

// The highest value that an extension, a mask or a shift leaves possible.
static uint64_t highest_by_form(const SsaValue *index) {
    uint64_t all = size_mask(index->type.size);
    if (index->op == SSA_CONSTANT)
        return bits_of(index);
    if (index->op == SSA_EXTEND && !index->number)
        return highest_by_form(ssa_argument(index, 0));
    if (index->op == SSA_AND && ssa_argument(index, 0)->op == SSA_CONSTANT)
        return bits_of(ssa_argument(index, 0));
    bool is_shifted = index->op == SSA_SHIFT_RIGHT && !index->number &&
                      ssa_argument(index, 1)->op == SSA_CONSTANT &&
                      bits_of(ssa_argument(index, 1)) < 64;
    return is_shifted ? all >> bits_of(ssa_argument(index, 1)) : all;
}

static SsaValue *simplify_check(Ssa *ssa, const SsaValue *value, SsaValue *index,
                                SsaValue *length) {
    bool may_equal = value->op == SSA_IN_SLICE_BOUNDS;
    if (index == length)
        return truth(ssa, may_equal);
    if (may_equal && (ssa_is(index, 0) || (index->op == SSA_LENGTH && length->op == SSA_CAPACITY &&
                                           ssa_argument(index, 0) == ssa_argument(length, 0))))
        return truth(ssa, true);
    if (index->op == SSA_REMAINDER && !index->number && ssa_argument(index, 1) == length)
        return truth(ssa, true);
    if (length->op != SSA_CONSTANT || length->number < 0)
        return NULL;
    bool holds = highest_by_form(index) < (uint64_t)length->number + may_equal;
    return holds || index->op == SSA_CONSTANT ? truth(ssa, holds) : NULL;
}

SsaValue *simplify_comparison(Ssa *ssa, SsaValue *value) {
    switch (value->op) {
    case SSA_NOT:
        return simplify_negation(ssa, value);
    case SSA_EQUAL:
    case SSA_NOT_EQUAL:
        return simplify_equality(ssa, value, ssa_argument(value, 0), ssa_argument(value, 1));
    case SSA_LESS:
    case SSA_LESS_EQUAL:
        return simplify_order(ssa, value, ssa_argument(value, 0), ssa_argument(value, 1));
    case SSA_IN_BOUNDS:
    case SSA_IN_SLICE_BOUNDS:
        return simplify_check(ssa, value, ssa_argument(value, 0), ssa_argument(value, 1));
    default:
        return NULL;
    }
}
