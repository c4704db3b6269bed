#include "base/os/directory.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/path.h"

enum {
    OPEN_FOLDERS = 16
};

bool directory_list_folders(Arena *arena, const char *directory, Strings *names) {
    Strings all = {0};
    if (!file_list(arena, directory, &all))
        return false;
    int descriptor = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    for (uint32_t i = 0; i < all.count; i++) {
        struct stat status;
        if (fstatat(descriptor, all.items[i], &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            S_ISDIR(status.st_mode))
            arena_push(arena, names, all.items[i]);
    }
    close(descriptor);
    return true;
}

bool directory_make(const char *directory) {
    if (mkdir(directory, 0777) == 0 || errno == EEXIST)
        return true;
    return errno == ENOENT && directory_make(path_directory(directory)) &&
           mkdir(directory, 0777) == 0;
}

const char *directory_make_temporary(Arena *arena) {
    const char *parent = getenv("TMPDIR");
    Name pattern = path_join(path_absolute(parent && *parent ? parent : "/tmp"), "inlens-XXXXXX");
    return mkdtemp(text_copy(arena, text_of(pattern)));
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
