// What the compiler's remarks alone say about a guard. They decide where the native engine cannot
// see through a function, as with cgo, and wherever the two differ.
#pragma once

#include "go/results/guard.h"
#include "go/toolchain/answer.h"

// Whether the compiler is known to have built the declaration, so that its silence means something.
bool answer_decides_guards(Arena *arena, GoDecl *decl);

// These are for such a declaration. Lines count from zero, and NULL means that there is no remark.

// The decision on the first function that starts on the line; of its costliest shape.
const Remark *answer_function_on(GoDecl *decl, uint32_t line);
// A call that is inlined there: any, or one to a function or method of that name.
const Remark *answer_inlined_call_on(Arena *arena, GoDecl *decl, uint32_t line, Name callee);
// Something that goes to the heap there, or a parameter that leaks.
const Remark *answer_escape_on(GoDecl *decl, uint32_t line);
// A bounds check that stays there.
const Remark *answer_bounds_check_on(GoDecl *decl, uint32_t line);

typedef struct NamedCall {
    GoDecl *callee;
    Span span;     // of its name, in the file
    uint32_t line; // of its `(`
} NamedCall;

typedef Array(NamedCall) NamedCalls;

// The calls of declared functions and methods, as far as the type checker could tell them.
NamedCalls named_calls_of(Arena *arena, GoDecl *decl);
