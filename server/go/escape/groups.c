// Finds the groups of graphs that mention each other, and solves those that are needed and
// outdated.
//
// Nothing is invalidated when an edit comes. The next question goes from its unit through all that
// it depends on, and checks each group against the graphs and summaries that it was solved with.
#include <string.h>

#include "go/escape/cache.h"
#include "go/escape/solution.h"
#include "go/types/loans.h"

static const uint32_t NOT_ON_STACK = UINT32_MAX;

static uint32_t lower(uint32_t left, uint32_t right) {
    return left < right ? left : right;
}

// Whether it is a group of its own, whatever it mentions.
static bool stands_alone(const Graph *graph) {
    return graph->index == 0 && unit_is_only_for_importers(graph->owner->unit);
}

static void form_group(const Query *query, Graphs members, bool reaches_doubt) {
    for (uint32_t i = 0; i < members.count; i++) {
        Graph *graph = members.items[i];
        graph->leader = members.items[0];
        graph->next_member = i + 1 < members.count ? members.items[i + 1] : NULL;
        graph->reaches_doubt = reaches_doubt;
        graph->grouped = query->revision;
    }
}

// The members are on top of the stack, and every other graph that they mention has its group.
static void close_group(const Query *query, Graphs members) {
    bool reaches_doubt = false;
    for (uint32_t i = 0; i < members.count; i++) {
        const Graph *graph = members.items[i];
        for (uint32_t j = 0; j < graph->mentions.count; j++) {
            const Graph *other = cache_graph(graph->mentions.items[j]);
            reaches_doubt |= !other || (cache_is_current(query, other->owner, other->grouped) &&
                                        other->reaches_doubt);
        }
    }
    form_group(query, members, reaches_doubt && !stands_alone(members.items[0]));
}

// An imported constructor may mention all of its package, and need none of it.
static bool is_grouped_unsearched(const Query *query, Graph *graph) {
    bool leads_to_unbuilt = false;
    for (uint32_t i = 0; graph->owner->package != query->package && i < graph->mentions.count; i++)
        leads_to_unbuilt |= !cache_graph(graph->mentions.items[i]);
    if (!leads_to_unbuilt || !stands_alone(graph))
        return false;
    form_group(query, (Graphs){&graph, 1, 1}, false);
    return true;
}

// Tarjan's search for strongly connected components. Returns the lowest position on the stack that
// the graph leads to.
static uint32_t find_group(Query *query, Graphs *stack, GraphName name) {
    Graph *graph = cache_refresh(query, name.unit) ? cache_graph(name) : NULL;
    if (!graph || cache_is_current(query, graph->owner, graph->grouped))
        return NOT_ON_STACK;
    if (graph->query == query->id)
        return graph->order;
    if (is_grouped_unsearched(query, graph))
        return NOT_ON_STACK;
    uint32_t position = stack->count;
    graph->query = query->id;
    graph->order = position;
    array_push(stack, graph);
    uint32_t lowest = position;
    for (uint32_t i = 0; i < graph->mentions.count; i++)
        lowest = lower(lowest, find_group(query, stack, graph->mentions.items[i]));
    if (lowest < position || query->is_interrupted)
        return lowest;
    close_group(query, (Graphs){&stack->items[position], stack->count - position, 0});
    stack->count = position;
    return NOT_ON_STACK;
}

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ (hash >> 29);
}

static int compare_numbers(uint32_t left, uint32_t right) {
    return (left > right) - (left < right);
}

// The order of a group decides which of several trails is found, so it must not depend on where
// the search came in.
static int compare_graphs(const void *left_graph, const void *right_graph) {
    const Graph *left = *(Graph *const *)left_graph;
    const Graph *right = *(Graph *const *)right_graph;
    if (left->owner == right->owner)
        return compare_numbers(left->index, right->index);
    const GoDecl *first = unit_decl(left->owner->unit);
    const GoDecl *second = unit_decl(right->owner->unit);
    if (first->file != second->file)
        return strcmp(first->file->path, second->file->path);
    if (first != second)
        return compare_numbers(first->span.start, second->span.start);
    return strcmp(symbol_key(unit_symbol(left->owner->unit)),
                  symbol_key(unit_symbol(right->owner->unit)));
}

static bool needs_summary(const FlowCall *call) {
    return call->kind == CALLEE_KNOWN && call->carries && !call->has_lost_body;
}

// The callee whose summary a call needs, or NULL.
static const Graph *summarised_callee(const Graph *caller, const FlowCall *call) {
    if (!needs_summary(call) || call->is_left_out)
        return NULL;
    const Graph *callee = cache_graph(call->callee);
    return callee && !graphs_share_group(callee, caller) ? callee : NULL;
}

static uint64_t hash_inputs(Graphs group) {
    uint64_t hash = group.items[0]->reaches_doubt;
    for (uint32_t i = 0; i < group.count; i++) {
        const Graph *graph = group.items[i];
        hash = mix(mix(hash, graph->owner->serial), graph->index);
        for (uint32_t j = 0; j < graph->calls.count; j++) {
            const FlowCall *call = &graph->calls.items[j];
            const Graph *callee = summarised_callee(graph, call);
            hash = mix(mix(hash, call->is_left_out),
                       callee ? callee->outcome->summary : call->has_lost_body);
        }
    }
    return hash;
}

