// What edits have done to one declaration, against the saved session.
#pragma once

#include "go/session/session.h"

// A change that the user is told of.
typedef struct Effect {
    const char *message;
    Span span;       // relative to the declaration
    Name allocation; // tells the new allocation that it is about from others; or NULL
} Effect;

typedef struct Comparison {
    Request *request;
    Arena *arena;
    Session *saved;
    Name viewer; // the path of the edited package, whose names need no qualifier

    Array(Effect) effects;
    // Its names whose users may fare differently too, as what they see of it has changed: a
    // verdict, the cost and allocations that inlining brings, a parameter's leak, or a value.
    Array(Name) changed;
} Comparison;

// Fills in the last two members, for a function or a declaration of constants. They are worthless
// if the request has stopped.
void ripple_compare(Comparison *comparison, GoDecl *decl);
// The declaration of that name in the saved file, which may be NULL; NULL unless there is just one.
GoDecl *ripple_counterpart(const GoDecl *decl, const GoFile *saved_file);
