// Minimal version selection: each module gets the highest version that anything in the graph asks
// for. A go.mod of Go 1.17 or later lists all that its packages need, so the graph ends there.
#include <ctype.h>

#include "base/os/path.h"
#include "go/load/modules.h"
#include "go/load/version.h"

enum {
    PRUNING_VERSION = 17
};

// How far the graph goes on from a module.
typedef enum Depth {
    DEPTH_PRUNED, // nowhere, unless its go.mod is from before pruning
    DEPTH_STEP,   // to the go.mod of each module that it requires, as for a main module
    DEPTH_ALL,    // something on the way here was from before pruning
} Depth;

typedef struct Visit {
    ModuleVersion module;
    Depth depth;
} Visit;

typedef struct Selection {
    Modules *modules;
    Arena scratch;
    Map versions;  // by module path
    Strings paths; // in the order of their first mention
    Map seen;
    Array(Visit) queue;
    Array(const ModFile *) leaders; // those read with DEPTH_STEP
} Selection;

// File systems may ignore case, so the cache writes "!a" for "A".
static Name in_cache(const Modules *modules, const char *prefix, ModuleVersion module,
                     const char *separator, const char *suffix) {
    Buffer path = {0};
    buffer_printf(&path, "%s%s%s%s%s", prefix, module.path, separator, module.version, suffix);
    Buffer escaped = {0};
    for (size_t i = 0; i < path.size; i++) {
        unsigned char byte = (unsigned char)path.data[i];
        buffer_add(&escaped, isupper(byte) ? "!" : "");
        buffer_add_byte(&escaped, (char)tolower(byte));
    }
    Name result = path_join(modules->environment->module_cache, buffer_text(&escaped).data);
    buffer_free(&path);
    buffer_free(&escaped);
    return result;
}

static Name directory_of(const Modules *modules, ModuleVersion source) {
    return source.version ? in_cache(modules, "", source, "@", "") : source.path;
}

const ModFile *requirements_read(const Modules *modules, ModuleVersion source) {
    Name directory = directory_of(modules, source);
    const ModFile *file = NULL;
    if (source.version)
        file = modules_read_file(
            modules, in_cache(modules, "cache/download/", source, "/@v/", ".mod"), directory);
    return file ? file : modules_read_file(modules, path_join(directory, "go.mod"), directory);
}

// A replacement of one version wins over that of all versions.
static const ReplaceRule *find_replacement(const ModFile *file, ModuleVersion module) {
    const ReplaceRule *found = NULL;
    for (uint32_t i = 0; file && i < file->replacements.count; i++) {
        const ReplaceRule *replacement = &file->replacements.items[i];
        if (replacement->from.path != module.path)
            continue;
        if (replacement->from.version == module.version)
            return replacement;
        if (!replacement->from.version)
            found = replacement;
    }
    return found;
}

ModuleVersion requirements_source(const Modules *modules, ModuleVersion module) {
    const ReplaceRule *replacement = find_replacement(modules->work, module);
    for (uint32_t i = 0; !replacement && i < modules->main_count; i++)
        replacement = find_replacement(modules->all.items[i]->file, module);
    return replacement ? replacement->to : module;
}

static bool is_excluded(const Modules *modules, ModuleVersion module) {
    for (uint32_t i = 0; i < modules->main_count; i++) {
        const ModuleVersions *exclusions = &modules->all.items[i]->file->exclusions;
        for (uint32_t j = 0; j < exclusions->count; j++)
            if (exclusions->items[j].path == module.path &&
                exclusions->items[j].version == module.version)
                return true;
    }
    return false;
}

static void enqueue(Selection *selection, Visit visit) {
    Name key = name_of(arena_printf(&selection->scratch, "%s %s %d", visit.module.path,
                                    visit.module.version, (int)visit.depth));
    if (map_get(&selection->seen, key))
        return;
    map_put(&selection->seen, key, selection);
    arena_push(&selection->scratch, &selection->queue, visit);
}

static void raise_version(Selection *selection, ModuleVersion module) {
    Name selected = map_get(&selection->versions, module.path);
    if (!selected)
        arena_push(&selection->scratch, &selection->paths, module.path);
    if (!selected || module_version_compare(module.version, selected) > 0)
        map_put(&selection->versions, module.path, (void *)module.version);
}

static bool is_pruned(const ModFile *file) {
    return modfile_language_version(file) >= PRUNING_VERSION;
}

static void take_requirements(Selection *selection, const ModFile *file, Depth depth) {
    if (depth == DEPTH_STEP)
        arena_push(&selection->scratch, &selection->leaders, file);
    Depth next = depth == DEPTH_ALL || !is_pruned(file) ? DEPTH_ALL : DEPTH_PRUNED;
    for (uint32_t i = 0; i < file->requirements.count; i++) {
        ModuleVersion module = file->requirements.items[i];
        if (is_excluded(selection->modules, module))
            continue;
        raise_version(selection, module);
        if (depth == DEPTH_STEP || next == DEPTH_ALL)
            enqueue(selection, (Visit){module, next});
    }
}

static void drain_queue(Selection *selection) {
    while (selection->queue.count) {
        Visit visit = array_pop(&selection->queue);
        const ModFile *file = requirements_read(
            selection->modules, requirements_source(selection->modules, visit.module));
        if (file)
            take_requirements(selection, file, visit.depth);
    }
}

// In a workspace, one module may raise what another requires. Nothing has listed what that version
// needs, so it is followed as a main module is.
static void enqueue_raised(Selection *selection) {
    for (uint32_t i = 0; i < selection->leaders.count; i++) {
        const ModFile *file = selection->leaders.items[i];
        for (uint32_t j = 0; j < file->requirements.count; j++) {
            ModuleVersion required = file->requirements.items[j];
            Name selected = map_get(&selection->versions, required.path);
            const Module *known = map_get(&selection->modules->by_path, required.path);
            if (selected && !(known && known->is_main) &&
                module_version_compare(selected, required.version) > 0)
                enqueue(selection, (Visit){{required.path, selected}, DEPTH_STEP});
        }
    }
}

static void add_selected(Modules *modules, ModuleVersion module) {
    if (map_get(&modules->by_path, module.path))
        return;
    ModuleVersion source = requirements_source(modules, module);
    modules_add(modules, (Module){
                             .path = module.path,
                             .version = module.version,
                             .directory = directory_of(modules, source),
                             .kind = source.version ? MODULE_CACHED : MODULE_LOCAL,
                             .source = source,
                         });
}

void requirements_select(Modules *modules) {
    Selection selection = {.modules = modules};
    selection.versions.arena = selection.seen.arena = &selection.scratch;
    for (uint32_t i = 0; i < modules->main_count; i++) {
        // `go` keeps a lone, pruned go.mod at the selected versions: no other need be read.
        const ModFile *file = modules->all.items[i]->file;
        take_requirements(&selection, file, modules->work ? DEPTH_STEP : DEPTH_PRUNED);
    }
    while (selection.queue.count) {
        drain_queue(&selection);
        if (modules->work)
            enqueue_raised(&selection);
    }
    for (uint32_t i = 0; i < selection.paths.count; i++) {
        Name path = selection.paths.items[i];
        add_selected(modules, (ModuleVersion){path, map_get(&selection.versions, path)});
    }
    arena_free(&selection.scratch);
}
