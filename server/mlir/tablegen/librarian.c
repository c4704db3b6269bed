#include "mlir/tablegen/librarian.h"

#include "base/os/clock.h"
#include "base/os/path.h"
#include "base/os/task.h"
#include "mlir/tablegen/sources.h"

enum {
    PATIENCE = 10000 // milliseconds from the start of a reading, for which requests wait for it
};

// All but the flags is the task's until `is_done`.
typedef struct Reading {
    Host *host;
    Arena arena;
    Strings folders;
    Name paths;
    Catalog *catalog;
    atomic_bool is_done;
    atomic_bool is_cancelled;
} Reading;

struct Librarian {
    Host *host;
    Strings folders;
    Name paths;
    bool is_due;
    Catalog *catalog;
    Reading *reading;
    BackgroundTask *task;
    int64_t started;
};

static void read_catalog(void *context) {
    Reading *reading = context;
    Host *host = reading->host;
    const atomic_bool *cancelled = &reading->is_cancelled;
    Strings project = {0};
    for (uint32_t i = 0; i < reading->folders.count; i++)
        td_list_files(&reading->arena, reading->folders.items[i], cancelled, &project);
    Name base = reading->folders.count ? reading->folders.items[0] : path_current();
    Strings installed = td_list_installed(&reading->arena, reading->paths, base, cancelled);
    reading->catalog = catalog_read(project, installed, cancelled);
    reading->is_done = true;
    if (host)
        host->wake(host);
}

static void start_reading(Librarian *librarian) {
    Reading *reading = librarian->reading = memory_allocate(sizeof *reading);
    reading->host = librarian->host;
    reading->paths = librarian->paths;
    for (uint32_t i = 0; i < librarian->folders.count; i++)
        arena_push(&reading->arena, &reading->folders, librarian->folders.items[i]);
    librarian->is_due = false;
    librarian->started = clock_milliseconds();
    librarian->task = task_start(read_catalog, reading);
}

// Returns the catalog, unless the reading was cancelled.
static Catalog *end_reading(Librarian *librarian) {
    Reading *reading = librarian->reading;
    task_finish(librarian->task);
    Catalog *catalog = reading->is_cancelled ? NULL : reading->catalog;
    if (!catalog)
        catalog_free(reading->catalog);
    arena_free(&reading->arena);
    free(reading);
    librarian->reading = NULL;
    return catalog;
}

static void outdate(Librarian *librarian) {
    librarian->is_due = true;
    if (librarian->reading)
        librarian->reading->is_cancelled = true;
    if (librarian->host)
        librarian->host->wake(librarian->host);
}

Librarian *librarian_create(Host *host) {
    Librarian *librarian = memory_allocate(sizeof *librarian);
    librarian->host = host;
    return librarian;
}

void librarian_destroy(Librarian *librarian) {
    if (librarian->reading) {
        librarian->reading->is_cancelled = true;
        end_reading(librarian);
    }
    catalog_free(librarian->catalog);
    array_free(&librarian->folders);
    free(librarian);
}

void librarian_set_folders(Librarian *librarian, const Name *folders, size_t count) {
    librarian->folders.count = 0;
    for (size_t i = 0; i < count; i++)
        array_push(&librarian->folders, folders[i]);
    outdate(librarian);
}

void librarian_set_paths(Librarian *librarian, Name paths) {
    if (paths != librarian->paths)
        outdate(librarian);
    librarian->paths = paths;
}

void librarian_file_changed(Librarian *librarian, Name path) {
    if (text_ends_with(text_of(path), ".td"))
        outdate(librarian);
}

bool librarian_poll(Librarian *librarian) {
    bool has_ended = librarian->reading && librarian->reading->is_done;
    Catalog *newer = has_ended ? end_reading(librarian) : NULL;
    if (newer) {
        catalog_free(librarian->catalog);
        librarian->catalog = newer;
    }
    if (!librarian->reading &&
        (librarian->is_due || (librarian->catalog && catalog_is_outdated(librarian->catalog))))
        start_reading(librarian);
    return newer != NULL;
}

bool librarian_wait(Librarian *librarian, Request *request) {
    if (librarian->reading && librarian->reading->is_cancelled)
        end_reading(librarian);
    if (!librarian->reading && librarian->is_due)
        start_reading(librarian);
    while (librarian->reading && !librarian->reading->is_done &&
           clock_milliseconds() < librarian->started + PATIENCE && !request_stopped(request))
        clock_pause(2);
    return librarian->reading && librarian->reading->is_done;
}

const Catalog *librarian_catalog(const Librarian *librarian) {
    return librarian->catalog;
}
