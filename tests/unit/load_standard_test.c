// The Go root's own packages, for each target and under the settings that choose files.
#include <stdlib.h>

#include "support/listing.h"
#include "support/test.h"

// Where most of the files are that depend on the target.
static const char *const varied = "runtime|syscall|os|net|math/...|internal/...|crypto/sha256";

static void lists_under(const char *settings, const char *patterns) {
    TestProject project = project_create();
    for (Text rest = text_of(settings); rest.size;) {
        Text value = text_cut(&rest, ' ');
        Name variable = name_intern(text_cut(&value, '='));
        setenv(variable, name_intern(value), true);
    }
    assert_lists_as_go(&project, ".", patterns);
    for (Text rest = text_of(settings); rest.size;) {
        Text setting = text_cut(&rest, ' ');
        unsetenv(name_intern(text_cut(&setting, '=')));
    }
    project_free(&project);
}

TEST(lists_the_standard_library) {
    lists_under("CGO_ENABLED=0", "std");
}

TEST(lists_commands_with_their_vendor_folder) {
    lists_under("CGO_ENABLED=0", "cmd/go/...|cmd/vet");
}

TEST(lists_other_targets) {
    lists_under("GOOS=darwin GOARCH=arm64", varied);
    lists_under("GOOS=windows GOARCH=386", varied);
    lists_under("GOOS=linux GOARCH=arm GOARM=6", varied);
    lists_under("GOOS=linux GOARCH=riscv64 GORISCV64=rva22u64", varied);
    lists_under("GOOS=js GOARCH=wasm", varied);
    lists_under("GOOS=android GOARCH=arm64 GOARM64=v9.1", varied);
}

TEST(lists_with_cgo_levels_and_experiments) {
    lists_under("CGO_ENABLED=1 GOARCH=amd64 GOAMD64=v3", "net|os/user|runtime/...|internal/...");
    lists_under("GOARCH=amd64 GOEXPERIMENT=jsonv2,nogreenteagc GOFLAGS=-tags=purego",
                "runtime|encoding/...|crypto/...");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_the_standard_library),
        cmocka_unit_test(lists_commands_with_their_vendor_folder),
        cmocka_unit_test(lists_other_targets),
        cmocka_unit_test(lists_with_cgo_levels_and_experiments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
