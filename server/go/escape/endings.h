// Helpers that always end badly, such as `p.errorf(...)`: what leads only to them is on the way to
// a panic or an error too. Only short functions are read. The answers rest on the source alone.
#pragma once

#include "go/syntax/source.h"

// Whether the function never returns, as it ends in a panic.
bool function_always_panics(GoDecl *decl);
// Whether a function whose last result is an error never returns nil for it.
bool function_always_fails(GoDecl *decl);
