#include "go/refactor/actions/draft.h"

#include "base/os/path.h"
#include "go/load/platform.h"
#include "go/refactor/left_out.h"
#include "go/search/uses.h"
#include "go/syntax/comment.h"
#include "ide/words.h"

static Span without_space(Text text, Span span) {
    Text kept = text_trim(text_slice(text, span.start, span.end));
    uint32_t start = kept.size ? (uint32_t)(kept.data - text.data) : span.start;
    return (Span){start, start + (uint32_t)kept.size};
}

// A selection that cuts a token is left as it is.
static Span without_comments(Text text, Span span) {
    Lexer lexer = {.text = text};
    Span code = {0};
    for (Token token; span.start < span.end &&
                      (token = lexer_next_code(&lexer)).kind != TOKEN_END &&
                      token.span.start < span.end;) {
        if (token.span.end <= span.start || token.kind == TOKEN_SEMICOLON)
            continue;
        if (!code.end)
            code.start = token.span.start > span.start ? token.span.start : span.start;
        code.end = token.span.end < span.end ? token.span.end : span.end;
    }
    return code.end ? code : span;
}

static const Ast *innermost(const Body *body, Span selection) {
    const Ast *found = body->function;
    for (uint32_t i = 0; i < body->nodes.count; i++) {
        const Ast *node = body->nodes.items[i];
        if (node->span.start > selection.start)
            break;
        if (span_covers(node->span, selection))
            found = node;
    }
    return found;
}

Draft draft_open(Request *request, GoFile *file, Span span) {
    Draft draft = {request->arena, file, without_space(file->text, span),
                   .patch = {.request = request}};
    draft_restart(&draft);
    GoDecl *decl = go_file_decl_at(file, draft.span.start);
    if (!decl || draft.span.end > end_of_line_comment(file->text, decl->span.end) ||
        decl->kind == DECL_BAD || go_decl_tree(decl)->errors.count)
        return draft;
    uint32_t end = draft.span.end < decl->span.end ? draft.span.end : decl->span.end;
    draft.decl = decl;
    draft.locals = locals_index(draft.arena, decl);
    draft.body = &draft.locals->body;
    draft.selection =
        without_comments(text_slice(file->text, decl->span.start, decl->span.end),
                         (Span){draft.span.start - decl->span.start, end - decl->span.start});
    draft.node = innermost(draft.body, draft.selection);
    return draft;
}

void draft_restart(Draft *draft) {
    draft->patch = (Patch){.request = draft->patch.request};
    draft->here = patch_file(&draft->patch, draft->file);
}

const char *draft_finish(Draft *draft) {
    Patch edited = {.request = draft->patch.request};
    for (uint32_t i = 0; i < draft->patch.files.count; i++)
        if (draft->patch.files.items[i]->edits.count)
            arena_push(draft->arena, &edited.files, draft->patch.files.items[i]);
    return patch_finish(&edited, &draft->result);
}

void draft_replace(Draft *draft, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    body_replace(draft->body, &draft->here->edits, span,
                 arena_vprintf(draft->arena, format, arguments));
    va_end(arguments);
}

void draft_insert(Draft *draft, uint32_t offset, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    body_replace(draft->body, &draft->here->edits, (Span){offset, offset},
                 arena_vprintf(draft->arena, format, arguments));
    va_end(arguments);
}

const char *draft_text(const Draft *draft, Span span) {
    return text_copy(draft->arena, go_decl_text(draft->decl, span));
}

const Ast *draft_enclosing(const Draft *draft, AstKind kind) {
    const Ast *node = draft->node;
    return !node || node->kind == kind ? node : body_enclosing(draft->body, node, kind);
}

static bool package_mentions(Package *package, const char *word) {
    GoFiles files = {0};
    package_all_files(package, true, &files);
    bool is_mentioned = false;
    for (uint32_t i = 0; i < files.count && !is_mentioned; i++)
        is_mentioned = words_mention(files.items[i]->text, word);
    array_free(&files);
    return is_mentioned || left_out_files_mention(package, word);
}

const char *draft_global_name(const Draft *draft, const char *stem) {
    Package *package = draft->file->package;
    for (unsigned number = 1;; number++) {
        const char *name = name_numbered(draft->arena, stem, number);
        if (!package_mentions(package_home(package), name))
            return name;
    }
}

static size_t count_lines(Text text) {
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += text.data[i] == '\n';
    return count;
}

Span decl_with_comments(const GoDecl *decl) {
    const GoFile *file = decl->file;
    uint32_t after = file->package_name_span.end;
    for (uint32_t i = 0; file->decls.items[i] != decl; i++)
        after = file->decls.items[i]->span.end;
    Lexer lexer = {.text = file->text, .offset = end_of_line_comment(file->text, after)};
    uint32_t start = decl->span.start;
    for (uint32_t end = 0;;) {
        Token token = lexer_next(&lexer);
        if (!end || count_lines(text_slice(file->text, end, token.span.start)) > 1)
            start = token.span.start;
        if (token.span.start >= decl->span.start)
            break;
        end = token.kind == TOKEN_COMMENT ? token.span.end : 0;
    }
    return (Span){start, end_of_line_comment(file->text, decl->span.end)};
}

const char *file_preamble(Arena *arena, const GoFile *file) {
    Buffer out = {0};
    Text documentation = go_package_comment(file);
    Lexer lexer = lexer_for_file(file->text);
    uint32_t end = lexer.offset;
    for (Token token; (token = lexer_next(&lexer)).kind == TOKEN_COMMENT; end = token.span.end) {
        Text comment = token_text(file->text, token);
        bool is_documentation = documentation.size && comment.data >= documentation.data;
        if (text_starts_with(comment, "//go:build") ||
            !(is_documentation || text_starts_with(comment, "//go:")))
            buffer_add_text(&out, text_slice(file->text, end, token.span.end));
    }
    buffer_printf(&out, "%spackage %s\n\n", out.size ? "\n\n" : "", file->package_name);
    return buffer_finish(&out, arena);
}

const char *constraining_suffix(Name path) {
    Text stem = text_of(path_base(path));
    stem.size -= strlen(text_ends_with(stem, "_test.go") ? "_test.go" : ".go");
    bool (*const tests[])(Text) = {platform_is_arch, platform_is_os};
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        size_t start = stem.size;
        while (start && stem.data[start - 1] != '_')
            start--;
        if (start && tests[i](text_slice(stem, start, stem.size)))
            stem.size = start - 1;
    }
    return stem.data + stem.size;
}
