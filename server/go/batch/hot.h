// A profile, for the command line.
#pragma once

#include "go/hot/report.h"

typedef struct HotBatch {
    const char *path;
    const char *type; // the name of a sample type; NULL for the profile's default
    Strings targets;  // the user's own code; with none, all packages of the main modules
    Settings settings;
    Replacements overlay;
    HotOptions options; // but for the type
} HotBatch;

// Returns NULL, or why there is no report, as a sentence.
const char *go_run_hot(Arena *arena, const HotBatch *batch, HotReport *report);
