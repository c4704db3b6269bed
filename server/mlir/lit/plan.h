// What running one RUN line takes: its commands, with lit's substitutions made and programs found.
#pragma once

#include "base/os/temporary.h"
#include "mlir/lit/script.h"

typedef struct LitTest {
    const char *path; // NULL if it is on no disk
    Text text;        // as the editor has it
    Strings folders;  // for lit_find_program
} LitTest;

// It borrows nothing, so another thread may run it.
typedef struct LitPlan {
    Arena arena;
    Text text;
    Temporary folder; // the commands run in it, and `%t` lies in it
    const char *path; // what `%s` stands for: a copy, if the text is not saved
    LitScript lines;  // the one asked for is the last, after those that make its files
    const char *refusal;
} LitPlan;

// Plans the RUN line at an offset. With `end` below its number of commands, it is cut off before
// that one. Free the plan even if it has a refusal.
void lit_plan(LitPlan *plan, const LitTest *test, uint32_t offset, uint32_t end);
void lit_plan_free(LitPlan *plan);
