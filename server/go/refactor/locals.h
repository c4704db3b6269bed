// The names that a declaration binds inside itself: where each is in scope, and what is done to it.
// Offsets are relative to the declaration.
#pragma once

#include "base/map.h"
#include "go/refactor/body.h"

// A parameter, variable, constant, type or type parameter.
typedef struct Local {
    Object *object;
    const Ast *name;  // that declares it
    const Ast *block; // in which it is declared; a parameter's is its function's body
    Span scope;
    Nodes uses;        // in order, without `name`
    bool is_assigned;  // after its declaration
    bool is_addressed; // also by a method call or by slicing
    bool is_captured;
    bool is_assigned_by_closure;
    struct Local *namesake;
} Local;

typedef struct Locals {
    Body body; // of the whole declaration
    Array(Local *) all;
    Map by_object;
    Map by_name;
    bool has_goto;
} Locals;

Locals *locals_index(Arena *arena, GoDecl *decl);

// Whether each iteration of a loop has variables of its own.
bool has_fresh_loop_variables(const GoFile *file);

// What a node declares or names, or NULL.
Local *local_of(const Locals *locals, const Ast *node);
// NULL if no local of that name is in scope there.
Local *local_at(const Locals *locals, Name name, uint32_t offset);
// Whether code that does not name the variable can change it.
bool local_is_exposed(const Local *local);
bool local_is_assigned_in(const Locals *locals, const Local *local, Span span);
// Whether a use needs the variable's value, as the compiler's check for unused ones sees it.
bool locals_use_reads(const Locals *locals, const Ast *use);

// Whether a node is a name that is looked up in scopes: no field, method, label or definition.
bool locals_is_reference(const Locals *locals, const Ast *node);
// A name in the expression that would mean something else at `offset`, or NULL.
Name locals_lost_name(const Locals *locals, const Ast *expression, uint32_t offset);
// Whether a new local of that name could be mistaken for nothing in the declaration.
bool locals_name_is_unused(const Locals *locals, const char *name);

// The innermost function literal around a node, or else the root.
const Ast *locals_function_around(const Locals *locals, const Ast *node);
// The signature and the block of such a function. NULL for a root that is no function.
Type *locals_signature(const Locals *locals, const Ast *function);
const Ast *function_block(const Ast *function);

static inline bool span_covers(Span outer, Span inner) {
    return outer.start <= inner.start && inner.end <= outer.end;
}

// The nodes that lie wholly in the span, parents first.
Nodes locals_nodes_in(const Locals *locals, Span span);

static inline const Fact *locals_fact(const Locals *locals, const Ast *node) {
    return fact_of(locals->body.checked, node);
}

static inline const Ast *locals_parent(const Locals *locals, const Ast *node) {
    return body_parent(&locals->body, node);
}
