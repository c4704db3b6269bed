#include "cli/repository.h"

#include "base/os/file.h"
#include "base/os/path.h"

// In a linked work tree and in a submodule, .git is a file.
Name repository_root(void) {
    Name folder = path_real(path_current());
    while (file_status(path_join(folder, ".git")).kind == FILE_MISSING) {
        if (folder == path_directory(folder))
            return NULL;
        folder = path_directory(folder);
    }
    return folder;
}

const char *repository_path(Name root, const char *path) {
    const char *real = path_within(root, path_real(path));
    return real ? real : path_within(root, path);
}
