// Makes outlines from the IR that graphs have just been built from.
#pragma once

#include "go/escape/builder.h"

// What follows a point in a function.
typedef struct Ahead {
    PathKind path;
    uint16_t exit; // see StepPosition
} Ahead;

typedef struct LabelAhead {
    const Ir *label;
    Ahead ahead;
} LabelAhead;

// The part of the walk that starts afresh in each inlined body.
typedef struct Scope {
    IrVariables results;
    Ahead on_break;
    Ahead on_fallthrough;
    uint8_t loops;
} Scope;

typedef struct Outliner {
    Builder *builder;
    Map inlinings; // by IrFrame
    Map sites;     // from an expression or a variable to its SiteOrigin
    Map moves;     // the statements that move a slice, to its name

    Outline *outline;
    Array(Step) steps; // from the last to the first
    Scope scope;
    uint16_t exits;
    Array(LabelAhead) labels;
    IrVariables failures;    // the errors that are known not to be nil
    const Ir *communication; // of a `select`, which waits for it
} Outliner;

// outline.c

void outlines_build(Builder *builder, IrFunction *root);
// Whether the callees that end badly are still the same.
bool outlines_premises_hold(const UnitGraphs *graphs);

StepPosition outliner_position(const Outliner *outliner, IrPlace place, Ahead ahead);
Inlining *outliner_inlining(Outliner *outliner, const IrFrame *frame);
Step *outliner_add(Outliner *outliner, StepKind kind, IrPlace place, Ahead ahead);
// Adds the sites of an expression or a variable, if it has any that may allocate.
void outliner_add_sites(Outliner *outliner, const void *origin, Ahead ahead);
void outliner_add_call(Outliner *outliner, Ir *call, Ahead ahead);
// Its bit in Flags, if the value is a parameter of the outline that never changes; else 0.
uint16_t outliner_flag_of(const Outliner *outliner, const Ir *value);
// For a callee that is declared: whether its calls lie on such a path themselves.
bool outliner_callee_ends(Outliner *outliner, GoDecl *callee, PathKind path);

// paths.c

// Adds the steps of a function's or an inlined call's body. Returns whether it always panics.
bool paths_walk_body(Outliner *outliner, IrList body, IrVariables results);

// slice_moves.c

// Fills in `moves`.
void slice_moves_find(Outliner *outliner, const IrFunction *function);
