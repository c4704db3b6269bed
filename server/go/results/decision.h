// One answer for each function as it is written. The inliner decides on what is compiled, and a
// generic function is compiled once for each shape, or never.
#pragma once

#include "go/inline/inline.h"
#include "ide/diagnostic.h"

typedef struct Decision {
    GoDecl *decl;
    // The native one, of the costliest shape. Its unit is NULL for a function too broken to have
    // one.
    FunctionCost native;
    Span name_span; // in the file; the `func` of a literal, the `for` of a range body
    Span extent;    // in the file
    Verdict verdict;
    const char *shape;  // the costliest one's type arguments, or NULL if it is not generic
    const char *caveat; // why the verdict is an estimate, or that the compiler overruled it
} Decision;

typedef Array(Decision) Decisions;

// The bodies that stand for a declaration: no wrappers, and an estimate if nothing is compiled.
Units decision_units(Arena *arena, GoDecl *decl, bool *is_estimate);
// Appends the decisions on a function and its literals, or on the literals of a `var`.
void decisions_of(Arena *arena, GoDecl *decl, Decisions *decisions);
// The decision on a declared function. False for any other declaration, and for `func _`.
bool decision_of_function(Arena *arena, GoDecl *decl, Decision *decision);
// The one whose name holds the offset or, if `anywhere`, the innermost whose extent does.
bool decision_at(Arena *arena, GoFile *file, uint32_t offset, bool anywhere, Decision *decision);

// Over budget by a quarter of it at most.
bool verdict_is_near_miss(const Verdict *verdict);
// Without its package or type arguments: "F", "(*T).M", "F.func1".
const char *decision_name(Arena *arena, const Decision *decision);
// Tells a function or method from the others of its package, across edits: "F", "T.M".
Name function_key(const GoDecl *decl);
// "can inline, cost 74/80"
const char *decision_summary(Arena *arena, const Decision *decision);
// The summary, with each shape's cost and why it is an estimate.
const char *decision_message(Arena *arena, const Decision *decision);
