// Whether what is done with values of one type can depend on the fields of a certain struct type.
//
// A slice of it does, and so does a struct that embeds a pointer to it. A declared struct with an
// ordinary field that points to it does not: whoever uses that field has an expression of its type.
#pragma once

#include "base/map.h"
#include "go/types/type.h"

// Free `cleared` after the last question.
typedef struct Exposure {
    const Type *structure; // declared at package level, and held by value in no other such type
    Map cleared;           // the types that are known not to expose it, or are being searched
} Exposure;

// This resolves nothing: nobody has looked into a type that is not resolved yet.
bool type_exposes(Exposure *exposure, const Type *type);
bool types_expose(Exposure *exposure, Types types);
