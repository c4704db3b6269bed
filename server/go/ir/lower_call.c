#include <string.h>

#include "go/ir/lowering.h"

static const Object *called_object(const Lowering *lowering, const Ast *call) {
    const Ast *name = referring_name(lowering, call->apply.operand);
    return name ? fact_at(lowering, name)->object : NULL;
}

static bool is_conversion(const Lowering *lowering, const Ast *call) {
    return fact_at(lowering, ast_unparen(call->apply.operand))->mode == MODE_TYPE;
}

bool is_builtin_call(const Lowering *lowering, const Ast *node, Builtin builtin) {
    if (node->kind != AST_CALL || is_conversion(lowering, node))
        return false;
    const Object *object = called_object(lowering, node);
    return object && object->kind == OBJECT_BUILTIN && object->builtin == builtin;
}

Ir *call_runtime(Lowering *lowering, IrHelper helper, Ir *argument, IrPlace place) {
    Ir *call = ir_new(&lowering->builder, IR_CALL_RUNTIME, place, NULL);
    call->helper = helper;
    if (argument)
        ir_add(&lowering->builder, &call->list, argument);
    return call;
}

// The constant as a value of `type`, or NULL if that takes more than a change of type.
static const Constant *constant_as(Arena *arena, const Constant *value, Type *type) {
    switch (constant_kind(value)) {
    case CONSTANT_BOOL:
        return type_is(type, CLASS_BOOLEAN) ? value : NULL;
    case CONSTANT_STRING:
        return type_is(type, CLASS_STRING) ? value : NULL;
    default:
        if (!type_is(type, CLASS_NUMERIC))
            return NULL;
        return constant_convert(arena, value,
                                type_is(type, CLASS_INTEGER) ? CONSTANT_INT
                                : type_is(type, CLASS_FLOAT) ? CONSTANT_FLOAT
                                                             : CONSTANT_COMPLEX);
    }
}

// `T(1)`, where T is a type parameter. Returns whether nothing is left to convert.
static bool convert_in_place(Lowering *lowering, Ir *operand, Type *shaped) {
    if (operand->op != IR_CONSTANT || !ir_rules(operand->place)->converts_constants_first)
        return false;
    const Constant *value = constant_as(lowering->builder.arena, operand->constant, shaped);
    if (value) {
        operand->constant = value;
        operand->type = shaped;
    }
    return value;
}

static Ir *lower_conversion(Lowering *lowering, const Ast *node) {
    const Ast *argument = node->apply.arguments.items[0];
    Type *from = written_type(lowering, argument);
    Type *to = written_type(lowering, node->apply.operand);
    Type *shaped = lower_type(lowering, to);
    Ir *operand = lower_expression(lowering, argument);
    if (to->kind == TYPE_PARAM && convert_in_place(lowering, operand, shaped))
        return ir_implicit(ir_unary(&lowering->builder, IR_CONVERT_NOP,
                                    place_of(lowering, argument), shaped, operand));
    if (operand->op == IR_NIL) {
        operand->type = shaped;
        from = to;
    }
    return ir_convert(&lowering->builder, operand, shaped, type_identical(from, to),
                      place_of(lowering, argument));
}

// Whether evaluating a node may have effects, by the front end's rough measure.
static bool find_effect(void *found, Ir *node) {
    bool is_allocation =
        node->op == IR_BUILTIN && (node->builtin == BUILTIN_NEW || node->builtin == BUILTIN_MAKE);
    if (node->op == IR_CALL || node->op == IR_CALL_INTERFACE || node->op == IR_RECEIVE ||
        (node->op == IR_BUILTIN && !is_allocation))
        *(bool *)found = true;
    return !*(bool *)found;
}

static Type *result_type(Lowering *lowering, Objects results) {
    if (results.count < 2)
        return results.count ? lower_type(lowering, results.items[0]->type) : NULL;
    Type *tuple = type_new(lowering->builder.arena, TYPE_TUPLE);
    tuple->fields = results;
    return lower_type(lowering, tuple);
}

