// Questions about one type.
#include "go/types/algebra_internal.h"

// Channels that differ only in direction share the directed one, unless the directions conflict.
static Type *shared_underlying(Type *left, Type *right) {
    if (type_identical(left, right))
        return left;
    if (left->kind != TYPE_CHAN || right->kind != TYPE_CHAN ||
        !type_identical(left->element, right->element))
        return NULL;
    if (left->direction == CHAN_BOTH)
        return right;
    return right->direction == CHAN_BOTH ? left : NULL;
}

static bool narrow_core(void *context, Type *underlying) {
    Type **core = (Type **)context;
    *core = *core ? shared_underlying(*core, underlying) : underlying;
    return *core != NULL;
}

Type *type_core(Type *type) {
    if (type->kind != TYPE_PARAM)
        return type_underlying(type);
    Type *core = NULL;
    return type_all(type, narrow_core, (void *)&core) ? core : NULL;
}

Type *type_default(Type *type) {
    switch (type->kind) {
    case TYPE_UNTYPED_BOOL:
        return type_basic(TYPE_BOOL);
    case TYPE_UNTYPED_INT:
        return type_basic(TYPE_INT);
    case TYPE_UNTYPED_RUNE:
        return type_rune();
    case TYPE_UNTYPED_FLOAT:
        return type_basic(TYPE_FLOAT64);
    case TYPE_UNTYPED_COMPLEX:
        return type_basic(TYPE_COMPLEX128);
    case TYPE_UNTYPED_STRING:
        return type_basic(TYPE_STRING);
    default:
        return type;
    }
}

bool type_all(Type *type, bool (*test)(void *context, Type *underlying), void *context) {
    if (type->kind != TYPE_PARAM)
        return test(context, type_underlying(type));
    Terms terms = type_set(type)->terms;
    for (uint32_t i = 0; i < terms.count; i++)
        if (!test(context, type_underlying(terms.items[i].type)))
            return false;
    return terms.count > 0;
}

static unsigned class_of(Type *underlying) {
    TypeKind kind = type_default(underlying)->kind;
    if (kind == TYPE_BOOL)
        return CLASS_BOOLEAN;
    if (kind >= TYPE_INT && kind <= TYPE_INT64)
        return CLASS_SIGNED;
    if (kind >= TYPE_UINT && kind <= TYPE_UINTPTR)
        return CLASS_UNSIGNED;
    if (kind == TYPE_FLOAT32 || kind == TYPE_FLOAT64)
        return CLASS_FLOAT;
    if (kind == TYPE_COMPLEX64 || kind == TYPE_COMPLEX128)
        return CLASS_COMPLEX;
    return kind == TYPE_STRING ? CLASS_STRING : 0;
}

static bool is_in_classes(void *classes, Type *underlying) {
    return (class_of(underlying) & *(unsigned *)classes) != 0;
}

bool type_is(Type *type, unsigned classes) {
    return type_all(type, is_in_classes, &classes);
}

bool type_is_untyped(const Type *type) {
    return type->kind >= TYPE_UNTYPED_BOOL && type->kind <= TYPE_UNTYPED_NIL;
}

bool type_is_interface(Type *type) {
    return type_underlying(type)->kind == TYPE_INTERFACE;
}

static bool has_nil(__attribute__((unused)) void *context, Type *underlying) {
    switch (underlying->kind) {
    case TYPE_UNSAFE_POINTER:
    case TYPE_POINTER:
    case TYPE_SLICE:
    case TYPE_MAP:
    case TYPE_CHAN:
    case TYPE_FUNC:
    case TYPE_INTERFACE:
        return true;
    default:
        return false;
    }
}

bool type_has_nil(Type *type) {
    return type_all(type, has_nil, NULL);
}

static bool is_comparable(Memo *memo, Type *type, bool is_strict);

static bool are_all_comparable(Memo *memo, const TypeSet *set) {
    for (uint32_t i = 0; i < set->terms.count; i++)
        if (!is_comparable(memo, set->terms.items[i].type, true))
            return false;
    return (set->has_terms ? set->terms.count > 0 : set->is_comparable) || set->is_doubtful;
}

