// What the compiler cannot be asked: verdicts in broken code, and after edits. The numbers are the
// compiler's for the same functions in a package that builds.
#include "support/test.h"

#include <string.h>

#include "go/inline/inline.h"
#include "support/project.h"

static FunctionCost verdict_of(TestProject *project, const char *path, const char *name) {
    const GoFile *file = project_file(project, path);
    for (uint32_t i = 0; i < file->decls.count; i++) {
        GoDecl *decl = file->decls.items[i];
        if (decl->kind != DECL_FUNC || strcmp(decl->names.items[0].name, name) != 0)
            continue;
        Units units = inline_units(&project->arena, decl);
        FunctionCosts costs = {0};
        inline_costs(units.count ? units.items[0] : inline_estimate(decl), &project->arena, &costs);
        return costs.items[0];
    }
    fail_msg("no function %s", name);
    return (FunctionCost){0};
}

static void assert_cost(TestProject *project, const char *path, const char *name, int cost) {
    FunctionCost native = verdict_of(project, path, name);
    assert_int_equal(native.status, cost <= 80 ? COST_WITHIN_BUDGET : COST_OVER_BUDGET);
    assert_int_equal(native.cost, cost);
}

static void assert_unknown(TestProject *project, const char *name) {
    FunctionCost native = verdict_of(project, "p.go", name);
    assert_int_equal(native.status, COST_UNKNOWN);
    assert_non_null(native.reason);
}

TEST(doubt_reaches_only_the_costs_that_depend_on_it) {
    TestProject project;
    project_create_with(&project, "package p\n"
                                  "func broken() { missing() }\n"
                                  "func caller() { broken() }\n"
                                  "func outer() { caller() }\n"
                                  "func mentions() { _ = broken }\n"
                                  "//go:noinline\n"
                                  "func marked() { missing() }\n"
                                  "func callsMarked() { marked() }\n"
                                  "func dear() { marked(); marked(); broken() }\n"
                                  "func callsDear() { dear() }\n"
                                  "func refused() { defer broken() }\n");
    assert_unknown(&project, "broken");
    assert_unknown(&project, "caller");
    assert_unknown(&project, "outer");
    assert_unknown(&project, "dear");
    assert_cost(&project, "p.go", "mentions", 3);
    assert_cost(&project, "p.go", "callsMarked", 59);
    assert_cost(&project, "p.go", "callsDear", 59);
    assert_string_equal(verdict_of(&project, "p.go", "refused").reason, "unhandled op DEFER");
    project_free(&project);
}

// Each edit makes `item` anew, and with it 100 instances: more than the limit of 30,000 in all.
TEST(instances_of_former_local_types_do_not_pile_up) {
    Buffer text = {0};
    buffer_add(&text, "package p\ntype G[T any] struct{}\n");
    for (int i = 0; i < 100; i++)
        buffer_printf(&text, "func (G[T]) M%d() {}\n", i);
    buffer_add(&text, "func f() int { type item int; G[item]{}.M0(); return ");
    size_t shared = text.size;
    TestProject project;
    project_create_with(&project, "package p\n");
    for (int i = 0; i < 320; i++) {
        text.size = shared;
        buffer_printf(&text, "%d }\n", i);
        project_edit(&project, "p.go", text.data);
        GoDecl *method = project_file(&project, "p.go")->decls.items[1];
        Units units = inline_units(&project.arena, method);
        assert_int_equal(units.count, 2);
        assert_int_equal(unit_symbol(units.items[1])->kind, SYMBOL_INSTANCE);
    }
    project_free(&project);
    buffer_free(&text);
}

#define CYCLE(last_body)                                                                           \
    "package p\nfunc top() { middle() }\nfunc middle() { bottom() }\n"                             \
    "//go:noinline\nfunc bottom() { " last_body " }\n"

