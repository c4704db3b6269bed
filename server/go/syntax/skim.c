#include "go/syntax/skim.h"

#include <string.h>

#include "go/syntax/token.h"

// How many tokens the skimmer looks ahead, at most.
enum {
    LONGEST_RECEIVER = 64,
    FARTHEST_LOOK = 500
};

typedef struct Skimmer {
    GoFile *file;
    Lexer lexer;
    Token token;      // the first that is not consumed; never a comment
    uint32_t end;     // of the last token consumed
    uint32_t pragmas; // between that token and this one
    GoDecl *decl;
    // Brackets were found not to balance before this offset. Up to it a keyword in column 0 ends a
    // declaration at once, which keeps a file of many open brackets from taking quadratic time.
    uint32_t unbalanced_until;
} Skimmer;

static uint32_t pragma_of(Text comment) {
    static const struct {
        const char *verb;
        uint32_t pragmas;
    } table[] = {
        {"noinline", PRAGMA_NOINLINE},
        {"noescape", PRAGMA_NOESCAPE},
        {"norace", PRAGMA_NORACE},
        {"nosplit", PRAGMA_NOSPLIT},
        {"nocheckptr", PRAGMA_NOCHECKPTR},
        {"cgo_unsafe_args", PRAGMA_CGO_UNSAFE_ARGS},
        {"uintptrkeepalive", PRAGMA_UINTPTR_KEEPALIVE},
        {"uintptrescapes", PRAGMA_UINTPTR_ESCAPES},
        {"yeswritebarrierrec", PRAGMA_YES_WRITE_BARRIER_REC},
        {"wasmimport", PRAGMA_WASM_IMPORT},
        {"embed", PRAGMA_EMBED},
    };
    if (comment.size < 3 || comment.data[2] != 'g' || !text_skip(&comment, "//go:"))
        return 0;
    Text verb = text_cut(&comment, ' ');
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (text_is(verb, table[i].verb))
            return table[i].pragmas;
    return 0;
}

static void advance(Skimmer *skimmer) {
    if (skimmer->token.kind != TOKEN_SEMICOLON)
        skimmer->end = skimmer->token.span.end;
    skimmer->pragmas = 0;
    while ((skimmer->token = lexer_next(&skimmer->lexer)).kind == TOKEN_COMMENT)
        skimmer->pragmas |= pragma_of(token_text(skimmer->lexer.text, skimmer->token));
}

static bool accept(Skimmer *skimmer, TokenKind kind) {
    bool found = skimmer->token.kind == kind;
    if (found)
        advance(skimmer);
    return found;
}

static Name token_name(const Skimmer *skimmer) {
    return name_intern(token_text(skimmer->lexer.text, skimmer->token));
}

static DeclKind decl_kind(TokenKind keyword) {
    static const uint8_t kinds[TOKEN_KIND_COUNT] = {[TOKEN_IMPORT] = DECL_IMPORT,
                                                    [TOKEN_CONST] = DECL_CONST,
                                                    [TOKEN_VAR] = DECL_VAR,
                                                    [TOKEN_TYPE] = DECL_TYPE,
                                                    [TOKEN_FUNC] = DECL_FUNC};
    return kinds[keyword];
}

// After `func`: whether a function or a method is declared, which no expression or type can be.
static bool declares_function(Lexer lexer) {
    Token token = lexer_next_code(&lexer);
    if (token.kind != TOKEN_OPEN_PAREN)
        return token.kind == TOKEN_NAME;
    for (int i = 0; i < LONGEST_RECEIVER && token.kind != TOKEN_CLOSE_PAREN; i++)
        token = lexer_next_code(&lexer);
    if (lexer_next_code(&lexer).kind != TOKEN_NAME)
        return false;
    token = lexer_next_code(&lexer);
    // Type parameters are followed by parameters, and the arguments of a result's type are not.
    for (int i = 0, depth = 0; i < FARTHEST_LOOK && (depth || token.kind == TOKEN_OPEN_BRACKET);
         i++) {
        depth += (token.kind == TOKEN_OPEN_BRACKET) - (token.kind == TOKEN_CLOSE_BRACKET);
        token = lexer_next_code(&lexer);
    }
    return token.kind == TOKEN_OPEN_PAREN;
}

