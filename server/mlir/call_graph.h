// The functions of one piece as the inliner sees them. No code is copied: a function is the facts
// about its body that a rule may ask for, and the calls in it whose fate is still open.
#pragma once

#include "mlir/inliner.h"

typedef enum Fact {
    FACT_IMMOVABLE,  // an operation that its dialect keeps from being inlined
    FACT_UNCOPYABLE, // one that may only be moved
    FACT_AFFINE,
    FACT_FOREIGN,
    // These are about the body's own blocks, and not the regions inside it.
    FACT_IMPURE,
    FACT_ACCESS, // an affine load or store that inlining brought in
    FACT_BLOCKS, // more than one block
    FACT_COUNT
} Fact;

// The first operation that surely shows a fact, and the first that may.
typedef struct Evidence {
    const Operation *sure;
    const Operation *possible;
} Evidence;

typedef struct Function Function;

// The functions that a call was copied out of, the latest first.
typedef struct History {
    const Function *function;
    const struct History *earlier;
} History;

// A call as written, or a copy that inlining made.
typedef struct Site {
    const Operation *call;
    const Operation *holder; // has the call directly in a region
    Function *caller;
    Function *callee;
    const History *history;
    MlirDecision *decision; // NULL for a copy
    bool closed;            // inlined, or kept wherever it is copied to
} Site;
typedef Array(Site *) Sites;

struct Function {
    const Operation *operation;
    Evidence facts[FACT_COUNT];
    Sites sites;
    uint64_t own_calls; // those that stand, still, in the body's own blocks
    const Operation *last_own_call;
    const Operation *own_access; // an affine load or store that is written there
    uint64_t size;
    const Operation *size_unknown; // why `size` is not exact

    Array(Function *) callees; // as written
    Map is_callee;
    uint32_t uses;
    bool uses_unknown;
    bool deleted;
    MlirDecision *decision;

    // For finding components.
    uint32_t number;
    uint32_t lowest;
    uint32_t next_callee;
    bool placed;
};
typedef Array(Function *) Functions;

// A function before anything is inlined, as far as its own operations show it.
typedef struct Summary {
    Function function;
    Operations calls; // in the order of the text
    Operations turns; // the same, in the order in which MLIR tries them
} Summary;

typedef struct CallGraph {
    Functions functions; // those with a body, in the order of the text
    Map function_of;     // by operation
    Map site_of;         // by operation; only for a call from one of the functions to another
} CallGraph;

CallGraph call_graph_build(Arena *arena, const Piece *piece);

typedef Array(Functions) Components;
// The sets of functions that call each other, callees first, in the order that MLIR visits them.
Components call_graph_components(Arena *arena, const CallGraph *graph);

void evidence_add(Evidence *evidence, const Operation *operation, bool sure);
