// The target and the build tags that follow from the environment.
#include <string.h>

#include "base/os/path.h"
#include "base/os/process.h"
#include "go/load/environment.h"
#include "go/load/platform.h"
#include "go/load/version.h"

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
static const char *const unmodelled_flags[] = {"gcflags", "race", "msan", "asan", "cover"};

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
        add_tag(environment, "wasm.satconv");
        add_tag(environment, "wasm.signext");
    }
}

static void add_system_tags(Environment *environment) {
    static const char *const kin[][2] = {
        {"android", "linux"}, {"illumos", "solaris"}, {"ios", "darwin"}};
    Name os = environment->target.os;
    add_tag(environment, "%s", os);
    for (size_t i = 0; i < COUNT_OF(kin); i++)
        if (strcmp(os, kin[i][0]) == 0)
            add_tag(environment, "%s", kin[i][1]);
    if (platform_is_unix(os))
        add_tag(environment, "unix");
}

static bool has_tag(const Environment *environment, const char *tag) {
    return map_get(&environment->tags, name_of(tag));
}

static void set_experiment(Environment *environment, Text name, bool holds) {
    const char *tag = arena_printf(environment->arena, "goexperiment.%.*s", TEXT_FORMAT(name));
    set_tag(environment, name_of(tag), holds);
    if (text_is(name, "boringcrypto"))
        set_tag(environment, name_intern(name), holds);
    if (holds && (text_is(name, "newinliner") || text_is(name, "loopvar")))
        environment->unmodelled =
            arena_printf(environment->arena, "GOEXPERIMENT has %.*s", TEXT_FORMAT(name));
}

static void set_usual_experiments(Environment *environment, bool holds) {
    int version = environment->version;
    bool has_dwarf5 = !has_tag(environment, "darwin") && !has_tag(environment, "aix");
    set_experiment(environment, text_of("coverageredesign"), holds && version <= 24);
    set_experiment(environment, text_of("exectracer2"), holds && version == 22);
    set_experiment(environment, text_of("allocheaders"), holds && version == 22);
    static const char *const of_24_and_25[] = {"aliastypeparams", "swissmap", "spinbitmutex",
                                               "synchashtriemap"};
    for (size_t i = 0; i < COUNT_OF(of_24_and_25); i++)
        set_experiment(environment, text_of(of_24_and_25[i]),
                       holds && (version == 24 || version == 25));
    set_experiment(environment, text_of("dwarf5"), holds && version >= 25 && has_dwarf5);
    set_experiment(environment, text_of("greenteagc"), holds && version >= 26);
    set_experiment(environment, text_of("randomizedheapbase64"), holds && version >= 26);
}

static void add_experiment_tags(Environment *environment) {
    set_usual_experiments(environment, true);
    for (Text list = text_of(environment_get(environment, "GOEXPERIMENT")); list.size;) {
        Text name = text_cut(&list, ',');
        if (text_is(name, "none")) {
            set_usual_experiments(environment, false);
        } else {
            bool is_off = text_skip(&name, "no");
            set_experiment(environment, name, !is_off);
        }
    }
    Text arch = text_of(environment->target.arch);
    bool passes_in_registers = environment->target.word_size == 8 && !text_is(arch, "wasm") &&
                               !text_starts_with(arch, "mips") &&
                               (!text_is(arch, "s390x") || environment->version >= 26);
    set_experiment(environment, text_of("regabiargs"), passes_in_registers);
    set_experiment(environment, text_of("regabiwrappers"), passes_in_registers);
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
    const char *compiler = strcmp(platform_host_os(), "linux") == 0 ? "gcc" : "clang";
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
