// Finds what outlives its frame.
//
// A search runs backwards along the links, from a set of nodes that all live equally long, and
// gives each node the fewest dereferences after which its value arrives there. An address that
// arrives from a node with a shorter life moves that node to the heap. The heap's own search never
// ends: each node that escapes becomes another of its starts.
#include "go/escape/solution.h"

enum {
    LONGEST_TRAIL = 64
};

typedef struct Visit {
    uint32_t round; // the rest holds only in this one
    int derefs;
    const Link *link; // towards a start; NULL at one
    bool is_queued;
} Visit;

// What the starts of a search outlive.
typedef struct Lifetime {
    const FlowFunction *function; // NULL for a sink
    uint16_t loop_depth;
    const FlowNode *result; // the one start, if it is followed out of its function
} Lifetime;

typedef struct Search {
    Visit *visits;
    uint32_t round;
    Lifetime lifetime;
    Array(NodeId) queue;
} Search;

typedef struct Solver {
    const Network *network;
    Arena *arena; // for verdicts and trails
    Search heap;
    Search other;
    SolvedSite *solved;   // by node
    SolvedParam **params; // by node; NULL for all but parameters
    bool is_returning;    // what escapes now does so only through the function's results
} Solver;

static void run(Solver *solver, Search *search);

static bool is_reached(const Search *search, NodeId node) {
    return search->visits[node].round == search->round;
}

static bool holds_value(const Search *search, NodeId node) {
    return is_reached(search, node) && search->visits[node].derefs == 0;
}

static void reach(Solver *solver, Search *search, NodeId node, int derefs, const Link *link) {
    Visit *visit = &search->visits[node];
    if (!visit->is_queued)
        arena_push(solver->network->arena, &search->queue, node);
    *visit = (Visit){search->round, derefs, link, true};
}

static bool encloses(const FlowFunction *outer, const FlowFunction *inner) {
    while (inner && inner->parent != outer)
        inner = inner->parent;
    return inner != NULL;
}

static bool outlives(Lifetime lifetime, const FlowNode *node) {
    if (!lifetime.function)
        return false;
    if (lifetime.result) {
        // While all calls of a literal are in sight, so is every use of what it returns.
        return lifetime.function->has_lost_results || !encloses(node->function, lifetime.function);
    }
    if (lifetime.function == node->function)
        return lifetime.loop_depth < node->loop_depth;
    return encloses(lifetime.function, node->function);
}

static const Trail **extend(Solver *solver, const Trail **end, Cause cause, Detour detour) {
    if (cause.kind == CAUSE_NONE)
        return end;
    Trail *trail = arena_new(solver->arena, Trail);
    *trail = (Trail){.cause = cause, .detour = detour};
    *end = trail;
    return &trail->next;
}

static const Trail **extend_by_link(Solver *solver, const Trail **end, const Link *link) {
    const FlowCall *call = link->call;
    Detour detour = {0};
    if (call && link->cause == &call->cause) {
        detour = (Detour){call->callee, link->argument, solver->network->assumption};
    } else if (call && link->cause->kind != CAUSE_UNKNOWN &&
               link->cause->kind != CAUSE_LATE_INSTANCE) {
        end = extend(solver, end, (Cause){CAUSE_PASSED_BACK, call->cause.name, call->cause.at},
                     detour);
    }
    return extend(solver, end, *link->cause, detour);
}

// Why arriving at a start of the search is too long a life for `node`.
static CauseKind conclusion(const Solver *solver, Lifetime lifetime, const FlowNode *node) {
    if (!lifetime.result)
        return lifetime.function == node->function ? CAUSE_OUTLIVES_LOOP : CAUSE_OUTLIVES_CALL;
    bool is_elsewhere = lifetime.function->graph != node->function->graph;
    return is_elsewhere && solver->network->group.count > 1 ? CAUSE_RECURSION : CAUSE_NONE;
}

static const Trail *trace(Solver *solver, const Search *search, const Link *link) {
    const FlowNode *origin = solver->network->nodes[link->source];
    const Trail *trail = NULL;
    const Trail **end = &trail;
    const Link *last = link;
    // Links can run in a circle that takes more addresses than it follows.
    for (int steps = 0; link && steps < LONGEST_TRAIL; steps++) {
        end = extend_by_link(solver, end, link);
        last = link;
        link = search->visits[link->target].link;
    }
    if (search == &solver->heap) {
        *end = solver->solved[last->target].trail;
    } else {
        Cause cause = {conclusion(solver, search->lifetime, origin),
                       solver->network->nodes[last->target]->name, last->cause->at};
        extend(solver, end, cause, (Detour){0});
    }
    return trail;
}

