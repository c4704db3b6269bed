// Edits to some files, on their way to the user: given their imports, tried on a copy of the
// workspace, and formatted. They may be written with any indentation, and with "\n" for line ends.
#pragma once

#include "go/refactor/spelling.h"
#include "go/session/state.h"

typedef struct FilePatch {
    Name path;
    TextEdits edits;
    Speller speller; // the imports that it finds missing are added
    bool is_new;
} FilePatch;

// `(Patch){.request = request}` is empty.
typedef struct Patch {
    Request *request;
    Array(FilePatch *) files;
} Patch;

// The part for that file, which is made on first use.
FilePatch *patch_file(Patch *patch, const GoFile *file);
// A file that does not exist yet, and is to be part of `package`.
FilePatch *patch_new_file(Patch *patch, Package *package, Name path, const char *text);

// Gives the finished edit, without the imports that it leaves unused. Else returns the reason why
// not: it loses a comment, adds an error, or names a type that cannot be named there. The trial
// session is left with the edit applied.
const char *patch_finish(const Patch *patch, WorkspaceEdit *result);
