#include "go/ir/ir.h"

static inline bool has_children(const Ir *node) {
    return node->left || node->right || (node->init.count | node->list.count | node->body.count);
}

static inline void walk(Ir *node, IrVisitor *visit, void *context) {
    if (node && visit(context, node) && has_children(node))
        ir_walk_children(node, visit, context);
}

// A visitor may replace the list; the walk goes on through the old one.
static inline void walk_each(const IrList *list, IrVisitor *visit, void *context) {
    Ir **items = list->items;
    for (uint32_t i = 0, count = list->count; i < count; i++)
        walk(items[i], visit, context);
}

void ir_walk_children(Ir *node, IrVisitor *visit, void *context) {
    walk_each(&node->init, visit, context);
    walk(node->left, visit, context);
    walk(node->right, visit, context);
    walk_each(&node->list, visit, context);
    walk_each(&node->body, visit, context);
}

void ir_walk(Ir *node, IrVisitor *visit, void *context) {
    walk(node, visit, context);
}

void ir_walk_list(IrList list, IrVisitor *visit, void *context) {
    walk_each(&list, visit, context);
}

static bool is_part_of_left(const Ir *node) {
    if (node->op == IR_INDEX)
        return type_underlying(node->left->type)->kind == TYPE_ARRAY;
    return node->op == IR_FIELD || node->op == IR_CONVERT_NOP;
}

Ir *ir_outer_value(Ir *node) {
    while (is_part_of_left(node))
        node = node->left;
    return node;
}

static Ir *fixed_value(const IrVariable *variable) {
    return variable->is_reassigned || variable->is_address_taken ? NULL : variable->value;
}

Ir *ir_static_value(Ir *node) {
    for (;;)
        if (node->op == IR_CONVERT_NOP)
            node = node->left;
        else if (node->op == IR_INLINED_CALL && node->body.count == 1)
            node = node->body.items[0];
        else if (node->op == IR_NAME && fixed_value(node->variable->original))
            node = fixed_value(node->variable->original);
        else
            return node;
}

const IrSymbol *ir_named_symbol(const Ir *node) {
    bool has_symbol =
        node->op == IR_FUNCTION || node->op == IR_METHOD || node->op == IR_METHOD_VALUE;
    return has_symbol ? node->symbol : NULL;
}

Type *ir_field_owner(const Ir *node) {
    Type *type = type_underlying(node->left->type);
    return node->op == IR_FIELD_POINTER ? type_underlying(type->element) : type;
}

IrPlace ir_reported_place(IrPlace place) {
    while (place.frame)
        place = place.frame->call;
    return place;
}
