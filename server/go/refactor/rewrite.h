// Rewrites that may make a function cheaper. Each keeps its behaviour and its comments. Whether one
// compiles, and what it then costs, is found out by trial (cost_actions.c) before it is offered.
#pragma once

#include "go/refactor/body.h"
#include "ide/batch.h"

typedef struct Rewrite {
    const char *title;
    ActionKind kind;
    TextEdits edits;
} Rewrite;

typedef Array(Rewrite) Rewrites;

void rewrite_temporaries(const Body *body, Rewrites *rewrites);
void rewrite_results(const Body *body, Rewrites *rewrites);
// Only parts whose `lines` cost at least `least` together are considered.
void rewrite_slow_paths(const Body *body, LineCosts lines, int least, Rewrites *rewrites);
