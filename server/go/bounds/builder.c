#include "go/bounds/builder.h"

enum {
    MOST_FOLLOWED_WORDS = 4 // and fields
};

int64_t builder_size(const Builder *builder, Type *type) {
    return type_size(builder->ssa->target, type_default(type));
}

SsaType builder_type(const Builder *builder, Type *type) {
    if (!type || type->kind == TYPE_TUPLE)
        return SSA_OTHER;
    if (type_is(type, CLASS_BOOLEAN))
        return SSA_BOOLEAN;
    if (!type_is(type, CLASS_INTEGER))
        return SSA_OTHER;
    return (SsaType){KIND_INTEGER, (uint8_t)builder_size(builder, type),
                     type_is(type, CLASS_SIGNED)};
}

bool builder_follows_type(const Builder *builder, Type *type) {
    type = type_underlying(type);
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_STRUCT)
        return true;
    int64_t size = builder_size(builder, type);
    if (size == 0 || size > (int64_t)MOST_FOLLOWED_WORDS * builder->ssa->target->word_size)
        return false;
    if (type->kind == TYPE_ARRAY)
        return type->length == 1 && builder_follows_type(builder, type->element);
    for (uint32_t i = 0; i < type->fields.count; i++) {
        Type *field = type->fields.items[i]->type;
        if (builder_size(builder, field) > 0 && !builder_follows_type(builder, field))
            return false;
    }
    return type->fields.count <= MOST_FOLLOWED_WORDS;
}

SsaValue *emit(Builder *builder, SsaOp op, SsaType type, SsaValue *first, SsaValue *second) {
    return ssa_value(builder->ssa, builder->block, op, type, first, second);
}

SsaValue *emit_numbered(Builder *builder, SsaOp op, SsaType type, int64_t number, SsaValue *first,
                        SsaValue *second) {
    SsaValue *value = emit(builder, op, type, first, second);
    value->number = number;
    return value;
}

SsaValue *emit_int(Builder *builder, int64_t number) {
    return ssa_constant(builder->ssa, ssa_int(builder->ssa), number);
}

// A tuple of the fields of a followed struct, each made by `make`; NULL for any other type.
static SsaValue *emit_fields(Builder *builder, Type *type, SsaValue *operand, bool is_zero) {
    if (!type || kind_of(type) != TYPE_STRUCT || !builder_follows_type(builder, type))
        return NULL;
    SsaValue *tuple = emit(builder, SSA_TUPLE, SSA_OTHER, NULL, NULL);
    Objects fields = type_underlying(type)->fields;
    for (uint32_t i = 0; i < fields.count; i++) {
        Type *field = fields.items[i]->type;
        ssa_add_argument(builder->ssa, tuple,
                         is_zero ? emit_zero(builder, field)
                                 : emit_opaque(builder, field, operand));
    }
    return tuple;
}

SsaValue *emit_opaque(Builder *builder, Type *type, SsaValue *operand) {
    SsaValue *tuple = emit_fields(builder, type, operand, false);
    return tuple ? tuple : emit(builder, SSA_OPAQUE, builder_type(builder, type), operand, NULL);
}

SsaValue *emit_zero(Builder *builder, Type *type) {
    SsaValue *tuple = emit_fields(builder, type, NULL, true);
    return tuple ? tuple : ssa_constant(builder->ssa, builder_type(builder, type), 0);
}

SsaValue *emit_less(Builder *builder, SsaValue *left, SsaValue *right, bool is_signed) {
    return emit_numbered(builder, SSA_LESS, SSA_BOOLEAN, is_signed, left, right);
}

SsaValue *emit_resize(Builder *builder, SsaValue *value, Type *from, SsaType to) {
    SsaType type = builder_type(builder, from);
    if (type.size == to.size)
        return value;
    if (type.size > to.size)
        return emit(builder, SSA_TRUNCATE, to, value, NULL);
    return emit_numbered(builder, SSA_EXTEND, to, type.is_signed, value, NULL);
}

SsaValue *emit_measure(Builder *builder, SsaOp op, SsaValue *slice, Type *type) {
    int64_t size = kind_of(type) == TYPE_SLICE ? builder_size(builder, element_of(type)) : 0;
    return emit_numbered(builder, op, ssa_int(builder->ssa), size, slice, NULL);
}

SsaValue *emit_slice(Builder *builder, SsaValue *data, SsaValue *length, SsaValue *capacity) {
    SsaValue *slice = emit(builder, SSA_SLICE, SSA_OTHER, data, length);
    ssa_add_argument(builder->ssa, slice, capacity);
    return slice;
}

void emit_entry(Builder *builder, SsaBlock *block) {
    ssa_connect(builder->ssa, builder->block, block);
    builder->block = block;
}

void emit_jump(Builder *builder, SsaBlock *target) {
    ssa_connect(builder->ssa, builder->block, target);
    builder->block = ssa_block(builder->ssa);
}

void emit_branch(Builder *builder, SsaValue *condition, SsaBlock *yes, SsaBlock *no) {
    builder->block->control = condition;
    builder->block->source = builder->at;
    ssa_connect(builder->ssa, builder->block, yes);
    emit_jump(builder, no);
}

void emit_exit(Builder *builder) {
    builder->block->control = slot_read(builder, &builder->memory);
    builder->block = ssa_block(builder->ssa);
}

SsaBlock *emit_requirement(Builder *builder, SsaValue *condition) {
    Ssa *ssa = builder->ssa;
    SsaBlock *test = builder->block;
    SsaBlock *failure = ssa_block(ssa);
    failure->control = slot_read(builder, &builder->memory);
    test->control = condition;
    test->source = builder->at;
    builder->block = ssa_block(ssa);
    ssa_connect(ssa, test, builder->block);
    ssa_connect(ssa, test, failure);
    slot_write(builder, &builder->memory, failure->control);
    return test;
}

SsaValue *emit_choice(Builder *builder, SsaValue *condition, SsaValue *yes, SsaValue *no) {
    SsaBlock *arms[] = {ssa_block(builder->ssa), ssa_block(builder->ssa)};
    SsaBlock *after = ssa_block(builder->ssa);
    Slot *chosen = slot_create(builder, yes->type);
    emit_branch(builder, condition, arms[0], arms[1]);
    for (int i = 0; i < 2; i++) {
        builder->block = arms[i];
        slot_write(builder, chosen, i ? no : yes);
        emit_entry(builder, after);
    }
    return slot_read(builder, chosen);
}
