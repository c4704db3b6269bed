// Statements that follow one which never ends normally. Only the first of a run is reported.
#include "go/vet/analyzers.h"

// A statement that `break` can leave.
typedef struct Breakable {
    struct Breakable *outer;
    Name label; // or NULL
    bool is_left;
} Breakable;

typedef struct Walk {
    Pass *pass;
    const Ast *function;
    Breakable *innermost;
    Map targets; // the names that a `goto` has; found when the first label asks
} Walk;

static bool is_jumped_to(Walk *walk, const Ast *statement) {
    if (statement->kind != AST_LABELED)
        return false;
    if (!walk->targets.arena) {
        walk->targets.arena = &walk->pass->run->scratch;
        for (const Ast *node = walk->function; node;
             node = vet_next_here(walk->pass, walk->function, node))
            if (node->kind == AST_GOTO)
                map_put(&walk->targets, node->operand->name, walk);
    }
    return map_get(&walk->targets, statement->pair.left->name);
}

static bool completes(Walk *walk, const Ast *statement);

static bool list_completes(Walk *walk, AstList statements) {
    bool is_reached = true;
    for (uint32_t i = 0; i < statements.count; i++) {
        const Ast *statement = statements.items[i];
        if (!is_reached && !is_jumped_to(walk, statement)) {
            vet_report(walk->pass, statement->span, "this is never reached");
            vet_offer_removal(walk->pass, statement, "Remove the unreachable statement");
        }
        is_reached = completes(walk, statement);
    }
    return is_reached;
}

static bool cases_complete(Walk *walk, AstList cases, bool needs_default) {
    bool any_completes = false;
    for (uint32_t i = 0; i < cases.count; i++) {
        any_completes |= list_completes(walk, cases.items[i]->case_.body);
        needs_default &= cases.items[i]->case_.values.count > 0;
    }
    return any_completes || needs_default;
}

static bool breakable_completes(Walk *walk, const Ast *node) {
    const Ast *parent = vet_parent(walk->pass, node);
    Breakable own = {walk->innermost,
                     .label = parent->kind == AST_LABELED ? parent->pair.left->name : NULL};
    walk->innermost = &own;
    bool ends = true;
    if (node->kind == AST_FOR) {
        completes(walk, node->for_.body);
        ends = node->for_.condition;
    } else if (node->kind == AST_RANGE) {
        completes(walk, node->range.body);
    } else if (node->kind == AST_SELECT) {
        ends = cases_complete(walk, node->list, false);
    } else {
        ends = cases_complete(walk, node->switch_.cases, true);
    }
    walk->innermost = own.outer;
    return ends || own.is_left;
}

static void note_break(const Walk *walk, const Ast *label) {
    Breakable *left = walk->innermost;
    while (left && label && left->label != label->name)
        left = left->outer;
    if (left)
        left->is_left = true;
}

static bool completes(Walk *walk, const Ast *statement) {
    switch (statement->kind) {
    case AST_BLOCK:
        return list_completes(walk, statement->list);
    case AST_LABELED:
        return !statement->pair.right || completes(walk, statement->pair.right);
    case AST_IF: {
        bool then_completes = completes(walk, statement->if_.then);
        const Ast *otherwise = statement->if_.otherwise;
        return !otherwise || completes(walk, otherwise) || then_completes;
    }
    case AST_FOR:
    case AST_RANGE:
    case AST_SELECT:
    case AST_SWITCH:
    case AST_TYPE_SWITCH:
        return breakable_completes(walk, statement);
    case AST_BREAK:
        note_break(walk, statement->operand);
        return false;
    case AST_CONTINUE:
    case AST_FALLTHROUGH:
    case AST_GOTO:
    case AST_RETURN:
        return false;
    case AST_CALL:
        return !vet_is_builtin(vet_object(walk->pass, statement->apply.operand), BUILTIN_PANIC);
    default:
        return true;
    }
}

void vet_unreachable(Pass *pass, const Ast *function) {
    if (vet_body(function))
        completes(&(Walk){.pass = pass, .function = function}, vet_body(function));
}
