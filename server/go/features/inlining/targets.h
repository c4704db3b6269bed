// Comparing an answer across the targets that the user has listed in the settings.
#pragma once

#include "go/session/state.h"

// A word or a number for what stands at `offset` in one target's copy of the file.
typedef const char *TargetAnswer(Arena *arena, GoFile *file, uint32_t offset);

// "Cost by target: amd64 16, riscv64 109"; NULL if no target is listed.
const char *targets_compare(Request *request, const char *subject, uint32_t offset,
                            TargetAnswer *answer);
