#include "cli/function_target.h"

#include <stdlib.h>
#include <string.h>

#include "cli/function_argument.h"

// Reads FILE:LINE, or FILE:LINE:COLUMN as compilers print it. NULL for anything else.
static const char *parse_place(Arena *arena, const char *argument, FunctionTarget *function) {
    for (const char *colon = strchr(argument, ':'); colon; colon = strchr(colon + 1, ':')) {
        size_t size = strlen(colon + 1);
        if (size > 0 && strspn(colon + 1, "0123456789:") == size) {
            unsigned long line = strtoul(colon + 1, NULL, 10);
            function->line = line < UINT32_MAX ? (uint32_t)line : UINT32_MAX;
            return text_copy(arena, (Text){argument, (size_t)(colon - argument)});
        }
    }
    return NULL;
}

FunctionTarget function_target_parse(Arena *arena, const char *argument) {
    FunctionTarget function = {0};
    function.target = parse_place(arena, argument, &function);
    if (!function.target)
        function.target = function_argument(arena, argument, &function.name);
    return function;
}
