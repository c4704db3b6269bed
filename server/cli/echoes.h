// A function that breaks its //gcassert:inline breaks it again at each call. Those findings are
// echoes: `check` holds them back, and in the end reports one only if the function itself was not.
#pragma once

#include "base/map.h"
#include "ide/batch.h"

// Start with `{.origins.arena = arena}`.
typedef struct Echoes {
    Map origins; // the places of the guards that were reported, as Names
    Findings held;
} Echoes;

// Takes the echoes out of the findings, and notes the guards among the rest.
void echoes_hold(Echoes *echoes, Findings *findings);
// The first echo of each function that was not among the targets.
Findings echoes_unheard(Echoes *echoes);
