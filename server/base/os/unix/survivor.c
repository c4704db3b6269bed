// Families and janitors both rest on a survivor: a process that waits on a pipe which only we
// hold open. If we die, it wakes and clears up. Unlike a signal handler, that works for SIGKILL
// too.
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/os/clock.h"
#include "base/os/directory.h"
#include "base/os/request.h"
#include "base/os/system.h"

enum {
    INHERITED_DESCRIPTORS = 1024,
    SETTLING_MILLISECONDS = 100, // for the programs that write to a folder to be ended too
};

typedef struct Survivor {
    pid_t process;
    uv_file lifeline[2];
} Survivor;

struct Family {
    Survivor survivor;
    pid_t group; // 0 until it has a head
};

struct Janitor {
    Survivor survivor;
};

// Ends the group whose number it was sent, if any, and removes `folder`, if any.
static _Noreturn void outlive(uv_file lifeline, const char *folder) {
    dup2(lifeline, STDIN_FILENO);
    for (int descriptor = STDOUT_FILENO; descriptor < INHERITED_DESCRIPTORS; descriptor++)
        close(descriptor);
    pid_t group = 0;
    for (ssize_t size = 1; size > 0 || (size < 0 && errno == EINTR);)
        size = read(STDIN_FILENO, &group, sizeof group);
    if (group > 0)
        kill(-group, SIGKILL);
    if (folder) {
        clock_pause(SETTLING_MILLISECONDS);
        directory_remove(folder);
    }
    _exit(0);
}

// We hold the reading end open too, so that writing can never raise SIGPIPE.
static void cut_lifeline(const Survivor *survivor) {
    descriptor_close(survivor->lifeline[0]);
    descriptor_close(survivor->lifeline[1]);
}

// It leads a group of its own, as Ctrl-C goes to the whole of ours.
static bool survivor_start(Survivor *survivor, const char *folder) {
    if (!succeeded(uv_pipe(survivor->lifeline, 0, 0)))
        return false;
    survivor->process = fork();
    if (survivor->process == 0)
        outlive(survivor->lifeline[0], folder);
    if (survivor->process < 0)
        cut_lifeline(survivor);
    else
        setpgid(survivor->process, survivor->process);
    return survivor->process > 0;
}

static void survivor_dismiss(const Survivor *survivor) {
    kill(survivor->process, SIGKILL);
    while (waitpid(survivor->process, NULL, 0) < 0 && errno == EINTR)
        continue;
    cut_lifeline(survivor);
}

Family *family_create(void) {
    Family family = {0};
    if (!survivor_start(&family.survivor, NULL))
        return NULL;
    Family *kept = memory_allocate(sizeof *kept);
    *kept = family;
    return kept;
}

// That makes the program the leader of a new process group.
unsigned family_spawn_flags(void) {
    return UV_PROCESS_DETACHED;
}

void family_adopt(Family *family, int head) {
    family->group = head;
    while (write(family->survivor.lifeline[1], &family->group, sizeof family->group) < 0 &&
           errno == EINTR)
        continue;
}

void family_kill(const Family *family) {
    if (family->group > 0)
        kill(-family->group, SIGKILL);
}

void family_free(Family *family) {
    survivor_dismiss(&family->survivor);
    free(family);
}

Janitor *janitor_start(const char *path) {
    Survivor survivor;
    if (!survivor_start(&survivor, path))
        return NULL;
    Janitor *janitor = memory_allocate(sizeof *janitor);
    janitor->survivor = survivor;
    return janitor;
}

void janitor_dismiss(Janitor *janitor) {
    survivor_dismiss(&janitor->survivor);
    free(janitor);
}
