// Calls and conversions.
#include <utf8proc.h>

#include "go/types/checker/checker.h"

enum {
    REPLACEMENT_CHARACTER = 0xFFFD
};

static const Constant *string_of_rune(Checker *c, const Constant *value) {
    int64_t rune = 0;
    if (!constant_int64(value, &rune) || rune != (int32_t)rune ||
        !utf8proc_codepoint_valid((int32_t)rune))
        rune = REPLACEMENT_CHARACTER;
    uint8_t *bytes = arena_allocate(c->arena, sizeof(int32_t));
    size_t size = (size_t)utf8proc_encode_char((int32_t)rune, bytes);
    return constant_from_string(c->arena, (Text){(const char *)bytes, size});
}

// NULL if the constant is no value of that underlying type.
static const Constant *convert_constant(Checker *c, const Operand *x, Type *underlying) {
    if (type_is(x->type, CLASS_INTEGER) && type_is(underlying, CLASS_STRING))
        return string_of_rune(c, x->constant);
    return check_representation(c, x->constant, underlying);
}

static bool is_constant_class(Type *type) {
    return type_is(type, CLASS_BOOLEAN | CLASS_NUMERIC | CLASS_STRING);
}

static bool constant_converts_to_param(Checker *c, const Operand *x, Type *param) {
    uint32_t count = type_term_count(param);
    for (uint32_t i = 0; i < count; i++) {
        Type *term = type_term(param, i);
        if (is_constant_class(term) ? !convert_constant(c, x, term)
                                    : !type_convertible(type_default(x->type), term, NULL))
            return false;
    }
    return count > 0;
}

static bool converts(Checker *c, Operand *x, Type *target, Buffer *cause) {
    if (x->is_nil)
        return type_has_nil(target);
    if (x->mode == MODE_CONSTANT && target->kind == TYPE_PARAM)
        return constant_converts_to_param(c, x, target);
    return type_convertible(type_default(x->type), target, cause);
}

static void convert_to_constant(Checker *c, Operand *x, Type *target) {
    const Constant *value = convert_constant(c, x, type_underlying(target));
    if (value) {
        if (type_is(x->type, CLASS_STRING) == type_is(target, CLASS_STRING))
            check_settle(c, x->expr, target);
        *x = (Operand){.mode = MODE_CONSTANT, .type = target, .constant = value};
    } else if (type_is(x->type, CLASS_INTEGER) && type_is(target, CLASS_INTEGER)) {
        Buffer digits = {0};
        constant_print(&digits, x->constant);
        check_reject(c, x, "constant %s overflows %t", buffer_finish(&digits, &c->scratch), target);
    } else {
        check_reject(c, x, "cannot convert %o to type %t", x, target);
    }
}

static void check_conversion_version(Checker *c, const Operand *x, Type *target) {
    TypeKind kind = type_underlying(target)->kind;
    if (type_underlying(x->type)->kind != TYPE_SLICE)
        return;
    if (kind == TYPE_ARRAY)
        check_version(c, x->expr, 20, "cannot convert %o to type %t: conversion of slice to array",
                      x, target);
    else if (kind == TYPE_POINTER)
        check_version(c, x->expr, 17,
                      "cannot convert %o to type %t: conversion of slice to array pointer", x,
                      target);
}

void check_conversion(Checker *c, Operand *x, Type *target) {
    bool is_constant = x->mode == MODE_CONSTANT;
    if (is_constant && target->kind != TYPE_PARAM && is_constant_class(target)) {
        convert_to_constant(c, x, target);
        return;
    }
    Buffer cause = {0};
    if (converts(c, x, target, &cause)) {
        check_conversion_version(c, x, target);
        bool takes_target = x->is_nil || (!is_constant && !type_is_interface(target));
        check_settle(c, x->expr, takes_target ? target : type_default(x->type));
        *x = (Operand){.mode = MODE_VALUE, .type = target};
    } else {
        check_reject(c, x, "cannot convert %o to type %t%s%s", x, target,
                     cause.size > 0 ? ": " : "", cause.size > 0 ? cause.data : "");
    }
    buffer_free(&cause);
}

static void check_conversion_call(Checker *c, Operand *x, const Ast *node) {
    Type *target = x->type;
    AstList args = node->apply.arguments;
    x->mode = MODE_INVALID;
    if (args.count != 1) {
        check_use_all(c, args);
        if (args.count == 0)
            check_error(c, node, "missing argument in conversion to %t", target);
        else
            check_error(c, args.items[args.count - 1], "too many arguments in conversion to %t",
                        target);
        return;
    }
    check_element_value(c, x, args.items[0], NULL);
    check_infer_from_target(c, x, target);
    const TypeSet *set = type_is_interface(target) ? type_set(target) : NULL;
    if (!operand_is_valid(x))
        return;
    if (set && (set->has_terms || set->is_comparable)) {
        check_error(c, node,
                    "cannot use interface %t in conversion (contains specific type constraints or "
                    "is comparable)",
                    target);
        x->mode = MODE_INVALID;
    } else if (node->has_dots) {
        check_reject(c, x, "invalid use of ... in conversion to %t", target);
    } else {
        check_conversion(c, x, target);
    }
}

