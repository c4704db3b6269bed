// Where statements put values, and how deep in loops each variable is declared.
#include "base/require.h"
#include "go/escape/builder.h"
#include "go/escape/traits.h"

static void flow_statement(Builder *builder, Ir *node);

// A label that is jumped back to starts a loop that lasts to the end of its block.
static void flow_block(Builder *builder, IrList statements) {
    int loop_depth = builder->loop_depth;
    flow_statements(builder, statements);
    builder->loop_depth = loop_depth;
}

static Tracked *declare(Builder *builder, IrVariable *variable) {
    Tracked *tracked = builder_track(builder->scratch, variable);
    tracked->loop_depth = builder->loop_depth;
    return tracked;
}

// A temporary that the compiler never declares, so that it counts as outside all loops.
static NodeId undeclared_temporary(Builder *builder) {
    NodeId node = builder_node(builder, NODE_STORAGE);
    builder->graph->nodes.items[node].loop_depth = 1;
    return node;
}

static Route route_into_variable(Builder *builder, IrVariable *variable, const Ir *statement) {
    Tracked *tracked = builder_track(builder->scratch, variable);
    if (tracked->carrier != SINK_DISCARD)
        return route_to(tracked->carrier, CAUSE_NONE, NULL);
    Route route = route_to(builder_variable_node(builder, variable), CAUSE_NONE, statement);
    if (statement->op == IR_RETURN) {
        route.cause = CAUSE_RETURNED;
    } else if (tracked->variable->object && tracked->variable->object->name) {
        bool is_bound = tracked->variable->place.frame != statement->place.frame;
        route.cause = is_bound && tracked->awaits_value ? CAUSE_BOUND : CAUSE_ASSIGNED;
        route.name = tracked->variable->name;
    }
    return route;
}

// Evaluates the left side of an assignment, and gives the route into it.
static Route flow_target(Builder *builder, Ir *target, const Ir *statement) {
    if (!target || target->op == IR_BLANK)
        return route_discard();
    Route written = route_to(SINK_WRITTEN, CAUSE_NONE, statement);
    Route route = route_to(SINK_HEAP, CAUSE_INDIRECT, statement);
    switch (target->op) {
    case IR_NAME:
        return route_into_variable(builder, target->variable, statement);
    case IR_GLOBAL:
        route.cause = CAUSE_GLOBAL;
        route.name = target->object ? target->object->name : NULL;
        return route;
    case IR_FIELD:
        return flow_target(builder, target->left, statement);
    case IR_INDEX:
        flow_discard(builder, target->right);
        if (kind_of(target->left->type) == TYPE_ARRAY)
            return flow_target(builder, target->left, statement);
        flow_expression(builder, written, target->left);
        return route;
    case IR_INDEX_MAP:
        route.cause = CAUSE_MAP;
        flow_discard(builder, target->left);
        flow_expression(builder, route, target->right);
        return route;
    default:
        flow_expression(builder, written, target->left);
        return route;
    }
}

static Routes flow_targets(Builder *builder, IrList targets, const Ir *statement) {
    Routes routes = {0};
    for (uint32_t i = 0; i < targets.count; i++) {
        Route route = flow_target(builder, targets.items[i], statement);
        arena_push(builder->scratch, &routes, route);
    }
    return routes;
}

static void note_stores(Builder *builder, IrList targets) {
    for (uint32_t i = 0; i < targets.count; i++) {
        const Ir *whole = targets.items[i] ? ir_outer_value(targets.items[i]) : NULL;
        if (whole && whole->op == IR_NAME) {
            Tracked *tracked = builder_track(builder->scratch, whole->variable);
            tracked->is_reassigned |= !tracked->awaits_value && tracked->carrier == SINK_DISCARD;
            tracked->awaits_value = false;
        }
    }
}

static void flow_assignment(Builder *builder, IrList targets, IrList values, Ir *statement) {
    Routes routes = flow_targets(builder, targets, statement);
    for (uint32_t i = 0; i < routes.count && i < values.count; i++) {
        Ir *target = targets.items[i];
        Ir *value = values.items[i];
        if (!value)
            continue;
        if (target && is_header_data(target)) {
            flow_address_arithmetic(builder, routes.items[i], value);
        } else if (target && is_self_assignment(target, value)) {
            arena_push(builder->scratch, &builder->ignored, statement);
            arena_push(builder->scratch, &builder->ignored_in, builder->function);
            flow_discard(builder, value);
        } else {
            flow_expression(builder, routes.items[i], value);
        }
    }
    note_stores(builder, targets);
}

