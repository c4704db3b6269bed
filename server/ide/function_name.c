#include "ide/function_name.h"

#include <string.h>

// What follows `prefix` in the name; NULL if it does not start so.
static const char *after_prefix(const char *name, const char *prefix) {
    for (;; name++, prefix++) {
        name += strspn(name, "(*)");
        prefix += strspn(prefix, "(*)");
        if (*name != *prefix || !*prefix)
            return *prefix ? NULL : name;
    }
}

bool function_names_equal(const char *left, const char *right) {
    const char *rest = after_prefix(left, right);
    return rest && !*rest;
}

bool function_name_within(const char *name, const char *outer) {
    const char *rest = after_prefix(name, outer);
    return rest && (!*rest || *rest == '.' || *rest == '-');
}
