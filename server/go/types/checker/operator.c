// Unary and binary operators.
#include "go/types/checker/checker.h"

enum {
    // Enough to spell the smallest float64 as a constant.
    SHIFT_LIMIT = 1074,
    BITS_PER_BYTE = 8
};

// The classes of the types that an operator is defined on.
static unsigned operand_classes(Operator op, bool is_unary) {
    switch (op) {
    case OP_NOT:
    case OP_AND_AND:
    case OP_OR_OR:
        return CLASS_BOOLEAN;
    case OP_ADD:
        return is_unary ? CLASS_NUMERIC : CLASS_NUMERIC | CLASS_STRING;
    case OP_SUB:
    case OP_MUL:
    case OP_DIV:
        return CLASS_NUMERIC;
    default:
        return CLASS_INTEGER;
    }
}

static bool check_defined(Checker *c, Operand *x, Operator op, bool is_unary) {
    if (!type_is(x->type, operand_classes(op, is_unary)))
        check_reject(c, x, "invalid operation: operator %s not defined on %o",
                     operator_spelling(op), x);
    return operand_is_valid(x);
}

Type *check_channel(Checker *c, const Ast *site, const Operand *x, ChanDirection use) {
    const char *action = use == CHAN_SEND ? "send to" : "receive from";
    const Type *channel = type_core(x->type);
    if (!channel || channel->kind != TYPE_CHAN)
        check_error(c, site, "invalid operation: cannot %s non-channel %t %o", action, x->type, x);
    else if (channel->direction != CHAN_BOTH && channel->direction != use)
        check_error(c, site, "invalid operation: cannot %s %s-only channel %t %o", action,
                    use == CHAN_SEND ? "receive" : "send", x->type, x);
    else
        return channel->element;
    return NULL;
}

static void check_receive(Checker *c, Operand *x) {
    Type *element = check_channel(c, x->expr, x, CHAN_RECEIVE);
    *x = (Operand){.mode = element ? MODE_VALUE : MODE_INVALID,
                   .type = element,
                   .has_ok = true,
                   .is_statement = true};
    c->has_call = true;
}

static void check_star(Checker *c, Operand *x, const Ast *node) {
    check_raw(c, x, node->operand);
    check_infer_from_target(c, x, NULL);
    if (x->mode == MODE_TYPE) {
        check_not_constraint(c, node->operand, x->type);
        x->type = type_pointer(c->arena, x->type);
        return;
    }
    check_single(c, x);
    if (!operand_is_valid(x))
        return;
    const Type *pointer = type_core(x->type);
    if (pointer && pointer->kind == TYPE_POINTER)
        *x = (Operand){.mode = MODE_VARIABLE, .type = pointer->element};
    else
        check_reject(c, x, "invalid operation: cannot indirect %o", x);
}

static void check_address(Checker *c, Operand *x) {
    if (x->mode == MODE_VARIABLE || ast_unparen(x->expr)->kind == AST_COMPOSITE)
        operand_become_value(x, type_pointer(c->arena, x->type));
    else
        check_reject(c, x, "invalid operation: cannot take address of %o", x);
}

static void check_arithmetic_unary(Checker *c, Operand *x, const Ast *node) {
    if (!check_defined(c, x, node->op, true))
        return;
    if (x->mode != MODE_CONSTANT) {
        operand_become_value(x, x->type);
        return;
    }
    int64_t size = type_is(x->type, CLASS_UNSIGNED) ? type_size(c->package->target, x->type) : 0;
    x->constant = constant_unary(c->arena, node->op, x->constant, (int)size * BITS_PER_BYTE);
    check_overflow(c, x, node);
}

void check_unary(Checker *c, Operand *x, const Ast *node) {
    if (node->op == OP_MUL) {
        check_star(c, x, node);
        return;
    }
    check_value(c, x, node->operand);
    if (!operand_is_valid(x))
        return;
    if (node->op == OP_AND) {
        check_address(c, x);
    } else if (node->op == OP_RECEIVE) {
        check_receive(c, x);
    } else if (node->op == OP_TILDE) {
        check_error(c, node, "cannot use ~ outside of interface or type constraint%s",
                    type_is(x->type, CLASS_INTEGER) ? " (use ^ for bitwise complement)" : "");
        x->mode = MODE_INVALID;
    } else {
        check_arithmetic_unary(c, x, node);
    }
}

