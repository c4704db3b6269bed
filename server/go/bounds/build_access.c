// Variables, fields, elements and slices of them: where the checks come from.
#include "go/bounds/builder.h"

static Check *emit_check(Builder *builder, SsaOp op, const Ir *node, const Ir *index_source,
                         SsaValue *index, SsaValue *length) {
    Check *check = arena_new(builder->ssa->arena, Check);
    builder->at = node;
    *check = (Check){.node = node,
                     .index_source = index_source,
                     .is_against_capacity = length->op == SSA_CAPACITY,
                     .test = emit(builder, op, SSA_BOOLEAN, index, length),
                     .is_in_loop = builder->loop_depth > 0};
    check->test->source = node;
    check->block = emit_requirement(builder, check->test);
    check->block->check = check;
    arena_push(builder->ssa->arena, &builder->ssa->checks, check);
    return check;
}

static SsaValue *build_index_value(Builder *builder, Ir *index) {
    return emit_resize(builder, build_value(builder, index), index->type, ssa_int(builder->ssa));
}

static bool small_constant(const Ir *node, int64_t *value) {
    return integer_of(node, value) && *value >= INT32_MIN && *value <= INT32_MAX;
}

// One more than the highest value that the index's type and its outermost operation allow, if the
// compiler's front end sees that; else 0.
static uint64_t apparent_ceiling(const Builder *builder, const Ir *index) {
    SsaType type = builder_type(builder, index->type);
    int64_t bits = 8 * (int64_t)type.size;
    int64_t number = 0;
    if (small_constant(index, &number))
        return (uint64_t)number + 1;
    Operator operation = index->op == IR_BINARY ? index->operation : OP_NONE;
    bool has_constant = operation != OP_NONE && small_constant(index->right, &number);
    if (operation == OP_AND && (has_constant || small_constant(index->left, &number)) &&
        number >= 0)
        return (uint64_t)number + 1;
    if (type.is_signed)
        return 0;
    if (has_constant && operation == OP_REM)
        return (uint64_t)number;
    if (has_constant && operation == OP_DIV)
        bits -= bits_length((uint64_t)number) - 1;
    if (has_constant && operation == OP_SHIFT_RIGHT)
        bits -= number;
    return bits > 62 ? 0 : UINT64_C(1) << (bits > 0 ? bits : 0);
}

static bool is_apparently_within(const Builder *builder, const Ir *index, const SsaValue *length) {
    uint64_t ceiling = apparent_ceiling(builder, index);
    return length->op == SSA_CONSTANT && ceiling > 0 && ceiling <= (uint64_t)length->number;
}

static SsaValue *build_element_address(Builder *builder, Ir *node) {
    Type *type = type_underlying(type_default(node->left->type));
    bool is_array = type->kind == TYPE_ARRAY;
    SsaValue *base =
        is_array ? build_address(builder, node->left) : build_value(builder, node->left);
    SsaValue *index = build_index_value(builder, node->right);
    SsaValue *length = NULL;
    if (is_array)
        length = emit_int(builder, type->length);
    else if (node->left->op == IR_CONSTANT)
        length = base->arguments.items[1];
    else
        length = emit_measure(builder, SSA_LENGTH, base, type);
    if (!is_apparently_within(builder, node->right, length))
        emit_check(builder, SSA_IN_BOUNDS, node, node->right, index, length);
    if (!is_array)
        base = emit(builder, SSA_DATA, SSA_OTHER, base, NULL);
    return emit_numbered(builder, SSA_ELEMENT, SSA_OTHER, builder_size(builder, node->type), base,
                         index);
}

static SsaValue *build_field_address(Builder *builder, Ir *node) {
    SsaValue *base = node->op == IR_FIELD
                         ? build_address(builder, node->left)
                         : emit_nil_check(builder, node->left, build_value(builder, node->left));
    return emit_field_address(builder, base, ir_field_owner(node), node->field);
}

static SsaValue *build_global_address(Builder *builder, const Ir *node) {
    SsaValue *address = emit(builder, SSA_GLOBAL, SSA_OTHER, NULL, NULL);
    address->identity = node->object ? (const void *)node->object : node;
    return address;
}

static SsaValue *build_temporary_address(Builder *builder, Ir *node) {
    SsaValue *value = build_value(builder, node);
    if (value->op == SSA_LOAD)
        return value->arguments.items[0];
    SsaValue *address = emit(builder, SSA_LOCAL, SSA_OTHER, NULL, NULL);
    address->identity = node;
    emit_store(builder, address, node->type, value);
    return address;
}

SsaValue *build_address(Builder *builder, Ir *node) {
    if (map_get(&builder->evaluated, node) || slot_of_expression(builder, node))
        return build_temporary_address(builder, node);
    switch (node->op) {
    case IR_NAME:
        return address_of_variable(builder, node->variable);
    case IR_GLOBAL:
        return build_global_address(builder, node);
    case IR_DEREF:
        return emit_nil_check(builder, node->left, build_value(builder, node->left));
    case IR_FIELD:
    case IR_FIELD_POINTER:
        return build_field_address(builder, node);
    case IR_INDEX:
        return build_element_address(builder, node);
    case IR_CONVERT_NOP:
        return build_address(builder, node->left);
    default:
        return build_temporary_address(builder, node);
    }
}

Slot *slot_of_expression(Builder *builder, Ir *node) {
    if (node->op == IR_NAME)
        return slot_of(builder, node->variable);
    Slot *owner = node->op == IR_FIELD ? slot_of_expression(builder, node->left) : NULL;
    return owner && owner->fields.count ? owner->fields.items[node->field] : NULL;
}

