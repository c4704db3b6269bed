// What `diff --fail-on` and `diff --from` mean.
#pragma once

#include "cli/changes.h"
#include "cli/command.h"
#include "ide/alloc_side.h"

// A bit for each ChangeKind that fails the gate. On a wrong word, complains and returns false.
bool gate_failing_kinds(const Invocation *invocation, unsigned *kinds);
// The keys of the ledgers that the functions in `names`, joined by commas, reach. If one of them is
// not there, complains and returns false.
bool gate_scope(const AllocSide *side, const char *names, Map *scope);
// Drops the changes in functions outside the scope.
void gate_narrow(Arena *arena, const Map *scope, DecisionChanges *changes);
