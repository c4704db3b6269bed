#include "base/os/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

FileStatus file_status(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return (FileStatus){.kind = FILE_MISSING};
    FileKind kind = FILE_OTHER;
    if (S_ISREG(status.st_mode))
        kind = FILE_REGULAR;
    else if (S_ISDIR(status.st_mode))
        kind = FILE_DIRECTORY;
    int64_t changed = status.st_ctim.tv_sec * INT64_C(1000000000) + status.st_ctim.tv_nsec;
    return (FileStatus){kind, status.st_size, changed, status.st_ino};
}

bool file_status_equal(FileStatus left, FileStatus right) {
    return left.kind == right.kind && left.size == right.size && left.changed == right.changed &&
           left.inode == right.inode;
}

// Returns an errno value, or 0.
static int read_regular(int descriptor, int64_t limit, Buffer *contents) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return errno;
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
    if (status.st_size > limit)
        return EFBIG;
    size_t end = contents->size + (size_t)status.st_size;
    contents->capacity = end + 1;
    contents->data = memory_resize(contents->data, contents->capacity);
    ssize_t count = 1;
    while (contents->size < end &&
           (count = read(descriptor, contents->data + contents->size, end - contents->size)) > 0)
        contents->size += (size_t)count;
    contents->data[contents->size] = '\0';
    return count < 0 ? errno : 0;
}

bool file_read(const char *path, Buffer *contents) {
    return file_read_within(path, FILE_SIZE_LIMIT, contents);
}

bool file_read_within(const char *path, int64_t limit, Buffer *contents) {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return false;
    int error = read_regular(descriptor, limit, contents);
    close(descriptor);
    errno = error;
    return !error;
}

bool file_write(const char *path, Text contents) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool written = !contents.size || fwrite(contents.data, contents.size, 1, file) == 1;
    return fclose(file) == 0 && written;
}

static int compare_strings(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

bool file_list(Arena *arena, const char *directory, Strings *names) {
    DIR *stream = opendir(directory);
    if (!stream)
        return false;
    // A folder may give the names of its files, and no way to reach them.
    if (faccessat(dirfd(stream), ".", X_OK, 0) != 0) {
        closedir(stream);
        errno = EACCES;
        return false;
    }
    for (struct dirent *entry = readdir(stream); entry; entry = readdir(stream))
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            arena_push(arena, names, text_copy(arena, text_of(entry->d_name)));
    closedir(stream);
    array_sort(names, compare_strings);
    return true;
}
