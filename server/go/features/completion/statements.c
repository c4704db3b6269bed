// Whole statements that the code before the cursor makes likely.
#include "go/features/completion/ranking.h"
#include "go/types/algebra.h"

enum {
    SCORE_ERROR_CHECK = 80,
    SCORE_APPEND = 115,
    SCORE_RETURN = -1 // it follows the keyword
};

static const char *source_of(const Cursor *cursor, Span span) {
    return text_copy(cursor->arena, go_decl_text(cursor->decl, span));
}

static void add_snippet(Ranking *ranking, const Speller *speller, const char *label,
                        const char *snippet, int bonus) {
    int match = match_score(ranking->typed, label);
    Candidate candidate = {label, .kind = SYMBOL_SNIPPET, .snippet = snippet,
                           .score = match + nearness_score(NEAR_PACKAGE) + bonus};
    if (match < MATCH_PREFIX || (speller && speller->has_failed))
        return;
    if (speller)
        speller_add_imports(speller, &candidate.edits);
    ranking_add_scored(ranking, candidate);
}

static bool is_error(Type *type) {
    return type && type_identical(type, type_error());
}

// The parameter through which a test or a benchmark fails, or NULL.
static const Object *test_parameter(const Type *signature) {
    for (uint32_t i = 0; i < signature->func.params.count; i++) {
        const Object *param = signature->func.params.items[i];
        const Object *fatal = type_lookup(NULL, param->type, true, NULL, name_of("Fatal")).object;
        if (param->name && strcmp(param->name, "_") != 0 && fatal &&
            strcmp(fatal->package->path, "testing") == 0)
            return param;
    }
    return NULL;
}

const char *error_exit(const Cursor *cursor, Speller *speller, const char *error) {
    const Type *signature = cursor_signature(cursor);
    Objects results = signature ? signature->func.results : (Objects){0};
    if (results.count == 0 || !is_error(array_last(&results)->type)) {
        const Object *test = signature ? test_parameter(signature) : NULL;
        return test ? arena_printf(cursor->arena, "%s.Fatal(%s)", test->name, error) : NULL;
    }
    Buffer out = {0};
    buffer_add(&out, "return ");
    for (uint32_t i = 0; i + 1 < results.count; i++)
        buffer_printf(&out, "%s, ",
                      snippet_escape(cursor->arena, speller_zero(speller, results.items[i]->type)));
    buffer_add(&out, error);
    return buffer_finish(&out, cursor->arena);
}

// The statement that ends last before `position`, in the innermost list of statements.
static const Ast *statement_before(const Cursor *cursor, uint32_t position) {
    const Ast *node = NULL;
    uint32_t depth = 0;
    while ((node = cursor_node(cursor, depth++)) &&
           (node->span.start >= position || (node->kind != AST_BLOCK && node->kind != AST_CASE))) {
    }
    AstList list = {0};
    if (node)
        list = node->kind == AST_BLOCK ? node->list : node->case_.body;
    const Ast *found = NULL;
    for (uint32_t i = 0; i < list.count && list.items[i]->span.end < position; i++)
        found = list.items[i];
    return found;
}

// `keyword` is the `if` that is still to be written, or "".
static void add_error_check(Ranking *ranking, uint32_t position, const char *keyword) {
    const Cursor *cursor = ranking->cursor;
    Arena *arena = cursor->arena;
    const Ast *before = statement_before(cursor, position);
    if (!before || before->kind != AST_ASSIGN || before->assign.left.count == 0)
        return;
    const Ast *last = array_last(&before->assign.left);
    if (ast_is_blank(last) || !is_error(cursor_type_of(cursor, last)))
        return;
    const char *name = source_of(cursor, last->span);
    const char *escaped = snippet_escape(arena, name);
    Speller speller = {.arena = arena, .file = cursor->file};
    const char *exit = error_exit(cursor, &speller, arena_printf(arena, "${1:%s}", escaped));
    if (!exit)
        return;
    const char *shown = text_starts_with(text_of(exit), "return ")
                            ? arena_printf(arena, "return %s", name)
                            : error_exit(cursor, &speller, name);
    add_snippet(ranking, &speller, arena_printf(arena, "%s%s != nil { %s }", keyword, name, shown),
                arena_printf(arena, "%s%s != nil {\n\t%s\n\\}", keyword, escaped, exit),
                SCORE_ERROR_CHECK);
}

