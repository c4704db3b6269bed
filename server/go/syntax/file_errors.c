// The syntax errors of a whole file: its declarations', and those that no declaration can see.
#include "go/syntax/diagnose.h"
#include "go/syntax/lexical.h"
#include "go/syntax/parse.h"
#include "go/syntax/skim.h"

enum {
    MOST_ERRORS = 1000,    // of one file
    LONGEST_OVERRUN = 2000 // tokens that are read past the end of an unfinished declaration
};

typedef struct Reporter {
    GoFile *file;
    Arena *arena;
    GoErrors errors;
} Reporter;

static bool report(Reporter *reporter, GoError error) {
    if (error.message)
        array_push(&reporter->errors, error);
    return error.message;
}

// Parses `text` from `start`, without repairs, until some way past `end`.
static GoError first_error(Arena *arena, Text text, uint32_t start, uint32_t end, int overrun) {
    Stacks stacks;
    Stack stack = stacks_start(&stacks);
    Tokens tokens = {0};
    GoError error = {0};
    for (Lexer lexer = {.text = text, .offset = start}; !error.message;) {
        Token token = lexer_next_code(&lexer);
        if (token.span.start > end && (!overrun-- || stacks_at_top_level(&stacks, stack)))
            break;
        array_push(&tokens, token);
        Stack next = stacks_feed(&stacks, stack, token.kind);
        error = lexical_error(arena, text, token);
        if (!next && !error.message)
            error = diagnose_token(arena, &stacks, stack, text, tokens.items, &array_last(&tokens));
        if (token.kind == TOKEN_END)
            break;
        stack = next;
    }
    array_free(&tokens);
    array_free(&stacks.frames);
    return error;
}

static void check_package_clause(Reporter *reporter) {
    const GoFile *file = reporter->file;
    Lexer lexer = lexer_for_file(file->text);
    Token first = lexer_next_code(&lexer);
    if (first.kind != TOKEN_PACKAGE) {
        report(reporter, (GoError){first.span, "syntax error: package statement must be first"});
        return;
    }
    uint32_t end = lexer_next_code(&lexer).span.end;
    report(reporter, first_error(reporter->arena, file->text, first.span.start, end, 1));
}

// A declaration that breaks off is wrong where the compiler says: at the first thing after it that
// cannot continue it.
static GoError place_in_file(const Reporter *reporter, const GoDecl *decl, GoError error,
                             bool is_first) {
    Text text = decl->file->text;
    error.span.start += decl->span.start;
    error.span.end += decl->span.start;
    if (is_first && error.span.end == decl->span.end) {
        GoError onward =
            first_error(reporter->arena, text, decl->span.start, decl->span.end, LONGEST_OVERRUN);
        if (onward.message && onward.span.start >= error.span.start)
            return onward;
    }
    error.message = text_copy(reporter->arena, text_of(error.message));
    return error;
}

static void check_declarations(Reporter *reporter) {
    const GoFile *file = reporter->file;
    bool imports_ended = false;
    for (uint32_t i = 0; i < file->decls.count && reporter->errors.count < MOST_ERRORS; i++) {
        GoDecl *decl = file->decls.items[i];
        Span keyword = {decl->span.start, decl->span.start + sizeof "import" - 1};
        if (decl->kind == DECL_IMPORT && imports_ended)
            report(reporter, (GoError){keyword, "syntax error: imports must appear before other "
                                                "declarations"});
        if (decl->kind != DECL_BAD)
            imports_ended = decl->kind != DECL_IMPORT;
        if (decl->kind == DECL_BAD && !i && !file->package_name)
            continue;
        const GoTree *tree = go_decl_tree(decl);
        for (uint32_t j = 0; j < tree->errors.count && j < MOST_ERRORS; j++)
            report(reporter, place_in_file(reporter, decl, tree->errors.items[j], j == 0));
    }
}

// Such a comment runs to the end of the file, and so follows the last declaration.
static GoError unterminated_comment(const Reporter *reporter) {
    const GoFile *file = reporter->file;
    Lexer lexer = lexer_for_file(file->text);
    if (file->decls.count)
        lexer.offset = array_last(&file->decls)->span.end;
    GoError error = {0};
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer))
        if (token.kind == TOKEN_COMMENT)
            error = lexical_error(reporter->arena, file->text, token);
    return error;
}

static GoError refusal(const Reporter *reporter) {
    const GoFile *file = reporter->file;
    if (encoding_is_wide(file->text))
        return (GoError){{0, 1}, "the file is in UTF-16 or UTF-32, but Go source must be UTF-8"};
    Span span;
    if (!skim_was_refused(file, &span))
        return (GoError){0};
    const char *format = "the file has more than %d declarations, which inlens does not analyze";
    return (GoError){span, arena_printf(reporter->arena, format, GO_DECLARATION_LIMIT)};
}

// A file in another encoding has one fault, however many of its characters show it.
static void check_encoding(Reporter *reporter) {
    Text text = reporter->file->text;
    GoError error = encoding_error(text, 0);
    while (report(reporter, error) && error.span.end - error.span.start > 1 &&
           reporter->errors.count < MOST_ERRORS)
        error = encoding_error(text, error.span.end);
}

static void check_file(Reporter *reporter) {
    if (report(reporter, refusal(reporter)))
        return;
    GoError comment = unterminated_comment(reporter);
    check_package_clause(reporter);
    check_declarations(reporter);
    GoErrors *errors = &reporter->errors;
    while (comment.message && errors->count && array_last(errors).span.start >= comment.span.start)
        errors->count--;
    report(reporter, comment);
    check_encoding(reporter);
}

void go_file_syntax_errors(GoFile *file, Arena *arena, GoErrors *errors) {
    Reporter reporter = {.file = file, .arena = arena};
    check_file(&reporter);
    errors_sort(&reporter.errors, file->text);
    for (uint32_t i = 0; i < reporter.errors.count; i++)
        arena_push(arena, errors, reporter.errors.items[i]);
    array_free(&reporter.errors);
}
