// What `mlir-opt --inline='default-pipeline='` does to each call and function, and why.
#pragma once

#include "ide/settings.h"
#include "mlir/program.h"

enum {
    MLIR_COPY_LIMIT = 200000 // copies of calls followed in one file
};

typedef struct MlirDecision {
    const Operation *subject; // a call, or a function with a body
    Inlinability answer;
    const char *reason;       // absent for a plain yes
    const Operation *culprit; // what the reason speaks of, if that lies elsewhere
    const Operation *foreign; // an operation whose rules it rests on, which could not be run
    bool deleted;             // surely; for a function
    uint32_t calls;           // to a function
} MlirDecision;
typedef Array(MlirDecision) MlirDecisions;

// In the order of the text. A call in a function that is deleted unused is judged as if it stayed.
MlirDecisions mlir_decide(Arena *arena, const MlirProgram *program, const Settings *settings);

// "@f", or "%0" for an indirect call.
const char *mlir_decision_name(Arena *arena, const MlirProgram *program,
                               const MlirDecision *decision);
// Where to show it: that name.
Span mlir_decision_span(const MlirDecision *decision);
// The reason, with what it rests on and what follows from it; NULL if there is nothing to add.
const char *mlir_decision_note(Arena *arena, const MlirDecision *decision);
// A whole sentence, such as "cannot inline call to @f: @f has no body".
const char *mlir_decision_message(Arena *arena, const MlirProgram *program,
                                  const MlirDecision *decision);
// The same without a note on a call that is inlined.
const char *mlir_decision_remark(Arena *arena, const MlirProgram *program,
                                 const MlirDecision *decision);
