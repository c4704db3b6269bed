// What a go.mod or go.work file says about the build.
#pragma once

#include "base/name.h"
#include "base/os/file.h"

typedef struct ModuleVersion {
    Name path;
    Name version; // NULL for a folder, or for any version
} ModuleVersion;

typedef Array(ModuleVersion) ModuleVersions;

typedef struct ReplaceRule {
    ModuleVersion from;
    ModuleVersion to; // a folder's path is made absolute
} ReplaceRule;

typedef struct ModFile {
    Name path;
    Name module;    // NULL without that directive, as are the next two
    Name go;        // such as "1.26.0"
    Name toolchain; // such as "go1.26.3"
    ModuleVersions requirements;
    ModuleVersions exclusions;
    Array(ReplaceRule) replacements;
    Strings uses;      // absolute
    Strings ignores;   // as written
    const char *error; // the first, with its place; the other lines still count
} ModFile;

// The result lives in `arena`. Relative folders start from `directory`.
ModFile *modfile_parse(Arena *arena, Name path, Name directory, Text text);
// The N of its `go 1.N`, or the 16 that `go` assumes without one.
int modfile_language_version(const ModFile *file);
