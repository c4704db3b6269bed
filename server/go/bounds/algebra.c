// Identities of integer arithmetic. A constant ends up as the first operand, and outermost.
#include "go/bounds/passes.h"

// One operation and its operands.
typedef struct Operation {
    Ssa *ssa;
    const SsaValue *value;
    SsaValue *left;
    SsaValue *right;
} Operation;

static bool is_constant(const SsaValue *value) {
    return value->op == SSA_CONSTANT;
}

static uint64_t bits_of(const SsaValue *constant) {
    return (uint64_t)constant->number & size_mask(constant->type.size);
}

static SsaValue *number(const Operation *o, uint64_t bits) {
    return ssa_constant(o->ssa, o->value->type, (int64_t)bits);
}

static SsaValue *make(const Operation *o, SsaOp op, SsaValue *first, SsaValue *second) {
    return value_like(o->ssa, o->value, op, first, second);
}

static SsaValue *make_shift(const Operation *o, SsaOp op, SsaValue *operand, uint64_t count) {
    return make(o, op, operand,
                ssa_constant(o->ssa, (SsaType){KIND_INTEGER, 8, false}, (int64_t)count));
}

// For `op` of a constant and something, in either order: that something.
static SsaValue *beside_constant(const SsaValue *value, SsaOp op, uint64_t *bits) {
    for (uint32_t i = 0; value->op == op && i < 2; i++) {
        if (is_constant(ssa_argument(value, i))) {
            *bits = bits_of(ssa_argument(value, i));
            return ssa_argument(value, 1 - i);
        }
    }
    return NULL;
}

// For `op` of `one` and something, in either order: that something.
static SsaValue *beside(const SsaValue *value, SsaOp op, const SsaValue *one) {
    for (uint32_t i = 0; value->op == op && i < 2; i++)
        if (ssa_argument(value, i) == one)
            return ssa_argument(value, 1 - i);
    return NULL;
}

// For c - x: x.
static SsaValue *taken_from_constant(const SsaValue *value, uint64_t *bits) {
    if (value->op != SSA_SUBTRACT || !is_constant(ssa_argument(value, 0)))
        return NULL;
    *bits = bits_of(ssa_argument(value, 0));
    return ssa_argument(value, 1);
}

bool is_plainly_not_negative(const SsaValue *value) {
    switch (value->op) {
    case SSA_CONSTANT:
        return value->number >= 0;
    case SSA_LENGTH:
    case SSA_CAPACITY:
    case SSA_BIT_LENGTH:
    case SSA_TRAILING_ZEROS:
        return true;
    case SSA_EXTEND:
        return !value->number;
    case SSA_SHIFT_RIGHT:
        return !value->number && is_constant(ssa_argument(value, 1)) &&
               ssa_argument(value, 1)->number > 0;
    case SSA_AND:
        return (is_constant(ssa_argument(value, 0)) && ssa_argument(value, 0)->number >= 0) ||
               (is_constant(ssa_argument(value, 1)) && ssa_argument(value, 1)->number >= 0);
    default:
        return false;
    }
}

static uint64_t combine(SsaOp op, uint64_t left, uint64_t right) {
    switch (op) {
    case SSA_ADD:
        return left + right;
    case SSA_MULTIPLY:
        return left * right;
    case SSA_AND:
        return left & right;
    case SSA_OR:
        return left | right;
    default:
        return left ^ right;
    }
}

// The left operand is constant.
static SsaValue *apply_constant(const Operation *o) {
    SsaOp op = o->value->op;
    uint64_t own = bits_of(o->left);
    uint64_t all = size_mask(o->value->type.size);
    uint64_t inner = 0;
    if (is_constant(o->right))
        return number(o, combine(op, own, bits_of(o->right)));
    if (own == (op == SSA_MULTIPLY ? 1 : op == SSA_AND ? all : 0))
        return o->right;
    if ((own == 0 && (op == SSA_MULTIPLY || op == SSA_AND)) || (own == all && op == SSA_OR))
        return o->left;
    if (own == all && (op == SSA_MULTIPLY || op == SSA_XOR))
        return make(o, op == SSA_XOR ? SSA_COMPLEMENT : SSA_NEGATE, o->right, NULL);
    if (op == SSA_ADD && o->right->op == SSA_NEGATE)
        return make(o, SSA_SUBTRACT, o->left, ssa_argument(o->right, 0));
    SsaValue *rest = beside_constant(o->right, op, &inner);
    if (rest)
        return make(o, op, number(o, combine(op, own, inner)), rest);
    if (op == SSA_ADD && (rest = taken_from_constant(o->right, &inner)))
        return make(o, SSA_SUBTRACT, number(o, own + inner), rest);
    if (op == SSA_MULTIPLY && (own & (own - 1)) &&
        (rest = beside_constant(o->right, SSA_ADD, &inner)))
        return make(o, SSA_ADD, number(o, own * inner), make(o, op, o->left, rest));
    return NULL;
}

