// A refactoring at work on a selection. Each has two steps, and table.c lists them all.
//
// `offer` runs whenever the cursor moves. It reads one declaration and gives a title, or NULL.
// `make` runs once the user has chosen. It writes the patch, and gives NULL, or why it refuses.
#pragma once

#include "go/refactor/expression.h"
#include "go/refactor/namer.h"
#include "go/refactor/patch.h"
#include "go/syntax/token.h"

typedef struct Draft {
    Arena *arena;
    GoFile *file;
    Span span; // the selection in the file, without white space at its ends

    // These are NULL unless the selection lies in one declaration, and that has no syntax error.
    GoDecl *decl;
    const Locals *locals;
    const Body *body;
    const Ast *node; // the innermost that holds the selection
    Span selection;  // in the declaration, without comments at its ends either

    Patch patch;
    FilePatch *here;      // its part for `file`
    WorkspaceEdit result; // empty until draft_finish
} Draft;

typedef struct Refactoring {
    ActionKind kind;
    const char *variant;
    const char *(*offer)(const Draft *draft);
    const char *(*make)(Draft *draft);
} Refactoring;

Draft draft_open(Request *request, GoFile *file, Span span);
// Empties the patch, for another attempt.
void draft_restart(Draft *draft);
// As patch_finish. It is called after `make`, unless that has called it with success.
const char *draft_finish(Draft *draft);

// These take spans and offsets of the declaration.
PRINTF_LIKE(3) void draft_replace(Draft *draft, Span span, const char *format, ...);
PRINTF_LIKE(3) void draft_insert(Draft *draft, uint32_t offset, const char *format, ...);
const char *draft_text(const Draft *draft, Span span);

// The innermost node of that kind that holds the selection, or NULL.
const Ast *draft_enclosing(const Draft *draft, AstKind kind);
// `stem`, with a number if needed, as a name that no file of the package has in it.
const char *draft_global_name(const Draft *draft, const char *stem);

// A declaration in its file, with the comment lines above it and the comment after it.
Span decl_with_comments(const GoDecl *decl);
// What a new file beside this one starts with: its licence, build constraint and package clause.
const char *file_preamble(Arena *arena, const GoFile *file);
// The part of a file's name that says when it is built, such as "_linux_test.go".
const char *constraining_suffix(Name path);
