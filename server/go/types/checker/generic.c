// Instantiating generic types and functions, with type arguments that are given or inferred.
#include "go/types/checker/checker.h"
#include "go/types/infer.h"

bool operand_is_generic(const Operand *x) {
    if (x->mode == MODE_VALUE)
        return x->type->kind == TYPE_FUNC && x->type->func.type_params.count > 0;
    if (x->mode != MODE_TYPE)
        return false;
    const Type *type = x->type;
    return x->object || (type->kind == TYPE_NAMED && type->named.origin == type &&
                         type->named.type_params.count > type->named.implicit_count);
}

// Empty if one is invalid.
static Types check_type_args(Checker *c, AstList nodes) {
    Types args = {arena_new_array(c->arena, Type *, nodes.count), nodes.count, nodes.count};
    for (uint32_t i = 0; i < nodes.count; i++) {
        args.items[i] = check_value_type(c, nodes.items[i]);
        if (!type_is_valid(args.items[i]))
            args.count = 0;
    }
    return args;
}

static bool check_satisfies(Checker *c, const Ast *site, Type *arg, Type *constraint) {
    Buffer cause = {0};
    bool is_satisfied = type_satisfies(arg, constraint, &cause);
    if (!is_satisfied)
        check_error(c, site, "%s", cause.data);
    else if (!check_allows(c, 20) && !type_implements(arg, constraint, NULL))
        check_version(c, site, 20, "%t to satisfy comparable", arg);
    buffer_free(&cause);
    return is_satisfied;
}

// `site` is the AST_INDEX that spells out the first arguments, or else where errors go.
static void check_constraints(Checker *c, const Ast *site, Types params, Types args) {
    for (uint32_t i = 0; i < params.count && !c->resolving; i++) {
        Type *constraint = params.items[i]->param.constraint;
        if (!constraint || type_is_flawed(constraint) || type_is_flawed(args.items[i]))
            continue;
        bool is_spelled = site->kind == AST_INDEX && i < site->apply.arguments.count;
        if (!check_satisfies(c, is_spelled ? site->apply.arguments.items[i] : site, args.items[i],
                             type_substitute(c->arena, constraint, params, args)))
            return;
    }
}

void check_instantiate_type(Checker *c, Operand *x, const Ast *node) {
    if (operand_is_valid(x) && !operand_is_generic(x))
        check_reject(c, x, "invalid operation: %e (%t is not a generic type)", node, x->type);
    if (!operand_is_valid(x)) {
        check_use_all(c, node->apply.arguments);
        return;
    }
    check_version(c, node, 18, "type instantiation");
    Object *alias = x->object;
    Object *object = alias ? alias : x->type->named.object;
    Types params = declared_type_params(object);
    Types args = check_type_args(c, node->apply.arguments);
    x->object = NULL;
    if (args.count == 0) {
        x->mode = MODE_INVALID;
    } else if (args.count != params.count) {
        check_reject(c, x, "%s type arguments for type %s: have %d, want %d",
                     args.count < params.count ? "not enough" : "too many", object->name,
                     (int)args.count, (int)params.count);
    } else {
        x->type = alias ? type_substitute(c->arena, x->type, params, args)
                        : type_instantiate(c->arena, x->type, args);
        if (type_is_too_complex(x->type)) {
            check_reject(c, x, "this instance of %s is too complex to analyse", object->name);
            return;
        }
        check_constraints(c, node, params, args);
        check_record_flows(c, node, params, args);
    }
}

// Records the instance on every node from the whole expression down to the function's name.
static void record_instance(Checker *c, const Ast *node, Type *signature, Types args) {
    while (c->facts) {
        c->facts[node->id].type = signature;
        if (node->kind == AST_PAREN) {
            node = node->operand;
        } else if (node->kind == AST_INDEX) {
            node = node->apply.operand;
        } else if (node->kind == AST_SELECTOR) {
            node = node->pair.right;
        } else {
            c->facts[node->id].type_args = arena_copy(c->arena, &args, sizeof args);
            return;
        }
    }
}

