#include "go/features/completion/cursor.h"

// The last declaration that starts before `offset`, or NULL.
static GoDecl *decl_before(const GoFile *file, uint32_t offset) {
    GoDecl *found = NULL;
    for (uint32_t i = 0; i < file->decls.count && file->decls.items[i]->span.start < offset; i++)
        found = file->decls.items[i];
    return found;
}

static bool is_word(Token token) {
    return token.kind == TOKEN_NAME || token_is_keyword(token.kind);
}

// Whether what is typed at the token's end would become part of it.
static bool is_open_ended(Text text, Token token) {
    Text spelling = token_text(text, token);
    if (token.kind == TOKEN_COMMENT)
        return text_starts_with(spelling, "//") || !text_ends_with(spelling, "*/");
    if (token.kind == TOKEN_STRING || token.kind == TOKEN_RUNE)
        return spelling.size < 2 || spelling.data[0] != spelling.data[spelling.size - 1];
    return true;
}

static bool is_line_between(Text text, uint32_t start, uint32_t end) {
    return memchr(text.data + start, '\n', end - start) != NULL;
}

static void pass_token(Cursor *cursor, Token token) {
    if (cursor->previous.kind == TOKEN_END ||
        is_line_between(cursor->file->text, cursor->previous.span.end, token.span.start))
        cursor->opener = token;
    cursor->previous = token;
}

static void read_tokens(Cursor *cursor, const GoDecl *decl) {
    Text text = cursor->file->text;
    Lexer lexer = decl ? (Lexer){.text = text, .offset = decl->span.start} : lexer_for_file(text);
    Token token = lexer_next(&lexer);
    for (; token.kind != TOKEN_END; token = lexer_next(&lexer))
        if (is_word(token) && token.span.start <= cursor->offset &&
            cursor->offset <= token.span.end)
            cursor->word = token.span;
        else if (token.span.start >= cursor->offset)
            break;
        else if ((token.kind == TOKEN_COMMENT || token_is_literal(token.kind)) &&
                 cursor->offset < token.span.end + is_open_ended(text, token))
            cursor->enclosing = token;
        else if (token.kind != TOKEN_COMMENT)
            pass_token(cursor, token);
    while (token.kind == TOKEN_COMMENT)
        token = lexer_next(&lexer);
    cursor->next = token;
}

typedef struct Descent {
    uint32_t position;
    const Ast *child;
} Descent;

static void consider_child(void *context, const Ast *child) {
    Descent *descent = context;
    if (child->span.start <= descent->position && descent->position <= child->span.end)
        descent->child = child;
}

// After these, a space does not take the cursor out of the construct that they continue.
static bool continues_construct(TokenKind kind) {
    return kind != TOKEN_END && kind != TOKEN_NAME && !token_is_literal(kind) &&
           kind != TOKEN_SEMICOLON && kind != TOKEN_CLOSE_PAREN && kind != TOKEN_CLOSE_BRACKET &&
           kind != TOKEN_CLOSE_BRACE;
}

Cursor cursor_scan(Arena *arena, GoFile *file, uint32_t offset) {
    Cursor cursor = {.arena = arena, .file = file, .offset = offset, .word = {offset, offset}};
    cursor.decl = decl_before(file, offset);
    read_tokens(&cursor, cursor.decl);
    return cursor;
}

void cursor_locate(Cursor *cursor) {
    GoDecl *decl = cursor->decl;
    if (!decl || decl->kind == DECL_BAD)
        return;
    uint32_t probe = cursor->offset;
    if (cursor->word.start == cursor->word.end && continues_construct(cursor->previous.kind))
        probe = cursor->previous.span.end;
    const CheckedDecl *checked = check_decl(decl);
    bool is_unfinished = go_decl_tree(decl)->errors.count > 0;
    if (probe > decl->span.end && !is_unfinished)
        return;
    cursor->checked = checked;
    cursor->position = cursor->word.start - decl->span.start;
    Descent descent = {probe - decl->span.start, checked->root};
    while (descent.child) {
        const Ast *node = descent.child;
        arena_push(cursor->arena, &cursor->path, node);
        descent.child = NULL;
        ast_each_child(node, consider_child, &descent);
    }
}

bool cursor_ends_line(const Cursor *cursor) {
    Token next = cursor->next;
    return next.span.start == next.span.end ||
           is_line_between(cursor->file->text, cursor->offset, next.span.start);
}

bool cursor_starts_statement(const Cursor *cursor, uint32_t position) {
    TokenKind previous = cursor->previous.kind;
    if (position == cursor->position && previous != TOKEN_SEMICOLON &&
        previous != TOKEN_OPEN_BRACE && previous != TOKEN_COLON)
        return false;
    for (uint32_t depth = 0; depth < cursor->path.count; depth++) {
        const Ast *node = cursor_node(cursor, depth);
        if (node->span.start >= position)
            continue;
        if (node->kind == AST_CASE)
            return position > node->case_.colon;
        return node->kind == AST_BLOCK || node->kind == AST_LABELED ||
               (position == cursor->position && node->kind >= AST_SWITCH &&
                node->kind <= AST_SELECT);
    }
    return false;
}

Type *cursor_signature(const Cursor *cursor) {
    const Ast *node = NULL;
    for (uint32_t depth = 0; (node = cursor_node(cursor, depth)); depth++) {
        if (node->kind != AST_FUNC_LITERAL && node->kind != AST_FUNC_DECL)
            continue;
        Type *type =
            cursor_type_of(cursor, node->kind == AST_FUNC_DECL ? node->func_decl.type : node);
        return type && type->kind == TYPE_FUNC ? type : NULL;
    }
    return NULL;
}

const Ast *cursor_node(const Cursor *cursor, uint32_t depth) {
    return depth < cursor->path.count ? cursor->path.items[cursor->path.count - 1 - depth] : NULL;
}

Type *cursor_type_of(const Cursor *cursor, const Ast *node) {
    Type *type = node ? fact_of(cursor->checked, node)->type : NULL;
    return type && type->kind != TYPE_INVALID ? type : NULL;
}

uint32_t cursor_list_index(const Cursor *cursor, AstList list) {
    const GoDecl *decl = cursor->checked->decl;
    uint32_t index = 0;
    while (index < list.count && list.items[index]->span.end < cursor->position) {
        Lexer lexer = {.text = go_decl_text(decl, (Span){0, cursor->position}),
                       .offset = list.items[index]->span.end};
        if (lexer_next_code(&lexer).kind != TOKEN_COMMA)
            break;
        index++;
    }
    return index;
}