static bool in_first_column(const Skimmer *skimmer, uint32_t offset) {
    return offset && skimmer->lexer.text.data[offset - 1] == '\n';
}

static bool at_column_keyword(const Skimmer *skimmer) {
    return decl_kind(skimmer->token.kind) && in_first_column(skimmer, skimmer->token.span.start);
}

// Whether the current declaration cannot go on here.
static bool at_limit(const Skimmer *skimmer) {
    if (!at_column_keyword(skimmer))
        return skimmer->token.kind == TOKEN_END;
    return skimmer->token.kind != TOKEN_FUNC || declares_function(skimmer->lexer);
}

static bool line_ends_declaration(const Skimmer *skimmer, uint32_t line_start) {
    Lexer lexer = {.text = skimmer->lexer.text, .offset = line_start};
    TokenKind first = lexer_next(&lexer).kind;
    if (line_start < skimmer->unbalanced_until && decl_kind(first))
        return true;
    skimmer->file->is_irregular |= first == TOKEN_FUNC;
    return first == TOKEN_FUNC && declares_function(lexer);
}

// The offset of the bracket that closes the current one, or 0. Only brackets of its own shape
// count, so that a stray `(` in a body stays inside the body.
static uint32_t find_closer(Skimmer *skimmer, char opener, char closer) {
    static const bool stops_braces[256] = {
        [0] = true,    ['\n'] = true, ['"'] = true, ['`'] = true,
        ['\''] = true, ['/'] = true,  ['{'] = true, ['}'] = true};
    static const bool stops_others[256] = {
        [0] = true,   ['\n'] = true, ['"'] = true, ['`'] = true, ['\''] = true,
        ['/'] = true, ['('] = true,  [')'] = true, ['['] = true, [']'] = true};
    const bool *stops = opener == '{' ? stops_braces : stops_others;
    Text text = skimmer->lexer.text;
    uint32_t at = skimmer->token.span.end;
    for (uint32_t depth = 1; at < text.size;) {
        while (!stops[(uint8_t)text.data[at]])
            at++;
        char byte = text.data[at++];
        if (byte == '\n') {
            if (text.data[at] >= 'a' && line_ends_declaration(skimmer, at))
                break;
        } else if (byte == opener) {
            depth++;
        } else if (byte == closer && --depth == 0) {
            return at - 1;
        } else if (byte == '/' && (text.data[at] == '/' || text.data[at] == '*')) {
            at = lexer_comment_end(text, at - 1);
        } else if (byte == '"' || byte == '`' || byte == '\'') {
            at = lexer_quoted_end(text, at - 1);
        }
    }
    if (at > skimmer->unbalanced_until)
        skimmer->unbalanced_until = at;
    return 0;
}

static void skip_to_column_keyword(Skimmer *skimmer) {
    skimmer->file->is_irregular = true;
    do
        advance(skimmer);
    while (skimmer->token.kind != TOKEN_END && !at_column_keyword(skimmer));
}

// Skips a token, or brackets with all that they hold.
static void skip_item(Skimmer *skimmer) {
    TokenKind kind = skimmer->token.kind;
    if (kind == TOKEN_OPEN_PAREN || kind == TOKEN_OPEN_BRACKET || kind == TOKEN_OPEN_BRACE) {
        uint32_t closer = find_closer(skimmer, *token_spelling(kind), *token_spelling(kind + 1));
        if (!closer) {
            skip_to_column_keyword(skimmer);
            return;
        }
        skimmer->lexer.offset = closer;
        skimmer->token = lexer_next(&skimmer->lexer);
    }
    advance(skimmer);
}

