// The target and the build tags that follow from the environment.
#include <string.h>

#include "base/os/path.h"
#include "base/os/process.h"
#include "go/load/environment.h"
#include "go/load/platform.h"
#include "go/load/version.h"
#include "go/rules/experiments.h"

// The variable that names an architecture's level. Each level from the lowest up to it is a tag.
typedef struct Levels {
    const char *arch;
    const char *variable;
    const char *prefix;
    const char *suffix;
    int lowest;
    int usual;
} Levels;

static const Levels arch_levels[] = {
    {"amd64", "GOAMD64", "v", "", 1, 1},     {"arm", "GOARM", "", "", 5, 7},
    {"arm64", "GOARM64", "v8.", "", 0, 0},   {"riscv64", "GORISCV64", "rva", "u64", 20, 20},
    {"ppc64", "GOPPC64", "power", "", 8, 8}, {"ppc64le", "GOPPC64", "power", "", 8, 8},
};

enum {
    HIGHEST_LEVEL = 99,
    ARM64_V9_AS_V8 = 5, // v9.N has all of v8.(N+5)
};

// Flags of `go build` that change what the compiler decides.
static const char *const unmodelled_flags[] = {"gcflags", "race",      "msan",     "asan",
                                               "cover",   "covermode", "coverpkg", "toolexec"};

static const char *first_set(const char *first, const char *second) {
    return first && *first ? first : second;
}

static void set_tag(Environment *environment, Name tag, bool holds) {
    map_put(&environment->tags, tag, holds ? environment : NULL);
}

PRINTF_LIKE(2) static void add_tag(Environment *environment, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_tag(environment, name_of(arena_vprintf(environment->arena, format, arguments)), true);
    va_end(arguments);
}

static int number_after(const char *value, const char *prefix, int otherwise) {
    Text rest = text_of(value);
    if (!rest.size || !text_skip(&rest, prefix))
        return otherwise;
    long number = strtol(rest.data, NULL, 10);
    return number >= 0 && number <= HIGHEST_LEVEL ? (int)number : otherwise;
}

static void add_level_tags(Environment *environment, const Levels *levels) {
    const char *value = environment_get(environment, levels->variable);
    int level = number_after(value, levels->prefix, levels->usual);
    int ninth = strcmp(levels->arch, "arm64") == 0 ? number_after(value, "v9.", -1) : -1;
    for (int i = 0; i <= ninth; i++)
        add_tag(environment, "arm64.v9.%d", i);
    if (ninth >= 0)
        level = ninth + ARM64_V9_AS_V8;
    for (int i = levels->lowest; i <= level; i++)
        add_tag(environment, "%s.%s%d%s", levels->arch, levels->prefix, i, levels->suffix);
    environment->target.level = level;
}

static void add_wasm_tag(Environment *environment, const char *feature) {
    if (environment->target.rules->has_wasm_features_built_in ||
        strstr(environment_get(environment, "GOWASM"), feature))
        add_tag(environment, "wasm.%s", feature);
}

static void add_arch_tags(Environment *environment) {
    Name arch = environment->target.arch;
    add_tag(environment, "%s", arch);
    for (size_t i = 0; i < COUNT_OF(arch_levels); i++)
        if (strcmp(arch, arch_levels[i].arch) == 0)
            add_level_tags(environment, &arch_levels[i]);
    if (strcmp(arch, "386") == 0)
        add_tag(environment, "386.%s", first_set(environment_get(environment, "GO386"), "sse2"));
    if (text_starts_with(text_of(arch), "mips")) {
        const char *floats =
            environment_get(environment, strstr(arch, "64") ? "GOMIPS64" : "GOMIPS");
        add_tag(environment, "%s.%s", arch, first_set(floats, "hardfloat"));
    }
    if (strcmp(arch, "wasm") == 0) {
        add_wasm_tag(environment, "satconv");
        add_wasm_tag(environment, "signext");
    }
}

static void add_system_tags(Environment *environment) {
    Name os = environment->target.os;
    add_tag(environment, "%s", os);
    if (platform_parent_os(os))
        add_tag(environment, "%s", platform_parent_os(os));
    if (platform_is_unix(os))
        add_tag(environment, "unix");
}

static bool changes_decisions(Text experiment) {
    return text_is(experiment, "newinliner") || text_is(experiment, "loopvar") ||
           text_is(experiment, "simd");
}

static void set_experiment(Environment *environment, Text name, bool holds) {
    const char *tag = arena_printf(environment->arena, "goexperiment.%.*s", TEXT_FORMAT(name));
    set_tag(environment, name_of(tag), holds);
    if (text_is(name, "boringcrypto"))
        set_tag(environment, name_intern(name), holds);
    if (holds && changes_decisions(name))
        environment->unmodelled =
            arena_printf(environment->arena, "GOEXPERIMENT has %.*s", TEXT_FORMAT(name));
}

