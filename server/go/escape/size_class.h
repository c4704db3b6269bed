// What Go's allocator really hands out.
#pragma once

#include "go/load/package.h"

// The bytes that an object of `size` takes: its size class, or whole pages past the largest.
// `size` itself if that is not positive.
int64_t size_class_of(const Target *target, int64_t size, bool has_pointers);
