// Where the value of each kind of expression comes from.
#include "base/require.h"
#include "go/escape/builder.h"
#include "go/escape/traits.h"

static void flow_value(Builder *builder, Route route, Ir *node);

void flow_discard(Builder *builder, Ir *expression) {
    flow_expression(builder, route_discard(), expression);
}

static void discard_all(Builder *builder, IrList list) {
    for (uint32_t i = 0; i < list.count; i++)
        flow_discard(builder, list.items[i]);
}

void flow_borrow(Builder *builder, Ir *expression) {
    flow_discard(builder, expression);
    if (expression && expression->op == IR_BYTES_TO_STRING)
        builder_elide(builder, expression);
}

Route route_unboxed(const Builder *builder, Route route, Type *type) {
    return needs_box(builder->package->target, type) ? route_deref(route) : route;
}

void flow_address_arithmetic(Builder *builder, Route route, Ir *expression) {
    flow_statements(builder, expression->init);
    switch (expression->op) {
    case IR_CONVERT:
    case IR_CONVERT_NOP: {
        bool is_pointer = kind_of(expression->left->type) == TYPE_UNSAFE_POINTER;
        flow_expression(builder, is_pointer ? route : route_discard(), expression->left);
        break;
    }
    case IR_FIELD_POINTER:
        flow_expression(builder, is_header_data(expression) ? route_deref(route) : route_discard(),
                        expression->left);
        break;
    case IR_UNARY:
        flow_address_arithmetic(builder, route, expression->left);
        break;
    case IR_BINARY:
        flow_address_arithmetic(builder, route, expression->left);
        if (expression->operation == OP_SHIFT_LEFT || expression->operation == OP_SHIFT_RIGHT)
            flow_discard(builder, expression->right);
        else
            flow_address_arithmetic(builder, route, expression->right);
        break;
    default:
        flow_value(builder, route_discard(), expression);
        break;
    }
}

static void flow_conversion(Builder *builder, Route route, Ir *node) {
    if (kind_of(node->type) == TYPE_UNSAFE_POINTER && node->left->type &&
        kind_of(node->left->type) == TYPE_UINTPTR)
        flow_address_arithmetic(builder, route, node->left);
    else
        flow_expression(builder, route, node->left);
}

static void flow_elements(Builder *builder, Route route, Ir *literal) {
    for (uint32_t i = 0; i < literal->list.count; i++)
        flow_expression(builder, route, element_value(literal->list.items[i]));
}

static void flow_map_literal(Builder *builder, Route route, Ir *literal) {
    builder_allocate(builder, route, literal);
    for (uint32_t i = 0; i < literal->list.count; i++) {
        Ir *entry = literal->list.items[i];
        flow_expression(builder, route_to(SINK_HEAP, CAUSE_MAP, literal), entry->left);
        flow_expression(builder, route_to(SINK_HEAP, CAUSE_MAP, literal), entry->right);
    }
}

// Its captures are connected at the end, when it is known which of them can be copied.
static void flow_closure(Builder *builder, Route route, Ir *closure) {
    IrFunction *literal = closure->function;
    NodeId node = builder_allocate(builder, route, closure).node;
    builder->graph->nodes.items[node].literal = builder_notes(literal)->flow;
    builder_notes(literal)->is_evaluated = true;
    if (literal->captures.count == 0) {
        builder_mention_literal(builder, literal);
        return;
    }
    for (uint32_t i = 0; i < literal->captures.count; i++) {
        Tracked *tracked = builder_track(builder->scratch, literal->captures.items[i]);
        // What ran once before the first capture is part of its initialisation.
        if (!tracked->is_captured && tracked->loop_depth == builder->loop_depth)
            tracked->is_reassigned = false;
        tracked->is_captured = true;
    }
    flow_function(builder, literal);
}

static void flow_concatenation(Builder *builder, Route route, Ir *node) {
    builder_allocate(builder, route, node);
    bool always_copies = false;
    for (uint32_t i = 0; i < node->list.count; i++) {
        const Ir *part = node->list.items[i];
        always_copies |= part->op == IR_CONSTANT && constant_string(part->constant).size > 0;
    }
    for (uint32_t i = 0; i < node->list.count; i++)
        (always_copies ? flow_borrow : flow_discard)(builder, node->list.items[i]);
}

