// The trees of declarations, sound and broken.
#include <string.h>

#include "base/os/thread.h"
#include "support/go_source.h"
#include "support/test.h"

static void expect_decl(const char *source, const char *expected) {
    GoFile *file = source_from(text_of(source));
    GoDecl *decl = file->decls.items[0];
    Buffer printed = {0};
    source_print_tree(decl, go_decl_tree(decl)->root, &printed);
    assert_text_equal(buffer_text(&printed), expected);
    buffer_free(&printed);
    go_file_free(file);
}

static void expect_body(const char *statements, const char *expected) {
    Arena arena = {0};
    expect_decl(arena_printf(&arena, "func f() {\n\t%s\n}", statements),
                arena_printf(&arena, "(func f (signature) (block %s))", expected));
    arena_free(&arena);
}

TEST(operators_bind_as_specified) {
    expect_body("a - b - c*d | e", "(| (- (- a b) (* c d)) e)");
    expect_body("!a.b || *c[0] < d", "(|| (! (. a b)) (< (* (index c 0)) d))");
    expect_body("a &^= <-b", "(&^ a (<- b))");
}

TEST(arrows_go_to_the_leftmost_chan) {
    expect_body("_ = <-chan int(c)", "(= _ (<- (call (chan int) c)))");
    expect_body("_ = (<-chan int)(c)", "(= _ (call (paren (<-chan int)) c))");
    expect_body("make(<-chan <-chan int)", "(call make (<-chan (<-chan int)))");
    expect_decl("var c chan<- chan int", "(var (spec c (chan<- (chan int))))");
}

TEST(parameters_are_grouped) {
    expect_decl("func f(a, b int, c ...T) (A, B)",
                "(func f (signature (field a b int) (field c (... T)) (field A) (field B)))");
    expect_decl("func f(a[T], b[T]) (c [N]T)", "(func f (signature (field (index a T)) (field "
                                               "(index b T)) (field c (array N T))))");
}

TEST(type_parameters_are_told_from_array_lengths) {
    expect_decl("type T[P *C] E", "(type (spec T (array (* P C) E)))");
    expect_decl("type T[P *C,] E", "(type (spec T (field P (* C)) E))");
    expect_decl("type T[P *C | ~D] E", "(type (spec T (field P (| (* C) (~ D))) E))");
    expect_decl("type T[P ([]C)] E", "(type (spec T (field P (paren ([] C))) E))");
    expect_decl("type T[P *[]C] = E", "(type (spec T (field P (* ([] C))) E))");
    expect_decl("type T[P, Q any] E", "(type (spec T (field P Q any) E))");
}

TEST(labels_take_the_next_statement) {
    expect_body("a: b: for {}", "(label a (label b (for (block))))");
    expect_body("a: ; f(); b:", "(label a) (call f) (label b)");
}

TEST(switches) {
    expect_body("switch a; b := c.(type) { case T: }", "(typeswitch a b c (case T))");
    expect_body("switch ; { default: f() }", "(switch (case (call f)))");
}

typedef struct Anchors {
    Text text;
    Buffer found;
} Anchors;

static void add_anchor(void *context, const Ast *node) {
    Anchors *anchors = context;
    if (node->anchor != node->span.start)
        buffer_add_byte(&anchors->found, anchors->text.data[node->anchor]);
    ast_each_child(node, add_anchor, context);
}

TEST(anchors_are_the_compilers_positions) {
    GoFile *file =
        source_from(text_of("func (r T) m() { l: a.b[0] = g(T{k: x + y}); c <- 1; i++ }"));
    Anchors anchors = {.text = file->text};
    add_anchor(&anchors, go_decl_tree(file->decls.items[0])->root);
    assert_text_equal(buffer_text(&anchors.found), "(:=[.({:+<+");
    buffer_free(&anchors.found);
    go_file_free(file);
}

