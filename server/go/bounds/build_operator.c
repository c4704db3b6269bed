// Operators, with the branches that the compiler hides in some of them.
#include "go/bounds/builder.h"

SsaValue *build_unary(Builder *builder, Ir *node) {
    SsaValue *operand = build_value(builder, node->left);
    SsaType type = builder_type(builder, node->type);
    if (node->operation == OP_ADD)
        return operand;
    if (type.kind == KIND_OTHER)
        return emit_opaque(builder, node->type, operand);
    SsaOp op = node->operation == OP_SUB ? SSA_NEGATE : SSA_COMPLEMENT;
    return emit(builder, node->operation == OP_NOT ? SSA_NOT : op, type, operand, NULL);
}

// Starts `first && ...` or `first || ...`, and goes on where the rest is evaluated.
static SsaBlock *open_logical(Builder *builder, Slot *result, SsaValue *first, bool is_and) {
    SsaBlock *rest = ssa_block(builder->ssa);
    SsaBlock *after = ssa_block(builder->ssa);
    slot_write(builder, result, first);
    emit_branch(builder, first, is_and ? rest : after, is_and ? after : rest);
    builder->block = rest;
    return after;
}

static SsaValue *close_logical(Builder *builder, Slot *result, SsaValue *second, SsaBlock *after) {
    slot_write(builder, result, second);
    emit_entry(builder, after);
    return slot_read(builder, result);
}

SsaValue *build_logical(Builder *builder, Ir *node) {
    Slot *result = slot_create(builder, SSA_BOOLEAN);
    SsaValue *first = build_expression(builder, node->left);
    builder->at = node->left;
    SsaBlock *after = open_logical(builder, result, first, node->operation == OP_AND_AND);
    return close_logical(builder, result, build_expression(builder, node->right), after);
}

// The length of a string that is written as a constant, or -1.
static int64_t written_length(const Ir *string) {
    return string->op == IR_CONSTANT ? (int64_t)constant_string(string->constant).size : -1;
}

SsaValue *emit_string_equality(Builder *builder, const Ir *written, SsaValue *left,
                               SsaValue *right) {
    Type *type = type_basic(TYPE_STRING);
    int64_t known = written_length(written);
    SsaValue *lengths =
        emit(builder, SSA_EQUAL, SSA_BOOLEAN, emit_measure(builder, SSA_LENGTH, left, type),
             emit_measure(builder, SSA_LENGTH, right, type));
    if (known == 0)
        return lengths;
    Slot *result = slot_create(builder, SSA_BOOLEAN);
    SsaBlock *after = open_logical(builder, result, lengths, true);
    if (known < 0 || known > 2 * (int64_t)builder->ssa->target->word_size)
        emit_call(builder, emit(builder, SSA_TUPLE, SSA_OTHER, left, right))->op = SSA_COMPARE;
    return close_logical(builder, result, emit(builder, SSA_OPAQUE, SSA_BOOLEAN, left, right),
                         after);
}

static bool is_compared_by_call(Type *part) {
    return kind_of(part) == TYPE_STRING || kind_of(part) == TYPE_INTERFACE;
}

static bool has_part_compared_by_call(Type *type) {
    type = type_underlying(type);
    for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->fields.count; i++)
        if (is_compared_by_call(type->fields.items[i]->type))
            return true;
    return type->kind == TYPE_INTERFACE;
}

// Interfaces and large values are compared by a call, unless with nil.
static SsaValue *emit_equality(Builder *builder, Type *type, SsaValue *left, SsaValue *right) {
    const Ir *node = builder->at;
    if (type_is(type, CLASS_STRING))
        return emit_string_equality(
            builder, node->left->op == IR_CONSTANT ? node->left : node->right, left, right);
    bool has_nil = left->op == SSA_CONSTANT || right->op == SSA_CONSTANT;
    if (has_part_compared_by_call(type) && !has_nil) {
        Slot *result = slot_create(builder, SSA_BOOLEAN);
        SsaValue *types = emit(builder, SSA_OPAQUE, SSA_BOOLEAN, left, right);
        SsaBlock *after = open_logical(builder, result, types, true);
        SsaValue *values = emit(builder, SSA_OPAQUE, SSA_BOOLEAN, emit_call(builder, NULL), NULL);
        return close_logical(builder, result, values, after);
    }
    return emit(builder, SSA_EQUAL, SSA_BOOLEAN, left, right);
}

