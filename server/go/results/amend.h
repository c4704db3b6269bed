// The compiler's answer about a package, laid over the native results. Where the two differ the
// compiler wins, and the result says so. Without an answer these functions change no result,
// and only note in the package that one is unknown, which may be a reason to ask.
#pragma once

#include "go/results/allocations.h"
#include "go/results/calls.h"
#include "go/toolchain/answer.h"

// Whether the compiler has built the declaration. It leaves out a generic function that its package
// does not instantiate.
bool answer_covers(Arena *arena, GoDecl *decl);

// Notes a doubt that cgo has caused, which each of those names. It may be NULL.
void amend_note_doubt(GoDecl *decl, const char *doubt);
// Overrules the decisions from `first` on, which are those of `decl`.
void amend_decisions(Arena *arena, GoDecl *decl, Decisions *decisions, uint32_t first);
void amend_calls(Arena *arena, GoDecl *decl, Calls calls);
// New sites come last.
void amend_allocations(Arena *arena, GoDecl *decl, Allocations *allocations);
// The calls that only the compiler sees, such as those beside a use of cgo.
PlacedRemarks answer_other_calls(Arena *arena, GoDecl *decl, Calls calls);
