// The bounds checks of a declaration as it is written: one answer for each place, over all its
// shapes and inlined calls. They are predictions until the compiler has answered, and then its own.
#pragma once

#include "go/bounds/bounds.h"
#include "ide/batch.h"

typedef struct PlacedCheck {
    Span span;       // in the file: the expression, or the inlined call that brought it
    uint32_t anchor; // in the file: where the compiler reports it
    bool is_slice;
    bool remains;
    bool is_in_loop;
    bool is_inlined;
    Certainty certainty;
    Reason reason;
} PlacedCheck;

typedef struct BoundsChecks {
    const char *doubt; // why they are unknown, or NULL
    bool is_confirmed;
    Array(PlacedCheck) checks; // in order
} BoundsChecks;

// Whether they take too long to work out for a request that the user waits for.
bool bounds_are_costly(const GoDecl *decl);
// With `explains`, each has its reason.
BoundsChecks bounds_checks_of(Arena *arena, GoDecl *decl, bool explains);
// With their reasons, from a cache: for a document that is being edited.
BoundsChecks bounds_checks_kept(Arena *arena, GoDecl *decl);
// Without them, and whatever the compiler has said.
BoundsChecks bounds_checks_predicted(Arena *arena, GoDecl *decl);

// "stays" or "is removed", with how certain that is.
const char *check_outcome(Arena *arena, const PlacedCheck *check);
// The compiler's words for one that remains.
const char *check_remark(bool is_slice);
