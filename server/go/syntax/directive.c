#include "go/syntax/directive.h"

#include <string.h>

#include "go/syntax/token.h"

typedef struct Scan {
    GoFile *file;
    Lexer lexer;
    uint32_t decl_index; // of the first declaration that does not end before the lexer
    Token code;          // the first after the latest directive
} Scan;

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r';
}

Text directive_next_word(Text *text) {
    size_t start = 0;
    while (start < text->size && is_blank(text->data[start]))
        start++;
    size_t end = start;
    while (end < text->size && !is_blank(text->data[end]))
        end++;
    if (text->size == 0)
        return *text;
    Text word = text_slice(*text, start, end);
    *text = text_slice(*text, end, text->size);
    return word;
}

// The token that holds `offset`, which is not behind the lexer.
static Token token_at(Scan *scan, uint32_t offset) {
    const GoFile *file = scan->file;
    for (; scan->decl_index < file->decls.count; scan->decl_index++) {
        uint32_t end = file->decls.items[scan->decl_index]->span.end;
        if (end > offset)
            break;
        if (end > scan->lexer.offset)
            scan->lexer.offset = end;
    }
    Token token = lexer_next(&scan->lexer);
    while (token.kind != TOKEN_END && token.span.end <= offset)
        token = lexer_next(&scan->lexer);
    return token;
}

static bool starts_line(Text text, uint32_t offset) {
    uint32_t first = lexer_for_file(text).offset;
    while (offset > first && is_blank(text.data[offset - 1]))
        offset--;
    return offset == first || text.data[offset - 1] == '\n';
}

typedef struct SpecSearch {
    uint32_t offset; // of a `var`, or of a name in its group
    const Ast *found;
} SpecSearch;

static void find_spec(void *context, const Ast *node) {
    SpecSearch *search = context;
    if (search->offset < node->span.start || search->offset >= node->span.end)
        return;
    for (uint32_t i = 0; node->kind == AST_VAR_DECL && i < node->list.count; i++) {
        const Ast *spec = node->list.items[i];
        bool is_ungrouped = spec->span.end == node->span.end;
        if (spec->kind == AST_VALUE_SPEC && (spec->span.start == search->offset ||
                                             (is_ungrouped && node->span.start == search->offset)))
            search->found = spec;
    }
    ast_each_child(node, find_spec, context);
}

static DirectivePlace place_before(Token code, GoDirective *directive) {
    GoDecl *decl = directive->decl;
    if (code.kind == TOKEN_PACKAGE)
        return DIRECTIVE_ON_FILE;
    if (!decl || code.span.start < decl->span.start)
        return DIRECTIVE_ELSEWHERE;
    SpecSearch search = {code.span.start - decl->span.start, NULL};
    // The compiler takes a function's directives once it has read `func` and one more token.
    Text before = go_decl_text(decl, (Span){0, search.offset});
    if (decl->kind == DECL_FUNC && decl->names.count > 0 &&
        !memchr(before.data, '(', before.size) && search.offset <= decl->names.items[0].offset)
        return DIRECTIVE_ON_FUNCTION;
    if (code.kind == TOKEN_VAR || code.kind == TOKEN_NAME)
        find_spec(&search, go_decl_tree(decl)->root);
    directive->spec = search.found;
    return search.found ? DIRECTIVE_ON_VARIABLE : DIRECTIVE_ELSEWHERE;
}

static GoDirective read_directive(Scan *scan, Span comment) {
    const GoFile *file = scan->file;
    while (file->text.data[comment.end - 1] == '\r')
        comment.end--;
    GoDirective directive = {
        .span = {comment.start + (uint32_t)strlen("//"), comment.end},
        .verb = text_slice(file->text, comment.start + strlen("//go:"), comment.end),
        .decl = scan->decl_index < file->decls.count ? file->decls.items[scan->decl_index] : NULL,
    };
    if (memchr(directive.verb.data, ' ', directive.verb.size)) {
        directive.arguments = directive.verb;
        directive.verb = text_cut(&directive.arguments, ' ');
    }
    if (scan->code.span.start < comment.end)
        scan->code = lexer_next_code(&(Lexer){.text = file->text, .offset = comment.end});
    if (starts_line(file->text, comment.start))
        directive.place = place_before(scan->code, &directive);
    return directive;
}

GoDirectives go_file_directives(Arena *arena, GoFile *file) {
    GoDirectives directives = {0};
    Scan scan = {.file = file, .lexer = lexer_for_file(file->text)};
    for (;;) {
        Text rest = text_slice(file->text, scan.lexer.offset, file->text.size);
        const char *found = text_find(rest, text_of("//go:"));
        if (!found)
            return directives;
        uint32_t offset = (uint32_t)(found - file->text.data);
        Token token = token_at(&scan, offset);
        if (token.kind == TOKEN_END)
            return directives;
        if (token.kind == TOKEN_COMMENT && token.span.start == offset)
            arena_push(arena, &directives, read_directive(&scan, token.span));
    }
}
