// What escape analysis can tell of the values of local variables.
//
// It learns that from a walk of the outermost function. So a literal in an initialiser sees nothing
// of the variables around it, and one that was removed as dead does not even see its own.
#pragma once

#include "go/escape/builder.h"

// Whether its closure, and those of the literals around it, stand in code that was walked.
bool function_runs(const IrFunction *function);
// Like ir_static_value, for a node in `function`.
Ir *value_seen_in(const IrFunction *function, Ir *node);
// The nodes that name the functions which a call of `callee` may reach; none if that is not known.
IrList known_callees(Builder *builder, Ir *callee);
