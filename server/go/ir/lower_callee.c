// Functions and methods, as callees and as values. A generic callee is the shaped body with a
// dictionary. As a value it is its instance's wrapper, or, where there is none or the dictionary is
// known only at run time, a literal that binds it.
#include "go/ir/lowering.h"
#include "go/ir/method.h"

static Types lower_types(Lowering *lowering, Types types) {
    Types shaped = {0};
    for (uint32_t i = 0; i < types.count; i++)
        arena_push(lowering->builder.arena, &shaped, lower_type(lowering, types.items[i]));
    return shaped;
}

static Callee static_callee(Lowering *lowering, Object *function, Types type_args, Type *signature,
                            IrPlace place) {
    return (Callee){
        .function = ir_symbol(&lowering->builder, SYMBOL_SHAPED, function,
                              lower_types(lowering, type_args), signature, place),
        .dictionary = type_args.count ? dictionary_for(lowering, type_args, place) : NULL,
    };
}

Callee lower_function_callee(Lowering *lowering, const Ast *name, IrPlace place) {
    const Fact *fact = fact_at(lowering, name);
    Types type_args = symbol_type_params(fact->object).count ? *fact->type_args : (Types){0};
    Type *signature = type_args.count ? fact->type : object_type(fact->object);
    return static_callee(lowering, fact->object, type_args, lower_type(lowering, signature), place);
}

static const Member *member_of(const Lowering *lowering, const Ast *selector) {
    return &fact_at(lowering, selector)->selection->member;
}

// Those of the type that has the method, then the method's own.
static Types method_type_args(Lowering *lowering, const Ast *selector, const Type *holder) {
    const Types *own = fact_at(lowering, selector->pair.right)->type_args;
    if (!own)
        return holder->named.type_args;
    Types all = {0};
    for (uint32_t i = 0; i < holder->named.type_args.count; i++)
        arena_push(lowering->builder.arena, &all, holder->named.type_args.items[i]);
    for (uint32_t i = 0; i < own->count; i++)
        arena_push(lowering->builder.arena, &all, own->items[i]);
    return all;
}

// The method that a selector names, without a receiver.
static Callee unbound_method(Lowering *lowering, const Ast *selector) {
    const Member *member = member_of(lowering, selector);
    IrPlace place = place_of(lowering, selector);
    Type *holder = method_holder(written_type(lowering, selector->pair.left), member);
    Type *signature = lower_type_of(lowering, selector);
    if (holder->kind == TYPE_PARAM)
        return (Callee){.function = dictionary_word(lowering, signature, place)};
    if (type_is_interface(holder))
        return (Callee){.function = ir_new(&lowering->builder, IR_METHOD, place, signature)};
    return static_callee(lowering, member->object, method_type_args(lowering, selector, holder),
                         signature, place);
}

static Callee bound_method(Lowering *lowering, const Ast *selector) {
    Ir *operand = lower_expression(lowering, selector->pair.left);
    Ir *receiver = method_receiver(&lowering->builder, operand, member_of(lowering, selector),
                                   place_of(lowering, selector));
    Callee callee = unbound_method(lowering, selector);
    callee.receiver = receiver;
    return callee;
}

Callee lower_method_callee(Lowering *lowering, const Ast *selector) {
    Callee callee = bound_method(lowering, selector);
    Ir *method = callee.function;
    if (method->op != IR_METHOD || method->symbol)
        return callee;
    method->op = IR_INTERFACE_METHOD;
    method->left = callee.receiver;
    method->object = member_of(lowering, selector)->object;
    return (Callee){.function = method};
}

static bool is_known_statically(Callee callee) {
    bool is_symbol = callee.function->op == IR_FUNCTION || callee.function->op == IR_METHOD;
    if (!is_symbol || !callee.dictionary)
        return is_symbol;
    return callee.dictionary->op == IR_ADDRESS &&
           symbol_has_wrappers(callee.function->symbol->function);
}

// The callee as one value: for a generic, the wrapper of its instance.
static Ir *static_value_of(Lowering *lowering, Callee callee) {
    const Ir *shaped = callee.function;
    if (!callee.dictionary)
        return callee.function;
    return ir_symbol(&lowering->builder, SYMBOL_INSTANCE, shaped->symbol->function,
                     shaped->symbol->type_args, shaped->type, shaped->place);
}

// Makes the current function pass its parameters, from the `first` on, and return the results.
static void forward_to(Lowering *lowering, Callee callee, uint32_t first, const Type *signature) {
    const IrBuilder *builder = &lowering->builder;
    IrFunction *function = builder->function;
    IrPlace place = function->place;
    IrList arguments = leading_arguments(lowering, callee);
    for (uint32_t i = first; i < function->params.count; i++)
        ir_add(builder, &arguments, ir_name(builder, function->params.items[i], place));
    Ir *call = finish_call(lowering, callee.function, arguments, signature, place);
    Types results = types_of_objects(lowering, signature->func.results);
    IrList values = results.count > 1 ? spread_values(lowering, call, results, results, place)
                                      : ir_list_of(builder, call);
    ir_add(builder, &function->body,
           results.count ? ir_with_list(builder, IR_RETURN, place, NULL, values) : call);
}

