#include "go/ir/lowering.h"

static uint32_t field_index(const Type *structure, Name name) {
    uint32_t index = 0;
    while (structure->fields.items[index]->name != name)
        index++;
    return index;
}

static Ir *lower_field_element(Lowering *lowering, const Type *structure, const Ast *element,
                               uint32_t position) {
    bool is_keyed = element->kind == AST_KEY_VALUE;
    const Ast *start = is_keyed ? element->pair.left : element;
    Ir *key = ir_new(&lowering->builder, IR_FIELD_KEY, place_of(lowering, start), NULL);
    key->is_implicit = !is_keyed;
    const Selection *promoted = is_keyed ? fact_at(lowering, element)->selection : NULL;
    if (promoted)
        key->field = promoted->member.path.items[0];
    else
        key->field = is_keyed ? field_index(structure, start->name) : position;
    const Object *field = promoted ? promoted->member.object : structure->fields.items[key->field];
    key->right = lower_as(lowering, is_keyed ? element->pair.right : element, field->type);
    return key;
}

static Ir *lower_element(Lowering *lowering, const Type *container, const Ast *element) {
    if (element->kind != AST_KEY_VALUE)
        return lower_as(lowering, element, container->element);
    Type *key_type = container->kind == TYPE_MAP ? container->key : NULL;
    Ir *key = lower_as(lowering, element->pair.left, key_type);
    Ir *value = lower_as(lowering, element->pair.right, container->element);
    IrPlace place = place_of(lowering, element->pair.left);
    return ir_binary(&lowering->builder, IR_KEY, place, NULL, key, value);
}

static IrOp literal_op(TypeKind kind) {
    switch (kind) {
    case TYPE_STRUCT:
        return IR_STRUCT_LITERAL;
    case TYPE_ARRAY:
        return IR_ARRAY_LITERAL;
    case TYPE_SLICE:
        return IR_SLICE_LITERAL;
    default:
        return IR_MAP_LITERAL;
    }
}

Ir *lower_composite(Lowering *lowering, const Ast *node) {
    const IrBuilder *builder = &lowering->builder;
    IrPlace place = place_of(lowering, node);
    Type *type = written_type(lowering, node);
    bool has_elided_address = type_core(type)->kind == TYPE_POINTER;
    if (has_elided_address)
        type = type_core(type)->element;
    const Type *core = type_core(type);
    Ir *literal = ir_new(builder, literal_op(core->kind), place, lower_type(lowering, type));
    for (uint32_t i = 0; i < node->composite.elements.count; i++) {
        const Ast *element = node->composite.elements.items[i];
        ir_add(builder, &literal->list,
               core->kind == TYPE_STRUCT ? lower_field_element(lowering, core, element, i)
                                         : lower_element(lowering, core, element));
    }
    return has_elided_address ? ir_address(builder, literal, place) : literal;
}
