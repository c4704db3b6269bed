// Relating interfaces to the types that implement them.
#pragma once

#include "go/search/occurrence.h"

typedef enum Relatives {
    RELATIVES_IMPLEMENTING, // the types and interfaces that have all of its methods
    RELATIVES_IMPLEMENTED,  // the interfaces whose methods it has
} Relatives;

// The type that a name declares or has, or that declares the method.
Type *type_of_subject(Arena *arena, const Occurrence *subject);
// Appends the relatives of a type, or for a method their methods of its name, in order. It looks
// at the package-level types of the workspace and of what that imports, and at the local types of
// the subject's package. It trims the session as it goes.
// False if the request was stopped.
bool relatives_find(Request *request, const Occurrence *subject, Relatives relatives,
                    Locations *result);
