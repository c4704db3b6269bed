// The verbs of a format for fmt.Printf, as they are spelled in a string literal.
#pragma once

#include "base/array.h"
#include "base/text.h"

// One use of an operand. A width or precision that is `*` is a use of its own.
typedef struct FormatVerb {
    Span span;        // in the literal
    uint32_t operand; // from 0 for the argument after the format
    int32_t letter;   // or '*'
} FormatVerb;

typedef Array(FormatVerb) FormatVerbs;

// `literal` has its quotes. It stops at the first directive that is malformed.
FormatVerbs format_verbs(Arena *arena, Text literal);