static SsaValue *factor_out(const Operation *o) {
    for (uint32_t i = 0; o->left->op == SSA_MULTIPLY && i < 2; i++) {
        SsaValue *factor = ssa_argument(o->left, i);
        SsaValue *other = beside(o->right, SSA_MULTIPLY, factor);
        if (other) {
            return make(o, SSA_MULTIPLY, factor,
                        make(o, o->value->op, ssa_argument(o->left, 1 - i), other));
        }
    }
    return NULL;
}

// What applies to x + y, for x and y in this order.
static SsaValue *simplify_sum(const Operation *o, SsaValue *x, SsaValue *y) {
    uint64_t bits = 0;
    if (y->op == SSA_NEGATE)
        return make(o, SSA_SUBTRACT, x, ssa_argument(y, 0));
    if (y->op == SSA_SUBTRACT && ssa_argument(y, 1) == x)
        return ssa_argument(y, 0);
    SsaValue *rest = y->op == SSA_SUBTRACT ? beside(x, SSA_ADD, ssa_argument(y, 1)) : NULL;
    if (rest)
        return make(o, SSA_ADD, ssa_argument(y, 0), rest);
    rest = taken_from_constant(y, &bits);
    return rest ? make(o, SSA_ADD, number(o, bits), make(o, SSA_SUBTRACT, x, rest)) : NULL;
}

static SsaValue *simplify_commutative(const Operation *o) {
    SsaOp op = o->value->op;
    if (is_constant(o->left))
        return apply_constant(o);
    if (is_constant(o->right))
        return make(o, op, o->right, o->left);
    if (o->left == o->right && op == SSA_ADD)
        return make_shift(o, SSA_SHIFT_LEFT, o->left, 1);
    if (o->left == o->right && op != SSA_MULTIPLY)
        return op == SSA_XOR ? number(o, 0) : o->left;
    SsaValue *simpler = op == SSA_ADD ? factor_out(o) : NULL;
    for (int i = 0; i < 2 && !simpler; i++) {
        SsaValue *x = i ? o->right : o->left;
        SsaValue *y = i ? o->left : o->right;
        uint64_t bits = 0;
        simpler = op == SSA_ADD ? simplify_sum(o, x, y) : NULL;
        SsaValue *rest = simpler ? NULL : beside_constant(x, op, &bits);
        if (rest && !is_constant(rest))
            simpler = make(o, op, number(o, bits), make(o, op, rest, y));
    }
    return simpler;
}

static SsaValue *cancel_terms(const Operation *o) {
    SsaValue *rest = beside(o->left, SSA_ADD, o->right);
    if (rest)
        return rest;
    if (o->left->op == SSA_SUBTRACT && ssa_argument(o->left, 0) == o->right)
        return make(o, SSA_NEGATE, ssa_argument(o->left, 1), NULL);
    if ((rest = beside(o->right, SSA_ADD, o->left)))
        return make(o, SSA_NEGATE, rest, NULL);
    for (uint32_t i = 0; o->left->op == SSA_ADD && i < 2; i++)
        if ((rest = beside(o->right, SSA_ADD, ssa_argument(o->left, i))))
            return make(o, SSA_SUBTRACT, ssa_argument(o->left, 1 - i), rest);
    return factor_out(o);
}

static SsaValue *simplify_difference(const Operation *o) {
    if (is_constant(o->right))
        return make(o, SSA_ADD, number(o, -bits_of(o->right)), o->left);
    if (o->left == o->right)
        return number(o, 0);
    SsaValue *rest = cancel_terms(o);
    if (rest)
        return rest;
    uint64_t bits = 0;
    if ((rest = taken_from_constant(o->right, &bits)))
        return make(o, SSA_ADD, number(o, -bits), make(o, SSA_ADD, o->left, rest));
    if ((rest = beside_constant(o->right, SSA_ADD, &bits)))
        return make(o, SSA_ADD, number(o, -bits), make(o, SSA_SUBTRACT, o->left, rest));
    if ((rest = taken_from_constant(o->left, &bits)))
        return make(o, SSA_SUBTRACT, number(o, bits), make(o, SSA_ADD, rest, o->right));
    if ((rest = beside_constant(o->left, SSA_ADD, &bits)))
        return make(o, SSA_ADD, number(o, bits), make(o, SSA_SUBTRACT, rest, o->right));
    return NULL;
}

static SsaValue *simplify_shift(const Operation *o) {
    SsaOp op = o->value->op;
    if (ssa_is(o->left, 0) || ssa_is(o->right, 0))
        return o->left;
    if (!is_constant(o->right))
        return NULL;
    uint64_t count = bits_of(o->right);
    uint64_t width = 8 * (uint64_t)o->value->type.size;
    if (count >= width && !o->value->number)
        return number(o, 0);
    count = count < width ? count : width - 1;
    if (is_constant(o->left) && op == SSA_SHIFT_LEFT)
        return number(o, bits_of(o->left) << count);
    if (is_constant(o->left))
        return number(o, o->value->number ? (uint64_t)(o->left->number >> count)
                                          : bits_of(o->left) >> count);
    bool is_shifted = (o->left->op == SSA_SHIFT_LEFT || o->left->op == SSA_SHIFT_RIGHT) &&
                      is_constant(ssa_argument(o->left, 1));
    if (!is_shifted)
        return NULL;
    uint64_t earlier = bits_of(ssa_argument(o->left, 1));
    SsaValue *operand = ssa_argument(o->left, 0);
    uint64_t all = size_mask(o->value->type.size);
    if (o->left->op == op && o->left->number == o->value->number && earlier < width)
        return make_shift(o, op, operand, earlier + count);
    if (o->left->op != op && earlier == count && o->left->uses == 1 && !o->value->number)
        return make(o, SSA_AND, number(o, op == SSA_SHIFT_LEFT ? all << count : all >> count),
                    operand);
    return NULL;
}