Ir *finish_call(Lowering *lowering, Ir *callee, IrList arguments, const Type *signature,
                IrPlace place) {
    bool is_interface = callee->op == IR_INTERFACE_METHOD;
    Ir *call = ir_unary(&lowering->builder, is_interface ? IR_CALL_INTERFACE : IR_CALL, place,
                        result_type(lowering, signature->func.results), callee);
    call->list = arguments;
    // A callee with effects is evaluated first, into a temporary.
    Ir **evaluated = is_interface ? &callee->left : &call->left;
    bool has_effects = false;
    ir_walk(*evaluated, find_effect, &has_effects);
    if (has_effects)
        *evaluated = ir_temporary(&lowering->builder, *evaluated, place, &call->init);
    return call;
}

static uint32_t count_arguments(const Lowering *lowering, AstList arguments) {
    const Type *first = arguments.count == 1 ? written_type(lowering, arguments.items[0]) : NULL;
    return first && first->kind == TYPE_TUPLE ? first->fields.count : arguments.count;
}

static Ir *pack_variadic(Lowering *lowering, IrList extra, Type *slice, IrPlace place) {
    IrOp op = extra.count ? IR_SLICE_LITERAL : IR_NIL;
    Type *type = lower_type(lowering, slice);
    return ir_implicit(ir_with_list(&lowering->builder, op, place, type, extra));
}

static void lower_arguments(Lowering *lowering, const Ast *node, const Type *signature,
                            IrList *arguments) {
    const IrBuilder *builder = &lowering->builder;
    IrPlace place = place_of(lowering, node);
    Objects params = signature->func.params;
    bool is_packed = signature->func.is_variadic && !node->has_dots;
    uint32_t fixed = params.count - is_packed;
    Types targets = {0};
    for (uint32_t i = 0; i < count_arguments(lowering, node->apply.arguments); i++)
        arena_push(builder->arena, &targets,
                   i < fixed ? params.items[i]->type : params.items[fixed]->type->element);
    IrList values = lower_values(lowering, node->apply.arguments, targets, place);
    IrList extra = {0};
    for (uint32_t i = 0; i < values.count; i++)
        ir_add(builder, i < fixed ? arguments : &extra, values.items[i]);
    if (is_packed)
        ir_add(builder, arguments,
               pack_variadic(lowering, extra, params.items[fixed]->type, place));
}

IrList leading_arguments(const Lowering *lowering, Callee callee) {
    IrList arguments = {0};
    if (callee.receiver)
        ir_add(&lowering->builder, &arguments, callee.receiver);
    if (callee.dictionary)
        ir_add(&lowering->builder, &arguments, callee.dictionary);
    return arguments;
}

Callee lower_callee(Lowering *lowering, const Ast *node) {
    node = ast_unparen(node);
    const Ast *name = referring_name(lowering, node);
    if (name && fact_at(lowering, name)->object->kind == OBJECT_FUNC)
        return lower_function_callee(lowering, name, place_of(lowering, node));
    const Ast *method = selected_method(lowering, node);
    if (method && fact_at(lowering, method)->selection->kind == SELECTION_METHOD_VALUE)
        return lower_method_callee(lowering, method);
    return (Callee){.function = lower_expression(lowering, node)};
}

static bool is_get_g(const Object *object) {
    return object && object->kind == OBJECT_FUNC && !strcmp(object->name, "getg") &&
           !strcmp(object->package->path, "runtime");
}

Ir *lower_call(Lowering *lowering, const Ast *node) {
    if (is_conversion(lowering, node))
        return lower_conversion(lowering, node);
    const Object *object = called_object(lowering, node);
    if (object && object->kind == OBJECT_BUILTIN)
        return lower_builtin(lowering, node, object->builtin);
    if (is_get_g(object)) {
        Ir *call = call_runtime(lowering, HELPER_GET_G, NULL, place_of(lowering, node));
        call->type = lower_type_of(lowering, node);
        return call;
    }
    Callee callee = lower_callee(lowering, node->apply.operand);
    const Type *signature = type_core(written_type(lowering, node->apply.operand));
    IrList arguments = leading_arguments(lowering, callee);
    lower_arguments(lowering, node, signature, &arguments);
    return finish_call(lowering, callee.function, arguments, signature, place_of(lowering, node));
}
