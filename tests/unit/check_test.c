// What the checker promises beyond its errors: doubt, laziness, identity, order and limits.
#include <string.h>

#include "base/os/thread.h"
#include "go/types/algebra.h"
#include "go/types/init_order.h"
#include "support/project.h"
#include "support/test.h"

static Object *global(GoFile *file, const char *name) {
    Object *object = package_lookup(file->package, name_of(name), file);
    assert_non_null(object);
    return object;
}

static const char *doubt_of(GoFile *file, const char *name) {
    return check_decl(global(file, name)->place.decl)->doubt;
}

// Each error as "line: message", a line each.
static const char *errors_of(TestProject *project, GoFile *file) {
    GoErrors errors = {0};
    check_file(file, &project->arena, &errors);
    Buffer out = {0};
    for (uint32_t i = 0; i < errors.count; i++) {
        Position at =
            lines_position(go_file_lines(file), errors.items[i].span.start, ENCODING_UTF8);
        buffer_printf(&out, "%u: %s\n", at.line + 1, errors.items[i].message);
    }
    return buffer_finish(&out, &project->arena);
}

TEST(doubt_follows_what_is_broken_and_nothing_else) {
    TestProject project;
    GoFile *file = project_create_with(&project, "package p\n"
                                                 "type Inner struct{ field Missing }\n"
                                                 "type Outer struct{ inner [2]Inner }\n"
                                                 "type Holder struct{ n int; outer *Outer }\n"
                                                 "const size = missing\n"
                                                 "const twice = size * 2\n"
                                                 "func badBody() int { return missing }\n"
                                                 "func badSignature(Missing) {}\n"
                                                 "func contains() { var o Outer; _ = o }\n"
                                                 "func follows(h Holder) { _ = *h.outer }\n"
                                                 "func computes() int { return twice }\n"
                                                 "func callsBadSignature() { badSignature(1) }\n"
                                                 "func onlyPoints(h Holder) int { return h.n }\n"
                                                 "func callsBadBody() int { return badBody() }\n"
                                                 "func leavesUnused() { idle := 1 }\n");
    const char *doubted[] = {"badBody", "badSignature", "contains",
                             "follows", "computes",     "callsBadSignature"};
    for (size_t i = 0; i < COUNT_OF(doubted); i++)
        assert_non_null(doubt_of(file, doubted[i]));
    assert_null(doubt_of(file, "onlyPoints"));
    assert_null(doubt_of(file, "callsBadBody"));
    assert_null(doubt_of(file, "leavesUnused"));
    project_free(&project);
}

TEST(a_missing_import_is_one_error_and_doubt_where_it_is_used) {
    TestProject project;
    GoFile *file = project_create_with(&project, "package p\n"
                                                 "import \"example.com/m/gone\"\n"
                                                 "func uses() int { v := 1; return gone.F(v).N }\n"
                                                 "func other() {}\n");
    const char *errors = errors_of(&project, file);
    assert_true(text_starts_with(text_of(errors), "2: could not import example.com/m/gone"));
    assert_string_equal(strchr(errors, '\n'), "\n");
    assert_non_null(strstr(doubt_of(file, "uses"), "example.com/m/gone"));
    assert_null(doubt_of(file, "other"));
    project_free(&project);
}

TEST(a_syntax_error_in_a_body_leaves_the_signature_sound) {
    TestProject project;
    GoFile *file = project_create_with(&project, "package p\n"
                                                 "func broken() int {\n\treturn (1 +\n}\n"
                                                 "func caller() int { return broken() }\n");
    assert_non_null(doubt_of(file, "broken"));
    assert_null(doubt_of(file, "caller"));
    assert_string_equal(errors_of(&project, file), "");
    project_free(&project);
}

TEST(only_what_is_needed_is_parsed) {
    TestProject project;
    GoFile *file = project_create_with(&project, "package p\n"
                                                 "type Far struct{}\n"
                                                 "type Near struct{ n int; far *Far }\n"
                                                 "func helper() int { return 1 }\n"
                                                 "func f(v Near) int { return v.n + helper() }\n");
    assert_null(doubt_of(file, "f"));
    assert_non_null(global(file, "Near")->place.decl->tree);
    assert_null(global(file, "Far")->place.decl->tree);
    assert_null(global(file, "helper")->place.decl->tree);
    project_free(&project);
}

