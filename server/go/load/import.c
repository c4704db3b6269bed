// From an import path to its package, or to the reason why `go` would refuse it.
#include <string.h>

#include "base/os/path.h"
#include "go/load/entry.h"

static bool may_be_standard(Name path) {
    return path[strcspn(path, "./")] != '.';
}

static bool is_well_formed(Name path) {
    return path[0] != '.' && path[0] != '/' && path_join("", path) == path &&
           !strpbrk(path, " \t\r\n!\"#$%&'()*,:;<=>?[\\]^`{|}");
}

static Entry *look_in(Workspace *workspace, Entry *from, Name directory) {
    Entry *entry = entry_at(workspace, directory);
    if (from)
        map_put(&entry->importers, from, from);
    return entry->has_go_files && entry->module ? entry : NULL;
}

// The next module whose path is a prefix of `*prefix`, longest first; NULL after the last.
static Module *next_module(const Workspace *workspace, Name *prefix) {
    while (*prefix) {
        Module *module = map_get(&workspace->modules.by_path, *prefix);
        *prefix = strchr(*prefix, '/') ? path_directory(*prefix) : NULL;
        if (module)
            return module;
    }
    return NULL;
}

Entry *import_resolve(Workspace *workspace, Entry *from, Name path) {
    if (!is_well_formed(path))
        return NULL;
    const Module *standard = map_get(&workspace->modules.by_path, name_of(""));
    Entry *found = NULL;
    if (standard && may_be_standard(path))
        found = look_in(workspace, from, path_join(standard->directory, path));
    const Module *home =
        from ? from->module : modules_owner(&workspace->modules, workspace->directory);
    if (!found && home && home->kind == MODULE_STANDARD)
        return look_in(workspace, from, path_join(path_join(home->directory, "vendor"), path));
    Name prefix = path;
    for (const Module *module; !found && (module = next_module(workspace, &prefix));) {
        Name directory = path_join(module->directory, path_within(module->path, path));
        found = look_in(workspace, from, directory);
        if (found && found->package.path != path)
            found = NULL; // it lies in another module
    }
    return found;
}

Name import_describe_absence(Workspace *workspace, Entry *from, Name path) {
    const Module *module = is_well_formed(path) ? next_module(workspace, &path) : NULL;
    if (!module)
        return NULL;
    Entry *root = entry_at(workspace, module->directory);
    if (from)
        map_put(&root->importers, from, from);
    if (overlays_kind(workspace->watch.overlays, module->directory) == FILE_DIRECTORY)
        return NULL;
    if (module->kind == MODULE_CACHED)
        return load_message("module %s@%s is not downloaded: run `go mod download %s@%s`",
                            module->path, module->version, module->source.path,
                            module->source.version);
    if (module->kind == MODULE_LOCAL)
        return load_message("module %s is replaced by %s, which does not exist: correct go.mod",
                            module->path, module->directory);
    return NULL;
}

Name import_describe_failure(Workspace *workspace, Entry *from, Name path) {
    if (strcmp(path, "C") == 0)
        return name_of("what cgo declares is known only to the compiler");
    if (path[0] == '.')
        return load_message("%s is a relative import: write the package's full path", path);
    if (!is_well_formed(path))
        return name_of("that is not a valid import path");
    Name prefix = path;
    const Module *module = next_module(workspace, &prefix);
    Name absence = import_describe_absence(workspace, from, path);
    if (absence)
        return absence;
    if (module && module_is_editable(module))
        return load_message("module %s has no package %s: no Go files in %s", module->path, path,
                            path_join(module->directory, path_within(module->path, path)));
    const Environment *environment = &workspace->environment;
    if (may_be_standard(path) && !environment->goroot)
        return name_of(environment->missing_goroot);
    if (may_be_standard(path) && !module)
        return load_message("package %s is not in the standard library of %s (%s)", path,
                            environment->release, environment->goroot);
    if (!workspace->modules.root)
        return load_message("no go.mod was found for package %s: run `go mod init NAME`, then `go "
                            "mod tidy`",
                            path);
    if (workspace->modules.vendor)
        return load_message("package %s is not in the vendor folder: run `go get %s`, then `go %s "
                            "vendor`",
                            path, path, workspace->modules.work ? "work" : "mod");
    return load_message("no required module provides package %s: run `go get %s`", path, path);
}

// What precedes the last "internal" of a path, without its slash; NULL if it has none.
static Name internal_parent(Name path) {
    for (; strchr(path, '/') && path != path_directory(path); path = path_directory(path))
        if (strcmp(path_base(path), "internal") == 0)
            return path_directory(path);
    return strcmp(path, "internal") == 0 ? name_of("") : NULL;
}

