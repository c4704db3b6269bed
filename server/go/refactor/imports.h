// Edits to a file's imports. They need only its syntax, and keep its line endings.
#pragma once

#include "go/load/package.h"
#include "ide/results.h"

// Whether the rule for `internal` and `vendor` folders lets `from` import `path`.
bool go_may_import(const Package *from, const char *path);
bool file_imports_path(const GoFile *file, Name path);
// Appends on the heap the paths that the file's package may import, each once: what its files
// import already, then the workspace's packages, then the standard library's.
typedef Array(Name) ImportPaths;
void go_importable_paths(const GoFile *file, ImportPaths *paths);

// The text up to the first declaration that is no import.
Text go_file_head(const GoFile *file);
// The edit that imports `path`, beside the imports that are most like it.
TextEdit go_import_edit(Arena *arena, const GoFile *file, Name path);
// The same under a name of its own, which may be NULL.
TextEdit go_import_edit_as(Arena *arena, const GoFile *file, Name alias, Name path);
// The edit that removes an import with its comments, and its declaration if nothing else is left.
TextEdit go_unimport_edit(const GoFile *file, const GoImport *import);
// Appends the edits that sort each run of imports by path, with the standard library's apart.
void go_sort_imports(Arena *arena, const GoFile *file, TextEdits *edits);
