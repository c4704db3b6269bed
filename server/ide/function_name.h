// Functions as users name them.
#pragma once

#include <stdbool.h>

// "(*T).M" and "T.M" are one name.
bool function_names_equal(const char *left, const char *right);
// Whether `name` is that of the function `outer`, or of a literal or range body inside it.
bool function_name_within(const char *name, const char *outer);
