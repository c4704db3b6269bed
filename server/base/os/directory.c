#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for the kinds in a listing

#include "base/os/directory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/path.h"

enum {
    OPEN_FOLDERS = 16
};

// Most file systems tell the kind with the name, which saves a system call for each file.
static bool is_folder(DIR *stream, const struct dirent *entry) {
    if (entry->d_type != DT_UNKNOWN)
        return entry->d_type == DT_DIR;
    struct stat status;
    return fstatat(dirfd(stream), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
           S_ISDIR(status.st_mode);
}

static int compare_names(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

bool directory_list_folders(Arena *arena, const char *directory, Strings *names) {
    DIR *stream = opendir(directory);
    if (!stream)
        return false;
    for (const struct dirent *entry = readdir(stream); entry; entry = readdir(stream))
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            is_folder(stream, entry))
            arena_push(arena, names, text_copy(arena, text_of(entry->d_name)));
    closedir(stream);
    array_sort(names, compare_names);
    return true;
}

bool directory_make(const char *directory) {
    if (mkdir(directory, 0777) == 0 || errno == EEXIST)
        return true;
    return errno == ENOENT && directory_make(path_directory(directory)) &&
           mkdir(directory, 0777) == 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    remove(path);
    return 0;
}

void directory_remove(const char *path) {
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
