// The decisions that need to look ahead, or at lines: where a custom operation ends, whether a
// brace opens a region, and where to give up on a bracket that is never closed.

#include <string.h>

#include "tree_sitter/alloc.h"
#include "tree_sitter/parser.h"

// In the order of `externals` in grammar.js.
typedef enum Token {
    OPERATION_END,
    UNCLOSED,
    REGION_OPEN,
    REGION_CLOSE,
    DICTIONARY_OPEN,
    ATTRIBUTES_OPEN,
    SCOPE_NAME,
    SEPARATOR,
    IN_TAIL,
    AFTER_WRAPS,
    CLOSE_PARENTHESIS,
    CLOSE_BRACKET,
    CLOSE_BRACE,
    IN_RECOVERY
} Token;

typedef struct State {
    uint32_t depth;           // open regions
    uint32_t function_depth;  // that of the current function's body; 0 outside functions
    uint32_t function_indent; // the column of its name
} State;

// The white space before a token.
typedef struct Gap {
    bool new_line;
    uint32_t indent;
} Gap;

typedef struct Word {
    char text[32]; // empty for a longer word
    char last[16]; // what follows the last dot, cut short
    bool dotted;
} Word;

static bool is_among(int32_t character, const char *set) {
    return character > 0 && character < 128 && strchr(set, character);
}

static bool starts_word(int32_t character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           character == '_';
}

static bool continues_word(int32_t character) {
    return starts_word(character) || is_among(character, "0123456789$.");
}

static bool accept(TSLexer *lexer, int32_t character) {
    if (lexer->lookahead != character)
        return false;
    lexer->advance(lexer, false);
    return true;
}

static Gap skip_space(TSLexer *lexer, bool before_token) {
    Gap gap = {0};
    while (is_among(lexer->lookahead, " \t\r\n")) {
        gap.new_line |= lexer->lookahead == '\n';
        gap.indent = lexer->lookahead == '\n' ? 0 : gap.indent + 1;
        lexer->advance(lexer, before_token);
    }
    return gap;
}

static void skip_line(TSLexer *lexer) {
    while (lexer->lookahead != '\n' && !lexer->eof(lexer))
        lexer->advance(lexer, false);
}

// Passes white space and comments, and tells whether a line ended.
static bool skip_gap(TSLexer *lexer) {
    bool new_line = skip_space(lexer, false).new_line;
    while (accept(lexer, '/') && accept(lexer, '/')) {
        skip_line(lexer);
        new_line |= skip_space(lexer, false).new_line;
    }
    return new_line;
}

// Passes a name that starts with a sign such as % or ^.
static void skip_signed_name(TSLexer *lexer) {
    do
        lexer->advance(lexer, false);
    while (continues_word(lexer->lookahead) || lexer->lookahead == '-');
}

static void skip_string(TSLexer *lexer) {
    lexer->advance(lexer, false);
    while (!accept(lexer, '"') && lexer->lookahead != '\n' && !lexer->eof(lexer)) {
        accept(lexer, '\\');
        lexer->advance(lexer, false);
    }
}

static Word read_word(TSLexer *lexer) {
    Word word = {0};
    size_t size = 0;
    size_t last_size = 0;
    for (; continues_word(lexer->lookahead); lexer->advance(lexer, false), size++) {
        if (size + 1 < sizeof word.text)
            word.text[size] = (char)lexer->lookahead;
        else
            word.text[0] = '\0';
        if (lexer->lookahead == '.') {
            word.dotted = true;
            last_size = 0;
        } else if (last_size + 1 < sizeof word.last) {
            word.last[last_size++] = (char)lexer->lookahead;
        }
        word.last[last_size] = '\0';
    }
    return word;
}

static bool is_listed(const char *text, const char *const *list) {
    while (*list && strcmp(text, *list) != 0)
        list++;
    return *list != NULL;
}

#define IS_ONE_OF(text, ...) is_listed(text, (const char *const[]){__VA_ARGS__, NULL})

static bool names_function(const Word *word) {
    return IS_ONE_OF(word->text, "func.func", "func", "llvm.func");
}

static bool names_terminator(const Word *word) {
    return IS_ONE_OF(word->last, "return", "yield", "terminator");
}

