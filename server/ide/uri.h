// file: URIs.
#pragma once

#include "base/text.h"

// Appends `path` with all but unreserved characters and slashes percent-encoded.
void uri_add_escaped(Buffer *buffer, const char *path);
// Appends the URI of a clean absolute path. On Windows it is file:///C:/a or file://server/share/a.
void uri_add_path(Buffer *buffer, const char *path);
char *uri_from_path(Arena *arena, const char *path);
// The decoded path, not yet clean; NULL if the URI does not name a file that this machine reaches.
char *uri_to_path(Arena *arena, const char *uri);
