// Windows runs a console's handler on a thread of its own, and ends the process when it returns.
#include <stdlib.h>
#include <uv.h>

#include "base/once.h"
#include "base/os/clock.h"
#include "base/os/directory.h"
#include "base/os/system.h"

enum {
    SETTLING_MILLISECONDS = 100 // for the programs that write to a folder to end
};

struct Janitor {
    const char *path;
    Janitor *next;
};

static Once handler_once;
static uv_mutex_t lock;
static Janitor *janitors;

static BOOL WINAPI on_console_event(DWORD event) {
    (void)event;
    uv_mutex_lock(&lock);
    clock_pause(SETTLING_MILLISECONDS);
    for (const Janitor *janitor = janitors; janitor; janitor = janitor->next)
        directory_remove(janitor->path);
    uv_mutex_unlock(&lock);
    return FALSE;
}

static void add_handler(void) {
    uv_mutex_init(&lock);
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

Janitor *janitor_start(const char *path) {
    once_run(&handler_once, add_handler);
    Janitor *janitor = memory_allocate(sizeof *janitor);
    uv_mutex_lock(&lock);
    *janitor = (Janitor){path, janitors};
    janitors = janitor;
    uv_mutex_unlock(&lock);
    return janitor;
}

void janitor_dismiss(Janitor *janitor) {
    uv_mutex_lock(&lock);
    Janitor **link = &janitors;
    while (*link != janitor)
        link = &(*link)->next;
    *link = janitor->next;
    uv_mutex_unlock(&lock);
    free(janitor);
}
