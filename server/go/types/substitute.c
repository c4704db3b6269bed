// Substitution, instantiation and cloning: all rebuild a type from rewritten parts.
#include "go/types/algebra_internal.h"

typedef struct Rewriter {
    Arena *arena;
    Type *(*replace)(void *context, Type *param); // NULL when cloning, which copies every part
    void *context;
    Type *expanding; // an instance whose mentions of itself should lead back to it, or NULL
    Memo memo;
} Rewriter;

static Type *rewrite(Rewriter *rewriter, Type *type);

static bool is_cloning(const Rewriter *rewriter) {
    return !rewriter->replace;
}

static void *copy_items(Arena *arena, const void *items, uint32_t count, size_t size) {
    return count ? arena_copy(arena, items, count * size) : NULL;
}

// Gives a list storage of its own, the first time that one of its items changes.
#define DETACH(arena, list, is_changed)                                                            \
    do {                                                                                           \
        if (!(is_changed))                                                                         \
            (list)->items = copy_items(arena, (const void *)(list)->items, (list)->count,          \
                                       sizeof *(list)->items);                                     \
        (is_changed) = true;                                                                       \
    } while (0)

static Object *retype(Rewriter *rewriter, Object *object, Type *type) {
    Object *copy = arena_copy(rewriter->arena, object, sizeof *object);
    copy->type = type;
    copy->origin = is_cloning(rewriter) ? NULL : object_origin(object);
    return copy;
}

// These three update a copy of a list's header, and tell whether an item changed.
static bool rewrite_objects(Rewriter *rewriter, Objects *objects) {
    bool is_changed = false;
    for (uint32_t i = 0; i < objects->count; i++) {
        Type *type = rewrite(rewriter, objects->items[i]->type);
        if (type == objects->items[i]->type && !is_cloning(rewriter))
            continue;
        DETACH(rewriter->arena, objects, is_changed);
        objects->items[i] = retype(rewriter, objects->items[i], type);
    }
    objects->capacity = objects->count;
    return is_changed;
}

static bool rewrite_types(Rewriter *rewriter, Types *types) {
    bool is_changed = false;
    for (uint32_t i = 0; i < types->count; i++) {
        Type *type = rewrite(rewriter, types->items[i]);
        if (type == types->items[i] && !is_cloning(rewriter))
            continue;
        DETACH(rewriter->arena, types, is_changed);
        types->items[i] = type;
    }
    types->capacity = types->count;
    return is_changed;
}

static bool rewrite_terms(Rewriter *rewriter, Terms *terms) {
    bool is_changed = false;
    for (uint32_t i = 0; i < terms->count; i++) {
        Type *type = rewrite(rewriter, terms->items[i].type);
        if (type == terms->items[i].type && !is_cloning(rewriter))
            continue;
        DETACH(rewriter->arena, terms, is_changed);
        terms->items[i].type = type;
    }
    terms->capacity = terms->count;
    return is_changed;
}

static Type *rewrite_container(Rewriter *rewriter, Type *type) {
    Type *key = type->kind == TYPE_MAP ? rewrite(rewriter, type->key) : NULL;
    Type *element = rewrite(rewriter, type->element);
    if (element == type->element && (!key || key == type->key) && !is_cloning(rewriter))
        return type;
    Type *copy = type_new(rewriter->arena, type->kind);
    copy->element = element;
    if (type->kind == TYPE_MAP)
        copy->key = key;
    else if (type->kind == TYPE_ARRAY)
        copy->length = type->length;
    else if (type->kind == TYPE_CHAN)
        copy->direction = type->direction;
    return copy;
}

static Type *rewrite_fields(Rewriter *rewriter, Type *type) {
    Objects fields = type->fields;
    if (!rewrite_objects(rewriter, &fields) && !is_cloning(rewriter))
        return type;
    Type *copy = type_new(rewriter->arena, type->kind);
    copy->fields = fields;
    return copy;
}

static Type *rewrite_union(Rewriter *rewriter, Type *type) {
    Terms terms = type->terms;
    if (!rewrite_terms(rewriter, &terms) && !is_cloning(rewriter))
        return type;
    Type *copy = type_new(rewriter->arena, TYPE_UNION);
    copy->terms = terms;
    return copy;
}

// A signature whose own type parameters are replaced is generic no longer.
static bool loses_type_params(Rewriter *rewriter, const Type *signature) {
    Types params = signature->func.type_params;
    return params.count && rewrite(rewriter, params.items[0]) != params.items[0];
}

