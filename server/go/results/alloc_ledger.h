// The ledgers of Go declarations, and of the user's code that they call.
#pragma once

#include "base/map.h"
#include "go/results/alloc_verdict.h"
#include "go/results/ignores.h"
#include "ide/alloc_ledger.h"

// Start with the first three members. It is valid as long as its query.
typedef struct Ledgers {
    AllocQuery *query;
    Arena *arena; // for the ledgers
    bool with_mentions;
    Array(AllocLedger *) made;

    Map by_decl;
    Array(GoDecl *) pending;
    Ignores *ignores;
} Ledgers;

// Adds the ledger of a function or a `var` as a target, and those that it needs. Returns false,
// with some missing, if that would make more than `most` in all, or the query is interrupted.
bool ledgers_add(Ledgers *ledgers, GoDecl *decl, uint32_t most);
// The key of a declaration's ledger.
Name ledger_key(const GoDecl *decl);
