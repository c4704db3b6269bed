// inlens allocs --profile: the functions of all packages in one table, the hottest first.
#pragma once

#include "ide/hot.h"

// Start with `{.arena = ..., .profile = ...}`.
typedef struct AllocsRanking {
    Arena *arena;
    const HotReport *profile;
    Array(struct RankedFunction *) functions;
    size_t cold; // functions that may allocate and are left out
} AllocsRanking;

void allocs_ranking_add(AllocsRanking *ranking, const AllocReport *function);
// Prints nothing if nothing was added.
void allocs_ranking_print(AllocsRanking *ranking);

// A package's functions, the hottest first, in `arena`.
const AllocReport **allocs_by_heat(Arena *arena, const HotReport *profile,
                                   const PackageReport *package);
