// Files that belong nowhere, faults and their messages, and changes to buffers and to the disk.
#include <errno.h>
#include <stdlib.h>

#include "base/os/directory.h"
#include "base/os/path.h"
#include "go/load/constraint.h"
#include "go/load/version.h"
#include "support/project.h"
#include "support/test.h"

TEST(orders_versions_as_semantic_versioning_does) {
    static const char *const rising[] = {"v0.0.0-20200101000000-abc",
                                         "v1.0.0-1",
                                         "v1.0.0-alpha",
                                         "v1.0.0-alpha.1",
                                         "v1.0.0-alpha.beta",
                                         "v1.0.0-beta.2",
                                         "v1.0.0-beta.11",
                                         "v1.0.0",
                                         "v1.9.0",
                                         "v1.10.0",
                                         "v2.0.0+incompatible"};
    for (size_t i = 1; i < COUNT_OF(rising); i++) {
        assert_true(module_version_compare(rising[i - 1], rising[i]) < 0);
        assert_true(module_version_compare(rising[i], rising[i - 1]) > 0);
    }
    static const char *const go[] = {"1.9", "1.21", "go1.21rc1", "1.21.0", "go1.21.10", "1.22"};
    for (size_t i = 1; i < COUNT_OF(go); i++)
        assert_true(go_version_compare(go[i - 1], go[i]) < 0);
}

TEST(refuses_malformed_and_endless_constraints) {
    Map tags = {0};
    static const char *const malformed[] = {"//go:build\n", "//go:build a &&\n", "//go:build (a\n",
                                            "//go:build a b\n", "//go:build a\n//go:build b\n"};
    for (size_t i = 0; i < COUNT_OF(malformed); i++)
        assert_int_equal(constraint_of(&tags, text_of(malformed[i])).applies, APPLIES_MALFORMED);
    Buffer deep = {0};
    buffer_add(&deep, "//go:build ");
    for (int i = 0; i < 200000; i++)
        buffer_add_byte(&deep, '(');
    assert_int_equal(constraint_of(&tags, buffer_text(&deep)).applies, APPLIES_MALFORMED);
    buffer_free(&deep);
}

TEST(gives_each_file_its_language_version) {
    TestProject project = project_create();
    project_write(&project, "go.mod", "module m\ngo 1.23.4\n");
    static const struct {
        const char *constraint;
        int version;
    } cases[] = {{"gc", 23},           {"go1.25", 25},           {"go1.18", 21},
                 {"go1.24 || gc", 23}, {"go1.22 && go1.24", 24}, {"!(!go1.22 || !gc)", 22}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text =
            arena_printf(&project.arena, "//go:build %s\npackage p\n", cases[i].constraint);
        assert_int_equal(project_edit(&project, "p.go", text)->language_version, cases[i].version);
    }
    project_free(&project);
}

TEST(frees_the_builds_that_typing_a_constraint_leaves_behind) {
    TestProject project;
    project_create_with(&project, "package p\n");
    size_t sizes[40];
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        project_edit(&project, "t.go",
                     arena_printf(&project.arena, "//go:build tag%02zu\n\npackage p\n", i));
        sizes[i] = session_text_size(project.session);
    }
    assert_int_equal(sizes[COUNT_OF(sizes) - 1], sizes[COUNT_OF(sizes) / 2]);
    project_free(&project);
}

static GoFile *edit_in_own_build(TestProject *project, const char *path, const char *text) {
    project_edit(project, path, text);
    return session_file_for_target(project->session, project_path(project, path), NULL, NULL);
}

