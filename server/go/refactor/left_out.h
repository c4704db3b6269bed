// The Go files of a package's folder that this build leaves out. They cannot be checked, so a
// rewrite must not change what they may use.
#pragma once

#include "go/load/package.h"

bool left_out_files_mention(Package *package, const char *word);
