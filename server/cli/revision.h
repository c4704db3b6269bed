// The files of a git revision, as an overlay on the work tree, which is only read.
#pragma once

#include "ide/batch.h"

// Appends the old contents of each source or module file that has changed since `revision`, and a
// deletion for each that is new. A file is given under each path by which symbolic links lead to it
// from the repository or from `folders`. On failure, as when one of those lies outside the
// repository, says why on standard error.
bool revision_overlay(Arena *arena, const char *revision, Strings folders, Replacements *overlay);
