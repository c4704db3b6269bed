// Where files lie in a git repository. This reads the disk, and starts no program.
#pragma once

#include "base/name.h"

// The real path of the work tree that holds the working folder; NULL if there is none.
Name repository_root(void);
// What follows a real `root` in the path of a file, however that is spelled; NULL if it lies
// elsewhere.
const char *repository_path(Name root, const char *path);