// NULL unless the operand is a constant whose value is whole.
static const Constant *whole_value(Checker *c, const Operand *x) {
    if (x->mode != MODE_CONSTANT || !type_is(x->type, CLASS_NUMERIC))
        return NULL;
    return constant_convert(c->arena, x->constant, CONSTANT_INT);
}

static bool check_shift_count(Checker *c, Operand *y) {
    const Constant *count = whole_value(c, y);
    if (count && constant_sign(count) < 0)
        check_reject(c, y, "invalid operation: negative shift count %o", y);
    else if (type_is_untyped(y->type))
        check_convert_untyped(c, y, type_basic(TYPE_UINT));
    else if (!count && !type_is(y->type, CLASS_INTEGER))
        check_reject(c, y, "invalid operation: shift count %o must be integer", y);
    else if (!count && !type_is(y->type, CLASS_UNSIGNED))
        check_version(c, y->expr, 13, "invalid operation: signed shift count %o", y);
    return operand_is_valid(y);
}

static void check_shift(Checker *c, Operand *x, Operator op, Operand *y, const Ast *node) {
    const Constant *value = whole_value(c, x);
    if (!type_is(x->type, CLASS_INTEGER) && !(value && type_is_untyped(x->type))) {
        check_reject(c, x, "invalid operation: shifted operand %o must be integer", x);
        return;
    }
    Operand written = *y;
    int64_t count = 0;
    if (!check_shift_count(c, y)) {
        x->mode = MODE_INVALID;
    } else if (!value || y->mode != MODE_CONSTANT) {
        // An untyped left side takes the type that the whole shift is given.
        operand_become_value(x, x->type);
    } else if (!constant_int64(y->constant, &count) || count > SHIFT_LIMIT) {
        check_error(c, y->expr, "invalid operation: invalid shift count %o", &written);
        x->mode = MODE_INVALID;
    } else {
        if (!type_is(x->type, CLASS_INTEGER))
            x->type = type_basic(TYPE_UNTYPED_INT);
        x->constant = constant_shift(c->arena, value, op, (uint64_t)count);
        check_overflow(c, x, node);
    }
}

static bool may_match(const Operand *x, const Operand *y) {
    Type *typed = type_is_untyped(x->type) ? y->type : x->type;
    if (type_is_interface(typed))
        return x->is_nil || y->is_nil || type_set(typed)->methods.count == 0;
    if (type_is(x->type, CLASS_BOOLEAN) != type_is(y->type, CLASS_BOOLEAN) ||
        type_is(x->type, CLASS_STRING) != type_is(y->type, CLASS_STRING))
        return false;
    if (x->is_nil || y->is_nil)
        return type_has_nil(x->is_nil ? y->type : x->type);
    return type_underlying(x->type)->kind != TYPE_POINTER &&
           type_underlying(y->type)->kind != TYPE_POINTER;
}

bool check_match(Checker *c, Operand *x, Operand *y) {
    if ((type_is_untyped(x->type) || type_is_untyped(y->type)) && may_match(x, y)) {
        check_convert_untyped(c, x, y->type);
        if (operand_is_valid(x))
            check_convert_untyped(c, y, x->type);
    }
    return operand_is_valid(x) && operand_is_valid(y);
}

static const char *undefined_on(Checker *c, Operator op, Type *type) {
    if (type->kind == TYPE_PARAM)
        return check_format(c, "type parameter %t cannot use operator %s", type,
                            operator_spelling(op));
    const char *kind = describe_type_kind(type_underlying(type));
    return kind ? check_format(c, "operator %s not defined on %s", operator_spelling(op), kind)
                : check_format(c, "operator %s not defined on %t", operator_spelling(op), type);
}

static const char *incomparable_cause(Checker *c, Type *type) {
    Type *underlying = type_underlying(type);
    if (underlying->kind == TYPE_PARAM)
        return "incomparable types in type set";
    if (underlying->kind == TYPE_ARRAY)
        return check_format(c, "%t cannot be compared", type);
    if (underlying->kind != TYPE_STRUCT)
        return check_format(c, "%s can only be compared to nil", describe_type_kind(underlying));
    uint32_t i = 0;
    while (i + 1 < underlying->fields.count &&
           type_is_comparable(underlying->fields.items[i]->type))
        i++;
    return check_format(c, "struct containing %t cannot be compared",
                        underlying->fields.items[i]->type);
}

