// The errors in a file's `//go:` directives. Private to the checker.
//
// A comment can change without outdating a declaration, so none of this is cached.
#pragma once

#include "go/syntax/directive.h"
#include "go/types/checker/generation.h"

typedef struct DirectiveCheck {
    GoFile *file;
    Arena *arena;
    GoErrors *errors;
} DirectiveCheck;

// Appends them, and one for each function whose body nothing provides.
void file_directive_errors(GoFile *file, Arena *arena, GoErrors *errors);

PRINTF_LIKE(3)
void directive_error(const DirectiveCheck *check, Span span, const char *format, ...);
bool file_has_import(const GoFile *file, const char *path);
// `embeds` are the `//go:embed` directives of one variable.
void check_embeds(const DirectiveCheck *check, GoDirectives embeds);
