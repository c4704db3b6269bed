// Calling libuv, which returns an error as a negative number. For base/os only.
#pragma once

#include <stdbool.h>
#include <unistd.h> // for X_OK and W_OK
#include <uv.h>

// Whether `result` is no error. If it is one, errno is set.
bool succeeded(int result);
// The same for a call of uv_fs_*, whose request it frees.
bool request_done(uv_fs_t *request, int result);

// Opens a regular file for reading, and tells its size. Returns -1, with errno set, if it cannot.
uv_file regular_file_open(const char *path, uint64_t *size);
// Leaves errno alone, unless it fails.
bool descriptor_close(uv_file descriptor);
