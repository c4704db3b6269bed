#include "go/types/exposure.h"

static bool search(Exposure *exposure, const Type *type);

static bool search_types(Exposure *exposure, Types types) {
    for (uint32_t i = 0; i < types.count; i++)
        if (search(exposure, types.items[i]))
            return true;
    return false;
}

static bool search_objects(Exposure *exposure, Objects objects, bool embedded_only) {
    for (uint32_t i = 0; i < objects.count; i++)
        if ((!embedded_only || objects.items[i]->is_embedded) &&
            search(exposure, objects.items[i]->type))
            return true;
    return false;
}

static bool search_named(Exposure *exposure, const Type *type) {
    if (search_types(exposure, type->named.type_args))
        return true;
    if (type->named.is_shape)
        return search(exposure, type->named.underlying);
    const Object *name = type->named.object;
    const Type *underlying = type->named.origin->named.underlying;
    if (!underlying || name->package != exposure->structure->named.object->package)
        return false;
    return underlying->kind == TYPE_STRUCT
               ? search_objects(exposure, underlying->fields, name->is_global)
               : search(exposure, underlying);
}

static bool search_parts(Exposure *exposure, const Type *type) {
    switch (type->kind) {
    case TYPE_MAP:
        return search(exposure, type->key) || search(exposure, type->element);
    case TYPE_STRUCT:
    case TYPE_TUPLE:
        return search_objects(exposure, type->fields, false);
    case TYPE_FUNC:
        return search_objects(exposure, type->func.params, false) ||
               search_objects(exposure, type->func.results, false);
    case TYPE_INTERFACE:
        return search_objects(exposure, type->interface.methods, false) ||
               search_types(exposure, type->interface.embedded);
    case TYPE_UNION:
        for (uint32_t i = 0; i < type->terms.count; i++)
            if (search(exposure, type->terms.items[i].type))
                return true;
        return false;
    case TYPE_NAMED:
        return search_named(exposure, type);
    case TYPE_PARAM:
        return search(exposure, type->param.constraint);
    default:
        return search(exposure, type->element);
    }
}

static bool search(Exposure *exposure, const Type *type) {
    if (type == exposure->structure)
        return true;
    if (!type || type->kind < TYPE_POINTER || map_get(&exposure->cleared, type))
        return false;
    map_put(&exposure->cleared, type, exposure);
    return search_parts(exposure, type);
}

bool type_exposes(Exposure *exposure, const Type *type) {
    bool exposes = search(exposure, type);
    if (exposes)
        map_free(&exposure->cleared); // it holds the types on the way there too
    return exposes;
}

bool types_expose(Exposure *exposure, Types types) {
    for (uint32_t i = 0; i < types.count; i++)
        if (type_exposes(exposure, types.items[i]))
            return true;
    return false;
}
