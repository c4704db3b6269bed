// The toolchain lists its intrinsics for every architecture, in a test of its own. Each function
// that it names anywhere must be one of ours on just those architectures.
#include "support/test.h"

#include <stdio.h>

#include "base/map.h"
#include "base/os/path.h"
#include "go/load/version.h"
#include "go/rules/intrinsics.h"
#include "support/project.h"

typedef struct Listed {
    char arch[16];
    char package[64];
    char function[64];
} Listed;

typedef Array(Listed) Listing;

static Listing read_listing(TestProject *project) {
    Text root = text_trim(text_of(project_run(project, ".", "go|env|GOROOT")));
    Buffer source = {0};
    file_read(path_join(name_intern(root), "src/cmd/compile/internal/ssagen/intrinsics_test.go"),
              &source);
    Listing listing = {0};
    for (Text rest = buffer_text(&source); rest.size;) {
        Listed row;
        if (sscanf(text_copy(&project->arena, text_cut(&rest, '\n')),
                   " {\"%15[^\"]\", \"%63[^\"]\", \"%63[^\"]\"}", row.arch, row.package,
                   row.function) == 3)
            arena_push(&project->arena, &listing, row);
    }
    buffer_free(&source);
    return listing;
}

static Name key_of(Arena *arena, const char *arch, const Listed *row) {
    return name_of(arena_printf(arena, "%s %s.%s", arch, row->package, row->function));
}

TEST(agree_with_the_toolchain) {
    // The list is made for the highest levels.
    static const Machine machines[] = {
        {NULL, "386", 0},      {NULL, "amd64", 1},  {NULL, "arm", 7},    {NULL, "arm64", 0},
        {NULL, "loong64", 0},  {NULL, "mips", 0},   {NULL, "mips64", 0}, {NULL, "mips64le", 0},
        {NULL, "mipsle", 0},   {NULL, "ppc64", 10}, {NULL, "s390x", 0},  {NULL, "ppc64le", 10},
        {NULL, "riscv64", 23}, {NULL, "wasm", 0},
    };
    TestProject project = project_create();
    project_write(&project, "go.mod", "module m\n");
    Text release = text_trim(text_of(project_run(&project, ".", "go|env|GOVERSION")));
    Listing listing = read_listing(&project);
    assert_true(listing.count > 1000);
    Map listed = {.arena = &project.arena};
    for (Listed *row = listing.items; row < listing.items + listing.count; row++)
        map_put(&listed, key_of(&project.arena, row->arch, row), row);
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        Machine machine = machines[i];
        machine.rules = rules_for(go_version_minor(release));
        for (Listed *row = listing.items; row < listing.items + listing.count; row++) {
            Name key = key_of(&project.arena, machine.arch, row);
            bool is_listed = map_get(&listed, key);
            if (is_intrinsic(machine, row->package, row->function) != is_listed)
                fail_msg("%s is %s intrinsic", key, is_listed ? "an" : "no");
        }
    }
    project_free(&project);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(agree_with_the_toolchain)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
