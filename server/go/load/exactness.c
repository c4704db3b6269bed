// Where the native engine cannot be sure to agree with the compiler.
#include <string.h>

#include "base/os/path.h"
#include "go/load/entry.h"

// These look at the tops of files only, so that asking about many packages keeps none in memory.

static bool uses_cgo(Entry *entry) {
    if (!entry->package.target->cgo && !entry->is_fixed)
        return false;
    entry_scan(entry, false);
    for (uint32_t i = 0; i < entry->sources.count; i++)
        if (entry->sources.items[i].heading.uses_cgo && !entry->sources.items[i].heading.exclusion)
            return true;
    return false;
}

static bool has_default_profile(Entry *entry) {
    if (!entry->has_profile)
        return false;
    entry_scan(entry, false);
    for (uint32_t i = 0; i < entry->sources.count; i++) {
        const Heading *heading = &entry->sources.items[i].heading;
        if (!heading->exclusion && heading->package_name == name_of("main"))
            return true;
    }
    return false;
}

Name package_profile(Package *package) {
    const char *setting = package->workspace->environment.pgo;
    if (strcmp(setting, "off") == 0)
        return NULL;
    if (strcmp(setting, "auto") != 0)
        return path_join(workspace_root(package->workspace), setting);
    Entry *entry = entry_of(package_home(package));
    return has_default_profile(entry) ? path_join(package->directory, "default.pgo") : NULL;
}

const char *package_inexact_reason(Package *package) {
    const Environment *environment = &package->workspace->environment;
    Entry *entry = entry_of(package_home(package));
    if (environment->target.coverage != COVERAGE_EXACT)
        return load_message("the toolchain is %s, and inlens follows the rules of go1.%d",
                            environment->release, environment->target.rules->version);
    if (environment->unmodelled)
        return environment->unmodelled;
    if (uses_cgo(entry))
        return "the package uses cgo";
    Name profile = package_profile(package);
    return profile ? load_message("the build is guided by the profile %s", path_base(profile))
                   : NULL;
}

bool package_is_unoptimized(const Package *package) {
    Text flags = text_of(environment_get(&package->workspace->environment, "GOFLAGS"));
    for (const char *value; (value = flags_take_value(&flags, "gcflags"));)
        for (Text rest = text_of(value); (rest = text_trim(rest)).size;) {
            Text word = flags_take_word(&rest);
            if (text_is(word, "-N") || text_ends_with(word, "=-N"))
                return true;
        }
    return false;
}
