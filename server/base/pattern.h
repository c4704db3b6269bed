// Regular expressions. PCRE2 runs them, whose syntax takes in Go's, and the usual POSIX forms.
#pragma once

#include <stdbool.h>

typedef struct Pattern Pattern;

// NULL if it is malformed.
Pattern *pattern_compile(const char *expression);
// Whether any part of `text` matches. Past PCRE2's limit on backtracking, none does.
bool pattern_matches(const Pattern *pattern, const char *text);
// Takes NULL too.
void pattern_free(Pattern *pattern);
