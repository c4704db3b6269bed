#include "ide/uri.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/os/system.h"

void uri_add_escaped(Buffer *buffer, const char *path) {
    for (const char *next = path; *next; next++) {
        unsigned char byte = (unsigned char)*next;
        if (isalnum(byte) || strchr("/-._~", byte))
            buffer_add_byte(buffer, *next);
        else
            buffer_printf(buffer, "%%%02X", byte);
    }
}

static bool has_drive(const char *path) {
    return SYSTEM_IS_WINDOWS && isalpha((unsigned char)path[0]) && path[1] == ':';
}

void uri_add_path(Buffer *buffer, const char *path) {
    if (has_drive(path)) {
        buffer_printf(buffer, "file:///%c:", path[0]);
        path += strlen("C:");
    } else {
        bool has_server = SYSTEM_IS_WINDOWS && text_starts_with(text_of(path), "//");
        buffer_add(buffer, has_server ? "file:" : "file://");
    }
    uri_add_escaped(buffer, path);
}

char *uri_from_path(Arena *arena, const char *path) {
    Buffer uri = {0};
    uri_add_path(&uri, path);
    return buffer_finish(&uri, arena);
}

// NULL if it holds a zero byte.
static char *unescaped(Arena *arena, Text rest) {
    char *path = arena_allocate(arena, rest.size + 1);
    size_t size = 0;
    for (const char *next = rest.data; *next; next++) {
        if (*next == '%' && isxdigit((unsigned char)next[1]) && isxdigit((unsigned char)next[2])) {
            char digits[] = {next[1], next[2], '\0'};
            path[size++] = (char)strtol(digits, NULL, 16);
            next += 2;
        } else {
            path[size++] = *next;
        }
    }
    return strlen(path) == size ? path : NULL;
}

// VS Code sends file:///c%3A/a, and Neovim file:///C:/a.
char *uri_to_path(Arena *arena, const char *uri) {
    static const char scheme[] = "file:";
    if (strncasecmp(uri, scheme, strlen(scheme)) != 0)
        return NULL;
    Text whole = text_of(uri + strlen(scheme));
    Text rest = whole;
    if (text_skip(&rest, "//"))
        text_skip(&rest, "localhost");
    if (!text_starts_with(rest, "/")) {
        bool has_server = SYSTEM_IS_WINDOWS && rest.size && rest.size < whole.size;
        return has_server ? unescaped(arena, whole) : NULL;
    }
    char *path = unescaped(arena, rest);
    if (!path || !has_drive(path + 1))
        return path;
    return path[strlen("/C:")] ? path + 1 : arena_printf(arena, "%s/", path + 1);
}
