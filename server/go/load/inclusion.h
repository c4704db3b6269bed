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

// Marks a workspace as made for such files. Its other files are also in the user's own build, so
// nothing that rests on finding all their uses may start from it.
void inclusion_mark_foreign(Workspace *workspace);
bool package_is_foreign(const Package *package);
