// Whether a function's escapes are cheap enough to work out while diagnostics wait.
//
// Escape analysis reads all that a function calls, and solves a recursive group whole, which takes
// seconds in net/http. Hints and lenses can wait for that. The answer depends only on the source,
// never on what is cached, as diagnostics must.
#pragma once

#include "go/syntax/source.h"

typedef enum Reach {
    REACH_ALL,      // for an answer that must be quick the first time too
    REACH_OWN_CODE, // libraries do not count, as they are analysed only once
} Reach;

bool escapes_are_within_reach(GoDecl *decl, Reach reach);
