// Whether a function allocates, through all that it calls.
//
// A summary is worked out from outlines when it is asked for, and only as far as the first sure
// allocation. It is kept until a body changes in its package or below. A function that is given
// known functions or constant booleans is summarised for those, within one query.
// For whole declarations, words and reports, see go/results/alloc_verdict.h.
#pragma once

#include "go/escape/outline.h"

// The most usual path on which each class may be reached. A class may be left out, as ON_NO_PATH,
// where ALLOC_PLAIN is reached on as usual a path.
typedef struct AllocSummary {
    uint8_t paths[ALLOC_CLASS_COUNT]; // PathKinds
} AllocSummary;

// Any number of questions while no body changes. It lives in its arena.
typedef struct AllocQuery AllocQuery;
// An outline, with the functions that its parameters are known to be.
typedef struct Activation Activation;

// `interrupt` is copied, and may be NULL.
AllocQuery *alloc_query(Arena *arena, const Interrupt *interrupt);
Arena *alloc_arena(const AllocQuery *query);
// Once it is, no answer since may be used. What was finished before is kept for the next query.
bool alloc_is_interrupted(const AllocQuery *query);

// Those of a unit; none if it cannot be analysed.
Outlines alloc_outlines(AllocQuery *query, Unit *unit);
// With nothing known of its parameters.
Activation *alloc_activation(AllocQuery *query, Outline *outline);
const Outline *activation_outline(const Activation *activation);
AllocSummary alloc_summary(AllocQuery *query, Activation *activation);

typedef enum StepEffectKind {
    EFFECT_NONE,
    EFFECT_OWN,  // the step itself is of that class: a site, or a call that cannot be followed
    EFFECT_CALL, // of `callee`
} StepEffectKind;

typedef struct StepEffect {
    StepEffectKind kind;
    AllocClass class;
    Activation *callee;
    Unit *unit;        // the declared function that is called, if that is known
    const char *doubt; // why that cannot be analysed, or NULL
} StepEffect;

// What one of the activation's steps does.
StepEffect alloc_effect(AllocQuery *query, Activation *activation, const Step *step);
// What the step adds to the summary of its function.
AllocSummary effect_summary(AllocQuery *query, const Step *step, StepEffect effect);
// Why steps may be missing from it, or NULL.
const char *activation_doubt(const Activation *activation);
// The details of a STEP_SITE; zero if the query is interrupted.
EscapeSite alloc_site(AllocQuery *query, const Activation *activation, const Step *step);

AllocSummary summary_join(AllocSummary left, AllocSummary right);
// The most usual path of any class.
PathKind summary_path(AllocSummary summary);
// The class on the most usual path that is no panic; a known one before ALLOC_UNKNOWN.
AllocClass summary_class(AllocSummary summary);
Allocates summary_verdict(AllocSummary summary);
