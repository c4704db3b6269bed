// Which packages of the main modules import which, from the tops of their files alone.
#include "go/load/entry.h"
#include "go/load/interruption.h"

static void index_heading(ImportIndex *index, Entry *entry, const Heading *heading) {
    for (uint32_t i = 0; i < heading->imports.count && !heading->exclusion; i++) {
        Entries *importers = map_get(&index->importers, heading->imports.items[i]);
        if (!importers) {
            importers = arena_new(&index->arena, Entries);
            map_put(&index->importers, heading->imports.items[i], importers);
        }
        if (!importers->count || array_last(importers) != entry)
            arena_push(&index->arena, importers, entry);
    }
}

// If it is interrupted, the index is partial, and is made again the next time.
static const Map *importers_by_path(const Package *package) {
    Workspace *workspace = package->workspace;
    ImportIndex *index = &workspace->import_index;
    if (index->epoch == workspace->epoch)
        return &index->importers;
    arena_free(&index->arena);
    index->importers = (Map){.arena = &index->arena};
    index->epoch = workspace->epoch;
    const Entries *entries = workspace_main_packages(workspace);
    for (uint32_t i = 0; i < entries->count; i++) {
        Entry *entry = entries->items[i];
        if (work_is_interrupted(&entry->package))
            break;
        entry_scan(entry, true);
        for (uint32_t j = 0; j < entry->sources.count; j++)
            index_heading(index, entry, &entry->sources.items[j].heading);
    }
    if (work_is_interrupted(package))
        index->epoch = 0;
    return &index->importers;
}

// The Go root's vendored packages are imported by a shorter path than their own.
static Name path_in_imports(const Package *package) {
    Text path = text_of(package->path);
    if (package->is_standard && !text_skip(&path, "vendor/"))
        text_skip(&path, "cmd/vendor/");
    return name_intern(path);
}

void workspace_importers(Package *package, bool transitive, Packages *importers) {
    Arena arena = {0};
    const Map *index = importers_by_path(package);
    Map seen = {.arena = &arena};
    Entries found = {0};
    arena_push(&arena, &found, entry_of(package));
    map_put(&seen, package, package);
    for (uint32_t i = 0; i < (transitive ? found.count : 1); i++) {
        const Entries *direct = map_get(index, path_in_imports(&found.items[i]->package));
        for (uint32_t j = 0; direct && j < direct->count; j++) {
            if (!map_get(&seen, direct->items[j]))
                arena_push(&arena, &found, direct->items[j]);
            map_put(&seen, direct->items[j], package);
        }
    }
    entries_sort(&found);
    for (uint32_t i = 0; i < found.count; i++)
        if (found.items[i] != entry_of(package))
            array_push(importers, &found.items[i]->package);
    arena_free(&arena);
}
