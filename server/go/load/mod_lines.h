// A go.mod or go.work file as lines of words, with every place and comment. modfile.h has what
// they mean.
#pragma once

#include "ide/diagnostic.h"

typedef enum ModLineKind {
    MOD_LINE_EMPTY,     // or only a comment
    MOD_LINE_DIRECTIVE, // alone, or as an entry of a block
    MOD_LINE_OPENING,   // `require (`
    MOD_LINE_CLOSING,
} ModLineKind;

typedef struct ModWord {
    Span span;
    Text text; // without its quotes
} ModWord;

typedef struct ModLine {
    ModLineKind kind;
    bool is_in_block;
    bool ends_block;      // it is empty, as are the others up to the `)`
    ModWord verb;         // in a block, the block's
    Array(ModWord) words; // those after the verb, without the parentheses of a block
    Span span;            // of all its words
    Text comment;         // from `//` on; may be empty
} ModLine;

typedef struct ModLines {
    Text text;
    Array(ModLine) lines;
    Diagnostics errors; // of words and parentheses
} ModLines;

// The result lives in `arena`, and borrows the text.
ModLines mod_lines_read(Arena *arena, Text text);
// The text with the spaces, indentation and empty lines of `go mod edit -fmt`, in the same order.
// It keeps its line ends and byte order mark. Only for lines without errors.
Text mod_lines_format(Arena *arena, const ModLines *file);
