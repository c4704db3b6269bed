// Stack frames that the compiler refuses as too large.
#pragma once

#include "go/syntax/source.h"

// Appends an error for each function of a checked file whose frame is sure to pass the limit.
void frame_errors(Arena *arena, GoFile *file, GoErrors *errors);