TEST(a_body_uses_the_parameters_of_its_signature_across_edits) {
    TestProject project;
    GoFile *file = project_create_with(&project, "package p\nfunc f(n int) int { return 0 }\n");
    const Object *param = object_type(global(file, "f"))->func.params.items[0];
    assert_null(doubt_of(file, "f"));
    file = project_edit(&project, "p.go", "package p\nfunc f(n int) int { return n }\n");
    const CheckedDecl *checked = check_decl(global(file, "f")->place.decl);
    const Ast *result = checked->root->func_decl.body->list.items[0]->list.items[0];
    assert_ptr_equal(fact_of(checked, result)->object, param);
    project_free(&project);
}

TEST(test_files_are_seen_only_by_tests) {
    TestProject project = project_create();
    project_write(&project, "p.go", "package p\ntype T int\nvar a = helper\nvar b = T(0).m\n");
    project_write(&project, "p_test.go", "package p\nvar helper = T(0).m\nfunc (T) m() {}\n");
    assert_string_equal(errors_of(&project, project_file(&project, "p_test.go")), "");
    assert_string_equal(errors_of(&project, project_file(&project, "p.go")),
                        "3: undefined: helper\n"
                        "4: T(0).m undefined (type T has no field or method m)\n");
    project_free(&project);
}

// The errors and doubts of a file whose objects are first asked for in a random order.
static const char *outcome_in_order(TestProject *project, GoFile *file, uint64_t *seed) {
    check_drop_package(file->package);
    for (uint32_t i = 0; i < file->decls.count; i++)
        object_type(
            decl_objects(file->decls.items[random_below(seed, file->decls.count)]).items[0]);
    Buffer out = {0};
    buffer_add(&out, errors_of(project, file));
    for (uint32_t i = 0; i < file->decls.count; i++)
        buffer_add(&out, check_decl(file->decls.items[i])->doubt ? "doubt\n" : "sound\n");
    return buffer_finish(&out, &project->arena);
}

static void add_random_declaration(Buffer *text, uint64_t *seed, uint32_t index, uint32_t count) {
    static const char *const types[] = {"struct{ a T%u; b *T%u }", "struct{ a, b T%u; c T%u }",
                                        "= []T%u // %u",           "[c%u]T%u",
                                        "func(T%u) T%u",           "T%u // %u",
                                        "Box[T%u] // %u",          "int // %u %u"};
    static const char *const values[] = {"c%u + c%u", "len([%u]T%u{})", "%u + %u", "%u * %u"};
    buffer_printf(text, "type T%u ", index);
    const char *format = types[random_below(seed, COUNT_OF(types))];
    uint32_t first = random_below(seed, count);
    buffer_printf(text, format, first, random_below(seed, count));
    buffer_printf(text, "\nconst c%u = ", index);
    format = values[random_below(seed, COUNT_OF(values))];
    first = random_below(seed, count);
    buffer_printf(text, format, first, random_below(seed, count));
    buffer_printf(text, "\nvar v%u T%u\n", index, random_below(seed, count));
}

TEST(results_do_not_depend_on_the_order_of_questions) {
    enum {
        ROUNDS = 300,
        SIZE = 5
    };
    TestProject project;
    project_create_with(&project, "package p\n");
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        Buffer text = {0};
        buffer_add(&text, "package p\ntype Box[T any] struct{ item T }\n");
        for (uint32_t i = 0; i < SIZE; i++)
            add_random_declaration(&text, &seed, i, SIZE);
        GoFile *file = project_edit(&project, "p.go", buffer_finish(&text, &project.arena));
        const char *first = outcome_in_order(&project, file, &seed);
        for (int i = 0; i < SIZE; i++) {
            const char *other = outcome_in_order(&project, file, &seed);
            if (strcmp(first, other) != 0)
                fail_msg("%s\ngave\n%s\nand\n%s", file->text.data, first, other);
        }
    }
    project_free(&project);
}

