// What the user chose, in the editor or on the command line. docs/settings.md gives their names.
// Strings are interned, and NULL where nothing was chosen, so a copy is a plain assignment.
#pragma once

#include "base/name.h"

typedef enum Engine {
    ENGINE_AUTO,
    ENGINE_NATIVE,
    ENGINE_COMPILER
} Engine;

typedef enum ShownDecisions {
    DECISIONS_ALL,
    DECISIONS_NOTABLE,
    DECISIONS_OFF
} ShownDecisions;

typedef enum BoundsHints {
    BOUNDS_HINTS_LOOPS,
    BOUNDS_HINTS_ALL,
    BOUNDS_HINTS_OFF
} BoundsHints;

enum {
    COMPARED_TARGETS_LIMIT = 8
};

typedef struct Settings {
    Engine engine;
    bool companion; // another server gives Go's everyday features
    bool untrusted; // start no build, and no program that the workspace names
    Name goos;
    Name goarch;
    Name tags; // separated by commas
    Name goroot;
    Name vet_off; // analyzers, separated by commas
    Name pgo;     // a profile's path, or "off"
    Name binary;  // the path of a built program
    bool shows_code_sizes;
    bool shows_nil_checks;
    // For hovers to compare, each "GOARCH" or "GOOS/GOARCH"; NULL after the last.
    Name compared_targets[COMPARED_TARGETS_LIMIT + 1];
    bool has_inlining_threshold;
    unsigned inlining_threshold; // mlir-opt's option of that name
    Name tablegen_paths;         // folders, separated by commas
    Name mlir_tools;             // folders, separated by commas
    Name mlir_opt;               // the tool for files without RUN lines
    ShownDecisions decisions;
    bool placeholders; // a completed call shows its parameters
    bool parameter_hints;
    bool type_hints;
    bool hide_call_hints;
    bool hide_allocation_hints;
    BoundsHints bounds_hints;
    bool hide_lenses;
    bool hide_closed_files;
    Name profile; // paths, separated by commas
    bool hide_cold_hints;
} Settings;

// Sets the setting of that name from its value as text; "" restores the default, and a list has
// commas. Returns NULL, or what the value should have been. A name that is unknown is ignored.
const char *settings_set(Settings *settings, const char *name, const char *value);
bool settings_equal(const Settings *left, const Settings *right);
