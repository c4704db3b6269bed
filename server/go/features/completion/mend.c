// Two kinds of unfinished line parse as something else than their author means: a name that so far
// spells a keyword, and the header of a statement without its block. Inside a function's body, the
// session gets a mended text for the time of the request.
#include "go/features/completion/cursor.h"
#include "go/session/state.h"

enum {
    OPEN_BRACKET_LIMIT = 16
};

static bool is_in_body(const Cursor *cursor) {
    const GoDecl *decl = cursor->decl;
    return decl && decl->body_start && cursor->word.start > decl->span.start + decl->body_start &&
           cursor->offset <= decl->span.end && cursor->enclosing.kind == TOKEN_END;
}

static Text word_of(const Cursor *cursor) {
    return text_slice(cursor->file->text, cursor->word.start, cursor->word.end);
}

static bool is_keyword_so_far(const Cursor *cursor) {
    return cursor->word.start < cursor->offset && cursor->offset == cursor->word.end &&
           token_of_word(word_of(cursor)) != TOKEN_NAME &&
           (cursor_ends_line(cursor) || cursor->next.kind == TOKEN_CLOSE_PAREN ||
            cursor->next.kind == TOKEN_CLOSE_BRACKET || cursor->next.kind == TOKEN_CLOSE_BRACE ||
            cursor->next.kind == TOKEN_COMMA);
}

// What the line lacks, if it is a header that ends at the cursor; else NULL.
static const char *header_ending(const Cursor *cursor) {
    Text text = text_slice(cursor->file->text, 0, cursor->word.start);
    Span opener = cursor->opener.span;
    if (!cursor_ends_line(cursor) || memchr(text.data + opener.end, '\n', text.size - opener.end))
        return NULL;
    Lexer lexer = {.text = text, .offset = opener.start};
    TokenKind kind = lexer_next_code(&lexer).kind;
    if (kind == TOKEN_CLOSE_BRACE && lexer_next_code(&lexer).kind == TOKEN_ELSE)
        kind = lexer_next_code(&lexer).kind;
    if (kind != TOKEN_IF && kind != TOKEN_FOR && kind != TOKEN_SWITCH)
        return NULL;
    char closers[OPEN_BRACKET_LIMIT + 1] = {0};
    char *first = closers + OPEN_BRACKET_LIMIT;
    while ((kind = lexer_next_code(&lexer).kind) != TOKEN_END && first > closers) {
        if (kind == TOKEN_OPEN_PAREN || kind == TOKEN_OPEN_BRACKET || kind == TOKEN_OPEN_BRACE)
            *--first = token_spelling(kind + 1)[0];
        else if (*first && token_spelling(kind)[0] == *first)
            first++;
    }
    return strchr(first, '}') ? NULL : arena_printf(cursor->arena, "%s {}", first);
}

static GoFile *mend(Request *request, const Cursor *cursor, const char *ending) {
    Text text = cursor->file->text;
    Buffer mended = {0};
    buffer_add_text(&mended, text_slice(text, 0, cursor->word.end));
    if (word_of(cursor).size == 0 || token_of_word(word_of(cursor)) != TOKEN_NAME)
        buffer_add(&mended, "__");
    buffer_add(&mended, ending);
    buffer_add_text(&mended, text_slice(text, cursor->word.end, text.size));
    Session *session = go_session(request);
    session_set_text(session, request->document->path, buffer_text(&mended));
    buffer_free(&mended);
    GoDocument *open = request->document->data;
    open->is_behind = true;
    return session_file(session, request->document->path);
}

Cursor cursor_in_mended_text(Request *request, uint32_t offset) {
    GoFile *file = go_request_file(request);
    Cursor cursor = file ? cursor_scan(request->arena, file, offset) : (Cursor){0};
    const char *ending = is_in_body(&cursor) ? header_ending(&cursor) : NULL;
    if (ending || (is_in_body(&cursor) && is_keyword_so_far(&cursor))) {
        file = mend(request, &cursor, ending ? ending : "");
        cursor = file ? cursor_scan(request->arena, file, offset) : (Cursor){0};
        cursor.is_mended = true;
    }
    cursor_locate(&cursor);
    return cursor;
}