static Type *rewrite_signature(Rewriter *rewriter, Type *type) {
    Objects params = type->func.params;
    Objects results = type->func.results;
    Object *receiver = type->func.receiver;
    Objects receivers = {&receiver, receiver != NULL, 0};
    bool is_instantiated = loses_type_params(rewriter, type);
    bool is_changed = rewrite_objects(rewriter, &params);
    is_changed |= rewrite_objects(rewriter, &results);
    is_changed |= rewrite_objects(rewriter, &receivers);
    if (!is_changed && !is_instantiated && !is_cloning(rewriter))
        return type;
    Type *copy = type_new(rewriter->arena, TYPE_FUNC);
    copy->func.receiver = receivers.count ? receivers.items[0] : NULL;
    copy->func.params = params;
    copy->func.results = results;
    copy->func.is_variadic = type->func.is_variadic;
    if (!is_instantiated) {
        copy->func.type_params = type->func.type_params;
        copy->func.receiver_param_count = type->func.receiver_param_count;
        rewrite_types(rewriter, &copy->func.type_params);
    }
    return copy;
}

static Type *rewrite_interface(Rewriter *rewriter, Type *type) {
    if (!type->interface.home)
        return type; // predeclared
    Objects methods = type->interface.methods;
    Types embedded = type->interface.embedded;
    bool is_changed = rewrite_objects(rewriter, &methods);
    is_changed |= rewrite_types(rewriter, &embedded);
    if (!is_changed && !is_cloning(rewriter))
        return type;
    Type *copy = type_new(rewriter->arena, TYPE_INTERFACE);
    copy->interface.methods = methods;
    copy->interface.embedded = embedded;
    copy->interface.is_implicit = type->interface.is_implicit;
    return copy;
}

static bool is_same_instance(const Type *instance, const Type *origin, Types args) {
    if (!instance || instance->named.origin != origin ||
        instance->named.type_args.count != args.count)
        return false;
    for (uint32_t i = 0; i < args.count; i++)
        if (instance->named.type_args.items[i] != args.items[i])
            return false;
    return true;
}

// Takes over `args`.
static Type *new_instance(Arena *arena, Type *origin, Types args) {
    Type *instance = type_new(arena, TYPE_NAMED);
    instance->named.object = origin->named.object;
    instance->named.origin = origin;
    instance->named.type_params = origin->named.type_params;
    instance->named.implicit_count = origin->named.implicit_count;
    instance->named.local_index = origin->named.local_index;
    instance->named.type_args = args;
    return instance;
}

static Type *rewrite_named(Rewriter *rewriter, Type *type) {
    Types args = type_arguments(type);
    if ((is_cloning(rewriter) && !type_is_instance(type)) || !rewrite_types(rewriter, &args))
        return type;
    if (is_same_instance(rewriter->expanding, type->named.origin, args))
        return rewriter->expanding;
    return new_instance(rewriter->arena, type->named.origin, args);
}

static Type *rewrite_parts(Rewriter *rewriter, Type *type) {
    switch (type->kind) {
    case TYPE_STRUCT:
    case TYPE_TUPLE:
        return rewrite_fields(rewriter, type);
    case TYPE_FUNC:
        return rewrite_signature(rewriter, type);
    case TYPE_INTERFACE:
        return rewrite_interface(rewriter, type);
    case TYPE_UNION:
        return rewrite_union(rewriter, type);
    case TYPE_NAMED:
        return rewrite_named(rewriter, type);
    default:
        return rewrite_container(rewriter, type);
    }
}

static Type *rewrite(Rewriter *rewriter, Type *type) {
    if (type_is_basic(type))
        return type;
    if (type->kind == TYPE_PARAM)
        return is_cloning(rewriter) ? type : rewriter->replace(rewriter->context, type);
    Type *result = memo_find(&rewriter->memo, type);
    if (result)
        return result;
    memo_keep(&rewriter->memo, type, type_basic(TYPE_INVALID)); // for a type that contains itself
    result = rewrite_parts(rewriter, type);
    memo_keep(&rewriter->memo, type, result);
    return result;
}

static Type *run(Rewriter rewriter, Type *type) {
    Type *result = rewrite(&rewriter, type);
    map_free(&rewriter.memo.results);
    return result;
}

Type *type_rewrite(Arena *arena, Type *type, Type *(*replace)(void *context, Type *param),
                   void *context) {
    return run((Rewriter){.arena = arena, .replace = replace, .context = context}, type);
}

Type *type_clone(Arena *arena, Type *type) {
    return run((Rewriter){.arena = arena}, type);
}

