// What a profile says about a rewrite. The text must be that which the profile was matched against.
#pragma once

#include "go/refactor/rewrite.h"
#include "ide/hot.h"

// What is charged to a function and to the literals in it.
int64_t decl_charge(const HotReport *profile, GoDecl *decl);

// Whether it can help where the samples are. A rewrite for allocations needs a line that has some.
// One for bounds checks needs a profile of time.
// One that moves lines out of a function needs those to be cold, which only a profile of time and a
// function that still matches can show.
bool rewrite_suits_profile(const HotReport *profile, const Rewrite *rewrite);
