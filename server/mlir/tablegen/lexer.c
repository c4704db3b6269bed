#include "mlir/tablegen/lexer.h"

#include <ctype.h>

static Text rest_of(const TdLexer *lexer) {
    return text_slice(lexer->text, lexer->next, lexer->text.size);
}

static size_t word_size(const char *start) {
    size_t size = 0;
    while (isalnum((unsigned char)start[size]) || start[size] == '_')
        size++;
    return size;
}

static Text take_line(TdLexer *lexer) {
    Text rest = rest_of(lexer);
    Text line = text_cut(&rest, '\n');
    lexer->next = lexer->text.size - rest.size;
    return line;
}

// These comments nest.
static void skip_block_comment(TdLexer *lexer) {
    Text rest = rest_of(lexer);
    unsigned depth = 0;
    do {
        if (text_skip(&rest, "/*"))
            depth++;
        else if (text_skip(&rest, "*/"))
            depth--;
        else
            rest = text_slice(rest, 1, rest.size);
    } while (depth > 0 && rest.size > 0);
    lexer->next = lexer->text.size - rest.size;
}

// Goes past the `#else` or `#endif` that ends the branch.
static void skip_branch(TdLexer *lexer) {
    for (unsigned depth = 1; depth > 0 && lexer->next < lexer->text.size;) {
        Text line = text_trim(take_line(lexer));
        depth += text_starts_with(line, "#ifdef") || text_starts_with(line, "#ifndef");
        depth -=
            text_starts_with(line, "#endif") || (depth == 1 && text_starts_with(line, "#else"));
    }
}

// False for a `#` that pastes.
static bool obey_directive(TdLexer *lexer) {
    const char *start = lexer->text.data + lexer->next + 1;
    Text word = {start, word_size(start)};
    bool is_test = text_is(word, "ifdef") || text_is(word, "ifndef");
    if (!is_test && !text_is(word, "define") && !text_is(word, "else") && !text_is(word, "endif"))
        return false;
    start += word.size + strspn(start + word.size, " \t");
    Name macro = name_intern((Text){start, word_size(start)});
    take_line(lexer);
    if (text_is(word, "define"))
        map_put(&lexer->macros, macro, lexer);
    else if (is_test ? text_is(word, "ifdef") == !map_get(&lexer->macros, macro)
                     : text_is(word, "else"))
        skip_branch(lexer);
    return true;
}

static void skip_gap(TdLexer *lexer) {
    for (;;) {
        Text rest = rest_of(lexer);
        if (rest.size > 0 && isspace((unsigned char)rest.data[0]))
            lexer->next++;
        else if (text_starts_with(rest, "\xEF\xBB\xBF"))
            lexer->next += 3;
        else if (text_starts_with(rest, "//"))
            take_line(lexer);
        else if (text_starts_with(rest, "/*"))
            skip_block_comment(lexer);
        else if (!text_starts_with(rest, "#") || !obey_directive(lexer))
            return;
    }
}

// Each of these measures the token that starts the text.

static TdTokenKind measure_string(Text text, size_t *size) {
    for (*size = 1; *size < text.size && text.data[*size] != '\n';) {
        char character = text.data[(*size)++];
        if (character == '"')
            return TD_TOKEN_STRING;
        *size += character == '\\' && *size < text.size;
    }
    return TD_TOKEN_INVALID;
}

static TdTokenKind measure_code(Text text, size_t *size) {
    const char *end = text_find(text, text_of("}]"));
    *size = end ? (size_t)(end + 2 - text.data) : text.size;
    return end ? TD_TOKEN_CODE : TD_TOKEN_INVALID;
}

// A word may start with digits, as `2DTensorOf` does.
static TdTokenKind measure_word(Text text, size_t *size) {
    *size = word_size(text.data);
    Text word = text_slice(text, 0, *size);
    const char *digits = "0123456789";
    if (text_skip(&word, "0x") || text_skip(&word, "0b"))
        digits = "0123456789abcdefABCDEF";
    return word.size > 0 && strspn(word.data, digits) == word.size ? TD_TOKEN_NUMBER
                                                                   : TD_TOKEN_WORD;
}

static TdTokenKind measure(Text text, size_t *size) {
    char first = text.data[0];
    if (first == '"')
        return measure_string(text, size);
    if (text_starts_with(text, "[{"))
        return measure_code(text, size);
    if (isalnum((unsigned char)first) || first == '_')
        return measure_word(text, size);
    if (first == '$' || first == '!') {
        *size = 1 + word_size(text.data + 1);
        return first == '$' ? TD_TOKEN_LABEL : TD_TOKEN_OPERATOR;
    }
    *size = text_starts_with(text, "...") ? 3 : 1;
    return TD_TOKEN_SIGN;
}

TdToken td_next_token(TdLexer *lexer) {
    skip_gap(lexer);
    uint32_t start = lexer->next;
    size_t size = 0;
    TdTokenKind kind = start < lexer->text.size ? measure(rest_of(lexer), &size) : TD_TOKEN_END;
    lexer->next += size;
    return (TdToken){kind, {start, lexer->next}};
}