TEST(says_why_a_file_is_left_out_and_takes_it_in_for_its_target) {
    TestProject project;
    GoFile *main = project_create_with(&project, "package p\n");
    assert_null(workspace_exclusion(main));
    GoFile *other = edit_in_own_build(&project, "p_plan9.go", "package p\n");
    assert_mentions(workspace_exclusion(other), "by the end of its name");
    assert_ptr_not_equal(other->package, main->package);
    assert_mentions(
        workspace_exclusion(edit_in_own_build(&project, "t.go", "//go:build mine\npackage p\n")),
        "`//go:build mine`");
    assert_string_equal(project_file(&project, "p_plan9.go")->package->target->os, "plan9");
    session_configure(project.session,
                      &(LoadOptions){.os = "plan9", .arch = "386", .tags = "mine"});
    assert_null(workspace_exclusion(project_file(&project, "p_plan9.go")));
    assert_int_equal(project_file(&project, "t.go")->package->files.count, 3);
    const GoFile *wasm =
        session_file_for_target(project.session, project_path(&project, "p.go"), NULL, "wasm");
    assert_string_equal(wasm->package->target->os, "js");
    assert_int_equal(project_file(&project, "p.go")->package->target->word_size, 4);
    session_configure(project.session, &(LoadOptions){.os = "darwin", .arch = "386"});
    assert_mentions(workspace_error(project_file(&project, "p.go")->package->workspace),
                    "amd64 arm64");
    project_free(&project);
}

TEST(groups_files_outside_a_module_only_if_they_fit_together) {
    TestProject project = project_create();
    directory_remove(project_path(&project, "go.mod"));
    project_write(&project, "a.go", "package main\nfunc main() { f() }\n");
    project_write(&project, "b.go", "package main\nfunc f() {}\n");
    assert_int_equal(project_file(&project, "a.go")->package->files.count, 2);
    assert_null(project_import(&project, "a.go", "strings")->error);
    assert_mentions(project_import(&project, "a.go", "example.com/x")->error, "go mod init");
    project_edit(&project, "b.go", "package main\nfunc main() {}\n");
    assert_int_equal(project_file(&project, "a.go")->package->files.count, 1);

    project_write(&project, "go.mod", "module now\n");
    assert_true(session_refresh(project.session));
    assert_string_equal(project_file(&project, "a.go")->package->path, "now");

    session_set_text(project.session, name_of("untitled:1"), text_of("package u\n"));
    assert_string_equal(session_file(project.session, name_of("untitled:1"))->package->name, "u");
    assert_null(session_file(project.session, project_path(&project, "none.go")));
    assert_int_equal(errno, ENOENT);
    project_free(&project);
}

TEST(works_without_a_go_root) {
    TestProject project = project_create();
    session_configure(project.session, &(LoadOptions){.goroot = project.directory});
    const GoFile *file = project_edit(&project, "p.go", "package p\n");
    assert_null(workspace_error(file->package->workspace));
    assert_null(package_inexact_reason(file->package));
    assert_mentions(project_import(&project, "p.go", "fmt")->error, "holds no Go sources");
    project_free(&project);
}

TEST(refuses_the_imports_that_go_refuses) {
    TestProject project;
    project_create_with(&project, "package p\n");
    project_write(&project, "a/a.go", "package a\nimport _ \"example.com/m/b\"\n");
    project_write(&project, "b/b.go", "package b\nimport _ \"example.com/m/a\"\n");
    project_write(&project, "a/internal/i/i.go", "package i\n");
    project_write(&project, "tool/main.go", "package main\n");
    project_write(&project, "mixed/x.go", "package x\n");
    project_write(&project, "mixed/y.go", "package y\n");
    session_refresh(project.session);
    assert_mentions(
        project_import(&project, "a/a.go", "example.com/m/b")->error,
        "cycle not allowed: example.com/m/a imports example.com/m/b imports example.com/m/a");
    assert_null(project_import(&project, "p.go", "example.com/m/a")->error);
    assert_null(project_import(&project, "a/a.go", "example.com/m/a/internal/i")->error);
    assert_mentions(project_import(&project, "p.go", "example.com/m/a/internal/i")->error,
                    "internal package");
    assert_mentions(project_import(&project, "p.go", "internal/abi")->error, "internal package");
    assert_mentions(project_import(&project, "p.go", "example.com/m/tool")->error, "is a program");
    assert_mentions(project_import(&project, "p.go", "example.com/m/mixed")->error,
                    "found packages x (x.go) and y (y.go)");
    assert_mentions(project_import(&project, "p.go", "./a")->error, "relative import");
    assert_mentions(project_import(&project, "p.go", "fmt/../os")->error,
                    "not a valid import path");

    project_edit(&project, "b/b.go", "package b\n");
    assert_null(project_import(&project, "a/a.go", "example.com/m/b")->error);
    project_edit(&project, "b/b_test.go", "package b\nimport _ \"example.com/m/a\"\n");
    assert_mentions(project_import(&project, "b/b_test.go", "example.com/m/a")->error,
                    "cycle not allowed in test");
    project_edit(&project, "b/b_test.go", "package b_test\nimport _ \"example.com/m/a\"\n");
    assert_null(project_import(&project, "b/b_test.go", "example.com/m/a")->error);
    project_free(&project);
}