static SsaValue *fold_division(const Operation *o) {
    bool divides = o->value->op == SSA_DIVIDE;
    if (!o->value->number) {
        return number(o, divides ? bits_of(o->left) / bits_of(o->right)
                                 : bits_of(o->left) % bits_of(o->right));
    }
    if (o->right->number == -1)
        return number(o, divides ? -bits_of(o->left) : 0);
    return number(o, (uint64_t)(divides ? o->left->number / o->right->number
                                        : o->left->number % o->right->number));
}

static SsaValue *simplify_division(const Operation *o) {
    if (!is_constant(o->right) || ssa_is(o->right, 0))
        return NULL;
    if (is_constant(o->left))
        return fold_division(o);
    uint64_t divisor = bits_of(o->right);
    bool is_signed = o->value->number;
    bool is_power = !(divisor & (divisor - 1));
    if (is_signed && o->right->number < 0)
        return NULL;
    if (divisor == 1)
        return o->value->op == SSA_DIVIDE ? o->left : number(o, 0);
    if (o->value->op == SSA_DIVIDE) {
        return is_signed || !is_power
                   ? NULL
                   : make_shift(o, SSA_SHIFT_RIGHT, o->left, (uint64_t)bits_length(divisor) - 1);
    }
    if (is_power && (!is_signed || is_plainly_not_negative(o->left)))
        return make(o, SSA_AND, number(o, divisor - 1), o->left);
    SsaValue *quotient = make(o, SSA_DIVIDE, o->left, o->right);
    quotient->number = is_signed;
    return make(o, SSA_SUBTRACT, o->left, make(o, SSA_MULTIPLY, o->right, quotient));
}

static SsaValue *simplify_resize(const Operation *o) {
    const SsaValue *operand = o->left;
    bool extends_sign = o->value->op == SSA_EXTEND && o->value->number;
    if (is_constant(operand))
        return number(o, extends_sign ? (uint64_t)operand->number : bits_of(operand));
    if (o->value->op == SSA_EXTEND)
        return NULL;
    int size = o->value->type.size;
    if (operand->op == SSA_EXTEND && ssa_argument(operand, 0)->type.size == size)
        return ssa_argument(operand, 0);
    if (operand->op == SSA_EXTEND && ssa_argument(operand, 0)->type.size < size) {
        SsaValue *narrower = make(o, SSA_EXTEND, ssa_argument(operand, 0), NULL);
        narrower->number = operand->number;
        return narrower;
    }
    uint64_t mask = 0;
    SsaValue *masked = beside_constant(operand, SSA_AND, &mask);
    return masked && (mask & size_mask(size)) == size_mask(size)
               ? make(o, SSA_TRUNCATE, masked, NULL)
               : NULL;
}

static SsaValue *simplify_unary(const Operation *o) {
    SsaOp op = o->value->op;
    if (is_constant(o->left) && op == SSA_BIT_LENGTH)
        return number(o, (uint64_t)bits_length(bits_of(o->left)));
    if (op != SSA_NEGATE && op != SSA_COMPLEMENT)
        return NULL;
    if (is_constant(o->left))
        return number(o, op == SSA_NEGATE ? -bits_of(o->left) : ~bits_of(o->left));
    if (o->left->op == op)
        return ssa_argument(o->left, 0);
    if (op == SSA_NEGATE && o->left->op == SSA_SUBTRACT)
        return make(o, SSA_SUBTRACT, ssa_argument(o->left, 1), ssa_argument(o->left, 0));
    return NULL;
}

SsaValue *simplify_arithmetic(Ssa *ssa, SsaValue *value) {
    Operation o = {ssa, value, ssa_argument(value, 0),
                   value->arguments.count > 1 ? ssa_argument(value, 1) : NULL};
    if (!o.right)
        return value->op == SSA_EXTEND || value->op == SSA_TRUNCATE ? simplify_resize(&o)
                                                                    : simplify_unary(&o);
    if (value->op == SSA_SUBTRACT)
        return simplify_difference(&o);
    if (value->op == SSA_SHIFT_LEFT || value->op == SSA_SHIFT_RIGHT)
        return simplify_shift(&o);
    if (value->op == SSA_DIVIDE || value->op == SSA_REMAINDER)
        return simplify_division(&o);
    return simplify_commutative(&o);
}