// Other words without a dot are taken for keywords of the operation before them.
static bool names_operation(const Word *word) {
    return word->dotted ||
           IS_ONE_OF(word->text, "return", "call", "call_indirect", "func", "module", "br",
                     "cond_br", "store", "dealloc", "yield", "assert");
}

// Passes `%a, %b:2 =`, or as much of it as there is. A list that begins in the middle of a line is
// taken to end on it, and to be short, or a long list of operands would be read again from each.
static bool skip_results(TSLexer *lexer, bool new_line) {
    enum {
        SHORT = 16
    };
    for (int count = 0; lexer->lookahead == '%' && (new_line || count < SHORT); count++) {
        skip_signed_name(lexer);
        skip_gap(lexer);
        if (accept(lexer, ':')) {
            while (is_among(lexer->lookahead, " 0123456789"))
                lexer->advance(lexer, false);
            skip_gap(lexer);
        }
        if (!accept(lexer, ','))
            break;
        if (skip_gap(lexer) && !new_line)
            return false;
    }
    return accept(lexer, '=');
}

// Whether what follows `%a =` is an operation, and not the first value of a loop's variable.
static bool defines_results(TSLexer *lexer, bool any_word) {
    if (lexer->lookahead == '"') {
        skip_string(lexer);
        skip_gap(lexer);
        return any_word || lexer->lookahead == '(';
    }
    if (!starts_word(lexer->lookahead))
        return false;
    Word word = read_word(lexer);
    return names_operation(&word) ||
           (any_word && !IS_ONE_OF(word.text, "max", "min", "affine_map", "symbol"));
}

// Whether a block's name is a label, and not a successor.
static bool starts_label(TSLexer *lexer, bool new_line) {
    skip_signed_name(lexer);
    skip_gap(lexer);
    if (accept(lexer, '(')) {
        for (unsigned depth = 1; depth > 0 && lexer->lookahead != '^' && !lexer->eof(lexer);) {
            depth += lexer->lookahead == '(';
            depth -= lexer->lookahead == ')';
            if (lexer->lookahead == '"')
                skip_string(lexer);
            else
                lexer->advance(lexer, false);
            skip_gap(lexer);
        }
    }
    if (!accept(lexer, ':'))
        return false;
    skip_gap(lexer);
    if (!starts_word(lexer->lookahead))
        return !is_among(lexer->lookahead, "(!");
    Word word = read_word(lexer);
    return names_operation(&word) || (new_line && lexer->lookahead != '<');
}

// Whether the next thing is not part of the open custom operation.
static bool ends_operation(const State *state, TSLexer *lexer, const bool *valid, bool new_line) {
    bool may_start = new_line || valid[IN_TAIL];
    switch (lexer->lookahead) {
    case '}':
        return true;
    case '^':
        return starts_label(lexer, new_line);
    case '%':
        if (!skip_results(lexer, new_line))
            return false;
        return (skip_gap(lexer) && valid[IN_TAIL]) || defines_results(lexer, new_line);
    case '"':
        return may_start && !valid[AFTER_WRAPS] && defines_results(lexer, false);
    case '#':
    case '!':
        if (state->depth > 0 || (lexer->lookahead == '!' && !new_line))
            return false;
        skip_signed_name(lexer);
        skip_gap(lexer);
        return lexer->lookahead == '=';
    default:
        break;
    }
    if (!starts_word(lexer->lookahead))
        return lexer->eof(lexer);
    Word word = read_word(lexer);
    skip_gap(lexer);
    bool is_sure = names_function(&word) || strcmp(word.text, "return") == 0 ||
                   (word.dotted && (names_terminator(&word) || is_among(lexer->lookahead, "%@^(")));
    return (may_start ? names_operation(&word) : is_sure) && lexer->lookahead != '=';
}

