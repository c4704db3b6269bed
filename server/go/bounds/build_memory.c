// Loads and stores, cut into the pieces that the compiler cuts them into. The pieces decide which
// later loads can see through them.
#include "go/bounds/builder.h"
#include "go/ir/shape.h"

static Contents contents_of(const Builder *builder, Type *type) {
    if (!type_has_pointers(type))
        return CONTENTS_NO_POINTER;
    return builder_size(builder, type) == builder->ssa->target->word_size ? CONTENTS_ONE_POINTER
                                                                          : CONTENTS_MIXED;
}

static SsaValue *emit_write(Builder *builder, SsaOp op, SsaValue *first, SsaValue *second) {
    SsaValue *write = emit(builder, op, SSA_MEMORY, first, second);
    ssa_add_argument(builder->ssa, write, slot_read(builder, &builder->memory));
    write->source = builder->at;
    slot_write(builder, &builder->memory, write);
    return write;
}

SsaValue *emit_call(Builder *builder, SsaValue *operand) {
    return emit_write(builder, SSA_CALL, operand, NULL);
}

// Checks of two types are not merged, and so neither is what is loaded through them.
SsaValue *emit_nil_check(Builder *builder, Ir *written, SsaValue *pointer) {
    return emit_numbered(builder, SSA_NIL_CHECK, SSA_OTHER, pointer_has_shape(builder, written),
                         pointer, slot_read(builder, &builder->memory));
}

SsaValue *emit_offset(Builder *builder, SsaValue *pointer, int64_t offset) {
    return emit_numbered(builder, SSA_OFFSET, SSA_OTHER, offset, pointer, NULL);
}

SsaValue *emit_field_address(Builder *builder, SsaValue *address, Type *type, uint32_t index) {
    return emit_offset(builder, address, type_field_offset(builder->ssa->target, type, index));
}

// Loads of two types are not merged, such as those of a []T in a caller and in its generic callee.
SsaValue *emit_load(Builder *builder, SsaValue *address, Type *type) {
    static const char shaped;
    const void *identity = type_has_shape(type) ? &shaped : NULL;
    type = type_underlying(type);
    if (type->kind == TYPE_STRUCT && builder_follows_type(builder, type)) {
        SsaValue *tuple = emit(builder, SSA_TUPLE, SSA_OTHER, NULL, NULL);
        for (uint32_t i = 0; i < type->fields.count; i++) {
            ssa_add_argument(builder->ssa, tuple,
                             emit_load(builder, emit_field_address(builder, address, type, i),
                                       type->fields.items[i]->type));
        }
        return tuple;
    }
    SsaValue *load =
        emit_numbered(builder, SSA_LOAD, builder_type(builder, type), builder_size(builder, type),
                      address, slot_read(builder, &builder->memory));
    load->contents = contents_of(builder, type);
    load->identity = identity;
    return load;
}

static void store_piece(Builder *builder, SsaOp op, SsaValue *address, SsaValue *value,
                        int64_t size, Contents contents) {
    SsaValue *write = emit_write(builder, op, address, value);
    write->number = size;
    write->contents = contents;
}

static bool is_on_stack(const SsaValue *address) {
    while (address->op == SSA_OFFSET || address->op == SSA_ELEMENT)
        address = address->arguments.items[0];
    return address->op == SSA_LOCAL;
}

// The length and capacity go before the pointer, which may need a write barrier.
static void store_header(Builder *builder, SsaValue *address, Type *type, SsaValue *value) {
    int64_t word = builder->ssa->target->word_size;
    store_piece(builder, SSA_STORE, emit_offset(builder, address, word),
                emit_measure(builder, SSA_LENGTH, value, type), word, CONTENTS_NO_POINTER);
    if (type->kind == TYPE_SLICE) {
        store_piece(builder, SSA_STORE, emit_offset(builder, address, 2 * word),
                    emit_measure(builder, SSA_CAPACITY, value, type), word, CONTENTS_NO_POINTER);
    }
    store_piece(builder, SSA_STORE, address, emit(builder, SSA_DATA, SSA_OTHER, value, NULL), word,
                CONTENTS_MIXED);
}

static void store_large(Builder *builder, SsaValue *address, Type *type, SsaValue *value) {
    SsaValue *source = value && value->op == SSA_LOAD ? value->arguments.items[0] : value;
    bool is_zero = !value || value->op == SSA_CONSTANT;
    store_piece(builder, is_zero ? SSA_ZERO : SSA_MOVE, address, is_zero ? NULL : source,
                builder_size(builder, type), contents_of(builder, type));
}

void emit_store(Builder *builder, SsaValue *address, Type *type, SsaValue *value) {
    type = type_underlying(type);
    if (builder_size(builder, type) == 0)
        return;
    if (!builder_follows_type(builder, type)) {
        store_large(builder, address, type, value);
        return;
    }
    value = value ? value : emit_zero(builder, type);
    if (value->op == SSA_TUPLE && type->kind == TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->fields.count; i++)
            emit_store(builder, emit_field_address(builder, address, type, i),
                       type->fields.items[i]->type, value->arguments.items[i]);
    } else if ((type->kind == TYPE_SLICE || type->kind == TYPE_STRING) && !is_on_stack(address)) {
        store_header(builder, address, type, value);
    } else {
        store_piece(builder, SSA_STORE, address, value, builder_size(builder, type),
                    contents_of(builder, type));
    }
}

void emit_define(Builder *builder, Type *type) {
    if (type_has_pointers(type))
        emit_write(builder, SSA_DEFINE, NULL, NULL);
}

SsaValue *address_of_variable(Builder *builder, IrVariable *variable) {
    SsaValue *address = map_get(&builder->addresses, variable);
    if (!address) {
        address = emit(builder, SSA_LOCAL, SSA_OTHER, NULL, NULL);
        address->identity = variable;
    }
    return address;
}
