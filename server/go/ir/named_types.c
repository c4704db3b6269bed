#include "go/ir/named_types.h"

#include "base/map.h"

typedef struct Walk {
    NamedVisitor *visit;
    NamedVisitor *visit_pointee;
    void *context;
    Map seen; // aliases and type arguments can make a type exponentially larger than its text
} Walk;

static void walk_type(Walk *walk, Type *type);

static void walk_types(Walk *walk, Types types) {
    for (uint32_t i = 0; i < types.count; i++)
        walk_type(walk, types.items[i]);
}

static void walk_objects(Walk *walk, Objects objects) {
    for (uint32_t i = 0; i < objects.count; i++)
        walk_type(walk, objects.items[i]->type);
}

static bool is_new(Walk *walk, Type *type) {
    if (map_get(&walk->seen, type))
        return false;
    map_put(&walk->seen, type, type);
    return true;
}

static void walk_members(Walk *walk, Type *type) {
    if (!is_new(walk, type))
        return;
    if (type->kind == TYPE_FUNC) {
        walk_objects(walk, type->func.params);
        walk_objects(walk, type->func.results);
    } else if (type->kind == TYPE_INTERFACE) {
        walk_objects(walk, type->interface.methods);
        walk_types(walk, type->interface.embedded);
    } else if (type->kind == TYPE_MAP) {
        walk_type(walk, type->key);
        walk_type(walk, type->element);
    } else {
        walk_objects(walk, type->fields);
    }
}

static void walk_type(Walk *walk, Type *type) {
    switch (type ? type->kind : TYPE_INVALID) {
    case TYPE_NAMED:
        if (type->named.type_args.count > 1 && !is_new(walk, type))
            break;
        walk_types(walk, type->named.type_args);
        walk->visit(walk->context, type);
        break;
    case TYPE_POINTER:
    case TYPE_SLICE:
    case TYPE_ARRAY:
    case TYPE_CHAN:
        if (walk->visit_pointee && type->kind == TYPE_POINTER && type->element->kind == TYPE_NAMED)
            walk->visit_pointee(walk->context, type->element);
        walk_type(walk, type->element);
        break;
    case TYPE_MAP:
    case TYPE_STRUCT:
    case TYPE_TUPLE:
    case TYPE_FUNC:
    case TYPE_INTERFACE:
        walk_members(walk, type);
        break;
    default:
        break;
    }
}

void type_each_named_and_pointee(Type *type, NamedVisitor *visit, NamedVisitor *visit_pointee,
                                 void *context) {
    Arena scratch = {0};
    walk_type(&(Walk){visit, visit_pointee, context, {.arena = &scratch}}, type);
    arena_free(&scratch);
}

void type_each_named(Type *type, NamedVisitor *visit, void *context) {
    type_each_named_and_pointee(type, visit, NULL, context);
}
