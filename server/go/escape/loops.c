#include "go/escape/prepare.h"
#include "go/escape/traits.h"

typedef struct LoopScan {
    Builder *builder;
    Map labels;       // those seen so far: by frame, a Map from name to node
    int depth;        // in loops whose variables are new in each iteration
    int return_depth; // that of the `return` being scanned, after which no iteration follows
} LoopScan;

static bool scan(void *context, Ir *node);

static void note_retained(LoopScan *state, const IrVariable *variable) {
    Tracked *tracked = variable->original->location;
    if (tracked && tracked->is_loop_variable && state->return_depth < state->depth)
        tracked->is_per_iteration = true;
}

static void note_loop_variables(LoopScan *state, IrList names) {
    for (uint32_t i = 0; i < names.count; i++) {
        if (names.items[i] && names.items[i]->op == IR_NAME) {
            builder_track(state->builder->scratch, names.items[i]->variable)->is_loop_variable =
                true;
        }
    }
}

static void scan_loop(LoopScan *state, Ir *loop) {
    if (loop->op == IR_RANGE)
        note_loop_variables(state, loop->list);
    for (uint32_t i = 0; loop->op == IR_FOR && i < loop->init.count; i++)
        note_loop_variables(state, defined_by(loop->init.items[i]));
    state->depth++;
    ir_walk_children(loop, scan, state);
    state->depth--;
}

static void scan_return(LoopScan *state, Ir *statement) {
    int outer = state->return_depth;
    state->return_depth = state->depth;
    ir_walk_children(statement, scan, state);
    state->return_depth = outer;
}

static const void *frame_key(const LoopScan *state, const Ir *node) {
    return node->place.frame ? (const void *)node->place.frame : state;
}

static void note_label(LoopScan *state, Ir *label) {
    Map *labels = map_get(&state->labels, frame_key(state, label));
    if (!labels) {
        labels = arena_new(state->builder->scratch, Map);
        labels->arena = state->builder->scratch;
        map_put(&state->labels, frame_key(state, label), labels);
    }
    map_put(labels, label->label, label);
}

static void scan_goto(LoopScan *state, const Ir *jump) {
    const Map *labels = map_get(&state->labels, frame_key(state, jump));
    Ir *label = labels ? map_get(labels, jump->label) : NULL;
    if (label)
        map_put(&state->builder->looping_labels, label, label);
}

static bool scan(void *context, Ir *node) {
    LoopScan *state = context;
    switch (node->op) {
    case IR_LABEL:
        note_label(state, node);
        return true;
    case IR_GOTO:
        scan_goto(state, node);
        return true;
    case IR_CLOSURE:
        for (uint32_t i = 0; i < node->function->captures.count; i++)
            note_retained(state, node->function->captures.items[i]);
        return true;
    case IR_ADDRESS: {
        const Ir *whole = ir_outer_value(node->left);
        if (whole->op == IR_NAME)
            note_retained(state, whole->variable);
        return true;
    }
    case IR_RETURN:
        scan_return(state, node);
        return false;
    case IR_FOR:
    case IR_RANGE:
        if (!node->is_per_iteration || (node->op == IR_RANGE && !node->defines))
            return true;
        scan_loop(state, node);
        return false;
    default:
        return true;
    }
}

void prepare_loops(Builder *builder, IrFunction *function) {
    LoopScan state = {.builder = builder, .labels.arena = builder->scratch};
    ir_walk_list(function->body, scan, &state);
}
