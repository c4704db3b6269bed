// Where cgo bears on a package that need not use it itself.
#pragma once

#include "go/load/package.h"

// The base name of a file that would declare `name` in the package if cgo were on, or NULL.
const char *package_cgo_declarer(const Package *package, Name name);
// Whether the imports that have been followed from the package so far lead to one that uses cgo.
// This reads nothing.
bool package_has_met_cgo(const Package *package);
// Whether the package would have more files if cgo were on.
bool package_lacks_cgo_files(const Package *package);
