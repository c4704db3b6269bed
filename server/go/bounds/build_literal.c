// Composite literals. The compiler makes room first, and then evaluates and stores one element at a
// time, so each store comes between the loads of the others. That is followed only where an element
// has a check, as it takes the escapes of the function.
#include "go/bounds/builder.h"

static bool find_index(void *context, Ir *node) {
    bool *is_found = context;
    *is_found |= node->op == IR_INDEX;
    return !*is_found;
}

static bool has_check(Ir *literal) {
    bool is_found = false;
    ir_walk(literal, find_index, &is_found);
    return is_found;
}

static SsaValue *emit_temporary(Builder *builder, const Ir *literal, Type *type) {
    SsaValue *address = emit(builder, SSA_LOCAL, SSA_OTHER, NULL, NULL);
    address->identity = literal;
    emit_define(builder, type);
    emit_store(builder, address, type, NULL);
    return address;
}

// For a literal whose address is taken.
static SsaValue *emit_room(Builder *builder, const Ir *literal, Type *type) {
    builder->at = literal;
    return storage_escapes(builder->storage, literal->place)
               ? emit_opaque(builder, NULL, emit_call(builder, NULL))
               : emit_temporary(builder, literal, type);
}

static bool is_filled_in_place(const Builder *builder, const Ir *node) {
    return (node->op == IR_STRUCT_LITERAL || node->op == IR_ARRAY_LITERAL) &&
           !map_get(&builder->evaluated, node);
}

static void fill(Builder *builder, SsaValue *address, const Ir *literal);

static void fill_part(Builder *builder, SsaValue *address, Type *type, Ir *part) {
    if (is_filled_in_place(builder, part)) {
        fill(builder, address, part);
        return;
    }
    SsaValue *value = build_value(builder, part);
    builder->at = part;
    emit_store(builder, address, type, value);
}

static void fill(Builder *builder, SsaValue *address, const Ir *literal) {
    Type *type = type_underlying(literal->type);
    int64_t index = 0;
    for (uint32_t i = 0; i < literal->list.count; i++, index++) {
        Ir *entry = literal->list.items[i];
        if (entry->op == IR_FIELD_KEY) {
            fill_part(builder, emit_field_address(builder, address, type, entry->field),
                      type->fields.items[entry->field]->type, entry->right);
            continue;
        }
        if (entry->op == IR_KEY)
            integer_of(entry->left, &index);
        uint64_t offset = (uint64_t)index * (uint64_t)builder_size(builder, type->element);
        fill_part(builder, emit_offset(builder, address, (int64_t)offset), type->element,
                  element_value(entry));
    }
}

static SsaValue *build_tuple(Builder *builder, const Ir *literal) {
    SsaValue *tuple = emit_zero(builder, literal->type);
    for (uint32_t i = 0; i < literal->list.count; i++) {
        const Ir *entry = literal->list.items[i];
        tuple->arguments.items[entry->field] = build_value(builder, entry->right);
    }
    return tuple;
}

SsaValue *build_value_literal(Builder *builder, Ir *literal) {
    bool is_followed = builder_follows_type(builder, literal->type);
    if (literal->op == IR_STRUCT_LITERAL && (is_followed || !literal->list.count))
        return build_tuple(builder, literal);
    if (is_followed || !has_check(literal))
        return build_unknown(builder, literal, false);
    SsaValue *address = emit_temporary(builder, literal, literal->type);
    fill(builder, address, literal);
    return emit_load(builder, address, literal->type);
}

SsaValue *build_pointer_literal(Builder *builder, Ir *node) {
    if (!is_filled_in_place(builder, node->left) || !has_check(node))
        return build_unknown(builder, node, true);
    SsaValue *address = emit_room(builder, node, node->left->type);
    fill(builder, address, node->left);
    return address;
}

static SsaValue *build_elements(Builder *builder, Ir *literal, int64_t length) {
    bool is_checked = has_check(literal);
    if (!is_checked && length != 1)
        return build_unknown(builder, literal, true);
    Type *element = element_of(literal->type);
    SsaValue *array = is_checked ? emit_room(builder, literal, element)
                                 : emit_temporary(builder, literal, element);
    fill(builder, array, literal);
    return array;
}

SsaValue *build_slice_literal(Builder *builder, Ir *literal) {
    int64_t length = literal_length(literal);
    SsaValue *size = emit_int(builder, length);
    return emit_slice(builder, build_elements(builder, literal, length), size, size);
}
