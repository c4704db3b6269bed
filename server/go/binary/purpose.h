// What the compiler put an instruction there for, where the source does not show it.
#pragma once

#include "go/binary/assembly.h"

typedef enum PurposeKind {
    PURPOSE_NONE,
    PURPOSE_BOUNDS_CHECK,
    PURPOSE_NIL_CHECK,
    PURPOSE_OTHER_CHECK,
    PURPOSE_STACK_CHECK,
    PURPOSE_WRITE_BARRIER,
    PURPOSE_ALLOCATION,
    PURPOSE_FAILURE, // where a check that fails goes
    PURPOSE_RUNTIME, // any other work of the runtime
    PURPOSE_COUNT,
} PurposeKind;

typedef struct Purpose {
    PurposeKind kind;
    const char *words; // NULL for PURPOSE_NONE
} Purpose;

// One for each instruction. Of a check, it is the branch that is named.
Purpose *code_purposes(Arena *arena, const Assembly *assembly, const FunctionCode *code);
// A fixed word for scripts, such as "bounds-check"; NULL for PURPOSE_NONE.
const char *purpose_name(PurposeKind kind);
