// Solving graphs. Those that mention each other are solved as one group, as the compiler does;
// of any other callee, only the summary of its parameters is used.
//
// Where a callee cannot be analysed, a group is solved twice: as if that callee kept nothing, and
// as if it kept everything. Only what both agree on is known.
#pragma once

#include "go/escape/graph.h"

typedef Array(Graph *) Graphs;

typedef enum Assumption {
    ASSUME_BEST,
    ASSUME_WORST,
    ASSUMPTION_COUNT
} Assumption;

// The ways out of a function.
enum {
    WAY_HEAP,
    WAY_WRITTEN,
    WAY_CALLED,
    WAY_FIRST_RESULT,
    WAY_COUNT = WAY_FIRST_RESULT + TRACKED_RESULTS
};

// Where a trail goes on: with the way to the heap of a callee's parameter.
typedef struct Detour {
    GraphName callee; // `unit` is NULL if there is none
    uint32_t param;
    Assumption assumption;
} Detour;

struct Trail {
    Cause cause;
    Detour detour;
    const Trail *next;
};

typedef struct SolvedSite {
    bool escapes;
    bool is_returned;
    bool is_written;
    const Trail *trail;
} SolvedSite;

typedef struct SolvedParam {
    bool is_moved;
    int16_t derefs[WAY_COUNT]; // the fewest on each way out, or NO_LEAK
    const Trail *trails[WAY_COUNT];
} SolvedParam;

// In the order of the graph's sites and parameters.
typedef struct Solved {
    SolvedSite *sites;
    SolvedParam *params;
} Solved;

typedef struct Outcome {
    Solved solved[ASSUMPTION_COUNT];
    uint64_t summary; // a hash of all that callers use
} Outcome;

// Shared by the graphs of a group.
typedef struct Solution {
    Arena arena;
    uint32_t users;
    uint64_t inputs; // a hash of the graphs and summaries that it was made from
} Solution;

typedef struct Link {
    NodeId source;
    NodeId target;
    int derefs;
    const Cause *cause;
    const FlowCall *call; // that it passes through, or NULL
    uint32_t argument;
} Link;

// A group's graphs as one, with every call resolved. The sinks are shared.
typedef struct Network {
    Arena *arena;
    Graphs group;
    Assumption assumption;
    bool has_assumed; // the assumption made a difference to it
    uint32_t *bases;  // what to add to each graph's own nodes
    uint32_t count;   // of nodes
    const FlowNode **nodes;
    bool *is_storage; // false for an argument that is only handed on
    Link *links;      // by target
    uint32_t *first;  // where each node's incoming links start, and one more
} Network;

static inline NodeId network_node(const Network *network, uint32_t member, NodeId node) {
    return node < SINK_COUNT ? node : network->bases[member] + node;
}

// The callees outside the group are solved. Each graph's `order` is its index in the group.
Network network_join(Arena *scratch, Graphs group, Assumption assumption);
// Fills in the verdicts of the group's outcomes under the network's assumption.
void network_solve(const Network *network, Arena *arena);

// Brings all the unit's graphs and their outcomes up to date. NULL if it was interrupted.
const UnitGraphs *groups_solve(Unit *unit, const Interrupt *interrupt);
// Solves a graph that is in no cache, as a group of its own. Its unit's other graphs are unknown.
void groups_solve_apart(Graph *graph);
