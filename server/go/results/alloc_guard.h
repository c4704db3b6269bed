// `//inlens:noalloc`, and the lines that `//inlens:ignore` accepts.
#pragma once

#include "go/results/alloc_trace.h"
#include "go/results/guard.h"

typedef struct AllocBreach {
    const char *what;  // "F calls G, which allocates x (g.go:7)"; NULL if nothing breaks the guard
    const char *doubt; // otherwise, why it is not known to hold; or NULL
    bool is_estimate;
    AllocLines path; // the shortest to what breaks it
} AllocBreach;

// Holds a function or a literal to the guard.
AllocBreach alloc_guard_check(AllocQuery *query, const Guard *guard, const Decision *decision);
