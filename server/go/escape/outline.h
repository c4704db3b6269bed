// What is left of a function after inlining that bears on its allocations: the sites that may
// allocate, and the calls. Outlines are made and kept with the graphs, and are valid as long.
#pragma once

#include "go/escape/escape.h"

// Where a step or an inlined call stands in the body that it is written in.
typedef struct StepPosition {
    Excerpt at;
    // The one `return` that it leads to without going round a loop, from 1; else 0. Of two
    // positions in one body with different ones, only one runs.
    uint16_t exit;
    uint8_t loops; // how many repeat it
} StepPosition;

// An inlined call.
typedef struct Inlining {
    StepPosition call;
    Excerpt callee; // all of the function or literal
    bool is_literal;
    const struct Inlining *outer; // the one whose callee holds this call, or NULL
} Inlining;

typedef enum ValueKind {
    VALUE_UNKNOWN,   // a function value that cannot be traced
    VALUE_INTERFACE, // the method `name` of an interface
    VALUE_UNIT,      //
    VALUE_LITERAL,   // the unit's outline of that index
    VALUE_PARAM,     // that parameter of that outline
} ValueKind;

// A function that is called, or passed to another.
typedef struct FunctionValue {
    uint8_t kind;      // a ValueKind
    bool has_receiver; // a method value, whose arguments start at the second parameter
    uint16_t param;
    uint32_t outline;
    union {
        Unit *unit;
        Name name; // of a method or a parameter; NULL if there is none
    };
} FunctionValue;

typedef struct FunctionArgument {
    uint32_t position;
    FunctionValue value;
} FunctionArgument;

typedef enum StepKind {
    STEP_SITE,
    STEP_CALL,
    STEP_WAIT, // an operation on a channel that may block
    STEP_MOVE, // a slice that has grown in the frame leaves it
} StepKind;

// Boolean parameters or arguments with a known value: a bit for each of the first 16 positions.
typedef struct Flags {
    uint16_t set;
    uint16_t clear;
} Flags;

typedef struct Step {
    uint8_t kind; // a StepKind
    uint8_t path; // a PathKind
    uint16_t argument_count;
    Flags needs;   // it runs only if its outline's parameters are so
    Flags passes;  // the constant arguments of a call
    uint32_t site; // in its graph
    StepPosition position;
    const Inlining *inlining; // that brought it, or NULL
    FunctionValue callee;
    const FunctionArgument *arguments; // those that are known functions
} Step;

// A unit's own function, or a literal in it.
typedef struct Outline {
    struct Graph *graph;
    Unit *unit;
    uint32_t index; // in its unit
    IrFunctionKind kind;
    Excerpt extent;
    const struct Outline *parent;
    const Inlining *inlining; // that brought the literal into its parent, or NULL
    bool runs;                // false for a literal that is inlined wherever it is used
    bool has_body;
    bool boxes_shape;  // it puts a value of a type parameter in an interface
    uint16_t tested;   // the parameters that some step needs
    Array(Step) steps; // roughly in the order of the code

    struct {
        uint32_t epoch;
        uint8_t paths[ALLOC_CLASS_COUNT];
    } verdict; // belongs to go/allocs
} Outline;

typedef struct Outlines {
    Outline *items;    // the unit's own, then each literal after its parent
    uint32_t count;    // 0 if the unit cannot be analysed
    const char *doubt; // why that is, or why steps may be missing; else NULL
} Outlines;

// These return false if they were interrupted. The first needs no callee to be analysed.
bool escape_outlines(Unit *unit, const Interrupt *interrupt, Outlines *outlines);
// Of a STEP_SITE. It solves nothing where escaping makes no difference.
bool escape_placement(const Outline *outline, const Step *step, const Interrupt *interrupt,
                      Placement *placement);
bool escape_site(Arena *arena, const Outline *outline, const Step *step, const Interrupt *interrupt,
                 EscapeSite *site);

// Where the step is in the text of its outline: at the outermost inlined call that brought it.
static inline Excerpt step_shown(const Step *step) {
    Excerpt shown = step->position.at;
    for (const Inlining *inlining = step->inlining; inlining; inlining = inlining->outer)
        shown = inlining->call.at;
    return shown;
}
