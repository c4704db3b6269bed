#include "go/load/workspace.h"

#include <errno.h>
#include <string.h>

#include "base/os/path.h"
#include "go/load/constraint.h"
#include "go/load/entry.h"
#include "go/load/overlay_file.h"

Workspace *workspace_create(Name directory, const LoadOptions *options, const Overlays *overlays,
                            const WorkspaceObserver *observer) {
    static const LoadOptions no_options;
    static const Overlays no_overlays;
    options = options ? options : &no_options;
    Workspace *workspace = memory_allocate(sizeof *workspace);
    Arena *arena = &workspace->arena;
    workspace->directory = directory;
    workspace->observer = observer ? *observer : (WorkspaceObserver){0};
    workspace->watch.overlays = overlays ? overlays : &no_overlays;
    workspace->by_directory.arena = workspace->lone_files.arena = workspace->failures.arena = arena;
    workspace->epoch = workspace->layout_epoch = 1;
    workspace->common.revisions = (Revisions){.current = 1, .bodies = 1};
    environment_init(&workspace->environment, arena, &workspace->watch, directory, options);
    overlay_flag_apply(&workspace->environment, &workspace->flag_overlays);
    modules_load(&workspace->modules, &workspace->environment, directory);
    environment_set_target(&workspace->environment, options);
    environment_follow_fips(&workspace->environment);
    return workspace;
}

void workspace_free(Workspace *workspace) {
    entries_announce_change(workspace, workspace->entries);
    for (uint32_t i = 0; i < workspace->entries.count; i++)
        entry_free(workspace->entries.items[i]);
    array_free(&workspace->main_packages.entries);
    array_free(&workspace->main_packages.unbuilt);
    array_free(&workspace->standard_packages.entries);
    arena_free(&workspace->import_index.arena);
    watch_free(&workspace->watch);
    overlays_free(&workspace->flag_overlays);
    arena_free(&workspace->arena);
    free(workspace);
}

Name workspace_root(const Workspace *workspace) {
    return workspace->modules.root ? workspace->modules.root : workspace->directory;
}

const Target *workspace_target(const Workspace *workspace) {
    return &workspace->environment.target;
}

Name workspace_goroot(const Workspace *workspace) {
    return workspace->environment.goroot;
}

const char *workspace_error(const Workspace *workspace) {
    return workspace->environment.error ? workspace->environment.error : workspace->modules.error;
}

const Modules *workspace_modules(const Workspace *workspace) {
    return &workspace->modules;
}

bool package_is_ad_hoc(const Package *package) {
    const Entry *entry = entry_of(package_home(package));
    return entry->is_fixed || !entry->module;
}

Relation workspace_relation(const Workspace *workspace, Name directory) {
    const Module *module = modules_owner(&workspace->modules, directory);
    if (!module)
        return directory == workspace->directory ? RELATION_OWN : RELATION_NONE;
    if (module->is_main)
        return RELATION_OWN;
    return module_is_editable(module) ? RELATION_NONE : RELATION_DEPENDENCY;
}

GoFile *workspace_lone_file(Workspace *workspace, Name path, Name exclusion) {
    Entry *entry = map_get(&workspace->lone_files, path);
    if (!entry) {
        if (overlays_kind(workspace->watch.overlays, path) == FILE_MISSING) {
            errno = ENOENT;
            return NULL;
        }
        Name directory = path_is_absolute(path) ? path_directory(path) : workspace->directory;
        entry = entry_of_files(workspace, directory, (Strings){&path, 1, 1});
        map_put(&workspace->lone_files, path, entry);
    }
    entry->exclusion = exclusion;
    package_read(&entry->package);
    errno = entry->sources.items[0].heading.error;
    return entry->sources.items[0].file;
}

static Name describe_exclusion(const Workspace *workspace, Name path, const SourceFile *source) {
    const Target *target = workspace_target(workspace);
    SourceKind kind = SOURCE_GO;
    if (!source_kind_of(path_base(path), &kind) || kind == SOURCE_ASSEMBLY)
        return name_of("This file is left out of the build: go takes only names that end in .go "
                       "and do not start with a dot or an underscore.");
    if (!constraint_allows_name(&workspace->environment.tags, path_base(path)))
        return load_message("This file is left out of the build for %s/%s by the end of its name. "
                            "Choose its target to analyse it with its package.",
                            target->os, target->arch);
    switch (source ? source->heading.exclusion : EXCLUSION_NONE) {
    case EXCLUSION_CONSTRAINT:
        return load_message("This file is left out of the build for %s/%s by `%s`. Choose a "
                            "target or tags that include it to analyse it with its package.",
                            target->os, target->arch, source->heading.constraint);
    case EXCLUSION_MALFORMED_CONSTRAINT:
        return load_message("This file is left out of the build: `%s` is malformed, or is its "
                            "second build constraint.",
                            source->heading.constraint);
    case EXCLUSION_CGO:
        return name_of("This file is left out of the build: it imports \"C\" and cgo is off. Set "
                       "CGO_ENABLED=1 to include it.");
    case EXCLUSION_DOCUMENTATION:
        return name_of("This file is left out of the build: go skips `package documentation`.");
    default:
        return NULL;
    }
}

// Outside a module, and in testdata, a folder often holds programs that are each one file.
static bool may_hold_unrelated_files(const Entry *entry) {
    return !entry->module ||
           strstr(path_within(entry->module->directory, entry->package.directory), "testdata");
}

GoFile *workspace_file(Workspace *workspace, Name path) {
    if (!path_is_absolute(path))
        return workspace_lone_file(workspace, path, NULL);
    Entry *entry = entry_at(workspace, path_directory(path));
    const SourceFile *source = entry_find_source(entry, path);
    if (source && source->kind == SOURCE_TEST)
        package_load_tests(&entry->package);
    else if (source)
        package_read(&entry->package);
    if (source && source->file && (!may_hold_unrelated_files(entry) || entry_is_coherent(entry)))
        return source->file;
    return workspace_lone_file(workspace, path, describe_exclusion(workspace, path, source));
}

const char *workspace_exclusion(const GoFile *file) {
    return entry_of(file->package)->exclusion;
}

bool package_admits_file(const Package *package, const char *base_name, Text text) {
    const Map *tags = &package->workspace->environment.tags;
    SourceKind kind = SOURCE_GO;
    return source_kind_of(base_name, &kind) && kind != SOURCE_ASSEMBLY &&
           constraint_allows_name(tags, base_name) &&
           constraint_of(tags, text).applies == APPLIES_YES;
}
