// The loops that fill a local slice or map from nothing, and so surely make it grow. Any other
// `append` or store may well find room that was made before.
#pragma once

#include "go/syntax/source.h"

// The first addition to one such variable inside a loop.
typedef struct Filling {
    uint32_t anchor;  // the `(` of the append or the `[` of the store, in the declaration
    Name variable;    //
    bool is_repeated; // the variable is declared in a loop, and so starts anew
} Filling;

typedef Array(Filling) Fillings;

Fillings fillings_of(Arena *arena, GoDecl *decl);
