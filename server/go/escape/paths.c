// Which path each step lies on. Statements are walked from the last to the first, so that each
// knows what is ahead of it. Whatever may go round a loop again is on the normal path.
#include <string.h>

#include "go/escape/outliner.h"
#include "go/escape/traits.h"

static const Ahead anything = {ON_NORMAL_PATH, 0};
static const Ahead a_panic = {ON_PANIC_PATH, 0};
static const Ahead an_error = {ON_ERROR_PATH, 0};

static Ahead walk(Outliner *outliner, Ir *node, Ahead ahead);
static Ahead walk_list(Outliner *outliner, IrList list, Ahead ahead);

static Ahead either(Ahead left, Ahead right) {
    if (left.path != right.path)
        return left.path > right.path ? left : right;
    return (Ahead){left.path, left.exit == right.exit ? left.exit : 0};
}

static void limit_steps(Outliner *outliner, uint32_t first, PathKind limit) {
    for (uint32_t i = first; i < outliner->steps.count; i++)
        if (outliner->steps.items[i].path > limit)
            outliner->steps.items[i].path = (uint8_t)limit;
}

static bool is_error(Type *type) {
    return type && type_identical(type, type_error());
}

static bool is_known_failure(const Outliner *outliner, const IrVariable *variable) {
    for (uint32_t i = 0; i < outliner->failures.count; i++)
        if (outliner->failures.items[i] == variable->original)
            return true;
    return false;
}

static GoDecl *declared_callee(const Ir *call) {
    if (call->op == IR_INLINED_CALL)
        return call->frame->callee->kind == IR_DECLARED ? call->frame->callee->place.decl : NULL;
    const IrSymbol *symbol = call->op == IR_CALL ? ir_named_symbol(call->left) : NULL;
    return symbol ? symbol->function->place.decl : NULL;
}

static IrList bound_arguments(const Ir *inlined) {
    for (uint32_t i = inlined->init.count; i-- > 0;)
        if (inlined->init.items[i]->op == IR_ASSIGN_LIST)
            return inlined->init.items[i]->body;
    return (IrList){0};
}

// Whether an expression of type error is surely not nil. A package-level one is taken for a
// sentinel, and a call that is given a failure for a wrapper.
static bool is_failure(Outliner *outliner, const Ir *value) {
    if (value->op == IR_CONVERT_NOP)
        return is_failure(outliner, value->left);
    if (value->op == IR_CONVERT_INTERFACE)
        return !type_is_interface(value->left->type) || is_failure(outliner, value->left);
    if (value->op == IR_NAME)
        return is_known_failure(outliner, value->variable);
    GoDecl *callee = declared_callee(value);
    if (!callee)
        return value->op == IR_GLOBAL;
    IrList arguments = value->op == IR_CALL ? value->list : bound_arguments(value);
    for (uint32_t i = 0; i < arguments.count; i++)
        if (arguments.items[i]->op == IR_NAME && is_failure(outliner, arguments.items[i]))
            return true;
    return outliner_callee_ends(outliner, callee, ON_ERROR_PATH);
}

static bool is_name_of(const Ir *node, const IrVariable *variable) {
    return node && node->op == IR_NAME && node->variable->original == variable->original;
}

// Whether `statement`, which may be NULL, leaves a failure in the variable.
static bool assigns_failure(Outliner *outliner, const Ir *statement, const IrVariable *variable) {
    return statement && statement->op == IR_ASSIGN && is_name_of(statement->left, variable) &&
           statement->right && is_failure(outliner, statement->right);
}

// The call of `return f()` with several results, which the first value carries; or NULL.
static const Ir *spread_call(IrList values) {
    IrList init = values.count > 1 ? values.items[0]->init : (IrList){0};
    const Ir *last = init.count > 0 ? array_last(&init) : NULL;
    return last && last->op == IR_ASSIGN_RESULTS ? last->body.items[0] : NULL;
}

static Ahead ahead_of_return(Outliner *outliner, IrList values, const Ir *previous) {
    IrVariables results = outliner->scope.results;
    if (results.count > 0 && is_error(array_last(&results)->type)) {
        const Ir *value = values.count > 0 ? array_last(&values) : NULL;
        value = spread_call(values) ? spread_call(values) : value;
        const IrVariable *named = value && value->op == IR_NAME ? value->variable : NULL;
        named = value ? named : array_last(&results);
        if (named ? is_known_failure(outliner, named) || assigns_failure(outliner, previous, named)
                  : is_failure(outliner, value))
            return an_error;
    }
    outliner->exits += outliner->exits < UINT16_MAX;
    return (Ahead){ON_NORMAL_PATH, outliner->exits};
}

