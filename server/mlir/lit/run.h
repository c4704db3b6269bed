// Runs a planned RUN line as lit would: a pipeline fails if any of its commands does.
#pragma once

#include <stdatomic.h>

#include "ide/diagnostic.h"
#include "mlir/lit/plan.h"

enum {
    LIT_TIME_LIMIT = 10 * 60 * 1000, // milliseconds, for each command
    LIT_OUTPUT_LIMIT = 64 << 20      // bytes, likewise
};

typedef enum LitOutcome {
    LIT_UNFINISHED, // a command could not be run to its end, so nothing is known
    LIT_FAILED,
    LIT_PASSED
} LitOutcome;

// It lives in the plan's arena.
typedef struct LitResult {
    LitOutcome outcome;
    Text output; // of the last command
    // Unless it passed:
    const RunLine *line;
    const LitCommand *command; // the first to blame
    const char *reason;        // in one line
    Text input;                // that command's
    Text complaints;           // what it printed about it
} LitResult;

LitResult lit_run(LitPlan *plan, const atomic_bool *cancelled);
// The errors of a failure, at least one: in the text where a command says so, else on the RUN line.
Diagnostics lit_failures(Arena *arena, const LitPlan *plan, const LitResult *result);
