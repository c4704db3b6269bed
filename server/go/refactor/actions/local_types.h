// Moving types that a function declares to the top level, so that another function can use them.
#pragma once

#include "go/refactor/actions/draft.h"

// `(Lifting){.draft = draft}` is ready.
typedef struct Lifting {
    const Draft *draft;
    Nodes specs;
    Name stuck; // a type that cannot move, or NULL
} Lifting;

// Adds a local type, and those that it is written with.
void lifting_add(Lifting *lifting, const Local *type);
// The same for each local type that a type is written with.
void lifting_add_parts(Lifting *lifting, Type *type);
// Appends the edits that remove their declarations, and returns those, each after a blank line.
const char *lifting_cut(const Lifting *lifting, TextEdits *edits);
