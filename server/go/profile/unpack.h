// From the bytes of a profile to its message, within limits of size. For pprof.c alone.
#pragma once

#include <pprof.pb-c.h>

#include "base/text.h"

// Returns NULL, or why it is refused. The message lives in `arena`.
const char *profile_unpack(Arena *arena, Text bytes, const Pprof__Profile **message);
