// Folding and selection ranges.
#include "go/features/providers.h"
#include "go/session/state.h"
#include "go/syntax/token.h"

typedef struct Folder {
    Arena *arena;
    Text text;
    Folds *folds;
    Array(uint32_t) open; // the indices of the folds whose closing bracket is still to come
    uint32_t comment;     // one more than the index of the fold that the next comment may join
} Folder;

static uint32_t count_line_ends(Text text, uint32_t start, uint32_t end) {
    uint32_t count = 0;
    for (uint32_t i = start; i < end; i++)
        count += text.data[i] == '\n';
    return count;
}

static void add_fold(Folder *folder, Span span, FoldKind kind) {
    arena_push(folder->arena, folder->folds, ((Fold){span, kind}));
}

static void fold_comment(Folder *folder, Token token, Token previous) {
    uint32_t gap = count_line_ends(folder->text, previous.span.end, token.span.start);
    if (previous.kind == TOKEN_COMMENT && folder->comment && gap <= 1) {
        folder->folds->items[folder->comment - 1].span.end = token.span.end;
        return;
    }
    add_fold(folder, token.span, FOLD_COMMENT);
    bool follows_code = gap == 0 && previous.kind != TOKEN_END;
    folder->comment = follows_code ? 0 : folder->folds->count;
}

// Tokens are enough for all but clauses, and serve in broken code too.
static void fold_token(Folder *folder, Token token, Token previous) {
    switch (token.kind) {
    case TOKEN_COMMENT:
        fold_comment(folder, token, previous);
        break;
    case TOKEN_STRING:
        if (folder->text.data[token.span.start] == '`' && token.span.end - token.span.start > 1)
            add_fold(folder, (Span){token.span.start + 1, token.span.end - 1}, FOLD_CODE);
        break;
    case TOKEN_OPEN_PAREN:
    case TOKEN_OPEN_BRACKET:
    case TOKEN_OPEN_BRACE:
        array_push(&folder->open, folder->folds->count);
        add_fold(folder, (Span){token.span.end, token.span.end},
                 previous.kind == TOKEN_IMPORT ? FOLD_IMPORTS : FOLD_CODE);
        break;
    case TOKEN_CLOSE_PAREN:
    case TOKEN_CLOSE_BRACKET:
    case TOKEN_CLOSE_BRACE:
        if (folder->open.count)
            folder->folds->items[array_pop(&folder->open)].span.end = token.span.start;
        break;
    default:
        break;
    }
}

typedef struct ClauseFolder {
    Folder *folder;
    const GoDecl *decl;
} ClauseFolder;

// A clause folds up to the start of the line after it, which stays in sight like a bracket.
static void fold_clauses(void *context, const Ast *node) {
    const ClauseFolder *clauses = context;
    Folder *folder = clauses->folder;
    if (node->kind == AST_CASE && node->case_.body.count) {
        Span span = go_file_span(clauses->decl, (Span){node->case_.colon + 1, node->span.end});
        Text rest = text_slice(folder->text, span.end, folder->text.size);
        text_cut(&rest, '\n');
        span.end = (uint32_t)(folder->text.size - rest.size);
        if (span.start < span.end &&
            count_line_ends(folder->text, span.start, clauses->decl->span.start + node->span.end))
            add_fold(folder, span, FOLD_CODE);
    }
    ast_each_child(node, fold_clauses, context);
}

static int compare_folds(const void *left_pointer, const void *right_pointer) {
    const Fold *left = left_pointer;
    const Fold *right = right_pointer;
    if (left->span.start != right->span.start)
        return left->span.start < right->span.start ? -1 : 1;
    return (left->span.end < right->span.end) - (left->span.end > right->span.end);
}

static void folds(Request *request, Folds *result) {
    GoFile *file = go_request_file(request);
    if (!file)
        return;
    Folder folder = {.arena = request->arena, .text = file->text, .folds = result};
    Lexer lexer = lexer_for_file(file->text);
    uint32_t next_decl = 0;
    Token previous = {0};
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (next_decl < file->decls.count &&
            token.span.start >= file->decls.items[next_decl]->span.start) {
            GoDecl *decl = file->decls.items[next_decl++];
            fold_clauses(&(ClauseFolder){&folder, decl}, go_decl_tree(decl)->root);
            folder.open.count = 0;
        }
        fold_token(&folder, token, previous);
        previous = token;
    }
    array_free(&folder.open);
    array_sort(result, compare_folds);
}

typedef struct Selector {
    uint32_t offset; // in the declaration
    const Ast *found;
} Selector;

// Between two children that touch, the later one is meant.
static void find_child(void *context, const Ast *child) {
    Selector *selector = context;
    if (child->span.start <= selector->offset && selector->offset <= child->span.end &&
        child->span.start < child->span.end)
        selector->found = child;
}

static void add_narrower(Arena *arena, Spans *spans, Span span) {
    Span wider = array_last(spans);
    if (span.start >= wider.start && span.end <= wider.end &&
        span.end - span.start < wider.end - wider.start)
        arena_push(arena, spans, span);
}

static void selections(Request *request, uint32_t offset, Spans *result) {
    GoFile *file = go_request_file(request);
    if (!file)
        return;
    Spans inwards = {0};
    arena_push(request->arena, &inwards, ((Span){0, (uint32_t)file->text.size}));
    GoDecl *decl = go_file_decl_at(file, offset);
    if (decl) {
        Selector selector = {.offset = offset - decl->span.start};
        find_child(&selector, go_decl_tree(decl)->root);
        while (selector.found) {
            const Ast *node = selector.found;
            add_narrower(request->arena, &inwards, go_file_span(decl, node->span));
            selector.found = NULL;
            ast_each_child(node, find_child, &selector);
        }
    } else if (file->package_name_span.start <= offset && offset <= file->package_name_span.end) {
        add_narrower(request->arena, &inwards, file->package_name_span);
    }
    while (inwards.count) {
        Span span = array_pop(&inwards);
        arena_push(request->arena, result, span);
    }
}

const Provider go_structure_provider = {.everyday = true, .folds = folds, .selections = selections};
