// Which Go toolchain is in use, and where its root is.
#include <string.h>

#include "base/os/path.h"
#include "base/os/process.h"
#include "go/load/environment.h"
#include "go/load/platform.h"
#include "go/load/version.h"

enum {
    ASKING_TIME_LIMIT = 20 * 1000
};

static const char *const usual_goroots[] = {
#ifdef _WIN32
    "C:/Program Files/Go",
#else
    "/usr/local/go",    "/usr/lib/go",
    "/usr/lib/golang",  "/opt/homebrew/opt/go/libexec",
    "/snap/go/current", "/usr/local/opt/go/libexec",
#endif
};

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
    environment->version = minor < 0 ? FALLBACK_GO_VERSION : minor;
    return true;
}

// A version manager's `go` chooses by the files of the folder that it runs in, and those may name a
// program. So for an untrusted workspace it runs elsewhere. It may set the module cache too.
static bool ask_for_goroot(Environment *environment, Name go) {
    const char *words[] = {go, "env", "GOROOT", "GOMODCACHE"};
    const char *variables[] = {"GOTOOLCHAIN=local", "GOWORK=off", "GOROOT"};
    bool runs_there =
        !environment->is_untrusted && file_status(environment->directory).kind == FILE_DIRECTORY;
    Program program = {
        .arguments = {words, COUNT_OF(words), COUNT_OF(words)},
        .directory = runs_there ? environment->directory : "/",
        .environment = {variables, COUNT_OF(variables), COUNT_OF(variables)},
        .time_limit = ASKING_TIME_LIMIT,
    };
    ProcessResult result = process_run(&program);
    Text lines = buffer_text(&result.output);
    Name root = name_intern(text_cut(&lines, '\n'));
    bool is_found = process_succeeded(&result) && path_is_absolute(root) &&
                    environment_use_goroot(environment, path_join("/", root));
    if (is_found)
        map_put(&environment->saved, name_of("GOMODCACHE"),
                text_copy(environment->arena, text_trim(lines)));
    process_result_free(&result);
    return is_found;
}

// A `go` that does not lie in its root is a script or a shim, and has to be asked.
static bool use_root_of(Environment *environment, Name go) {
    Name real = path_resolve(go);
    return (real && environment_use_goroot(environment, path_join(real, "../.."))) ||
           ask_for_goroot(environment, go);
}

static void use_usual_root(Environment *environment) {
    for (size_t i = 0; i < COUNT_OF(usual_goroots); i++)
        if (environment_use_goroot(environment, name_of(usual_goroots[i])))
            return;
    environment->missing_goroot =
        "Go's sources were not found: install Go, or set GOROOT to what `go env GOROOT` prints";
}

void environment_find_goroot(Environment *environment, const char *chosen) {
    if (!chosen || !*chosen)
        chosen = environment_get(environment, "GOROOT");
    Name go = *chosen ? NULL : process_find("go");
    if (*chosen && !environment_use_goroot(environment, path_absolute(chosen)))
        environment->missing_goroot =
            arena_printf(environment->arena,
                         "GOROOT is %s, which holds no Go sources: correct or unset it", chosen);
    else if (go && !use_root_of(environment, go))
        environment->missing_goroot = arena_printf(
            environment->arena,
            "Go's sources were not found: make `%s env GOROOT` print their folder, or set GOROOT",
            go);
    else if (!go && !*chosen)
        use_usual_root(environment);
}

Name environment_program(const Environment *environment, const char *name) {
    Name root = environment->trusted_goroot;
    Name program = root ? process_find(path_join(path_join(root, "bin"), name)) : NULL;
    return program ? program : process_find(name);
}

static const char *later_release(Arena *arena, const char *release, const char *wanted) {
    if (!wanted || strpbrk(wanted, "/\\") || go_version_compare(wanted, release) <= 0)
        return release;
    Text number = text_of(wanted);
    text_skip(&number, "go");
    const char *first = arena_printf(arena, "go1.%d.0", go_version_minor(number));
    bool names_language = !strpbrk(number.data + strlen("1."), ".rb");
    return names_language ? first : arena_printf(arena, "go%s", number.data);
}

static bool use_downloaded(Environment *environment, const char *release) {
    const char *folder = arena_printf(environment->arena, "golang.org/toolchain@v0.0.1-%s.%s-%s",
                                      release, platform_host_os(), platform_host_arch());
    Name goroot = path_join(environment->module_cache, folder);
    return watch_read(environment->watch, path_join(goroot, "VERSION"), NULL) &&
           environment_use_goroot(environment, goroot);
}

// As `go` does, this looks for a program of the release's name on PATH, then in the module cache.
static void switch_to(Environment *environment, const char *release, bool may_run,
                      bool may_download) {
    Name go = may_run && !strpbrk(release, "/\\") ? process_find(release) : NULL;
    if (go ? use_root_of(environment, go) : may_download && use_downloaded(environment, release))
        environment->trusted_goroot = environment->goroot;
}

void environment_select_toolchain(Environment *environment, const char *go_line,
                                  const char *toolchain_line) {
    if (!environment->goroot)
        return;
    Arena *arena = environment->arena;
    Text mode = text_of(environment_get(environment, "GOTOOLCHAIN"));
    Text base = text_cut(&mode, '+');
    mode = text_is(base, "auto") || text_is(base, "path") ? base : mode;
    const char *least = go_version_minor(base) < 0 ? environment->release : text_copy(arena, base);
    const char *wanted = least;
    if (mode.size)
        wanted = later_release(arena, later_release(arena, least, toolchain_line), go_line);
    if (strcmp(wanted, environment->release) != 0)
        switch_to(environment, wanted, wanted == least || !environment->is_untrusted,
                  !text_is(mode, "path"));
    const char *needed = later_release(arena, wanted, go_line);
    int minor = go_version_minor(text_of(needed));
    if (minor >= 0 && minor != environment->version)
        environment->unmodelled = environment->missing_toolchain =
            arena_printf(arena, "%s %s, which is not %s",
                         needed == least ? "GOTOOLCHAIN names" : "the module needs", needed,
                         needed == wanted ? "installed" : "the toolchain in use");
}
