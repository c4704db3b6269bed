// The skimmer, the parser and its repairs: any text gives well-nested trees.
#include "fuzz/fuzz.h"
#include "go/syntax/comment.h"
#include "go/syntax/trace.h"

enum {
    LONGEST_SHOWN = 200 // printing is slow
};

typedef struct Bounds {
    Span room; // of the parent, after the earlier children
    uint32_t node_count;
} Bounds;

static void check_node(void *context, const Ast *node) {
    Bounds *bounds = context;
    REQUIRE(node->id < bounds->node_count);
    REQUIRE(bounds->room.start <= node->span.start && node->span.start <= node->span.end);
    REQUIRE(node->span.end <= bounds->room.end && node->anchor <= node->span.end);
    bounds->room.start = node->span.end;
    ast_each_child(node, check_node, &(Bounds){node->span, bounds->node_count});
}

static void check_decl(GoDecl *decl) {
    const GoTree *tree = go_decl_tree(decl);
    REQUIRE(tree->root->kind != AST_BAD || tree->errors.count);
    check_node(&(Bounds){{0, decl->span.end - decl->span.start}, tree->node_count}, tree->root);
    GoTree signature = go_decl_parse_signature(decl);
    arena_free(&signature.arena);
    Buffer prose = {0};
    if (decl->names.count)
        go_comment_prose(go_doc_comment(decl, array_last(&decl->names).offset), &prose);
    buffer_free(&prose);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer half = fuzz_text(data, size / 2);
    Buffer text = fuzz_text(data, size);
    GoFile *file = go_file_create(NULL, &half);
    go_file_update(file, &text, NULL);
    for (uint32_t i = 0; i < file->decls.count; i++) {
        REQUIRE(!i || file->decls.items[i - 1]->span.end <= file->decls.items[i]->span.start);
        check_decl(file->decls.items[i]);
    }
    Arena arena = {0};
    GoErrors errors = {0};
    go_file_syntax_errors(file, &arena, &errors);
    for (uint32_t i = 0; i < errors.count; i++)
        REQUIRE(errors.items[i].span.start <= errors.items[i].span.end &&
                errors.items[i].span.end <= size);
    Buffer output = {0};
    Span shown = {0, size < LONGEST_SHOWN ? (uint32_t)size : 0};
    go_trace(text_slice(file->text, 0, shown.end), shown, &output);
    go_tokens(file->text, shown, &output);
    buffer_free(&output);
    arena_free(&arena);
    go_file_free(file);
    return 0;
}