static void move_to_heap(Solver *solver, const Search *search, const Link *link) {
    solver->solved[link->source] = (SolvedSite){
        .escapes = true,
        .is_returned = solver->is_returning,
        .trail = trace(solver, search, link),
    };
    reach(solver, &solver->heap, link->source, 0, NULL);
    if (search != &solver->heap)
        run(solver, &solver->heap);
}

static bool improves(const SolvedParam *param, uint32_t way, int derefs) {
    return param->derefs[way] == NO_LEAK || derefs < param->derefs[way];
}

static void note_leak(Solver *solver, const Search *search, const Link *link, int derefs) {
    SolvedParam *param = solver->params[link->source];
    const FlowNode *node = solver->network->nodes[link->source];
    const FlowNode *result = search->lifetime.result;
    uint32_t way = WAY_HEAP;
    if (result && result->function == node->function && result->position < TRACKED_RESULTS)
        way = WAY_FIRST_RESULT + result->position;
    if (improves(param, way, derefs)) {
        param->derefs[way] = (int16_t)derefs;
        param->trails[way] = trace(solver, search, link);
    }
}

static void follow(Solver *solver, Search *search, const Link *link) {
    NodeId source = link->source;
    if (solver->solved[source].escapes)
        return;
    int derefs = search->visits[link->target].derefs + link->derefs;
    bool is_outlived =
        (derefs < 0 || solver->params[source]) &&
        (search == &solver->heap || outlives(search->lifetime, solver->network->nodes[source]));
    if (derefs < 0 && is_outlived) {
        move_to_heap(solver, search, link);
        return;
    }
    derefs = derefs < 0 ? 0 : derefs < INT8_MAX ? derefs : INT8_MAX;
    if (is_outlived)
        note_leak(solver, search, link, derefs);
    if (!is_reached(search, source) || derefs < search->visits[source].derefs)
        reach(solver, search, source, derefs, link);
}

static void run(Solver *solver, Search *search) {
    const Network *network = solver->network;
    for (uint32_t next = 0; next < search->queue.count; next++) {
        NodeId node = search->queue.items[next];
        search->visits[node].is_queued = false;
        for (uint32_t i = network->first[node]; i < network->first[node + 1]; i++)
            follow(solver, search, &network->links[i]);
    }
    search->queue.count = 0;
}

static void begin(Solver *solver, Lifetime lifetime) {
    solver->other.round++;
    solver->other.lifetime = lifetime;
}

static void search_from(Solver *solver, NodeId start, Lifetime lifetime) {
    begin(solver, lifetime);
    if (!solver->solved[start].escapes) {
        reach(solver, &solver->other, start, 0, NULL);
        run(solver, &solver->other);
    }
}

static void search_from_locals(Solver *solver, uint32_t member, Lifetime lifetime) {
    const Network *network = solver->network;
    const Graph *graph = network->group.items[member];
    begin(solver, lifetime);
    for (NodeId i = SINK_COUNT; i < graph->nodes.count; i++) {
        const FlowNode *node = &graph->nodes.items[i];
        NodeId id = network_node(network, member, i);
        if (node->function == lifetime.function && node->loop_depth == lifetime.loop_depth &&
            network->is_storage[id] && !solver->solved[id].escapes)
            reach(solver, &solver->other, id, 0, NULL);
    }
    run(solver, &solver->other);
}

static void search_loops_and_literals(Solver *solver) {
    Graphs group = solver->network->group;
    for (uint32_t i = 0; i < group.count; i++) {
        for (uint32_t j = 0; j < group.items[i]->functions.count; j++) {
            const FlowFunction *function = group.items[i]->functions.items[j];
            int depths = function->deepest_loop - (function->has_literals ? 0 : 1);
            for (int depth = 1; depth <= depths; depth++)
                search_from_locals(solver, i, (Lifetime){function, (uint16_t)depth, NULL});
        }
    }
}

static void search_results(Solver *solver, bool of_literals) {
    const Network *network = solver->network;
    for (NodeId i = SINK_COUNT; i < network->count; i++) {
        const FlowNode *node = network->nodes[i];
        if (node->role == NODE_RESULT && (node->function->parent != NULL) == of_literals)
            search_from(solver, i, (Lifetime){.function = node->function, .result = node});
    }
}

// Notes the parameters that the last search has reached.
static void note_uses(Solver *solver, uint32_t way) {
    for (NodeId i = SINK_COUNT; i < solver->network->count; i++)
        if (solver->params[i] && is_reached(&solver->other, i))
            solver->params[i]->derefs[way] = (int16_t)solver->other.visits[i].derefs;
}

