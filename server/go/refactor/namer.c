#include "go/refactor/namer.h"

const char *name_numbered(Arena *arena, const char *stem, unsigned number) {
    return number > 1 ? arena_printf(arena, "%s%u", stem, number) : stem;
}

bool strings_hold(Strings strings, const char *string) {
    for (uint32_t i = 0; i < strings.count; i++)
        if (strcmp(strings.items[i], string) == 0)
            return true;
    return false;
}

const char *namer_fresh(Namer *namer, const char *stem) {
    Arena *arena = namer->locals->body.arena;
    for (unsigned number = 1;; number++) {
        const char *name = name_numbered(arena, stem, number);
        if (!strings_hold(namer->taken, name) && locals_name_is_unused(namer->locals, name)) {
            arena_push(arena, &namer->taken, name);
            return name;
        }
    }
}
