// Paths. Inside inlens a path is clean: it has "/" between its parts, and no ".", ".." or repeated
// slashes. On Windows an absolute one starts with "C:/", in upper case, or with "//server/share";
// Windows and `go` take those as they are. A path from outside, which may have backslashes there,
// goes through path_join or path_absolute first.
//
// All but the last five functions work on the text alone, so a folder that is reached through a
// symbolic link keeps the spelling that the user gave it.
#pragma once

#include "base/name.h"

// `path` if it is absolute, else `directory`/`path`; clean, whatever the two were.
Name path_join(const char *directory, const char *path);
// Of a clean path. The parent of a root is that root, and that of a bare name is ".".
Name path_directory(const char *path);
const char *path_base(const char *path);
bool path_is_absolute(const char *path);
// Whether it is absolute, or its first part is "." or "..": what `go` takes for a folder's name.
bool path_is_explicit(const char *path);
// What follows `directory` and a slash in `path`; "" if they are equal; NULL if it lies elsewhere.
const char *path_within(const char *directory, const char *path);
// The way from one clean absolute path to another, with ".." where needed; "." if they are equal.
// From another drive there is none, and it is `path`.
Name path_relative(const char *directory, const char *path);
// Takes the first entry off a list such as PATH.
Name path_take_from_list(Text *list);

// The working directory, as the shell spells it.
Name path_current(void);
// Clean, and as path_as_stored has it.
Name path_absolute(const char *path);
// A clean absolute path in the case that its file has, where the disk takes any case.
Name path_as_stored(Name path);
// With every symbolic link followed; NULL if there is no such file.
Name path_resolve(const char *path);
// The same for a clean absolute path that need not exist: as much of it as does is resolved.
Name path_real(const char *path);