static void add_zero_return(Ranking *ranking) {
    const Cursor *cursor = ranking->cursor;
    const Type *signature = cursor_signature(cursor);
    if (!signature || signature->func.results.count == 0 || ranking->typed.size == 0 ||
        match_score(ranking->typed, "return") < MATCH_PREFIX)
        return;
    Speller speller = {.arena = cursor->arena, .file = cursor->file};
    Buffer label = {0};
    Buffer snippet = {0};
    for (uint32_t i = 0; i < signature->func.results.count; i++) {
        const char *zero = speller_zero(&speller, signature->func.results.items[i]->type);
        buffer_printf(&label, "%s%s", i ? ", " : "return ", zero);
        buffer_printf(&snippet, "%s${%u:%s}", i ? ", " : "return ", i + 1,
                      snippet_escape(cursor->arena, zero));
    }
    add_snippet(ranking, &speller, buffer_finish(&label, cursor->arena),
                buffer_finish(&snippet, cursor->arena), SCORE_RETURN);
}

static bool is_slice(Type *type) {
    return type && type_families(type, FAMILY_SLICE);
}

// For the best candidate so far, if that is a slice and no other is as good.
static void add_append_statement(Ranking *ranking, const char *operand) {
    const Candidate *best = NULL;
    bool is_tied = false;
    for (uint32_t i = 0; i < ranking->candidates.count; i++) {
        const Candidate *candidate = &ranking->candidates.items[i];
        if (best && candidate->score < best->score)
            continue;
        is_tied = best && candidate->score == best->score;
        best = candidate;
    }
    if (!best || is_tied || ranking->typed.size == 0 || !best->is_addressable || best->import ||
        !is_slice(object_type(best->object)))
        return;
    Arena *arena = ranking->cursor->arena;
    const char *name = best->name;
    ranking_add_scored(ranking,
                       (Candidate){arena_printf(arena, "%s = append(%s%s, )", name, operand, name),
                                   .kind = SYMBOL_SNIPPET, .score = best->score - 1,
                                   .snippet = arena_printf(arena, "%s = append(%s%s, $1)", name,
                                                           snippet_escape(arena, operand), name)});
}

// On the right of `x =`.
static void add_append_call(Ranking *ranking) {
    const Cursor *cursor = ranking->cursor;
    const Ast *node = cursor_node(cursor, cursor_node(cursor, 0)->kind <= AST_NAME);
    if (cursor->previous.kind != TOKEN_ASSIGN || !node || node->kind != AST_ASSIGN ||
        node->assign.left.count != 1 || !is_slice(ranking->want.type))
        return;
    const char *slice = source_of(cursor, node->assign.left.items[0]->span);
    add_snippet(ranking, NULL, arena_printf(cursor->arena, "append(%s, )", slice),
                arena_printf(cursor->arena, "append(%s, $1)", snippet_escape(cursor->arena, slice)),
                SCORE_APPEND);
}

void add_statements(Ranking *ranking) {
    const Cursor *cursor = ranking->cursor;
    const Ast *operand = ranking->operand;
    // An `if` at the end of its line has been given a block.
    bool follows_if = cursor->previous.kind == TOKEN_IF && cursor->is_mended;
    if (!ranking->takes_snippets || (!cursor_ends_line(cursor) && !follows_if))
        return;
    if (operand) {
        if (cursor_starts_statement(cursor, operand->span.start))
            add_append_statement(
                ranking, arena_printf(cursor->arena, "%s.", source_of(cursor, operand->span)));
    } else if (follows_if) {
        add_error_check(ranking, cursor->previous.span.start - cursor->decl->span.start, "");
    } else if (cursor_starts_statement(cursor, cursor->position)) {
        add_append_statement(ranking, "");
        add_error_check(ranking, cursor->position, "if ");
        add_zero_return(ranking);
    } else {
        add_append_call(ranking);
    }
}
