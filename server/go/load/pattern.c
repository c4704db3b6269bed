// Command-line targets: files, and package patterns as `go help packages` describes them.
#include <errno.h>
#include <string.h>

#include "base/os/path.h"
#include "go/load/entry.h"

typedef struct Matcher {
    Workspace *workspace;
    Name directory;
    Strings targets;
    Matches *matches;
    Map matched; // a set of Packages and GoFiles
    Map groups;  // the Entry of the named files, by folder
    Buffer *error;
} Matcher;

static void add_match(Matcher *matcher, Package *package, GoFile *file) {
    void *key = file ? (void *)file : (void *)package;
    if (map_get(&matcher->matched, key))
        return;
    map_put(&matcher->matched, key, key);
    array_push(matcher->matches, ((Match){.package = package, .file = file}));
}

// A test file stays, because the caller may take its package without the tests.
static void drop_files_of_matched_packages(const Matcher *matcher) {
    Matches *matches = matcher->matches;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < matches->count; i++) {
        Match match = matches->items[i];
        const Package *owner = package_home(match.package);
        match.is_test_of_match = match.file && map_get(&matcher->matched, owner);
        if (!match.is_test_of_match || match.file->is_test)
            matches->items[kept++] = match;
    }
    matches->count = kept;
}

// Each "..." stands for any text, and a final "/..." for nothing too.
static bool matches_pattern(Text pattern, Text path) {
    const char *dots = text_find(pattern, text_of("..."));
    if (!dots)
        return text_equal(pattern, path);
    Text literal = {pattern.data, (size_t)(dots - pattern.data)};
    Text rest = text_slice(pattern, literal.size + strlen("..."), pattern.size);
    if (!rest.size && text_ends_with(literal, "/") &&
        text_equal(text_slice(literal, 0, literal.size - 1), path))
        return true;
    if (path.size < literal.size || !text_equal(text_slice(path, 0, literal.size), literal))
        return false;
    for (size_t start = literal.size; start <= path.size; start++)
        if (matches_pattern(rest, text_slice(path, start, path.size)))
            return true;
    return false;
}

// The part of a pattern before the element with its first wildcard; "." if there is none.
static Name literal_prefix(const char *pattern) {
    const char *dots = strstr(pattern, "...");
    return dots ? path_directory(name_intern((Text){pattern, (size_t)(dots - pattern)}))
                : name_of(pattern);
}

// A target may be spelled in another case than the disk has.
static Name locate(Name directory, const char *target) {
    return path_as_stored(path_join(directory, target));
}

static bool is_file(const Overlays *overlays, Name directory, const char *target) {
    return text_ends_with(text_of(target), ".go") &&
           overlays_kind(overlays, path_join(directory, target)) == FILE_REGULAR;
}

Name workspace_target_directory(const Overlays *overlays, Name directory, const char *target) {
    if (is_file(overlays, directory, target))
        return path_directory(locate(directory, target));
    Name clean = path_join("", target);
    return path_is_explicit(target) ? locate(directory, literal_prefix(clean)) : directory;
}

static void keep_matching(Entries *found, const char *pattern, bool by_directory) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        const Package *package = &found->items[i]->package;
        if (found->items[i]->listing_error ||
            matches_pattern(text_of(pattern),
                            text_of(by_directory ? package->directory : package->path)))
            found->items[kept++] = found->items[i];
    }
    found->count = kept;
}

static void find_below_folder(Workspace *workspace, Name pattern, Entries *found) {
    const Modules *modules = &workspace->modules;
    Name start = literal_prefix(pattern);
    if (!modules->work || modules_owner(modules, start)) {
        walk_packages(workspace, start, false, found);
    } else {
        for (uint32_t i = 0; i < modules->main_count; i++)
            if (path_within(start, modules->all.items[i]->directory))
                walk_packages(workspace, modules->all.items[i]->directory, false, found);
    }
    keep_matching(found, pattern, true);
}

static void find_below_path(Workspace *workspace, const char *pattern, Entries *found) {
    Name prefix = literal_prefix(pattern);
    for (uint32_t i = 0; i < workspace->modules.all.count; i++) {
        const Module *module = workspace->modules.all.items[i];
        bool is_below = strcmp(prefix, ".") == 0 || path_within(prefix, module->path);
        const char *rest = *module->path ? path_within(module->path, prefix) : prefix;
        if (is_below)
            rest = "";
        if (rest)
            walk_packages(workspace, path_join(module->directory, rest), false, found);
    }
    keep_matching(found, pattern, false);
}

// Returns false if the target is no word for a set of packages.
static bool find_named_set(Workspace *workspace, const char *target, Entries *found) {
    if (strcmp(target, "cmd") == 0) {
        const Module *module = map_get(&workspace->modules.by_path, name_of("cmd"));
        if (module)
            walk_packages(workspace, module->directory, true, found);
        return true;
    }
    bool is_std = strcmp(target, "std") == 0;
    if (!is_std && strcmp(target, "all") != 0 && strcmp(target, "work") != 0)
        return false;
    const Entries *known =
        is_std ? workspace_standard_packages(workspace) : workspace_main_packages(workspace);
    for (uint32_t i = 0; i < known->count; i++)
        array_push(found, known->items[i]);
    if (strcmp(target, "all") == 0)
        entries_add_imports(found, true, true);
    return true;
}