TEST(variables_are_initialised_in_the_order_of_the_real_program) {
    TestProject project;
    GoFile *file = project_create_with(&project, "package main\n"
                                                 "var a = note(\"a\", c+viaMethod(T.get))\n"
                                                 "var b, unset = note(\"b\", late), 0\n"
                                                 "var c = note(\"c\", 0)\n"
                                                 "var d = note(\"d\", b)\n"
                                                 "var e = note(\"e\", 0)\n"
                                                 "var late = note(\"late\", 0)\n"
                                                 "type T int\n"
                                                 "func (T) get() int { return e }\n"
                                                 "func viaMethod(func(T) int) int { return 0 }\n"
                                                 "func note(s string, n int) int {\n"
                                                 "\tprintln(s)\n\treturn n\n}\n"
                                                 "func main() {}\n");
    Objects order = package_init_order(&project.arena, file->package, false);
    Buffer names = {0};
    for (uint32_t i = 0; i < order.count; i++)
        if (strcmp(order.items[i]->name, "unset") != 0)
            buffer_printf(&names, "%s\n", order.items[i]->name);
    const char *listed = buffer_finish(&names, &project.arena);
    assert_string_equal(listed, project_run(&project, ".", "go|run|."));
    project_free(&project);
}

// The errors of `first`, followed by `count` copies of `link`, in which %u is n and then n - 1.
static const char *errors_of_chain(TestProject *project, const char *first, const char *link,
                                   uint32_t count) {
    Buffer text = {0};
    buffer_add(&text, "package p\n");
    for (uint32_t n = count; n > 0; n--)
        buffer_printf(&text, link, n, n - 1, n - 1);
    buffer_add(&text, first);
    return errors_of(project, project_edit(project, "p.go", buffer_finish(&text, &project->arena)));
}

static void check_chains(void *context) {
    enum {
        LONG_CHAIN = 30000,
        DOUBLINGS = 60
    };
    const char **errors = context;
    TestProject project;
    project_create_with(&project, "package p\n");
    const char *results[] = {
        errors_of_chain(&project, "const c0 = 0\n", "const c%u = c%u + 1 // %u\n", LONG_CHAIN),
        errors_of_chain(&project, "type T0 int\n", "type T%u struct{ t T%u } // %u\n", LONG_CHAIN),
        errors_of_chain(&project, "var v = f30000()\nfunc f0() int { return 0 }\n",
                        "func f%u() int { return f%u() } // %u\n", LONG_CHAIN),
        errors_of_chain(&project, "const s0 = \"a\"\n", "const s%u = s%u + s%u\n", DOUBLINGS),
        errors_of_chain(&project, "const big = 1 << (1 << 40)\n", "", 0),
        errors_of_chain(&project, "type A0 = int\nvar x, y A60\nvar _ = x == y\n",
                        "type A%u = struct{ a A%u; b A%u }\n", DOUBLINGS),
        errors_of_chain(&project, "type G0[P any] int\nvar x G60[int]\nvar _ = x == x\n",
                        "type G%u[P any] struct{ a G%u[P]; b G%u[P] }\n", DOUBLINGS),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++)
        errors[i] = name_of(results[i]);
    project_free(&project);
}

TEST(long_chains_pass_and_explosions_are_refused) {
    const char *errors[7];
    thread_run_deep(check_chains, (void *)errors);
    assert_string_equal(errors[0], "");
    assert_string_equal(errors[1], "");
    assert_string_equal(errors[2], "");
    assert_non_null(strstr(errors[3], "overflow"));
    assert_non_null(strstr(errors[4], "invalid shift count"));
    assert_non_null(strstr(errors[5], "too complex"));
    assert_non_null(strstr(errors[6], "too complex"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(doubt_follows_what_is_broken_and_nothing_else),
        cmocka_unit_test(a_missing_import_is_one_error_and_doubt_where_it_is_used),
        cmocka_unit_test(a_syntax_error_in_a_body_leaves_the_signature_sound),
        cmocka_unit_test(only_what_is_needed_is_parsed),
        cmocka_unit_test(a_body_uses_the_parameters_of_its_signature_across_edits),
        cmocka_unit_test(test_files_are_seen_only_by_tests),
        cmocka_unit_test(results_do_not_depend_on_the_order_of_questions),
        cmocka_unit_test(variables_are_initialised_in_the_order_of_the_real_program),
        cmocka_unit_test(long_chains_pass_and_explosions_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
