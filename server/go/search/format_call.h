// Calls that look like those of fmt.Printf, for the editor's guesses.
#pragma once

#include "go/syntax/format_verbs.h"
#include "go/types/check.h"

typedef struct FormatCall {
    const Ast *format;      // a string literal; NULL if the call is none of these
    uint32_t first_operand; // an index among the arguments
    FormatVerbs verbs;
} FormatCall;

// It is one if the callee's parameters end in a string and `...any`, and the string is a literal.
FormatCall format_call_of(Arena *arena, const CheckedDecl *checked, const Ast *call);