// Whether the open bracket cannot hold the next thing. Only a sure start of an operation counts.
static bool ends_bracket(TSLexer *lexer, const bool *valid, bool new_line) {
    switch (lexer->lookahead) {
    case ')':
        return !valid[CLOSE_PARENTHESIS];
    case ']':
        return !valid[CLOSE_BRACKET];
    case '}':
        return !valid[CLOSE_BRACE];
    case '%':
        if (!new_line || !skip_results(lexer, true))
            return false;
        skip_gap(lexer);
        return defines_results(lexer, false);
    case '"':
        return new_line && defines_results(lexer, false) && accept(lexer, '(') &&
               is_among(lexer->lookahead, "%)");
    default:
        break;
    }
    if (!new_line || !starts_word(lexer->lookahead))
        return lexer->eof(lexer);
    Word word = read_word(lexer);
    skip_space(lexer, false);
    return names_operation(&word) &&
           (names_function(&word) ? lexer->lookahead != '=' : is_among(lexer->lookahead, "%@^"));
}

// After braces that could be either: a custom form's attributes usually precede its types.
static bool closes_region(TSLexer *lexer, const bool *valid) {
    skip_gap(lexer);
    return valid[OPERATION_END] && lexer->lookahead != ':';
}

// After `%a` without `=`: whether that is an operation being typed, and not a list of operands.
static bool continues_results(TSLexer *lexer) {
    if (!starts_word(lexer->lookahead))
        return !is_among(lexer->lookahead, "}:[(<-");
    Word word = read_word(lexer);
    return names_operation(&word);
}

// Whether what follows a brace reads as operations, and not as attributes.
static bool holds_operations(TSLexer *lexer, const bool *valid) {
    bool is_spaced = is_among(lexer->lookahead, " \t\r\n/");
    bool new_line = skip_gap(lexer);
    if (accept(lexer, '}'))
        return closes_region(lexer, valid);
    if (lexer->lookahead == '%') {
        if (!skip_results(lexer, true))
            return new_line && continues_results(lexer);
        skip_gap(lexer);
        return new_line || defines_results(lexer, true);
    }
    if (lexer->lookahead == '"')
        return defines_results(lexer, false);
    if (!starts_word(lexer->lookahead))
        return lexer->lookahead == '^';
    Word word = read_word(lexer);
    skip_gap(lexer);
    if (is_among(lexer->lookahead, "=,"))
        return false;
    if (accept(lexer, '}'))
        return names_terminator(&word) ||
               (word.dotted && (new_line || (is_spaced && closes_region(lexer, valid))));
    return names_operation(&word) || (new_line && lexer->lookahead != ':');
}

static bool in_function(const State *state) {
    return state->function_depth > 0 && state->depth >= state->function_depth;
}

static bool emit(State *state, TSLexer *lexer, Token token) {
    if (token == OPERATION_END && !in_function(state))
        *state = (State){.depth = state->depth};
    lexer->result_symbol = token;
    return true;
}

static bool end_region(State *state, TSLexer *lexer, Token token) {
    state->depth--;
    return emit(state, lexer, token);
}

// Passes a comment, and tells whether it is `// -----` or the heading of a dump that starts so.
static bool skip_comment(TSLexer *lexer) {
    const char *rest = " -----";
    while (*rest && accept(lexer, *rest))
        rest++;
    while (is_among(lexer->lookahead, " \t\r"))
        lexer->advance(lexer, false);
    bool separates = !*rest && (is_among(lexer->lookahead, "\n/") || lexer->eof(lexer));
    skip_line(lexer);
    return separates;
}

// A separator that is indented in a function, or lies in a module, is only a comment.
static bool may_separate(const State *state, Gap gap) {
    return state->depth == 0 || (state->function_depth == 1 && gap.new_line && gap.indent == 0);
}

static bool scan_comment(State *state, TSLexer *lexer, const bool *valid, Gap gap) {
    enum {
        REACH = 32
    }; // comments; a longer run would be read again from each of them
    int count = 0;
    do {
        if (!accept(lexer, '/') || !accept(lexer, '/'))
            return false;
        if (skip_comment(lexer) && may_separate(state, gap)) {
            if (valid[OPERATION_END])
                return emit(state, lexer, OPERATION_END);
            if (valid[REGION_CLOSE])
                return end_region(state, lexer, UNCLOSED);
            if (valid[UNCLOSED])
                return emit(state, lexer, UNCLOSED);
            lexer->mark_end(lexer);
            return valid[SEPARATOR] && emit(state, lexer, SEPARATOR);
        }
        // An operation ends before the comments that follow it.
        if (!valid[OPERATION_END] || ++count > REACH)
            return false;
        gap = skip_space(lexer, false);
    } while (lexer->lookahead == '/');
    return ends_operation(state, lexer, valid, true) && emit(state, lexer, OPERATION_END);
}

