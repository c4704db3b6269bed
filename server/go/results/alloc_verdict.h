// Whether a function as it is written allocates: one answer for all its shapes, through all that it
// calls. Results live in the query's arena, and mean nothing once the query is interrupted.
#pragma once

#include "go/allocs/allocs.h"
#include "go/results/decision.h"
#include "ide/request.h"

// `request` may be NULL.
AllocQuery *alloc_query_for(Arena *arena, Request *request);
// The same. But where the request may defer work, the query does so, and is interrupted, rather
// than build or solve more than `*effort` graphs. Those that it does are subtracted, and kept.
AllocQuery *alloc_query_brief(Arena *arena, Request *request, uint32_t *effort);

typedef struct AllocVerdict {
    Allocates allocates;
    AllocSummary summary;
    const char *doubt;  // why it is unknown, where no step says so; or NULL
    const char *caveat; // why it is an estimate, or NULL
} AllocVerdict;

// Of a function or a literal. It reads callees only as far as the first sure allocation.
AllocVerdict alloc_verdict(AllocQuery *query, const Decision *decision);

// A step that may allocate, itself or through its callee, or of which that is unknown.
typedef struct AllocStep {
    Activation *owner;
    const Step *step;
    const Inlining *within; // the inlined call or literal that is asked about, or NULL
    StepEffect effect;
    AllocSummary summary;
} AllocStep;

typedef Array(AllocStep) AllocSteps;

// Both are in the order of the code.
AllocSteps alloc_steps(AllocQuery *query, const Decision *decision);
AllocSteps alloc_steps_in(AllocQuery *query, Activation *activation);
// Of the callee alone, as it runs in the call whose `(` is at that offset in the declaration.
AllocVerdict alloc_verdict_of_call(AllocQuery *query, GoDecl *decl, uint32_t anchor,
                                   AllocSteps *steps);
// Where the step is in the text of its function: inlined code stands at its call.
Excerpt alloc_step_shown(const AllocStep *step);
