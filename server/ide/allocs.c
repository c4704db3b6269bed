#include "ide/allocs.h"

const char *allocates_word(Allocates allocates) {
    static const char *const words[] = {
        [ALLOCATES_NEVER] = "never",
        [ALLOCATES_ON_PANIC] = "on-panic",
        [ALLOCATES_UNKNOWN] = "unknown",
        [ALLOCATES_MAY] = "may",
    };
    return words[allocates];
}

const char *path_word(PathKind path) {
    static const char *const words[] = {
        [ON_NO_PATH] = "none",
        [ON_PANIC_PATH] = "panic",
        [ON_ERROR_PATH] = "error",
        [ON_NORMAL_PATH] = "normal",
    };
    return words[path];
}

const char *alloc_class_word(AllocClass class) {
    static const char *const words[] = {
        [ALLOC_PLAIN] = "allocation",
        [ALLOC_GROWTH] = "growth",
        [ALLOC_WAITING] = "waiting",
        [ALLOC_UNKNOWN] = "unknown",
    };
    return words[class];
}
