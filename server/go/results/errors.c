#include "go/results/errors.h"

#include <string.h>

#include "go/load/workspace.h"
#include "go/results/frames.h"
#include "go/toolchain/answer.h"
#include "go/types/check.h"

// A toolchain newer than inlens knows may accept what inlens takes for an error.
static bool is_unsure(const GoFile *file) {
    return file->package && file->package->target->coverage == COVERAGE_TOO_NEW;
}

// Whether the compiler has accepted the file's package, or has listed its errors.
static bool is_judged(const GoFile *file) {
    const Compiled *compiled = answer_compiled(file);
    return compiled && (!compiled->fault || compiled->errors.count > 0);
}

static const char *unconfirmed(Arena *arena, const char *message) {
    return arena_printf(arena, "unconfirmed, as the toolchain is newer than go1.%d: %s",
                        NEWEST_MODELLED_GO, message);
}

static void add_errors(Arena *arena, const GoFile *file, GoErrors errors, const char *code,
                       Diagnostics *diagnostics) {
    if (is_unsure(file) && is_judged(file))
        return;
    for (uint32_t i = 0; i < errors.count; i++) {
        const char *message = is_unsure(file) ? unconfirmed(arena, errors.items[i].message)
                                              : text_copy(arena, text_of(errors.items[i].message));
        Diagnostic diagnostic = {
            .span = errors.items[i].span,
            .severity = is_unsure(file) ? SEVERITY_WARNING : SEVERITY_ERROR,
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
    add_errors(arena, file, errors, "syntax", diagnostics);
}

void errors_of_types(Arena *arena, GoFile *file, Diagnostics *diagnostics) {
    // A file that is left out of its package would seem to lack all that the package declares.
    // A program under `//go:build ignore` is whole.
    bool is_fragment = workspace_exclusion(file) && file->package_name != name_of("main");
    if (is_fragment || workspace_error(file->package->workspace))
        return;
    GoErrors errors = {0};
    check_file(file, arena, &errors);
    if (errors.count == 0)
        frame_errors(arena, file, &errors);
    add_errors(arena, file, errors, "type", diagnostics);
}
