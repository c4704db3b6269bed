// What running a piece of code may do, as far as its order among other code matters.
#pragma once

#include "go/refactor/locals.h"

typedef enum Deed {
    DEED_ACTS = 1 << 0,   // calls, receives or sends
    DEED_STORES = 1 << 1, // to memory that other code can see
    DEED_READS = 1 << 2,  // such memory, other than for a call
    DEED_PANICS = 1 << 3,
    DEED_CREATES = 1 << 4, // something with an identity, such as a map
    DEED_JUMPS = 1 << 5,
    DEED_MEDDLES = 1 << 6, // an act that may change memory, as all may but printing plain values
    DEEDS_THAT_CHANGE = DEED_MEDDLES | DEED_STORES,
} Deed;

// What running a node may do. The bodies of its function literals do not run.
unsigned deeds_of(const Locals *locals, const Ast *node);
// What it does itself, apart from its children and from DEED_MEDDLES.
unsigned own_deeds(const Locals *locals, const Ast *node);
// What is done by all that lies wholly in a span.
unsigned deeds_in(const Locals *locals, Span span);
// Whether it matters which of two pieces of code runs first, local variables aside.
bool deeds_conflict(unsigned one, unsigned other);

// Why the node is a call that depends on which function it stands in, or NULL.
const char *frame_dependence(const Locals *locals, const Ast *node);
