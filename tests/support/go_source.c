#include "support/go_source.h"

#include "base/os/file.h"
#include "go/syntax/token.h"
#include "support/test.h"

GoFile *source_from(Text text) {
    Buffer copy = {0};
    buffer_add_text(&copy, text);
    return go_file_create(name_of("/p.go"), &copy);
}

Buffer source_sample(void) {
    Buffer text = {0};
    assert_true(file_read(TESTS_DIRECTORY "/go_grammar/sample.go", &text));
    return text;
}

Buffer source_with_slip(Text text, uint64_t *seed) {
    static const char *const others[] = {"x", "1", "\n", "\"", "`", "/*", "\nfunc ", "\nvar "};
    Lexer lexer = lexer_for_file(text);
    uint32_t offset = random_below(seed, (uint32_t)text.size + 1);
    Token token = lexer_next(&lexer);
    while (token.span.end < offset && token.kind != TOKEN_END)
        token = lexer_next(&lexer);

    Buffer result = {0};
    buffer_add_text(&result, text_slice(text, 0, token.span.start));
    uint32_t choice = random_below(seed, 4);
    if (choice == 1)
        buffer_printf(&result, "%.*s %.*s", TEXT_FORMAT(token_text(text, token)),
                      TEXT_FORMAT(token_text(text, token)));
    else if (choice == 2)
        buffer_printf(&result, " %s ", others[random_below(seed, COUNT_OF(others))]);
    else if (choice == 3)
        buffer_printf(&result, " %s ",
                      token_spelling(TOKEN_SEMICOLON +
                                     random_below(seed, TOKEN_KIND_COUNT - TOKEN_SEMICOLON)));
    buffer_add_text(&result, text_slice(text, token.span.end, text.size));
    return result;
}

typedef struct Printer {
    const GoDecl *decl;
    Buffer *output;
} Printer;

static void print_child(void *context, const Ast *child) {
    const Printer *printer = context;
    buffer_add_byte(printer->output, ' ');
    source_print_tree(printer->decl, child, printer->output);
}

static const char *head_of(const Ast *node) {
    static const char *const channels[] = {"chan", "chan<-", "<-chan"};
    static const char *const heads[AST_TYPE_SPEC + 1] = {[AST_COMPOSITE] = "composite",
                                                         [AST_KEY_VALUE] = ":",
                                                         [AST_FUNC_LITERAL] = "literal",
                                                         [AST_PAREN] = "paren",
                                                         [AST_SELECTOR] = ".",
                                                         [AST_INDEX] = "index",
                                                         [AST_SLICE] = "slice",
                                                         [AST_ASSERT] = "assert",
                                                         [AST_CALL] = "call",
                                                         [AST_ARRAY_TYPE] = "array",
                                                         [AST_SLICE_TYPE] = "[]",
                                                         [AST_DOTS_TYPE] = "...",
                                                         [AST_MAP_TYPE] = "map",
                                                         [AST_STRUCT_TYPE] = "struct",
                                                         [AST_INTERFACE_TYPE] = "interface",
                                                         [AST_FUNC_TYPE] = "signature",
                                                         [AST_FIELD] = "field",
                                                         [AST_BLOCK] = "block",
                                                         [AST_LABELED] = "label",
                                                         [AST_SEND] = "send",
                                                         [AST_BREAK] = "break",
                                                         [AST_CONTINUE] = "continue",
                                                         [AST_GOTO] = "goto",
                                                         [AST_FALLTHROUGH] = "fallthrough",
                                                         [AST_GO] = "go",
                                                         [AST_DEFER] = "defer",
                                                         [AST_RETURN] = "return",
                                                         [AST_IF] = "if",
                                                         [AST_FOR] = "for",
                                                         [AST_RANGE] = "range",
                                                         [AST_SWITCH] = "switch",
                                                         [AST_TYPE_SWITCH] = "typeswitch",
                                                         [AST_SELECT] = "select",
                                                         [AST_CASE] = "case",
                                                         [AST_IMPORT_DECL] = "import",
                                                         [AST_CONST_DECL] = "const",
                                                         [AST_VAR_DECL] = "var",
                                                         [AST_TYPE_DECL] = "type",
                                                         [AST_FUNC_DECL] = "func",
                                                         [AST_IMPORT_SPEC] = "spec",
                                                         [AST_VALUE_SPEC] = "spec",
                                                         [AST_TYPE_SPEC] = "spec"};
    if (node->kind == AST_CHAN_TYPE)
        return channels[node->op];
    return heads[node->kind] ? heads[node->kind] : operator_spelling(node->op);
}

void source_print_tree(const GoDecl *decl, const Ast *node, Buffer *output) {
    if (node->kind == AST_BAD) {
        buffer_add(output, "?");
    } else if (node->kind == AST_NAME) {
        buffer_add(output, *node->name ? node->name : "''");
    } else if (node->kind == AST_LITERAL) {
        buffer_add_text(output, go_decl_text(decl, node->span));
    } else {
        buffer_printf(output, "(%s", head_of(node));
        ast_each_child(node, print_child, &(Printer){decl, output});
        buffer_add(output, ")");
    }
}
