// Saying why a check stays or goes. Private to this folder.
#pragma once

#include "go/bounds/bounds.h"
#include "go/bounds/facts.h"

// From the facts that hold just before it.
const Reason *reason_at_check(Facts *facts, const Check *check, bool remains);

// Where the compiler reports what is at that place: for inlined code, its call.
static inline Excerpt reported_excerpt(IrPlace place) {
    place = ir_reported_place(place);
    return (Excerpt){place.decl, place.span, place.anchor};
}
