// Taking up edits and changes on disk. Whatever a change outdates is announced before it is freed.
#include "base/os/clock.h"
#include "base/os/path.h"
#include "go/load/entry.h"

enum {
    CHEAP_REFRESH = 400, // files
    REFRESH_MILLISECONDS = 1000,
};

static void add_once(Packages *packages, Map *seen, Entry *entry) {
    if (!map_get(seen, entry))
        array_push(packages, &entry->package);
    map_put(seen, entry, entry);
}

void entries_announce_change(const Workspace *workspace, Entries entries) {
    const WorkspaceObserver *observer = &workspace->observer;
    if (!observer->packages_change)
        return;
    Packages packages = {0};
    Map seen = {0};
    for (uint32_t i = 0; i < entries.count; i++)
        add_once(&packages, &seen, entries.items[i]);
    for (uint32_t i = 0; i < packages.count; i++) {
        const Map *importers = &entry_of(packages.items[i])->importers;
        for (const MapEntry *link = NULL; (link = map_next(importers, link));)
            add_once(&packages, &seen, link->value);
    }
    observer->packages_change(observer->context, packages);
    array_free(&packages);
    map_free(&seen);
}

static void announce_change(Entry *entry) {
    entries_announce_change(entry->package.workspace, (Entries){&entry, 1, 1});
}

static void note_new_layout(Workspace *workspace) {
    workspace->layout_epoch++;
    workspace->epoch++;
}

// For a change to which files the package has, or to what they import.
static void announce_new_structure(Entry *entry) {
    announce_change(entry);
    entry->package.workspace->epoch++;
}

static void on_body_change(void *context, GoDecl *decl) {
    const Workspace *workspace = context;
    const WorkspaceObserver *observer = &workspace->observer;
    if (observer->body_changes && !observer->body_changes(observer->context, decl))
        announce_change(entry_of(decl->file->package));
}

static void on_declarations_change(void *context, GoFile *file) {
    (void)context;
    announce_change(entry_of(file->package));
}

static void announce_new_fields(Entry *entry, GoDecl *decl) {
    const Workspace *workspace = entry->package.workspace;
    const WorkspaceObserver *observer = &workspace->observer;
    Entries importers = {0};
    for (const MapEntry *link = NULL; (link = map_next(&entry->importers, link));)
        array_push(&importers, (Entry *)link->value);
    entries_announce_change(workspace, importers);
    array_free(&importers);
    if (!observer->fields_changed || !observer->fields_changed(observer->context, decl))
        announce_change(entry);
}

// Returns whether the file is not what it was.
static bool update_source(Entry *entry, SourceFile *source) {
    if (!source->is_scanned)
        return false;
    Workspace *workspace = entry->package.workspace;
    Buffer text = {0};
    SourceFile now = source_scan_again(source, &workspace->environment, &text);
    bool has_new_heading = !heading_equal(&source->heading, &now.heading);
    bool has_new_text = source->file ? !text_equal(source->file->text, buffer_text(&text))
                                     : stamp_is_settled(source->stamp);
    if (has_new_heading)
        announce_new_structure(entry);
    if (source->heading.exclusion != now.heading.exclusion)
        note_new_layout(workspace);
    GoDecl *structure = NULL;
    if (source->file && has_new_text && !now.heading.exclusion) {
        GoFileObserver observer = {workspace, on_body_change, on_declarations_change};
        structure = go_file_update(source->file, &text, &observer);
    }
    if (!now.heading.exclusion) {
        now.file = source->file;
        source->file = NULL;
    }
    source_forget(source);
    *source = now;
    buffer_free(&text);
    if (has_new_heading)
        entry_assemble(entry);
    else if (structure)
        announce_new_fields(entry, structure);
    return has_new_heading || has_new_text;
}

static bool have_same_paths(SourceFiles left, SourceFiles right) {
    for (uint32_t i = 0; i < left.count && left.count == right.count; i++)
        if (left.items[i].path != right.items[i].path)
            return false;
    return left.count == right.count;
}

