// Writing types and their zero values as code for one file, by the names of its imports.
#pragma once

#include "go/types/type.h"
#include "ide/results.h"

typedef struct Renamed {
    Name path;
    Name alias;
} Renamed;

// `(Speller){.arena = arena, .file = file}` is ready. Results live in the arena.
typedef struct Speller {
    Arena *arena;
    const GoFile *file;
    Array(Name) missing;    // the paths that the file must import for what was spelled so far
    Array(Renamed) renamed; // those of them whose packages' names are taken
    bool has_failed;        // something was invalid, or is another package's secret
} Speller;

// What the file writes before the name of a member of `package`: "fmt.", or "". A missing import
// whose name is taken gets another.
const char *speller_qualifier(Speller *speller, const Package *package);
const char *speller_type(Speller *speller, Type *type);
// Such as `0`, `nil` or `bytes.Buffer{}`.
const char *speller_zero(Speller *speller, Type *type);
// A name that is usual for a value of the type, such as "err", or "w" for a Writer.
const char *usual_name(Arena *arena, Type *type);
// The edit that adds one of the missing imports to the file, or to a later version of it.
TextEdit speller_import_edit(const Speller *speller, const GoFile *version, uint32_t index);
// Appends the edits that add the missing imports.
void speller_add_imports(const Speller *speller, TextEdits *edits);
