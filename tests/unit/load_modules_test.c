// Modules, workspaces and vendor folders, held against `go list`. The module cache is the test's
// own, and is filled by `go` from a folder that serves as a proxy.
#include <stdlib.h>

#include "base/os/directory.h"
#include "base/os/path.h"
#include "base/os/system.h"
#include "ide/uri.h"
#include "support/listing.h"
#include "support/test.h"
#include "support/zip.h"

static const char *const variables[] = {"GOMODCACHE", "GOFLAGS", "GOENV", "GOWORK", "GOSUMDB"};

static TestProject start(void) {
    TestProject project = project_create();
    directory_remove(project_path(&project, "go.mod"));
    setenv("GOMODCACHE", project_path(&project, "cache"), true);
    setenv("GOENV", project_path(&project, "env"), true);
    setenv("GOSUMDB", "off", true);
    unsetenv("GOFLAGS");
    return project;
}

static void finish(TestProject *project) {
    project_run(project, ".", "go|clean|-modcache");
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        unsetenv(variables[i]);
    project_free(project);
}

// Puts a version of a module in the proxy. `escaped` is its path with "!a" for "A".
static void publish(TestProject *project, const char *path, const char *escaped,
                    const char *version, const char *directives, const char *imports) {
    Arena *arena = &project->arena;
    const char *module = arena_printf(arena, "module %s\n%s\n", path, directives);
    const char *folder = arena_printf(arena, "%s@%s", path, version);
    const char *stem = arena_printf(arena, "proxy/%s/@v/%s", escaped, version);
    project_write(project, arena_printf(arena, "%s.mod", stem), module);
    project_write(project, arena_printf(arena, "%s.info", stem),
                  arena_printf(arena, "{\"Version\": \"%s\"}", version));
    const ZipEntry entries[] = {
        {arena_printf(arena, "%s/go.mod", folder), module},
        {arena_printf(arena, "%s/p.go", folder), arena_printf(arena, "package p\n%s\n", imports)},
    };
    zip_write(project_path(project, arena_printf(arena, "%s.zip", stem)), entries,
              COUNT_OF(entries));
}

static void publish_all(TestProject *project) {
    static const char *const deep[] = {"v1.2.0", "v1.9.0", "v1.10.0-rc.1", "v1.10.0", "v1.11.0"};
    for (size_t i = 0; i < COUNT_OF(deep); i++)
        publish(project, "example.com/deep", "example.com/deep", deep[i], "go 1.20", "");
    const char *import = "import _ \"example.com/deep\"";
    publish(project, "example.com/Upper", "example.com/!upper", "v1.0.0",
            "go 1.21\nrequire example.com/deep v1.9.0", import);
    publish(project, "example.com/old", "example.com/old", "v0.1.0",
            "require example.com/deep v1.10.0-rc.1\nrequire example.com/older v0.1.0", import);
    publish(project, "example.com/older", "example.com/older", "v0.1.0",
            "require example.com/deep v1.10.0", "");
    publish(project, "example.com/deep/v2", "example.com/deep/v2", "v2.0.0", "go 1.22", "");
}

static void go_online(TestProject *project, const char *folder, const char *arguments) {
    setenv("GOPROXY", uri_from_path(&project->arena, project_path(project, "proxy")), true);
    project_run(project, folder, arena_printf(&project->arena, "go|%s", arguments));
    setenv("GOPROXY", "off", true);
}

static const char *const user =
    "package m\nimport (\n_ \"example.com/Upper\"\n_ \"example.com/old\"\n"
    "_ \"example.com/deep/v2\"\n)\n";

static void write_main(TestProject *project, const char *go, const char *more) {
    project_write(
        project, "m/go.mod",
        arena_printf(&project->arena,
                     "module example.com/m\ngo %s\nrequire (\n\texample.com/Upper v1.0.0 // why\n"
                     "\t\"example.com/old\" v0.1.0\n\texample.com/deep/v2 v2.0.0\n)\n%s\n",
                     go, more));
    project_write(project, "m/m.go", user);
    go_online(project, "m", "mod|tidy");
}

TEST(selects_versions_with_and_without_pruning) {
    TestProject project = start();
    publish_all(&project);
    write_main(&project, "1.16", "");
    assert_lists_as_go(&project, "m", "all");
    assert_mentions(project_import(&project, "m/m.go", "example.com/deep")->directory,
                    "deep@v1.10.0");
    write_main(&project, "1.26", "");
    assert_lists_as_go(&project, "m", "all");
    assert_lists_as_go(&project, "m", "example.com/deep/...");
    write_main(&project, "1.16", "exclude example.com/deep v1.10.0");
    assert_lists_as_go(&project, "m", "all");
    finish(&project);
}

TEST(follows_replacements) {
    TestProject project = start();
    publish_all(&project);
    project_write(&project, "my fork/go.mod", "module example.com/old\ngo 1.18\n");
    project_write(&project, "my fork/f.go", "package fork\n");
    write_main(&project, "1.26",
               "replace (\nexample.com/old => \"../my fork\"\n"
               "example.com/deep v1.9.0 => example.com/deep v1.11.0\n"
               "example.com/deep => example.com/deep v1.2.0\n)");
    assert_lists_as_go(&project, "m", "all");
    const Package *fork = project_import(&project, "m/m.go", "example.com/old");
    assert_true(package_is_editable(fork));
    assert_int_equal(fork->files.items[0]->language_version, 18);
    const Package *upper = project_import(&project, "m/m.go", "example.com/Upper");
    assert_false(package_is_editable(upper));
    assert_int_equal(upper->files.items[0]->language_version, 21);
    assert_ptr_equal(session_file(project.session, upper->files.items[0]->path),
                     upper->files.items[0]);
    finish(&project);
}

