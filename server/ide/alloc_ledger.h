// What one function allocates and calls, in a form that is the same whatever is inlined, and that
// outlives its session: all its strings are Names. ide/alloc_changes.h compares two sets of them.
//
// A function's literals count as part of it, whether it calls them or not. Whatever a call into a
// library allocates is one entry.
#pragma once

#include "ide/batch.h"

typedef enum Sizing {
    SIZING_NONE,
    SIZING_LENGTH,   // a `make` of a slice that is full from the start
    SIZING_CAPACITY, // one that leaves room to fill
} Sizing;

typedef struct LedgerEntry {
    Name key;    // equal for allocations that are written alike, and for growth of one thing
    Name callee; // the key of the user's function that it calls; then only places and paths count
    Name home;   // the key of the function that it is written in
    Name via;    // the name of the user's function whose inlined call brought it, or NULL
    FilePlace place; // inlined code stands at its call
    Span span;       // of that, in its file
    FilePlace written;
    Name subject;
    Name message; // "allocates &T{} (8 bytes)", "calls fmt.Sprint, which may allocate"
    AllocClass class;
    PathKind path;
    // Of two entries in one body that lead to different returns, only one runs. 0 for none.
    uint16_t exit;
    Name body;
    Sizing sizing;
    bool is_call;
    bool is_conditional; // small values stay in the frame
    bool is_filling;     // growth of what starts empty, so that it surely allocates
    bool is_ignored;     // a comment accepts its line, or a callee has an alternative to it
    bool is_in_loop;
    int64_t size; // not positive if it varies
    int64_t size_class;
} LedgerEntry;

typedef struct AllocLedger {
    Name key; // names it across packages and revisions
    Name package;
    Name name;
    Name method; // the name that an interface would call it by, or NULL
    FilePlace place;
    Span span;      // of its name, in its file
    bool is_target; // it was asked about, and not only called
    bool has_doubt; // entries may be missing
    bool is_estimate;
    Array(LedgerEntry) entries;
    // The keys of the functions and variables that it names, and the names of interface methods.
    Array(Name) mentions;
} AllocLedger;
