// What the compiler cannot be asked: escapes in broken code, after edits, and when interrupted.
// The verdicts on sound code are the compiler's.
#include "support/test.h"

#include <string.h>

#include "go/results/escape_words.h"
#include "support/project.h"

static Allocations allocations_in(TestProject *project, const char *name) {
    const GoFile *file = project_file(project, "p.go");
    Allocations allocations = {0};
    for (uint32_t i = 0; i < file->decls.count; i++) {
        GoDecl *decl = file->decls.items[i];
        if (decl->kind == DECL_FUNC && strcmp(decl->names.items[0].name, name) == 0) {
            assert_true(allocations_of(&project->arena, decl, NULL, &allocations));
            return allocations;
        }
    }
    fail_msg("no function %s", name);
    return allocations;
}

// The labels of the function's sites, such as "x: heap, y: stack".
static const char *labels_in(TestProject *project, const char *name) {
    Allocations allocations = allocations_in(project, name);
    Buffer labels = {0};
    for (uint32_t i = 0; i < allocations.sites.count; i++) {
        const Allocation *allocation = &allocations.sites.items[i];
        buffer_printf(&labels, "%s%s: %s", i > 0 ? ", " : "",
                      allocation_subject(&project->arena, &allocation->site),
                      allocation_label(&project->arena, allocation));
    }
    return buffer_finish(&labels, &project->arena);
}

TEST(only_what_reaches_unknown_code_is_unknown) {
    TestProject project;
    project_create_with(&project, "package p\n"
                                  "var sink *int\n"
                                  "//go:noinline\n"
                                  "func broken(p *int) { missing() }\n"
                                  "//go:noinline\n"
                                  "func relay(p, q *int) int { broken(p); return *q }\n"
                                  "func f() {\n"
                                  "    passed, relayed, apart, kept := 1, 2, 3, 4\n"
                                  "    broken(&passed)\n"
                                  "    relay(&relayed, &apart)\n"
                                  "    broken(&kept)\n"
                                  "    sink = &kept\n"
                                  "}\n");
    assert_string_equal(labels_in(&project, "f"), "passed: allocation unknown, "
                                                  "relayed: allocation unknown, "
                                                  "apart: stack, kept: heap");
    Allocations passed = allocations_in(&project, "relay");
    assert_int_equal(passed.params.items[0].kind, PARAM_UNKNOWN);
    assert_int_equal(passed.params.items[1].kind, PARAM_TRACKED);
    Allocations broken = allocations_in(&project, "broken");
    assert_string_equal(allocations_count(&project.arena, &broken), "allocations unknown");
    project_free(&project);
}

TEST(a_call_that_may_be_inlined_is_unknown) {
    TestProject project;
    project_create_with(
        &project, "package p\n"
                  "type writer interface{ write(*int) }\n"
                  "type quiet struct{}\n"
                  "func (quiet) write(*int) {}\n"
                  "func broken() { missing() }\n"
                  "func send(w writer, p *int) { broken(); w.write(p) }\n"
                  "func f() { x := 1; send(quiet{}, &x) }\n"
                  "func open() writer { broken(); return quiet{} }\n"
                  "func g(other writer) { y, z := 1, 2; open().write(&y); other.write(&z) }\n");
    assert_string_equal(labels_in(&project, "g"), "y: allocation unknown, z: heap");
    assert_string_equal(labels_in(&project, "f"),
                        "x: allocation unknown, quiet{}: allocation unknown");
    project_free(&project);
}

// If the broken function turns out to mention f, the compiler moves x to the heap.
TEST(broken_code_may_close_a_cycle) {
    TestProject project;
    project_create_with(&project, "package p\n"
                                  "//go:noinline\n"
                                  "func broken() { missing() }\n"
                                  "//go:noinline\n"
                                  "func same(p *int) *int { broken(); return p }\n"
                                  "func f() int { x := 1; return *same(&x) }\n");
    assert_string_equal(labels_in(&project, "f"), "x: allocation unknown");
    project_free(&project);
}

static const char *const variants[][4] = {
    {"return p", "Sink = p; return nil", "return nil", "missing()"},
    {"return q.Far(p)", "x := *p; return &x", "return near(p)", "_ = f; return p"},
    {"return far(p)", "return new(int)", "defer func() {}(); return p", "return p +"},
    {"x := 1; return *near(&x)", "x := 1; q.Far(&x); return *far(&x)", "return *near(new(int))",
     "var x int; for { y := 2; x = *near(&y); _ = x }"},
};

