// The functions whose bounds checks differ between two sides of a diff.
//
// Inside loops any change in their number counts. Elsewhere new code brings checks all the time, so
// only a proof that was lost or won does.
#pragma once

#include "base/map.h"
#include "cli/changes.h"
#include "cli/command.h"

// Start with all but `arena` zero.
typedef struct BoundsSide {
    Arena *arena;
    Map by_name;
    Array(struct FunctionChecks *) functions;
    bool has_unknowns;
    bool has_predictions;
} BoundsSide;

// The report needs WANT_FUNCTIONS and WANT_BOUNDS.
void bounds_side_add(BoundsSide *side, const PackageReport *package);
// Takes the side afresh, with the compiler's word where there is one. False if it cannot be read.
bool bounds_side_confirm(BoundsSide *side, Invocation *invocation, Strings targets);
DecisionChanges bounds_changes(const BoundsSide *before, const BoundsSide *after);
