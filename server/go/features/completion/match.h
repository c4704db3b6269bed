// How well a name matches what was typed. Letters match in either case.
#pragma once

#include "base/text.h"

enum {
    MATCH_SCATTERED = 300, // at best
    MATCH_PREFIX_IN_OTHER_CASE = 410,
    MATCH_PREFIX = 450,
    MATCH_WHOLE = 490,
};

// 0 unless the typed letters occur in order, the first at the start of a word of the name.
int match_score(Text typed, const char *name);
// How many letters have occurred after `name`, if `matched` had before it.
size_t match_progress(Text typed, size_t matched, const char *name);
