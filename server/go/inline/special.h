// The functions that the compiler knows by name. Each test is of a call that names its callee
// directly.
#pragma once

#include "go/ir/ir.h"

// It becomes instructions on the call's target: it costs one node and is never inlined.
bool is_intrinsic_call(const Ir *call);
// It costs one node, and is still inlined.
bool is_cheap_call(const Ir *call);
// The reason that a call which looks at its caller's frame gives against inlining, or NULL.
const char *frame_call_refusal(const Ir *call);
