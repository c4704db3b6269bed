// One sample type of a profile, added up by line, by function and by call.
//
// Flat and cumulative weights are pprof's. Besides, each sample is *charged* to its innermost line
// in the user's own packages, so that what the runtime and libraries do falls on the line that
// asked for it.
#pragma once

#include "base/map.h"
#include "go/profile/match.h"

typedef struct Weight {
    int64_t flat;
    int64_t cumulative;
    int64_t charged;
    uint32_t last_sample; // from 1; recursion counts once
} Weight;

// A library function's own callee.
typedef struct Onward {
    const ProfileFunction *function;
    int64_t allocating;
} Onward;

// What one line calls.
typedef struct Callee {
    const ProfileFunction *function;
    Weight weight;   // `flat` is of the callee with what it inlines, and 0 if it is inlined itself
    int64_t entry;   // of `flat`: on its first line, which sets up the frame
    bool is_inlined; // in any sample
    // Of `charged`. The last two are part of the first.
    int64_t allocating;
    int64_t growing_slices;
    int64_t growing_maps;
    Array(Onward) onward; // the first few through which it allocates
} Callee;

// The objects of one size that a line has allocated.
typedef struct SizeWeight {
    int64_t size; // as the allocator has rounded it
    int64_t weight;
} SizeWeight;

// For whom a line runs: the user's next line further out that is not inlined itself.
typedef struct CallerWeight {
    const ProfileLine *line;
    int64_t weight; // of what is charged to the inner line
} CallerWeight;

typedef struct LineWeight {
    Weight weight;
    Array(Callee *) callees; // only for the user's own lines
    Array(CallerWeight *) callers;
    Map known;               // both, by function and by line
    Array(SizeWeight) sizes; // of `flat`, in a heap profile; only the small ones
} LineWeight;

typedef struct Weights {
    LineWeight *lines; // by ProfileLine.index
    Weight *functions; // by ProfileFunction.index
    bool is_memory;    // each sample is an allocation
    int64_t total;     // of absolute values, as pprof has it
    int64_t own;       // charged to any line
    int64_t stale;     // of `own`: to a line that no longer matches
    int64_t collector; // in the garbage collector's own goroutines
} Weights;

Weights weights_of(Arena *arena, const Profile *profile, const FunctionMatch *matches,
                   uint32_t type);
// The index of the frame that is charged, or the count of frames.
uint32_t stack_charged_frame(Stack stack, const FunctionMatch *matches);
