// A unit as escape analysis keeps it: no IR and no types, only where values flow.
//
// A node is a variable, the memory of an expression, or a passing value. An edge says that its
// target receives its source after `derefs` dereferences, or the source's address if that is -1.
// What callees do is left open, so a graph stays valid while their bodies change.
#pragma once

#include "base/map.h"
#include "go/escape/outline.h"

typedef uint32_t NodeId;

// Every graph starts with these nodes.
enum {
    SINK_DISCARD,
    SINK_HEAP,
    SINK_WRITTEN, // pointers that are written through
    SINK_CALLED,  // functions that are called without a trace of their results
    SINK_COUNT
};

typedef struct Graph Graph;
typedef struct UnitGraphs UnitGraphs;

typedef struct FlowFunction {
    const struct FlowFunction *parent; // of a literal
    Graph *graph;
    uint16_t deepest_loop;
    bool has_literals;
    bool has_lost_results; // belongs to the solver
} FlowFunction;

typedef enum NodeRole {
    NODE_STORAGE,
    NODE_ARGUMENT, // holds nothing itself, unless the callee sends it several ways
    NODE_PARAM,
    NODE_RESULT,
} NodeRole;

typedef struct FlowNode {
    FlowFunction *function;
    FlowFunction *literal; // the one that it is the closure of, or NULL
    Name name;             // NULL unless the source names it
    uint16_t loop_depth;
    uint8_t role;     // a NodeRole
    uint8_t position; // among the results, up to TRACKED_RESULTS
} FlowNode;

// Where a value goes.
typedef struct FlowTarget {
    NodeId node;
    int16_t derefs;
    // The address of something without pointers, as an argument. It is dropped if the callee turns
    // out to use only what the argument points to.
    bool is_address_only;
    Cause cause;
} FlowTarget;

typedef struct FlowEdge {
    NodeId source;
    FlowTarget target;
} FlowEdge;

// The function that a graph is rooted at: a unit's own, or a literal that captures nothing.
typedef struct GraphName {
    Unit *unit;
    uint32_t index;
} GraphName;

typedef enum CalleeKind {
    CALLEE_KNOWN,
    CALLEE_IN_DOUBT, // whether it is inlined cannot be told
    CALLEE_VALUE,    // the only argument is the function itself
} CalleeKind;

typedef struct FlowCall {
    CalleeKind kind;
    GraphName callee;
    Cause cause;
    bool carries;              // an argument may hold an address or a parameter
    bool carries_param;        // it may hold a parameter, so the call bears on the summary
    bool is_left_out;          // of the present solution; belongs to groups.c
    bool is_method_value;      // nothing is called here, but the receiver is bound
    bool may_be_late;          // of a generic that an inlined function of another package names
    bool has_lost_body;        // as it is late; belongs to the cache
    Array(NodeId) arguments;   // SINK_DISCARD for those that carry no pointer
    Array(FlowTarget) results; // none in a statement
} FlowCall;

// What a site does at run time, under one of the compiler's two verdicts.
typedef struct Behaviour {
    Placement placement;
    const char *limit;
    const char *remark;
} Behaviour;

typedef struct FlowSite {
    NodeId node; // SINK_DISCARD where the compiler has no choice
    SiteKind kind;
    EscapePlace where;
    const char *subject;
    int64_t size;
    bool has_pointers;
    bool is_conversion;
    bool is_presized;
    bool is_idle; // it allocates nothing itself if it stays, whatever its label
    uint8_t path; // a PathKind
    bool may_share_string;
    Behaviour escaping;
    Behaviour staying;
    Behaviour sharing; // if it shares the string
} FlowSite;

typedef struct FlowParam {
    NodeId node; // SINK_DISCARD if it is not tracked
    ParamKind kind;
    Name name; // NULL if there is nothing to say about it
    EscapePlace where;
    bool is_reported;
    const Name *result_names; // of its function, up to TRACKED_RESULTS
} FlowParam;

// A function with the capturing literals inside it.
struct Graph {
    UnitGraphs *owner;
    uint32_t index;
    FlowFunction *root;
    Array(FlowFunction *) functions;
    Array(FlowNode) nodes;
    Array(FlowEdge) edges;
    Array(FlowCall) calls; // each before those in its arguments
    Array(FlowSite) sites;
    Array(FlowParam) params; // the root's come first
    uint32_t root_param_count;
    Array(NodeId) results;     // the root's
    Array(GraphName) mentions; // of the same package, called or not
    Array(IgnoredAssignment) ignored;

    // These belong to groups.c.
    Graph *leader; // the first of its group
    Graph *next_member;
    // It mentions, through others too, a function of its package whose own mentions are not known,
    // so its group may be larger than it seems.
    bool reaches_doubt;
    uint32_t grouped; // the revision at which those three were found
    struct Solution *solution;
    struct Outcome *outcome; // this graph's share of it
    uint32_t solved;         // the revision at which that was last found to hold
    bool is_only_summarised; // calls were left out, so that its sites may be wrong
    uint32_t query;          // the last to have put it on the stack
    uint32_t order;          // there, or in the group being solved
};

// `current` must be grouped. The other may not be, and may still name its group of before an edit.
static inline bool graphs_share_group(const Graph *other, const Graph *current) {
    return other->leader == current->leader && other->grouped == current->grouped;
}

// An inlining decision that a graph was built on.
typedef struct Premise {
    const Unit *caller;
    Unit *callee;
    uint64_t fingerprint;
} Premise;

// Whether a callee always panics or fails, which paths were worked out from.
typedef struct Ending {
    GoDecl *callee;
    PathKind path;
    bool holds;
} Ending;

struct UnitGraphs {
    Arena arena;
    Unit *unit;
    Package *package; // that compiles it
    const char *doubt;
    Array(Graph *) graphs; // none if the unit cannot be analysed
    Outlines outlines;
    Array(Premise) premises;
    Array(Ending) endings;
    uint64_t literals;     // the fingerprint of its own
    bool rests_on_package; // as its Expansion does

    // These belong to the cache.
    uint32_t version;
    uint32_t epoch;
    uint32_t verified;
    uint64_t serial; // distinct for each that was ever built
};

// Expands the unit and reduces it. Free the result's arena, then the result.
// `supposed` is as for inline_expand_supposing.
UnitGraphs *graphs_build(Unit *unit, const Unit *supposed);
// Drops the flows that can carry neither an address nor a parameter, and with them the calls whose
// callees need not be analysed, and the nodes that are then unused. Moves what is left from
// `scratch` into its owner's arena. Nodes get new ids.
void graph_prune(Arena *scratch, Graph *graph);
// Whether inlining would still give the IR that they were built from.
bool graphs_premises_hold(const UnitGraphs *graphs);