static void set_default_experiments(Environment *environment, bool holds, bool only_forced) {
    const Target *target = &environment->target;
    size_t cursor = 0;
    for (const char *name;
         (name = next_default_experiment(environment->version, target->os, target->arch, &cursor));)
        if (!only_forced || is_forced_experiment(environment->version, target->arch, name))
            set_experiment(environment, text_of(name), holds);
}

static void add_experiment_tags(Environment *environment) {
    set_default_experiments(environment, true, false);
    for (Text list = text_of(environment_get(environment, "GOEXPERIMENT")); list.size;) {
        Text name = text_cut(&list, ',');
        if (text_is(name, "none")) {
            set_default_experiments(environment, false, false);
        } else {
            bool is_off = text_skip(&name, "no");
            set_experiment(environment, name, !is_off);
        }
    }
    set_default_experiments(environment, true, true);
}

static void add_user_tags(Environment *environment, const LoadOptions *options) {
    environment->user_tags =
        name_of(first_set(options->tags, first_set(environment_flag(environment, "tags"), "")));
    for (Text list = text_of(environment->user_tags); list.size;)
        for (Text words = text_cut(&list, ','); words.size;)
            set_tag(environment, name_intern(text_cut(&words, ' ')), true);
    for (size_t i = 0; i < COUNT_OF(unmodelled_flags); i++) {
        const char *flag = unmodelled_flags[i];
        const char *value = environment_flag(environment, flag);
        if (!value || !*value || strcmp(value, "false") == 0)
            continue;
        environment->unmodelled = arena_printf(environment->arena, "GOFLAGS has -%s", flag);
        if (strcmp(flag, "race") == 0 || text_ends_with(text_of(flag), "san"))
            add_tag(environment, "%s", flag);
    }
}

// A distribution may be built with cgo on or off whatever the machine has: "1", "0" or "".
static const char *built_in_cgo_setting(const Environment *environment) {
    if (!environment->goroot)
        return "";
    Buffer text = {0};
    file_read(path_join(environment->goroot, "src/internal/buildcfg/zbootstrap.go"), &text);
    const char *setting = "";
    if (text_find(buffer_text(&text), text_of("DefaultCGO_ENABLED = \"0\"")))
        setting = "0";
    else if (text_find(buffer_text(&text), text_of("DefaultCGO_ENABLED = \"1\"")))
        setting = "1";
    buffer_free(&text);
    return setting;
}

static bool is_cgo_enabled(const Environment *environment) {
    const char *setting = environment_get(environment, "CGO_ENABLED");
    if (strcmp(setting, "0") != 0 && strcmp(setting, "1") != 0)
        setting = built_in_cgo_setting(environment);
    if (*setting)
        return *setting == '1';
    if (strcmp(environment->target.os, platform_host_os()) != 0 ||
        strcmp(environment->target.arch, platform_host_arch()) != 0)
        return false;
    const char *host = platform_host_os();
    const char *compiler =
        strcmp(host, "linux") == 0 || strcmp(host, "windows") == 0 ? "gcc" : "clang";
    return *environment_get(environment, "CC") || process_find(compiler);
}

static void choose_platform(Environment *environment, const LoadOptions *options) {
    const char *arch = first_set(environment_get(environment, "GOARCH"), platform_host_arch());
    const char *os = first_set(environment_get(environment, "GOOS"), platform_host_os());
    if (options->arch && *options->arch) {
        arch = options->arch;
        os = first_set(platform_os_for(arch, os), os);
    }
    os = first_set(options->os, os);
    environment->target =
        (Target){.os = name_of(os), .arch = name_of(arch), .word_size = platform_word_size(arch)};
    if (!platform_arches(os))
        environment->error =
            arena_printf(environment->arena,
                         "unknown GOOS %s: use linux, darwin, windows or another that "
                         "`go tool dist list` shows",
                         os);
    else if (!platform_exists(os, arch))
        environment->error =
            arena_printf(environment->arena, "Go does not build for %s/%s: set GOARCH to one of %s",
                         os, arch, platform_arches(os));
}

void environment_set_target(Environment *environment, const LoadOptions *options) {
    choose_platform(environment, options);
    environment->target.rules = rules_for(environment->version);
    environment->target.coverage = rules_coverage(environment->version);
    environment->target.cgo = is_cgo_enabled(environment);
    set_tag(environment, name_of("cgo"), environment->target.cgo);
    add_tag(environment, "gc");
    for (int minor = 1; minor <= environment->version; minor++)
        add_tag(environment, "go1.%d", minor);
    add_system_tags(environment);
    add_arch_tags(environment);
    add_experiment_tags(environment);
    add_user_tags(environment, options);
    environment->pgo =
        name_of(first_set(options->pgo, first_set(environment_flag(environment, "pgo"), "auto")));
}
