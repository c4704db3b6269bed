#include "go/load/inclusion.h"

#include <ctype.h>

#include "base/os/path.h"
#include "go/load/constraint.h"
#include "go/load/entry.h"
#include "go/load/platform.h"

enum {
    TAG_LIMIT = 4 // each choice of them is tried
};

typedef struct Search {
    const Environment *environment;
    const char *file_name;
    Text header;
    Map tags; // those that hold, but for the target's
    Name free_tags[TAG_LIMIT];
    uint32_t free_count;
} Search;

static bool is_of_target(Text tag) {
    return platform_is_os(tag) || platform_is_arch(tag) || text_is(tag, "unix");
}

// By custom, `ignore` and `tools` mark files that are never built.
static bool is_users_choice(Text tag) {
    static const char *const others[] = {"ignore", "tools", "cgo", "gc", "gccgo"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (text_is(tag, others[i]))
            return false;
    return tag.size > 0 && !is_of_target(tag) && !text_find(tag, text_of("."));
}

static void note_free_tag(Search *search, Text word) {
    if (!is_users_choice(word) || search->free_count == TAG_LIMIT)
        return;
    Name tag = name_intern(word);
    for (uint32_t i = 0; i < search->free_count; i++)
        if (search->free_tags[i] == tag)
            return;
    if (!map_get(&search->tags, tag))
        search->free_tags[search->free_count++] = tag;
}

static void find_free_tags(Search *search, Text line) {
    const char *marker = text_find(line, text_of("build"));
    size_t start = marker ? (size_t)(marker - line.data) + strlen("build") : line.size;
    for (size_t end = start; start < line.size; start = ++end) {
        while (end < line.size && !isspace((uint8_t)line.data[end]) &&
               !strchr("!&|(),", line.data[end]))
            end++;
        note_free_tag(search, text_slice(line, start, end));
    }
}

static void set_target(Search *search, Name os, Name arch, bool holds) {
    const char *tags[] = {os, arch, platform_is_unix(os) ? "unix" : NULL, platform_parent_os(os)};
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        if (tags[i])
            map_put(&search->tags, name_of(tags[i]), holds ? search : NULL);
}

static bool admits(Search *search, Name os, Name arch, Inclusion *found) {
    if (!platform_exists(os, arch))
        return false;
    set_target(search, os, arch, true);
    bool does = constraint_allows_name(&search->tags, search->file_name) &&
                constraint_of(&search->tags, search->header).applies == APPLIES_YES;
    set_target(search, os, arch, false);
    *found = (Inclusion){os, arch, NULL};
    return does;
}

static bool admits_on(Search *search, Name os, Inclusion *found) {
    if (admits(search, os, search->environment->target.arch, found) ||
        admits(search, os, name_of("amd64"), found))
        return true;
    for (Text arches = text_of(platform_arches(os) ? platform_arches(os) : ""); arches.size > 0;)
        if (admits(search, os, name_intern(text_cut(&arches, ' ')), found))
            return true;
    return false;
}

static bool find_target(Search *search, Inclusion *found) {
    const Target *present = &search->environment->target;
    if (admits(search, present->os, present->arch, found))
        return true;
    for (size_t i = 0; platform_os_at(i); i++)
        if (admits(search, name_of(platform_os_at(i)), present->arch, found))
            return true;
    if (admits_on(search, present->os, found))
        return true;
    for (size_t i = 0; platform_os_at(i); i++)
        if (admits_on(search, name_of(platform_os_at(i)), found))
            return true;
    return false;
}

static Name list_tags(const Search *search, uint32_t choice) {
    Buffer list = {0};
    buffer_add(&list, search->environment->user_tags);
    for (uint32_t i = 0; i < search->free_count; i++)
        if (choice >> i & 1)
            buffer_printf(&list, "%s%s", list.size > 0 ? "," : "", search->free_tags[i]);
    Name tags = choice ? name_intern(buffer_text(&list)) : NULL;
    buffer_free(&list);
    return tags;
}

bool inclusion_find(const GoFile *file, Inclusion *found) {
    Search search = {.environment = workspace_modules(file->package->workspace)->environment,
                     .file_name = path_base(file->path)};
    const Map *present = &search.environment->tags;
    Constraint constraint = constraint_of(present, file->text);
    if (constraint.applies != APPLIES_NO && constraint_allows_name(present, search.file_name))
        return false;
    search.header = text_slice(file->text, 0, constraint.header);
    for (const MapEntry *tag = NULL; (tag = map_next(present, tag));)
        if (!is_of_target(text_of(tag->key)))
            map_put(&search.tags, tag->key, &search);
    find_free_tags(&search, constraint.line);
    bool is_found = false;
    for (uint32_t choice = 0; !is_found && choice < 1U << search.free_count; choice++) {
        for (uint32_t i = 0; i < search.free_count; i++)
            map_put(&search.tags, search.free_tags[i], choice >> i & 1 ? &search : NULL);
        is_found = find_target(&search, found);
        found->tags = is_found ? list_tags(&search, choice) : NULL;
    }
    map_free(&search.tags);
    return is_found;
}

bool inclusion_is_common(Inclusion inclusion, const Target *present) {
    Name os = inclusion.os;
    Name arch = inclusion.arch;
    return (os == present->os || os == name_of("linux") || os == name_of("darwin") ||
            os == name_of("windows")) &&
           (arch == present->arch || arch == name_of("amd64") || arch == name_of("arm64"));
}

const char *workspace_describe_build(Arena *arena, const Workspace *workspace) {
    const Environment *own = &workspace->environment;
    return arena_printf(arena, "%s/%s%s%s", own->target.os, own->target.arch,
                        *own->user_tags ? " with the tags " : "", own->user_tags);
}

void inclusion_mark_foreign(Workspace *workspace) {
    workspace->is_foreign = true;
}

bool package_is_foreign(const Package *package) {
    return package->workspace->is_foreign;
}