static bool spreads_last(const Type *signature, const Ast *call) {
    return signature->func.is_variadic && !call->has_dots;
}

static Type *param_type(const Type *signature, const Ast *call, uint32_t index) {
    Objects params = signature->func.params;
    if (spreads_last(signature, call) && index + 1 >= params.count)
        return array_last(&params)->type->element;
    return params.items[index]->type;
}

// After a syntax error, not even their number can be trusted.
static bool has_garbled_params(const Type *signature) {
    Objects params = signature->func.params;
    for (uint32_t i = 0; i < params.count; i++) {
        GoDecl *decl = params.items[i]->place.decl;
        if (!type_is_valid(params.items[i]->type) && (!decl || go_decl_tree(decl)->is_garbled))
            return true;
    }
    return false;
}

static bool check_argument_count(Checker *c, const Type *signature, const Ast *call,
                                 Operands args) {
    const Ast *callee = call->apply.operand;
    Objects params = signature->func.params;
    if (call->has_dots && !signature->func.is_variadic) {
        check_error(c, call, "cannot use ... in call to non-variadic %e", callee);
        return false;
    }
    if (call->has_dots && args.count > call->apply.arguments.count) {
        check_error(c, call, "cannot use ... with %d-valued %e", (int)args.count,
                    args.items[0].expr);
        return false;
    }
    if (spreads_last(signature, call) ? args.count + 1 >= params.count : args.count == params.count)
        return true;
    bool has_excess = args.count > params.count;
    if (has_garbled_params(signature)) {
        check_doubt(c, "it calls a function whose declaration has an error");
        return false;
    }
    Span span = span_of_closer(call);
    if (args.count > 0)
        span = args.items[has_excess ? params.count : args.count - 1].expr->span;
    check_error_at(c, span, "%s arguments in call to %e\n\t%s",
                   has_excess ? "too many" : "not enough", callee,
                   check_have_want(c, args, call->has_dots, params, signature->func.is_variadic));
    return false;
}

static bool infer_if_generic(Checker *c, Operand *callee, const Ast *call, Operands args) {
    bool is_generic = operand_is_generic(callee);
    for (uint32_t i = 0; i < args.count; i++)
        is_generic |= operand_is_generic(&args.items[i]);
    if (!is_generic)
        return true;
    Types params = {0};
    for (uint32_t i = 0; i < args.count; i++)
        arena_push(&c->scratch, &params, param_type(callee->type, call, i));
    return check_infer_call(c, callee, call, args, params);
}

// Leaves a generic callee generic if the arguments do not tell its instance.
void check_arguments(Checker *c, Operand *callee, const Ast *call, Operands args) {
    for (uint32_t i = 0; i < args.count; i++)
        if (!operand_is_valid(&args.items[i]))
            return;
    if (!check_argument_count(c, callee->type, call, args) ||
        !infer_if_generic(c, callee, call, args))
        return;
    for (uint32_t i = 0; i < args.count; i++)
        check_argument(c, &args.items[i], param_type(callee->type, call, i), call);
}

static void take_results(Checker *c, Operand *x, Objects results) {
    *x = (Operand){.mode = results.count > 0 ? MODE_VALUE : MODE_NO_VALUE, .is_statement = true};
    if (results.count == 1) {
        x->type = results.items[0]->type;
        return;
    }
    x->type = type_new(c->arena, TYPE_TUPLE);
    x->type->fields = results;
}

static void check_function_call(Checker *c, Operand *x, const Ast *node) {
    check_single(c, x);
    Type *signature = operand_is_valid(x) ? type_core(x->type) : NULL;
    if (!signature || signature->kind != TYPE_FUNC) {
        if (operand_is_valid(x))
            check_reject(c, x, "invalid operation: cannot call %o: %t is not a function", x,
                         x->type);
        check_use_all(c, node->apply.arguments);
        return;
    }
    x->type = signature;
    check_arguments(c, x, node, check_values(c, node->apply.arguments));
    c->has_call = true;
    if (!operand_is_valid(x))
        return;
    bool is_unknown = operand_is_generic(x);
    take_results(c, x, x->type->func.results);
    if (is_unknown && type_is_parameterized(x->type))
        x->mode = MODE_INVALID;
}

void check_call(Checker *c, Operand *x, const Ast *node) {
    check_raw(c, x, node->apply.operand);
    if (x->mode == MODE_TYPE)
        check_infer_from_target(c, x, NULL);
    if (x->mode == MODE_TYPE)
        check_conversion_call(c, x, node);
    else if (x->mode == MODE_BUILTIN)
        check_builtin(c, x, node);
    else
        check_function_call(c, x, node);
}
