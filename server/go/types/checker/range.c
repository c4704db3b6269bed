// `for` statements with a range clause.
#include "go/types/checker/checker.h"

typedef struct Iteration {
    Type *types[2]; // of the values that each round gives
    uint32_t count;
    const char *fault; // why there is no iteration: "" if there is no more to say; else NULL
} Iteration;

// Why a function is no iterator, or NULL.
static const char *iterator_fault(const Type *function) {
    if (function->func.params.count != 1)
        return "wrong argument count";
    if (function->func.results.count != 0)
        return "unexpected results";
    const Type *yield = type_core(function->func.params.items[0]->type);
    if (!yield || yield->kind != TYPE_FUNC)
        return "argument is not func";
    if (yield->func.params.count > 2)
        return "yield func has too many parameters";
    if (yield->func.results.count != 1 || yield->func.results.items[0]->type->kind != TYPE_BOOL)
        return "yield func does not return bool";
    return NULL;
}

static Iteration iterate_function(Checker *c, const Type *function) {
    const char *fault = iterator_fault(function);
    if (fault)
        return (Iteration){
            .fault = check_format(c, ": func must be func(yield func(...) bool): %s", fault)};
    Type *yield = type_core(function->func.params.items[0]->type);
    if (yield->func.is_variadic && check_rules(c)->refuses_variadic_yield)
        return (Iteration){
            .fault = check_format(c, ": yield func of type %t cannot be variadic", yield)};
    Objects values = yield->func.params;
    Iteration iteration = {.count = values.count};
    for (uint32_t i = 0; i < values.count; i++)
        iteration.types[i] = values.items[i]->type;
    return iteration;
}

static Iteration iterate(Checker *c, const Operand *x) {
    Type *core = type_core(x->type);
    Type *integer = type_basic(TYPE_INT);
    if (!core)
        return (Iteration){.fault = ": no common underlying type"};
    if (core->kind == TYPE_POINTER && type_underlying(core->element)->kind == TYPE_ARRAY)
        core = type_underlying(core->element);
    if (type_is(core, CLASS_STRING))
        return (Iteration){{integer, type_rune()}, 2, NULL};
    if (type_is(core, CLASS_INTEGER)) {
        check_version(c, x->expr, 22, "cannot range over %o:", x);
        return (Iteration){{x->type}, 1, NULL};
    }
    switch (core->kind) {
    case TYPE_ARRAY:
    case TYPE_SLICE:
        return (Iteration){{integer, core->element}, 2, NULL};
    case TYPE_MAP:
        return (Iteration){{core->key, core->element}, 2, NULL};
    case TYPE_CHAN:
        if (core->direction == CHAN_SEND)
            return (Iteration){.fault = ": receive from send-only channel"};
        return (Iteration){{core->element}, 1, NULL};
    case TYPE_FUNC:
        check_version(c, x->expr, 23, "cannot range over %o:", x);
        if (c->body)
            c->body->checked.ranges_over_function = true;
        return iterate_function(c, core);
    default:
        return (Iteration){.fault = ""};
    }
}

static Iteration check_iteration(Checker *c, Operand *x, AstList variables) {
    if (!operand_is_valid(x))
        return (Iteration){0};
    Iteration iteration = iterate(c, x);
    if (iteration.fault)
        check_reject(c, x, "cannot range over %o%s", x, iteration.fault);
    else if (variables.count > iteration.count && iteration.count < 2)
        check_error(c, variables.items[iteration.count], "range over %o permits %s", x,
                    iteration.count ? "only one iteration variable" : "no iteration variables");
    else if (variables.count > 2)
        check_error(c, variables.items[2], "range clause permits at most two iteration variables");
    return iteration;
}

// Assigns one of a round's values to a variable of type `target` or NULL; returns the value's type.
static Type *check_round_value(Checker *c, Operand *x, const Ast *variable, Type *type,
                               Type *target) {
    if (!type)
        return type_basic(TYPE_INVALID);
    // Over an untyped count, the variable decides the type.
    Operand *value = type_is_untyped(type) ? x : &(Operand){MODE_VALUE, variable, .type = type};
    check_assign(c, value, target, value == x ? "range clause" : "assignment");
    if (value == x && operand_is_valid(x) && !type_is(x->type, CLASS_INTEGER))
        check_error(c, variable, "cannot use iteration variable of type %t", x->type);
    check_sound(c, type);
    return operand_is_valid(value) ? value->type : type_basic(TYPE_INVALID);
}

void check_range(Checker *c, const Ast *node) {
    AstList variables = node->range.variables;
    Operand x;
    check_value(c, &x, node->range.operand);
    Iteration iteration = check_iteration(c, &x, variables);
    if (operand_is_valid(&x) && type_underlying(x.type)->kind == TYPE_ARRAY)
        check_note_bulk(c, x.type, 1);
    check_open_scope(c);
    for (uint32_t i = 0; i < variables.count; i++) {
        const Ast *variable = variables.items[i];
        Type *type = i < iteration.count ? iteration.types[i] : NULL;
        if (node->op != OP_DEFINE) {
            Type *target = check_destination(c, variable);
            type = check_round_value(c, &x, variable, type, target);
            if (!target)
                c->facts[variable->id] = (Fact){.type = type, .mode = MODE_VARIABLE};
        } else if (variable->kind == AST_NAME) {
            type = check_round_value(c, &x, variable, type, NULL);
            check_declare_variable(c, variable, type, !type_is_valid(type));
        } else {
            check_error(c, variable, "non-name %e on left side of :=", variable);
            check_use(c, variable);
        }
    }
    if (node->op == OP_DEFINE && variables.count > 0 && ast_is_blank(variables.items[0]) &&
        ast_is_blank(variables.items[variables.count - 1]))
        check_error(c, variables.items[0], "no new variables on left side of :=");
    if (operand_is_valid(&x))
        check_assign(c, &x, NULL, "range clause");
    check_statement(c, node->range.body);
    check_close_scope(c);
}
