// Searches through what a value holds in itself: its fields and elements, and theirs.
#pragma once

#include "base/map.h"
#include "go/types/type.h"

// A type can have exponentially many parts for its text. A search ends at its first find, so a
// struct that it meets again has nothing to add. Its owner frees `seen`.
typedef struct PartSearch {
    uint32_t steps;
    Map seen; // not kept during the first steps, which is all that most searches take
} PartSearch;

// False if the search is known to have met this struct before.
bool part_is_new(PartSearch *search, const Type *structure);

// The runtime marks what it allocates by hand with a field of one special type.
bool type_is_off_heap(Type *type);
