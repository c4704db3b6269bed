// Where the cursor stands, in the tokens and in the checked tree. The text is usually unfinished,
// so everything goes by position: there need not be a node at the cursor.
#pragma once

#include "go/syntax/token.h"
#include "go/types/check.h"
#include "ide/request.h"

typedef Array(const Ast *) AstPath;

typedef struct Cursor {
    Arena *arena;
    GoFile *file;
    uint32_t offset; // in the file, as are the spans
    Span word;       // the name or keyword that is being typed; it may be empty
    Token previous;  // the last token before the word; TOKEN_END if there is none
    Token next;      // the first one after it
    Token opener;    // the first token on the line of `previous`
    Token enclosing; // the comment or literal that the cursor is in; else TOKEN_END
    GoDecl *decl;    // the last one that starts before the cursor, or NULL
    bool is_mended;  // see cursor_in_mended_text

    const CheckedDecl *checked; // NULL between declarations
    uint32_t position;          // of the word's start, relative to the declaration
    AstPath path;               // the nodes around the cursor, outermost first
} Cursor;

// Fills in what the tokens tell.
Cursor cursor_scan(Arena *arena, GoFile *file, uint32_t offset);
// Adds what the checked tree tells.
void cursor_locate(Cursor *cursor);
// Both, in the request's document. Where the parser would misread the line, the cursor is in a
// copy that is mended after the start of the word. Its `file` is NULL if there is none.
Cursor cursor_in_mended_text(Request *request, uint32_t offset);

// Whether no token follows on the cursor's line.
bool cursor_ends_line(const Cursor *cursor);
// Whether what begins at `position`, in or before the word, begins a statement.
bool cursor_starts_statement(const Cursor *cursor, uint32_t position);
// The signature of the innermost function, or NULL.
Type *cursor_signature(const Cursor *cursor);
// The node `depth` steps out from the innermost, or NULL.
const Ast *cursor_node(const Cursor *cursor, uint32_t depth);
// The type of a node's value or of the type that it is; NULL if it is not known or `node` is NULL.
Type *cursor_type_of(const Cursor *cursor, const Ast *node);
// Which item of a list with commas the cursor is in, or would start.
uint32_t cursor_list_index(const Cursor *cursor, AstList list);

// What the declaration has declared that is in scope at the cursor, innermost last.
Objects cursor_locals(const Cursor *cursor);