static void write_variant(TestProject *project, const unsigned *chosen, bool is_edit) {
    const char *library = arena_printf(&project->arena,
                                       "package q\nvar Sink *int\n//go:noinline\n"
                                       "func Far(p *int) *int { %s }\n",
                                       variants[0][chosen[0]]);
    const char *user =
        arena_printf(&project->arena,
                     "package p\nimport \"example.com/m/q\"\nvar _ = q.Sink\n//go:noinline\n"
                     "func far(p *int) *int { %s }\nfunc near(p *int) *int { %s }\n"
                     "func f() int { %s }\n",
                     variants[1][chosen[1]], variants[2][chosen[2]], variants[3][chosen[3]]);
    if (is_edit) {
        project_edit(project, "q/q.go", library);
        project_edit(project, "p.go", user);
    } else {
        project_write(project, "q/q.go", library);
        project_write(project, "p.go", user);
    }
}

static void describe_trail(Arena *arena, Buffer *out, const Trail *trail) {
    Causes causes = escape_causes(arena, trail);
    for (uint32_t i = 0; i < causes.count; i++) {
        cause_describe(out, causes.items[i]);
        buffer_add_text(out, go_decl_text(causes.items[i].at.decl, causes.items[i].at.span));
    }
}

// Asks about the functions from `first` on, round the list, but reports in a fixed order.
static const char *describe_all(TestProject *project, unsigned first) {
    static const char *const names[] = {"far", "near", "f"};
    allocations_in(project, names[first % COUNT_OF(names)]);
    Buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Allocations allocations = allocations_in(project, names[i]);
        buffer_printf(&out, "\n%s: ", allocations_count(&project->arena, &allocations));
        for (uint32_t j = 0; j < allocations.sites.count; j++) {
            allocation_describe(&project->arena, &out, &allocations.sites.items[j]);
            describe_trail(&project->arena, &out, allocations.sites.items[j].site.trail);
        }
        for (uint32_t j = 0; j < allocations.params.count; j++) {
            param_describe(&project->arena, &out, &allocations.params.items[j]);
            describe_trail(&project->arena, &out, param_trail(&allocations.params.items[j]));
        }
    }
    return buffer_finish(&out, &project->arena);
}

TEST(edits_give_the_answers_of_a_fresh_start) {
    unsigned chosen[COUNT_OF(variants)] = {0};
    TestProject edited = project_create();
    write_variant(&edited, chosen, false);
    assert_string_equal(labels_in(&edited, "f"), "x: stack");
    uint32_t seed = 1;
    for (int step = 0; step < 300; step++) {
        seed = seed * 1664525 + 1013904223;
        chosen[(seed >> 16) % COUNT_OF(variants)] = (seed >> 24) % COUNT_OF(variants[0]);
        write_variant(&edited, chosen, true);
        TestProject fresh = project_create();
        write_variant(&fresh, chosen, false);
        assert_string_equal(describe_all(&edited, seed >> 8), describe_all(&fresh, 0));
        project_free(&fresh);
    }
    project_free(&edited);
}

static bool count_down(void *allowance) {
    return (*(int *)allowance)-- <= 0;
}

static const char *chain(TestProject *project, const char *last_body) {
    return arena_printf(&project->arena,
                        "package p\nvar sink *int\n"
                        "func f() { x := 1; a(&x) }\n"
                        "//go:noinline\nfunc a(p *int) { b(p) }\n"
                        "//go:noinline\nfunc b(p *int) { a(p); c(p) }\n"
                        "//go:noinline\nfunc c(p *int) { %s }\n",
                        last_body);
}

// Returns how many steps were asked for: one to read each function, and one to solve it.
static int steps_asked(TestProject *project, int allowed) {
    GoDecl *decl = project_file(project, "p.go")->decls.items[1];
    Unit *unit = inline_units(&project->arena, decl).items[0];
    int allowance = allowed;
    Escapes escapes;
    bool is_done =
        escape_analyse(&project->arena, unit, &(Interrupt){count_down, &allowance}, &escapes);
    assert_int_equal(is_done, allowance >= 0);
    return allowed - allowance;
}

TEST(interrupted_work_is_kept_and_an_edit_rereads_one_function) {
    enum {
        FUNCTIONS = 4,
        PLENTY = 100
    };
    TestProject project = project_create();
    project_write(&project, "p.go", chain(&project, "_ = *p"));
    assert_int_equal(steps_asked(&project, 3), 3 + 1);
    assert_int_equal(steps_asked(&project, PLENTY), 2 * FUNCTIONS - 3);
    assert_string_equal(labels_in(&project, "f"), "x: stack");
    project_edit(&project, "p.go", chain(&project, "sink = p"));
    assert_int_equal(steps_asked(&project, PLENTY), 1 + FUNCTIONS);
    assert_string_equal(labels_in(&project, "f"), "x: heap");
    project_free(&project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_reaches_unknown_code_is_unknown),
        cmocka_unit_test(a_call_that_may_be_inlined_is_unknown),
        cmocka_unit_test(broken_code_may_close_a_cycle),
        cmocka_unit_test(edits_give_the_answers_of_a_fresh_start),
        cmocka_unit_test(interrupted_work_is_kept_and_an_edit_rereads_one_function),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
