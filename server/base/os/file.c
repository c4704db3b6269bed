#include "base/os/file.h"

#include <errno.h>

#include "base/os/request.h"

enum {
    LARGEST_TRANSFER = 1 << 30
};

FileStatus file_status(const char *path) {
    uv_fs_t request;
    if (!request_done(&request, uv_fs_stat(NULL, &request, path, NULL)))
        return (FileStatus){.kind = FILE_MISSING};
    const uv_stat_t *status = &request.statbuf;
    uint64_t format = status->st_mode & S_IFMT;
    FileKind kind = format == S_IFREG   ? FILE_REGULAR
                    : format == S_IFDIR ? FILE_DIRECTORY
                                        : FILE_OTHER;
    int64_t changed = status->st_ctim.tv_sec * INT64_C(1000000000) + status->st_ctim.tv_nsec;
    return (FileStatus){kind, (int64_t)status->st_size, changed, status->st_ino};
}

bool file_status_equal(FileStatus left, FileStatus right) {
    return left.kind == right.kind && left.size == right.size && left.changed == right.changed &&
           left.inode == right.inode;
}

static uv_buf_t piece_of(const char *data, size_t size) {
    return uv_buf_init((char *)data, size < LARGEST_TRANSFER ? (unsigned)size : LARGEST_TRANSFER);
}

static bool read_at_most(uv_file descriptor, size_t size, Buffer *contents) {
    size_t end = contents->size + size;
    contents->capacity = end + 1;
    contents->data = memory_resize(contents->data, contents->capacity);
    int count = 1;
    while (contents->size < end && count > 0) {
        uv_fs_t request;
        uv_buf_t room = piece_of(contents->data + contents->size, end - contents->size);
        count = uv_fs_read(NULL, &request, descriptor, &room, 1, -1, NULL);
        if (request_done(&request, count))
            contents->size += (size_t)count;
    }
    contents->data[contents->size] = '\0';
    return count >= 0;
}

bool file_read(const char *path, Buffer *contents) {
    return file_read_within(path, FILE_SIZE_LIMIT, contents);
}

bool file_read_within(const char *path, int64_t limit, Buffer *contents) {
    uint64_t size = 0;
    uv_file descriptor = regular_file_open(path, &size);
    if (descriptor < 0)
        return false;
    bool fits = size <= (uint64_t)limit;
    errno = fits ? 0 : EFBIG;
    bool is_read = fits && read_at_most(descriptor, size, contents);
    descriptor_close(descriptor);
    return is_read;
}

static uv_file create(const char *path) {
    uv_fs_t request;
    int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC;
    uv_file descriptor = uv_fs_open(NULL, &request, path, flags, 0666, NULL);
    return request_done(&request, descriptor) ? descriptor : -1;
}

FILE *file_create(const char *path) {
    uv_file descriptor = create(path);
    return descriptor < 0 ? NULL : fdopen(descriptor, "wb");
}

bool file_write(const char *path, Text contents) {
    uv_file descriptor = create(path);
    if (descriptor < 0)
        return false;
    while (contents.size) {
        uv_fs_t request;
        uv_buf_t piece = piece_of(contents.data, contents.size);
        int count = uv_fs_write(NULL, &request, descriptor, &piece, 1, -1, NULL);
        if (!request_done(&request, count))
            break;
        contents = text_slice(contents, (size_t)count, contents.size);
    }
    return descriptor_close(descriptor) && !contents.size;
}
