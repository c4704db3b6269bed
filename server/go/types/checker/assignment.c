// Assignability, and the statements that assign: `=`, `:=`, `op=` and `return`.
#include "go/types/checker/checker.h"

// What an assignment is part of, for messages: some words, or else the call that it is an argument
// of.
typedef struct Context {
    const char *words;
    const Ast *call;
} Context;

static const char *context_text(Checker *c, Context context) {
    return context.words ? context.words
                         : check_format(c, "argument to %e", context.call->apply.operand);
}

static void assign_untyped(Checker *c, Operand *x, Type *target, Context context) {
    if (!target && x->is_nil) {
        check_reject(c, x, "use of untyped nil in %s", context_text(c, context));
        return;
    }
    if (!x->is_nil && (!target || type_is_interface(target)))
        target = type_default(x->type);
    if (check_try_convert(c, x, target))
        return;
    const char *misfit = operand_misfit(x, target);
    check_reject(c, x, "cannot use %o as %t value in %s%s", x, target, context_text(c, context),
                 misfit ? check_format(c, " (%s)", misfit) : "");
}

static void assign(Checker *c, Operand *x, Type *target, Context context) {
    if (target && !type_is_valid(type_underlying(target))) {
        check_sound(c, target);
        check_doubt(c, "it uses a type that is not known");
        x->mode = MODE_INVALID;
    }
    check_infer_from_target(c, x, target);
    if (operand_is_valid(x) && type_is_untyped(x->type))
        assign_untyped(c, x, target, context);
    if (!operand_is_valid(x) || !target || x->type == target)
        return;
    check_sound(c, target);
    if (type_assignable(x->type, target, NULL))
        return;
    Buffer cause = {0};
    type_assignable(x->type, target, &cause);
    check_reject(c, x, "cannot use %o as %t value in %s%s%s", x, target, context_text(c, context),
                 cause.size > 0 ? ": " : "", cause.size > 0 ? cause.data : "");
    buffer_free(&cause);
}

void check_assign(Checker *c, Operand *x, Type *target, const char *context) {
    assign(c, x, target, (Context){.words = context});
}

void check_argument(Checker *c, Operand *x, Type *target, const Ast *call) {
    assign(c, x, target, (Context){.call = call});
}

static bool all_valid(Operands values) {
    for (uint32_t i = 0; i < values.count; i++)
        if (!operand_is_valid(&values.items[i]))
            return false;
    return true;
}

static void report_mismatch(Checker *c, AstList left, AstList values, uint32_t count) {
    const char *variables = left.count == 1 ? "variable" : "variables";
    const char *plural = count == 1 ? "" : "s";
    const Ast *call = values.count == 1 ? ast_unparen(values.items[0]) : NULL;
    if (call && call->kind == AST_CALL)
        check_error(c, values.items[0], "assignment mismatch: %d %s but %e returns %d value%s",
                    (int)left.count, variables, call->apply.operand, (int)count, plural);
    else
        check_error(c, values.count > 0 ? values.items[0] : left.items[0],
                    "assignment mismatch: %d %s but %d value%s", (int)left.count, variables,
                    (int)count, plural);
}

void check_assign_list(Checker *c, AstList left, Type **types, AstList values,
                       const char *context) {
    Operands operands = check_values(c, values);
    if (left.count == 2 && operands.count == 1 && operands.items[0].has_ok) {
        Operand ok = {MODE_VALUE, values.items[0], .type = type_basic(TYPE_UNTYPED_BOOL)};
        arena_push(&c->scratch, &operands, ok);
    }
    bool is_matched = operands.count == left.count;
    if (!is_matched && all_valid(operands) && left.count > 0)
        report_mismatch(c, left, values, operands.count);
    for (uint32_t i = 0; i < left.count; i++) {
        Operand *x = is_matched ? &operands.items[i] : &(Operand){0};
        check_assign(c, x, types[i], context);
        if (!types[i])
            types[i] = operand_is_valid(x) ? x->type : type_basic(TYPE_INVALID);
    }
}

bool check_is_destination(Checker *c, const Operand *x) {
    if (x->mode == MODE_VARIABLE || x->mode == MODE_MAP_INDEX)
        return true;
    if (!operand_is_valid(x))
        return false;
    const Ast *node = x->expr;
    if (node->kind == AST_SELECTOR && c->facts[node->pair.left->id].mode == MODE_MAP_INDEX)
        check_error(c, node, "cannot assign to struct field %e in map", node);
    else
        check_error(c, node, "cannot assign to %e (neither addressable nor a map index expression)",
                    node);
    return false;
}

Type *check_destination(Checker *c, const Ast *node) {
    const Ast *name = ast_unparen(node);
    if (ast_is_blank(name))
        return NULL;
    // Assigning to a variable is no use of it.
    Object *variable = name->kind == AST_NAME ? check_find_local(c, name->name) : NULL;
    bool was_used = variable && variable->is_used;
    Operand x;
    check_value(c, &x, node);
    if (variable)
        variable->is_used = was_used;
    return check_is_destination(c, &x) ? x.type : type_basic(TYPE_INVALID);
}

static void check_plain_assignment(Checker *c, AstList left, AstList right) {
    Type **types = arena_new_array(&c->scratch, Type *, left.count);
    for (uint32_t i = 0; i < left.count; i++)
        types[i] = check_destination(c, left.items[i]);
    check_assign_list(c, left, types, right, "assignment");
    for (uint32_t i = 0; i < left.count; i++) {
        const Ast *name = ast_unparen(left.items[i]);
        if (ast_is_blank(name))
            c->facts[name->id] = (Fact){.type = types[i], .mode = MODE_VARIABLE};
    }
}

