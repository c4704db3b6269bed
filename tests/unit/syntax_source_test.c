// The skimmer, updates of a file, and doc comments.
#include <string.h>

#include "go/syntax/comment.h"
#include "support/go_source.h"
#include "support/test.h"

static void expect_names(Text source, const char *expected) {
    GoFile *file = source_from(source);
    Buffer names = {0};
    for (uint32_t i = 0; i < file->decls.count; i++) {
        const GoDecl *decl = file->decls.items[i];
        buffer_printf(&names, "%s%s", decl->receiver ? decl->receiver : "",
                      decl->receiver ? "." : "");
        for (uint32_t j = 0; j < decl->names.count; j++)
            buffer_printf(&names, "%s%s", j ? "," : "", decl->names.items[j].name);
        buffer_add(&names, ";");
    }
    assert_text_equal(buffer_text(&names), expected);
    buffer_free(&names);
    go_file_free(file);
}

TEST(finds_names_imports_and_pragmas) {
    Buffer sample = source_sample();
    expect_names(buffer_text(&sample),
                 ";;A,B,C,D,Raw;table;point,List,Ref,Number;List.Each;classify;external;");
    GoFile *file = go_file_create(NULL, &sample);
    assert_string_equal(file->package_name, "sample");
    assert_int_equal(file->imports.count, 4);
    assert_string_equal(file->imports.items[1].alias, ".");
    assert_string_equal(file->imports.items[2].path, "strings");
    assert_int_equal(file->decls.items[5]->pragmas, PRAGMA_NOINLINE);
    assert_int_equal(file->decls.items[6]->pragmas, 0);
    assert_int_equal(file->decls.items[6]->body_start,
                     strlen("func classify(value any) (name string) "));
    assert_int_equal(file->decls.items[7]->body_start, 0);
    go_file_free(file);
}

TEST(one_bracket_breaks_one_declaration) {
    expect_names(text_of("func a() {\n\tif x {\n}\nvar b int\nfunc (T) c() {}"), "a;b;T.c;");
    expect_names(text_of("func a() {\n\t}\n\tvar x int\n}\nfunc b() {}"), "a;b;");
    expect_names(text_of("var (\n\ta = g(\n)\ntype b int"), "a;b;");
    expect_names(text_of("func a(x int {\n}\nfunc b() {}"), "a;b;");
}

static void note_body(void *context, GoDecl *decl) {
    buffer_printf(context, "body %s;", decl->names.items[0].name);
}

static void note_declarations(void *context, GoFile *file) {
    (void)file;
    buffer_add(context, "declarations;");
}

static void expect_update(GoFile *file, const char *source, const char *expected) {
    Buffer text = {0};
    Buffer notes = {0};
    buffer_add(&text, source);
    go_file_update(file, &text, &(GoFileObserver){&notes, note_body, note_declarations});
    assert_text_equal(buffer_text(&notes), expected);
    buffer_free(&notes);
}

TEST(updates_tell_bodies_from_the_rest) {
    GoFile *file = source_from(text_of("package p\nfunc a() {}\nfunc b() {}"));
    GoDecl *first = file->decls.items[0];
    GoDecl *second = file->decls.items[1];
    go_decl_tree(second);
    expect_update(file, "package p\n// Doc.\nfunc a() {}\n\nfunc b() {}", "");
    expect_update(file, "package p\nfunc a() { if x { }\nfunc b() {}", "body a;");
    expect_update(file, "package p\nvar c int\nfunc b() {}\nfunc a() {}", "declarations;");
    assert_ptr_equal(file->decls.items[1], second);
    assert_ptr_equal(file->decls.items[2], first);
    assert_non_null(second->tree);
    expect_update(file, "package p\nfunc a() {}", "declarations;");
    expect_update(file, "package p\n//go:noinline\nfunc a() {}", "declarations;");
    expect_update(file, "package q\n//go:noinline\nfunc a() {}", "declarations;");
    expect_update(file, "//go:build x\npackage q\n//go:noinline\nfunc a() {}", "declarations;");
    go_file_free(file);
}

