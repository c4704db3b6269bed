#include "go/results/errors.h"

#include <string.h>

#include "go/load/workspace.h"
#include "go/types/check.h"

static void add_errors(Arena *arena, GoErrors errors, const char *code, Diagnostics *diagnostics) {
    for (uint32_t i = 0; i < errors.count; i++) {
        const char *message = text_copy(arena, text_of(errors.items[i].message));
        Diagnostic diagnostic = {
            .span = errors.items[i].span,
            .severity = SEVERITY_ERROR,
            .code = code,
            .message = message,
            .unnecessary = strstr(message, " and not used") != NULL,
        };
        arena_push(arena, diagnostics, diagnostic);
    }
}

void errors_of_syntax(Arena *arena, GoFile *file, Diagnostics *diagnostics) {
    GoErrors errors = {0};
    go_file_syntax_errors(file, arena, &errors);
    add_errors(arena, errors, "syntax", diagnostics);
}

void errors_of_types(Arena *arena, GoFile *file, Diagnostics *diagnostics) {
    // A file that is left out of its package would seem to lack all that the package declares.
    // A program under `//go:build ignore` is whole.
    bool is_fragment = workspace_exclusion(file) && file->package_name != name_of("main");
    if (is_fragment || workspace_error(file->package->workspace))
        return;
    GoErrors errors = {0};
    check_file(file, arena, &errors);
    add_errors(arena, errors, "type", diagnostics);
}
