// A function's code as it must be written at one of its calls.
#pragma once

#include "go/refactor/actions/draft.h"

// What the call gives to the receiver or to one parameter.
typedef struct Argument {
    const Local *parameter; // NULL if that is blank or has no name
    Type *type;             // of the parameter
    Phrase phrase;
    Type *own;        // of the phrase
    const Ast *node;  // NULL for a variadic parameter's slice
    const char *core; // the x of a phrase `&x` or `*x`, which a selector takes as it is; or NULL
    unsigned deeds;
    bool is_substituted; // the phrase stands for each use of the parameter
} Argument;

typedef struct Callee {
    Draft *draft; // whose declaration has the call
    const Ast *call;
    const Locals *locals; // of the callee, as are the next two
    const Ast *block;
    Type *signature;
    Types type_args;
    Array(Argument) arguments;
    bool is_spread;      // one call gives all arguments, so `arguments` has only the receiver
    Map names;           // from the declaring names of its locals to their new spellings
    const char *problem; // why some text that was asked for cannot stand at the call
} Callee;

// The function or concrete method that a node calls, if it has a body; or NULL.
GoDecl *callee_declaration(const Draft *draft, const Ast *call);
Callee callee_of(Draft *draft, const Ast *call);
// With the call's type arguments in place of the type parameters.
Type *callee_type(const Callee *callee, Type *type);
// Renames the locals that would hide, or collide with, what the caller has.
void callee_rename_locals(Callee *callee, Namer *namer);
const char *callee_name_of(const Callee *callee, const Local *local);
// A span of the callee that holds whole nodes, written for the place of the call.
const char *callee_text(Callee *callee, Span span);