TEST(what_is_being_typed_is_kept) {
    expect_body("x.", "(. x '')");
    expect_body("x.\n\treturn y", "(. x '') (return y)");
    expect_body("g(a, x.)", "(call g a (. x ''))");
    expect_body("g(a, \n\ty := 2", "(call g a) (:= y 2)");
    expect_body("g(h(a\n\treturn", "(call g (call h a)) (return)");
    expect_body("y := \n\treturn", "(:= y ?) (return)");
    expect_body("if x. {\n\t\tg()\n\t}", "(if (. x '') (block (call g)))");
    expect_body("for _, v := range x.\n\treturn", "(range _ v (. x '') (block)) (return)");
    expect_body("_ = T{a: x.}", "(= _ (composite T (: a (. x ''))))");
    expect_body("if v, ok := m. {}", "(if (:= v ok (. m '')) ? (block))");
    expect_body("var v io.", "(var (spec v (. io '')))");
    expect_decl("func f(a int) {\n\tif a {\n\t\tg(", "(func f (signature (field a int)) (block (if "
                                                     "a (block (call g)))))");
    expect_decl("func f(a io.) {}", "(func f (signature (field a (. io ''))) (block))");
}

TEST(statements_around_a_slip_stand) {
    expect_body("a()\n\t) ] else ? ,\n\tb()", "(call a) (call b)");
    expect_body("a(0x)\n\tb()", "(call a ?) (call b)");
}

static GoFile *repeated(const char *start, const char *part, int count, const char *end) {
    Buffer text = {0};
    buffer_add(&text, "package p\n");
    buffer_add(&text, start);
    for (int i = 0; i < count; i++)
        buffer_add(&text, part);
    buffer_add(&text, end);
    buffer_add(&text, "\nfunc sound() {}\n");
    return go_file_create(NULL, &text);
}

static void expect_message(GoFile *file, const char *message) {
    Arena arena = {0};
    GoErrors errors = {0};
    go_file_syntax_errors(file, &arena, &errors);
    assert_int_equal(errors.count > 0, message != NULL);
    bool is_found = !message;
    for (uint32_t i = 0; message && i < errors.count; i++)
        is_found |= strstr(errors.items[i].message, message) != NULL;
    assert_true(is_found);
    arena_free(&arena);
}

static void expect_contained(GoFile *file, const char *message) {
    expect_message(file, message);
    GoDecl *last = array_last(&file->decls);
    assert_string_equal(last->names.items[0].name, "sound");
    assert_int_equal(go_decl_tree(last)->errors.count, 0);
    go_file_free(file);
}

static void try_limits(void *context) {
    (void)context;
    expect_contained(repeated("var x = 1", "+1", GO_NESTING_LIMIT - 2, ""), NULL);
    expect_contained(repeated("var x = 1", "+1", GO_NESTING_LIMIT, ""), "levels deep");
    expect_contained(repeated("var x = ", "(", 200000, ""), "levels deep");
    expect_contained(repeated("func f() ", "{", 200000, ""), "levels deep");
    expect_contained(repeated("func f() {", "l:", 20000, "}"), "levels deep");
    expect_contained(repeated("func f() {", "if a {} else ", 20000, "{}}"), "levels deep");
    expect_contained(repeated("func f() {", "a b )\n", 20000, "}"), "unexpected name b");
    expect_contained(repeated("", "var x = g(\n", 20000, ""), "unexpected keyword var");
    GoFile *comments = repeated("", "/* ", 100000, "");
    expect_message(comments, "comment not terminated");
    go_file_free(comments);
}

TEST(limits_refuse_one_declaration) {
    thread_run_deep(try_limits, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_bind_as_specified),
        cmocka_unit_test(arrows_go_to_the_leftmost_chan),
        cmocka_unit_test(parameters_are_grouped),
        cmocka_unit_test(type_parameters_are_told_from_array_lengths),
        cmocka_unit_test(labels_take_the_next_statement),
        cmocka_unit_test(switches),
        cmocka_unit_test(anchors_are_the_compilers_positions),
        cmocka_unit_test(what_is_being_typed_is_kept),
        cmocka_unit_test(statements_around_a_slip_stand),
        cmocka_unit_test(limits_refuse_one_declaration),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