// Inlining turns a `return` into a block that assigns the results and jumps to the end.
static bool is_inlined_return(const Ir *node) {
    return node->op == IR_BLOCK && node->list.count > 0 && array_last(&node->list)->op == IR_GOTO &&
           strcmp(array_last(&node->list)->label, ".end") == 0 &&
           (node->list.count == 1 || node->list.items[0]->op == IR_ASSIGN_LIST) &&
           node->list.count <= 2;
}

static void add_move(Outliner *outliner, const Ir *statement, Ahead ahead) {
    if (outliner->moves.count > 0 && map_get(&outliner->moves, statement))
        outliner_add(outliner, STEP_MOVE, statement->place, ahead);
}

static Ahead walk_return(Outliner *outliner, Ir *node, const Ir *previous) {
    bool has_assignment = node->op == IR_BLOCK && node->list.count == 2;
    IrList values = node->op == IR_RETURN ? node->list : (IrList){0};
    Ahead ahead =
        ahead_of_return(outliner, has_assignment ? node->list.items[0]->body : values, previous);
    add_move(outliner, node, ahead);
    ahead = has_assignment ? walk(outliner, node->list.items[0], ahead)
                           : walk_list(outliner, values, ahead);
    return walk_list(outliner, node->init, ahead);
}

// Adds what the parameters must be for the condition to have that value.
static void add_needs(const Outliner *outliner, Ir *condition, bool value, Flags *needs) {
    const Ir *fixed = ir_static_value(condition);
    if (fixed->op == IR_UNARY && fixed->operation == OP_NOT) {
        add_needs(outliner, fixed->left, !value, needs);
    } else if (fixed->op == IR_BINARY && fixed->operation == (value ? OP_AND_AND : OP_OR_OR)) {
        add_needs(outliner, fixed->left, value, needs);
        add_needs(outliner, fixed->right, value, needs);
    } else {
        *(value ? &needs->set : &needs->clear) |= outliner_flag_of(outliner, fixed);
    }
}

// The steps from `first` on run only if the condition has that value.
static void require(Outliner *outliner, uint32_t first, Ir *condition, bool value) {
    Flags needs = {0};
    if (first < outliner->steps.count)
        add_needs(outliner, condition, value, &needs);
    for (uint32_t i = first; (needs.set | needs.clear) != 0 && i < outliner->steps.count; i++) {
        outliner->steps.items[i].needs.set |= needs.set;
        outliner->steps.items[i].needs.clear |= needs.clear;
    }
}

static bool is_early_return(const Ir *node) {
    const Ir *last =
        node && node->op == IR_IF && node->list.count > 0 ? array_last(&node->list) : NULL;
    return last && last->op == IR_RETURN;
}

static Ahead walk_list(Outliner *outliner, IrList list, Ahead ahead) {
    uint32_t first = outliner->steps.count; // of the steps that no jump leads to
    uint32_t labels = outliner->labels.count;
    for (uint32_t i = list.count; i-- > 0;) {
        Ir *node = list.items[i];
        if (outliner->labels.count != labels) {
            first = outliner->steps.count;
            labels = outliner->labels.count;
        }
        if (is_early_return(node))
            require(outliner, first, node->left, false);
        if (node && (node->op == IR_RETURN || is_inlined_return(node)))
            ahead = walk_return(outliner, node, i > 0 ? list.items[i - 1] : NULL);
        else
            ahead = walk(outliner, node, ahead);
    }
    return ahead;
}

typedef struct Recovery {
    Outliner *outliner;
    const IrVariable *variable;
    bool is_found;
} Recovery;

// Looks for an assignment that may make an error nil again.
static bool find_recovery(void *context, Ir *node) {
    Recovery *recovery = context;
    if (node->op == IR_ASSIGN && is_name_of(node->left, recovery->variable))
        recovery->is_found |= !assigns_failure(recovery->outliner, node, recovery->variable);
    for (uint32_t i = 0;
         node->op >= IR_ASSIGN_LIST && node->op <= IR_ASSIGN_COMMA_OK && i < node->list.count; i++)
        recovery->is_found |= is_name_of(node->list.items[i], recovery->variable);
    return !recovery->is_found;
}

// Notes the errors that are not nil in a branch that runs if the condition has that value.
static void note_failures(Outliner *outliner, const Ir *condition, bool holds, IrList branch) {
    if (condition->op != IR_BINARY)
        return;
    if (condition->operation == (holds ? OP_AND_AND : OP_OR_OR)) {
        note_failures(outliner, condition->left, holds, branch);
        note_failures(outliner, condition->right, holds, branch);
    } else if (condition->operation == (holds ? OP_NOT_EQUAL : OP_EQUAL) &&
               condition->left->op == IR_NAME && condition->right->op == IR_NIL &&
               is_error(condition->left->type)) {
        IrVariable *variable = condition->left->variable->original;
        arena_push(outliner->builder->scratch, &outliner->failures, variable);
        Recovery recovery = {outliner, variable, false};
        ir_walk_list(branch, find_recovery, &recovery);
        outliner->failures.count -= recovery.is_found;
    }
}

