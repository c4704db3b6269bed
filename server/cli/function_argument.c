#include "cli/function_argument.h"

#include <ctype.h>
#include <string.h>

#include "base/os/file.h"
#include "base/os/path.h"

// Whether a dot and what follows it end a package's path, as in "gopkg.in/yaml.v3".
static bool continues_path(const char *dot) {
    size_t size = strcspn(dot + 1, ".");
    bool is_version = dot[1] == 'v' && size > 1 && strspn(dot + 2, "0123456789") == size - 1;
    return dot[1 + size] == '.' && (is_version || text_is((Text){dot + 1, size}, "go"));
}

const char *function_argument(Arena *arena, const char *argument, const char **name) {
    const char *base = path_base(argument);
    const char *dot = strchr(base, '.');
    while (dot && continues_path(dot))
        dot = strchr(dot + 1, '.');
    bool is_method = *base == '(' || (base == argument && isupper((unsigned char)*base));
    if (!dot || is_method) {
        *name = base;
        return base == argument ? "."
                                : text_copy(arena, (Text){argument, (size_t)(base - argument)});
    }
    *name = dot + 1;
    const char *package = text_copy(arena, (Text){argument, (size_t)(dot - argument)});
    if (base > argument)
        return package;
    // A bare name may be that of this folder's package, or of a folder in it.
    if (!*package || strcmp(package, "main") == 0 ||
        strcmp(package, path_base(path_current())) == 0)
        return ".";
    return file_status(package).kind == FILE_DIRECTORY ? arena_printf(arena, "./%s", package)
                                                       : package;
}

bool argument_names_function(const char *argument) {
    const char *base = path_base(argument);
    const char *dot = strrchr(base, '.');
    if (strstr(argument, "...") || file_status(argument).kind != FILE_MISSING)
        return false;
    if (!dot)
        return base == argument && isupper((unsigned char)*base);
    bool is_version = dot[1] == 'v' && dot[2] && !dot[2 + strspn(dot + 2, "0123456789")];
    return dot[1] && !is_version && strcmp(dot, ".go") != 0 && strcmp(dot, ".mlir") != 0;
}
