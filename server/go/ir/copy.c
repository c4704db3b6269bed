#include "go/ir/copy.h"

#include "base/map.h"

typedef struct Copier {
    Arena *arena;
    Map copies; // of functions, variables, and the nodes that are variables' values
} Copier;

// What lies outside the literal stands for itself.
static void *copy_or_same(const Copier *copier, const void *original) {
    void *copy = map_get(&copier->copies, original);
    return copy ? copy : (void *)original;
}

static Ir *copy_node(Copier *copier, const Ir *node);

static IrList copy_list(Copier *copier, IrList list) {
    if (!list.count)
        return (IrList){0};
    IrList copy = {arena_new_array(copier->arena, Ir *, list.count), list.count, list.count};
    for (uint32_t i = 0; i < list.count; i++)
        copy.items[i] = copy_node(copier, list.items[i]);
    return copy;
}

static Ir *copy_node(Copier *copier, const Ir *node) {
    if (!node)
        return NULL;
    Ir *copy = arena_copy(copier->arena, node, sizeof *node);
    copy->init = copy_list(copier, node->init);
    copy->left = copy_node(copier, node->left);
    copy->right = copy_node(copier, node->right);
    copy->list = copy_list(copier, node->list);
    copy->body = copy_list(copier, node->body);
    if (node->op == IR_NAME)
        copy->variable = copy_or_same(copier, node->variable);
    else if (node->op == IR_CLOSURE)
        copy->function = copy_or_same(copier, node->function);
    else if (node->op == IR_ASSIGN && node->right)
        map_put(&copier->copies, node->right, copy->right);
    for (uint32_t i = 0; node->op == IR_ASSIGN_LIST && i < node->body.count; i++)
        map_put(&copier->copies, node->body.items[i], copy->body.items[i]);
    return copy;
}

static IrVariables copy_variables(Copier *copier, IrVariables variables, IrFunction *owner) {
    IrVariables copies = {0};
    for (uint32_t i = 0; i < variables.count; i++) {
        IrVariable *copy = arena_copy(copier->arena, variables.items[i], sizeof *copy);
        map_put(&copier->copies, variables.items[i], copy);
        copy->owner = owner;
        copy->outer = copy->outer ? copy_or_same(copier, copy->outer) : NULL;
        copy->original = copy_or_same(copier, copy->original);
        copy->assignments = NULL;
        arena_push(copier->arena, &copies, copy);
    }
    return copies;
}

static IrFunction *copy_declarations(Copier *copier, const IrFunction *function) {
    IrFunction *copy = arena_copy(copier->arena, function, sizeof *function);
    map_put(&copier->copies, function, copy);
    copy->parent = copy_or_same(copier, function->parent);
    copy->inlinee = NULL;
    copy->params = copy_variables(copier, function->params, copy);
    copy->results = copy_variables(copier, function->results, copy);
    copy->locals = copy_variables(copier, function->locals, copy);
    copy->captures = copy_variables(copier, function->captures, copy);
    copy->literals = (IrFunctions){0};
    for (uint32_t i = 0; i < function->literals.count; i++) {
        IrFunction *literal = copy_declarations(copier, function->literals.items[i]);
        arena_push(copier->arena, &copy->literals, literal);
    }
    return copy;
}

static void copy_bodies(Copier *copier, IrFunction *copy) {
    copy->body = copy_list(copier, copy->body);
    for (uint32_t i = 0; i < copy->locals.count; i++) {
        IrVariable *local = copy->locals.items[i];
        local->value = local->value ? copy_or_same(copier, local->value) : NULL;
    }
    for (uint32_t i = 0; i < copy->literals.count; i++)
        copy_bodies(copier, copy->literals.items[i]);
}

IrFunction *ir_copy_literal(Arena *arena, const IrFunction *literal) {
    Copier copier = {.arena = arena};
    IrFunction *copy =
        copy_declarations(&copier, literal->as_written ? literal->as_written : literal);
    copy_bodies(&copier, copy);
    map_free(&copier.copies);
    return copy;
}
