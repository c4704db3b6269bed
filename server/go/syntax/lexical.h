// What can be wrong with a file's bytes or with one token, in the compiler's words.
// An error whose message is NULL means that nothing is.
#pragma once

#include "go/syntax/source.h"
#include "go/syntax/token.h"

// `token` has its span in `text`. Bytes that are not UTF-8 are left to encoding_error.
GoError lexical_error(Arena *arena, Text text, Token token);

// The first NUL, misplaced byte order mark or byte that is not UTF-8, at or after `from`.
GoError encoding_error(Text text, size_t from);
// Whether the text starts as UTF-16 or UTF-32 does.
bool encoding_is_wide(Text text);
