// Which packages of the main modules import which, from the tops of their files alone.
#include "go/load/entry.h"
#include "go/load/interruption.h"

static void index_heading(Map *index, Entry *entry, const Heading *heading) {
    for (uint32_t i = 0; i < heading->imports.count && !heading->exclusion; i++) {
        Entries *importers = map_get(index, heading->imports.items[i]);
        if (!importers) {
            importers = arena_new(index->arena, Entries);
            map_put(index, heading->imports.items[i], importers);
        }
        if (!importers->count || array_last(importers) != entry)
            arena_push(index->arena, importers, entry);
    }
}

static void index_source(ImportIndex *index, Entry *entry, const SourceFile *source) {
    index_heading(&index->importers, entry, &source->heading);
    if (source->kind != SOURCE_TEST)
        index_heading(&index->users, entry, &source->heading);
}

// If it is interrupted, the index is partial, and is made again the next time.
static const ImportIndex *import_index(const Package *package) {
    Workspace *workspace = package->workspace;
    ImportIndex *index = &workspace->import_index;
    if (index->epoch == workspace->epoch)
        return index;
    arena_free(&index->arena);
    index->importers = index->users = (Map){.arena = &index->arena};
    index->epoch = workspace->epoch;
    const Entries *entries = workspace_main_packages(workspace);
    for (uint32_t i = 0; i < entries->count; i++) {
        Entry *entry = entries->items[i];
        if (work_is_interrupted(&entry->package))
            break;
        entry_scan(entry, true);
        for (uint32_t j = 0; j < entry->sources.count; j++)
            index_source(index, entry, &entry->sources.items[j]);
    }
    if (work_is_interrupted(package))
        index->epoch = 0;
    return index;
}

// The Go root's vendored packages are imported by a shorter path than their own.
static Name path_in_imports(const Package *package) {
    Text path = text_of(package->path);
    if (package->is_standard && !text_skip(&path, "vendor/"))
        text_skip(&path, "cmd/vendor/");
    return name_intern(path);
}

static void add_importers(const Map *index, const Entry *entry, Map *seen, Entries *found) {
    const Entries *direct = map_get(index, path_in_imports(&entry->package));
    for (uint32_t i = 0; direct && i < direct->count; i++) {
        if (!map_get(seen, direct->items[i]))
            arena_push(seen->arena, found, direct->items[i]);
        map_put(seen, direct->items[i], seen);
    }
}

// What only a package's tests import is hidden from that package's own importers.
void workspace_importers(Package *package, bool transitive, Packages *importers) {
    Arena arena = {0};
    const ImportIndex *index = import_index(package);
    Map seen = {.arena = &arena};
    Entries found = {0};
    arena_push(&arena, &found, entry_of(package));
    map_put(&seen, package, package);
    for (uint32_t i = 0; transitive && i < found.count; i++)
        add_importers(&index->users, found.items[i], &seen, &found);
    for (uint32_t i = 0, users = found.count; i < users; i++)
        add_importers(&index->importers, found.items[i], &seen, &found);
    entries_sort(&found);
    for (uint32_t i = 0; i < found.count; i++)
        if (found.items[i] != entry_of(package))
            array_push(importers, &found.items[i]->package);
    arena_free(&arena);
}