static void flow_call_assignment(Builder *builder, Ir *statement) {
    Ir *call = statement->body.items[0];
    flow_statements(builder, call->init);
    flow_call(builder, flow_targets(builder, statement->list, statement), call);
    note_stores(builder, statement->list);
}

static void flow_return(Builder *builder, Ir *statement) {
    IrVariables results = builder->function->results;
    for (uint32_t i = 0; i < statement->list.count; i++) {
        flow_expression(builder, route_into_variable(builder, results.items[i], statement),
                        statement->list.items[i]);
    }
    for (uint32_t i = 0; i < results.count; i++)
        builder_track(builder->scratch, results.items[i])->is_reassigned = true;
}

// A variable that is new in each iteration gets its value from a carrier outside the loop.
typedef struct Carried {
    Tracked *tracked;
    NodeId carrier;
} Carried;

typedef Array(Carried) CarriedList;

static void carry(Builder *builder, IrList targets, CarriedList *carried) {
    for (uint32_t i = 0; i < targets.count; i++) {
        if (!targets.items[i] || targets.items[i]->op != IR_NAME)
            continue;
        Tracked *tracked = builder_track(builder->scratch, targets.items[i]->variable);
        if (tracked->is_per_iteration) {
            tracked->carrier = undeclared_temporary(builder);
            arena_push(builder->scratch, carried, ((Carried){tracked, tracked->carrier}));
        }
    }
}

static void start_iteration(Builder *builder, CarriedList carried, const Ir *loop) {
    for (uint32_t i = 0; i < carried.count; i++) {
        Tracked *tracked = carried.items[i].tracked;
        tracked->carrier = SINK_DISCARD;
        tracked->awaits_value = false;
        declare(builder, tracked->variable);
        if (holds_pointers(tracked->variable->type)) {
            Route route = route_into_variable(builder, tracked->variable, loop);
            builder_connect(builder, route, carried.items[i].carrier);
        }
    }
}

static void flow_for(Builder *builder, Ir *loop) {
    CarriedList carried = {0};
    for (uint32_t i = 0; loop->is_per_iteration && i < loop->init.count; i++)
        carry(builder, defined_by(loop->init.items[i]), &carried);
    flow_statements(builder, loop->init);
    int outer_depth = builder->loop_depth++;
    start_iteration(builder, carried, loop);
    flow_discard(builder, loop->left);
    flow_statement(builder, loop->right);
    flow_block(builder, loop->body);
    for (uint32_t i = 0; i < carried.count; i++) {
        IrVariable *variable = carried.items[i].tracked->variable;
        if (holds_pointers(variable->type)) {
            Route next = route_to(carried.items[i].carrier, CAUSE_NONE, loop);
            builder_connect_variable(builder, next, variable);
        }
    }
    builder->loop_depth = outer_depth;
}

static void flow_range(Builder *builder, Ir *loop) {
    flow_statements(builder, loop->init);
    NodeId ranged = builder_node(builder, NODE_STORAGE);
    flow_expression(builder, route_to(ranged, CAUSE_NONE, NULL), loop->left);
    builder->loop_depth++;
    CarriedList carried = {0};
    if (loop->is_per_iteration && loop->defines)
        carry(builder, loop->list, &carried);
    Route value = route_discard();
    for (uint32_t i = 0; i < loop->list.count; i++) {
        Route route = flow_target(builder, loop->list.items[i], loop);
        value = i == 1 ? route : value;
    }
    bool is_array = kind_of(loop->left->type) == TYPE_ARRAY;
    builder_connect(builder, is_array ? value : route_deref(value), ranged);
    start_iteration(builder, carried, loop);
    // The first store stands for the declaration, the second for all later iterations.
    note_stores(builder, loop->list);
    note_stores(builder, loop->list);
    flow_block(builder, loop->body);
    builder->loop_depth--;
}

static void flow_type_guard(Builder *builder, Ir *statement) {
    Routes routes = {0};
    for (uint32_t i = 0; i < statement->list.count; i++) {
        const Ir *clause = statement->list.items[i];
        if (!clause->left || clause->left->op != IR_NAME)
            continue;
        IrVariable *variable = clause->left->variable;
        declare(builder, variable);
        if (holds_pointers(variable->type)) {
            Route route = route_into_variable(builder, variable, statement->left);
            arena_push(builder->scratch, &routes, route_unboxed(builder, route, variable->type));
        }
    }
    flow_expression(builder, builder_fork(builder, routes.items, routes.count),
                    statement->left->right);
}

