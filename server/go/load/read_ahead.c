// The other threads read into copies of the sources, so they share nothing with the entries.
#include "go/load/read_ahead.h"

#include "base/os/prefetch.h"
#include "go/load/entry.h"

// It parses a declaration, or else reads a source.
typedef struct Job {
    GoDecl *decl;
    SourceFile *source;
    SourceFile copy;
} Job;

// The jobs that read one package.
typedef struct Reading {
    uint32_t first;
    uint32_t end;
} Reading;

struct ReadAhead {
    Arena arena;
    Workspace *workspace; // or NULL
    Array(Job) jobs;
    Map readings; // by Entry
    Prefetch *prefetch;
};

static void add_reading(ReadAhead *ahead, Entry *entry) {
    Reading *reading = arena_new(&ahead->arena, Reading);
    reading->first = ahead->jobs.count;
    for (uint32_t i = 0; i < entry->sources.count; i++) {
        SourceFile *source = &entry->sources.items[i];
        if (source->kind != SOURCE_TEST)
            array_push(&ahead->jobs, ((Job){NULL, source, source_unscanned(source)}));
    }
    reading->end = ahead->jobs.count;
    map_put(&ahead->readings, entry, reading);
}

static void add_imports(ReadAhead *ahead, Package *package, const GoFile *file, Map *seen) {
    for (uint32_t i = 0; i < file->imports.count; i++) {
        Name path = file->imports.items[i].path;
        if (!path || map_get(seen, path))
            continue;
        map_put(seen, path, seen);
        Entry *imported = import_resolve(package->workspace, entry_of(package), path);
        if (imported && !imported->is_read)
            add_reading(ahead, imported);
    }
}

static void add_jobs(ReadAhead *ahead, Package *package, GoFiles files) {
    Map seen = {.arena = &ahead->arena};
    for (uint32_t i = 0; i < files.count; i++) {
        const GoFile *file = files.items[i];
        if (package)
            add_imports(ahead, package, file, &seen);
        // From the last, as the checker parses a file from its first declaration on.
        for (uint32_t j = file->decls.count; j > 0; j--)
            array_push(&ahead->jobs, ((Job){.decl = file->decls.items[j - 1]}));
    }
}

static void do_job(void *context, size_t index) {
    const ReadAhead *ahead = context;
    Job *job = &ahead->jobs.items[index];
    if (job->decl)
        go_decl_tree(job->decl);
    else
        source_scan(&job->copy, &ahead->workspace->environment, true);
}

ReadAhead *read_ahead_start(Package *package, GoFiles files) {
    ReadAhead *ahead = memory_allocate(sizeof *ahead);
    ahead->readings.arena = &ahead->arena;
    // Listing the imports' folders takes a while, in which the other cores can only parse.
    ReadAhead *parsing = package ? read_ahead_start(NULL, files) : NULL;
    add_jobs(ahead, package, files);
    if (package) {
        read_ahead_finish(parsing);
        ahead->workspace = package->workspace;
        ahead->workspace->ahead = ahead;
    }
    ahead->prefetch = prefetch_start(ahead->jobs.count, do_job, ahead);
    return ahead;
}

// From the last, so as to meet the other threads only once.
void read_ahead_take(ReadAhead *ahead, Entry *entry) {
    Reading *reading = map_get(&ahead->readings, entry);
    while (reading && reading->end > reading->first) {
        Job *job = &ahead->jobs.items[--reading->end];
        prefetch_complete(ahead->prefetch, reading->end);
        source_forget(job->source);
        *job->source = job->copy;
        job->copy = (SourceFile){0};
    }
}

void read_ahead_finish(ReadAhead *ahead) {
    prefetch_finish(ahead->prefetch);
    if (ahead->workspace)
        ahead->workspace->ahead = NULL;
    for (uint32_t i = 0; i < ahead->jobs.count; i++)
        source_forget(&ahead->jobs.items[i].copy);
    array_free(&ahead->jobs);
    arena_free(&ahead->arena);
    free(ahead);
}