// Returns whether it found another literal that may be called from anywhere.
static bool lose_results(Solver *solver) {
    search_from(solver, SINK_CALLED, (Lifetime){0});
    note_uses(solver, WAY_CALLED);
    bool has_found = false;
    for (NodeId i = SINK_COUNT; i < solver->network->count; i++) {
        FlowFunction *literal = solver->network->nodes[i]->literal;
        if (literal && !literal->has_lost_results &&
            (holds_value(&solver->heap, i) || holds_value(&solver->other, i))) {
            literal->has_lost_results = true;
            has_found = true;
        }
    }
    return has_found;
}

static void search_literal_results(Solver *solver) {
    lose_results(solver);
    do {
        search_results(solver, true);
    } while (lose_results(solver));
}

static void start_solved(Solver *solver, uint32_t member) {
    const Graph *graph = solver->network->group.items[member];
    Solved *solved = &graph->outcome->solved[solver->network->assumption];
    solved->sites = arena_new_array(solver->arena, SolvedSite, graph->sites.count);
    solved->params = arena_new_array(solver->arena, SolvedParam, graph->params.count);
    for (uint32_t i = 0; i < graph->params.count; i++) {
        for (uint32_t way = 0; way < WAY_COUNT; way++)
            solved->params[i].derefs[way] = NO_LEAK;
        NodeId node = network_node(solver->network, member, graph->params.items[i].node);
        solver->params[node] = node == SINK_DISCARD ? NULL : &solved->params[i];
    }
    for (uint32_t i = 0; i < graph->functions.count; i++)
        graph->functions.items[i]->has_lost_results = false;
}

// In a larger group than was found, what a function returns might be taken for lost.
static void doubt_results(Solver *solver, const FlowParam *subject, SolvedParam *param) {
    for (uint32_t way = WAY_FIRST_RESULT; way < WAY_COUNT; way++) {
        if (param->derefs[way] != NO_LEAK && improves(param, WAY_HEAP, param->derefs[way])) {
            param->derefs[WAY_HEAP] = param->derefs[way];
            Cause cause = {CAUSE_UNKNOWN_GROUP, NULL, subject->where.written};
            extend(solver, &param->trails[WAY_HEAP], cause, (Detour){0});
        }
    }
}

static void finish_solved(Solver *solver, uint32_t member) {
    const Network *network = solver->network;
    const Graph *graph = network->group.items[member];
    const Solved *solved = &graph->outcome->solved[network->assumption];
    for (uint32_t i = 0; i < graph->sites.count; i++) {
        NodeId node = network_node(network, member, graph->sites.items[i].node);
        solved->sites[i] = solver->solved[node];
        solved->sites[i].is_written =
            holds_value(&solver->heap, node) || holds_value(&solver->other, node);
    }
    for (uint32_t i = 0; i < graph->params.count; i++) {
        SolvedParam *param = &solved->params[i];
        SolvedSite own = solver->solved[network_node(network, member, graph->params.items[i].node)];
        if (own.escapes) {
            param->is_moved = true;
            param->derefs[WAY_HEAP] = 0;
            param->trails[WAY_HEAP] = own.trail;
        }
        if (network->assumption == ASSUME_WORST && graph->reaches_doubt)
            doubt_results(solver, &graph->params.items[i], param);
        // What is on the heap already can go nowhere worse.
        for (uint32_t way = WAY_HEAP + 1; way < WAY_COUNT; way++)
            if (!improves(param, WAY_HEAP, param->derefs[way]))
                param->derefs[way] = NO_LEAK;
    }
}

void network_solve(const Network *network, Arena *arena) {
    Solver solver = {
        .network = network,
        .arena = arena,
        .heap = {.visits = arena_new_array(network->arena, Visit, network->count), .round = 1},
        .other = {.visits = arena_new_array(network->arena, Visit, network->count)},
        .solved = arena_new_array(network->arena, SolvedSite, network->count),
        .params = arena_new_array(network->arena, SolvedParam *, network->count),
    };
    for (uint32_t i = 0; i < network->group.count; i++)
        start_solved(&solver, i);
    reach(&solver, &solver.heap, SINK_HEAP, 0, NULL);
    run(&solver, &solver.heap);
    search_loops_and_literals(&solver);
    search_literal_results(&solver);

    // These come last, so that what escapes now has no other reason to.
    solver.is_returning = network->group.count == 1;
    search_results(&solver, false);
    solver.is_returning = false;
    while (lose_results(&solver))
        search_results(&solver, true);

    search_from(&solver, SINK_WRITTEN, (Lifetime){0});
    note_uses(&solver, WAY_WRITTEN);
    for (uint32_t i = 0; i < network->group.count; i++)
        finish_solved(&solver, i);
}
