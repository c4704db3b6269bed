// Whether an expression gives the same value, with the same effects, if it is evaluated elsewhere.
//
// The specification leaves open whether a variable is read before or after a call in the same
// statement. The compiler reads it after, and programs rely on that, so that order is kept too.
#pragma once

#include "go/refactor/deeds.h"

// The statement before which a new one can stand to run just before the node, or NULL outside
// functions. It may be the `if` of an `else if`.
const Ast *motion_anchor(const Locals *locals, const Ast *node);
// Whether the node is evaluated exactly once whenever `outer` runs to its end.
bool motion_runs_once(const Locals *locals, const Ast *node, const Ast *outer);
// Whether a call follows the node in its statement, which is not waiting for the node's value.
bool motion_precedes_call(const Locals *locals, const Ast *node);

// These give the reason why not, or NULL.
// Whether the expression can be evaluated just before `anchor`, which holds it.
const char *motion_hoist_obstacle(const Locals *locals, const Ast *expression, const Ast *anchor);
// Whether all that runs from `start` until `place` leaves the expression's value alone, and can
// change places with it. Loops and function literals that begin on the way count in full.
// `is_repeat` says that it is evaluated at `start` in any case, so that it cannot panic later.
const char *motion_path_obstacle(const Locals *locals, const Ast *expression, uint32_t start,
                                 const Ast *place, bool is_repeat);

// Appends the edits that put `statements` before an anchor.
void motion_insert(const Locals *locals, TextEdits *edits, const Ast *anchor,
                   const char *statements);