static bool is_repeated(AstList names, uint32_t index) {
    const Ast *name = names.items[index];
    for (uint32_t i = 0; i < index && !ast_is_blank(name); i++)
        if (names.items[i]->kind == AST_NAME && names.items[i]->name == name->name)
            return true;
    return false;
}

// The type of the variable that the left side of `:=` reuses; NULL if it is a new one.
static Type *check_defined_name(Checker *c, AstList left, uint32_t index) {
    const Ast *name = left.items[index];
    if (name->kind != AST_NAME) {
        check_use(c, name);
        check_error(c, name, "non-name %e on left side of :=", name);
        return type_basic(TYPE_INVALID);
    }
    if (is_repeated(left, index)) {
        check_error(c, name, "%s repeated on left side of :=", name->name);
        return type_basic(TYPE_INVALID);
    }
    return check_find_in_block(c, name->name) ? check_destination(c, name) : NULL;
}

static void check_short_declaration(Checker *c, const Ast *node) {
    AstList left = node->assign.left;
    Type **types = arena_new_array(&c->scratch, Type *, left.count);
    bool *is_new = arena_new_array(&c->scratch, bool, left.count);
    bool is_pointless = true;
    for (uint32_t i = 0; i < left.count; i++) {
        const Ast *name = left.items[i];
        types[i] = check_defined_name(c, left, i);
        is_new[i] = !types[i];
        if (name->kind != AST_NAME || (is_new[i] && !ast_is_blank(name)) || is_repeated(left, i))
            is_pointless = false;
    }
    uint32_t errors = check_error_count(c);
    check_assign_list(c, left, types, node->assign.right, "assignment");
    // As the compiler does, blame an unused variable even beside an error in its value. A value
    // that is unknown for no such reason, as with cgo, may hide more.
    bool has_error = check_error_count(c) > errors;
    for (uint32_t i = 0; i < left.count; i++)
        if (is_new[i])
            check_declare_variable(c, left.items[i], types[i],
                                   !has_error && !type_is_valid(types[i]));
    if (is_pointless)
        check_error_at(c, (Span){node->anchor, node->anchor + 2},
                       "no new variables on left side of :=");
}

static void check_operation_assignment(Checker *c, const Ast *node) {
    if (node->assign.left.count != 1 || node->assign.right.count != 1) {
        check_error(c, node, "assignment operation %s requires single-valued expressions",
                    operator_spelling(node->op));
        return;
    }
    Operand x;
    Operand y;
    check_value(c, &x, node->assign.left.items[0]);
    check_value(c, &y, node->assign.right.items[0]);
    Operand destination = x;
    check_binary(c, &x, node->op, &y, node);
    if (operand_is_valid(&x))
        check_is_destination(c, &destination);
}

void check_assignment(Checker *c, const Ast *node) {
    if (node->op == OP_ASSIGN)
        check_plain_assignment(c, node->assign.left, node->assign.right);
    else if (node->op == OP_DEFINE)
        check_short_declaration(c, node);
    else
        check_operation_assignment(c, node);
}

static void add_summary(Buffer *out, const Checker *c, Type *type, uint32_t index) {
    buffer_add(out, index > 0 ? ", " : "");
    if (type->kind == TYPE_UNTYPED_NIL)
        buffer_add(out, "nil");
    else if (type_is_untyped(type) && type_is(type, CLASS_NUMERIC))
        buffer_add(out, "number");
    else if (!type_is_valid(type))
        buffer_add(out, "unknown type");
    else
        type_print(out, type_default(type), c->package);
}

const char *check_have_want(Checker *c, Operands have, bool has_dots, Objects want,
                            bool is_variadic) {
    Buffer out = {0};
    buffer_add(&out, "have (");
    for (uint32_t i = 0; i < have.count; i++)
        add_summary(&out, c, have.items[i].type, i);
    buffer_add(&out, has_dots ? "...)\n\twant (" : ")\n\twant (");
    for (uint32_t i = 0; i < want.count; i++) {
        Type *type = want.items[i]->type;
        bool is_rest = is_variadic && i + 1 == want.count;
        buffer_printf(&out, "%s%s", i > 0 ? ", " : "", is_rest ? "..." : "");
        add_summary(&out, c, is_rest ? type->element : type, 0);
    }
    buffer_add(&out, ")");
    return buffer_finish(&out, &c->scratch);
}

static void check_bare_return(Checker *c, const Ast *node, Objects results) {
    for (uint32_t i = 0; i < results.count; i++) {
        const Object *result = results.items[i];
        const Object *visible = check_find_local(c, result->name);
        if (visible && visible != result)
            check_error(c, node, "result parameter %s not in scope at return", result->name);
    }
}

void check_return(Checker *c, const Ast *node) {
    Objects results = c->signature->func.results;
    if (node->list.count == 0 && (results.count == 0 || results.items[0]->name)) {
        check_bare_return(c, node, results);
        return;
    }
    Operands values = check_values(c, node->list);
    if (values.count == results.count) {
        for (uint32_t i = 0; i < values.count; i++)
            check_assign(c, &values.items[i], results.items[i]->type, "return statement");
    } else if (all_valid(values)) {
        bool has_excess = values.count > results.count;
        const Ast *site = node;
        if (values.count > 0)
            site = values.items[has_excess ? results.count : values.count - 1].expr;
        check_error(c, site, "%s return values\n\t%s", has_excess ? "too many" : "not enough",
                    check_have_want(c, values, false, results, false));
    }
}
