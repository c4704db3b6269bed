// Checking is lazy and runs on one thread. Idle cores can meanwhile parse the files that it will
// check, and read the packages that they import.
#pragma once

#include "go/load/package.h"

typedef struct ReadAhead ReadAhead;

// `package` is that of the files, or NULL to leave their imports alone. Until read_ahead_finish,
// the workspace must not be trimmed or told of a change, and its overlays must stay as they are.
ReadAhead *read_ahead_start(Package *package, GoFiles files);
void read_ahead_finish(ReadAhead *ahead);
