// Each has a janitor: a process that waits on a pipe which only we hold open. If we die, it wakes
// and clears up. Unlike a signal handler, that works for SIGKILL too, and for any thread.
#include "base/os/temporary.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/os/clock.h"
#include "base/os/directory.h"
#include "base/os/path.h"

enum {
    INHERITED_DESCRIPTORS = 1024,
    SETTLING_MILLISECONDS = 100, // for the programs that write there to be ended too
    PERMISSIONS = 0777,
};

static _Noreturn void wait_and_remove(const char *path, int lifeline) {
    dup2(lifeline, STDIN_FILENO);
    for (int descriptor = STDOUT_FILENO; descriptor < INHERITED_DESCRIPTORS; descriptor++)
        close(descriptor);
    char byte = 0;
    while (read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR)
        continue;
    clock_sleep(SETTLING_MILLISECONDS);
    directory_remove(path);
    _exit(0);
}

// The janitor leads a group of its own, as Ctrl-C goes to the whole of ours.
static Temporary watch(const char *path) {
    int ends[2] = {-1, -1};
    Temporary temporary = {.path = path, .janitor = pipe(ends) == 0 ? fork() : -1};
    if (temporary.janitor == 0)
        wait_and_remove(path, ends[0]);
    temporary.lifeline = ends[1];
    if (ends[0] >= 0)
        close(ends[0]);
    if (temporary.janitor < 0)
        temporary_remove(&temporary);
    else
        setpgid(temporary.janitor, temporary.janitor);
    return temporary;
}

static Temporary folder_in(Arena *arena, const char *parent, const char *pattern) {
    const char *path = mkdtemp(text_copy(arena, text_of(path_join(parent, pattern))));
    return path ? watch(path) : (Temporary){0};
}

Temporary temporary_folder(Arena *arena) {
    const char *parent = getenv("TMPDIR");
    return folder_in(arena, path_absolute(parent && *parent ? parent : "/tmp"), "inlens-XXXXXX");
}

void temporary_remove(Temporary *temporary) {
    if (!temporary->path)
        return;
    int error = errno;
    directory_remove(temporary->path);
    if (temporary->janitor > 0 && kill(temporary->janitor, SIGKILL) == 0)
        while (waitpid(temporary->janitor, NULL, 0) < 0 && errno == EINTR)
            continue;
    if (temporary->lifeline >= 0)
        close(temporary->lifeline);
    *temporary = (Temporary){0};
    errno = error;
}

// Renaming would get around a file's own protection, so that is asked about first.
static bool write_and_rename(const char *draft, const char *path, Text contents) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    return (!exists || access(path, W_OK) == 0) && file_write(draft, contents) &&
           (!exists || chmod(draft, old.st_mode & PERMISSIONS) == 0) && rename(draft, path) == 0;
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
