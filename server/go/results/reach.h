// Whether a function's escapes are cheap enough to work out while diagnostics wait.
//
// Escape analysis reads all that a function calls, and solves a recursive group whole, which takes
// seconds in net/http. Hints and lenses can wait for that. The answer depends only on the source,
// never on what is cached, as diagnostics must.
#pragma once

#include "go/results/allocations.h"

typedef enum Reach {
    REACH_ALL,      // for an answer that must be quick the first time too
    REACH_OWN_CODE, // libraries do not count, as they are analysed only once
} Reach;

bool escapes_are_within_reach(GoDecl *decl, Reach reach);

// As allocations_of, but it returns false rather than take more than `*effort` steps. A step builds
// or solves the graph of one function; those that are taken are subtracted. What was done is kept.
bool allocations_within(Arena *arena, GoDecl *decl, Request *request, uint32_t *effort,
                        Allocations *allocations);
// The same where the request may defer work, which it then does; else there is no limit.
bool allocations_if_ready(Arena *arena, GoDecl *decl, Request *request, uint32_t *effort,
                          Allocations *allocations);
