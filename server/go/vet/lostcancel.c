// Contexts that are not always cancelled, and so live as long as their parents.
#include "go/vet/analyzers.h"
#include "go/vet/flow.h"

typedef struct Cancel {
    const Object *variable;
    bool is_result; // a bare `return` hands it on
} Cancel;

// What a call of context.WithCancel or the like gives its second result to, or NULL.
static const Ast *cancel_name(const Pass *pass, const Ast *call, const Object *callee) {
    AstList left;
    AstList right;
    if (!vet_is_function(callee, "context", NULL,
                         "WithCancel WithCancelCause WithDeadline WithDeadlineCause WithTimeout "
                         "WithTimeoutCause") ||
        call->apply.operand->kind != AST_SELECTOR ||
        !vet_sides(vet_parent(pass, call), &left, &right))
        return NULL;
    return left.count == 2 && left.items[1]->kind == AST_NAME ? left.items[1] : NULL;
}

static const Ast *function_around(const Pass *pass, const Ast *node) {
    while (node && node->kind != AST_FUNC_DECL && node->kind != AST_FUNC_LITERAL)
        node = vet_parent(pass, node);
    return node;
}

// Of several contexts that share a variable, go vet follows the last.
static bool is_assigned_again(const Pass *pass, const Ast *function, const Ast *call,
                              const Object *variable) {
    for (const Ast *node = call; (node = vet_next_here(pass, function, node));) {
        const Ast *name = cancel_name(pass, node, vet_callee(pass, node));
        if (name && vet_object(pass, name) == variable)
            return true;
    }
    return false;
}

static bool is_within(const Pass *pass, const Object *variable, Span span) {
    return variable->place.decl == pass->decl && span.start <= variable->place.offset &&
           variable->place.offset < span.end;
}

static bool is_result(const Pass *pass, const Ast *function, const Object *variable) {
    const Ast *type =
        function->kind == AST_FUNC_DECL ? function->func_decl.type : function->func_literal.type;
    AstList results = type->func_type.results;
    return results.count > 0 &&
           is_within(pass, variable, (Span){results.items[0]->span.start, type->span.end});
}

// When it returns, all is over.
static bool is_main(const Pass *pass, const Ast *function) {
    Name name = name_of("main");
    return function->kind == AST_FUNC_DECL && function->func_decl.name->name == name &&
           !pass->decl->receiver && pass->decl->file->package_name == name;
}

static Sighting sight_leak(const Pass *pass, const Step *step, const void *context) {
    const Cancel *cancel = context;
    for (const Ast *node = step->code; node; node = vet_next(pass, step->code, node)) {
        if (vet_object(pass, node) == cancel->variable &&
            !fact_of(pass->checked, node)->is_definition)
            return SIGHTING_BARRIER;
        if (cancel->is_result && node->kind == AST_RETURN && node->list.count == 0)
            return SIGHTING_BARRIER;
    }
    return step->returns ? SIGHTING_GOAL : SIGHTING_NOTHING;
}

// The usual case, which needs no search.
static bool is_deferred_at_once(const Pass *pass, const Ast *statement, const Object *variable) {
    const Ast *block = vet_parent(pass, statement);
    const Ast *next = block->kind == AST_BLOCK ? vet_skip(pass, block, statement) : NULL;
    return next && next->kind == AST_DEFER && vet_callee(pass, next->operand) == variable;
}

static void check_paths(Pass *pass, const Ast *function, const Ast *statement, Cancel cancel) {
    Flow flow;
    flow_build(&flow, function);
    const Step *start = map_get(&flow.steps, statement);
    const Step *leak = start ? flow_search(pass, &flow, start->next[0], sight_leak, &cancel) : NULL;
    if (leak) {
        Name name = cancel.variable->name;
        uint32_t end = vet_body(function)->span.end;
        vet_report(pass, statement->span, "on some path %s is never used, and the context leaks",
                   name);
        vet_report(pass, leak->code ? leak->code->span : (Span){end - 1, end},
                   "the function may end here without having used %s", name);
    }
    flow_free(&flow);
}

void vet_lostcancel(Pass *pass, const Ast *call) {
    const Ast *name = cancel_name(pass, call, pass->callee);
    const Ast *function = name ? function_around(pass, call) : NULL;
    if (!function)
        return;
    const Object *variable = vet_object(pass, name);
    const Ast *statement = vet_parent(pass, call);
    if (ast_is_blank(name))
        vet_report(pass, name->span, "the context leaks, as nothing can call what cancels it");
    else if (variable && is_within(pass, variable, function->span) && !is_main(pass, function) &&
             !is_deferred_at_once(pass, statement, variable) &&
             !is_assigned_again(pass, function, call, variable))
        check_paths(pass, function, statement,
                    (Cancel){variable, is_result(pass, function, variable)});
}