// An argument of an inlined call can settle a condition.
static bool cannot_be(Ir *condition, bool value) {
    const Ir *fixed = ir_static_value(condition);
    if (fixed->op == IR_UNARY && fixed->operation == OP_NOT)
        return cannot_be(fixed->left, !value);
    if (fixed->op == IR_BINARY && fixed->operation == (value ? OP_AND_AND : OP_OR_OR))
        return cannot_be(fixed->left, value) || cannot_be(fixed->right, value);
    return fixed->op == IR_CONSTANT && constant_bool(fixed->constant) != value;
}

static Ahead walk_branch(Outliner *outliner, Ir *statement, bool holds, Ahead ahead) {
    IrList branch = holds ? statement->list : statement->body;
    uint32_t failures = outliner->failures.count;
    uint32_t first = outliner->steps.count;
    if (branch.count > 0)
        note_failures(outliner, statement->left, holds, branch);
    ahead = walk_list(outliner, branch, ahead);
    outliner->failures.count = failures;
    require(outliner, first, statement->left, holds);
    if (outliner->steps.count > first && cannot_be(statement->left, holds))
        limit_steps(outliner, first, ON_NO_PATH);
    return ahead;
}

static Ahead walk_if(Outliner *outliner, Ir *node, Ahead ahead) {
    Ahead otherwise = walk_branch(outliner, node, false, ahead);
    return walk(outliner, node->left, either(walk_branch(outliner, node, true, ahead), otherwise));
}

static Ahead walk_loop(Outliner *outliner, Ir *loop, Ahead ahead) {
    Scope outer = outliner->scope;
    outliner->scope.on_break = ahead;
    outliner->scope.loops += outer.loops < UINT8_MAX;
    walk(outliner, loop->right, anything);
    walk_list(outliner, loop->body, anything);
    walk_list(outliner, loop->list, anything);
    if (loop->op == IR_FOR)
        walk(outliner, loop->left, anything);
    else if (kind_of(loop->left->type) == TYPE_CHAN)
        outliner_add(outliner, STEP_WAIT, loop->place, anything);
    outliner->scope = outer;
    return loop->op == IR_FOR ? anything : walk(outliner, loop->left, anything);
}

static const Ir *operation_of(const Ir *communication) {
    if (communication->op == IR_ASSIGN)
        return communication->right;
    return communication->op == IR_ASSIGN_COMMA_OK ? communication->body.items[0] : communication;
}

static Ahead walk_clauses(Outliner *outliner, Ir *node, Ahead ahead) {
    Scope outer = outliner->scope;
    Ahead any = a_panic;
    bool has_default = false;
    outliner->scope.on_break = ahead;
    for (uint32_t i = node->list.count; i-- > 0;) {
        Ir *clause = node->list.items[i];
        outliner->scope.on_fallthrough = walk_list(outliner, clause->body, ahead);
        any = either(any, outliner->scope.on_fallthrough);
        has_default |= node->op == IR_SELECT ? !clause->left : clause->list.count == 0;
    }
    outliner->scope = outer;
    any = has_default || (node->op == IR_SELECT && node->list.count > 0) ? any : either(any, ahead);
    for (uint32_t i = node->list.count; i-- > 0;) {
        Ir *clause = node->list.items[i];
        outliner->communication = clause->left ? operation_of(clause->left) : NULL;
        walk(outliner, clause->left, any);
        for (uint32_t j = clause->list.count; j-- > 0;)
            walk(outliner, clause->list.items[j], any);
        walk_list(outliner, clause->init, any);
    }
    if (node->op == IR_SELECT && !has_default)
        outliner_add(outliner, STEP_WAIT, node->place, any);
    return walk(outliner, node->left, any);
}

// A label that has not been met lies further up, and so makes a loop.
static Ahead ahead_of_label(const Outliner *outliner, const Ir *jump) {
    for (uint32_t i = outliner->labels.count; i-- > 0;) {
        const Ir *label = outliner->labels.items[i].label;
        if (label->label == jump->label && label->place.frame == jump->place.frame)
            return outliner->labels.items[i].ahead;
    }
    return anything;
}

