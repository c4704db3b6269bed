// Where the lines of a profiled file have gone since, by the edits between its two texts.
#pragma once

#include "ide/hot.h"

typedef struct FollowedLine {
    bool is_gone;
    Span span; // in the present text: its code, without the indentation and the line's end
} FollowedLine;

typedef struct Followed {
    FollowedLine *lines; // by the profiled text's lines, from 1
    TextEdits edits;     // from that text to the present one, in order
} Followed;

// A line that was edited within itself is still there.
Followed follow_file(Arena *arena, const HotFile *file, Text present);
