// The compiler reads what a package's own source brings about before it inlines. What it meets only
// inside an inlined body is late, and is treated differently. Each question may read the package.
#pragma once

#include "go/inline/inline.h"

// The body of a late instance is thrown away after costing, so escape analysis assumes the worst.
// `instance` is a shaped function or method of another package, which `caller` reaches by inlining.
bool instance_is_late(Unit *instance, const Unit *caller);

// A late pointer type is made anew by each `&x` and `new(T)`, and the devirtualizer takes those for
// different types. `pointee` is a named type.
bool pointer_is_late(Type *pointee, const Unit *caller);

// Whether a chain of mentions leads to it from a file that is no test.
bool instance_is_mentioned_outside_tests(const Unit *instance);
