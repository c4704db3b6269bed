// Joins a group's graphs, and turns each call into links.
#include "go/escape/cache.h"
#include "go/escape/solution.h"

enum {
    LEADS_NOWHERE = -1
};

typedef struct Joiner {
    Network network;
    Array(Link) links;
    // For an argument that is handed on along one link: the dereferences from there to storage.
    int *onward;
    uint32_t member;
} Joiner;

// One of the ways that an argument takes through a callee.
typedef struct Way {
    FlowTarget target;
    const Cause *cause;
} Way;

static bool leads_nowhere(const Joiner *joiner, const FlowTarget *target) {
    int onward = joiner->onward[network_node(&joiner->network, joiner->member, target->node)];
    return onward == LEADS_NOWHERE || (target->is_address_only && onward > 0);
}

static void add_link(Joiner *joiner, Link link, const FlowTarget *target) {
    if (link.source != SINK_DISCARD && !leads_nowhere(joiner, target)) {
        link.target = network_node(&joiner->network, joiner->member, target->node);
        link.derefs = target->derefs;
        arena_push(joiner->network.arena, &joiner->links, link);
    }
}

static void send_argument(Joiner *joiner, const FlowCall *call, uint32_t index, const Way *ways,
                          uint32_t count) {
    NodeId node = network_node(&joiner->network, joiner->member, call->arguments.items[index]);
    if (node == SINK_DISCARD)
        return;
    for (uint32_t i = 0; i < count; i++) {
        Link link = {.source = node, .cause = ways[i].cause, .call = call, .argument = index};
        add_link(joiner, link, &ways[i].target);
    }
    joiner->network.is_storage[node] = count > 1;
    if (count == 0 || (count == 1 && leads_nowhere(joiner, &ways[0].target))) {
        joiner->onward[node] = LEADS_NOWHERE;
    } else if (count == 1) {
        NodeId next = network_node(&joiner->network, joiner->member, ways[0].target.node);
        joiner->onward[node] = ways[0].target.derefs + joiner->onward[next];
    }
}

static void send_all_to(Joiner *joiner, const FlowCall *call, NodeId sink, CauseKind why) {
    Cause *cause = arena_new(joiner->network.arena, Cause);
    *cause = (Cause){why, call->cause.name, call->cause.at};
    for (uint32_t i = 0; i < call->arguments.count; i++)
        send_argument(joiner, call, i, &(Way){{.node = sink}, cause}, 1);
}

static void apply_summary(Joiner *joiner, const FlowCall *call, const Graph *callee) {
    static const NodeId sinks[] = {
        [WAY_HEAP] = SINK_HEAP, [WAY_WRITTEN] = SINK_WRITTEN, [WAY_CALLED] = SINK_CALLED};
    const Solved *solved = callee->outcome->solved;
    joiner->network.has_assumed |= solved[ASSUME_BEST].params != solved[ASSUME_WORST].params;
    for (uint32_t i = 0; i < call->arguments.count && i < callee->root_param_count; i++) {
        const int16_t *derefs = solved[joiner->network.assumption].params[i].derefs;
        Way ways[WAY_COUNT];
        uint32_t count = 0;
        for (uint32_t way = 0; way < WAY_COUNT; way++) {
            if (derefs[way] == NO_LEAK || way >= WAY_FIRST_RESULT + call->results.count)
                continue;
            const FlowTarget *result =
                way < WAY_FIRST_RESULT ? NULL : &call->results.items[way - WAY_FIRST_RESULT];
            ways[count] =
                result ? (Way){*result, &result->cause} : (Way){{.node = sinks[way]}, &call->cause};
            ways[count].target.derefs = (int16_t)(ways[count].target.derefs + derefs[way]);
            count++;
        }
        send_argument(joiner, call, i, ways, count);
    }
}

static void connect_directly(Joiner *joiner, const FlowCall *call, const Graph *callee) {
    const Network *network = &joiner->network;
    for (uint32_t i = 0; i < call->arguments.count && i < callee->root_param_count; i++) {
        Link link = {
            .source = network_node(network, joiner->member, call->arguments.items[i]),
            .target = network_node(network, callee->order, callee->params.items[i].node),
            .cause = &call->cause,
        };
        if (link.source != SINK_DISCARD && link.target != SINK_DISCARD)
            arena_push(network->arena, &joiner->links, link);
    }
    for (uint32_t i = 0; !call->is_method_value && i < call->results.count; i++) {
        if (i < callee->results.count) {
            Link link = {.source = network_node(network, callee->order, callee->results.items[i]),
                         .cause = &call->results.items[i].cause};
            add_link(joiner, link, &call->results.items[i]);
        }
    }
}