static uint64_t hash_summary(const Graph *graph) {
    uint64_t hash = 1;
    for (uint32_t assumption = 0; assumption < ASSUMPTION_COUNT; assumption++) {
        const SolvedParam *params = graph->outcome->solved[assumption].params;
        for (uint32_t i = 0; i < graph->root_param_count; i++) {
            hash = mix(hash,
                       text_hash((Text){(const char *)params[i].derefs, sizeof params[i].derefs}));
        }
    }
    return hash;
}

static void solve(Graphs group, uint64_t inputs) {
    Solution *solution = memory_allocate(sizeof *solution);
    *solution = (Solution){.users = group.count, .inputs = inputs};
    for (uint32_t i = 0; i < group.count; i++) {
        Graph *graph = group.items[i];
        graph_release_solution(graph);
        graph->solution = solution;
        graph->outcome = arena_new(&solution->arena, Outcome);
        graph->order = i;
    }
    Arena scratch = {0};
    Network network = network_join(&scratch, group, ASSUME_BEST);
    network_solve(&network, &solution->arena);
    for (uint32_t i = 0; i < group.count; i++) {
        Solved *solved = group.items[i]->outcome->solved;
        solved[ASSUME_WORST] = solved[ASSUME_BEST];
    }
    if (network.has_assumed || group.items[0]->reaches_doubt) {
        network = network_join(&scratch, group, ASSUME_WORST);
        network_solve(&network, &solution->arena);
    }
    for (uint32_t i = 0; i < group.count; i++)
        group.items[i]->outcome->summary = hash_summary(group.items[i]);
    cache_count_solution(group.items[0]);
    arena_free(&scratch);
}

// Asks once for each member, so that one who counts the questions learns how much work this is.
static bool may_solve(Query *query, Graphs group) {
    for (uint32_t i = 0; query->interrupt && i < group.count && !query->is_interrupted; i++)
        query->is_interrupted = query->interrupt->is_wanted(query->interrupt->context);
    return !query->is_interrupted;
}

static void settle(Query *query, Graphs group, bool is_only_summarised) {
    array_sort(&group, compare_graphs);
    uint64_t inputs = hash_inputs(group);
    for (uint32_t i = 0; i < group.count; i++) {
        const Solution *solution = group.items[i]->solution;
        if (solution && solution->inputs == inputs)
            continue;
        if (!may_solve(query, group))
            return;
        solve(group, inputs);
    }
    for (uint32_t i = 0; i < group.count; i++) {
        group.items[i]->solved = query->revision;
        group.items[i]->is_only_summarised = is_only_summarised;
    }
}

static void require(Query *query, GraphName name);

// Of another package's function only the summary is wanted, and calls that are passed nothing of a
// parameter cannot change that. Returns whether any was left out.
static bool require_callees(Query *query, const Graph *graph) {
    bool leaves_out = false;
    for (uint32_t i = 0; i < graph->calls.count; i++) {
        FlowCall *call = &graph->calls.items[i];
        const Graph *callee = needs_summary(call) ? cache_graph(call->callee) : NULL;
        bool is_outside = needs_summary(call) && !(callee && graphs_share_group(callee, graph));
        call->is_left_out =
            is_outside && !call->carries_param && graph->owner->package != query->package;
        leaves_out |= call->is_left_out;
        if (is_outside && !call->is_left_out)
            require(query, call->callee);
    }
    return leaves_out;
}

static bool is_solved(const Query *query, const Graph *graph) {
    return cache_is_current(query, graph->owner, graph->solved) &&
           !(graph->is_only_summarised && graph->owner->package == query->package);
}

// Brings the outcome of a graph up to date, if it has one.
static void require(Query *query, GraphName name) {
    Graphs group = {0};
    find_group(query, &group, name);
    Graph *graph = query->is_interrupted ? NULL : cache_graph(name);
    if (graph && !is_solved(query, graph)) {
        bool leaves_out = false;
        Graph *member = graph->leader;
        do {
            array_push(&group, member);
            leaves_out |= require_callees(query, member);
            member = member->next_member;
        } while (member);
        if (!query->is_interrupted)
            settle(query, group, leaves_out);
    }
    array_free(&group);
}

const UnitGraphs *groups_solve(Unit *unit, const Interrupt *interrupt) {
    Query query = cache_begin_query(unit, interrupt);
    // A command goes on to other packages, and would only have to read their bodies again.
    Loans loans;
    if (interrupt)
        loans_begin(&loans, query.package);
    const UnitGraphs *graphs = cache_refresh(&query, unit);
    for (uint32_t i = 0; graphs && i < graphs->graphs.count; i++)
        require(&query, (GraphName){unit, i});
    if (interrupt)
        loans_end(&loans);
    return query.is_interrupted ? NULL : graphs;
}

void groups_solve_apart(Graph *graph) {
    Query query = cache_begin_query(graph->owner->unit, NULL);
    graph->leader = graph;
    for (uint32_t i = 0; i < graph->calls.count; i++) {
        FlowCall *call = &graph->calls.items[i];
        if (call->kind == CALLEE_KNOWN && call->callee.unit == graph->owner->unit)
            call->kind = CALLEE_IN_DOUBT;
        else if (call->kind == CALLEE_KNOWN && call->carries)
            require(&query, call->callee);
    }
    solve((Graphs){&graph, 1, 1}, 0);
}
