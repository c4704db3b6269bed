// A fix is a rewrite that was tried on a copy of the workspace, compiles there, and helps.
#pragma once

#include "go/refactor/effect.h"
#include "go/refactor/rewrite.h"

typedef struct Fix {
    const char *title; // the rewrite's, with all that it does
    Goal goal;
    Name path;       // of the one file that it edits
    TextEdits edits; // as gofmt would write them
    Effect effect;
    bool gains_nothing; // it lowers a cost, but no call in the workspace is the better for it
    bool has_loss;      // the title names something that gets worse, or that was not compared
} Fix;

// False if the rewrite is of no use, or the request was stopped. The result is in its arena.
bool fix_try(Request *request, const Rewrite *rewrite, Fix *fix);
// The verdict on a function after edits of its file. False if that has none, or does not compile.
bool verdict_after(Request *request, GoDecl *decl, TextEdits edits, Verdict *verdict);
// "TITLE (85 -> 80, inlinable)"
const char *title_with_costs(Arena *arena, const char *title, const Verdict *before,
                             const Verdict *after);
