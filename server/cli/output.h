// The files that a user names for a command to write.
#pragma once

#include "base/text.h"

// Whether the path, or what it links to, has the name of a file that Go or MLIR code is built from.
bool output_is_project_file(const char *path);
// Whether writing a page there would destroy nothing but an earlier page.
bool output_may_take_page(const char *path);
// Writes the whole of it or nothing; "-" is standard output. On failure, complains.
bool output_write(const char *path, Text contents);
