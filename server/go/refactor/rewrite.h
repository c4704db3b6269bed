// Rewrites that may make code cheaper. Each keeps its behaviour and its comments. Whether one
// compiles, and what it then does to the workspace, is found out by trial (fix.h).
#pragma once

#include "go/refactor/body.h"
#include "ide/batch.h"

typedef enum Goal {
    GOAL_INLINING, // a lower cost
    GOAL_PRESIZE,
    GOAL_BUILDER,
    GOAL_FIELD_ORDER,
    GOAL_BOUNDS, // fewer bounds checks
} Goal;

typedef struct Rewrite {
    const char *title;
    ActionKind kind;
    TextEdits edits;
    GoFile *file; // that they are for; NULL for that of `decl`
    Goal goal;
    GoDecl *decl;        // the function or type that it is for
    uint32_t offset;     // in that file, of what it is about
    const char *promise; // what it does at run time that no trial can count, or NULL
    const char *risk;    // likewise, what may get worse
    Span moved;          // in `decl`: the lines that it takes out of line, if any
    Object *type;        // with GOAL_FIELD_ORDER
} Rewrite;

typedef Array(Rewrite) Rewrites;

// These are for the whole function, and leave `goal`, `decl` and `offset` to their caller.
void rewrite_temporaries(const Body *body, Rewrites *rewrites);
void rewrite_results(const Body *body, Rewrites *rewrites);
// Only parts whose `lines` cost at least `least` together are considered.
void rewrite_slow_paths(const Body *body, LineCosts lines, int least, Rewrites *rewrites);

// These give the rewrites whose loop or declaration touches `span`, of the declaration.
void rewrite_presizing(const Body *body, Span span, Rewrites *rewrites);
void rewrite_concatenations(const Body *body, Span span, Rewrites *rewrites);
void rewrite_bounds(const Body *body, Span span, Rewrites *rewrites);
// For a declared type. Whether anything depends on the present order is left to field_order.h.
void rewrite_fields(Arena *arena, Object *object, Rewrites *rewrites);
