#include "go/escape/known_values.h"

#include "go/escape/traits.h"

bool function_runs(const IrFunction *function) {
    return !function->parent ||
           (builder_notes(function)->is_evaluated && function_runs(function->parent));
}

static bool is_outermost(const IrFunction *function) {
    return !function->parent || function->parent->kind == IR_INITIALIZER;
}

static bool is_reached_by_walk(const IrFunction *function) {
    return is_outermost(function) ||
           (builder_notes(function)->is_evaluated && is_reached_by_walk(function->parent));
}

static bool is_seen_in(const IrFunction *function, const IrVariable *variable) {
    return variable->owner->kind == IR_INITIALIZER ? variable->owner == function
                                                   : is_reached_by_walk(variable->owner);
}

Ir *value_seen_in(const IrFunction *function, Ir *node) {
    for (;;) {
        const IrVariable *variable = node->op == IR_NAME ? node->variable->original : NULL;
        if (node->op == IR_CONVERT_NOP)
            node = node->left;
        else if (node->op == IR_INLINED_CALL && node->body.count == 1)
            node = node->body.items[0];
        else if (variable && ir_static_value(node) != node && is_seen_in(function, variable))
            node = variable->value;
        else
            return node;
    }
}

static bool names_function(const Ir *node) {
    return node->op == IR_CLOSURE ||
           ((node->op == IR_FUNCTION || node->op == IR_METHOD) && node->symbol);
}

// Such a callee needs its own arguments rewritten, which cannot be done for one of several.
static bool takes_pointers_as_numbers(const Ir *callee) {
    const GoDecl *decl = callee->op == IR_CLOSURE ? NULL : callee->symbol->function->place.decl;
    return decl && (!decl->body_start ||
                    (decl->pragmas & (PRAGMA_UINTPTR_ESCAPES | PRAGMA_UINTPTR_KEEPALIVE)));
}

static bool is_nil(const Ir *value) {
    while (value && value->op == IR_CONVERT_NOP)
        value = value->left;
    return !value || value->op == IR_NIL;
}

// The functions that a variable is given.
typedef struct Assigned {
    IrList functions;
    bool has_others;
} Assigned;

static Assigned *assigned_to(Builder *builder, const Ir *target) {
    if (!target || target->op != IR_NAME || kind_of(target->type) != TYPE_FUNC)
        return NULL;
    Assigned *assigned = map_get(&builder->assigned, target->variable->original);
    if (!assigned) {
        assigned = arena_new(builder->scratch, Assigned);
        map_put(&builder->assigned, target->variable->original, assigned);
    }
    return assigned;
}

static void note_value(Builder *builder, const Ir *target, Ir *value) {
    Assigned *assigned = assigned_to(builder, target);
    if (!assigned || is_nil(value))
        return;
    if (names_function(value) && !takes_pointers_as_numbers(value))
        arena_push(builder->scratch, &assigned->functions, value);
    else
        assigned->has_others = true;
}

static void note_unknown_value(Builder *builder, const Ir *target) {
    Assigned *assigned = assigned_to(builder, target);
    if (assigned)
        assigned->has_others = true;
}

// Only a statement that assigns one value to one variable is followed.
static bool note_assignments_in(void *builder, Ir *node) {
    bool assigns_list = node->op == IR_ASSIGN_LIST || node->op == IR_ASSIGN_RESULTS ||
                        node->op == IR_ASSIGN_COMMA_OK || node->op == IR_RANGE;
    for (uint32_t i = 0; assigns_list && i < node->list.count; i++)
        note_unknown_value(builder, node->list.items[i]);
    if (node->op == IR_ASSIGN)
        note_value(builder, node->left, node->right);
    else if (node->op == IR_CASE)
        note_unknown_value(builder, node->left);
    else if (node->op == IR_CLOSURE && node->function->captures.count)
        ir_walk_list(node->function->body, note_assignments_in, builder);
    return true;
}

static IrList assigned_functions(Builder *builder, const IrVariable *variable) {
    if (variable->storage != IR_LOCAL || variable->is_address_taken ||
        !is_seen_in(builder->function, variable))
        return (IrList){0};
    if (!builder->assigned.arena) {
        const IrFunction *root = builder->function;
        while (root->captures.count)
            root = root->parent;
        builder->assigned.arena = builder->scratch;
        ir_walk_list(root->body, note_assignments_in, builder);
    }
    const Assigned *assigned = map_get(&builder->assigned, variable);
    return assigned && !assigned->has_others ? assigned->functions : (IrList){0};
}

IrList known_callees(Builder *builder, Ir *callee) {
    bool follows = builder->package->target->rules->follows_assigned_callees;
    callee = follows ? value_seen_in(builder->function, callee) : ir_static_value(callee);
    IrList callees = {0};
    if (names_function(callee))
        arena_push(builder->scratch, &callees, callee);
    else if (follows && callee->op == IR_NAME)
        callees = assigned_functions(builder, callee->variable->original);
    return callees;
}