static bool at_line_end(const Skimmer *skimmer) {
    return skimmer->token.kind == TOKEN_SEMICOLON || at_limit(skimmer);
}

static bool accept_declared_name(Skimmer *skimmer) {
    if (skimmer->token.kind != TOKEN_NAME)
        return false;
    GoDecl *decl = skimmer->decl;
    DeclaredName name = {token_name(skimmer), skimmer->token.span.start - decl->span.start};
    array_push(&decl->names, name);
    advance(skimmer);
    return true;
}

static void skim_import(Skimmer *skimmer) {
    GoImport import = {.decl = skimmer->decl};
    if (skimmer->token.kind == TOKEN_NAME || skimmer->token.kind == TOKEN_DOT) {
        import.alias = token_name(skimmer);
        advance(skimmer);
    }
    Text literal = token_text(skimmer->lexer.text, skimmer->token);
    if (skimmer->token.kind != TOKEN_STRING || literal.size < 2 ||
        literal.data[0] != literal.data[literal.size - 1])
        return;
    import.path = name_intern(text_slice(literal, 1, literal.size - 1));
    import.span.start = skimmer->token.span.start - import.decl->span.start;
    import.span.end = skimmer->token.span.end - import.decl->span.start;
    array_push(&skimmer->file->imports, import);
}

static void skim_spec(Skimmer *skimmer) {
    if (skimmer->decl->kind == DECL_IMPORT) {
        skim_import(skimmer);
        return;
    }
    while (accept_declared_name(skimmer) && skimmer->decl->kind != DECL_TYPE &&
           accept(skimmer, TOKEN_COMMA)) {
    }
}

static void skim_specs(Skimmer *skimmer) {
    if (!accept(skimmer, TOKEN_OPEN_PAREN)) {
        skim_spec(skimmer);
        return;
    }
    do {
        skimmer->decl->pragmas |= skimmer->pragmas & PRAGMA_EMBED;
        skim_spec(skimmer);
        while (!at_line_end(skimmer) && skimmer->token.kind != TOKEN_CLOSE_PAREN)
            skip_item(skimmer);
    } while (accept(skimmer, TOKEN_SEMICOLON));
}

// The base type is the last name before any type arguments.
static Name receiver_name(Lexer lexer) {
    Text name = {0};
    for (;;) {
        Token token = lexer_next_code(&lexer);
        if (token.kind == TOKEN_NAME)
            name = token_text(lexer.text, token);
        else if (token.kind != TOKEN_MUL && token.kind != TOKEN_OPEN_PAREN)
            return name.size ? name_intern(name) : name_of("_");
    }
}

static void skim_signature(Skimmer *skimmer) {
    GoDecl *decl = skimmer->decl;
    if (skimmer->token.kind == TOKEN_OPEN_PAREN) {
        decl->receiver = receiver_name(skimmer->lexer);
        skip_item(skimmer);
    }
    accept_declared_name(skimmer);
    while (!at_line_end(skimmer) && skimmer->token.kind != TOKEN_OPEN_BRACE) {
        bool has_members = accept(skimmer, TOKEN_STRUCT) || accept(skimmer, TOKEN_INTERFACE);
        if (!has_members || skimmer->token.kind == TOKEN_OPEN_BRACE)
            skip_item(skimmer);
    }
    if (skimmer->token.kind == TOKEN_OPEN_BRACE)
        decl->body_start = skimmer->token.span.start - decl->span.start;
}

