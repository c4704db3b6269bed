// The one list of what is kept about a package, and must go when the package changes.
#pragma once

#include "go/load/package.h"

// Only the inside of this function's body is about to change.
void caches_drop_body(GoDecl *decl);
// Only the fields of this struct type have changed, and its importers have been dropped. Drops what
// depends on them, or returns false if that is the whole package, which must be dropped next.
bool caches_renew_struct(GoDecl *decl);
// These change in another way. They include all that import them.
void caches_drop_packages(Packages packages);

// In bytes: all that the caches hold of the package.
size_t caches_size(const Package *package);
// Frees what the checker found in the file's functions, and the trees that it then has no facts
// about, except those of long groups. No result is lost.
void caches_release_bodies(GoFile *file);
