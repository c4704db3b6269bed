// Writes a zip archive, without compression, as a module proxy serves one.
#pragma once

#include <stddef.h>

typedef struct ZipEntry {
    const char *name;
    const char *text;
} ZipEntry;

void zip_write(const char *path, const ZipEntry *entries, size_t count);
