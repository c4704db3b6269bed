// Calls that look like those of fmt.Printf, for the editor's guesses.
#pragma once

#include "go/types/check.h"

// One use of an operand. A width or precision that is `*` is a use of its own.
typedef struct FormatVerb {
    Span span;        // in the literal
    uint32_t operand; // from 0 for the argument after the format
    int32_t letter;   // or '*'
} FormatVerb;

typedef Array(FormatVerb) FormatVerbs;

typedef struct FormatCall {
    const Ast *format;      // a string literal; NULL if the call is none of these
    uint32_t first_operand; // an index among the arguments
    FormatVerbs verbs;      // up to the first directive that is malformed
} FormatCall;

// It is one if the callee's parameters end in a string and `...any`, and the string is a literal.
FormatCall format_call_of(Arena *arena, const CheckedDecl *checked, const Ast *call);
