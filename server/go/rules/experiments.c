#include "go/rules/experiments.h"

#include <limits.h>
#include <string.h>

#include "base/memory.h"

enum {
    STILL = INT_MAX
};

typedef enum Condition {
    EVERYWHERE,
    WITH_DWARF5,
    WITH_REGISTER_ARGUMENTS,
} Condition;

static const struct {
    const char *name;
    int first;
    int last;
    Condition condition;
} defaults[] = {
    {"regabiargs", 18, STILL, WITH_REGISTER_ARGUMENTS},
    {"regabiwrappers", 18, STILL, WITH_REGISTER_ARGUMENTS},
    {"coverageredesign", 20, 24, EVERYWHERE},
    {"allocheaders", 22, 22, EVERYWHERE},
    {"exectracer2", 22, 22, EVERYWHERE},
    {"spinbitmutex", 24, 24, EVERYWHERE},
    {"aliastypeparams", 24, 25, EVERYWHERE},
    {"swissmap", 24, 25, EVERYWHERE},
    {"synchashtriemap", 24, 25, EVERYWHERE},
    {"dwarf5", 25, STILL, WITH_DWARF5},
    {"greenteagc", 26, STILL, EVERYWHERE},
    {"randomizedheapbase64", 26, STILL, EVERYWHERE},
    {"jsonv2", 27, STILL, EVERYWHERE},
    {"sizespecializedmalloc", 27, STILL, EVERYWHERE},
};

static bool is_one_of(const char *word, const char *const *words) {
    while (*words && strcmp(*words, word) != 0)
        words++;
    return *words;
}

static bool holds(Condition condition, int version, const char *os, const char *arch) {
    static const char *const without_dwarf5[] = {"aix", "darwin", "ios", NULL};
    static const char *const with_registers[] = {"amd64",   "arm64",   "loong64", "ppc64",
                                                 "ppc64le", "riscv64", NULL};
    switch (condition) {
    case WITH_DWARF5:
        return !is_one_of(os, without_dwarf5);
    case WITH_REGISTER_ARGUMENTS:
        return is_one_of(arch, with_registers) || (!strcmp(arch, "s390x") && version >= 26);
    case EVERYWHERE:
        break;
    }
    return true;
}

const char *next_default_experiment(int version, const char *os, const char *arch, size_t *cursor) {
    while (*cursor < COUNT_OF(defaults)) {
        size_t i = (*cursor)++;
        if (version >= defaults[i].first && version <= defaults[i].last &&
            holds(defaults[i].condition, version, os, arch))
            return defaults[i].name;
    }
    return NULL;
}

bool is_forced_experiment(int version, const char *arch, const char *name) {
    return strncmp(name, "regabi", strlen("regabi")) == 0 &&
           (strcmp(arch, "s390x") != 0 || version >= 27);
}
