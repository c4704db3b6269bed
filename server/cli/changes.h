// What differs between two reports on one package.
//
// A function is known by its name, and a call by its function and its callee, so code that only
// moves has not changed. New and removed functions are no changes. Allocations are compared across
// packages, by ide/alloc_changes.h.
#pragma once

#include "ide/alloc_changes.h"

typedef enum ChangeKind {
    CHANGE_FUNCTION,
    CHANGE_CALL,
    CHANGE_ALLOCATION,
    CHANGE_SIZE,
    CHANGE_UNKNOWN,
    CHANGE_WAITING,
    CHANGE_BOUNDS,
} ChangeKind;

typedef struct DecisionChange {
    ChangeKind kind;
    bool is_worse;
    bool is_regression; // it is worse, and of a kind that fails the gate
    FilePlace place;    // in the new text
    const char *package;
    const char *function;
    const char *subject; // the callee, or what is allocated; NULL for a function
    const char *reason;  // for a regression, if there is more to say than the costs
    // Of the function, or of the callee if it is among the targets. They have no shapes.
    Verdict before;
    Verdict after;
    const char *callee_key;
    const char *headline;          // with CHANGE_BOUNDS
    const AllocChange *allocation; // NULL for a function or a call
} DecisionChange;

typedef Array(DecisionChange) DecisionChanges;

// What a comparison needs of a report, in a form that outlives it.
typedef struct Snapshot Snapshot;

// Adds to `snapshot`, or to a new one if that is NULL.
Snapshot *snapshot_take(Arena *arena, Snapshot *snapshot, const PackageReport *package);
// Appends the changes in order of place. The verdicts of callees are left for the caller to fill.
void snapshots_compare(Arena *arena, const Snapshot *before, const Snapshot *after,
                       DecisionChanges *changes);
// These add them, in order of package and place.
void changes_add(Arena *arena, DecisionChanges more, DecisionChanges *changes);
void changes_add_allocations(Arena *arena, AllocChanges allocations, DecisionChanges *changes);

// The declared function that a literal, or a range body, stands in; else the name itself.
Name outermost_function(const char *name);
