#include "base/os/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/os/request.h"
#include "base/os/system.h"

#define SEPARATORS (SYSTEM_IS_WINDOWS ? "/\\" : "/")

enum {
    LONGEST_PATH = 4096
};

static bool is_separator(char byte) {
    return byte == '/' || (SYSTEM_IS_WINDOWS && byte == '\\');
}

// The size of "/", "C:/" or "//server/share" at the start; 0 for a relative path.
static size_t root_size(const char *path) {
    if (SYSTEM_IS_WINDOWS && isalpha((unsigned char)path[0]) && path[1] == ':' &&
        is_separator(path[2]))
        return strlen("C:/");
    if (SYSTEM_IS_WINDOWS && is_separator(path[0]) && is_separator(path[1]) && path[2] &&
        !is_separator(path[2])) {
        size_t server = 2 + strcspn(path + 2, SEPARATORS);
        return path[server] ? server + 1 + strcspn(path + server + 1, SEPARATORS) : server;
    }
    return is_separator(path[0]);
}

bool path_is_absolute(const char *path) {
    return root_size(path) > 0;
}

bool path_is_explicit(const char *path) {
    Text first = {path, strcspn(path, SEPARATORS)};
    return path_is_absolute(path) || text_is(first, ".") || text_is(first, "..");
}

// Removes the last part of `clean`, unless there is none that ".." can undo.
static bool remove_last_part(Buffer *clean, size_t root) {
    size_t start = clean->size;
    while (start > root && clean->data[start - 1] != '/')
        start--;
    Text last = text_slice(buffer_text(clean), start, clean->size);
    if (!last.size || text_is(last, ".."))
        return false;
    clean->size = start > root ? start - 1 : start;
    return true;
}

// `clean` starts with a root of that size.
static void add_parts(Buffer *clean, size_t root, const char *path) {
    while (*path) {
        Text part = {path, strcspn(path, SEPARATORS)};
        path += part.size + (path[part.size] != '\0');
        if (!part.size || text_is(part, "."))
            continue;
        if (text_is(part, "..") && (remove_last_part(clean, root) || root))
            continue;
        if (clean->size && clean->data[clean->size - 1] != '/')
            buffer_add_byte(clean, '/');
        buffer_add_text(clean, part);
    }
}

static Name finish(Buffer *path) {
    Name name = path->size ? name_intern(buffer_text(path)) : name_of(".");
    buffer_free(path);
    return name;
}

static void add_root(Buffer *clean, const char *path, size_t root) {
    for (size_t i = 0; i < root; i++)
        buffer_add_byte(clean, (char)(is_separator(path[i]) ? '/'
                                      : i == 0              ? toupper((unsigned char)path[i])
                                                            : path[i]));
}

Name path_join(const char *directory, const char *path) {
    bool stands_alone = path_is_absolute(path);
    const char *first = stands_alone ? path : directory;
    size_t root = root_size(first);
    Buffer clean = {0};
    add_root(&clean, first, root);
    add_parts(&clean, root, first + root);
    if (!stands_alone)
        add_parts(&clean, root, path);
    return finish(&clean);
}

Name path_directory(const char *path) {
    size_t root = root_size(path);
    const char *slash = strrchr(path + root, '/');
    if (!slash && !root)
        return name_of(".");
    return name_intern((Text){path, slash ? (size_t)(slash - path) : root});
}

const char *path_base(const char *path) {
    const char *base = path + strlen(path);
    while (base > path && !is_separator(base[-1]))
        base--;
    return base;
}

const char *path_within(const char *directory, const char *path) {
    size_t size = strlen(directory);
    if (strncmp(directory, path, size) != 0)
        return NULL;
    if (!path[size] || (size && directory[size - 1] == '/'))
        return path + size;
    return path[size] == '/' ? path + size + 1 : NULL;
}

Name path_relative(const char *directory, const char *path) {
    size_t root = root_size(path);
    if (!root || root != root_size(directory) || strncmp(directory, path, root) != 0)
        return name_of(path);
    Buffer way = {0};
    const char *rest = NULL;
    for (; !(rest = path_within(directory, path)); directory = path_directory(directory))
        buffer_add(&way, way.size ? "/.." : "..");
    add_parts(&way, 0, rest);
    return finish(&way);
}

// On Windows an entry is in quotes if it holds a semicolon.
Name path_take_from_list(Text *list) {
    if (!SYSTEM_IS_WINDOWS || !text_skip(list, "\""))
        return name_intern(text_cut(list, SYSTEM_IS_WINDOWS ? ';' : ':'));
    Name quoted = name_intern(text_cut(list, '"'));
    text_cut(list, ';');
    return quoted;
}

Name path_current(void) {
    char spelling[LONGEST_PATH];
    size_t size = sizeof spelling;
    Name physical = path_join("/", uv_cwd(spelling, &size) == 0 ? spelling : "/");
    const char *logical = getenv("PWD");
    if (!SYSTEM_IS_WINDOWS && logical && path_is_absolute(logical)) {
        Name clean = path_join("/", logical);
        if (path_resolve(clean) == physical)
            return path_as_stored(clean);
    }
    return path_as_stored(physical);
}

Name path_absolute(const char *path) {
    // On Windows, "/a" lies on the drive of the working directory.
    if (SYSTEM_IS_WINDOWS && root_size(path) == 1) {
        Name current = path_current();
        return path_as_stored(
            path_join(name_intern((Text){current, root_size(current)}), path + 1));
    }
    return path_as_stored(path_join(path_is_absolute(path) ? "/" : path_current(), path));
}

static bool differ_only_in_case(Text left, Text right) {
    while (left.size && right.size)
        if (utf8proc_tolower(text_take_character(&left)) !=
            utf8proc_tolower(text_take_character(&right)))
            return false;
    return !left.size && !right.size;
}

// A link, or a file that does not exist, keeps the name that it was given.
Name path_as_stored(Name path) {
    if (!DISK_IGNORES_CASE || path == path_directory(path))
        return path;
    Name real = path_resolve(path);
    if (real && differ_only_in_case(text_of(real), text_of(path)))
        return real;
    const char *base = path_base(path);
    if (real && differ_only_in_case(text_of(path_base(real)), text_of(base)))
        base = path_base(real);
    return path_join(path_as_stored(path_directory(path)), base);
}

Name path_resolve(const char *path) {
    uv_fs_t request;
    int result = uv_fs_realpath(NULL, &request, path, NULL);
    Name real = result == 0 ? path_join("/", request.ptr) : NULL;
    request_done(&request, result);
    return real;
}

Name path_real(const char *path) {
    Name real = path_resolve(path);
    if (real || !strchr(path, '/') || strlen(path) == root_size(path))
        return real ? real : name_of(path);
    return path_join(path_real(path_directory(path)), path_base(path));
}
