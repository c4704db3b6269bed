#include "go/load/environment.h"

#include <string.h>

#include "base/os/path.h"
#include "base/os/process.h"
#include "go/load/platform.h"
#include "go/load/version.h"

static const char *const usual_goroots[] = {
    "/usr/local/go",    "/usr/lib/go",
    "/usr/lib/golang",  "/opt/homebrew/opt/go/libexec",
    "/snap/go/current", "/usr/local/opt/go/libexec",
};

const char *environment_get(const Environment *environment, const char *variable) {
    const char *value = getenv(variable);
    if (!value || !*value)
        value = map_get(&environment->saved, name_of(variable));
    return value ? value : "";
}

// A word of GOFLAGS may be quoted as a whole.
static Text take_flag(Text *flags) {
    *flags = text_trim(*flags);
    if (text_skip(flags, "\""))
        return text_cut(flags, '"');
    if (text_skip(flags, "'"))
        return text_cut(flags, '\'');
    return text_cut(flags, ' ');
}

const char *environment_flag(const Environment *environment, const char *name) {
    const char *found = NULL;
    for (Text flags = text_of(environment_get(environment, "GOFLAGS")); flags.size;) {
        Text flag = take_flag(&flags);
        if (!text_skip(&flag, "--") && !text_skip(&flag, "-"))
            continue;
        if (text_is(flag, name))
            found = "true";
        else if (text_is(text_cut(&flag, '='), name))
            found = name_intern(flag);
    }
    return found;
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

static Name user_settings_path(const Environment *environment) {
    const char *chosen = environment_get(environment, "GOENV");
    if (*chosen)
        return strcmp(chosen, "off") == 0 ? NULL : path_absolute(chosen);
    const char *home = environment_get(environment, "HOME");
    const char *configuration = environment_get(environment, "XDG_CONFIG_HOME");
    if (strcmp(platform_host_os(), "darwin") == 0)
        return *home ? path_join(home, "Library/Application Support/go/env") : NULL;
    if (*configuration)
        return path_join(configuration, "go/env");
    return *home ? path_join(home, ".config/go/env") : NULL;
}

// The rest of the line of a file in the Go root that starts with `prefix`, or NULL.
static const char *find_line(Environment *environment, const char *file, const char *prefix) {
    Buffer contents = {0};
    const char *found = NULL;
    watch_read(environment->watch, path_join(environment->goroot, file), &contents);
    for (Text rest = buffer_text(&contents); rest.size && !found;) {
        Text line = text_cut(&rest, '\n');
        if (text_skip(&line, prefix))
            found = text_copy(environment->arena, text_trim(line));
    }
    buffer_free(&contents);
    return found;
}

bool environment_use_goroot(Environment *environment, Name goroot) {
    if (file_status(path_join(goroot, "src/runtime")).kind != FILE_DIRECTORY)
        return false;
    environment->goroot = goroot;
    const char *number = find_line(environment, "VERSION", "go1.");
    if (!number) // a checkout of Go's repository has no VERSION
        number = find_line(environment, "src/internal/goversion/goversion.go", "const Version = ");
    environment->release = number ? arena_printf(environment->arena, "go1.%s", number) : "unknown";
    int minor = go_version_minor(text_of(environment->release));
    environment->version = minor < 0 ? MODELLED_GO_VERSION : minor;
    return true;
}

static void find_goroot(Environment *environment, const LoadOptions *options) {
    const char *chosen = options->goroot;
    if (!chosen || !*chosen)
        chosen = environment_get(environment, "GOROOT");
    if (*chosen) {
        if (!environment_use_goroot(environment, path_absolute(chosen)))
            environment->missing_goroot = arena_printf(
                environment->arena, "GOROOT is %s, which holds no Go sources: correct or unset it",
                chosen);
        return;
    }
    Name program = process_find("go");
    Name target = program ? path_resolve(program) : NULL;
    if (target && environment_use_goroot(environment, path_join(target, "../..")))
        return;
    for (size_t i = 0; i < COUNT_OF(usual_goroots); i++)
        if (environment_use_goroot(environment, name_of(usual_goroots[i])))
            return;
    environment->missing_goroot =
        "Go's sources were not found: install Go, or set GOROOT to what `go env GOROOT` prints";
}

static Name find_module_cache(const Environment *environment) {
    const char *chosen = environment_get(environment, "GOMODCACHE");
    if (*chosen)
        return path_absolute(chosen);
    Text gopath = text_of(environment_get(environment, "GOPATH"));
    if (gopath.size)
        return path_join(path_absolute(name_intern(text_cut(&gopath, ':'))), "pkg/mod");
    return path_join(path_absolute(environment_get(environment, "HOME")), "go/pkg/mod");
}

void environment_init(Environment *environment, Arena *arena, Watch *watch,
                      const LoadOptions *options) {
    *environment = (Environment){
        .arena = arena,
        .watch = watch,
        .saved = {.arena = arena},
        .tags = {.arena = arena},
        .version = MODELLED_GO_VERSION,
    };
    Name settings = user_settings_path(environment);
    if (settings)
        read_variables(environment, settings);
    find_goroot(environment, options);
    environment->trusted_goroot = environment->goroot;
    if (environment->goroot)
        read_variables(environment, path_join(environment->goroot, "go.env"));
    environment->module_cache = find_module_cache(environment);
}

Name environment_program(const Environment *environment, const char *name) {
    Name root = environment->trusted_goroot;
    Name program = root ? process_find(path_join(path_join(root, "bin"), name)) : NULL;
    return program ? program : process_find(name);
}

static const char *later_release(Arena *arena, const char *release, const char *wanted) {
    if (!wanted || strchr(wanted, '/') || go_version_compare(wanted, release) <= 0)
        return release;
    Text number = text_of(wanted);
    text_skip(&number, "go");
    const char *first = arena_printf(arena, "go1.%d.0", go_version_minor(number));
    bool names_language = !strpbrk(number.data + strlen("1."), ".rb");
    return names_language ? first : arena_printf(arena, "go%s", number.data);
}

void environment_select_toolchain(Environment *environment, const char *go_line,
                                  const char *toolchain_line) {
    if (!environment->goroot)
        return;
    Arena *arena = environment->arena;
    Text mode = text_of(environment_get(environment, "GOTOOLCHAIN"));
    Text base = text_cut(&mode, '+');
    const char *wanted = go_version_minor(base) < 0 ? environment->release : text_copy(arena, base);
    if (mode.size || text_is(base, "auto") || text_is(base, "path"))
        wanted = later_release(arena, later_release(arena, wanted, toolchain_line), go_line);
    if (strcmp(wanted, environment->release) != 0) {
        const char *folder = arena_printf(arena, "golang.org/toolchain@v0.0.1-%s.%s-%s", wanted,
                                          platform_host_os(), platform_host_arch());
        Name goroot = path_join(environment->module_cache, folder);
        if (environment_use_goroot(environment, goroot))
            environment->trusted_goroot = goroot;
        else
            watch_read(environment->watch, path_join(goroot, "VERSION"), NULL);
    }
    wanted = later_release(arena, wanted, go_line);
    if (go_version_minor(text_of(wanted)) > environment->version)
        environment->unmodelled =
            arena_printf(arena, "the module needs %s, which is not installed", wanted);
}
