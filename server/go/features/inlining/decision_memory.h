// What an open document remembers of its functions from one version to the next: the last good
// values, to show as stale while a function is broken, and whose line costs are switched on.
// Only lenses and hints may read it; diagnostics never depend on history.
#pragma once

#include "go/results/decision.h"
#include "go/session/state.h"

// A hint is found again by the text of its line, wherever that has moved.
typedef struct RememberedHint {
    HintKind kind;
    uint64_t line_hash;
    uint32_t column;
    Name label;
} RememberedHint;

typedef struct FunctionMemory {
    Verdict verdict; // the last that was known, without shapes
    bool shows_line_costs;
    Array(RememberedHint) hints; // on the heap
    Name allocations;            // what its lens last said of them, or NULL
} FunctionMemory;

// For a function of the request's document; made if need be.
FunctionMemory *memory_of_function(Request *request, const GoDecl *decl);
void memory_note_decision(Request *request, const Decision *decision);
// Call it after adding a declaration's hints of one kind, from `first` on. It remembers them or, if
// there are none because of an error, adds the last good ones as stale.
void memory_keep_hints(Request *request, GoDecl *decl, HintKind kind, Hints *hints, uint32_t first);
// Each key in a type or a signature outdates the escapes of its whole package, and until that
// declaration is whole again they are of little use. So lenses then spend only this many steps on
// them (see allocations_within). UINT32_MAX at other times.
uint32_t memory_effort_for(Request *request, const GoFile *file);
// What the function's lens last said of allocations, marked as stale, if there is no effort left to
// work them out; else NULL.
const char *memory_stale_allocations(Request *request, GoDecl *decl, uint32_t *effort);
void memory_note_allocations(Request *request, const GoDecl *decl, const char *words);
void memory_forget_document(GoDocument *open);