static bool scan_brace(State *state, TSLexer *lexer, const bool *valid) {
    lexer->advance(lexer, false);
    if (state->depth == 0 && lexer->lookahead == '-' && !valid[UNCLOSED]) // file metadata
        return valid[OPERATION_END] && emit(state, lexer, OPERATION_END);
    lexer->mark_end(lexer);
    if (valid[ATTRIBUTES_OPEN])
        return emit(state, lexer, ATTRIBUTES_OPEN);
    bool opens_body = valid[OPERATION_END] && state->function_depth == state->depth + 1;
    if (valid[REGION_OPEN] &&
        (!valid[DICTIONARY_OPEN] || opens_body || holds_operations(lexer, valid))) {
        state->depth++;
        return emit(state, lexer, REGION_OPEN);
    }
    return valid[DICTIONARY_OPEN] && emit(state, lexer, DICTIONARY_OPEN);
}

// A function that is indented no deeper than the one around it shows that a brace is missing.
static bool scan_scope_name(State *state, TSLexer *lexer, const bool *valid, Gap gap) {
    Word word = read_word(lexer);
    if (strcmp(word.last, "module") == 0) {
        *state = (State){.depth = state->depth};
    } else if (!names_function(&word)) {
        return false;
    } else if (!in_function(state)) {
        state->function_depth = state->depth + 1;
        state->function_indent = gap.indent;
    } else if (valid[REGION_CLOSE] && gap.new_line && gap.indent <= state->function_indent) {
        return end_region(state, lexer, UNCLOSED);
    }
    lexer->mark_end(lexer);
    return emit(state, lexer, SCOPE_NAME);
}

static bool scan_between_operations(State *state, TSLexer *lexer, const bool *valid, Gap gap) {
    if (valid[REGION_CLOSE] && lexer->eof(lexer))
        return end_region(state, lexer, UNCLOSED);
    if (valid[REGION_CLOSE] && accept(lexer, '}')) {
        lexer->mark_end(lexer);
        return end_region(state, lexer, REGION_CLOSE);
    }
    return starts_word(lexer->lookahead) && scan_scope_name(state, lexer, valid, gap);
}

bool tree_sitter_inlens_mlir_external_scanner_scan(void *payload, TSLexer *lexer,
                                                   const bool *valid) {
    State *state = payload;
    if (valid[IN_RECOVERY])
        return false;
    // Tokens without text lie right after the last one, and leave the gap to be read again.
    lexer->mark_end(lexer);
    Gap gap = skip_space(lexer, true);
    if (lexer->lookahead == '/')
        return scan_comment(state, lexer, valid, gap);
    if (lexer->lookahead == '{')
        return scan_brace(state, lexer, valid);
    if (valid[OPERATION_END])
        return ends_operation(state, lexer, valid, gap.new_line) &&
               emit(state, lexer, OPERATION_END);
    if (valid[SCOPE_NAME])
        return scan_between_operations(state, lexer, valid, gap);
    return valid[UNCLOSED] && ends_bracket(lexer, valid, gap.new_line) &&
           emit(state, lexer, UNCLOSED);
}

void *tree_sitter_inlens_mlir_external_scanner_create(void) {
    return ts_calloc(1, sizeof(State));
}

void tree_sitter_inlens_mlir_external_scanner_destroy(void *payload) {
    ts_free(payload);
}

unsigned tree_sitter_inlens_mlir_external_scanner_serialize(void *payload, char *buffer) {
    memcpy(buffer, payload, sizeof(State));
    return sizeof(State);
}

void tree_sitter_inlens_mlir_external_scanner_deserialize(void *payload, const char *buffer,
                                                          unsigned length) {
    memset(payload, 0, sizeof(State));
    if (length == sizeof(State))
        memcpy(payload, buffer, length);
}
