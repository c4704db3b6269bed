#include "base/os/temporary.h"

#include <errno.h>

#include "base/os/directory.h"
#include "base/os/path.h"
#include "base/os/request.h"
#include "base/os/system.h"

enum {
    PERMISSIONS = 0777,
    LONGEST_PATH = 4096
};

static Temporary folder_in(Arena *arena, const char *parent, const char *pattern) {
    uv_fs_t request;
    int result = uv_fs_mkdtemp(NULL, &request, path_join(parent, pattern), NULL);
    Temporary temporary = {.path = result ? NULL : text_copy(arena, text_of(request.path))};
    if (request_done(&request, result) && !(temporary.janitor = janitor_start(temporary.path)))
        temporary_remove(&temporary);
    return temporary;
}

Temporary temporary_folder(Arena *arena) {
    char parent[LONGEST_PATH];
    size_t size = sizeof parent;
    if (!succeeded(uv_os_tmpdir(parent, &size)))
        return (Temporary){0};
    // libuv takes a variable that is empty for a folder's name.
    return folder_in(arena, path_absolute(size ? parent : "/tmp"), "inlens-XXXXXX");
}

void temporary_remove(Temporary *temporary) {
    if (!temporary->path)
        return;
    int error = errno;
    directory_remove(temporary->path);
    if (temporary->janitor)
        janitor_dismiss(temporary->janitor);
    *temporary = (Temporary){0};
    errno = error;
}

// Renaming would get around a file's own protection, so that is asked about first.
static bool write_and_rename(const char *draft, const char *path, Text contents) {
    uv_fs_t request;
    bool exists = request_done(&request, uv_fs_stat(NULL, &request, path, NULL));
    int mode = exists ? (int)(request.statbuf.st_mode & PERMISSIONS) : 0;
    return (!exists || request_done(&request, uv_fs_access(NULL, &request, path, W_OK, NULL))) &&
           file_write(draft, contents) &&
           (!exists || request_done(&request, uv_fs_chmod(NULL, &request, draft, mode, NULL))) &&
           request_done(&request, uv_fs_rename(NULL, &request, draft, path, NULL));
}

bool file_replace(const char *path, Text contents) {
    if (file_status(path).kind == FILE_OTHER)
        return file_write(path, contents);
    Name real = path_resolve(path);
    path = real ? real : path;
    Arena arena = {0};
    // Beside the file, since a rename cannot leave its file system.
    Temporary folder = folder_in(&arena, path_directory(path), ".inlens-XXXXXX");
    bool is_written =
        folder.path && write_and_rename(path_join(folder.path, "draft"), path, contents);
    int error = errno;
    temporary_remove(&folder);
    arena_free(&arena);
    errno = error;
    return is_written;
}