// Returns whether the expression is one that needs memory of its own.
static bool flow_allocation(Builder *builder, Route route, Ir *node) {
    switch (node->op) {
    case IR_CONVERT_INTERFACE:
        if (needs_box(builder->package->target, node->left->type))
            route = builder_allocate(builder, route, node);
        flow_expression(builder, route, node->left);
        return true;
    case IR_BYTES_TO_STRING:
    case IR_RUNES_TO_STRING:
    case IR_RUNE_TO_STRING:
    case IR_STRING_TO_BYTES:
    case IR_STRING_TO_RUNES:
        builder_allocate(builder, route, node);
        flow_discard(builder, node->left);
        if (is_concatenated_bytes(node))
            builder_elide(builder, node->left);
        return true;
    case IR_CONCAT:
        flow_concatenation(builder, route, node);
        return true;
    case IR_POINTER_LITERAL:
        flow_expression(builder, builder_allocate(builder, route, node), node->left);
        return true;
    case IR_SLICE_LITERAL:
        flow_elements(builder, builder_allocate(builder, route, node), node);
        return true;
    case IR_MAP_LITERAL:
        flow_map_literal(builder, route, node);
        return true;
    case IR_CLOSURE:
        flow_closure(builder, route, node);
        return true;
    case IR_METHOD_VALUE:
        flow_method_value(builder, route, node);
        return true;
    default:
        return false;
    }
}

// Returns whether the expression is one that gives all or part of its operand.
static bool flow_projection(Builder *builder, Route route, Ir *node) {
    switch (node->op) {
    case IR_ADDRESS:
        flow_expression(builder, route_address(route), node->left);
        return true;
    case IR_DEREF:
    case IR_FIELD_POINTER:
    case IR_SLICE_TO_ARRAY:
        flow_expression(builder, route_deref(route), node->left);
        return true;
    case IR_FIELD:
    case IR_INTERFACE_METHOD:
    case IR_SLICE_TO_ARRAY_POINTER:
        flow_expression(builder, route, node->left);
        return true;
    case IR_ASSERT:
        flow_expression(builder, route_unboxed(builder, route, node->type), node->left);
        return true;
    case IR_INDEX: {
        bool is_array = kind_of(node->left->type) == TYPE_ARRAY;
        flow_expression(builder, is_array ? route : route_deref(route), node->left);
        flow_discard(builder, node->right);
        return true;
    }
    case IR_SLICE:
        flow_expression(builder, route, node->left);
        discard_all(builder, node->list);
        return true;
    case IR_CONVERT:
    case IR_CONVERT_NOP:
        flow_conversion(builder, route, node);
        return true;
    default:
        return false;
    }
}

// A value without pointers carries nothing anywhere; only its address can.
static Route filter_route(Route route, Type *type) {
    if (route.node == SINK_DISCARD || !type || holds_pointers(type))
        return route;
    if (route.derefs >= 0)
        route.node = SINK_DISCARD;
    else
        route.is_address_only = true;
    return route;
}

static void flow_value(Builder *builder, Route route, Ir *node) {
    route = filter_route(route, node->type);
    switch (node->op) {
    case IR_NAME:
        builder_connect_variable(builder, route, node->variable);
        break;
    case IR_BLANK:
    case IR_GLOBAL:
    case IR_CONSTANT:
    case IR_NIL:
    case IR_TYPE:
    case IR_DYNAMIC_TYPE:
        break;
    case IR_FUNCTION:
    case IR_METHOD:
        if (node->symbol)
            builder_mention(builder, node->symbol);
        break;
    case IR_UNARY:
    case IR_RECEIVE:
        flow_discard(builder, node->left);
        break;
    case IR_BINARY:
    case IR_INDEX_MAP:
        flow_borrow(builder, node->left);
        flow_borrow(builder, node->right);
        break;
    case IR_ARRAY_LITERAL:
    case IR_STRUCT_LITERAL:
        flow_elements(builder, route, node);
        break;
    case IR_CALL:
    case IR_CALL_INTERFACE:
    case IR_CALL_RUNTIME:
    case IR_BUILTIN:
    case IR_INLINED_CALL:
        flow_call(builder, (Routes){&route, 1, 1}, node);
        break;
    default:
        if (!flow_projection(builder, route, node) && !flow_allocation(builder, route, node))
            builder->graphs->doubt = INTERNAL_ERROR("an expression that it cannot follow");
        break;
    }
}

void flow_expression(Builder *builder, Route route, Ir *expression) {
    if (expression) {
        flow_statements(builder, expression->init);
        flow_value(builder, route, expression);
    }
}
