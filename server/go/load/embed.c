#include "go/load/embed.h"

#include <string.h>

#include "base/os/file.h"
#include "base/os/path.h"
#include "go/load/glob.h"

typedef struct Matching {
    Arena *arena;
    Name directory;
    bool takes_hidden; // the pattern starts with `all:`
    EmbeddedFiles *files;
    uint32_t count; // of this pattern's files; it need not be exact past two
    const char *fault;
} Matching;

static bool is_valid_pattern(const char *pattern) {
    Text rest = text_of(pattern);
    if (text_ends_with(rest, "/") || text_ends_with(rest, "\\"))
        return false;
    do {
        Text part = text_cut(&rest, '/');
        if (part.size == 0 || text_is(part, ".") || text_is(part, ".."))
            return false;
    } while (rest.size > 0);
    return true;
}

// What cannot be part of a module.
static bool is_invalid_name(const char *name) {
    static const char *const repositories[] = {".bzr", ".git", ".hg", ".svn"};
    for (size_t i = 0; i < COUNT_OF(repositories); i++)
        if (strcmp(name, repositories[i]) == 0)
            return true;
    return strpbrk(name, "\"'*<>?`|\\:") != NULL;
}

static bool is_module(Name directory) {
    return file_status(path_join(directory, "go.mod")).kind != FILE_MISSING;
}

static void add_file(Matching *matching, Name path) {
    EmbeddedFiles *files = matching->files;
    matching->count++;
    files->has_several |= files->first && files->first != path;
    files->first = files->first ? files->first : path;
}

// Stops at the second file, after which no answer changes.
static void add_folder(Matching *matching, Name directory, uint32_t enough) {
    Strings names = {0};
    file_list(matching->arena, directory, &names);
    for (uint32_t i = 0; i < names.count && matching->count < enough; i++) {
        const char *name = names.items[i];
        if (is_invalid_name(name) || (!matching->takes_hidden && strchr("._", name[0])))
            continue;
        Name path = path_join(directory, name);
        FileKind kind = file_status(path).kind;
        if (path_resolve(path) != path_join(path_real(directory), name))
            continue; // a link
        if (kind == FILE_REGULAR)
            add_file(matching, path);
        else if (kind == FILE_DIRECTORY && !is_module(path))
            add_folder(matching, path, enough);
    }
}

static const char *location_fault(const Matching *matching, Name path) {
    for (Name at = path; at != matching->directory; at = path_directory(at)) {
        if (is_module(at))
            return "in different module";
        if (is_invalid_name(path_base(at)))
            return arena_printf(matching->arena, "%s %s",
                                at == path ? "invalid name" : "in invalid directory",
                                path_base(at));
    }
    return NULL;
}

static void add_match(Matching *matching, Name path) {
    FileKind kind = file_status(path).kind;
    if (kind == FILE_MISSING)
        return;
    const char *fault = location_fault(matching, path);
    uint32_t count = matching->count;
    if (kind == FILE_DIRECTORY)
        add_folder(matching, path, count + 2);
    else
        add_file(matching, path);
    if (!fault && matching->count == count)
        fault = "contains no embeddable files";
    if (fault)
        matching->fault = arena_printf(matching->arena, "cannot embed %s %s: %s",
                                       kind == FILE_DIRECTORY ? "directory" : "file",
                                       path_within(matching->directory, path), fault);
}

static void expand(Matching *matching, Name path, Text pattern) {
    if (pattern.size == 0) {
        add_match(matching, path);
        return;
    }
    const char *part = text_copy(matching->arena, text_cut(&pattern, '/'));
    if (!strpbrk(part, "*?[\\")) {
        expand(matching, path_join(path, part), pattern);
        return;
    }
    Strings names = {0};
    file_list(matching->arena, path, &names);
    for (uint32_t i = 0; i < names.count && !matching->fault; i++)
        if (glob_matches(text_of(part), text_of(names.items[i])))
            expand(matching, path_join(path, names.items[i]), pattern);
}

const char *embed_match(Arena *arena, Name directory, const char *pattern, EmbeddedFiles *files) {
    Text glob = text_of(pattern);
    Matching matching = {arena, directory, text_skip(&glob, "all:"), files, 0, NULL};
    if (!is_valid_pattern(glob.data))
        return "invalid pattern syntax";
    expand(&matching, directory, glob);
    return matching.fault || matching.count > 0 ? matching.fault : "no matching files found";
}
