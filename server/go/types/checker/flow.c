#include "go/types/flow.h"

typedef struct BreakSearch {
    Name label;     // of the statement to leave, or NULL
    bool is_nested; // in another statement that a plain `break` would leave
    bool is_found;
} BreakSearch;

static void search_break(void *context, const Ast *node) {
    BreakSearch *search = context;
    if (node->kind < AST_BLOCK || search->is_found)
        return;
    if (node->kind == AST_BREAK) {
        search->is_found =
            node->operand ? node->operand->name == search->label : !search->is_nested;
        return;
    }
    bool was_nested = search->is_nested;
    search->is_nested |= node->kind >= AST_FOR && node->kind <= AST_SELECT;
    if (search->label || !search->is_nested)
        ast_each_child(node, search_break, search);
    search->is_nested = was_nested;
}

static bool is_left_by_break(const Ast *statement, Name label) {
    BreakSearch search = {.label = label};
    ast_each_child(statement, search_break, &search);
    return search.is_found;
}

static bool list_terminates(const Fact *facts, AstList list) {
    return list.count > 0 && statement_terminates(facts, list.items[list.count - 1]);
}

static bool cases_terminate(const Fact *facts, AstList cases, bool needs_default) {
    for (uint32_t i = 0; i < cases.count; i++) {
        const Ast *clause = cases.items[i];
        if (clause->kind != AST_CASE || !list_terminates(facts, clause->case_.body))
            return false;
        if (clause->case_.values.count == 0)
            needs_default = false;
    }
    return !needs_default;
}

static bool is_panic(const Fact *facts, const Ast *node) {
    node = ast_unparen(node);
    if (node->kind != AST_CALL)
        return false;
    const Object *callee = facts[ast_unparen(node->apply.operand)->id].object;
    return callee && callee->kind == OBJECT_BUILTIN && callee->builtin == BUILTIN_PANIC;
}

static bool terminates(const Fact *facts, const Ast *node, Name label) {
    switch (node->kind) {
    case AST_RETURN:
    case AST_GOTO:
    case AST_FALLTHROUGH:
        return true;
    case AST_LABELED:
        return node->pair.right && terminates(facts, node->pair.right, node->pair.left->name);
    case AST_BLOCK:
        return list_terminates(facts, node->list);
    case AST_IF:
        return node->if_.otherwise && statement_terminates(facts, node->if_.then) &&
               statement_terminates(facts, node->if_.otherwise);
    case AST_FOR:
        return !node->for_.condition && !is_left_by_break(node, label);
    case AST_SWITCH:
    case AST_TYPE_SWITCH:
        return cases_terminate(facts, node->switch_.cases, true) && !is_left_by_break(node, label);
    case AST_SELECT:
        return cases_terminate(facts, node->list, false) && !is_left_by_break(node, label);
    default:
        return is_panic(facts, node);
    }
}

bool statement_terminates(const Fact *facts, const Ast *statement) {
    return terminates(facts, statement, NULL);
}
