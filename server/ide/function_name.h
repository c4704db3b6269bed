// Functions as users name them.
#pragma once

#include <stdbool.h>

// "(*T).M" and "T.M" are one name.
bool function_names_equal(const char *left, const char *right);
