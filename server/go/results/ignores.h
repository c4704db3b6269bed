// The lines that `//inlens:ignore REASON` accepts, for guards and for comparisons.
#pragma once

#include "go/escape/outline.h"

// Remembers the files that it was asked about. Keep it no longer than their texts.
typedef struct Ignores Ignores;

Ignores *ignores_create(Arena *arena);
// `offset` counts from the start of the file.
bool ignores_offset(Ignores *ignores, GoFile *file, uint32_t offset);
// Whether the step's own line is accepted, or that of an inlined call that brought it.
bool ignores_step(Ignores *ignores, const Step *step);
