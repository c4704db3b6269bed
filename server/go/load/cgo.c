#include "go/load/cgo.h"

#include "base/os/path.h"
#include "go/load/entry.h"

static bool declares(const GoFile *file, Name name) {
    for (uint32_t i = 0; i < file->decls.count; i++) {
        const GoDecl *decl = file->decls.items[i];
        for (uint32_t j = 0; j < decl->names.count && decl->kind != DECL_IMPORT; j++)
            if (decl->names.items[j].name == name)
                return true;
    }
    return false;
}

static bool needs_cgo(const Heading *heading) {
    return heading->exclusion == EXCLUSION_CGO ||
           (heading->exclusion == EXCLUSION_CONSTRAINT &&
            heading->constraint == name_of("//go:build cgo"));
}

static bool source_declares(const Overlays *overlays, const SourceFile *source, Name name) {
    Buffer text = {0};
    overlays_read(overlays, source->path, &text);
    GoFile *file =
        text_find(buffer_text(&text), text_of(name)) ? go_file_create(source->path, &text) : NULL;
    bool is_declared = file && declares(file, name);
    if (file)
        go_file_free(file);
    buffer_free(&text);
    return is_declared;
}

const char *package_cgo_declarer(const Package *package, Name name) {
    const Entry *entry = entry_of(package);
    for (uint32_t i = 0; i < entry->sources.count; i++) {
        const SourceFile *source = &entry->sources.items[i];
        if (source->kind == SOURCE_GO && needs_cgo(&source->heading) &&
            source_declares(package->workspace->watch.overlays, source, name))
            return path_base(source->path);
    }
    return NULL;
}

bool package_lacks_cgo_files(const Package *package) {
    const Entry *entry = entry_of(package_home(package));
    for (uint32_t i = 0; i < entry->sources.count; i++)
        if (needs_cgo(&entry->sources.items[i].heading))
            return true;
    return false;
}

static bool was_seen_to_use_cgo(const Entry *entry) {
    for (uint32_t i = 0; i < entry->sources.count; i++)
        if (entry->sources.items[i].heading.uses_cgo && !entry->sources.items[i].heading.exclusion)
            return true;
    return false;
}

static bool is_imported_by(const Entry *entry, const Entry *goal, Map *seen) {
    if (entry == goal)
        return true;
    if (map_get(seen, entry))
        return false;
    map_put(seen, entry, seen);
    for (const MapEntry *link = NULL; (link = map_next(&entry->importers, link));)
        if (is_imported_by(link->value, goal, seen))
            return true;
    return false;
}

bool package_has_met_cgo(const Package *package) {
    const Entries *entries = &package->workspace->entries;
    Map seen = {0};
    bool has_met = false;
    for (uint32_t i = 0; package->target->cgo && i < entries->count && !has_met; i++)
        has_met = was_seen_to_use_cgo(entries->items[i]) &&
                  is_imported_by(entries->items[i], entry_of(package), &seen);
    map_free(&seen);
    return has_met;
}
