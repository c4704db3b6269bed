// How allocations differ between two revisions, for `diff` and for ripple.
//
// A function has regressed if it, with its callees, may allocate where it did not, or allocates
// more on the normal path. Each new allocation is told once, at the function nearest to it.
#pragma once

#include "ide/alloc_side.h"

typedef enum AllocChangeKind {
    ALLOCS_GAINED,
    ALLOCS_LOST,
    ALLOCS_LARGER,  // an allocation takes a larger size class
    ALLOCS_UNKNOWN, // a function that allocated nothing now calls unknown code
    ALLOCS_WAITING, // or may now block
} AllocChangeKind;

typedef struct AllocChange {
    AllocChangeKind kind;
    const AllocLedger *function; // as it is now
    const LedgerEntry *entry;    // what is allocated; of the old side if it is lost
    const LedgerEntry *first;    // the function's own entry on the way there
    const LedgerEntry *before;   // with ALLOCS_LARGER
    uint32_t others;             // further allocations on the same way
    uint32_t callers;            // other functions that have changed with it
    bool is_now_in_loop;         // it was there before, but outside any
} AllocChange;

typedef Array(AllocChange *) AllocChanges;

// Compares the targets that both sides have. `scope` maps the keys of those that count; NULL for
// all. It finishes the sides.
AllocChanges alloc_changes(Arena *arena, AllocSide *before, AllocSide *after, const Map *scope);
// What follows the function's name: "now allocates x (8 bytes)".
const char *alloc_change_words(Arena *arena, const AllocChange *change);
