// The file that `go build -overlay` reads.
#pragma once

#include "go/load/environment.h"

typedef struct StandIn {
    Name path;   // absolute
    Name source; // the file with its contents, as written; "" deletes it
} StandIn;

typedef Array(StandIn) StandIns;

// Returns what is wrong, as a phrase to follow the file's name, or NULL.
const char *overlay_file_parse(Arena *arena, Text json, StandIns *stand_ins);
// If GOFLAGS names such a file, fills `overlays` from it, and puts them under the environment's.
void overlay_flag_apply(Environment *environment, Overlays *overlays);