bool is_in_memory(Builder *builder, Ir *node) {
    if (node->op == IR_FIELD || (node->op == IR_INDEX && kind_of(node->left->type) == TYPE_ARRAY))
        return !builder_follows_type(builder, node->left->type) ||
               is_in_memory(builder, node->left);
    if (node->op == IR_NAME)
        return !slot_of(builder, node->variable);
    return node->op == IR_GLOBAL || node->op == IR_DEREF || node->op == IR_FIELD_POINTER ||
           node->op == IR_INDEX;
}

void build_sole_index(Builder *builder, Ir *node) {
    SsaValue *index = build_index_value(builder, node->right);
    if (!is_apparently_within(builder, node->right, emit_int(builder, 1)))
        emit_check(builder, SSA_IN_BOUNDS, node, node->right, index, emit_int(builder, 1));
}

// The IR has no true values for the variables that steer a loop over a function.
static bool is_loop_state(const Ir *node) {
    const char *name = node->op == IR_NAME ? node->variable->name : NULL;
    return name && name[0] == '#' && name[1] != 'r' && type_is(node->type, CLASS_INTEGER);
}

SsaValue *build_access(Builder *builder, Ir *node) {
    if (is_loop_state(node))
        return emit_opaque(builder, node->type, NULL);
    Slot *slot = slot_of_expression(builder, node);
    if (slot)
        return slot_read(builder, slot);
    if (is_in_memory(builder, node))
        return emit_load(builder, build_address(builder, node), node->type);
    SsaValue *whole = build_value(builder, node->left);
    if (node->op == IR_INDEX)
        build_sole_index(builder, node);
    return whole->op == SSA_TUPLE && node->op == IR_FIELD ? whole->arguments.items[node->field]
                                                          : emit_opaque(builder, node->type, whole);
}

// The pointer, length and capacity of what is sliced.
static void take_apart(Builder *builder, Ir *written, SsaValue *operand, Type *type,
                       SsaValue *parts[3]) {
    if (type->kind == TYPE_POINTER) {
        parts[0] = emit_nil_check(builder, written, operand);
        parts[1] = parts[2] = emit_int(builder, type_underlying(type->element)->length);
        return;
    }
    parts[0] = emit(builder, SSA_DATA, SSA_OTHER, operand, NULL);
    parts[1] = parts[2] = emit_measure(builder, SSA_LENGTH, operand, type);
    if (type->kind == TYPE_SLICE)
        parts[2] = emit_measure(builder, SSA_CAPACITY, operand, type);
}

static bool is_left_out(const Ir *low) {
    int64_t number = 0;
    return !low || (integer_of(low, &number) && number == 0);
}

SsaValue *build_slicing(Builder *builder, Ir *node) {
    Ir **written = node->list.items;
    Type *type = type_underlying(type_default(node->left->type));
    SsaValue *operand = build_value(builder, node->left);
    if (type->kind != TYPE_POINTER && is_left_out(written[0]) && !written[1])
        return operand;
    SsaValue *parts[3];
    take_apart(builder, node->left, operand, type, parts);
    SsaValue *limits[] = {emit_int(builder, 0), parts[1], parts[2], parts[2]};
    for (int i = 0; i < 3; i++)
        if (written[i])
            limits[i] = build_index_value(builder, written[i]);
    for (int i = 2; i >= 0; i--) {
        if (!written[i] || limits[i] == limits[i + 1] || ssa_is(limits[i], 0))
            continue;
        Check *check =
            emit_check(builder, SSA_IN_SLICE_BOUNDS, node, written[i], limits[i], limits[i + 1]);
        check->length_source = i < 2 ? written[i + 1] : NULL;
    }
    SsaType word = ssa_int(builder->ssa);
    SsaValue *length = emit(builder, SSA_SUBTRACT, word, limits[1], limits[0]);
    SsaValue *capacity =
        limits[1] == limits[2] ? length : emit(builder, SSA_SUBTRACT, word, limits[2], limits[0]);
    SsaValue *data =
        ssa_is(limits[0], 0) ? parts[0] : emit(builder, SSA_PURE, SSA_OTHER, parts[0], limits[0]);
    return emit_slice(builder, data, length, type->kind == TYPE_STRING ? NULL : capacity);
}

SsaValue *build_array_conversion(Builder *builder, Ir *node) {
    bool gives_pointer = node->op == IR_SLICE_TO_ARRAY_POINTER;
    Type *array = type_underlying(gives_pointer ? element_of(node->type) : node->type);
    SsaValue *slice = build_value(builder, node->left);
    emit_check(builder, SSA_IN_SLICE_BOUNDS, node, NULL, emit_int(builder, array->length),
               emit_measure(builder, SSA_LENGTH, slice, node->left->type));
    SsaValue *data = emit(builder, SSA_DATA, SSA_OTHER, slice, NULL);
    return gives_pointer ? data : emit_load(builder, data, array);
}

bool is_same_path(const Ir *left, const Ir *right) {
    if (left->op != right->op)
        return false;
    if (left->op == IR_NAME || left->op == IR_GLOBAL)
        return left->op == IR_NAME ? left->variable == right->variable
                                   : left->object == right->object;
    if (left->op == IR_FIELD || left->op == IR_FIELD_POINTER)
        return left->field == right->field && is_same_path(left->left, right->left);
    if (left->op == IR_CONSTANT)
        return constant_compare(left->constant, OP_EQUAL, right->constant);
    if (left->op == IR_INDEX)
        return is_same_path(left->left, right->left) && is_same_path(left->right, right->right);
    return left->op == IR_DEREF && is_same_path(left->left, right->left);
}
