#include "support/listing.h"

#include <string.h>

#include "base/os/path.h"
#include "support/test.h"

static const char *const go_list =
    "go|list|-e|-f|{{.ImportPath}} {{.Name}} {{.Dir}}:{{range .GoFiles}} {{.}}{{end}}"
    "{{range .CgoFiles}} {{.}}{{end}};{{range .TestGoFiles}} {{.}}{{end}};"
    "{{range .XTestGoFiles}} {{.}}{{end}};{{range .Imports}}{{if ne . \"C\"}} {{.}}{{end}}{{end}}";

static void add_files(Buffer *line, GoFiles files) {
    for (uint32_t i = 0; i < files.count; i++)
        buffer_printf(line, " %s", path_base(files.items[i]->path));
    buffer_add_byte(line, ';');
}

static int compare_strings(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void add_imports(Buffer *line, Package *package) {
    Strings paths = {0};
    for (uint32_t i = 0; i < package->files.count; i++)
        for (uint32_t j = 0; j < package->files.items[i]->imports.count; j++)
            array_push(&paths, package->files.items[i]->imports.items[j].path);
    array_sort(&paths, compare_strings);
    for (uint32_t i = 0; i < paths.count; i++) {
        if ((i && paths.items[i] == paths.items[i - 1]) || strcmp(paths.items[i], "C") == 0)
            continue;
        const Package *imported = package_import(package, paths.items[i]);
        buffer_printf(line, " %s", imported->error ? imported->error : imported->path);
    }
    array_free(&paths);
}

static const char *describe(Arena *arena, Package *package) {
    const Package *external = package_load_tests(package);
    Text name = text_of(package->name);
    if (!package->files.count && !package->test_files.count && external)
        name = (Text){external->name, strlen(external->name) - strlen("_test")};
    Buffer line = {0};
    buffer_printf(&line, "%s %.*s %s:", package->path, TEXT_FORMAT(name), package->directory);
    add_files(&line, package->files);
    add_files(&line, package->test_files);
    add_files(&line, external ? external->test_files : (GoFiles){0});
    add_imports(&line, package);
    return buffer_finish(&line, arena);
}

static Strings sorted_parts(Arena *arena, const char *string, char separator) {
    Strings parts = {0};
    for (Text rest = text_of(string); rest.size;)
        arena_push(arena, &parts, text_copy(arena, text_cut(&rest, separator)));
    array_sort(&parts, compare_strings);
    return parts;
}

void assert_lists_as_go(TestProject *project, const char *folder, const char *patterns) {
    Arena *arena = &project->arena;
    const char *listed =
        project_run(project, folder, arena_printf(arena, "%s|%s", go_list, patterns));
    char *output = text_copy(arena, text_of(listed));
    for (char *backslash = output; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    Strings expected = sorted_parts(arena, output, '\n');

    Name directory = project_path(project, folder);
    Workspace *workspace = workspace_create(directory, NULL, NULL, NULL);
    Matches matches = {0};
    Buffer error = {0};
    if (!workspace_match(workspace, directory, sorted_parts(arena, patterns, '|'), &matches,
                         &error))
        fail_msg("%s", error.data);
    Strings actual = {0};
    for (uint32_t i = 0; i < matches.count; i++)
        arena_push(arena, &actual, describe(arena, matches.items[i].package));
    array_sort(&actual, compare_strings);
    array_free(&matches);
    workspace_free(workspace);

    for (uint32_t i = 0; i < actual.count && i < expected.count; i++)
        assert_string_equal(actual.items[i], expected.items[i]);
    assert_int_equal(actual.count, expected.count);
}