void lower_instance_wrapper(Lowering *lowering, const IrSymbol *symbol) {
    const IrFunction *function = lowering->builder.function;
    Type *signature = object_type(symbol->function);
    Callee callee = static_callee(lowering, symbol->function, symbol->type_args,
                                  lower_type(lowering, signature), function->place);
    if (signature->func.receiver)
        callee.receiver = ir_name(&lowering->builder, function->params.items[0], function->place);
    forward_to(lowering, callee, callee.receiver ? 1 : 0, signature);
}

// Evaluates a part of the callee where the closure is made, and gives the closure its value.
static Ir *bind(Lowering *lowering, Ir *closure, Ir *value) {
    if (!value || value->op == IR_FUNCTION || value->op == IR_METHOD)
        return value;
    const IrBuilder *builder = &lowering->builder;
    IrPlace place = closure->place;
    Ir *temporary = ir_temporary(builder, value, place, &closure->init);
    temporary->variable->is_reassigned = !ir_rules(place)->defines_copy_temporaries;
    if (type_is_interface(value->type)) {
        Ir *table = ir_unary(builder, IR_UNARY, place, type_basic(TYPE_UINTPTR), temporary);
        ir_add(builder, &closure->init, ir_unary(builder, IR_CHECK_NIL, place, NULL, table));
    }
    return ir_name(&(IrBuilder){builder->arena, closure->function}, temporary->variable, place);
}

// `unbound` is the method of a method expression, whose receiver is the first parameter, or NULL.
static Ir *adapt(Lowering *lowering, const Ast *node, Callee callee, const Member *unbound) {
    const IrBuilder *builder = &lowering->builder;
    IrPlace place = place_of(lowering, node);
    Type *signature = written_type(lowering, node);
    Ir *closure = ir_closure(builder, IR_ADAPTER, lower_type(lowering, signature), place);
    callee.function = bind(lowering, closure, callee.function);
    callee.receiver = bind(lowering, closure, callee.receiver);
    callee.dictionary = bind(lowering, closure, callee.dictionary);

    // The signature's objects may be those of the very function that is being lowered.
    Map variables = lowering->variables;
    lowering->variables = (Map){.arena = builder->arena};
    enter_literal(lowering, closure);
    declare_signature_part(lowering, IR_PARAM, signature->func.params);
    declare_signature_part(lowering, IR_RESULT, signature->func.results);
    if (unbound) {
        Ir *first = ir_name(builder, closure->function->params.items[0], place);
        callee.receiver = method_receiver(builder, first, unbound, place);
    }
    forward_to(lowering, callee, unbound ? 1 : 0, signature);
    leave_literal(lowering);
    lowering->variables = variables;
    return closure;
}

Ir *lower_function_value(Lowering *lowering, const Ast *node, const Ast *name) {
    Callee callee = lower_function_callee(lowering, name, place_of(lowering, node));
    return is_known_statically(callee) ? static_value_of(lowering, callee)
                                       : adapt(lowering, node, callee, NULL);
}

Ir *lower_method_value(Lowering *lowering, const Ast *selector) {
    Callee callee = bound_method(lowering, selector);
    if (!is_known_statically(callee))
        return adapt(lowering, selector, callee, NULL);
    Ir *value = static_value_of(lowering, callee);
    value->op = IR_METHOD_VALUE;
    value->left = callee.receiver;
    return value;
}

// Whether `T.M` takes another receiver than M was declared with.
static bool changes_receiver(const Type *written, const Member *member) {
    const Object *receiver = object_type(method_origin(member->object))->func.receiver;
    bool takes_pointer = receiver && receiver->type->kind == TYPE_POINTER;
    return member->path.count || takes_pointer != (written->kind == TYPE_POINTER);
}

Ir *lower_method_expression(Lowering *lowering, const Ast *selector) {
    const Member *member = member_of(lowering, selector);
    Type *written = written_type(lowering, selector->pair.left);
    Callee callee = unbound_method(lowering, selector);
    if (written->kind == TYPE_PARAM)
        return callee.function;
    bool is_adapted = changes_receiver(written, member);
    if (!is_known_statically(callee) || (is_adapted && needs_dictionary(lowering, written)))
        return adapt(lowering, selector, callee, member);
    Ir *value = static_value_of(lowering, callee);
    value->is_adapted = is_adapted;
    return value;
}
