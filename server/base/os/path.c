#include "base/os/path.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool path_is_absolute(const char *path) {
    return path[0] == '/';
}

// Removes the last part of `clean`, unless there is none that ".." can undo.
static bool remove_last_part(Buffer *clean) {
    size_t start = clean->size;
    while (start && clean->data[start - 1] != '/')
        start--;
    Text last = text_slice(buffer_text(clean), start, clean->size);
    if (!last.size || text_is(last, ".."))
        return false;
    clean->size = start > 1 ? start - 1 : start;
    return true;
}

static void add_parts(Buffer *clean, Text path) {
    while (path.size) {
        Text part = text_cut(&path, '/');
        bool is_root = text_is(buffer_text(clean), "/");
        if (!part.size || text_is(part, "."))
            continue;
        if (text_is(part, "..") && (is_root || remove_last_part(clean)))
            continue;
        if (clean->size && !is_root)
            buffer_add_byte(clean, '/');
        buffer_add_text(clean, part);
    }
}

static Name finish(Buffer *path) {
    Name name = path->size ? name_intern(buffer_text(path)) : name_of(".");
    buffer_free(path);
    return name;
}

Name path_join(const char *directory, const char *path) {
    Buffer clean = {0};
    buffer_add(&clean, path_is_absolute(path) || path_is_absolute(directory) ? "/" : "");
    if (!path_is_absolute(path))
        add_parts(&clean, text_of(directory));
    add_parts(&clean, text_of(path));
    return finish(&clean);
}

Name path_directory(const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return name_of(".");
    return name_intern((Text){path, slash == path ? 1 : (size_t)(slash - path)});
}

const char *path_base(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_within(const char *directory, const char *path) {
    size_t size = strlen(directory);
    if (strncmp(directory, path, size) != 0)
        return NULL;
    if (!path[size] || strcmp(directory, "/") == 0)
        return path + size;
    return path[size] == '/' ? path + size + 1 : NULL;
}

Name path_relative(const char *directory, const char *path) {
    if (!path_is_absolute(directory) || !path_is_absolute(path))
        return name_of(path);
    Buffer way = {0};
    const char *rest = NULL;
    for (; !(rest = path_within(directory, path)); directory = path_directory(directory))
        buffer_add(&way, way.size ? "/.." : "..");
    add_parts(&way, text_of(rest));
    return finish(&way);
}

Name path_current(void) {
    char physical[PATH_MAX];
    if (!getcwd(physical, sizeof physical))
        return name_of("/");
    const char *logical = getenv("PWD");
    if (logical && path_is_absolute(logical)) {
        Name clean = path_join("/", logical);
        if (path_resolve(clean) == name_of(physical))
            return clean;
    }
    return name_of(physical);
}

Name path_absolute(const char *path) {
    return path_join(path_is_absolute(path) ? "/" : path_current(), path);
}

Name path_resolve(const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? name_of(resolved) : NULL;
}

Name path_real(const char *path) {
    Name real = path_resolve(path);
    if (real || !strchr(path, '/') || strcmp(path, "/") == 0)
        return real ? real : name_of(path);
    return path_join(path_real(path_directory(path)), path_base(path));
}
