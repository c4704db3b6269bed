// Keeps each unit's graphs with its package, and rebuilds them when what they rest on has changed.
// A revision here is a value of Revisions.bodies.
#pragma once

#include "go/escape/graph.h"

// One question, while it is being answered.
typedef struct Query {
    uint32_t id;
    uint32_t revision;
    const Package *package;
    const Interrupt *interrupt;
    bool is_interrupted;
} Query;

Query cache_begin_query(const Unit *unit, const Interrupt *interrupt);
// Whether what held of the graphs at that revision surely still does.
bool cache_is_current(const Query *query, const UnitGraphs *graphs, uint32_t revision);
// The unit's graphs, brought up to date. NULL once the query is interrupted.
const UnitGraphs *cache_refresh(Query *query, Unit *unit);
// As it was last built; NULL if its unit cannot be analysed.
Graph *cache_graph(GraphName name);

// Adds the new solution of the graph's group to the size of its package.
void cache_count_solution(const Graph *graph);
void graph_release_solution(Graph *graph);
void graphs_free(UnitGraphs *graphs);
