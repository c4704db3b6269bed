#include "go/refactor/certain.h"

static bool always_evaluates(const Ast *parent, const Ast *child) {
    switch (parent->kind) {
    case AST_IF:
        return child == parent->if_.init || child == parent->if_.condition;
    case AST_SWITCH:
    case AST_TYPE_SWITCH:
        return child == parent->switch_.init || child == parent->switch_.tag;
    case AST_BINARY:
        return child == parent->pair.left || (parent->op != OP_AND_AND && parent->op != OP_OR_OR);
    case AST_FOR:
    case AST_RANGE:
    case AST_SELECT:
    case AST_FUNC_LITERAL:
        return false;
    default:
        return true;
    }
}

bool is_always_evaluated(const Body *body, const Ast *node, const Ast *outer) {
    for (const Ast *parent; node != outer; node = parent)
        if (!(parent = body_parent(body, node)) || !always_evaluates(parent, node))
            return false;
    return true;
}

const Ast *statement_around(const Body *body, const Ast *node) {
    for (const Ast *parent; (parent = body_parent(body, node)); node = parent) {
        AstList statements = body_statements(parent);
        if (statements.count && node->span.start >= statements.items[0]->span.start)
            return node;
    }
    return NULL;
}

const Object *path_root(const Body *body, const Ast *path) {
    while (path->kind == AST_SELECTOR)
        path = path->pair.left;
    return body_variable(body, path);
}

const char *text_of_node(const Body *body, const Ast *node) {
    return text_copy(body->arena, go_decl_text(body->decl, node->span));
}

bool has_same_text(const Body *body, const Ast *left, const Ast *right) {
    return text_equal(go_decl_text(body->decl, left->span), go_decl_text(body->decl, right->span));
}

static bool may_hold_field(const Body *body, const Ast *target) {
    Type *type = fact_of(body->checked, target)->type;
    return type && ast_unparen(target)->kind != AST_NAME && type_has_pointers(type);
}

// A call, a receive or a store of anything with pointers may change a field, through another name.
static bool may_change_fields(const Body *body, const Ast *node) {
    for (uint32_t i = 0; node->kind == AST_ASSIGN && i < node->assign.left.count; i++)
        if (may_hold_field(body, node->assign.left.items[i]))
            return true;
    if (node->kind == AST_CALL) {
        return fact_of(body->checked, node->apply.operand)->mode != MODE_TYPE &&
               !body_calls_builtin(body, node, BUILTIN_LEN) &&
               !body_calls_builtin(body, node, BUILTIN_CAP) &&
               !body_calls_builtin(body, node, BUILTIN_MIN) &&
               !body_calls_builtin(body, node, BUILTIN_MAX);
    }
    Type *ranged = node->kind == AST_RANGE
                       ? type_core(fact_of(body->checked, node->range.operand)->type)
                       : NULL;
    return node->kind == AST_SEND || (node->kind == AST_UNARY && node->op == OP_RECEIVE) ||
           (ranged &&
            (ranged->kind == TYPE_FUNC || ranged->kind == TYPE_CHAN || node->op == OP_ASSIGN));
}

bool path_is_steady(const Body *body, const Ast *path, Span span) {
    const Object *root = path_root(body, path);
    if (!root || span_holds(span, root->place.offset) ||
        body_accesses(body, root, span, ACCESS_WRITE) ||
        body_accesses(body, root, body->function->span, ACCESS_SHARE))
        return false;
    for (uint32_t i = 0; path->kind != AST_NAME && i < body->nodes.count; i++)
        if (span_holds(span, body->nodes.items[i]->span.start) &&
            may_change_fields(body, body->nodes.items[i]))
            return false;
    return true;
}