static void instantiate(Checker *c, Operand *x, Types args) {
    Types params = x->type->func.type_params;
    x->type = type_instantiate(c->arena, x->type, args);
    x->type_args = (Types){0};
    if (type_is_too_complex(x->type)) {
        check_reject(c, x, "this instance of %e is too complex to analyse", x->expr);
        x->type = type_basic(TYPE_INVALID);
        return;
    }
    for (uint32_t i = 0; i < args.count; i++)
        check_sound(c, args.items[i]);
    check_constraints(c, ast_unparen(x->expr), params, args);
    check_record_flows(c, x->expr, params, args);
    record_instance(c, x->expr, x->type, args);
}

void check_instantiate_function(Checker *c, Operand *x, const Ast *node) {
    check_version(c, node, 18, "function instantiation");
    uint32_t wanted = x->type->func.type_params.count;
    bool is_repeated = x->type_args.count > 0;
    Types args = check_type_args(c, node->apply.arguments);
    if (is_repeated) {
        check_reject(c, x, "cannot index %o", x);
    } else if (args.count == 0) {
        x->mode = MODE_INVALID;
    } else if (args.count > wanted) {
        check_error(c, node->apply.arguments.items[wanted],
                    "got %d type arguments but %e has %d type parameters", (int)args.count, x->expr,
                    (int)wanted);
        x->mode = MODE_INVALID;
    } else if (args.count == wanted) {
        x->expr = node;
        instantiate(c, x, args);
    } else {
        x->type_args = args;
    }
}

static void reject_generic(Checker *c, Operand *x) {
    check_reject(c, x, "cannot use generic %s %e without instantiation",
                 x->mode == MODE_TYPE ? "type" : "function", x->expr);
}

void check_infer_from_target(Checker *c, Operand *x, Type *target) {
    if (!operand_is_generic(x))
        return;
    if (target)
        target = check_rules(c)->infers_in_every_assignment ? type_core(target)
                                                            : type_underlying(target);
    bool has_target = target && target->kind == TYPE_FUNC;
    if (x->mode == MODE_TYPE || (!has_target && x->type_args.count == 0)) {
        reject_generic(c, x);
        return;
    }
    Inference inference = {
        .viewer = c->package, .type_params = x->type->func.type_params, .type_args = x->type_args};
    if (has_target)
        check_version(c, x->expr, 21, "%s instantiated function in assignment",
                      x->type_args.count > 0 ? "partially" : "implicitly");
    if (has_target ? infer_assignment(c->arena, &inference, x->type, target, text_of("variable"))
                   : infer_call(c->arena, &inference))
        instantiate(c, x, inference.type_args);
    else
        check_reject(c, x, "%s", inference.error);
}

bool check_infer_call(Checker *c, Operand *callee, const Ast *call, Operands args, Types params) {
    bool is_generic = operand_is_generic(callee);
    Inference inference = {.viewer = c->package,
                           .language_version = c->decl->file->language_version,
                           .type_params = is_generic ? callee->type->func.type_params : (Types){0},
                           .type_args = callee->type_args,
                           .arguments = arena_new_array(&c->scratch, InferArgument, args.count),
                           .argument_count = args.count};
    if (is_generic && callee->type_args.count == 0)
        check_version(c, call, 18, "implicit function instantiation");
    for (uint32_t i = 0; i < args.count; i++) {
        const Operand *arg = &args.items[i];
        inference.arguments[i] = (InferArgument){params.items[i], arg->type, arg->type_args,
                                                 go_decl_text(c->decl, arg->expr->span)};
        if (operand_is_generic(arg) && arg->type_args.count == 0)
            check_version(c, arg->expr, 21, "implicitly instantiated function as argument");
    }
    if (!infer_call(c->arena, &inference)) {
        Span span =
            inference.culprit < 0 ? span_of_anchor(call) : args.items[inference.culprit].expr->span;
        check_error_at(c, span, "in call to %e, %s", callee->expr, inference.error);
        return false;
    }
    if (is_generic)
        instantiate(c, callee, inference.type_args);
    for (uint32_t i = 0; i < args.count; i++)
        if (operand_is_generic(&args.items[i]))
            instantiate(c, &args.items[i], inference.arguments[i].type_args);
    return operand_is_valid(callee);
}
