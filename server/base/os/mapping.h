// A large file, mapped into memory for reading.
#pragma once

#include "base/text.h"

// False, with the cause in errno, unless it is a regular file that can be read.
bool mapping_open(const char *path, Text *bytes);
void mapping_close(Text bytes);
