// Turns the IR of one function into a Graph. Expressions are walked from the outside in, carrying
// the Route that their value takes.
#pragma once

#include "go/escape/graph.h"

// What is known about a variable. It hangs on the original's `location`.
typedef struct Tracked {
    IrVariable *variable;
    NodeId node; // SINK_DISCARD until something flows
    int loop_depth;
    bool is_read : 1;
    bool is_loop_variable : 1;
    bool is_per_iteration : 1; // a loop variable that really gets a copy for each iteration
    bool awaits_value : 1;     // declared, but not yet initialised
    bool is_reassigned : 1;
    bool is_address_taken : 1;
    bool is_captured : 1;
    bool is_site : 1;
    NodeId carrier;           // in a loop's init statement, what stands in for it
    struct IdleStore *stores; // those that are dead unless it is read
} Tracked;

// What a site was made from.
typedef struct SiteOrigin {
    const void *origin; // an expression or a variable
    IrPlace place;
    uint32_t index; // in its graph
    bool has_step;
    struct SiteOrigin *next; // of the same origin
} SiteOrigin;

// What the builder knows about a function. It hangs on `analysis`.
typedef struct FunctionNotes {
    FlowFunction *flow;
    bool is_evaluated;       // its closure stands in code that was walked
    uint32_t outline;        // its index
    Array(SiteOrigin) sites; // those that may allocate
} FunctionNotes;

typedef struct Route {
    NodeId node;
    int derefs;
    bool takes_address; // of what comes next, whether or not that goes anywhere
    bool is_address_only;
    CauseKind cause;
    Name name;
    const Ir *at;
} Route;

typedef Array(Route) Routes;

// An expression that needs memory. It is described once the walk has ended.
typedef struct PendingSite {
    Ir *expression;
    NodeId node;
    const IrFunction *function;
    bool is_elided; // the compiler works on its operands in place
    bool is_late;   // the compiler adds it after escape analysis
    Type *boxed;    // what a range clause puts in the interface `expression`, or NULL
} PendingSite;

typedef struct Builder {
    Arena *scratch; // holds the IR
    UnitGraphs *graphs;
    Package *package;
    Map looping_labels;
    Map doubtful_callees; // the Units and literals whose inlining is unknown
    Map mentioned;        // the Units among the graph's mentions

    Graph *graph;
    Map assigned; // belongs to known_values.c
    Array(Tracked *) variables;
    Array(PendingSite) sites;
    IrList ignored;
    IrFunctions ignored_in;

    IrFunction *function;
    int loop_depth;
} Builder;

// builder.c

Tracked *builder_track(Arena *scratch, IrVariable *variable);
FunctionNotes *builder_notes(const IrFunction *function);
NodeId builder_node(Builder *builder, NodeRole role);
NodeId builder_variable_node(Builder *builder, IrVariable *variable);
void builder_connect(Builder *builder, Route route, NodeId source);
void builder_connect_variable(Builder *builder, Route route, IrVariable *variable);
// Gives `expression` memory whose address takes `route`. Returns the route into that memory.
Route builder_allocate(Builder *builder, Route route, Ir *expression);
// Notes that the compiler never builds the value of an expression that has just been given memory.
void builder_elide(Builder *builder, const Ir *expression);
// A route that splits into all of `routes`.
Route builder_fork(Builder *builder, const Route *routes, uint32_t count);
FlowTarget builder_target(Route route);
// Notes that the graph refers to a function, and names that function's graph.
GraphName builder_mention(Builder *builder, const IrSymbol *symbol);
GraphName builder_mention_literal(Builder *builder, const IrFunction *literal);
Excerpt excerpt_of(IrPlace place);
// One step outwards from a place in `*function`: to the inlined call that brought it, or else to
// what brought the function, which then becomes its parent.
IrPlace place_outside(IrPlace place, const IrFunction **function);

static inline Route route_discard(void) {
    return (Route){.node = SINK_DISCARD};
}

static inline Route route_to(NodeId node, CauseKind cause, const Ir *at) {
    return (Route){.node = node, .cause = cause, .at = at};
}

static inline Route route_deref(Route route) {
    route.derefs++;
    route.takes_address = false;
    return route;
}

static inline Route route_address(Route route) {
    route.derefs--;
    route.takes_address = true;
    return route;
}

// flow_statement.c

void flow_function(Builder *builder, IrFunction *function);
void flow_statements(Builder *builder, IrList statements);

// flow_expression.c

// `expression` may be NULL.
void flow_expression(Builder *builder, Route route, Ir *expression);
void flow_discard(Builder *builder, Ir *expression);
// The same for a string that is only looked at, so that a conversion need not copy.
void flow_borrow(Builder *builder, Ir *expression);
// Follows the pointers in arithmetic on uintptr.
void flow_address_arithmetic(Builder *builder, Route route, Ir *expression);
// The route of a value of `type` out of an interface.
Route route_unboxed(const Builder *builder, Route route, Type *type);

// flow_call.c

// Any call, without its `init`. `results` is empty for a statement.
void flow_call(Builder *builder, Routes results, Ir *call);
void flow_method_value(Builder *builder, Route route, Ir *value);

// sites.c

EscapePlace builder_place(const Builder *builder, IrPlace place, const IrFunction *function);
// Sends the variables that no frame has room for to the heap.
void sites_add_large_locals(Builder *builder, const IrFunction *function);
// Connects captures, and describes the sites and ignored assignments of the finished graph.
void sites_finish(Builder *builder);

// late_sites.c

// Call it between the walk of a graph's root and sites_finish.
void late_sites_add(Builder *builder, const IrFunction *root);

// params.c

// Gives the function's parameters and results their nodes.
void params_add(Builder *builder, const IrFunction *function);
