// Paths with "/" between their parts. All but the last four functions work on the text alone, so
// a folder that is reached through a symbolic link keeps the spelling that the user gave it.
#pragma once

#include "base/name.h"

// `path` if it is absolute, else `directory`/`path`; without ".", ".." and repeated slashes.
Name path_join(const char *directory, const char *path);
// Of a clean path. The parent of "/" is "/", and that of a bare name is ".".
Name path_directory(const char *path);
const char *path_base(const char *path);
bool path_is_absolute(const char *path);
// What follows `directory` and a slash in `path`; "" if they are equal; NULL if it lies elsewhere.
const char *path_within(const char *directory, const char *path);
// The way from one clean absolute path to another, with ".." where needed; "." if they are equal.
Name path_relative(const char *directory, const char *path);

// The working directory, as the shell spells it.
Name path_current(void);
Name path_absolute(const char *path);
// With every symbolic link followed; NULL if there is no such file.
Name path_resolve(const char *path);
// The same for a clean absolute path that need not exist: as much of it as does is resolved.
Name path_real(const char *path);
