// What a function that is just over budget costs its callers in allocations.
#pragma once

#include "go/results/allocations.h"
#include "go/results/decision.h"

// For a near miss that returns new memory, says whether a caller in its package would keep that on
// its stack if the function were inlined. Plain text; NULL for any other function.
// With `must_be_quick`, callers that take long to analyse (reach.h) leave the question open.
const char *near_miss_note(Arena *arena, const Decision *decision, const Allocations *allocations,
                           bool must_be_quick);
