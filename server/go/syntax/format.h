// The directives in a format string of package fmt.
#pragma once

#include "base/text.h"

enum {
    NO_OPERAND = -1
};

// Operands count from 0, the first after the format.
typedef struct Directive {
    Span span; // in the format, from the `%` on
    Text flags;
    int stars[2]; // the operands that give its width and its precision, or NO_OPERAND
    int operand;  // that the verb prints; with `%%`, the next one's
    int32_t verb;
    bool has_index;
    const char *fault; // why fmt cannot read it, or NULL; then only `span` is set for certain
} Directive;

// Start with `{.format = format}`.
typedef struct FormatReader {
    Text format;
    size_t offset;
    int operand;
} FormatReader;

// False after the last directive.
bool format_next(FormatReader *reader, Directive *directive);
// The first part of a text that is hard to take for anything but a directive; empty if none is.
Text format_find_likely_directive(Text text);

// A place in a string literal, with its quotes. Start with `{.literal = literal}`.
typedef struct LiteralCursor {
    Text literal;
    uint32_t written; // bytes passed after the opening quote
    uint32_t meant;   // bytes of the value that those stand for
} LiteralCursor;

// Where a part of the literal's value is written. Parts must be asked for from left to right.
Span literal_span(LiteralCursor *cursor, Span span);
