// The types that a walk has met, for one that follows pointers, slices and maps. Instances of
// generic types that refer to each other unfold without end, each time as new Types, so addresses
// alone would not end it.
#pragma once

#include "base/map.h"
#include "go/types/type.h"

// The zero value is empty.
typedef struct TypeVisits {
    Arena arena;
    Map met;
    Map instances; // the Types of each generic type
    bool is_cut_short;
} TypeVisits;

// Whether to enter the type: not if it, or an identical instance, has been met. Nor, from then on,
// once one generic type has had absurdly many instances; `is_cut_short` tells of that.
bool type_visit(TypeVisits *visits, Type *type);
void type_visits_free(TypeVisits *visits);