bool paths_walk_body(Outliner *outliner, IrList body, IrVariables results) {
    Scope outer = outliner->scope;
    uint32_t first = outliner->steps.count;
    uint32_t labels = outliner->labels.count;
    outliner->scope = (Scope){results, anything, anything, 0};
    PathKind path = walk_list(outliner, body, anything).path;
    outliner->scope = outer;
    outliner->labels.count = labels;
    // To make an error is all that a function such as errors.New is for.
    for (uint32_t i = first; path == ON_ERROR_PATH && i < outliner->steps.count; i++)
        if (outliner->steps.items[i].path == ON_ERROR_PATH)
            outliner->steps.items[i].path = ON_NORMAL_PATH;
    return path == ON_PANIC_PATH;
}

static Ahead walk_inlined_call(Outliner *outliner, Ir *call, Ahead ahead) {
    uint32_t first = outliner->steps.count;
    outliner_inlining(outliner, call->frame)->call =
        outliner_position(outliner, call->frame->call, ahead);
    bool panics = paths_walk_body(outliner, call->list, call->frame->callee->results);
    limit_steps(outliner, first, ahead.path);
    return panics ? a_panic : ahead;
}

static Ahead walk_call(Outliner *outliner, Ir *call, Ahead ahead) {
    GoDecl *callee = call->type || call->is_deferred ? NULL : declared_callee(call);
    if (callee && outliner_callee_ends(outliner, callee, ON_PANIC_PATH))
        ahead = a_panic;
    outliner_add_call(outliner, call, ahead);
    return ahead;
}

static Ahead walk_operands(Outliner *outliner, Ir *node, Ahead ahead) {
    ahead = walk_list(outliner, node->list, walk_list(outliner, node->body, ahead));
    Ahead before_right = walk(outliner, node->right, ahead);
    bool is_lazy =
        node->op == IR_BINARY && (node->operation == OP_AND_AND || node->operation == OP_OR_OR);
    return walk(outliner, node->left, is_lazy ? either(before_right, ahead) : before_right);
}

// A node that neither branches nor jumps.
static Ahead walk_plain(Outliner *outliner, Ir *node, Ahead ahead) {
    if (node->op == IR_CALL || node->op == IR_CALL_INTERFACE)
        ahead = walk_call(outliner, node, ahead);
    else if (node->op == IR_BUILTIN && node->builtin == BUILTIN_PANIC)
        ahead = a_panic;
    else if ((node->op == IR_SEND || node->op == IR_RECEIVE) && node != outliner->communication)
        outliner_add(outliner, STEP_WAIT, node->place, ahead);
    else if (node->op == IR_CONVERT_INTERFACE && !type_is_interface(node->left->type))
        outliner->outline->boxes_shape |=
            ahead.path > ON_PANIC_PATH && type_has_shape(node->left->type);
    else if (node->op == IR_ASSIGN || node->op == IR_ASSIGN_LIST)
        add_move(outliner, node, ahead);
    outliner_add_sites(outliner, node, ahead);
    return walk_operands(outliner, node, ahead);
}

static Ahead walk_without_init(Outliner *outliner, Ir *node, Ahead ahead) {
    switch (node->op) {
    case IR_CONSTANT:
        return ahead;
    case IR_DECLARE:
        if (node->left->op == IR_NAME)
            outliner_add_sites(outliner, node->left->variable->original, ahead);
        return ahead;
    case IR_INLINED_CALL:
        return walk_inlined_call(outliner, node, ahead);
    case IR_IF:
        return walk_if(outliner, node, ahead);
    case IR_FOR:
    case IR_RANGE:
        return walk_loop(outliner, node, ahead);
    case IR_SWITCH:
    case IR_SELECT:
        return walk_clauses(outliner, node, ahead);
    case IR_LABEL:
        arena_push(outliner->builder->scratch, &outliner->labels, ((LabelAhead){node, ahead}));
        return ahead;
    case IR_GOTO:
        return ahead_of_label(outliner, node);
    case IR_BREAK:
        return node->label ? anything : outliner->scope.on_break;
    case IR_CONTINUE:
        return anything;
    case IR_FALLTHROUGH:
        return outliner->scope.on_fallthrough;
    case IR_GO: // what the goroutine does is its own affair
        outliner_add_sites(outliner, node, ahead);
        return walk(outliner, node->left->left, ahead);
    default:
        return walk_plain(outliner, node, ahead);
    }
}

static Ahead walk(Outliner *outliner, Ir *node, Ahead ahead) {
    if (!node)
        return ahead;
    if (node->op == IR_RETURN || is_inlined_return(node))
        return walk_return(outliner, node, NULL);
    return walk_list(outliner, node->init, walk_without_init(outliner, node, ahead));
}
