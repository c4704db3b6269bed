// The user's own gofmt.
#pragma once

#include "go/load/package.h"
#include "ide/results.h"

// Its path for a file, which may be NULL; NULL if there is none.
Name gofmt_find(const GoFile *file);

typedef struct Formatted {
    Text text;                // `data` is NULL if it failed
    const char *syntax_error; // "LINE:COLUMN: message"
    const char *failure;      // any other cause
} Formatted;

// The text keeps its byte order mark and line ends.
Formatted gofmt_run(Arena *arena, Name gofmt, Text text);

// The edits, changed so that what they write is as gofmt would have it. A formatted file stays so;
// in any other, only the edited lines are formatted. Without gofmt they write the same.
TextEdits gofmt_edits(Arena *arena, const GoFile *file, TextEdits edits);
