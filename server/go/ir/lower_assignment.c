#include "go/ir/lowering.h"

// A package-level `_` is a variable with a type, to which its value is converted.
static const Object *declared_object(const Lowering *lowering, const Ast *node) {
    const Fact *fact = fact_at(lowering, node);
    if (node->kind != AST_NAME || !fact->is_definition || !fact->object)
        return NULL;
    return fact->object->is_global || !ast_is_blank(node) ? fact->object : NULL;
}

Ir *lower_target(Lowering *lowering, const Ast *node, IrVariables *declared) {
    node = ast_unparen(node);
    const Object *object = declared_object(lowering, node);
    if (!object && ast_is_blank(node))
        return ir_new(&lowering->builder, IR_BLANK, place_of(lowering, node), NULL);
    if (object && !object->is_global)
        arena_push(lowering->builder.arena, declared, declare_variable(lowering, IR_LOCAL, object));
    return lower_expression(lowering, node);
}

static bool names_one_of(const Ir *target, IrVariables variables) {
    for (uint32_t i = 0; target->op == IR_NAME && i < variables.count; i++)
        if (variables.items[i] == target->variable)
            return true;
    return false;
}

void declare_targets(Lowering *lowering, Ir *statement, IrList targets, IrVariables declared) {
    const IrBuilder *builder = &lowering->builder;
    statement->defines = declared.count > 0;
    for (uint32_t i = 0; i < targets.count; i++) {
        Ir *target = targets.items[i];
        if (names_one_of(target, declared))
            ir_add(builder, &statement->init, ir_declare(builder, target->variable, target->place));
        else
            ir_note_reassigned(target);
    }
}

Ir *finish_assignment(Lowering *lowering, IrList targets, IrList values, IrVariables declared,
                      IrPlace place) {
    Ir *assignment = ir_new(&lowering->builder, IR_ASSIGN, place, NULL);
    if (targets.count == 1) {
        assignment->left = targets.items[0];
        assignment->right = values.items[0];
    } else {
        assignment->op = IR_ASSIGN_LIST;
        assignment->list = targets;
        assignment->body = values;
    }
    declare_targets(lowering, assignment, targets, declared);
    for (uint32_t i = 0; i < targets.count; i++)
        if (names_one_of(targets.items[i], declared))
            targets.items[i]->variable->value = values.items[i];
    return assignment;
}

// At package level `v, ok = x` has no temporaries, and the conversions of its values come too late
// for escape analysis.
static bool is_direct_comma_ok(const Lowering *lowering, AstList targets, AstList values) {
    return lowering->builder.function->kind == IR_INITIALIZER && targets.count == 2 &&
           values.count == 1 && written_type(lowering, values.items[0])->kind != TYPE_TUPLE;
}

void lower_assignment(Lowering *lowering, AstList targets, AstList values, IrPlace place,
                      IrList *out) {
    const IrBuilder *builder = &lowering->builder;
    IrVariables declared = {0};
    IrList lowered = {0};
    Types types = {0};
    for (uint32_t i = 0; i < targets.count; i++) {
        Ir *target = lower_target(lowering, targets.items[i], &declared);
        ir_add(builder, &lowered, target);
        arena_push(builder->arena, &types,
                   target->op == IR_BLANK ? NULL : written_type(lowering, targets.items[i]));
    }
    if (is_direct_comma_ok(lowering, targets, values)) {
        Ir *assignment = ir_with_list(builder, IR_ASSIGN_COMMA_OK, place, NULL, lowered);
        assignment->body = ir_list_of(builder, lower_expression(lowering, values.items[0]));
        ir_add(builder, out, assignment);
        return;
    }
    if (values.count) {
        IrList sources = lower_values(lowering, values, types, place);
        ir_add(builder, out, finish_assignment(lowering, lowered, sources, declared, place));
        return;
    }
    for (uint32_t i = 0; i < declared.count; i++)
        ir_add(builder, out, ir_define(builder, declared.items[i], NULL, place));
}
