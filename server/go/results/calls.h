// The calls that are written in a declaration, each with what became of it. They point into the
// inliner's expansions, which live in the same arena.
#pragma once

#include "go/results/decision.h"

typedef Array(struct Call *) Calls;

typedef struct Call {
    const CallSite *site; // in a generic function, that of a shape that does not inline it, if any
    Unit *unit;           // the caller's
    Calls inner;          // those that inlining it exposed
    // The rest is set only on calls that are written in the declaration.
    Span span;       // in the file
    uint32_t anchor; // in the file: its `(`, or the `for` of a range over a function
    uint32_t shapes;
    uint32_t inlined_shapes;
    bool is_estimate;
    bool is_overruled; // the outcome is the compiler's, and not the native one
} Call;

// In order of position. None if the declaration is in doubt.
Calls calls_of(Arena *arena, GoDecl *decl);

Inlinability call_inlinability(const Call *call);
// The compiler's name for the callee; where it is not known, the words that are called.
const char *call_callee(Arena *arena, const Call *call);
// Why it is not inlined, as a phrase; NULL if it is.
const char *call_reason(Arena *arena, const Call *call);
// The source of what is called, on one line: "w.Write".
const char *call_site_operand(Arena *arena, const CallSite *site);
