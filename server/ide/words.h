// Small things that messages about source text need.
#pragma once

#include "base/text.h"

// Source on one line, with runs of white space as one space, cut short with "…" if it is long.
const char *words_excerpt(Arena *arena, Text source);
// Whether `word` occurs in the text other than as part of a longer name.
bool words_mention(Text text, const char *word);
// How many letters must be added, dropped, changed or swapped with their neighbours to make one
// word the other. Any number over 2 is given as 3.
unsigned words_distance(Text left, Text right);
