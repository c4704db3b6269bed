// The lines that the compiler prints under -m, -m=2 and -d=ssa/check_bce, taken apart.
#pragma once

#include "ide/batch.h"

typedef enum RemarkKind {
    REMARK_DETAIL, // a step of an explanation, which only -m=2 prints
    REMARK_CAN_INLINE,
    REMARK_CANNOT_INLINE,
    REMARK_INLINED_CALL,
    REMARK_INLINING_NOTE, // a refused call, a big function, a devirtualization
    REMARK_MOVED,         // a variable, to the heap
    REMARK_ESCAPES,       // a value, to the heap
    REMARK_STAYS,
    REMARK_LEAK,
    REMARK_ESCAPE_NOTE,
    REMARK_BOUNDS_CHECK, // one that remains
} RemarkKind;

// Its texts borrow from the message.
typedef struct Remark {
    FilePlace place;
    RemarkKind kind;
    Text message;   // without the body that -m=2 appends
    Text subject;   // the function, callee, variable or expression
    Text reason;    // of a refusal other than by cost
    int cost;       // -1 if it gives none
    uint32_t order; // among the remarks of its package
    int budget;     // 0 if it gives none
} Remark;

typedef Array(Remark) Remarks;

// Whose decision a remark gives, going by the function's name.
typedef enum FunctionRole {
    ROLE_DECLARED,
    ROLE_SHAPE, // a generic function at one shape
    ROLE_LITERAL,
    ROLE_GENERATED, // a wrapper, a range body or an initialiser: nothing that the user wrote
} FunctionRole;

Remark remark_parse(FilePlace place, Text message);
// Splits "path:line:column: message" or "path:line: message". False for any other line.
bool remark_split(Text line, Text *path, FilePlace *place, Text *message);

bool remark_is_decision(const Remark *remark);
// Orders decisions: a refusal is costlier than any cost.
int remark_costliness(const Remark *remark);
bool remark_is_about_inlining(const Remark *remark);
FunctionRole function_role(Text name);
// The type arguments in a name such as "(*T[go.shape.int]).M"; empty if it has none.
Text function_type_arguments(Text name);
// The name without them.
const char *function_plain_name(Arena *arena, Text name);