static const char *describe(Arena *arena, GoFile *file) {
    Buffer all = {0};
    for (uint32_t i = 0; i < file->imports.count; i++)
        buffer_printf(&all, "%s %u\n", file->imports.items[i].path,
                      file->imports.items[i].decl->span.start);
    for (uint32_t i = 0; i < file->decls.count; i++) {
        GoDecl *decl = file->decls.items[i];
        assert_ptr_equal(decl->file, file);
        assert_ptr_equal(go_file_decl_at(file, decl->span.start), decl);
        assert_true(decl->kind == DECL_BAD || go_decl_tree(decl)->root->kind != AST_BAD);
        buffer_printf(&all, "%u-%u %u %u ", decl->span.start, decl->span.end, decl->body_start,
                      decl->names.count);
        source_print_tree(decl, go_decl_tree(decl)->root, &all);
    }
    GoErrors errors = {0};
    go_file_syntax_errors(file, arena, &errors);
    for (uint32_t i = 0; i < errors.count; i++)
        buffer_printf(&all, "%u %s\n", errors.items[i].span.start, errors.items[i].message);
    return buffer_finish(&all, arena);
}

TEST(an_update_equals_a_fresh_file) {
    Buffer sample = source_sample();
    GoFile *updated = source_from(buffer_text(&sample));
    uint64_t seed = 1;
    for (int i = 0; i < 1500; i++) {
        Arena arena = {0};
        if (i % 5 == 0) {
            Buffer clean = source_sample();
            go_file_update(updated, &clean, NULL);
            assert_false(updated->is_irregular);
        }
        Buffer text = source_with_slip(updated->text, &seed);
        GoFile *fresh = source_from(buffer_text(&text));
        go_file_update(updated, &text, NULL);
        assert_string_equal(describe(&arena, updated), describe(&arena, fresh));
        go_file_free(fresh);
        arena_free(&arena);
    }
    go_file_free(updated);
    buffer_free(&sample);
}

static void expect_doc(const GoFile *file, const char *name, const char *expected) {
    uint32_t offset = (uint32_t)(strstr(file->text.data, name) - file->text.data);
    const GoDecl *decl = go_file_decl_at(file, offset);
    Buffer prose = {0};
    go_comment_prose(
        decl ? go_doc_comment(decl, offset - decl->span.start) : go_package_comment(file), &prose);
    assert_text_equal(buffer_text(&prose), expected);
    buffer_free(&prose);
}

TEST(doc_comments) {
    GoFile *file =
        source_from(text_of("// Licence.\n\n// About.\npackage pkg\n"
                            "// Apart.\n\n// One.\r\n//\tcode\n//\n//go:noinline\n"
                            "func Function(Parameter int) {}\n"
                            "// Group.\nconst (\n\t/* Own. */\n\tFirst = 1\n"
                            "\tSecond = 2 // After.\n\tThird = 3\n)\n"
                            "type T struct {\n\t// Above.\n\tLeft, Right int\n\tBare int\n}"));
    expect_doc(file, "pkg", "About.\n");
    expect_doc(file, "Function", "One.\n\tcode\n");
    expect_doc(file, "Parameter", "");
    expect_doc(file, "First", "Own.\n");
    expect_doc(file, "Second", "After.\n");
    expect_doc(file, "Third", "Group.\n");
    expect_doc(file, "Right", "Above.\n");
    expect_doc(file, "Bare", "");
    go_file_free(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_names_imports_and_pragmas),
        cmocka_unit_test(one_bracket_breaks_one_declaration),
        cmocka_unit_test(updates_tell_bodies_from_the_rest),
        cmocka_unit_test(an_update_equals_a_fresh_file),
        cmocka_unit_test(doc_comments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
