// Questions about all that some packages import, directly or not.
#pragma once

#include "go/load/workspace.h"

// What to do about the first module that they need and that is not on the disk; NULL if all are.
const char *matches_absent_module(Matches matches, bool tests);
// The same for the module that an import path, or a pattern of them, lies in.
const char *pattern_absent_module(Workspace *workspace, const char *pattern);
