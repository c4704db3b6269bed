// Giving memory back: packages that are not in use return to being merely listed.
#include "go/load/trim.h"

#include "go/load/entry.h"

void package_keep(Package *package) {
    package->workspace->kept = entry_of(package_home(package));
}

size_t workspace_text_size(const Workspace *workspace) {
    return workspace->text_size;
}

void workspace_read_packages(const Workspace *workspace, Packages *packages) {
    for (uint32_t i = 0; i < workspace->entries.count; i++)
        if (workspace->entries.items[i]->is_read)
            array_push(packages, &workspace->entries.items[i]->package);
}

static bool is_in_use(const Entry *entry) {
    const Overlays *overlays = entry->package.workspace->watch.overlays;
    if (entry->package.tested)
        return is_in_use(entry_of(entry->package.tested));
    for (uint32_t i = 0; i < entry->sources.count; i++)
        if (overlays_find(overlays, entry->sources.items[i].path))
            return true;
    return entry->is_pinned || entry == entry->package.workspace->kept;
}

// `needed` holds each Entry that was asked about: itself if it is needed, else `needed`.
// Inside an import cycle this may miss a need, which costs only time.
static bool is_needed(Entry *entry, Map *needed) {
    const void *known = map_get(needed, entry);
    if (known)
        return known == entry;
    map_put(needed, entry, needed);
    bool found = is_in_use(entry);
    for (const MapEntry *link = NULL; !found && (link = map_next(&entry->importers, link));)
        found = is_needed(link->value, needed);
    if (found)
        map_put(needed, entry, entry);
    return found;
}

static void unread(Entry *entry) {
    for (uint32_t i = 0; i < entry->sources.count; i++) {
        SourceFile *source = &entry->sources.items[i];
        if (source->file)
            go_file_free(source->file);
        source->file = NULL;
    }
    entry->is_read = entry->are_tests_read = false;
    entry_assemble(entry);
}

void workspace_trim(Workspace *workspace) {
    Map needed = {0};
    Entries unneeded = {0};
    for (uint32_t i = 0; i < workspace->entries.count; i++) {
        Entry *entry = workspace->entries.items[i];
        if (entry->is_read && entry->sources.count && !is_needed(entry, &needed))
            array_push(&unneeded, entry);
    }
    entries_announce_change(workspace, unneeded);
    for (uint32_t i = 0; i < unneeded.count; i++)
        unread(unneeded.items[i]);
    array_free(&unneeded);
    map_free(&needed);
}
