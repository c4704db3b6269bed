// Files and folders that are removed even if this process is stopped: see Janitor in system.h.
#pragma once

#include "base/text.h"

typedef struct Temporary {
    const char *path; // NULL if none could be made, with the cause in errno
    struct Janitor *janitor;
} Temporary;

// A new, private folder in $TMPDIR, or %TMP% on Windows. Its path lives in the arena.
Temporary temporary_folder(Arena *arena);
// Removes it with all that it holds. Does nothing without a `path`, and leaves errno alone.
void temporary_remove(Temporary *temporary);

// As file_write, but what is at `path` stays until the new file is whole. A link is followed, and
// the old file's permissions are kept. A device or a pipe is simply written to.
bool file_replace(const char *path, Text contents);
