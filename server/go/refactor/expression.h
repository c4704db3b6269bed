// Writing an expression in another place, so that it keeps its type and its grouping.
#pragma once

#include "base/os/file.h"
#include "go/refactor/locals.h"
#include "go/refactor/spelling.h"

enum {
    PRECEDENCE_UNARY = 6, // binary operators have 1 to 5
    PRECEDENCE_PRIMARY
};

// An expression as text.
typedef struct Phrase {
    const char *text;
    int precedence; // of its outermost operator
} Phrase;

int expression_precedence(const Ast *expression);
// As it is written, but with the type of a composite literal that leaves it out.
Phrase expression_phrase(const Locals *locals, Speller *speller, const Ast *expression);
// The type that it has without a context, which may be untyped. Never NULL.
Type *expression_own_type(const Locals *locals, const Ast *expression);

// "T(x)"
Phrase phrase_converted(Speller *speller, Phrase phrase, Type *type);
// The phrase, converted unless a value of type `own` becomes a `type` by itself in `x := ...`.
Phrase phrase_of_type(Speller *speller, Phrase phrase, Type *own, Type *type);
// Its text, in parentheses if it needs them to stand in for the node `place`.
const char *phrase_in_place(const Locals *locals, Phrase phrase, const Ast *place);
// The same, and converted if need be, where `place` has the type `type` and the phrase has `own`.
const char *phrase_as_value(const Locals *locals, Speller *speller, Phrase phrase, Type *own,
                            Type *type, const Ast *place);

// A span of the declaration, after those edits of its file that lie in it. It takes them out.
const char *take_edited_text(const Body *body, Span span, TextEdits *edits);
// The texts, separated by commas.
const char *comma_list(Arena *arena, Strings items);
