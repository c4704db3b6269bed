// An argument that names one function: FILE:LINE, or PACKAGE.FUNC.
#pragma once

#include "base/text.h"

typedef struct FunctionTarget {
    const char *target; // its file or package, as the other commands take one
    const char *name;   // NULL if it was given by its line
    uint32_t line;
} FunctionTarget;

// A column may follow the line, as compilers print it. A bare name is looked for in this folder.
FunctionTarget function_target_parse(Arena *arena, const char *argument);
