// Finding a build for a file that the present one leaves out.
#pragma once

#include "go/load/workspace.h"

typedef struct Inclusion {
    Name os;
    Name arch;
    Name tags; // the user's and those that it takes besides; NULL if it takes none
} Inclusion;

// The build nearest to the file's workspace whose target and tags admit the file. False if there is
// none, as for a file that is ignored on purpose or needs another version of Go.
bool inclusion_find(const GoFile *file, Inclusion *found);

// Whether it is for the present target, or for one of those that most programs are built for.
bool inclusion_is_common(Inclusion inclusion, const Target *present);
// "windows/amd64", or "linux/amd64 with the tags e2e".
const char *workspace_describe_build(Arena *arena, const Workspace *workspace);
// Appends, on the heap, the folders of the main modules that hold a package only in other builds.
void workspace_unbuilt_folders(Workspace *workspace, Packages *folders);

// Marks a workspace as made for such files. Its other files are also in the user's own build, so
// nothing that rests on finding all their uses may start from it.
void inclusion_mark_foreign(Workspace *workspace);
bool package_is_foreign(const Package *package);
