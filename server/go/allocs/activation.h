// The inside of a query. Private to this folder.
#pragma once

#include "base/map.h"
#include "go/allocs/allocs.h"

typedef struct Binding Binding;

struct Activation {
    Outline *outline;
    const Binding *bindings;
    Flags flags; // what its caller has fixed, of the parameters that it tests
    const char *doubt;
    Activation *next; // of the same outline

    AllocSummary summary; // so far
    bool is_done;
    uint32_t position; // on the query's stack, from 1; 0 if it is not there
};

struct AllocQuery {
    Arena *arena;
    Interrupt interrupt;
    bool is_interrupted;
    Map activations; // by Outline
    Map bindings;    // by the Outline that they bind a parameter of
    uint32_t binding_count;
    Array(Activation *) stack;
};

// What the table says of a declared function, or that it has no body; EFFECT_CALL if it has.
StepEffect effect_of_declaration(const Outline *outline);
