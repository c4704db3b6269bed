// The order in which a function's statements may run, and which calls never come back.
#pragma once

#include "go/vet/pass.h"

typedef struct Step {
    const Ast *code;      // a simple statement, or an expression of a compound one; may be NULL
    struct Step *next[2]; // each may be NULL; a condition's true side is the first
    bool is_call;         // `code` is a statement that is a call
    bool returns;         // `code` is a return statement, or NULL at the closing brace
    uint32_t mark;        // of the last search that came by
} Step;

typedef struct Flow {
    Arena arena;
    Step *entry;
    Map steps; // by their code
    uint32_t searches;
} Flow;

// `function` is a declared function with a body, or a literal.
void flow_build(Flow *flow, const Ast *function);
void flow_free(Flow *flow);

typedef enum Sighting {
    SIGHTING_NOTHING,
    SIGHTING_BARRIER,
    SIGHTING_GOAL
} Sighting;

typedef Sighting FlowTest(const Pass *pass, const Step *step, const void *context);

// The first goal, depth first, that is reached from `start` through no barrier and no call that
// never returns; or NULL.
const Step *flow_search(const Pass *pass, Flow *flow, Step *start, FlowTest *test,
                        const void *context);