static SsaValue *emit_comparison(Builder *builder, Operator operation, Type *type, SsaValue *left,
                                 SsaValue *right) {
    if (operation == OP_EQUAL || operation == OP_NOT_EQUAL) {
        SsaValue *equal = emit_equality(builder, type, left, right);
        return operation == OP_EQUAL ? equal : emit(builder, SSA_NOT, SSA_BOOLEAN, equal, NULL);
    }
    SsaType operands = builder_type(builder, type);
    if (type_is(type, CLASS_STRING))
        emit_call(builder, NULL);
    if (operands.kind != KIND_INTEGER)
        return emit_numbered(builder, SSA_PURE, SSA_BOOLEAN, operation, left, right);
    bool is_strict = operation == OP_LESS || operation == OP_GREATER;
    bool is_turned = operation == OP_GREATER || operation == OP_GREATER_EQUAL;
    return emit_numbered(builder, is_strict ? SSA_LESS : SSA_LESS_EQUAL, SSA_BOOLEAN,
                         operands.is_signed, is_turned ? right : left, is_turned ? left : right);
}

static SsaValue *emit_division(Builder *builder, SsaOp op, SsaType type, SsaValue *left,
                               SsaValue *right) {
    SsaValue *zero = ssa_constant(builder->ssa, type, 0);
    if (right->op != SSA_CONSTANT)
        emit_requirement(builder, emit(builder, SSA_NOT_EQUAL, SSA_BOOLEAN, right, zero));
    return emit_numbered(builder, op, type, type.is_signed, left, right);
}

static SsaValue *emit_shift(Builder *builder, SsaOp op, SsaType type, SsaValue *left,
                            SsaValue *count) {
    SsaValue *zero = ssa_constant(builder->ssa, count->type, 0);
    if (count->op != SSA_CONSTANT && type_is(builder->at->right->type, CLASS_SIGNED))
        emit_requirement(builder,
                         emit_numbered(builder, SSA_LESS_EQUAL, SSA_BOOLEAN, 1, zero, count));
    return emit_numbered(builder, op, type, op == SSA_SHIFT_RIGHT && type.is_signed, left, count);
}

SsaValue *emit_binary(Builder *builder, Operator operation, Type *type, SsaValue *left,
                      SsaValue *right) {
    static const SsaOp plain[] = {
        [OP_ADD] = SSA_ADD, [OP_SUB] = SSA_SUBTRACT, [OP_OR] = SSA_OR,       [OP_XOR] = SSA_XOR,
        [OP_AND] = SSA_AND, [OP_MUL] = SSA_MULTIPLY, [OP_AND_NOT] = SSA_AND,
    };
    if (operation >= OP_EQUAL && operation <= OP_GREATER_EQUAL)
        return emit_comparison(builder, operation, type, left, right);
    SsaType result = builder_type(builder, type);
    if (type_is(type, CLASS_STRING))
        return emit_opaque(builder, type, emit_call(builder, right));
    if (result.kind != KIND_INTEGER)
        return emit_numbered(builder, SSA_PURE, result, operation, left, right);
    if (operation == OP_DIV || operation == OP_REM)
        return emit_division(builder, operation == OP_DIV ? SSA_DIVIDE : SSA_REMAINDER, result,
                             left, right);
    if (operation == OP_SHIFT_LEFT || operation == OP_SHIFT_RIGHT)
        return emit_shift(builder, operation == OP_SHIFT_LEFT ? SSA_SHIFT_LEFT : SSA_SHIFT_RIGHT,
                          result, left, right);
    if (operation == OP_AND_NOT)
        right = emit(builder, SSA_COMPLEMENT, result, right, NULL);
    return emit(builder, plain[operation], result, left, right);
}
