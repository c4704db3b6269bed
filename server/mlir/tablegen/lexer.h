// The tokens of a TableGen file. `#ifdef` sees only the macros of the same file.
#pragma once

#include "base/map.h"
#include "base/name.h"

typedef enum TdTokenKind {
    TD_TOKEN_END,
    TD_TOKEN_WORD,
    TD_TOKEN_NUMBER,
    TD_TOKEN_STRING,   // with its quotes
    TD_TOKEN_CODE,     // with its `[{` and `}]`
    TD_TOKEN_LABEL,    // `$name`
    TD_TOKEN_OPERATOR, // `!name`
    TD_TOKEN_SIGN,     // one character, or `...`
    TD_TOKEN_INVALID
} TdTokenKind;

typedef struct TdToken {
    TdTokenKind kind;
    Span span;
} TdToken;

// Starts as `{text, .macros.arena = arena}`. The text is terminated.
typedef struct TdLexer {
    Text text;
    uint32_t next;
    Map macros;
} TdLexer;

TdToken td_next_token(TdLexer *lexer);
