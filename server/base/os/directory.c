#include "base/os/directory.h"

#include <errno.h>
#include <string.h>

#include "base/os/path.h"
#include "base/os/request.h"

// Not path_join: a janitor comes here after a fork, when the table of names may be locked.
static const char *entry_path(Arena *arena, const char *directory, const char *name) {
    return arena_printf(arena, "%s/%s", directory, name);
}

static bool is_real_folder(const char *path) {
    uv_fs_t request;
    return request_done(&request, uv_fs_lstat(NULL, &request, path, NULL)) &&
           (request.statbuf.st_mode & S_IFMT) == S_IFDIR;
}

// Most file systems tell the kind with the name, which saves a system call for each file.
static bool is_folder(Arena *arena, const char *directory, uv_dirent_t entry) {
    return entry.type == UV_DIRENT_UNKNOWN
               ? is_real_folder(entry_path(arena, directory, entry.name))
               : entry.type == UV_DIRENT_DIR;
}

static int compare_names(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static bool list(Arena *arena, const char *directory, bool only_folders, Strings *names) {
    uv_fs_t request;
    int count = uv_fs_scandir(NULL, &request, directory, 0, NULL);
    for (uv_dirent_t entry; count > 0 && uv_fs_scandir_next(&request, &entry) == 0;)
        if (!only_folders || is_folder(arena, directory, entry))
            arena_push(arena, names, text_copy(arena, text_of(entry.name)));
    array_sort(names, compare_names);
    return request_done(&request, count);
}

bool file_list(Arena *arena, const char *directory, Strings *names) {
    // A folder may give the names of its files, and no way to reach them.
    uv_fs_t request;
    int reach = uv_fs_access(NULL, &request, directory, X_OK, NULL);
    uv_fs_req_cleanup(&request);
    if (reach == UV_EACCES && file_status(directory).kind == FILE_DIRECTORY)
        return succeeded(reach);
    return list(arena, directory, false, names);
}

bool directory_list_folders(Arena *arena, const char *directory, Strings *names) {
    return list(arena, directory, true, names);
}

static bool make_one(const char *directory) {
    uv_fs_t request;
    return request_done(&request, uv_fs_mkdir(NULL, &request, directory, 0777, NULL)) ||
           errno == EEXIST;
}

bool directory_make(const char *directory) {
    if (make_one(directory))
        return true;
    Name parent = path_directory(directory);
    return errno == ENOENT && strcmp(parent, directory) != 0 && directory_make(parent) &&
           make_one(directory);
}

void directory_remove(const char *path) {
    uv_fs_t request;
    if (!is_real_folder(path)) {
        request_done(&request, uv_fs_unlink(NULL, &request, path, NULL));
        return;
    }
    Arena arena = {0};
    Strings names = {0};
    list(&arena, path, false, &names);
    for (uint32_t i = 0; i < names.count; i++)
        directory_remove(entry_path(&arena, path, names.items[i]));
    arena_free(&arena);
    request_done(&request, uv_fs_rmdir(NULL, &request, path, NULL));
}