TEST(uses_the_vendor_folder_unless_told_not_to) {
    TestProject project = start();
    publish_all(&project);
    write_main(&project, "1.26", "");
    go_online(&project, "m", "mod|vendor");
    assert_lists_as_go(&project, "m", "all");
    assert_lists_as_go(&project, "m", "./...");
    assert_int_equal(
        project_import(&project, "m/m.go", "example.com/Upper")->files.items[0]->language_version,
        21);
    assert_int_equal(
        project_import(&project, "m/m.go", "example.com/old")->files.items[0]->language_version,
        16);
    assert_mentions(project_import(&project, "m/m.go", "example.com/none")->error, "go mod vendor");
    project_run(&project, ".", "go|env|-w|GOFLAGS=-mod=mod");
    assert_lists_as_go(&project, "m", "all");
    finish(&project);
}

TEST(joins_the_modules_of_a_workspace) {
    TestProject project = start();
    publish_all(&project);
    write_main(&project, "1.26", "");
    project_write(&project, "n/go.mod",
                  "module example.com/n\ngo 1.26\nrequire example.com/deep v1.11.0\n");
    project_write(&project, "n/n.go", "package n\nimport _ \"example.com/m\"\n");
    project_write(&project, "out/go.mod", "module example.com/out\ngo 1.26\n");
    project_write(&project, "out/out.go", "package out\n");
    project_write(&project, "go.work", "go 1.26\nuse (\n./m\n./n\n)\n");
    go_online(&project, "n", "list|all");
    assert_lists_as_go(&project, "n", "all");
    assert_lists_as_go(&project, ".", "./m/...|./n|work");
    assert_ptr_equal(project_import(&project, "n/n.go", "example.com/m"),
                     project_file(&project, "m/m.go")->package);
    assert_string_equal(project_file(&project, "out/out.go")->package->path, "example.com/out");
    setenv("GOWORK", "off", true);
    assert_lists_as_go(&project, "m", "all");
    finish(&project);
}

TEST(names_the_command_for_a_missing_module_and_sees_it_arrive) {
    TestProject project = start();
    publish_all(&project);
    write_main(&project, "1.26", "");
    project_run(&project, ".", "go|clean|-modcache");
    assert_mentions(project_import(&project, "m/m.go", "example.com/Upper")->error,
                    "`go mod download example.com/Upper@v1.0.0`");
    assert_mentions(project_import(&project, "m/m.go", "example.com/none")->error,
                    "`go get example.com/none`");
    go_online(&project, "m", "mod|download|example.com/Upper");
    assert_true(session_refresh(project.session));
    assert_null(project_import(&project, "m/m.go", "example.com/Upper")->error);
    finish(&project);
}

TEST(chooses_files_and_folders) {
    static const char *const files[][2] = {
        {"go.mod", "module m\r\n\r\ngo 1.26\r\nignore ./skipped\nignore generated"},
        {"a.go", "package m\n"},
        {"a_windows.go", "package m\n"},
        {"a_linux_arm64.go", "package m\n"},
        {"a_linux_test.go", "package m_test\n"},
        {"windows.go", "package m\n"},
        {"b_unix.go", "package m\n"},
        {"b_js.pb.go", "package m\n"},
        {"_hidden.go", "package other\n"},
        {"doc.go", "package documentation\n"},
        {"tagged.go", "\xEF\xBB\xBF//go:build extra && (unix || !gc)\r\n\r\npackage m\r\n"},
        {"late.go", "package m\n\n//go:build ignore\n"},
        {"block.go", "/*\n//go:build ignore\n*/\npackage m\n"},
        {"after.go", "/* licence */\n\n//go:build ignore\npackage m\n"},
        {"old.go", "// +build extra,!js windows\n// +build go1.5\n\npackage m\n"},
        {"attached.go", "// +build ignore\npackage m\n"},
        {"future.go", "//go:build go1.99\npackage m\n"},
        {"with_c.go", "package m\nimport \"C\"\n"},
        {"only/x_test.go", "package only_test\n"},
        {"excluded/x.go", "//go:build never\npackage excluded\n"},
        {"testdata/t/t.go", "package t\n"},
        {"skipped/s.go", "package s\n"},
        {"deep/skipped/s.go", "package s\n"},
        {"deep/generated/g.go", "package g\n"},
        {"nested/go.mod", "module nested\n"},
        {"nested/n.go", "package n\n"},
        {"name.go/n.go", "package n\n"},
    };
    TestProject project = start();
    for (size_t i = 0; i < COUNT_OF(files); i++)
        project_write(&project, path_join("m", files[i][0]), files[i][1]);
    if (!SYSTEM_IS_WINDOWS)
        project_link(&project, "m/deep/_loop", "..");
    assert_lists_as_go(&project, "m", "./...");
    assert_lists_as_go(&project, "m/deep", "..|./s...|../testdata/t|m/o...y");
    setenv("GOFLAGS", "-tags=extra,other", true);
    assert_lists_as_go(&project, "m", "m/...");
    finish(&project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(selects_versions_with_and_without_pruning),
        cmocka_unit_test(follows_replacements),
        cmocka_unit_test(uses_the_vendor_folder_unless_told_not_to),
        cmocka_unit_test(joins_the_modules_of_a_workspace),
        cmocka_unit_test(names_the_command_for_a_missing_module_and_sees_it_arrive),
        cmocka_unit_test(chooses_files_and_folders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
