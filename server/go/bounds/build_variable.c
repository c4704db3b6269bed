// A block knows the last value that it gave each slot. A read of any other is left open until the
// whole graph stands, and is then traced back through the predecessors.
#include "go/bounds/builder.h"
#include "go/ir/shape.h"

Slot *slot_create(Builder *builder, SsaType type) {
    Slot *slot = arena_new(builder->ssa->arena, Slot);
    slot->type = type;
    return slot;
}

static Slot *slot_for_type(Builder *builder, const IrVariable *variable, Type *type) {
    Slot *slot = slot_create(builder, builder_type(builder, type));
    slot->variable = variable;
    if (kind_of(type) != TYPE_STRUCT || !builder_follows_type(builder, type))
        return slot;
    Objects fields = type_underlying(type)->fields;
    for (uint32_t i = 0; i < fields.count; i++)
        arena_push(builder->ssa->arena, &slot->fields,
                   slot_for_type(builder, variable, fields.items[i]->type));
    return slot;
}

bool may_be_aliased(const Builder *builder, const IrVariable *variable) {
    return variable->original->is_address_taken ||
           map_get(&builder->storage->shared, variable->original) ||
           (variable->storage == IR_RESULT && builder->has_defer);
}

Slot *slot_of(Builder *builder, IrVariable *variable) {
    Slot *slot = map_get(&builder->slots, variable);
    if (!slot) {
        slot = may_be_aliased(builder, variable) || !builder_follows_type(builder, variable->type)
                   ? &builder->memory
                   : slot_for_type(builder, variable, variable->type);
        map_put(&builder->slots, variable, slot);
    }
    return slot == &builder->memory ? NULL : slot;
}

static SsaValue *open_read(Builder *builder, SsaBlock *block, Slot *slot) {
    SsaValue *read = ssa_value(builder->ssa, block, SSA_VARIABLE, slot->type, NULL, NULL);
    read->identity = slot;
    arena_push(builder->ssa->arena, &builder->open, read);
    if (!map_get(&block->definitions, slot))
        map_put(&block->definitions, slot, read);
    return read;
}

SsaValue *slot_read(Builder *builder, Slot *slot) {
    if (slot->fields.count) {
        SsaValue *tuple = emit(builder, SSA_TUPLE, SSA_OTHER, NULL, NULL);
        for (uint32_t i = 0; i < slot->fields.count; i++)
            ssa_add_argument(builder->ssa, tuple, slot_read(builder, slot->fields.items[i]));
        return tuple;
    }
    SsaValue *value = slot->fixed ? slot->fixed : map_get(&builder->block->definitions, slot);
    return value ? value : open_read(builder, builder->block, slot);
}

static bool has_one_value(const IrVariable *variable) {
    if (!variable)
        return false;
    return variable->storage == IR_CAPTURE ||
           (!variable->is_reassigned && (variable->value || variable->storage == IR_PARAM));
}

void slot_write(Builder *builder, Slot *slot, SsaValue *value) {
    for (uint32_t i = 0; i < slot->fields.count; i++) {
        Slot *field = slot->fields.items[i];
        bool is_apart = value->op == SSA_TUPLE && value->arguments.count == slot->fields.count;
        slot_write(builder, field,
                   is_apart ? value->arguments.items[i]
                            : emit(builder, SSA_OPAQUE, field->type, value, NULL));
    }
    if (has_one_value(slot->variable))
        slot->fixed = value;
    else if (!slot->fields.count)
        map_put(&builder->block->definitions, slot, value);
}

bool pointer_has_shape(Builder *builder, Ir *pointer) {
    if (pointer->op == IR_INLINED_CALL)
        return pointer_has_shape(builder, pointer->body.items[0]);
    const Slot *slot = pointer->op == IR_NAME ? slot_of(builder, pointer->variable) : NULL;
    return slot && slot->assigned_in == builder->block ? slot->was_given_shape
                                                       : type_has_shape(pointer->type);
}

static SsaValue *value_at_end(Builder *builder, SsaBlock *last, Slot *slot) {
    SsaBlock *block = last;
    SsaValue *value = NULL;
    while (!(value = map_get(&block->definitions, slot)) && block->predecessors.count == 1)
        block = block->predecessors.items[0];
    if (!value)
        value = open_read(builder, block, slot);
    if (block != last)
        map_put(&last->definitions, slot, value);
    return value;
}

static void resolve(Builder *builder, SsaValue *read) {
    const SsaBlocks *predecessors = &read->block->predecessors;
    Slot *slot = (Slot *)read->identity;
    read->identity = NULL;
    read->op = predecessors->count ? SSA_PHI : SSA_OPAQUE;
    for (uint32_t i = 0; i < predecessors->count; i++)
        ssa_add_argument(builder->ssa, read, value_at_end(builder, predecessors->items[i], slot));
}

void slots_resolve(Builder *builder) {
    ssa_order(builder->ssa);
    for (uint32_t i = 0; i < builder->open.count; i++)
        if (builder->open.items[i]->block->order)
            resolve(builder, builder->open.items[i]);
}