TEST(an_edit_that_closes_a_cycle_changes_costs_and_a_slip_keeps_them) {
    TestProject project;
    project_create_with(&project, CYCLE(""));
    assert_cost(&project, "p.go", "top", 61);
    project_edit(&project, "p.go", CYCLE("_ = top"));
    assert_cost(&project, "p.go", "top", 59);
    project_edit(&project, "p.go", CYCLE("_ = top; missing()"));
    assert_cost(&project, "p.go", "top", 59);
    project_edit(&project, "p.go", CYCLE(""));
    assert_cost(&project, "p.go", "top", 61);
    project_free(&project);
}

TEST(an_edit_reaches_importers_and_their_instances) {
    TestProject project = project_create();
    project_write(&project, "a/a.go",
                  "package a\nfunc F(n int) int { return n }\n"
                  "func G[T any](v T) T { return v }\n");
    project_write(&project, "p.go",
                  "package p\nimport \"example.com/m/a\"\n"
                  "func plain() int { return a.F(1) }\nfunc generic() int { return a.G(1) }\n");
    assert_cost(&project, "p.go", "plain", 6);
    assert_cost(&project, "p.go", "generic", 8);
    project_edit(&project, "a/a.go",
                 "package a\nfunc F(n int) int { return n + n }\n"
                 "func G[T any](v T) T { _ = v; return v }\n");
    assert_cost(&project, "p.go", "plain", 8);
    assert_cost(&project, "p.go", "generic", 11);
    project_free(&project);
}

TEST(an_estimate_takes_the_first_type_of_each_constraint) {
    TestProject project;
    project_create_with(&project,
                        "package p\n"
                        "func first[S ~[]E, E ~int32 | ~int](s S) int { return int(s[0]) }\n"
                        "func loop[T interface{ ~[]T }](v T) int { return len(v) }\n");
    assert_cost(&project, "p.go", "first", 5);
    assert_cost(&project, "p.go", "loop", 3);
    project_free(&project);
}

TEST(runaway_inlining_ends_in_doubt) {
    Buffer text = {0};
    buffer_add(&text, "package p\nfunc f(n int) {\n");
    for (int i = 0; i < 2000; i++)
        buffer_add(&text, "func() {");
    buffer_add(&text, "n++");
    for (int i = 0; i < 2000; i++)
        buffer_add(&text, "}()");
    buffer_add(&text, "\n}\n");
    TestProject project;
    const GoFile *file = project_create_with(&project, text.data);
    Unit *unit = inline_units(&project.arena, file->decls.items[0]).items[0];
    assert_non_null(strstr(inline_expand(&project.arena, unit).doubt, "256 MB"));
    buffer_free(&text);
    project_free(&project);
}

TEST(a_type_that_doubles_forty_times_ends_in_doubt) {
    Buffer text = {0};
    buffer_add(&text, "package p\ntype P[A, B any] struct{ a *A; b *B }\n"
                      "func start() { f0[int]() }\nfunc f40[T any]() {}\n");
    for (int i = 0; i < 40; i++)
        buffer_printf(&text, "func f%d[T any]() { f%d[P[T, T]]() }\n", i, i + 1);
    TestProject project;
    project_create_with(&project, text.data);
    assert_non_null(strstr(verdict_of(&project, "p.go", "start").reason, "256 KB"));
    buffer_free(&text);
    project_free(&project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(doubt_reaches_only_the_costs_that_depend_on_it),
        cmocka_unit_test(instances_of_former_local_types_do_not_pile_up),
        cmocka_unit_test(an_edit_that_closes_a_cycle_changes_costs_and_a_slip_keeps_them),
        cmocka_unit_test(an_edit_reaches_importers_and_their_instances),
        cmocka_unit_test(an_estimate_takes_the_first_type_of_each_constraint),
        cmocka_unit_test(runaway_inlining_ends_in_doubt),
        cmocka_unit_test(a_type_that_doubles_forty_times_ends_in_doubt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
