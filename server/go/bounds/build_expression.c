// Expressions, in two rounds: what the compiler moves ahead, and then the rest.
#include "base/require.h"
#include "go/bounds/builder.h"

static bool is_logical(const Ir *node) {
    return node->op == IR_BINARY && (node->operation == OP_AND_AND || node->operation == OP_OR_OR);
}

static bool goes_ahead(const Builder *builder, const Ir *node) {
    switch (node->op) {
    case IR_CALL:
    case IR_CALL_INTERFACE:
    case IR_CALL_RUNTIME:
    case IR_BUILTIN:
    case IR_SLICE:
    case IR_RECEIVE:
    case IR_STRING_TO_BYTES:
    case IR_STRING_TO_RUNES:
        return true;
    case IR_ASSERT: // unless the interface's own word is the result
        return type_is_interface(node->type) || needs_box(builder->ssa->target, node->type);
    default:
        return false;
    }
}

void build_ahead(Builder *builder, Ir *node) {
    map_put(&builder->evaluated, node, build_value(builder, node));
}

void build_calls_in(Builder *builder, IrList nodes) {
    for (uint32_t i = 0; i < nodes.count; i++)
        build_calls(builder, nodes.items[i]);
}

void build_calls(Builder *builder, Ir *node) {
    if (!node)
        return;
    build_statements(builder, node->init);
    if (node->op == IR_INLINED_CALL) {
        const Exits *exits = builder->exits;
        builder->exits = NULL;
        build_statements(builder, node->list);
        builder->exits = exits;
        return;
    }
    if (is_logical(node)) {
        map_put(&builder->evaluated, node, build_logical(builder, node));
        return;
    }
    build_calls(builder, node->left);
    build_calls(builder, node->right);
    for (uint32_t i = 0; i < node->list.count; i++) {
        build_calls(builder, node->list.items[i]);
        if (node->op == IR_SLICE && node->list.items[i] && node->list.items[i]->op != IR_NAME)
            build_ahead(builder, node->list.items[i]);
    }
    if (goes_ahead(builder, node))
        build_ahead(builder, node);
}

static SsaValue *build_constant(Builder *builder, const Ir *node) {
    const Constant *constant = node->constant;
    SsaType type = builder_type(builder, node->type);
    if (type.kind == KIND_BOOLEAN)
        return ssa_constant(builder->ssa, type, constant_bool(constant));
    if (type_is(node->type, CLASS_STRING)) {
        SsaValue *bytes = emit(builder, SSA_GLOBAL, SSA_OTHER, NULL, NULL);
        bytes->identity = constant;
        return emit_slice(builder, bytes,
                          emit_int(builder, (int64_t)constant_string(constant).size), NULL);
    }
    if (type.kind != KIND_INTEGER)
        return emit(builder, SSA_OPAQUE, type, NULL, NULL);
    Arena *arena = builder->ssa->arena;
    int64_t number = 0;
    constant = constant_convert(arena, constant, CONSTANT_INT);
    if (!constant_int64(constant, &number)) {
        const Constant *wrap =
            constant_shift(arena, constant_from_int(arena, 1), OP_SHIFT_LEFT, 64);
        constant_int64(constant_binary(arena, constant, OP_SUB, wrap), &number);
    }
    return ssa_constant(builder->ssa, type, number);
}

SsaValue *build_unknown(Builder *builder, Ir *node, bool needs_call) {
    SsaValue *operands = emit(builder, SSA_OPAQUE, SSA_OTHER, NULL, NULL);
    ssa_add_argument(builder->ssa, operands, node->left ? build_value(builder, node->left) : NULL);
    ssa_add_argument(builder->ssa, operands,
                     node->right ? build_value(builder, node->right) : NULL);
    for (uint32_t i = 0; i < node->list.count; i++)
        ssa_add_argument(builder->ssa, operands, build_value(builder, node->list.items[i]));
    builder->at = node;
    return emit_opaque(builder, node->type, needs_call ? emit_call(builder, operands) : operands);
}

static SsaValue *build_conversion(Builder *builder, Ir *node) {
    SsaValue *operand = build_value(builder, node->left);
    SsaType from = builder_type(builder, node->left->type);
    SsaType to = builder_type(builder, node->type);
    if (from.kind == KIND_INTEGER && to.kind == KIND_INTEGER)
        return emit_resize(builder, operand, node->left->type, to);
    if (node->op == IR_CONVERT_NOP && from.kind == to.kind)
        return operand;
    return emit(builder, SSA_PURE, to, operand, NULL);
}

static SsaValue *build_bytes(Builder *builder, Ir *conversion) {
    SsaValue *bytes = build_unknown(builder, conversion, true);
    const Ir *string = conversion->left;
    if (string->op != IR_CONSTANT)
        return bytes;
    SsaValue *size = emit_int(builder, (int64_t)constant_string(string->constant).size);
    return emit_slice(builder, bytes, size, size);
}

