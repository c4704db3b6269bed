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
} FunctionMemory;

// For a function of the request's document; made if need be.
FunctionMemory *memory_of_function(Request *request, const GoDecl *decl);
void memory_note_decision(Request *request, const Decision *decision);
// Call it after adding a declaration's hints of one kind, from `first` on. It remembers them or, if
// there are none because of an error, adds the last good ones as stale.
void memory_keep_hints(Request *request, GoDecl *decl, HintKind kind, Hints *hints, uint32_t first);
void memory_forget_document(GoDocument *open);
