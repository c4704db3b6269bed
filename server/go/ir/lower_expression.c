#include "go/ir/lowering.h"

static bool is_qualified_name(const Lowering *lowering, const Ast *node) {
    if (node->kind != AST_SELECTOR || node->pair.left->kind != AST_NAME)
        return false;
    const Object *object = fact_at(lowering, node->pair.left)->object;
    return object && object->kind == OBJECT_PACKAGE;
}

const Ast *referring_name(const Lowering *lowering, const Ast *node) {
    node = ast_unparen(node);
    if (node->kind == AST_NAME)
        return node;
    if (is_qualified_name(lowering, node))
        return node->pair.right;
    if (node->kind != AST_INDEX || ast_unparen(node->apply.operand)->kind == AST_INDEX)
        return NULL;
    const Ast *name = referring_name(lowering, node->apply.operand);
    return name && fact_at(lowering, name)->object->kind == OBJECT_FUNC ? name : NULL;
}

const Ast *selected_method(const Lowering *lowering, const Ast *node) {
    if (node->kind == AST_INDEX)
        node = ast_unparen(node->apply.operand);
    if (node->kind != AST_SELECTOR || is_qualified_name(lowering, node))
        return NULL;
    const Selection *selection = fact_at(lowering, node)->selection;
    return selection && selection->kind != SELECTION_FIELD ? node : NULL;
}

static Ir *lower_reference(Lowering *lowering, const Ast *node, const Ast *name) {
    Object *object = fact_at(lowering, name)->object;
    IrPlace place = place_of(lowering, node);
    if (object->kind == OBJECT_FUNC)
        return lower_function_value(lowering, node, name);
    if (object->kind == OBJECT_NIL)
        return ir_new(&lowering->builder, IR_NIL, place, lower_type_of(lowering, node));
    if (!object->is_global)
        return ir_name(&lowering->builder, map_get(&lowering->variables, object), place);
    Ir *global = ir_new(&lowering->builder, IR_GLOBAL, place, object_type(object));
    global->object = object;
    return global;
}

static Ir *lower_selector(Lowering *lowering, const Ast *node) {
    const Selection *selection = fact_at(lowering, node)->selection;
    if (selection->kind == SELECTION_METHOD_VALUE)
        return lower_method_value(lowering, node);
    if (selection->kind == SELECTION_METHOD_EXPRESSION)
        return lower_method_expression(lowering, node);
    Ir *value = lower_expression(lowering, node->pair.left);
    for (uint32_t i = 0; i < selection->member.path.count; i++) {
        uint32_t index = selection->member.path.items[i];
        value = ir_field(&lowering->builder, value, index, place_of(lowering, node));
        value->is_implicit = i + 1 < selection->member.path.count;
    }
    return value;
}

static Ir *lower_index(Lowering *lowering, const Ast *node) {
    const Ast *method = selected_method(lowering, node);
    if (method)
        return lower_selector(lowering, method);
    IrPlace place = place_of(lowering, node);
    const Type *core = type_core(written_type(lowering, node->apply.operand));
    Type *key = core && core->kind == TYPE_MAP ? core->key : NULL;
    Ir *operand = lower_expression(lowering, node->apply.operand);
    Ir *index = lower_as(lowering, node->apply.arguments.items[0], key);
    TypeKind kind = type_underlying(operand->type)->kind;
    if (kind == TYPE_POINTER)
        operand = ir_implicit(ir_deref(&lowering->builder, operand, place));
    return ir_binary(&lowering->builder, kind == TYPE_MAP ? IR_INDEX_MAP : IR_INDEX, place,
                     lower_type_of(lowering, node), operand, index);
}