// A bracket that closed too early leaves the rest of its declaration behind, still indented. To
// count as one slip, that rest must stay with the declaration.
static bool at_leftover(const Skimmer *skimmer) {
    TokenKind kind = skimmer->token.kind;
    if (kind == TOKEN_END || at_column_keyword(skimmer))
        return false;
    if (!decl_kind(kind))
        return true;
    skimmer->file->is_irregular = true;
    // An indented keyword is a leftover only if a closing brace in column 0 soon says so.
    Lexer lexer = skimmer->lexer;
    Token token = skimmer->token;
    for (int i = 0, depth = 0; i < FARTHEST_LOOK && token.kind != TOKEN_END; i++) {
        token = lexer_next_code(&lexer);
        depth += (token.kind == TOKEN_OPEN_BRACE) - (token.kind == TOKEN_CLOSE_BRACE);
        if (in_first_column(skimmer, token.span.start) || depth < 0)
            return depth < 0;
    }
    return false;
}

// Text in column 0 after a complete line is a slip of its own, unless it is a bracket.
static bool at_stray_line(const Skimmer *skimmer) {
    TokenKind kind = skimmer->token.kind;
    return in_first_column(skimmer, skimmer->token.span.start) &&
           (kind < TOKEN_OPEN_PAREN || kind > TOKEN_CLOSE_BRACE);
}

static void skim_declaration(Skimmer *skimmer) {
    GoDecl *decl = skimmer->decl = memory_allocate(sizeof *decl);
    *decl = (GoDecl){.file = skimmer->file,
                     .kind = decl_kind(skimmer->token.kind),
                     .pragmas = skimmer->pragmas,
                     .span = skimmer->token.span};
    array_push(&skimmer->file->decls, decl);
    if (decl->kind == DECL_BAD) {
        skip_to_column_keyword(skimmer);
    } else {
        advance(skimmer);
        if (decl->kind == DECL_FUNC)
            skim_signature(skimmer);
        else
            skim_specs(skimmer);
        while (!at_line_end(skimmer))
            skip_item(skimmer);
        if (accept(skimmer, TOKEN_SEMICOLON) && !at_stray_line(skimmer) && at_leftover(skimmer))
            skip_to_column_keyword(skimmer);
    }
    if (skimmer->end > decl->span.end)
        decl->span.end = skimmer->end;
}

static void skim_package_clause(Skimmer *skimmer) {
    if (skimmer->token.kind != TOKEN_PACKAGE)
        return;
    advance(skimmer);
    if (skimmer->token.kind == TOKEN_NAME) {
        skimmer->file->package_name = token_name(skimmer);
        skimmer->file->package_name_span = skimmer->token.span;
    }
    while (!at_line_end(skimmer))
        advance(skimmer);
    accept(skimmer, TOKEN_SEMICOLON);
}

static Skimmer skim_heading(GoFile *file) {
    Skimmer skimmer = {.file = file, .lexer = lexer_for_file(file->text)};
    advance(&skimmer);
    skim_package_clause(&skimmer);
    return skimmer;
}

static void drop_declarations(GoFile *file) {
    for (uint32_t i = 0; i < file->decls.count; i++) {
        array_free(&file->decls.items[i]->names);
        free(file->decls.items[i]);
    }
    array_free(&file->decls);
    array_free(&file->imports);
}

void skim_file(GoFile *file) {
    Skimmer skimmer = skim_heading(file);
    while (skimmer.token.kind != TOKEN_END && file->decls.count <= GO_DECLARATION_LIMIT)
        skim_declaration(&skimmer);
    if (file->decls.count > GO_DECLARATION_LIMIT)
        drop_declarations(file);
}

bool skim_finds_body(Text text, Span braces) {
    GoFile file = {.text = text};
    Skimmer skimmer = {&file, {.text = text}, .token.span = {braces.start, braces.start + 1}};
    return find_closer(&skimmer, '{', '}') == braces.end - 1 && !file.is_irregular;
}

bool skim_was_refused(const GoFile *file, Span *first_token) {
    if (file->decls.count > 0)
        return false;
    GoFile heading = {.text = file->text};
    Token token = skim_heading(&heading).token;
    *first_token = token.span;
    return token.kind != TOKEN_END;
}