SsaValue *build_borrowed(Builder *builder, Ir *node) {
    if (node->op != IR_BYTES_TO_STRING)
        return build_value(builder, node);
    SsaValue *bytes = build_value(builder, node->left);
    return emit_slice(builder, emit(builder, SSA_DATA, SSA_OTHER, bytes, NULL),
                      emit_measure(builder, SSA_LENGTH, bytes, node->left->type), NULL);
}

static SsaValue *build_binary(Builder *builder, Ir *node) {
    SsaValue *left = build_borrowed(builder, node->left);
    SsaValue *right = build_borrowed(builder, node->right);
    bool compares = node->operation >= OP_EQUAL && node->operation <= OP_GREATER_EQUAL;
    Type *operands = node->left->op == IR_NIL ? node->right->type : node->left->type;
    builder->at = node;
    return emit_binary(builder, node->operation, compares ? operands : node->type, left, right);
}

static SsaValue *build_closure(Builder *builder, const IrFunction *literal) {
    SsaValue *closure = emit(builder, SSA_OPAQUE, SSA_OTHER, NULL, NULL);
    for (uint32_t i = 0; i < literal->captures.count; i++) {
        Slot *slot = slot_of(builder, literal->captures.items[i]->outer);
        ssa_add_argument(builder->ssa, closure, slot ? slot_read(builder, slot) : NULL);
    }
    if (literal->captures.count)
        emit_call(builder, closure);
    return closure;
}

static bool boxing_calls(const Builder *builder, const Ir *operand) {
    bool is_static =
        operand->op == IR_CONSTANT || (operand->op == IR_STRUCT_LITERAL && !operand->list.count);
    return !is_static && builder_size(builder, operand->type) > 1 &&
           needs_box(builder->ssa->target, operand->type);
}

static SsaValue *build_node(Builder *builder, Ir *node) {
    switch (node->op) {
    case IR_NAME:
    case IR_GLOBAL:
    case IR_DEREF:
    case IR_FIELD:
    case IR_FIELD_POINTER:
    case IR_INDEX:
        return build_access(builder, node);
    case IR_ADDRESS:
        return build_address(builder, node->left);
    case IR_SLICE:
        return build_slicing(builder, node);
    case IR_SLICE_TO_ARRAY:
    case IR_SLICE_TO_ARRAY_POINTER:
        return build_array_conversion(builder, node);
    case IR_CONSTANT:
        return build_constant(builder, node);
    case IR_BLANK:
    case IR_NIL:
    case IR_TYPE:
        return ssa_constant(builder->ssa, SSA_OTHER, 0);
    case IR_UNARY:
        return build_unary(builder, node);
    case IR_BINARY:
        return build_binary(builder, node);
    case IR_CONVERT:
    case IR_CONVERT_NOP:
        return build_conversion(builder, node);
    case IR_STRUCT_LITERAL:
    case IR_ARRAY_LITERAL:
        return build_value_literal(builder, node);
    case IR_POINTER_LITERAL:
        return build_pointer_literal(builder, node);
    case IR_SLICE_LITERAL:
        return build_slice_literal(builder, node);
    case IR_STRING_TO_BYTES:
        return build_bytes(builder, node);
    case IR_CLOSURE:
        return build_closure(builder, node->function);
    case IR_CALL:
    case IR_CALL_INTERFACE:
    case IR_CALL_RUNTIME:
        return build_call(builder, node);
    case IR_BUILTIN:
        return build_builtin(builder, node);
    case IR_INLINED_CALL:
        return node->body.count ? build_value(builder, node->body.items[0]) : emit_int(builder, 0);
    case IR_CONVERT_INTERFACE:
        return build_unknown(builder, node, boxing_calls(builder, node->left));
    case IR_ASSERT:
        return build_unknown(builder, node, type_is_interface(node->type));
    case IR_FUNCTION:
    case IR_METHOD:
    case IR_DYNAMIC_TYPE:
    case IR_INTERFACE_METHOD:
    case IR_FIELD_KEY:
    case IR_KEY:
        return build_unknown(builder, node, false);
    case IR_CONCAT:
    case IR_RECEIVE:
    case IR_METHOD_VALUE:
    case IR_INDEX_MAP:
    case IR_BYTES_TO_STRING:
    case IR_RUNES_TO_STRING:
    case IR_RUNE_TO_STRING:
    case IR_STRING_TO_RUNES:
    case IR_MAP_LITERAL:
        return build_unknown(builder, node, true);
    default:
        builder->doubt = INTERNAL_ERROR("an expression whose checks it cannot follow");
        return emit_opaque(builder, node->type, NULL);
    }
}

SsaValue *build_value(Builder *builder, Ir *node) {
    SsaValue *value = map_get(&builder->evaluated, node);
    if (value)
        return value;
    value = build_node(builder, node);
    if (!value->source && value->op != SSA_CONSTANT)
        value->source = node;
    return value;
}

SsaValue *build_expression(Builder *builder, Ir *node) {
    build_calls(builder, node);
    return build_value(builder, node);
}