static bool is_comparable(Memo *memo, Type *type, bool is_strict) {
    if (type_is_basic(type))
        return type->kind != TYPE_UNTYPED_NIL;
    if (memo_find(memo, type))
        return true;
    memo_keep(memo, type, type);
    type = memo_underlying(memo, type);
    switch (type->kind) {
    case TYPE_SLICE:
    case TYPE_MAP:
    case TYPE_FUNC:
    case TYPE_TUPLE:
        return false;
    case TYPE_ARRAY:
        return is_comparable(memo, type->element, is_strict);
    case TYPE_STRUCT:
        for (uint32_t i = 0; i < type->fields.count; i++)
            if (!is_comparable(memo, type->fields.items[i]->type, is_strict))
                return false;
        return true;
    case TYPE_INTERFACE:
        return !is_strict || are_all_comparable(memo, type_set(type));
    case TYPE_PARAM:
        return are_all_comparable(memo, type_set(type));
    default:
        return true;
    }
}

static bool ask_comparable(Type *type, bool is_strict) {
    Memo memo = {0};
    bool result = is_comparable(&memo, type, is_strict);
    map_free(&memo.results);
    return result;
}

bool type_is_comparable(Type *type) {
    return ask_comparable(type, false);
}

bool type_is_strictly_comparable(Type *type) {
    return ask_comparable(type, true);
}

typedef struct TypeSearch {
    bool (*test)(void *context, Type *part);
    void *context;
    Memo memo;
} TypeSearch;

static bool search_type(TypeSearch *search, Type *type);

static bool search_objects(TypeSearch *search, Objects objects) {
    for (uint32_t i = 0; i < objects.count; i++)
        if (search_type(search, objects.items[i]->type))
            return true;
    return false;
}

static bool search_types(TypeSearch *search, Types types) {
    for (uint32_t i = 0; i < types.count; i++)
        if (search_type(search, types.items[i]))
            return true;
    return false;
}

static bool search_type(TypeSearch *search, Type *type) {
    if (search->test(search->context, type))
        return true;
    if (type_is_basic(type) || type->kind == TYPE_PARAM || memo_find(&search->memo, type))
        return false;
    memo_keep(&search->memo, type, type);
    switch (type->kind) {
    case TYPE_MAP:
        return search_type(search, type->key) || search_type(search, type->element);
    case TYPE_STRUCT:
    case TYPE_TUPLE:
        return search_objects(search, type->fields);
    case TYPE_FUNC:
        return search_objects(search, type->func.params) ||
               search_objects(search, type->func.results);
    case TYPE_INTERFACE:
        return search_objects(search, type->interface.methods) ||
               search_types(search, type->interface.embedded);
    case TYPE_UNION:
        for (uint32_t i = 0; i < type->terms.count; i++)
            if (search_type(search, type->terms.items[i].type))
                return true;
        return false;
    case TYPE_NAMED:
        return search_types(search, type_arguments(type));
    default:
        return search_type(search, type->element);
    }
}

bool type_contains(Type *type, bool (*test)(void *context, Type *part), void *context) {
    TypeSearch search = {.test = test, .context = context};
    bool is_found = search_type(&search, type);
    map_free(&search.memo.results);
    return is_found;
}

static bool is_param(__attribute__((unused)) void *context, Type *part) {
    return part->kind == TYPE_PARAM;
}

bool type_is_parameterized(Type *type) {
    return type_contains(type, is_param, NULL);
}

static bool is_invalid(__attribute__((unused)) void *context, Type *part) {
    // To ask for the underlying type in the middle of its declaration would be to close a cycle.
    if (part->kind == TYPE_NAMED && part->named.object->resolution != RESOLUTION_ACTIVE)
        part = type_underlying(part->named.origin);
    return part->kind == TYPE_INVALID;
}

bool type_contains_invalid(Type *type) {
    return type_contains(type, is_invalid, NULL);
}
