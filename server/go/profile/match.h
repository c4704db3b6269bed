// Finding a profile's functions and lines in today's source.
//
// A function is found by its symbol, and a line by its distance from the function's first. So paths
// need not agree, and code may have moved. A profile does not hold the old text, so a change inside
// a function shows only where the samples contradict the source.
#pragma once

#include "go/load/package.h"
#include "go/profile/pprof.h"
#include "go/profile/symbol.h"

typedef enum Fit {
    FIT_FOREIGN, // it belongs to none of the packages
    FIT_GONE,    // it would, but is not there
    FIT_CHANGED, // it is there, but its lines are not those that were sampled
    FIT_EXACT,
} Fit;

typedef struct FunctionMatch {
    SymbolName name;
    Fit fit;
    GoDecl *decl;   // that is it or holds it; NULL if it is foreign or gone, and for an initialiser
    GoFile *file;   // NULL if it is foreign or gone
    uint32_t line;  // its first, from 1
    int64_t shift;  // from a line of the profile to today's
    uint32_t first; // the lines of `decl`, or else of `file`
    uint32_t last;
} FunctionMatch;

// One for each of the profile's functions. They are valid until the session changes.
// Only those of `packages` that the profile names are read.
FunctionMatch *profile_match(Arena *arena, const Profile *profile, Packages packages);

// Today's number for the line, or 0 if it has none.
static inline uint32_t match_line(const FunctionMatch *matches, const ProfileLine *line) {
    const FunctionMatch *match = &matches[line->function->index];
    int64_t number = line->number + match->shift;
    bool is_inside = line->number > 0 && match->first <= number && number <= match->last;
    return match->fit == FIT_EXACT && is_inside ? (uint32_t)number : 0;
}