static Ir *lower_slice(Lowering *lowering, const Ast *node) {
    const IrBuilder *builder = &lowering->builder;
    IrPlace place = place_of(lowering, node);
    Ir *operand = lower_expression(lowering, node->slice.operand);
    if (type_underlying(operand->type)->kind == TYPE_ARRAY)
        operand = ir_implicit(ir_address(builder, operand, place));
    Ir *slice = ir_unary(builder, IR_SLICE, place, lower_type_of(lowering, node), operand);
    ir_add(builder, &slice->list, lower_optional(lowering, node->slice.low));
    ir_add(builder, &slice->list, lower_optional(lowering, node->slice.high));
    ir_add(builder, &slice->list, lower_optional(lowering, node->slice.max));
    return slice;
}

static Ir *lower_assertion(Lowering *lowering, const Ast *node) {
    const IrBuilder *builder = &lowering->builder;
    IrPlace place = place_of(lowering, node);
    Type *interface = written_type(lowering, node->pair.left);
    Ir *operand = lower_expression(lowering, node->pair.left);
    Ir *asserted = lower_type_operand(lowering, node->pair.right, interface);
    Ir *assertion = ir_unary(builder, IR_ASSERT, place, asserted->type, operand);
    if (asserted->op == IR_DYNAMIC_TYPE) {
        ir_add(builder, &assertion->list, runtime_type(lowering, interface, place));
        ir_add(builder, &assertion->list, asserted->left);
    }
    return assertion;
}

static Ir *lower_unary(Lowering *lowering, const Ast *node) {
    const IrBuilder *builder = &lowering->builder;
    IrPlace place = place_of(lowering, node);
    Ir *operand = lower_expression(lowering, node->operand);
    if (node->op == OP_AND)
        return ir_address(builder, operand, place);
    if (node->op == OP_MUL)
        return ir_deref(builder, operand, place);
    IrOp op = node->op == OP_RECEIVE ? IR_RECEIVE : IR_UNARY;
    Ir *unary = ir_unary(builder, op, place, lower_type_of(lowering, node), operand);
    unary->operation = node->op;
    return unary;
}

static Ir *concatenate(const IrBuilder *builder, Ir *left, Ir *right, Type *type, IrPlace place) {
    IrList parts = left->op == IR_CONCAT ? left->list : ir_list_of(builder, left);
    if (right->op == IR_CONCAT)
        ir_add_all(builder, &parts, right->list);
    else
        ir_add(builder, &parts, right);
    return ir_with_list(builder, IR_CONCAT, place, type, parts);
}

// The type at which two values are compared: the one that the other can be assigned to.
static Type *comparison_type(const Lowering *lowering, const Ast *left, const Ast *right) {
    Type *left_type = written_type(lowering, left);
    Type *right_type = written_type(lowering, right);
    if (type_is_untyped(left_type))
        return right_type;
    if (type_is_untyped(right_type))
        return left_type;
    return type_assignable(left_type, right_type, NULL) ? right_type : left_type;
}

static Ir *lower_binary(Lowering *lowering, const Ast *node) {
    bool is_equality = node->op == OP_EQUAL || node->op == OP_NOT_EQUAL;
    Type *common =
        is_equality ? comparison_type(lowering, node->pair.left, node->pair.right) : NULL;
    Ir *left = lower_as(lowering, node->pair.left, common);
    Ir *right = lower_as(lowering, node->pair.right, common);
    Type *type = lower_type_of(lowering, node);
    IrPlace place = place_of(lowering, node);
    if (node->op == OP_ADD && type_is(type, CLASS_STRING))
        return concatenate(&lowering->builder, left, right, type, place);
    Ir *binary = ir_binary(&lowering->builder, IR_BINARY, place, type, left, right);
    binary->operation = node->op;
    return binary;
}

