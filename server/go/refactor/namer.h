// Names for what a refactoring declares.
#pragma once

#include "base/os/file.h"
#include "go/refactor/locals.h"

// Makes names for new local variables, each different from the rest.
typedef struct Namer {
    const Locals *locals;
    Strings taken;
} Namer;

const char *namer_fresh(Namer *namer, const char *stem);

// "stem" for 1, then "stem2" and so on.
const char *name_numbered(Arena *arena, const char *stem, unsigned number);
bool strings_hold(Strings strings, const char *string);
