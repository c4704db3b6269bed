// What is known about functions of the standard library that their Go source does not tell: those
// that are written in assembly, those that the runtime provides, and the allocator itself.
#pragma once

#include "go/syntax/source.h"

typedef enum Known {
    KNOWN_NOTHING, // its body tells, if it has one
    KNOWN_NEVER,
    KNOWN_ALLOCATES,
    KNOWN_GROWS,
    KNOWN_WAITS,
} Known;

Known library_function(const GoDecl *decl);
// Whether what the function allocates is room for a buffer that is full, or the upkeep of a pool.
bool library_makes_room(const GoDecl *decl);