// Returns whether files have come or gone.
static bool update_listing(Entry *entry) {
    bool had_go_files = entry->has_go_files;
    bool had_profile = entry->has_profile;
    bool existed = entry->stamp.kind == FILE_DIRECTORY;
    uint64_t old_names = entry->names_hash;
    SourceFiles sources = entry_list(entry);
    if (old_names != entry->names_hash)
        note_new_layout(entry->package.workspace);
    if (have_same_paths(sources, entry->sources) && had_go_files == entry->has_go_files &&
        existed == (entry->stamp.kind == FILE_DIRECTORY)) {
        array_free(&sources);
        return had_profile != entry->has_profile;
    }
    announce_new_structure(entry);
    for (uint32_t i = 0; i < sources.count; i++) {
        SourceFile *known = entry_find_source(entry, sources.items[i].path);
        if (known) {
            sources.items[i] = *known;
            *known = (SourceFile){0};
        }
    }
    for (uint32_t i = 0; i < entry->sources.count; i++)
        source_forget(&entry->sources.items[i]);
    array_free(&entry->sources);
    entry->sources = sources;
    entry_assemble(entry);
    return true;
}

static bool update_path(Entry *entry, Name path) {
    const Overlays *overlays = entry->package.workspace->watch.overlays;
    bool may_come_or_go =
        !entry_find_source(entry, path) || overlays_kind(overlays, path) == FILE_MISSING;
    bool has_changed = !entry->is_fixed && may_come_or_go && update_listing(entry);
    SourceFile *source = entry_find_source(entry, path);
    return (source && update_source(entry, source)) || has_changed;
}

bool workspace_path_changed(Workspace *workspace, Name path) {
    workspace->is_outdated |= watch_has_changed_at(&workspace->watch, path);
    bool has_changed = workspace->is_outdated;
    Entry *folder = map_get(&workspace->by_directory, path_directory(path));
    if (folder)
        has_changed |= update_path(folder, path);
    else if (path_is_absolute(path) &&
             workspace_relation(workspace, path_directory(path)) == RELATION_OWN)
        note_new_layout(workspace);
    for (uint32_t i = 0; i < workspace->entries.count; i++) {
        Entry *entry = workspace->entries.items[i];
        if (entry->is_fixed && entry_find_source(entry, path))
            has_changed |= update_path(entry, path);
    }
    return has_changed;
}

static bool refresh_entry(Entry *entry) {
    Workspace *workspace = entry->package.workspace;
    bool has_changed = !entry->is_fixed &&
                       !stamp_is_current(entry->stamp, entry->package.directory) &&
                       update_listing(entry);
    workspace->refresh_cost++;
    for (uint32_t i = 0; i < entry->sources.count; i++) {
        SourceFile *source = &entry->sources.items[i];
        if (!source->is_scanned || overlays_find(workspace->watch.overlays, source->path))
            continue;
        workspace->refresh_cost++;
        if (!stamp_is_current(source->stamp, source->path))
            has_changed |= update_source(entry, source);
    }
    return has_changed;
}

bool workspace_refresh(Workspace *workspace) {
    int64_t now = clock_milliseconds();
    if (workspace->refresh_cost > CHEAP_REFRESH &&
        now - workspace->refreshed_at < REFRESH_MILLISECONDS)
        return false;
    workspace->refreshed_at = now;
    workspace->refresh_cost = workspace->watch.files.count;
    workspace->is_outdated |= watch_has_changed(&workspace->watch);
    bool has_changed = workspace->is_outdated;
    for (uint32_t i = 0; i < workspace->entries.count && !workspace->is_outdated; i++)
        if (workspace->entries.items[i]->is_watched)
            has_changed |= refresh_entry(workspace->entries.items[i]);
    return has_changed;
}

void workspace_expire_refresh(Workspace *workspace) {
    workspace->refresh_cost = 0;
}

bool workspace_is_outdated(const Workspace *workspace) {
    return workspace->is_outdated;
}