static bool are_compatible(const Operand *x, const Operand *y) {
    if (type_is_untyped(x->type) || type_is_untyped(y->type))
        return x->type->kind == y->type->kind;
    return type_assignable(x->type, y->type, NULL) || type_assignable(y->type, x->type, NULL);
}

const char *check_comparison_fault(Checker *c, Operand *x, Operator op, Operand *y,
                                   Operand **culprit) {
    *culprit = y;
    if (!are_compatible(x, y))
        return check_format(c, "mismatched types %t and %t", x->type, y->type);
    if (op != OP_EQUAL && op != OP_NOT_EQUAL) {
        *culprit = type_is(x->type, CLASS_ORDERED) ? y : x;
        if (!type_is((*culprit)->type, CLASS_ORDERED))
            return undefined_on(c, op, (*culprit)->type);
    } else if (x->is_nil && y->is_nil) {
        return undefined_on(c, op, x->type);
    } else if (!x->is_nil && !y->is_nil) {
        *culprit = type_is_comparable(x->type) ? y : x;
        if (!type_is_comparable((*culprit)->type))
            return incomparable_cause(c, (*culprit)->type);
    }
    *culprit = NULL;
    return NULL;
}

static void check_comparison(Checker *c, Operand *x, Operator op, Operand *y, const Ast *node) {
    Operand *culprit = NULL;
    const char *fault = check_comparison_fault(c, x, op, y, &culprit);
    if (culprit) {
        check_error(c, culprit->expr, "invalid operation: %e (%s)", node, fault);
        x->mode = MODE_INVALID;
    } else if (x->mode == MODE_CONSTANT && y->mode == MODE_CONSTANT) {
        x->constant = constant_from_bool(constant_compare(x->constant, op, y->constant));
        x->type = type_basic(TYPE_UNTYPED_BOOL);
    } else {
        check_settle(c, x->expr, type_default(x->type));
        check_settle(c, y->expr, type_default(y->type));
        operand_become_value(x, type_basic(TYPE_UNTYPED_BOOL));
    }
}

static void reject_mismatch(Checker *c, Operand *x, Operator op, const Operand *y,
                            const Ast *node) {
    const char *spelling = node->kind == AST_BINARY ? "" : "=";
    check_error(c, node, "invalid operation: %e %s%s %e (mismatched types %t and %t)", x->expr,
                operator_spelling(op), spelling, y->expr, x->type, y->type);
    x->mode = MODE_INVALID;
}

static void check_arithmetic(Checker *c, Operand *x, Operator op, const Operand *y,
                             const Ast *node) {
    bool is_integer = type_is(x->type, CLASS_INTEGER);
    if ((op == OP_DIV || op == OP_REM) && (x->mode == MODE_CONSTANT || is_integer) &&
        y->mode == MODE_CONSTANT && constant_is_zero_divisor(&c->scratch, y->constant)) {
        check_error(c, y->expr, "invalid operation: division by zero");
        x->mode = MODE_INVALID;
    } else if (x->mode == MODE_CONSTANT && y->mode == MODE_CONSTANT) {
        if (op == OP_DIV && !is_integer && constant_kind(x->constant) == CONSTANT_INT)
            x->constant = constant_convert(c->arena, x->constant, CONSTANT_FLOAT);
        x->constant = constant_binary(c->arena, x->constant, op, y->constant);
        check_overflow(c, x, node);
    } else {
        operand_become_value(x, x->type);
    }
}

void check_binary(Checker *c, Operand *x, Operator op, Operand *y, const Ast *node) {
    bool is_shift = op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT;
    if (!operand_is_valid(x) || !operand_is_valid(y) || (!is_shift && !check_match(c, x, y)))
        x->mode = MODE_INVALID;
    else if (is_shift)
        check_shift(c, x, op, y, node);
    else if (op >= OP_EQUAL && op <= OP_GREATER_EQUAL)
        check_comparison(c, x, op, y, node);
    else if (!type_identical(x->type, y->type))
        reject_mismatch(c, x, op, y, node);
    else if (check_defined(c, x, op, false))
        check_arithmetic(c, x, op, y, node);
}
