// The functions of the standard library that the compiler knows by name. `package` is a path.
#pragma once

#include "go/rules/rules.h"

typedef struct Machine {
    const Rules *rules;
    const char *arch;
    int level; // as in a Target
} Machine;

// A call of it becomes instructions: it costs one node and is never inlined.
bool is_intrinsic(Machine machine, const char *package, const char *function);
// A call of one of these costs one node, and is still inlined.
bool is_cheap_function(Machine machine, const char *package, const char *function);
bool is_cheap_method(Machine machine, const char *package, const char *method);