TEST(looks_at_a_large_project_at_once_if_told_to) {
    TestProject project;
    project_create_with(&project, "package p\n");
    for (int i = 0; i < 500; i++)
        project_write(&project, arena_printf(&project.arena, "f%d.go", i), "package p\n");
    Name path = project_path(&project, "f7.go");
    session_refresh(project.session);
    session_file(project.session, path);
    session_refresh(project.session);
    project_write(&project, "f7.go", "package p\nvar V int\n");
    session_expire_refresh(project.session);
    assert_true(session_refresh(project.session));
    assert_int_equal(session_file(project.session, path)->decls.count, 1);
    project_free(&project);
}

TEST(survives_loops_of_links) {
    TestProject project;
    project_create_with(&project, "package p\n");
    project_link(&project, "again", ".");
    project_link(&project, "self.go", "self.go");
    assert_true(session_refresh(project.session));
    Packages packages = {0};
    workspace_packages(session_workspace(project.session, project.directory), &packages);
    assert_int_equal(packages.count, 1);
    assert_mentions(package_read(packages.items[0])->error, "self.go");
    array_free(&packages);
    project_free(&project);
}

TEST(notices_changes_on_disk) {
    TestProject project;
    project_create_with(&project, "package p\nconst A = 1\n");
    assert_non_null(project_import(&project, "p.go", "example.com/m/new/deep")->error);
    assert_false(session_refresh(project.session));

    project_write(&project, "p.go", "package p\nconst B = 1\n"); // as large, and at once
    assert_true(session_refresh(project.session));
    assert_string_equal(project_file(&project, "p.go")->decls.items[0]->names.items[0].name, "B");

    project_write(&project, "new/deep/d.go", "package deep\n");
    assert_true(session_refresh(project.session));
    assert_null(project_import(&project, "p.go", "example.com/m/new/deep")->error);

    directory_remove(project_path(&project, "new"));
    assert_true(session_refresh(project.session));
    assert_mentions(project_import(&project, "p.go", "example.com/m/new/deep")->error,
                    "has no package");

    project_write(&project, "go.mod", "module example.com/m\nrequire broken\n");
    assert_true(session_refresh(project.session));
    assert_mentions(workspace_error(project_file(&project, "p.go")->package->workspace),
                    "go.mod:2: ");
    project_free(&project);
}

TEST(finds_importers_as_they_change) {
    TestProject project;
    Package *root = project_create_with(&project, "package p\n")->package;
    project_write(&project, "a/a.go", "package a\nimport _ \"example.com/m\"\n");
    project_write(&project, "b/b_test.go", "package b\nimport _ \"example.com/m/a\"\n");
    project_write(&project, "beyond/e.go", "package beyond\nimport _ \"example.com/m/b\"\n");
    project_write(&project, "c/c.go", "//go:build never\npackage c\nimport _ \"example.com/m\"\n");
    Packages importers = {0};
    workspace_importers(root, false, &importers);
    assert_int_equal(importers.count, 1);
    importers.count = 0;
    workspace_importers(root, true, &importers);
    assert_int_equal(importers.count, 2);
    assert_string_equal(importers.items[1]->path, "example.com/m/b");
    project_edit(&project, "c/c.go", "package c\nimport _ \"example.com/m\"\n");
    project_edit(&project, "new/deep/d.go", "package d\nimport _ \"example.com/m\"\n");
    project_edit(&project, "a/a.go", "package a\n");
    importers.count = 0;
    workspace_importers(root, true, &importers);
    assert_int_equal(importers.count, 2);
    assert_string_equal(importers.items[0]->path, "example.com/m/c");
    assert_string_equal(importers.items[1]->path, "example.com/m/new/deep");
    array_free(&importers);
    project_free(&project);
}

