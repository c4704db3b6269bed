#include "go/search/control_flow.h"

static bool is_function(const Ast *node) {
    return node->kind == AST_FUNC_DECL || node->kind == AST_FUNC_LITERAL;
}

const Ancestry *enclosing_function(const Ancestry *node) {
    while (node && !is_function(node->node))
        node = node->parent;
    return node;
}

const Ast *function_type(const Ast *function) {
    return function->kind == AST_FUNC_DECL ? function->func_decl.type : function->func_literal.type;
}

static bool has_label(const Ancestry *statement, const Ast *label) {
    for (const Ancestry *outer = statement->parent; outer->node->kind == AST_LABELED;
         outer = outer->parent)
        if (outer->node->pair.left->name == label->name)
            return true;
    return false;
}

const Ancestry *branch_target(const Ancestry *branch) {
    const Ast *label = branch->node->operand;
    AstKind last = branch->node->kind == AST_BREAK ? AST_SELECT : AST_RANGE;
    const Ancestry *innermost = NULL;
    for (const Ancestry *outer = branch; outer && !is_function(outer->node);
         outer = outer->parent) {
        if (outer->node->kind < AST_FOR || outer->node->kind > last)
            continue;
        if (!label || label->kind != AST_NAME || has_label(outer, label))
            return outer;
        innermost = innermost ? innermost : outer;
    }
    return innermost;
}

typedef struct StatementWalk {
    void (*visit)(void *context, const Ancestry *statement);
    void *context;
    const Ancestry *parent;
} StatementWalk;

static void walk_statements(void *context, const Ast *node) {
    const StatementWalk *walk = context;
    if (node->kind < AST_BLOCK)
        return;
    Ancestry here = {node, walk->parent};
    walk->visit(walk->context, &here);
    statements_each(&here, walk->visit, walk->context);
}

void statements_each(const Ancestry *outer, void (*visit)(void *context, const Ancestry *statement),
                     void *context) {
    ast_each_child(outer->node, walk_statements, &(StatementWalk){visit, context, outer});
}
