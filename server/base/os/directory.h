// Whole folders. A function that fails leaves the cause in errno.
#pragma once

#include "base/os/file.h"

// As file_list, but only the folders, and no links to folders.
bool directory_list_folders(Arena *arena, const char *directory, Strings *names);
// Makes its parents too. It may exist already.
bool directory_make(const char *directory);
// Removes a file, or a folder with all that it holds. Links are not followed.
void directory_remove(const char *path);
