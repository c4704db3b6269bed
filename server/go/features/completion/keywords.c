// The keywords that may stand at the cursor.
#include "go/features/completion/ranking.h"

enum {
    SCORE_NEW_TYPE = 60,      // after `type T`, a struct or an interface is likeliest
    SCORE_TYPE_KEYWORD = -11, // elsewhere they follow the predeclared types
};

static void add_each(Ranking *ranking, int bonus, const TokenKind *keywords) {
    for (; *keywords != TOKEN_END; keywords++)
        ranking_add(ranking, (Candidate){name_of(token_spelling(*keywords)), .kind = SYMBOL_KEYWORD,
                                         .nearness = NEAR_PACKAGE, .score = bonus});
}

#define ADD(ranking, bonus, ...) add_each(ranking, bonus, (TokenKind[]){__VA_ARGS__, TOKEN_END})

static bool has_default(AstList cases) {
    for (uint32_t i = 0; i < cases.count; i++)
        if (cases.items[i]->kind == AST_CASE && cases.items[i]->case_.values.count == 0)
            return true;
    return false;
}

// `is_direct` if no block lies between the statement and the cursor.
static void add_enclosed(Ranking *ranking, const Ast *statement, bool is_direct) {
    if (statement->kind == AST_FOR || statement->kind == AST_RANGE)
        ADD(ranking, 0, TOKEN_BREAK, TOKEN_CONTINUE);
    if (statement->kind < AST_SWITCH || statement->kind > AST_SELECT)
        return;
    ADD(ranking, 0, TOKEN_BREAK);
    if (!is_direct)
        return;
    ADD(ranking, 0, TOKEN_CASE);
    if (!has_default(statement->kind == AST_SELECT ? statement->list : statement->switch_.cases))
        ADD(ranking, 0, TOKEN_DEFAULT);
    if (statement->kind == AST_SWITCH)
        ADD(ranking, 0, TOKEN_FALLTHROUGH);
}

static void add_return(Ranking *ranking) {
    const Type *signature = cursor_signature(ranking->cursor);
    Objects results = signature ? signature->func.results : (Objects){0};
    bool needs_values = results.count > 0 && !results.items[0]->name;
    ranking_add(ranking,
                (Candidate){name_of("return"), .kind = SYMBOL_KEYWORD, .nearness = NEAR_PACKAGE,
                            .snippet = needs_values && cursor_ends_line(ranking->cursor) ? "return "
                                                                                         : NULL});
}

static void add_statement_keywords(Ranking *ranking) {
    ADD(ranking, 0, TOKEN_IF, TOKEN_FOR);
    add_return(ranking);
    bool is_direct = true;
    const Ast *node = NULL;
    for (uint32_t depth = 0;
         (node = cursor_node(ranking->cursor, depth)) && node->kind != AST_FUNC_LITERAL; depth++) {
        add_enclosed(ranking, node, is_direct);
        is_direct &= node->kind != AST_BLOCK;
    }
    ADD(ranking, 0, TOKEN_VAR, TOKEN_DEFER, TOKEN_SWITCH, TOKEN_SELECT, TOKEN_GO, TOKEN_CONST,
        TOKEN_TYPE, TOKEN_GOTO);
}

// A word that is no clause yet leaves the tree in doubt, so this goes by the tokens.
static bool is_before_first_clause(const Cursor *cursor) {
    Text text = cursor->file->text;
    uint32_t end = cursor->previous.span.end;
    return cursor->previous.kind == TOKEN_OPEN_BRACE &&
           (cursor->opener.kind == TOKEN_SWITCH || cursor->opener.kind == TOKEN_SELECT) &&
           memchr(text.data + end, '\n', cursor->word.start - end);
}

static void add_open_keywords(Ranking *ranking) {
    const Cursor *cursor = ranking->cursor;
    TokenKind previous = cursor->previous.kind;
    if (cursor_starts_statement(cursor, cursor->position))
        add_statement_keywords(ranking);
    if (cursor->opener.kind == TOKEN_FOR &&
        (previous == TOKEN_DEFINE || previous == TOKEN_ASSIGN || previous == TOKEN_FOR))
        ADD(ranking, SCORE_NEW_TYPE, TOKEN_RANGE);
    const Ast *parent = cursor_node(cursor, cursor_node(cursor, 0)->kind <= AST_NAME);
    if (parent && parent->kind == AST_TYPE_SPEC)
        ADD(ranking, SCORE_NEW_TYPE, TOKEN_STRUCT, TOKEN_INTERFACE);
    ADD(ranking, SCORE_TYPE_KEYWORD, TOKEN_FUNC, TOKEN_MAP, TOKEN_STRUCT, TOKEN_INTERFACE,
        TOKEN_CHAN);
}

bool add_keywords(Ranking *ranking) {
    const Cursor *cursor = ranking->cursor;
    TokenKind previous = cursor->previous.kind;
    if (!cursor->file->package_name) {
        ADD(ranking, 0, TOKEN_PACKAGE);
    } else if (previous == TOKEN_DOT) {
        return true;
    } else if (!cursor->checked || cursor->position == 0) {
        ADD(ranking, 0, TOKEN_FUNC, TOKEN_TYPE, TOKEN_VAR, TOKEN_CONST, TOKEN_IMPORT);
    } else if (previous == TOKEN_CLOSE_BRACE && !ranking->want.needs_type) {
        ADD(ranking, 0, TOKEN_ELSE);
    } else if (previous == TOKEN_ELSE) {
        ADD(ranking, 0, TOKEN_IF);
    } else if (is_before_first_clause(cursor)) {
        ADD(ranking, 0, TOKEN_CASE, TOKEN_DEFAULT);
    } else {
        add_open_keywords(ranking);
        return false;
    }
    return true;
}
