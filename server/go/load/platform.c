#include "go/load/platform.h"

#include <string.h>

typedef struct System {
    const char *name;
    bool is_unix;
    const char *arches;
} System;

// The first that has an architecture is the usual one for it.
static const System systems[] = {
    {"linux", true,
     "386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x"},
    {"darwin", true, "amd64 arm64"},
    {"windows", false, "386 amd64 arm64"},
    {"js", false, "wasm"},
    {"wasip1", false, "wasm"},
    {"aix", true, "ppc64"},
    {"android", true, "386 amd64 arm arm64"},
    {"dragonfly", true, "amd64"},
    {"freebsd", true, "386 amd64 arm arm64 riscv64"},
    {"illumos", true, "amd64"},
    {"ios", true, "amd64 arm64"},
    {"netbsd", true, "386 amd64 arm arm64"},
    {"openbsd", true, "386 amd64 arm arm64 ppc64 riscv64"},
    {"plan9", false, "386 amd64 arm"},
    {"solaris", true, "amd64"},
    {"hurd", true, NULL},
    {"nacl", false, NULL},
    {"zos", false, NULL},
};

static const char *const reserved_arches =
    "amd64p32 arm64be armbe mips64p32 mips64p32le ppc riscv s390 sparc sparc64";

static bool has_word(const char *list, Text word) {
    for (Text words = text_of(list ? list : ""); words.size;)
        if (text_equal(text_cut(&words, ' '), word))
            return true;
    return false;
}

static const System *find_system(Text name) {
    for (size_t i = 0; i < COUNT_OF(systems); i++)
        if (text_is(name, systems[i].name))
            return &systems[i];
    return NULL;
}

const char *platform_host_os(void) {
#if defined(__APPLE__)
    return "darwin";
#elif defined(_WIN32)
    return "windows";
#elif defined(__FreeBSD__)
    return "freebsd";
#elif defined(__NetBSD__)
    return "netbsd";
#elif defined(__OpenBSD__)
    return "openbsd";
#else
    return "linux";
#endif
}

const char *platform_host_arch(void) {
#if defined(__aarch64__)
    return "arm64";
#elif defined(__arm__)
    return "arm";
#elif defined(__i386__)
    return "386";
#elif defined(__riscv)
    return "riscv64";
#elif defined(__powerpc64__)
    return "ppc64le";
#elif defined(__s390x__)
    return "s390x";
#elif defined(__loongarch64)
    return "loong64";
#else
    return "amd64";
#endif
}

bool platform_is_os(Text word) {
    return find_system(word);
}

bool platform_is_arch(Text word) {
    return has_word(systems[0].arches, word) || text_is(word, "wasm") ||
           has_word(reserved_arches, word);
}

bool platform_is_unix(const char *os) {
    const System *system = find_system(text_of(os));
    return system && system->is_unix;
}

const char *platform_arches(const char *os) {
    const System *system = find_system(text_of(os));
    return system ? system->arches : NULL;
}

bool platform_exists(const char *os, const char *arch) {
    return has_word(platform_arches(os), text_of(arch));
}

const char *platform_os_for(const char *arch, const char *preferred) {
    if (platform_exists(preferred, arch))
        return preferred;
    for (size_t i = 0; i < COUNT_OF(systems); i++)
        if (has_word(systems[i].arches, text_of(arch)))
            return systems[i].name;
    return NULL;
}

int platform_word_size(const char *arch) {
    return has_word("386 arm mips mipsle", text_of(arch)) ? 4 : 8;
}

const char *platform_parent_os(const char *os) {
    static const char *const kin[][2] = {
        {"android", "linux"}, {"illumos", "solaris"}, {"ios", "darwin"}};
    for (size_t i = 0; i < COUNT_OF(kin); i++)
        if (strcmp(os, kin[i][0]) == 0)
            return kin[i][1];
    return NULL;
}

const char *platform_os_at(size_t index) {
    return index < COUNT_OF(systems) ? systems[index].name : NULL;
}
