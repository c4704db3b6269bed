// The ledgers of one revision, as a graph of calls.
#pragma once

#include "base/map.h"
#include "ide/alloc_ledger.h"

typedef struct LedgerNode LedgerNode;
typedef Array(LedgerNode *) LedgerNodes;

struct LedgerNode {
    AllocLedger ledger;
    uint32_t cycle; // its index in `cycles`, once they are found
    uint32_t position;
    bool is_placed;
};

// Start with `{arena}`.
typedef struct AllocSide {
    Arena *arena;
    Map by_key;
    LedgerNodes nodes;
    // The sets of functions that call each other, callees first. Most have one member.
    Array(LedgerNodes) cycles;
} AllocSide;

// Copies it, unless the side has one of that key.
void alloc_side_add(AllocSide *side, const AllocLedger *ledger);
// NULL if there is none.
LedgerNode *alloc_side_find(const AllocSide *side, Name key);
// Call it once, when all ledgers are there. It finds the cycles.
void alloc_side_finish(AllocSide *side);

// An allocation as one function meets it, through any calls.
typedef struct Reached {
    const LedgerEntry *entry;
    const LedgerEntry *first; // the function's own entry on the way there; `entry` if it is its own
    PathKind path;
    uint64_t once;   // in how many ways it is reached on the normal path, outside any loop
    uint64_t looped; // and inside one
} Reached;

typedef struct AllocReach {
    Array(Reached) all;
    uint32_t doubts; // functions on the way whose entries may be missing
    bool has_ignored;
} AllocReach;

// Whether an entry is to be preferred as the way to what several lead to.
typedef bool EntryTest(void *context, const LedgerEntry *entry);

// All that a function may allocate. Each member of a recursion counts once.
AllocReach alloc_side_reach(Arena *arena, const AllocSide *side, const LedgerNode *node,
                            bool with_ignored, EntryTest *is_preferred, void *context);
// The keys of what a function mentions, directly or not, and its own; each maps to its node. A
// method of an interface stands for all methods of that name.
Map alloc_side_mentioned(const AllocSide *side, LedgerNodes roots);
