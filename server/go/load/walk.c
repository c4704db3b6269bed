// Finding all packages below a folder.
#include <string.h>

#include "base/os/path.h"
#include "go/load/entry.h"
#include "go/load/inclusion.h"
#include "go/load/interruption.h"

// `ignore ./a` in go.mod means that folder; `ignore a` means one of that name at any depth.
static bool is_ignored(const Module *module, Name directory) {
    if (!module || !module->file)
        return false;
    for (uint32_t i = 0; i < module->file->ignores.count; i++) {
        const char *ignored = module->file->ignores.items[i];
        if (text_starts_with(text_of(ignored), "./")
                ? directory == path_join(module->directory, ignored)
                : text_ends_with(text_of(directory), path_join("/", ignored)))
            return true;
    }
    return false;
}

static bool is_listable(const Package *package) {
    return !package->is_standard ||
           (strcmp(package->path, "builtin") != 0 && strcmp(package->path, ".") != 0 &&
            (package->target->cgo || strcmp(package->path, "runtime/cgo") != 0));
}

static bool is_walked(Workspace *workspace, const Module *module, Name folder) {
    const char *name = path_base(folder);
    return name[0] != '.' && name[0] != '_' && strcmp(name, "testdata") != 0 &&
           !is_ignored(module, folder) &&
           overlays_kind(workspace->watch.overlays, path_join(folder, "go.mod")) != FILE_REGULAR;
}

// They are kept, so that a walk that was interrupted goes on at no cost.
static Strings folders_of(Entry *entry) {
    Workspace *workspace = entry->package.workspace;
    if (entry->folders_epoch == workspace->layout_epoch)
        return entry->folders;
    Arena scratch = {0};
    Strings names = {0};
    overlays_list_folders(workspace->watch.overlays, &scratch, entry->package.directory, &names);
    entry->folders.count = 0;
    for (uint32_t i = 0; i < names.count; i++) {
        Name folder = path_join(entry->package.directory, names.items[i]);
        if (is_walked(workspace, entry->module, folder))
            array_push(&entry->folders, folder);
    }
    arena_free(&scratch);
    entry->folders_epoch = workspace->layout_epoch;
    return entry->folders;
}

// `unbuilt` may be NULL.
static void walk(Workspace *workspace, Name directory, bool with_vendor, Entries *found,
                 Entries *unbuilt) {
    Entry *entry = entry_at(workspace, directory);
    if (is_listable(&entry->package) && entry_is_package(entry))
        array_push(found, entry);
    else if (unbuilt && is_listable(&entry->package) && entry->has_go_files)
        array_push(unbuilt, entry);
    Strings folders = folders_of(entry);
    for (uint32_t i = 0; i < folders.count && !work_is_interrupted(&entry->package); i++) {
        Name folder = folders.items[i];
        if (with_vendor || strcmp(path_base(folder), "vendor") != 0)
            walk(workspace, folder, with_vendor, found, unbuilt);
        else if (entry_is_package(entry_at(workspace, folder)))
            array_push(found, entry_at(workspace, folder)); // a package that is named vendor
    }
}

void walk_packages(Workspace *workspace, Name directory, bool with_vendor, Entries *found) {
    walk(workspace, directory, with_vendor, found, NULL);
}

static int compare_entries(const void *left, const void *right) {
    const Package *first = &(*(Entry *const *)left)->package;
    const Package *second = &(*(Entry *const *)right)->package;
    int order = strcmp(first->path, second->path);
    return order ? order : strcmp(first->directory, second->directory);
}

void entries_sort(Entries *entries) {
    array_sort(entries, compare_entries);
}

// Returns whether the list is still right. If not, it is emptied for the caller to fill.
static bool keep_list(const Workspace *workspace, PackageList *list) {
    if (list->layout_epoch == workspace->layout_epoch)
        return true;
    list->layout_epoch = workspace->layout_epoch;
    list->entries.count = list->unbuilt.count = 0;
    return false;
}

// A list whose walk was interrupted is made again the next time.
static void finish_list(const Workspace *workspace, PackageList *list) {
    entries_sort(&list->entries);
    if (workspace->entries.count > 0 && work_is_interrupted(&workspace->entries.items[0]->package))
        list->layout_epoch = 0;
}

const Entries *workspace_standard_packages(Workspace *workspace) {
    Entries *packages = &workspace->standard_packages.entries;
    const Module *module = map_get(&workspace->modules.by_path, name_of(""));
    if (module && !keep_list(workspace, &workspace->standard_packages)) {
        walk_packages(workspace, module->directory, true, packages);
        finish_list(workspace, &workspace->standard_packages);
    }
    return packages;
}

const Entries *workspace_main_packages(Workspace *workspace) {
    Entries *packages = &workspace->main_packages.entries;
    if (keep_list(workspace, &workspace->main_packages))
        return packages;
    const Modules *modules = &workspace->modules;
    for (uint32_t i = 0; i < modules->main_count; i++)
        walk(workspace, modules->all.items[i]->directory, false, packages,
             &workspace->main_packages.unbuilt);
    // A folder outside any module may be a home folder: what lies below it is not searched.
    if (!modules->root && entry_is_package(entry_at(workspace, workspace->directory)))
        array_push(packages, entry_at(workspace, workspace->directory));
    finish_list(workspace, &workspace->main_packages);
    return packages;
}

static void append_packages(const Entries *entries, Packages *packages) {
    for (uint32_t i = 0; i < entries->count; i++)
        array_push(packages, &entries->items[i]->package);
}

void workspace_packages(Workspace *workspace, Packages *packages) {
    append_packages(workspace_main_packages(workspace), packages);
}

void workspace_library(Workspace *workspace, Packages *packages) {
    append_packages(workspace_standard_packages(workspace), packages);
}

void workspace_unbuilt_folders(Workspace *workspace, Packages *folders) {
    workspace_main_packages(workspace);
    append_packages(&workspace->main_packages.unbuilt, folders);
}
