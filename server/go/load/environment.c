#include "go/load/environment.h"

#include <string.h>

#include "base/os/path.h"
#include "base/os/system.h"
#include "go/load/platform.h"
#include "go/load/version.h"

const char *environment_get(const Environment *environment, const char *variable) {
    const char *value = getenv(variable);
    if (!value || !*value)
        value = map_get(&environment->saved, name_of(variable));
    return value ? value : "";
}

Text flags_take_word(Text *flags) {
    *flags = text_trim(*flags);
    if (text_skip(flags, "\""))
        return text_cut(flags, '"');
    if (text_skip(flags, "'"))
        return text_cut(flags, '\'');
    size_t size = 0;
    while (size < flags->size && !strchr(" \t\r\n", flags->data[size]))
        size++;
    Text word = text_slice(*flags, 0, size);
    *flags = text_slice(*flags, size, flags->size);
    return word;
}

const char *flags_take_value(Text *flags, const char *name) {
    while (flags->size) {
        Text flag = flags_take_word(flags);
        if (!text_skip(&flag, "--") && !text_skip(&flag, "-"))
            continue;
        if (text_is(flag, name))
            return "true";
        if (text_is(text_cut(&flag, '='), name))
            return name_intern(flag);
    }
    return NULL;
}

const char *environment_flag(const Environment *environment, const char *name) {
    Text flags = text_of(environment_get(environment, "GOFLAGS"));
    const char *last = NULL;
    for (const char *value; (value = flags_take_value(&flags, name));)
        last = value;
    return last;
}

// What was read before wins.
static void read_variables(Environment *environment, Name path) {
    Buffer contents = {0};
    watch_read(environment->watch, path, &contents);
    for (Text rest = buffer_text(&contents); rest.size;) {
        Text line = text_cut(&rest, '\n');
        Name variable = name_intern(text_cut(&line, '='));
        if (!map_get(&environment->saved, variable))
            map_put(&environment->saved, variable, text_copy(environment->arena, text_trim(line)));
    }
    buffer_free(&contents);
}

static const char *home_of(const Environment *environment) {
    return environment_get(environment, SYSTEM_IS_WINDOWS ? "USERPROFILE" : "HOME");
}

static Name user_settings_path(const Environment *environment) {
    const char *chosen = environment_get(environment, "GOENV");
    if (*chosen)
        return strcmp(chosen, "off") == 0 ? NULL : path_absolute(chosen);
    const char *home = home_of(environment);
    const char *configuration =
        environment_get(environment, SYSTEM_IS_WINDOWS ? "AppData" : "XDG_CONFIG_HOME");
    if (strcmp(platform_host_os(), "darwin") == 0)
        return *home ? path_join(home, "Library/Application Support/go/env") : NULL;
    if (*configuration)
        return path_join(configuration, "go/env");
    return *home ? path_join(home, ".config/go/env") : NULL;
}

static Name find_module_cache(const Environment *environment) {
    const char *chosen = environment_get(environment, "GOMODCACHE");
    if (*chosen)
        return path_absolute(chosen);
    Text gopath = text_of(environment_get(environment, "GOPATH"));
    if (gopath.size)
        return path_join(path_absolute(path_take_from_list(&gopath)), "pkg/mod");
    return path_join(path_absolute(home_of(environment)), "go/pkg/mod");
}

void environment_init(Environment *environment, Arena *arena, Watch *watch, Name directory,
                      const LoadOptions *options) {
    *environment = (Environment){
        .arena = arena,
        .watch = watch,
        .directory = directory,
        .is_untrusted = options->is_untrusted,
        .saved = {.arena = arena},
        .tags = {.arena = arena},
        .version = FALLBACK_GO_VERSION,
    };
    Name settings = user_settings_path(environment);
    if (settings)
        read_variables(environment, settings);
    environment_find_goroot(environment, options->goroot);
    environment->trusted_goroot = environment->goroot;
    if (environment->goroot)
        read_variables(environment, path_join(environment->goroot, "go.env"));
    environment->module_cache = find_module_cache(environment);
}
