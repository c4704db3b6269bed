// The patterns of Go's path.Match, as //go:embed has them: * ? [a-z] [^a-z] and \ to escape.
#pragma once

#include "base/text.h"

// For one part of a path.
bool glob_matches(Text pattern, Text name);
