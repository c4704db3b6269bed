// Places in a file as the compiler prints them: moved by `//line` directives, and without the
// columns that it cannot store. Everywhere but in --format=gc, places are physical.
#pragma once

#include "base/map.h"
#include "go/syntax/source.h"
#include "ide/batch.h"

// Remembers the directives of the files that it was asked about. Start with `{.arena = arena}`,
// and keep it no longer than their texts.
typedef struct Positions {
    Arena *arena;
    Map directives;
} Positions;

// `offset` counts from the start of the declaration.
FilePlace compiler_place(Positions *positions, const GoDecl *decl, uint32_t offset);
// `offset` counts from the start of the file.
FilePlace physical_place(GoFile *file, uint32_t offset);
// The line that holds an offset, from zero.
uint32_t go_file_line(GoFile *file, uint32_t offset);
