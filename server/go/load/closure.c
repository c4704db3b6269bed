#include "go/load/closure.h"

#include "go/load/entry.h"

static void add_imports(Entry *entry, bool tests, Map *seen, Entries *found, Name *absence) {
    Workspace *workspace = entry->package.workspace;
    entry_scan(entry, tests);
    for (uint32_t i = 0; i < entry->sources.count; i++) {
        const SourceFile *source = &entry->sources.items[i];
        if (source->heading.exclusion || (source->kind == SOURCE_TEST && !tests))
            continue;
        for (uint32_t j = 0; j < source->heading.imports.count; j++) {
            Name path = source->heading.imports.items[j];
            Entry *imported = import_resolve(workspace, entry, path);
            if (!imported && !*absence)
                *absence = import_describe_absence(workspace, entry, path);
            if (!imported || map_get(seen, imported))
                continue;
            map_put(seen, imported, imported);
            array_push(found, imported);
        }
    }
}

Name entries_add_imports(Entries *found, bool tests, bool follows_standard) {
    Map seen = {0};
    Name absence = NULL;
    uint32_t given = found->count;
    for (uint32_t i = 0; i < given; i++)
        map_put(&seen, found->items[i], found);
    for (uint32_t i = 0; i < found->count; i++)
        if (follows_standard || !found->items[i]->package.is_standard)
            add_imports(found->items[i], tests && i < given, &seen, found, &absence);
    map_free(&seen);
    return absence;
}

const char *matches_absent_module(Matches matches, bool tests) {
    Entries found = {0};
    for (uint32_t i = 0; i < matches.count; i++) {
        Package *package = matches.items[i].package;
        array_push(&found, entry_of(package_home(package)));
    }
    Name absence = entries_add_imports(&found, tests, false);
    array_free(&found);
    return absence;
}

const char *pattern_absent_module(Workspace *workspace, const char *pattern) {
    return import_describe_absence(workspace, NULL, name_of(pattern));
}
