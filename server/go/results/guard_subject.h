// What the guards of one declaration are held against, by line. Each kind of result is worked out
// once, when a guard first needs it, so that many guards cost little more than one.
#pragma once

#include "base/map.h"
#include "go/results/allocations.h"
#include "go/results/bounds_checks.h"
#include "go/results/calls.h"
#include "go/results/decision.h"

// What stands on one line.
typedef struct GuardedLine {
    const Decision *function; // the first that starts there, or NULL
    const Call *call;         // the one that fares best, or NULL
    const PlacedCheck *check; // the first bounds check that stays, or NULL
    Array(const Allocation *) sites;
    Array(const EscapeParam *) params;
} GuardedLine;

// Start with all but `decl` zero. It may be NULL, and then has nothing on any line.
typedef struct GuardSubject {
    GoDecl *decl;
    Arena arena;
    Map lines;
    bool has_functions;
    bool has_calls;
    bool has_tried_escapes;
    bool has_escapes;
    bool has_bounds;
    BoundsChecks bounds;
    Calls calls;
    Allocations allocations;
} GuardSubject;

// Lines count from zero.
const Decision *subject_function(GuardSubject *subject, uint32_t line);
const Call *subject_call(GuardSubject *subject, uint32_t line);
Calls subject_calls(GuardSubject *subject);
// Also sets `subject->bounds`.
const PlacedCheck *subject_check(GuardSubject *subject, uint32_t line);
// With its sites and parameters. NULL where allocations_if_ready returns false.
const GuardedLine *subject_escapes(GuardSubject *subject, uint32_t line, Request *request,
                                   uint32_t *effort);
// Frees all that was returned, and turns to another declaration.
void subject_turn_to(GuardSubject *subject, GoDecl *decl);
