// Steering what workspace_trim keeps.
#pragma once

#include "go/load/package.h"

// Makes the package count as in use, with all that it imports, until another of its workspace does.
void package_keep(Package *package);
