// How much memory the inliner holds.
#pragma once

#include "go/load/package.h"

// In bytes, without what the checker holds.
size_t inline_package_size(const Package *package);
