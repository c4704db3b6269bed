// The disk as the loader sees it: real files, with unsaved buffers laid over them.
// A path is absolute and clean. Any other, such as "untitled:1", names a document with no folder.
#pragma once

#include "base/name.h"
#include "base/os/file.h"

typedef struct Overlay {
    Name path;
    Buffer text;
    bool is_deleted; // hides the file on disk
} Overlay;

// The zero value is empty. Several threads may read it while none changes it.
typedef struct Overlays {
    Array(Overlay) files;         // sorted by path
    const struct Overlays *above; // these hide `files` as those hide the disk; may be NULL
} Overlays;

// Copies the text.
void overlays_set(Overlays *overlays, Name path, Text text);
void overlays_delete(Overlays *overlays, Name path);
// Lets the disk show through again.
void overlays_clear(Overlays *overlays, Name path);
void overlays_free(Overlays *overlays);
// NULL if the disk shows through. Good until the next change.
const Overlay *overlays_find(const Overlays *overlays, Name path);

// As file_status, file_read and file_list. A folder exists if an overlay lies below it.
FileKind overlays_kind(const Overlays *overlays, Name path);
bool overlays_read(const Overlays *overlays, Name path, Buffer *contents);
bool overlays_list(const Overlays *overlays, Arena *arena, Name directory, Strings *names);
// Links to folders are left out, so that a walk ends.
void overlays_list_folders(const Overlays *overlays, Arena *arena, Name directory, Strings *names);
