#include "go/syntax/parse.h"

#include <string.h>

#include "go/syntax/convert.h"
#include "go/syntax/lexical.h"
#include "go/syntax/repair.h"

enum {
    MOST_ILLEGAL_CHARACTERS = 50,
    USUAL_TOKEN_SIZE = 3, // bytes, with the blanks around it
    // For each byte of text. The tree is kept, so its guess errs on the small side.
    USUAL_CONCRETE_SIZE = 32,
    LEAST_TREE_SIZE = 3,
};

static void add_error(GoTree *tree, GoError error) {
    if (error.message)
        arena_push(&tree->arena, &tree->errors, error);
}

static bool starts_declaration(TokenKind kind) {
    return kind == TOKEN_IMPORT || kind == TOKEN_CONST || kind == TOKEN_VAR || kind == TOKEN_TYPE ||
           kind == TOKEN_FUNC;
}

// Returns false, with an error, if there is nothing to parse.
static bool read_tokens(Text text, GoTree *tree, Tokens *tokens) {
    Lexer lexer = {.text = text};
    Token first = lexer_next_code(&lexer);
    if (!starts_declaration(first.kind)) {
        GoError error = lexical_error(&tree->arena, text, first);
        if (!error.message)
            error = (GoError){first.span,
                              "syntax error: non-declaration statement outside function body"};
        add_error(tree, error);
        return false;
    }
    for (Token token = first; tokens->count < GO_TOKEN_LIMIT; token = lexer_next_code(&lexer)) {
        if (token.kind != TOKEN_ILLEGAL)
            array_push(tokens, token);
        else if (tree->errors.count < MOST_ILLEGAL_CHARACTERS)
            add_error(tree, lexical_error(&tree->arena, text, token));
        if (token.kind == TOKEN_END)
            return true;
    }
    const char *format = "declaration has more than %d tokens, which inlens does not analyze";
    add_error(tree, (GoError){first.span, arena_printf(&tree->arena, format, GO_TOKEN_LIMIT)});
    return false;
}

static const Node *only_declaration(const Node *file) {
    return file && !file->child->next->next ? file->child : NULL;
}

// A stray quote swallows the rest of its line, so what seems wrong after a malformed token is
// not reported.
static uint32_t repair_and_report(Tokens *tokens, Text text, GoTree *tree) {
    uint32_t first_malformed = UINT32_MAX;
    for (uint32_t i = 0; i < tokens->count && first_malformed == UINT32_MAX; i++) {
        GoError error = lexical_error(&tree->arena, text, tokens->items[i]);
        add_error(tree, error);
        if (error.message)
            first_malformed = tokens->items[i].span.start;
    }
    uint32_t count = tree->errors.count;
    uint32_t intact = repair_tokens(tokens, text, &tree->arena, &tree->errors);
    while (tree->errors.count > count && array_last(&tree->errors).span.start >= first_malformed)
        tree->errors.count--;
    return intact;
}

Parse parse_concrete(Text text, Arena *scratch, GoTree *tree) {
    Parse parse = {.intact = (uint32_t)text.size};
    Tokens tokens = {.capacity = parse.intact / USUAL_TOKEN_SIZE + 2};
    tokens.items = memory_resize(NULL, tokens.capacity * sizeof(Token));
    if (read_tokens(text, tree, &tokens)) {
        parse.declaration = only_declaration(concrete_parse(scratch, &tokens));
        if (!parse.declaration) {
            parse.intact = repair_and_report(&tokens, text, tree);
            parse.declaration = only_declaration(concrete_parse(scratch, &tokens));
        }
    }
    array_free(&tokens);
    return parse;
}

static bool is_parse_error(const GoError *error) {
    return text_starts_with(text_of(error->message), "syntax error");
}

// At one place a malformed token is the cause, and that it does not fit is the effect.
static int compare_errors(const void *left_pointer, const void *right_pointer) {
    const GoError *left = left_pointer;
    const GoError *right = right_pointer;
    if (left->span.start != right->span.start)
        return left->span.start < right->span.start ? -1 : 1;
    int order = is_parse_error(left) - is_parse_error(right);
    return order ? order : strcmp(left->message, right->message);
}

void errors_sort(GoErrors *errors, Text text) {
    array_sort(errors, compare_errors);
    uint32_t kept = errors->count > 0;
    for (uint32_t i = 1, previous = kept ? errors->items[0].span.start : 0; i < errors->count;
         i++) {
        GoError error = errors->items[i];
        if (memchr(text.data + previous, '\n', error.span.start - previous))
            errors->items[kept++] = error;
        previous = error.span.start;
    }
    errors->count = kept;
}

enum {
    MOST_COMPLAINTS = 50
};

// Conversion's other complaints, such as of a missing slice index, are about one statement.
static bool garbles(const GoTree *tree, const GoError *error) {
    const Ast *body = tree->root->kind == AST_FUNC_DECL ? tree->root->func_decl.body : NULL;
    return is_parse_error(error) || !body || error->span.start < body->span.start;
}

GoTree parse_declaration(Text text) {
    GoTree tree = {0};
    Arena scratch = {0};
    arena_expect(&scratch, text.size * USUAL_CONCRETE_SIZE);
    arena_expect(&tree.arena, text.size * LEAST_TREE_SIZE);
    Parse parse = parse_concrete(text, &scratch, &tree);
    uint32_t kept = tree.errors.count;
    tree.is_garbled = kept > 0;
    convert_declaration(&tree, text, parse.declaration);
    arena_free(&scratch);
    // What conversion finds in repaired code may be the repair's doing.
    for (uint32_t i = kept; i < tree.errors.count; i++)
        if (tree.errors.items[i].span.end <= parse.intact || tree.root->kind == AST_BAD)
            tree.errors.items[kept++] = tree.errors.items[i];
    tree.errors.count = kept;
    tree.is_garbled |= kept > MOST_COMPLAINTS;
    for (uint32_t i = 0; i < kept; i++)
        tree.is_garbled |= garbles(&tree, &tree.errors.items[i]);
    errors_sort(&tree.errors, text);
    return tree;
}