static bool may_see(const Package *from, const Package *package) {
    Name parent = internal_parent(package->path);
    const Package *viewer = package_home(from);
    return !parent || (*parent && path_within(parent, viewer->path)) ||
           path_within(internal_parent(package->directory), viewer->directory);
}

// The Go root has no cycles, and no module of the cache can be edited into one.
static bool may_close_cycle(const Entry *entry) {
    return entry && !entry->is_fixed && entry->module && entry->module->kind == MODULE_LOCAL;
}

// Those of its imports outside tests that may lead back to it, on the heap.
static Entries local_imports(Entry *entry) {
    Entries imports = {0};
    entry_scan(entry, false);
    for (uint32_t i = 0; i < entry->sources.count; i++) {
        const SourceFile *source = &entry->sources.items[i];
        if (source->kind != SOURCE_GO || source->heading.exclusion)
            continue;
        for (uint32_t j = 0; j < source->heading.imports.count; j++) {
            Entry *imported =
                import_resolve(entry->package.workspace, entry, source->heading.imports.items[j]);
            if (may_close_cycle(imported))
                array_push(&imports, imported);
        }
    }
    return imports;
}

static bool is_acyclic(Entry *entry) {
    uint32_t epoch = entry->package.workspace->epoch;
    if (entry->cycle_epoch == epoch)
        return entry->is_acyclic;
    entry->cycle_epoch = epoch;
    entry->is_acyclic = false; // as whoever comes back to it on this walk should find
    Entries imports = local_imports(entry);
    bool all_are = true;
    for (uint32_t i = 0; i < imports.count; i++)
        all_are &= is_acyclic(imports.items[i]);
    array_free(&imports);
    entry->is_acyclic = all_are;
    return all_are;
}

// The chain of imports from `entry` to `goal`, or NULL.
static Name find_chain(Entry *entry, const Entry *goal, Map *visited) {
    if (entry == goal)
        return goal->package.path;
    if (map_get(visited, entry))
        return NULL;
    map_put(visited, entry, entry);
    Entries imports = local_imports(entry);
    Name rest = NULL;
    for (uint32_t i = 0; i < imports.count && !rest; i++)
        rest = find_chain(imports.items[i], goal, visited);
    array_free(&imports);
    return rest ? load_message("%s imports %s", entry->package.path, rest) : NULL;
}

static bool imports_outside_tests(const Entry *entry, Name path) {
    for (uint32_t i = 0; i < entry->sources.count; i++)
        if (entry->sources.items[i].kind == SOURCE_GO &&
            heading_imports(&entry->sources.items[i].heading, path))
            return true;
    return false;
}

static Name describe_cycle(Entry *from, Entry *imported, Name path) {
    if (!may_close_cycle(from) || !may_close_cycle(imported))
        return NULL;
    bool is_in_test = !imports_outside_tests(from, path);
    if (!is_in_test && is_acyclic(imported))
        return NULL;
    Map visited = {0};
    Name chain = find_chain(imported, from, &visited);
    map_free(&visited);
    if (!chain)
        return NULL;
    return load_message("import cycle not allowed%s: %s imports %s", is_in_test ? " in test" : "",
                        from->package.path, chain);
}

static Name describe_refusal(Entry *from, Entry *imported, Name path) {
    if (!may_see(&from->package, &imported->package))
        return load_message("use of internal package %s not allowed", path);
    Name cycle = describe_cycle(from, imported, path);
    if (cycle)
        return cycle;
    const Package *package = package_read(&imported->package);
    if (from->package.tested == package || package->error)
        return NULL;
    if (!package->files.count)
        return load_message("no non-test Go files in %s", package->directory);
    if (strcmp(package->name, "main") == 0)
        return load_message("%s is a program, not an importable package", path);
    return NULL;
}

static Package *failed_import(Workspace *workspace, Name path, Name message) {
    Name key = load_message("%s %s", path, message);
    Entry *entry = map_get(&workspace->failures, key);
    if (!entry) {
        entry = entry_create(workspace, path, NULL);
        entry->package.path = path;
        entry->package.error = message;
        entry->is_fixed = entry->is_read = entry->are_tests_read = true;
        map_put(&workspace->failures, key, entry);
    }
    return &entry->package;
}

Package *package_import(Package *from, Name path) {
    Workspace *workspace = from->workspace;
    Entry *imported = import_resolve(workspace, entry_of(from), path);
    Name failure = imported ? describe_refusal(entry_of(from), imported, path)
                            : import_describe_failure(workspace, entry_of(from), path);
    return imported && !failure ? &imported->package : failed_import(workspace, path, failure);
}
