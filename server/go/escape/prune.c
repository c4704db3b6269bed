// Most calls pass only what came from elsewhere on the heap. Dropping them is what keeps the
// analysis of one function from spreading through every package that it imports.
#include "go/escape/graph.h"

static bool call_carries(const FlowCall *call, const bool *carries) {
    for (uint32_t i = 0; i < call->arguments.count; i++)
        if (carries[call->arguments.items[i]])
            return true;
    return false;
}

// A callee in the same package may be solved together with its caller, and then it matters to the
// callee where its results go.
static bool call_matters(const Graph *graph, const FlowCall *call, const bool *carries) {
    return call_carries(call, carries) ||
           (call->kind == CALLEE_KNOWN && !call->may_be_late &&
            unit_package(call->callee.unit) == graph->owner->package);
}

static bool mark(bool *carries, NodeId node) {
    bool is_new = node != SINK_DISCARD && !carries[node];
    carries[node] |= is_new;
    return is_new;
}

// Returns whether it found another node that can hold a parameter, or an address if those count.
static bool spread(const Graph *graph, bool *carries, bool counts_addresses) {
    bool has_spread = false;
    for (uint32_t i = 0; i < graph->edges.count; i++) {
        const FlowEdge *edge = &graph->edges.items[i];
        if ((counts_addresses && edge->target.derefs < 0) || carries[edge->source])
            has_spread |= mark(carries, edge->target.node);
    }
    for (uint32_t i = graph->calls.count; i-- > 0;) {
        const FlowCall *call = &graph->calls.items[i];
        bool matters = call_matters(graph, call, carries);
        for (uint32_t j = 0; matters && j < call->results.count; j++)
            has_spread |= mark(carries, call->results.items[j].node);
    }
    return has_spread;
}

static const bool *find_carriers(Arena *scratch, const Graph *graph, bool counts_addresses) {
    bool *carries = arena_new_array(scratch, bool, graph->nodes.count);
    for (uint32_t i = 0; i < graph->nodes.count; i++)
        carries[i] = graph->nodes.items[i].role == NODE_PARAM;
    while (spread(graph, carries, counts_addresses)) {
    }
    return carries;
}

static void prune_calls(Arena *arena, Graph *graph, const bool *carries, const bool *holds_param) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < graph->calls.count; i++) {
        FlowCall call = graph->calls.items[i];
        if (call_matters(graph, &call, carries)) {
            call.carries = call_carries(&call, carries);
            call.carries_param = call_carries(&call, holds_param);
            array_keep(arena, &call.arguments);
            array_keep(arena, &call.results);
            graph->calls.items[kept++] = call;
        }
    }
    graph->calls.count = kept;
}

static void prune_edges(Graph *graph, const bool *carries) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < graph->edges.count; i++) {
        FlowEdge edge = graph->edges.items[i];
        if (edge.target.derefs < 0 || carries[edge.source])
            graph->edges.items[kept++] = edge;
    }
    graph->edges.count = kept;
}

typedef Array(NodeId *) NodeUses;

static NodeUses node_uses(Arena *scratch, const Graph *graph) {
    NodeUses uses = {0};
    for (uint32_t i = 0; i < graph->edges.count; i++) {
        arena_push(scratch, &uses, &graph->edges.items[i].source);
        arena_push(scratch, &uses, &graph->edges.items[i].target.node);
    }
    for (uint32_t i = 0; i < graph->calls.count; i++) {
        const FlowCall *call = &graph->calls.items[i];
        for (uint32_t j = 0; j < call->arguments.count; j++)
            arena_push(scratch, &uses, &call->arguments.items[j]);
        for (uint32_t j = 0; j < call->results.count; j++)
            arena_push(scratch, &uses, &call->results.items[j].node);
    }
    for (uint32_t i = 0; i < graph->sites.count; i++)
        arena_push(scratch, &uses, &graph->sites.items[i].node);
    for (uint32_t i = 0; i < graph->params.count; i++)
        arena_push(scratch, &uses, &graph->params.items[i].node);
    for (uint32_t i = 0; i < graph->results.count; i++)
        arena_push(scratch, &uses, &graph->results.items[i]);
    return uses;
}

static void prune_nodes(Arena *scratch, Graph *graph) {
    NodeUses uses = node_uses(scratch, graph);
    bool *is_used = arena_new_array(scratch, bool, graph->nodes.count);
    for (uint32_t i = 0; i < uses.count; i++)
        is_used[*uses.items[i]] = true;
    NodeId *new_ids = arena_new_array(scratch, NodeId, graph->nodes.count);
    uint32_t kept = 0;
    for (NodeId i = 0; i < graph->nodes.count; i++) {
        new_ids[i] = kept;
        if (i < SINK_COUNT || is_used[i])
            graph->nodes.items[kept++] = graph->nodes.items[i];
    }
    graph->nodes.count = kept;
    for (uint32_t i = 0; i < uses.count; i++)
        *uses.items[i] = new_ids[*uses.items[i]];
}

void graph_prune(Arena *scratch, Graph *graph) {
    const bool *carries = find_carriers(scratch, graph, true);
    Arena *arena = &graph->owner->arena;
    prune_calls(arena, graph, carries, find_carriers(scratch, graph, false));
    prune_edges(graph, carries);
    prune_nodes(scratch, graph);
    array_keep(arena, &graph->functions);
    array_keep(arena, &graph->nodes);
    array_keep(arena, &graph->edges);
    array_keep(arena, &graph->calls);
    array_keep(arena, &graph->sites);
    array_keep(arena, &graph->params);
    array_keep(arena, &graph->results);
    array_keep(arena, &graph->mentions);
    array_keep(arena, &graph->ignored);
}
