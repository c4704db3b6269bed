// Locals that a function returns become its named results, and `return a, b` a bare `return`.
// That saves their declarations, and the names in each return.
#include "go/refactor/rewrite.h"

typedef struct Naming {
    const Body *body;
    Objects results; // of the signature
    Object **chosen; // for each result, the variable that is to be it, or NULL
    TextEdits edits;
} Naming;

static bool is_chosen(const Naming *naming, const Object *variable) {
    for (uint32_t i = 0; variable && i < naming->results.count; i++)
        if (naming->chosen[i] == variable)
            return true;
    return false;
}

// The one spec of a `var` statement without parentheses, or NULL.
static const Ast *plain_var_spec(const Body *body, const Ast *statement) {
    if (statement->kind != AST_VAR_DECL || statement->list.count != 1)
        return NULL;
    const Ast *spec = statement->list.items[0];
    AstList values = spec->value_spec.values;
    Span dropped = {statement->span.start,
                    values.count > 0 ? values.items[0]->span.start : spec->span.end};
    return spec->span.end == statement->span.end && !body_has_comment(body, dropped) ? spec : NULL;
}

static AstList declared_names(const Body *body, const Ast *statement) {
    const Ast *spec = plain_var_spec(body, statement);
    if (spec)
        return spec->value_spec.names;
    bool defines = statement->kind == AST_ASSIGN && statement->op == OP_DEFINE;
    return defines ? statement->assign.left : (AstList){0};
}

static bool is_declared_at_top(const Body *body, const Object *variable) {
    AstList statements = body->function->func_decl.body->list;
    for (uint32_t i = 0; i < statements.count; i++) {
        AstList names = declared_names(body, statements.items[i]);
        for (uint32_t j = 0; j < names.count; j++)
            if (names.items[j]->span.start == variable->place.offset)
                return true;
    }
    return false;
}

// A result is in scope from the start, where it would hide whatever else has its name.
static bool would_hide(const Body *body, const Object *variable) {
    for (uint32_t i = 0; i < body->nodes.count; i++) {
        const Ast *node = body->nodes.items[i];
        const Object *object = node->kind == AST_NAME ? fact_of(body->checked, node)->object : NULL;
        if (object && node->name == variable->name && !object->is_field &&
            object->place.decl != body->decl)
            return true;
    }
    return false;
}

// A return stores to the results, which a pointer or a closure could see.
static bool can_be_result(const Body *body, const Object *variable, const Object *result) {
    return variable && type_identical(variable->type, result->type) &&
           is_declared_at_top(body, variable) && !would_hide(body, variable) &&
           !body_accesses(body, variable, body->function->span, ACCESS_SHARE);
}

static bool is_full_return(const Naming *naming, const Ast *node) {
    return node->kind == AST_RETURN && node->list.count == naming->results.count &&
           !body_enclosing(naming->body, node, AST_FUNC_LITERAL);
}

// Later returns have the first say.
static bool choose_variables(Naming *naming) {
    const Body *body = naming->body;
    bool has_any = false;
    for (uint32_t i = body->nodes.count; i-- > 0;) {
        const Ast *node = body->nodes.items[i];
        for (uint32_t j = 0; is_full_return(naming, node) && j < node->list.count; j++) {
            Object *variable = body_variable(body, node->list.items[j]);
            if (!naming->chosen[j] && !is_chosen(naming, variable) &&
                can_be_result(body, variable, naming->results.items[j])) {
                naming->chosen[j] = variable;
                has_any = true;
            }
        }
    }
    return has_any;
}

static bool is_parenthesized(const Body *body, const Ast *field) {
    return field->span.end < body->function->func_decl.type->span.end;
}

