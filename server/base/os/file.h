// Files and folders. A function that returns false leaves the cause in errno.
#pragma once

#include <stdio.h>

#include "base/array.h"
#include "base/text.h"

enum {
    FILE_SIZE_LIMIT = 64 << 20
};

typedef enum FileKind {
    FILE_MISSING,
    FILE_REGULAR,
    FILE_DIRECTORY,
    FILE_OTHER
} FileKind;

// What tells one state of a file from the next without reading it. Links are followed.
typedef struct FileStatus {
    FileKind kind;
    int64_t size;
    int64_t changed; // nanoseconds
    uint64_t inode;
} FileStatus;

typedef Array(const char *) Strings;

FileStatus file_status(const char *path);
bool file_status_equal(FileStatus left, FileStatus right);
// Appends a regular file's bytes to `contents`. Over FILE_SIZE_LIMIT it fails with EFBIG.
bool file_read(const char *path, Buffer *contents);
// The same with another limit.
bool file_read_within(const char *path, int64_t limit, Buffer *contents);
bool file_write(const char *path, Text contents);
// For writing bit by bit. NULL, with the cause in errno, if it cannot be made.
FILE *file_create(const char *path);
// Appends the folder's entries, without "." and "..", and sorts `names` by bytes.
bool file_list(Arena *arena, const char *directory, Strings *names);
