// Naming one function on the command line: PACKAGE.FUNC, PACKAGE.(*T).M, or FUNC in this folder.
#pragma once

#include "base/text.h"

// Returns the package as a target, and sets `*name` to the rest.
const char *function_argument(Arena *arena, const char *argument, const char **name);
// Whether it reads as that, and not as a file, a package or a pattern.
bool argument_names_function(const char *argument);