static Name describe_unknown(const Matcher *matcher, const char *target) {
    Workspace *workspace = matcher->workspace;
    FileKind kind = overlays_kind(workspace->watch.overlays, path_join(matcher->directory, target));
    if (kind == FILE_DIRECTORY)
        return load_message("%s is no import path: write ./%s for the folder", target, target);
    if (kind != FILE_MISSING)
        return load_message("%s is not a Go file: name a .go file, a folder or a package", target);
    if (path_is_explicit(target) || text_ends_with(text_of(target), ".go"))
        return load_message("%s: no such file or folder; check the path", target);
    return import_describe_failure(workspace, NULL, name_of(target));
}

static bool match_package(Matcher *matcher, const char *target) {
    Workspace *workspace = matcher->workspace;
    Name path = locate(matcher->directory, target);
    Entry *entry = NULL;
    if (!path_is_explicit(target))
        entry = import_resolve(workspace, NULL, path_join("", target));
    else if (overlays_kind(workspace->watch.overlays, path) == FILE_DIRECTORY)
        entry = entry_at(workspace, path);
    if (entry && entry_is_package(entry)) {
        add_match(matcher, &entry->package, NULL);
        return true;
    }
    buffer_add(matcher->error,
               entry ? entry_describe_emptiness(entry) : describe_unknown(matcher, target));
    if (entry && !entry->has_go_files)
        buffer_printf(matcher->error, ": write %s for the packages below it",
                      strcmp(target, ".") == 0 ? "./..." : load_message("%s/...", target));
    return false;
}

static bool match_pattern(Matcher *matcher, const char *target) {
    Workspace *workspace = matcher->workspace;
    Entries found = {0};
    if (strstr(target, "...") && path_is_explicit(target))
        find_below_folder(workspace, locate(matcher->directory, target), &found);
    else if (strstr(target, "..."))
        find_below_path(workspace, target, &found);
    else if (!find_named_set(workspace, target, &found))
        return match_package(matcher, target);
    entries_sort(&found);
    for (uint32_t i = 0; i < found.count; i++)
        add_match(matcher, &found.items[i]->package, NULL);
    bool has_any = found.count;
    array_free(&found);
    if (has_any)
        return true;
    buffer_printf(matcher->error, "%s matches no packages", target);
    if (!workspace->environment.goroot && !path_is_explicit(target))
        buffer_printf(matcher->error, ". %s", workspace->environment.missing_goroot);
    else if (!workspace->modules.root)
        buffer_add(matcher->error, ": run this in a module's folder, where its go.mod is");
    return false;
}

// The package of all the targets that are files of that folder.
static Entry *group_of(Matcher *matcher, Name folder) {
    Entry *group = map_get(&matcher->groups, folder);
    if (group)
        return group;
    Strings paths = {0};
    Map seen = {0};
    for (uint32_t i = 0; i < matcher->targets.count; i++) {
        Name path = locate(matcher->directory, matcher->targets.items[i]);
        if (path_directory(path) != folder || map_get(&seen, path) ||
            !is_file(matcher->workspace->watch.overlays, folder, path))
            continue;
        map_put(&seen, path, matcher);
        array_push(&paths, path);
    }
    group = entry_of_files(matcher->workspace, folder, paths);
    array_free(&paths);
    map_free(&seen);
    package_load_tests(&group->package);
    group->is_pinned = entry_is_coherent(group);
    map_put(&matcher->groups, folder, group);
    return group;
}

static GoFile *find_file(Matcher *matcher, Name path) {
    if (modules_owner(&matcher->workspace->modules, path_directory(path)))
        return workspace_file(matcher->workspace, path);
    const Entry *group = group_of(matcher, path_directory(path));
    const SourceFile *source = group->is_pinned ? entry_find_source(group, path) : NULL;
    return source ? source->file : workspace_lone_file(matcher->workspace, path, NULL);
}

static bool match_file(Matcher *matcher, const char *target) {
    GoFile *file = find_file(matcher, locate(matcher->directory, target));
    if (!file) {
        buffer_printf(matcher->error, "cannot read %s: %s", target, strerror(errno));
        return false;
    }
    Package *package = file->package;
    entry_of(package_home(package))->is_pinned = true;
    add_match(matcher, package, file);
    return true;
}

bool workspace_match(Workspace *workspace, Name directory, Strings targets, Matches *matches,
                     Buffer *error) {
    if (workspace_error(workspace)) {
        buffer_add(error, workspace_error(workspace));
        return false;
    }
    Matcher matcher = {workspace, directory, targets, matches, .error = error};
    for (uint32_t i = 0; i < matches->count; i++) {
        Match known = matches->items[i];
        map_put(&matcher.matched, known.file ? (void *)known.file : (void *)known.package, matches);
    }
    bool is_fine = true;
    for (uint32_t i = 0; i < targets.count && is_fine; i++)
        is_fine = is_file(workspace->watch.overlays, directory, targets.items[i])
                      ? match_file(&matcher, targets.items[i])
                      : match_pattern(&matcher, targets.items[i]);
    drop_files_of_matched_packages(&matcher);
    map_free(&matcher.matched);
    map_free(&matcher.groups);
    return is_fine;
}
