// Renaming a package: its clauses, its folder if that has its name, and every import of either.
//
// It goes by syntax alone, and so also edits the files that this build leaves out. A file in which
// the new name could mean anything else keeps the old one, as the name of its import.
#pragma once

#include "go/session/state.h"

// Why the file's package cannot get another name, or NULL.
const char *package_rename_obstacle(const GoFile *file);
// `name` is an identifier. It refuses with request_fail.
void package_rename(Request *request, const GoFile *file, Name name, Rename *result);
