// The rules for one call. A rule that surely refuses outranks one that cannot tell.
#pragma once

#include "mlir/call_graph.h"

typedef struct Legality {
    Arena *arena; // for reasons
    const MlirProgram *program;
    const Settings *settings;
} Legality;

typedef struct SiteDecision {
    MlirDecision decision;
    bool lasting; // a refusal that holds for every copy of the call
} SiteDecision;

// For a call that is no Site, and so is never inlined here.
MlirDecision legality_of_call(const Legality *legality, const Operation *call);
// All rules, with the caller and callee as they are by now.
SiteDecision legality_of_site(const Legality *legality, const Site *site);
// The rules about a callee alone.
MlirDecision legality_of_function(const Legality *legality, const Function *function);
// Whether inlining this call would use the callee up.
bool legality_moves(const Function *callee);
