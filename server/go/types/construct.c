// Making types and objects, and the underlying types of named ones.
#include "go/types/algebra_internal.h"

#include <utf8proc.h>

#define SIZE_THROUGH(member) (offsetof(Type, member) + sizeof(((Type *)NULL)->member))

static size_t variant_size(TypeKind kind) {
    switch (kind) {
    case TYPE_POINTER:
    case TYPE_SLICE:
    case TYPE_ARRAY:
    case TYPE_MAP:
    case TYPE_CHAN:
        return SIZE_THROUGH(length);
    case TYPE_STRUCT:
    case TYPE_TUPLE:
        return SIZE_THROUGH(fields);
    case TYPE_UNION:
        return SIZE_THROUGH(terms);
    case TYPE_FUNC:
        return SIZE_THROUGH(func);
    case TYPE_INTERFACE:
        return SIZE_THROUGH(interface);
    case TYPE_PARAM:
        return SIZE_THROUGH(param);
    default:
        return sizeof(Type);
    }
}

Type *type_new(Arena *arena, TypeKind kind) {
    Type *type = arena_allocate(arena, variant_size(kind));
    type->kind = kind;
    if (kind == TYPE_INTERFACE)
        type->interface.home = arena;
    if (kind == TYPE_NAMED) {
        type->named.home = arena;
        type->named.origin = type;
    }
    return type;
}

Type *type_pointer(Arena *arena, Type *element) {
    Type *type = type_new(arena, TYPE_POINTER);
    type->element = element;
    return type;
}

Type *type_slice(Arena *arena, Type *element) {
    Type *type = type_new(arena, TYPE_SLICE);
    type->element = element;
    return type;
}

Type *type_array(Arena *arena, Type *element, int64_t length) {
    Type *type = type_new(arena, TYPE_ARRAY);
    type->element = element;
    type->length = length;
    return type;
}

Object *object_new(Arena *arena, ObjectKind kind, Package *package, Name name, Type *type) {
    Object *object = arena_new(arena, Object);
    *object = (Object){.kind = (uint8_t)kind, .name = name, .package = package, .type = type};
    return object;
}

Types signature_own_params(const Type *signature) {
    if (signature->kind != TYPE_FUNC)
        return (Types){0};
    Types all = signature->func.type_params;
    uint32_t count = all.count - signature->func.receiver_param_count;
    return (Types){count ? all.items + signature->func.receiver_param_count : NULL, count, count};
}

bool name_is_exported(Name name) {
    if (!name)
        return false;
    if ((unsigned char)name[0] < 0x80)
        return name[0] >= 'A' && name[0] <= 'Z';
    int32_t first = 0;
    return utf8proc_iterate((const uint8_t *)name, -1, &first) > 0 &&
           utf8proc_category(first) == UTF8PROC_CATEGORY_LU;
}

bool object_is_named(const Object *object, const Package *package, Name name) {
    return object->name == name && (object->package == package || name_is_exported(name));
}

Object *object_origin(Object *object) {
    return object->origin ? object->origin : object;
}

Types type_arguments(const Type *named) {
    return type_is_instance(named) ? named->named.type_args : named->named.type_params;
}

// Stands in `named.underlying` while a chain such as `type A B; type B C` is followed.
static Type being_followed = {.kind = TYPE_INVALID};

static Type *resolve_named(Type *type, bool *is_settled);

static Type *resolve_origin(Type *type, bool *is_settled) {
    Object *object = type->named.object;
    if (!type->named.underlying && object)
        object_type(object);
    Type *declared = type->named.underlying;
    if (!declared || declared == &being_followed) {
        *is_settled = false;
        return type_basic(TYPE_INVALID);
    }
    *is_settled = !object || object->resolution != RESOLUTION_ACTIVE;
    if (declared->kind != TYPE_NAMED)
        return declared->kind == TYPE_PARAM ? type_basic(TYPE_INVALID) : declared;
    type->named.underlying = &being_followed;
    Type *underlying = resolve_named(declared, is_settled);
    type->named.underlying = *is_settled ? underlying : declared;
    return underlying;
}

static Type *resolve_named(Type *type, bool *is_settled) {
    if (!type_is_instance(type))
        return resolve_origin(type, is_settled);
    *is_settled = true;
    if (type->named.underlying)
        return type->named.underlying;
    Type *underlying = instance_expand(type, resolve_origin(type->named.origin, is_settled));
    if (*is_settled)
        type->named.underlying = underlying;
    return underlying;
}

Type *type_underlying(Type *type) {
    if (type->kind != TYPE_NAMED)
        return type;
    Type *known = type->named.underlying;
    if (known && known->kind != TYPE_INVALID && known->kind < TYPE_NAMED)
        return known;
    bool is_settled = false;
    return resolve_named(type, &is_settled);
}

bool type_is_settled(Type *type) {
    bool is_settled = true;
    if (type->kind == TYPE_NAMED)
        resolve_origin(type->named.origin, &is_settled);
    return is_settled;
}

Type *memo_underlying(Memo *memo, Type *type) {
    if (type_is_instance(type) && ++memo->instances > EXPANSION_LIMIT)
        return type_basic(TYPE_INVALID);
    return type_underlying(type);
}
