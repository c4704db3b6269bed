// inlens diff --profile: ranking changes by what is charged to their functions.
//
// A profile of either revision will do. Lines would not, as the changed ones do not pair off.
#pragma once

#include "cli/changes.h"
#include "ide/hot.h"

// Start with `{.profile = ..., .weights.arena = ...}`. Without a profile nothing is ranked.
typedef struct DiffRanking {
    const HotReport *profile;
    Map weights; // by package and function, an int64_t
} DiffRanking;

// Takes each package of the new side.
void diff_ranking_add(DiffRanking *ranking, const PackageReport *package);
int64_t diff_ranking_weight(const DiffRanking *ranking, const DecisionChange *change);
// The heaviest first, and otherwise in the order that they had.
void diff_ranking_sort(const DiffRanking *ranking, DecisionChanges *changes);