typedef struct Substitution {
    Types params;
    Types args;
} Substitution;

static Type *argument_for(void *context, Type *param) {
    const Substitution *substitution = context;
    for (uint32_t i = 0; i < substitution->params.count; i++)
        if (substitution->params.items[i] == param)
            return i < substitution->args.count ? substitution->args.items[i]
                                                : type_basic(TYPE_INVALID);
    return param;
}

Type *type_substitute(Arena *arena, Type *type, Types params, Types args) {
    Substitution substitution = {params, args};
    return params.count ? type_rewrite(arena, type, argument_for, &substitution) : type;
}

static Type *with_type_params(Arena *arena, Type *signature, Types params) {
    // A recursive function may be instantiated with its own parameters, which replaces nothing.
    if (signature->kind != TYPE_FUNC || signature->func.type_params.count + params.count == 0)
        return signature;
    Type *copy = type_new(arena, TYPE_FUNC);
    copy->func = signature->func;
    copy->func.type_params = params;
    copy->func.receiver_param_count = 0;
    return copy;
}

Type *type_instantiate(Arena *arena, Type *generic, Types args) {
    if (generic->kind == TYPE_FUNC)
        return with_type_params(
            arena, type_substitute(arena, generic, generic->func.type_params, args), (Types){0});
    if (generic->kind != TYPE_NAMED)
        return generic;
    Type *origin = generic->named.origin;
    uint32_t implicit_count = origin->named.implicit_count;
    if (args.count + implicit_count > origin->named.type_params.count)
        implicit_count = 0;
    uint32_t count = implicit_count + args.count;
    if (count == 0)
        return generic;
    Types all = {arena_new_array(arena, Type *, count), count, count};
    for (uint32_t i = 0; i < count; i++)
        all.items[i] =
            i < implicit_count ? type_arguments(generic).items[i] : args.items[i - implicit_count];
    return new_instance(arena, origin, all);
}

static Type *substitute_at_home(Type *named, Type *type, Substitution substitution) {
    return run((Rewriter){.arena = named->named.home,
                          .replace = argument_for,
                          .context = &substitution,
                          .expanding = named},
               type);
}

Type *instance_expand(Type *instance, Type *underlying) {
    Substitution substitution = {instance->named.origin->named.type_params,
                                 type_arguments(instance)};
    return substitute_at_home(instance, underlying, substitution);
}

// The constraints of a method's own parameters may mention the receiver's, so each instance of the
// receiver's type has copies of them.
static Type *instance_generic_signature(Type *named, Type *signature) {
    Arena *home = named->named.home;
    Types given = type_arguments(named);
    Types own = signature_own_params(signature);
    Substitution substitution = {.params = signature->func.type_params};
    for (uint32_t i = 0; i < signature->func.receiver_param_count; i++)
        arena_push(home, &substitution.args,
                   i < given.count ? given.items[i] : type_basic(TYPE_INVALID));
    Types copies = {0};
    for (uint32_t i = 0; i < own.count; i++) {
        Type *copy = type_new(home, TYPE_PARAM);
        copy->param = own.items[i]->param;
        arena_push(home, &copies, copy);
        arena_push(home, &substitution.args, copy);
    }
    for (uint32_t i = 0; i < copies.count; i++) {
        Type **constraint = &copies.items[i]->param.constraint;
        *constraint = *constraint ? substitute_at_home(named, *constraint, substitution) : NULL;
    }
    return with_type_params(home, substitute_at_home(named, signature, substitution), copies);
}

static Type *instance_signature(Type *named, Type *signature) {
    if (signature_own_params(signature).count > 0)
        return instance_generic_signature(named, signature);
    Substitution substitution = {signature->func.type_params, type_arguments(named)};
    return with_type_params(named->named.home, substitute_at_home(named, signature, substitution),
                            (Types){0});
}

// An instance's `methods` holds those that were asked for so far.
Object *instance_method(Type *named, Object *method) {
    Type *signature = object_type(method);
    if (signature->kind != TYPE_FUNC || signature->func.receiver_param_count == 0)
        return method;
    Objects *known = &named->named.methods;
    for (uint32_t i = 0; i < known->count; i++)
        if (known->items[i]->origin == method)
            return known->items[i];
    Arena *home = named->named.home;
    Object *copy = arena_copy(home, method, sizeof *method);
    copy->origin = method;
    copy->resolution = RESOLUTION_DONE;
    copy->type = instance_signature(named, signature);
    if (type_is_instance(named) && method->resolution == RESOLUTION_DONE)
        arena_push(home, known, copy);
    return copy;
}