TEST(trims_what_no_open_file_needs) {
    TestProject project = project_create();
    project_write(&project, "other/o.go", "package other\n");
    project_edit(&project, "p.go", "package p\nimport _ \"unicode/utf8\"\n");
    const Package *needed = project_import(&project, "p.go", "unicode/utf8");
    Package *other = project_file(&project, "other/o.go")->package;
    session_trim_now(project.session);
    assert_int_not_equal(needed->files.count, 0);
    assert_int_equal(other->files.count, 0);
    assert_int_equal(package_read(other)->files.count, 1);
    project_free(&project);
}

TEST(says_where_native_results_are_estimates) {
    TestProject project;
    assert_null(package_inexact_reason(project_create_with(&project, "package main\n")->package));
    project_write(&project, "default.pgo", "");
    assert_true(session_refresh(project.session));
    assert_mentions(package_inexact_reason(project_file(&project, "p.go")->package), "default.pgo");
    session_configure(project.session, &(LoadOptions){.pgo = "off"});
    assert_null(package_inexact_reason(project_file(&project, "p.go")->package));

    project_write(&project, "old/src/runtime/r.go", "package runtime\n");
    project_write(&project, "old/VERSION", "go1.24.2\n");
    session_configure(project.session, &(LoadOptions){.goroot = project_path(&project, "old")});
    assert_mentions(package_inexact_reason(project_file(&project, "p.go")->package), "go1.24.2");

    setenv("CGO_ENABLED", "1", true);
    session_configure(project.session, NULL);
    assert_mentions(package_inexact_reason(
                        project_edit(&project, "c/c.go", "package c\nimport \"C\"\n")->package),
                    "cgo");
    unsetenv("CGO_ENABLED");
    project_free(&project);
}

TEST(takes_the_downloaded_toolchain_that_the_module_names) {
    TestProject project = project_create();
    const char *host = project_run(&project, ".", "go|env|GOHOSTOS|GOHOSTARCH");
    Text lines = text_of(host);
    Text os = text_cut(&lines, '\n');
    const char *emulated = getenv("INLENS_EMULATED_ARCH");
    Text arch = emulated ? text_of(emulated) : text_trim(lines);
    const char *root =
        arena_printf(&project.arena, "cache/golang.org/toolchain@v0.0.1-go1.99.0.%.*s-%.*s",
                     TEXT_FORMAT(os), TEXT_FORMAT(arch));
    setenv("GOMODCACHE", project_path(&project, "cache"), true);
    setenv("GOTOOLCHAIN", "auto", true);
    project_write(&project, "go.mod", "module m\ngo 1.99\n");
    assert_mentions(package_inexact_reason(project_edit(&project, "p.go", "package p\n")->package),
                    "needs go1.99.0, which is not installed");
    project_write(&project, path_join(root, "src/runtime/r.go"), "package runtime\n");
    project_write(&project, path_join(root, "VERSION"), "go1.99.0\n");
    assert_true(session_refresh(project.session));
    assert_ptr_equal(workspace_goroot(project_file(&project, "p.go")->package->workspace),
                     project_path(&project, root));
    setenv("GOTOOLCHAIN", "local", true);
    unsetenv("GOMODCACHE");
    project_free(&project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(orders_versions_as_semantic_versioning_does),
        cmocka_unit_test(refuses_malformed_and_endless_constraints),
        cmocka_unit_test(gives_each_file_its_language_version),
        cmocka_unit_test(says_why_a_file_is_left_out_and_takes_it_in_for_its_target),
        cmocka_unit_test(frees_the_builds_that_typing_a_constraint_leaves_behind),
        cmocka_unit_test(groups_files_outside_a_module_only_if_they_fit_together),
        cmocka_unit_test(works_without_a_go_root),
        cmocka_unit_test(refuses_the_imports_that_go_refuses),
        cmocka_unit_test(survives_loops_of_links),
        cmocka_unit_test(notices_changes_on_disk),
        cmocka_unit_test(looks_at_a_large_project_at_once_if_told_to),
        cmocka_unit_test(finds_importers_as_they_change),
        cmocka_unit_test(trims_what_no_open_file_needs),
        cmocka_unit_test(says_where_native_results_are_estimates),
        cmocka_unit_test(takes_the_downloaded_toolchain_that_the_module_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
