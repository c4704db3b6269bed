// The code as it was at a git revision, made ready to be analysed.
#pragma once

#include "cli/command.h"

// Sets `old` to a copy of the invocation that sees the revision's files, and appends to `earlier`
// those of the targets that existed then. Returns false, having said why, if that code cannot be
// loaded: comparing with a part of it would hide changes.
bool old_side_load(const Invocation *invocation, const char *revision, Strings targets,
                   Invocation *old, Strings *earlier);