static void flow_clauses(Builder *builder, Ir *statement) {
    if (statement->left && statement->left->op == IR_TYPE_GUARD)
        flow_type_guard(builder, statement);
    else
        flow_borrow(builder, statement->left);
    for (uint32_t i = 0; i < statement->list.count; i++) {
        Ir *clause = statement->list.items[i];
        if (statement->op == IR_SELECT)
            flow_statement(builder, clause->left);
        for (uint32_t j = 0; j < clause->list.count; j++)
            flow_discard(builder, clause->list.items[j]);
        flow_block(builder, clause->body);
    }
}

// Only a `defer` that runs at most once can keep its function in the frame.
static void flow_later_call(Builder *builder, Ir *statement) {
    Route route = route_to(SINK_HEAP, statement->op == IR_GO ? CAUSE_GO : CAUSE_DEFER, statement);
    if (statement->op == IR_DEFER && builder->loop_depth == 1 && !statement->right)
        route = route_to(builder_node(builder, NODE_STORAGE), CAUSE_NONE, NULL);
    flow_expression(builder, route, statement->left->left);
}

static void flow_simple_statement(Builder *builder, Ir *node) {
    switch (node->op) {
    case IR_DECLARE:
        if (node->left->op == IR_NAME)
            declare(builder, node->left->variable)->awaits_value = true;
        break;
    case IR_ASSIGN:
    case IR_ASSIGN_OP:
        flow_assignment(builder, (IrList){&node->left, 1, 1}, (IrList){&node->right, 1, 1}, node);
        break;
    case IR_ASSIGN_LIST:
    case IR_ASSIGN_COMMA_OK:
        flow_assignment(builder, node->list, node->body, node);
        break;
    case IR_ASSIGN_RESULTS:
        flow_call_assignment(builder, node);
        break;
    case IR_CHECK_NIL:
    case IR_RECEIVE:
        flow_discard(builder, node->left);
        break;
    case IR_SEND:
        flow_discard(builder, node->left);
        flow_expression(builder, route_to(SINK_HEAP, CAUSE_SENT, node), node->right);
        break;
    case IR_CALL:
    case IR_CALL_INTERFACE:
    case IR_CALL_RUNTIME:
    case IR_BUILTIN:
    case IR_INLINED_CALL:
        flow_call(builder, (Routes){0}, node);
        break;
    case IR_BREAK:
    case IR_CONTINUE:
    case IR_GOTO:
    case IR_FALLTHROUGH:
        break;
    default:
        builder->graphs->doubt = INTERNAL_ERROR("a statement that it cannot follow");
        break;
    }
}

static void flow_statement(Builder *builder, Ir *node) {
    if (!node)
        return;
    if (node->op == IR_FOR || node->op == IR_RANGE) {
        (node->op == IR_FOR ? flow_for : flow_range)(builder, node);
        return;
    }
    flow_statements(builder, node->init);
    switch (node->op) {
    case IR_BLOCK:
        flow_statements(builder, node->list);
        break;
    case IR_LABEL:
        builder->loop_depth += map_get(&builder->looping_labels, node) != NULL;
        break;
    case IR_IF:
        flow_discard(builder, node->left);
        flow_block(builder, node->list);
        flow_block(builder, node->body);
        break;
    case IR_SWITCH:
    case IR_SELECT:
        flow_clauses(builder, node);
        break;
    case IR_RETURN:
        flow_return(builder, node);
        break;
    case IR_GO:
    case IR_DEFER:
        flow_later_call(builder, node);
        break;
    default:
        flow_simple_statement(builder, node);
        break;
    }
}

void flow_statements(Builder *builder, IrList statements) {
    for (uint32_t i = 0; i < statements.count; i++)
        flow_statement(builder, statements.items[i]);
}

void flow_function(Builder *builder, IrFunction *function) {
    IrFunction *outer = builder->function;
    int outer_depth = builder->loop_depth;
    builder->function = function;
    builder->loop_depth = 1;
    FlowFunction *flow = builder_notes(function)->flow;
    arena_push(builder->scratch, &builder->graph->functions, flow);
    params_add(builder, function);
    sites_add_large_locals(builder, function);
    flow_statements(builder, function->body);
    builder->function = outer;
    builder->loop_depth = outer_depth;
}
