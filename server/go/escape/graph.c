// From a unit to its graphs, and what they rest on.
#include "go/escape/outliner.h"
#include "go/escape/prepare.h"
#include "go/inline/fingerprint.h"

// Gives the function and its literals their places, and appends those that are roots of graphs.
static void assign_graphs(Builder *builder, IrFunction *function, IrFunctions *roots) {
    Arena *arena = &builder->graphs->arena;
    FlowFunction *flow = arena_new(arena, FlowFunction);
    FunctionNotes *notes = arena_new(builder->scratch, FunctionNotes);
    notes->flow = flow;
    function->analysis = notes;
    flow->parent = function->parent ? builder_notes(function->parent)->flow : NULL;
    flow->has_literals = function->literals.count > 0;
    if (flow->parent && function->captures.count > 0) {
        flow->graph = flow->parent->graph;
    } else {
        flow->graph = arena_new(arena, Graph);
        *flow->graph = (Graph){.owner = builder->graphs, .index = roots->count, .root = flow};
        arena_push(arena, &builder->graphs->graphs, flow->graph);
        arena_push(builder->scratch, roots, function);
    }
    prepare_loops(builder, function);
    for (uint32_t i = 0; i < function->literals.count; i++)
        assign_graphs(builder, function->literals.items[i], roots);
}

static void build_graph(Builder builder, IrFunction *root) {
    Graph *graph = builder_notes(root)->flow->graph;
    builder.graph = graph;
    builder.mentioned = (Map){.arena = builder.scratch};
    for (uint32_t i = 0; i < SINK_COUNT; i++)
        arena_push(builder.scratch, &graph->nodes, (FlowNode){0});
    if (root->kind == IR_INITIALIZER)
        prepare_initializer(&builder, root);
    prepare_dead_stores(builder.scratch, root);
    graph->root_param_count = root->params.count;
    flow_function(&builder, root);
    builder.function = root;
    late_sites_add(&builder, root);
    sites_finish(&builder);
    for (uint32_t i = SINK_COUNT; i < graph->nodes.count; i++) {
        const FlowNode *node = &graph->nodes.items[i];
        if (node->loop_depth > node->function->deepest_loop)
            node->function->deepest_loop = node->loop_depth;
    }
    graph_prune(builder.scratch, graph);
}

static void note_premises(Builder *builder, CallSites calls) {
    UnitGraphs *graphs = builder->graphs;
    graphs->literals = inline_literals_fingerprint(graphs->unit);
    Map seen = {.arena = builder->scratch};
    for (uint32_t i = 0; i < calls.count; i++) {
        const CallSite *call = calls.items[i];
        const void *callee = call->callee_unit ? (const void *)call->callee_unit : call->literal;
        if (callee && call->outcome == CALL_UNKNOWN)
            map_put(&builder->doubtful_callees, callee, graphs);
        if (call->callee_unit && !map_get(&seen, callee)) {
            map_put(&seen, callee, graphs);
            const Unit *caller =
                call->parent && call->outcome != CALL_NO_BODY ? NULL : graphs->unit;
            Premise premise = {caller, call->callee_unit,
                               inline_fingerprint(caller, call->callee_unit)};
            arena_push(builder->scratch, &graphs->premises, premise);
        }
    }
    array_keep(&graphs->arena, &graphs->premises);
}

UnitGraphs *graphs_build(Unit *unit, const Unit *supposed) {
    Arena scratch = {0};
    UnitGraphs *graphs = memory_allocate(sizeof *graphs);
    graphs->unit = unit;
    graphs->package = unit_package(unit);
    Builder builder = {
        .scratch = &scratch,
        .graphs = graphs,
        .package = graphs->package,
        .looping_labels.arena = &scratch,
        .doubtful_callees.arena = &scratch,
    };
    Expansion expansion = inline_expand_supposing(&scratch, unit, supposed);
    if (expansion.doubt)
        graphs->doubt = text_copy(&graphs->arena, text_of(expansion.doubt));
    note_premises(&builder, expansion.calls);
    graphs->rests_on_package = expansion.rests_on_package;
    IrFunctions roots = {0};
    if (expansion.function)
        assign_graphs(&builder, expansion.function, &roots);
    for (uint32_t i = 0; i < roots.count; i++)
        build_graph(builder, roots.items[i]);
    if (expansion.function)
        outlines_build(&builder, expansion.function);
    arena_free(&scratch);
    return graphs;
}

bool graphs_premises_hold(const UnitGraphs *graphs) {
    for (uint32_t i = 0; i < graphs->premises.count; i++) {
        const Premise *premise = &graphs->premises.items[i];
        if (inline_fingerprint(premise->caller, premise->callee) != premise->fingerprint)
            return false;
    }
    return !graphs->rests_on_package &&
           graphs->literals == inline_literals_fingerprint(graphs->unit) &&
           outlines_premises_hold(graphs);
}
