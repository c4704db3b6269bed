#include "go/types/parts.h"

#include <string.h>

#include "go/load/workspace.h"
#include "go/types/algebra.h"

enum {
    FREE_STEPS = 64
};

bool part_is_new(PartSearch *search, const Type *structure) {
    if (++search->steps <= FREE_STEPS)
        return true;
    bool was_seen = map_get(&search->seen, structure);
    map_put(&search->seen, structure, search);
    return !was_seen;
}

static bool is_marker(const Type *type) {
    const Object *name = type->kind == TYPE_NAMED ? type->named.object : NULL;
    return name && name->package && strcmp(name->name, "nih") == 0 &&
           strcmp(name->package->path, "internal/runtime/sys") == 0;
}

static bool has_marker(PartSearch *search, Type *type) {
    if (is_marker(type))
        return true;
    Type *underlying = type_underlying(type);
    if (underlying->kind == TYPE_ARRAY)
        return has_marker(search, underlying->element);
    if (underlying->kind != TYPE_STRUCT || !part_is_new(search, underlying))
        return false;
    for (uint32_t i = 0; i < underlying->fields.count; i++)
        if (has_marker(search, underlying->fields.items[i]->type))
            return true;
    return false;
}

bool type_is_off_heap(Type *type) {
    PartSearch search = {0};
    bool is_marked = has_marker(&search, type);
    map_free(&search.seen);
    return is_marked;
}
