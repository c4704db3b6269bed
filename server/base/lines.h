// Conversion between byte offsets and line and column. Lines end at "\n"; both count from zero.
#pragma once

#include "base/array.h"
#include "base/text.h"

typedef enum Encoding {
    ENCODING_UTF8,
    ENCODING_UTF16
} Encoding;

typedef struct Position {
    uint32_t line;
    uint32_t column; // in code units of an Encoding
} Position;

// Borrows the text, and owns the offsets.
typedef struct Lines {
    Text text;
    Array(uint32_t) starts;
    bool has_lone_return; // one of them follows a "\r"
} Lines;

Lines lines_index(Text text);
// The same, but a lone "\r" ends a line too, as it does in the protocol and not for a compiler.
Lines lines_index_at_returns(Text text);
// Follows an edit that has put `added` bytes in place of `removed`, and so made `text`. Returns
// false, and does nothing, where a lone CR may be involved.
bool lines_follow_edit(Lines *lines, Text text, Span removed, uint32_t added);
void lines_free(Lines *lines);

// An offset past the end is the end.
Position lines_position(const Lines *lines, uint32_t offset, Encoding encoding);
// Past the end of its line or of the text is that end; inside a character is its start.
uint32_t lines_offset(const Lines *lines, Position position, Encoding encoding);
// A line without its "\n" or "\r\n"; empty past the last.
Text lines_text(const Lines *lines, uint32_t line);
