// GOFIPS140, which has `go` build the cryptography from a snapshot in the Go root's lib/fips140.
#include <string.h>

#include "base/os/path.h"
#include "go/load/environment.h"

// A name such as "certified" is a text file that holds the snapshot's version.
static Text snapshot_version(Environment *environment, const char *setting) {
    const char *name = arena_printf(environment->arena, "lib/fips140/%s.txt", setting);
    Buffer alias = {0};
    if (!file_read(path_join(environment->goroot, name), &alias))
        buffer_add(&alias, setting);
    return text_trim(text_of(buffer_finish(&alias, environment->arena)));
}

void environment_follow_fips(Environment *environment) {
    const char *setting = environment_get(environment, "GOFIPS140");
    if (!environment->goroot || !*setting || strcmp(setting, "off") == 0 ||
        strcmp(setting, "latest") == 0)
        return;
    Text version = snapshot_version(environment, setting);
    Text major = text_cut(&version, '.');
    Text minor = text_cut(&version, '.');
    Name tag = name_of(arena_printf(environment->arena, "fips140%.*s.%.*s", TEXT_FORMAT(major),
                                    TEXT_FORMAT(minor)));
    map_put(&environment->tags, tag, environment);
    environment->unmodelled = "GOFIPS140 replaces sources of the standard library";
}