static bool uses_a_result(const Joiner *joiner, const FlowCall *call) {
    for (uint32_t i = 0; i < call->results.count; i++)
        if (!leads_nowhere(joiner, &call->results.items[i]))
            return true;
    return false;
}

static void resolve_call(Joiner *joiner, const FlowCall *call) {
    Network *network = &joiner->network;
    const Graph *callee = call->kind == CALLEE_KNOWN ? cache_graph(call->callee) : NULL;
    if (call->kind == CALLEE_VALUE) {
        send_all_to(joiner, call, uses_a_result(joiner, call) ? SINK_CALLED : SINK_DISCARD,
                    CAUSE_NONE);
    } else if (call->has_lost_body) {
        send_all_to(joiner, call, SINK_HEAP, CAUSE_LATE_INSTANCE);
    } else if (call->is_left_out) {
        return;
    } else if (!callee) {
        network->has_assumed = true;
        send_all_to(joiner, call, network->assumption == ASSUME_WORST ? SINK_HEAP : SINK_DISCARD,
                    CAUSE_UNKNOWN);
    } else if (graphs_share_group(callee, network->group.items[0])) {
        connect_directly(joiner, call, callee);
    } else if (call->carries) {
        apply_summary(joiner, call, callee);
    }
}

static void lay_out_nodes(Network *network) {
    Graphs group = network->group;
    network->bases = arena_new_array(network->arena, uint32_t, group.count);
    network->count = SINK_COUNT;
    for (uint32_t i = 0; i < group.count; i++) {
        network->bases[i] = network->count - SINK_COUNT;
        network->count += group.items[i]->nodes.count - SINK_COUNT;
    }
    network->nodes = arena_new_array(network->arena, const FlowNode *, network->count);
    network->is_storage = arena_new_array(network->arena, bool, network->count);
    for (uint32_t i = 0; i < group.count; i++) {
        for (NodeId j = 0; j < group.items[i]->nodes.count; j++) {
            const FlowNode *node = &group.items[i]->nodes.items[j];
            network->nodes[network_node(network, i, j)] = node;
            network->is_storage[network_node(network, i, j)] = node->role != NODE_ARGUMENT;
        }
    }
}

static void sort_links(Joiner *joiner) {
    Network *network = &joiner->network;
    network->first = arena_new_array(network->arena, uint32_t, network->count + 1);
    network->links = arena_new_array(network->arena, Link, joiner->links.count);
    for (uint32_t i = 0; i < joiner->links.count; i++)
        network->first[joiner->links.items[i].target]++;
    for (uint32_t i = 1; i <= network->count; i++)
        network->first[i] += network->first[i - 1];
    for (uint32_t i = joiner->links.count; i-- > 0;)
        network->links[--network->first[joiner->links.items[i].target]] = joiner->links.items[i];
}

Network network_join(Arena *scratch, Graphs group, Assumption assumption) {
    Joiner joiner = {.network = {.arena = scratch, .group = group, .assumption = assumption}};
    lay_out_nodes(&joiner.network);
    joiner.onward = arena_new_array(scratch, int, joiner.network.count);
    joiner.onward[SINK_DISCARD] = LEADS_NOWHERE;
    for (joiner.member = 0; joiner.member < group.count; joiner.member++) {
        const Graph *graph = group.items[joiner.member];
        for (uint32_t i = 0; i < graph->calls.count; i++)
            resolve_call(&joiner, &graph->calls.items[i]);
        for (uint32_t i = 0; i < graph->edges.count; i++) {
            const FlowEdge *edge = &graph->edges.items[i];
            Link link = {.source = network_node(&joiner.network, joiner.member, edge->source),
                         .cause = &edge->target.cause};
            add_link(&joiner, link, &edge->target);
        }
    }
    sort_links(&joiner);
    return joiner.network;
}
