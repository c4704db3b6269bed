// What differs between two reports on one package.
//
// A function is known by its name, and a call or an allocation by its function and by what is
// called or allocated, so code that only moves has not changed. New and removed functions are no
// changes.
#pragma once

#include "ide/batch.h"

typedef enum ChangeKind {
    CHANGE_FUNCTION,
    CHANGE_CALL,
    CHANGE_ALLOCATION,
} ChangeKind;

typedef struct DecisionChange {
    ChangeKind kind;
    bool is_regression;
    FilePlace place; // in the new text
    const char *package;
    const char *function;
    const char *subject; // the callee, or what is allocated; NULL for a function
    const char *reason;  // for a regression, if there is more to say than the costs
    // Of the function, or of the callee if it is among the targets. They have no shapes.
    Verdict before;
    Verdict after;
    const char *callee_key;
} DecisionChange;

typedef Array(DecisionChange) DecisionChanges;

// What a comparison needs of a report, in a form that outlives it.
typedef struct Snapshot Snapshot;

// Adds to `snapshot`, or to a new one if that is NULL.
Snapshot *snapshot_take(Arena *arena, Snapshot *snapshot, const PackageReport *package);
// Appends the changes in order of place. The verdicts of callees are left for the caller to fill.
void snapshots_compare(Arena *arena, const Snapshot *before, const Snapshot *after,
                       DecisionChanges *changes);
