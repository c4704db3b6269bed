// The `//go:` comments of a file, and what the compiler would attach each to.
#pragma once

#include "go/syntax/source.h"

typedef enum DirectivePlace {
    DIRECTIVE_AFTER_CODE, // on a line that has something before it
    DIRECTIVE_ON_FILE,    // before the package clause
    DIRECTIVE_ON_FUNCTION,
    DIRECTIVE_ON_VARIABLE,
    DIRECTIVE_ELSEWHERE,
} DirectivePlace;

// Its texts borrow the file's.
typedef struct GoDirective {
    Span span;      // in the file, from `go:` on
    Text verb;      // what follows `go:`, up to a space
    Text arguments; // what follows that space; its `data` is NULL if there is none
    DirectivePlace place;
    GoDecl *decl;    // that it stands in or before, or NULL
    const Ast *spec; // with DIRECTIVE_ON_VARIABLE, the AST_VALUE_SPEC
} GoDirective;

typedef Array(GoDirective) GoDirectives;

// In source order. It reads only the declarations that hold one.
GoDirectives go_file_directives(Arena *arena, GoFile *file);
// Removes the first word from `text`, and returns it; empty if there is none.
Text directive_next_word(Text *text);
