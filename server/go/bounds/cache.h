// The explained checks of each unit, kept with its package for an editor that asks on every key.
#pragma once

#include "go/bounds/bounds.h"

// As bounds_analyse. The result holds until the next edit.
Bounds bounds_kept(Unit *unit);

void bounds_drop_package(Package *package);
// In bytes.
size_t bounds_package_size(const Package *package);
