#include "go/ir/shape.h"

#include "go/ir/named_types.h"
#include "go/ir/symbol.h"
#include "go/types/parts.h"

static void note_shape(void *has_shape, Type *named) {
    *(bool *)has_shape |= named->named.is_shape;
}

bool type_has_shape(Type *type) {
    bool has_shape = false;
    type_each_named(type, note_shape, &has_shape);
    return has_shape;
}

static bool is_shape(const Type *type) {
    return type->kind == TYPE_NAMED && type->named.is_shape;
}

Type *shape_basis(Type *argument, Type *param) {
    Type *underlying = type_underlying(argument);
    if (underlying->kind == TYPE_INTERFACE && argument->kind == TYPE_NAMED &&
        argument->named.type_args.count && type_has_shape(argument))
        return NULL;
    if (underlying->kind != TYPE_POINTER)
        return underlying;
    // Under a constraint of methods alone, the body cannot follow the pointer.
    const TypeSet *constraint = type_set(param);
    if (constraint->has_terms || constraint->is_comparable || type_is_off_heap(underlying->element))
        return underlying;
    if (!param->param.object->package->target->rules->shapes_every_pointer &&
        !is_shape(underlying->element) && type_has_shape(underlying->element))
        return NULL;
    return type_byte_pointer();
}
