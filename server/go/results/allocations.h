// Escape decisions for a declaration as it is written: one answer for all its shapes, and nothing
// about code that is compiled but never runs. They are valid until the session changes.
#pragma once

#include "go/escape/escape.h"
#include "ide/request.h"

typedef struct Allocation {
    EscapeSite site; // of the shape that fares worst
    Span span;       // in the file; only the keyword of a literal or a loop
    bool varies;     // other shapes fare better
} Allocation;

typedef struct Allocations {
    const char *doubt;         // why sites may be missing, or NULL
    const char *caveat;        // why all this is an estimate, or NULL
    Array(Allocation) sites;   // in order of position
    Array(EscapeParam) params; // those that are written in the declaration
} Allocations;

// Returns false if the request was stopped; it may be NULL.
bool allocations_of(Arena *arena, GoDecl *decl, Request *request, Allocations *allocations);

// Whether the site allocates when the function is called without being inlined.
static inline bool placement_allocates(Placement placement) {
    return placement == PLACEMENT_HEAP || placement == PLACEMENT_HEAP_UNLESS_INLINED;
}

// Whether that depends on a size.
static inline bool placement_is_conditional(Placement placement) {
    return placement == PLACEMENT_STACK_UP_TO || placement == PLACEMENT_HEAP_ON_GROWTH;
}

// Whether any site allocates, or may.
bool allocations_has_sites(const Allocations *allocations);
// For a lens: "2 allocation sites (1 conditional)".
const char *allocations_count(Arena *arena, const Allocations *allocations);