Ir *lower_expression(Lowering *lowering, const Ast *node) {
    node = ast_unparen(node);
    const Fact *fact = fact_at(lowering, node);
    if (fact->mode == MODE_CONSTANT) {
        Ir *constant = ir_new(&lowering->builder, IR_CONSTANT, place_of(lowering, node),
                              lower_type(lowering, fact->type));
        constant->constant = fact->constant;
        return constant;
    }
    const Ast *name = referring_name(lowering, node);
    if (name)
        return lower_reference(lowering, node, name);
    switch (node->kind) {
    case AST_COMPOSITE:
        return lower_composite(lowering, node);
    case AST_FUNC_LITERAL:
        return lower_func_literal(lowering, node);
    case AST_SELECTOR:
        return lower_selector(lowering, node);
    case AST_INDEX:
        return lower_index(lowering, node);
    case AST_SLICE:
        return lower_slice(lowering, node);
    case AST_ASSERT:
        return lower_assertion(lowering, node);
    case AST_CALL:
        return lower_call(lowering, node);
    case AST_UNARY:
        return lower_unary(lowering, node);
    default:
        return lower_binary(lowering, node);
    }
}

Ir *lower_optional(Lowering *lowering, const Ast *node) {
    return node ? lower_expression(lowering, node) : NULL;
}

static Ir *convert_implicitly(Lowering *lowering, Ir *value, Type *type, Type *target,
                              IrPlace place) {
    if (!target || type == target)
        return value;
    if (type_is_untyped(type) && (value->op == IR_NIL || !type_is_interface(target))) {
        value->type = lower_type(lowering, target);
        return value;
    }
    if (type_identical(type, target))
        return value;
    Type *shaped = lower_type(lowering, target);
    return ir_implicit(ir_convert(&lowering->builder, value, shaped, false, place));
}

Ir *lower_as(Lowering *lowering, const Ast *node, Type *target) {
    return convert_implicitly(lowering, lower_expression(lowering, node),
                              written_type(lowering, node), target, place_of(lowering, node));
}

Types types_of_objects(Lowering *lowering, Objects objects) {
    Types types = {0};
    for (uint32_t i = 0; i < objects.count; i++)
        arena_push(lowering->builder.arena, &types, objects.items[i]->type);
    return types;
}

IrList spread_values(Lowering *lowering, Ir *source, Types types, Types targets, IrPlace place) {
    const IrBuilder *builder = &lowering->builder;
    bool is_call = source->op == IR_CALL || source->op == IR_CALL_INTERFACE;
    Ir *assignment = ir_new(builder, is_call ? IR_ASSIGN_RESULTS : IR_ASSIGN_COMMA_OK, place, NULL);
    assignment->defines = true;
    assignment->body = ir_list_of(builder, source);
    IrList values = {0};
    for (uint32_t i = 0; i < types.count; i++) {
        Type *type = lower_type(lowering, types.items[i]);
        IrVariable *temporary = ir_variable(builder, IR_LOCAL, NULL, type, place);
        ir_add(builder, &assignment->init, ir_declare(builder, temporary, place));
        ir_add(builder, &assignment->list, ir_name(builder, temporary, place));
        Ir *value = convert_implicitly(lowering, ir_name(builder, temporary, place), types.items[i],
                                       targets.items[i], place);
        // The assignment runs as part of the first value, and a bare name cannot carry it.
        if (i == 0 && value->op == IR_NAME)
            value = ir_implicit(ir_unary(builder, IR_CONVERT_NOP, place, value->type, value));
        if (i == 0)
            ir_add(builder, &value->init, assignment);
        ir_add(builder, &values, value);
    }
    return values;
}

IrList lower_values(Lowering *lowering, AstList nodes, Types targets, IrPlace place) {
    if (nodes.count == 1 && targets.count > 1) {
        Type *type = written_type(lowering, nodes.items[0]);
        Type *comma_ok[] = {type, type_basic(TYPE_UNTYPED_BOOL)};
        Types types = type->kind == TYPE_TUPLE ? types_of_objects(lowering, type->fields)
                                               : (Types){comma_ok, 2, 2};
        Ir *source = lower_expression(lowering, nodes.items[0]);
        return spread_values(lowering, source, types, targets, place);
    }
    IrList values = {0};
    for (uint32_t i = 0; i < nodes.count; i++)
        ir_add(&lowering->builder, &values, lower_as(lowering, nodes.items[i], targets.items[i]));
    return values;
}
