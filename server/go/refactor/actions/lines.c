// Puts the items of a list in brackets on a line each, or all on one line.
#include "go/refactor/actions/table.h"

typedef struct List {
    const char *noun;
    AstList items;
    Span inside; // of its brackets
} List;

// The first token of that kind from `offset` on.
static uint32_t find_token(const Draft *draft, uint32_t offset, TokenKind kind) {
    Lexer lexer = {.text = go_decl_text(draft->decl, draft->body->function->span),
                   .offset = offset};
    Token token = lexer_next_code(&lexer);
    while (token.kind != kind && token.kind != TOKEN_END)
        token = lexer_next_code(&lexer);
    return token.span.start;
}

static List list_of_signature(const Draft *draft, const Ast *type) {
    AstList params = type->func_type.params;
    uint32_t close = find_token(draft, params.count ? array_last(&params)->span.end : type->anchor,
                                TOKEN_CLOSE_PAREN);
    if (draft->selection.start <= close || type->func_type.results.count < 2)
        return (List){"parameters", params, {type->anchor + 1, close}};
    return (List){"results",
                  type->func_type.results,
                  {find_token(draft, close, TOKEN_OPEN_PAREN) + 1, type->span.end - 1}};
}

static List list_of(const Draft *draft, const Ast *node) {
    Span inside = {node->anchor + 1, node->span.end - 1};
    if (node->kind == AST_CALL)
        return (List){"arguments", node->apply.arguments, inside};
    if (node->kind == AST_COMPOSITE)
        return (List){"elements", node->composite.elements, inside};
    return node->kind == AST_FUNC_TYPE ? list_of_signature(draft, node) : (List){0};
}

// The innermost one of several items around the selection; else one without any.
static List list_at(const Draft *draft) {
    for (const Ast *node = draft->node; node && node->kind != AST_BLOCK;
         node = body_parent(draft->body, node)) {
        List list = list_of(draft, node);
        if (list.items.count > 1 &&
            span_covers((Span){list.inside.start - 1, list.inside.end + 1}, draft->selection))
            return list;
    }
    return (List){0};
}

// What stands before an item, or after the last.
static Span gap(List list, uint32_t index) {
    return (Span){index ? list.items.items[index - 1]->span.end : list.inside.start,
                  index < list.items.count ? list.items.items[index]->span.start : list.inside.end};
}

static bool breaks_line(const Draft *draft, Span span) {
    Text text = go_decl_text(draft->decl, span);
    return memchr(text.data, '\n', text.size);
}

static const char *offer_split(const Draft *draft) {
    List list = list_at(draft);
    for (uint32_t i = 0; list.noun && i <= list.items.count; i++)
        if (!breaks_line(draft, gap(list, i)))
            return arena_printf(draft->arena, "Put the %s on separate lines", list.noun);
    return NULL;
}

static const char *split(Draft *draft) {
    List list = list_at(draft);
    for (uint32_t i = 0; i <= list.items.count; i++) {
        Span span = gap(list, i);
        uint32_t comma = i ? find_token(draft, span.start, TOKEN_COMMA) : span.end;
        if (breaks_line(draft, span))
            continue;
        if (i == list.items.count)
            draft_insert(draft, span.end, comma < span.end ? "\n" : ",\n");
        else
            draft_insert(draft, i ? comma + 1 : span.start, "\n");
    }
    return NULL;
}

// The gap on one line; NULL if a comment in it needs a line end.
static const char *joined_gap(const Draft *draft, List list, uint32_t index) {
    Lexer lexer = {.text = go_decl_text(draft->decl, gap(list, index))};
    const char *joined = "";
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        Text text = token_text(lexer.text, token);
        if (text_starts_with(text, "//") || memchr(text.data, '\n', text.size))
            return NULL;
        if (token.kind != TOKEN_COMMA || index < list.items.count)
            joined = arena_printf(draft->arena, "%s%.*s ", joined, TEXT_FORMAT(text));
    }
    return joined;
}

static const char *offer_join(const Draft *draft) {
    List list = list_at(draft);
    bool is_split = false;
    for (uint32_t i = 0; list.noun && i <= list.items.count; i++) {
        if (!joined_gap(draft, list, i))
            return NULL;
        is_split |= breaks_line(draft, gap(list, i));
    }
    return is_split ? arena_printf(draft->arena, "Put the %s on one line", list.noun) : NULL;
}

static const char *join(Draft *draft) {
    List list = list_at(draft);
    for (uint32_t i = 0; i <= list.items.count; i++)
        draft_replace(draft, gap(list, i), "%s", joined_gap(draft, list, i));
    return NULL;
}

const Refactoring split_lines_refactoring = {ACTION_REWRITE, "splitLines", offer_split, split};
const Refactoring join_lines_refactoring = {ACTION_REWRITE, "joinLines", offer_join, join};
