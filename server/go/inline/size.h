// How much memory the inliner holds.
#pragma once

#include "go/load/package.h"

// In bytes, without what the checker holds.
size_t inline_package_size(const Package *package);
// A body's local types are new after each edit, and the instances made with the former ones stay.
// Whether so many have gathered that the package should be dropped.
bool inline_is_cluttered(const Package *package);
