// The Go grammar under tree-sitter's own runtime, as editors use it: its queries, and that it gives
// the trees that the server gets from its tables.
#include <string.h>

#include "base/os/file.h"
#include "base/tree.h"
#include "go/syntax/automaton.h"
#include "go/syntax/lexical.h"
#include "support/go_source.h"
#include "support/test.h"

const TSLanguage *tree_sitter_inlens_go(void);

static void print_ours(const Node *node, Buffer *output) {
    for (; node; node = node->next) {
        if (node->kind == TOKEN_SEMICOLON)
            continue;
        buffer_printf(output, "%s@%u(", node->child ? rule_name(node->kind) : "", node->span.start);
        print_ours(node->child, output);
        buffer_add(output, ")");
    }
}

static void print_theirs(TSNode parent, Buffer *output) {
    for (uint32_t i = 0; i < ts_node_child_count(parent); i++) {
        TSNode node = ts_node_child(parent, i);
        if (ts_node_is_extra(node) || !strcmp(ts_node_type(node), ";"))
            continue;
        buffer_printf(output, "%s@%u(", ts_node_child_count(node) ? ts_node_type(node) : "",
                      ts_node_start_byte(node));
        print_theirs(node, output);
        buffer_add(output, ")");
    }
}

// tree-sitter reads only tokens that could come next, and so may take `a++b` as `a + +b`.
static bool is_split_by_context(TokenKind kind) {
    return kind == TOKEN_INCREMENT || kind == TOKEN_DECREMENT || kind == TOKEN_ARROW ||
           kind == TOKEN_AND_AND || kind == TOKEN_AND_NOT;
}

static uint32_t count_splittable(const Tokens *tokens) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < tokens->count; i++)
        count += is_split_by_context(tokens->items[i].kind);
    return count;
}

// False if one is malformed.
static bool read_tokens(Arena *arena, Text text, Tokens *tokens) {
    Lexer lexer = {.text = text};
    for (;;) {
        Token token = lexer_next(&lexer);
        if (lexical_error(arena, text, token).message)
            return false;
        if (token.kind != TOKEN_COMMENT)
            arena_push(arena, tokens, token);
        if (token.kind == TOKEN_END)
            return true;
    }
}

// Returns whether both accept the text.
static bool expect_agreement(Arena *arena, Text text, const Tokens *tokens) {
    const Node *ours = concrete_parse(arena, tokens);
    TSTree *tree = tree_parse(tree_sitter_inlens_go(), text, NULL);
    TSNode theirs = ts_tree_root_node(tree);
    if (ts_node_has_error(theirs) != !ours)
        fail_msg("only %s accepts:\n%s", ours ? "the automaton" : "tree-sitter", text.data);
    if (ours) {
        Buffer left = {0};
        Buffer right = {0};
        print_ours(ours->child, &left);
        print_theirs(theirs, &right);
        assert_string_equal(buffer_finish(&left, arena), buffer_finish(&right, arena));
    }
    ts_tree_delete(tree);
    return ours;
}

TEST(the_automaton_agrees_with_the_runtime) {
    Arena arena = {0};
    Buffer sample = source_sample();
    Tokens sound = {0};
    assert_true(read_tokens(&arena, buffer_text(&sample), &sound));
    assert_true(expect_agreement(&arena, buffer_text(&sample), &sound));
    uint64_t seed = 1;
    int accepted = 0;
    for (int i = 0; i < 600; i++) {
        Arena scratch = {0};
        Buffer text = source_with_slip(buffer_text(&sample), &seed);
        Tokens tokens = {0};
        if (read_tokens(&scratch, buffer_text(&text), &tokens) &&
            count_splittable(&tokens) <= count_splittable(&sound))
            accepted += expect_agreement(&scratch, buffer_text(&text), &tokens);
        buffer_free(&text);
        arena_free(&scratch);
    }
    assert_in_range(accepted, 30, 300);
    buffer_free(&sample);
    arena_free(&arena);
}

static TSQuery *load_query(Arena *arena, const char *name) {
    Buffer source = {0};
    assert_true(file_read(arena_printf(arena, TESTS_DIRECTORY "/../queries/inlens_go/%s.scm", name),
                          &source));
    uint32_t offset = 0;
    TSQueryError error = TSQueryErrorNone;
    TSQuery *query =
        ts_query_new(tree_sitter_inlens_go(), source.data, (uint32_t)source.size, &offset, &error);
    if (!query)
        fail_msg("%s.scm is wrong at byte %u", name, offset);
    buffer_free(&source);
    return query;
}

// The first words of the nodes whose capture's name starts with `wanted`, each followed by a space.
static const char *captured(Arena *arena, const char *query_name, const char *wanted, Text text) {
    TSQuery *query = load_query(arena, query_name);
    TSTree *tree = tree_parse(tree_sitter_inlens_go(), text, NULL);
    TSQueryCursor *cursor = ts_query_cursor_new();
    ts_query_cursor_exec(cursor, query, ts_tree_root_node(tree));
    Buffer words = {0};
    buffer_add(&words, " ");
    TSQueryMatch match;
    for (uint32_t index = 0; ts_query_cursor_next_capture(cursor, &match, &index);) {
        uint32_t size = 0;
        const char *name = ts_query_capture_name_for_id(query, match.captures[index].index, &size);
        Span span = tree_node_span(match.captures[index].node);
        Text node = text_slice(text, span.start, span.end);
        Text word = text_cut(&node, ' ');
        if (text_starts_with((Text){name, size}, wanted))
            buffer_printf(&words, "%.*s ", TEXT_FORMAT(word));
    }
    ts_query_cursor_delete(cursor);
    ts_tree_delete(tree);
    ts_query_delete(query);
    return buffer_finish(&words, arena);
}

TEST(each_keyword_is_reserved_highlighted_and_explained) {
    Arena arena = {0};
    Buffer sample = source_sample();
    const char *highlighted = captured(&arena, "highlights", "keyword", buffer_text(&sample));
    assert_int_equal(TOKEN_KIND_COUNT - TOKEN_BREAK, 25);
    for (TokenKind kind = TOKEN_BREAK; kind <= TOKEN_VAR; kind++) {
        const char *word = token_spelling(kind);
        assert_int_equal(token_of_word(text_of(word)), kind);
        assert_true(text_ends_with(text_of(keyword_summary(kind)), "."));
        assert_non_null(strstr(highlighted, arena_printf(&arena, " %s ", word)));
        Text as_name = text_of(arena_printf(&arena, "var %s int", word));
        TSTree *tree = tree_parse(tree_sitter_inlens_go(), as_name, NULL);
        assert_true(ts_node_has_error(ts_tree_root_node(tree)));
        ts_tree_delete(tree);
    }
    buffer_free(&sample);
    arena_free(&arena);
}

TEST(locals_folds_and_indents) {
    Arena arena = {0};
    Text text = text_of("func f( a, b T ) { for i := range a { c := b ; switch { case c: } } }");
    assert_string_equal(captured(&arena, "locals", "local.definition", text), " a b i c ");
    assert_string_equal(captured(&arena, "locals", "local.scope", text),
                        " func func { for { switch case ");
    assert_string_equal(captured(&arena, "folds", "fold", text), " func for switch case ");
    assert_string_equal(captured(&arena, "indents", "indent.begin", text), " ( { { case ");
    assert_string_equal(captured(&arena, "indents", "indent.end", text), " ) } } ");
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_automaton_agrees_with_the_runtime),
        cmocka_unit_test(each_keyword_is_reserved_highlighted_and_explained),
        cmocka_unit_test(locals_folds_and_indents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
