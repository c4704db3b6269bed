// A built program as the parts that the report draws.
#pragma once

#include "report/treemap.h"

// Its packages, their functions, and the calls inlined directly into those. Complains and returns
// NULL if the file cannot be read.
const CodePart *binary_parts(Arena *arena, const char *path);