static void name_results(Naming *naming) {
    const Body *body = naming->body;
    AstList fields = body->function->func_decl.type->func_type.results;
    bool is_bare = !is_parenthesized(body, fields.items[0]);
    for (uint32_t i = 0; i < fields.count; i++) {
        Span type = fields.items[i]->span;
        const char *name = naming->chosen[i] ? naming->chosen[i]->name : "_";
        body_replace(body, &naming->edits, type,
                     arena_printf(body->arena, is_bare ? "(%s %.*s)" : "%s %.*s", name,
                                  TEXT_FORMAT(go_decl_text(body->decl, type))));
    }
}

static const char *join_names(const Naming *naming, AstList names, bool with_chosen) {
    Buffer joined = {0};
    for (uint32_t i = 0; i < names.count; i++)
        if (with_chosen || !is_chosen(naming, body_variable(naming->body, names.items[i])))
            buffer_printf(&joined, "%s%s", joined.size > 0 ? ", " : "", names.items[i]->name);
    return buffer_finish(&joined, naming->body->arena);
}

// A `:=` that still declares something stays: results share the scope of the outermost block.
static void undeclare(Naming *naming, const Ast *statement) {
    const Body *body = naming->body;
    AstList names = declared_names(body, statement);
    uint32_t chosen = 0;
    uint32_t others = 0;
    for (uint32_t i = 0; i < names.count; i++) {
        const Object *variable = body_variable(body, names.items[i]);
        if (variable && fact_of(body->checked, names.items[i])->is_definition)
            ++*(is_chosen(naming, variable) ? &chosen : &others);
    }
    const Ast *spec = plain_var_spec(body, statement);
    if (chosen == 0 || (others > 0 && (!spec || spec->value_spec.values.count > 0)))
        return;
    if (!spec) {
        body_replace(body, &naming->edits, (Span){statement->anchor, statement->anchor + 2}, "=");
    } else if (spec->value_spec.values.count > 0) {
        Span head = {statement->span.start, spec->value_spec.values.items[0]->span.start};
        body_replace(body, &naming->edits, head,
                     arena_printf(body->arena, "%s = ", join_names(naming, names, true)));
    } else if (others > 0) {
        Span list = {names.items[0]->span.start, names.items[names.count - 1]->span.end};
        body_replace(body, &naming->edits, list, join_names(naming, names, false));
    } else {
        body_remove(body, &naming->edits, statement);
    }
}

static void make_returns_bare(Naming *naming) {
    const Body *body = naming->body;
    for (uint32_t i = 0; i < body->nodes.count; i++) {
        const Ast *node = body->nodes.items[i];
        bool is_same = is_full_return(naming, node) && !body_has_comment(body, node->span);
        for (uint32_t j = 0; is_same && j < node->list.count; j++) {
            is_same =
                naming->chosen[j] && body_variable(body, node->list.items[j]) == naming->chosen[j];
        }
        if (is_same)
            body_replace(body, &naming->edits, node->span, "return");
    }
}

void rewrite_results(const Body *body, Rewrites *rewrites) {
    Naming naming = {body, object_type(body->checked->function)->func.results, NULL, {0}};
    Span all = body->function->span;
    // A jump back would have zeroed a local again, and a recovery would now return its value.
    if (naming.results.count == 0 || body_contains(body, all, AST_GOTO) ||
        body_contains(body, all, AST_DEFER))
        return;
    const char *title = "Use a bare return";
    if (naming.results.items[0]->name) {
        naming.chosen = naming.results.items;
    } else {
        naming.chosen = arena_new_array(body->arena, Object *, naming.results.count);
        if (!choose_variables(&naming))
            return;
        title = "Use named results";
        name_results(&naming);
        AstList statements = body->function->func_decl.body->list;
        for (uint32_t i = 0; i < statements.count; i++)
            undeclare(&naming, statements.items[i]);
    }
    make_returns_bare(&naming);
    if (naming.edits.count > 0)
        arena_push(body->arena, rewrites,
                   ((Rewrite){title, ACTION_REWRITE, .edits = naming.edits}));
}
