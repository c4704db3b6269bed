// What the patterns of `//go:embed` match on the disk.
#pragma once

#include "base/name.h"

// As much as the checks need to know of the files of one variable.
typedef struct EmbeddedFiles {
    Name first; // NULL while there is none
    bool has_several;
} EmbeddedFiles;

// Adds what `pattern` matches in a package's folder. Returns why the go command refuses the
// pattern, in its words, or NULL.
const char *embed_match(Arena *arena, Name directory, const char *pattern, EmbeddedFiles *files);
