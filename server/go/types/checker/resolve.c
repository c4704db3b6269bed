// Resolving objects on demand. An object is pending, active or done; asking for an active one is a
// cycle. Whatever needs a cyclic object is cyclic too and has no valid type, so that the outcome
// is the same wherever a cycle is entered.
#include "go/types/checker/checker.h"

static Arena *generation_arena(const Object *object) {
    return &generation_of(object->package)->arena;
}

static bool has_syntax_error(const GoTree *tree, Span span) {
    for (uint32_t i = 0; i < tree->errors.count; i++) {
        uint32_t start = tree->errors.items[i].span.start;
        if (start >= span.start && start <= span.end + 1)
            return true;
    }
    return false;
}

static void resolve_contents(Checker *c, Type *type, int *budget);

static void resolve_named_contents(Checker *c, Type *type, int *budget) {
    Object *object = type->named.object;
    object_type(object);
    if (object->is_global && object->package == c->package && c->resolving->object.is_global)
        declared_of(object)->is_contained = true;
    c->resolving->object.needs_cgo |= object->needs_cgo;
    if (object->is_broken || object->resolution != RESOLUTION_DONE)
        c->resolving->object.is_broken = true;
    else if (type->named.type_args.count > 0)
        resolve_contents(c, type_underlying(type), budget);
}

// Resolves all that a value of the type contains, so that no type of endless size is ever seen.
static void resolve_contents(Checker *c, Type *type, int *budget) {
    if (--*budget < 0)
        return;
    switch (type->kind) {
    case TYPE_INVALID:
        c->resolving->object.is_broken = true;
        break;
    case TYPE_ARRAY:
        resolve_contents(c, type->element, budget);
        break;
    case TYPE_STRUCT:
        for (uint32_t i = 0; i < type->fields.count; i++)
            resolve_contents(c, type->fields.items[i]->type, budget);
        break;
    case TYPE_INTERFACE:
        for (uint32_t i = 0; i < type->interface.embedded.count; i++)
            resolve_contents(c, type->interface.embedded.items[i], budget);
        break;
    case TYPE_UNION:
        for (uint32_t i = 0; i < type->terms.count; i++)
            resolve_contents(c, type->terms.items[i].type, budget);
        break;
    case TYPE_NAMED:
        resolve_named_contents(c, type, budget);
        break;
    default:
        break;
    }
}

static void make_head(Checker *c, const Ast *spec, Declared *declared) {
    Object *object = &declared->object;
    declared->has_head = true;
    if (!spec)
        return;
    Types params = check_new_type_params(c, spec->type_spec.type_params);
    if (spec->op == OP_ASSIGN) {
        object->is_alias = true;
        object->type = type_basic(TYPE_INVALID);
        if (params.count > 0)
            object->alias_params = arena_copy(c->arena, &params, sizeof params);
        return;
    }
    Type *named = object->type;
    named->named.implicit_count = c->type_params.count;
    for (uint32_t i = 0; i < c->type_params.count; i++)
        arena_push(c->arena, &named->named.type_params, c->type_params.items[i]);
    for (uint32_t i = 0; i < params.count; i++)
        arena_push(c->arena, &named->named.type_params, params.items[i]);
    if (params.count == 0 && c->type_params.count > 0)
        object->type = type_instantiate(c->arena, named, named->named.type_params);
}

static void ensure_head(Declared *declared) {
    if (declared->has_head)
        return;
    Checker c;
    checker_start(&c, declared->object.place.decl, generation_arena(&declared->object));
    c.resolving = declared;
    make_head(&c, declared_type_spec(&declared->object), declared);
    checker_finish(&c);
}

static void resolve_type(Checker *c, const Ast *spec) {
    Object *object = &c->resolving->object;
    Type *invalid = type_basic(TYPE_INVALID);
    Type *right = spec ? check_type_spec(c, spec, declared_type_params(object)) : invalid;
    int budget = TYPE_PART_LIMIT;
    if (type_is_too_complex(right))
        budget = -1;
    else if (!object->is_alias)
        resolve_contents(c, right, &budget);
    c->resolving->is_too_complex = budget < 0;
    object->is_broken |= budget < 0;
    if (object->is_cyclic || budget < 0)
        right = invalid;
    if (object->is_alias)
        object->type = right;
    else
        object->type->named.origin->named.underlying = type_underlying(right);
}

static Type *initializer_type(Checker *c, const Ast *spec, uint32_t position) {
    AstList names = spec->value_spec.names;
    AstList values = spec->value_spec.values;
    if (values.count == names.count) {
        names = (AstList){&names.items[position], 1};
        values = (AstList){&values.items[position], 1};
        position = 0;
        const Ast *value = values.items[0];
        c->shallow = value->kind == AST_UNARY && value->op == OP_AND ? value->operand : value;
    }
    Type **types = arena_new_array(&c->scratch, Type *, names.count);
    check_assign_list(c, names, types, values, "variable declaration");
    return types[position];
}

static void resolve_value(Checker *c, const Ast *group, uint32_t index) {
    Object *object = &c->resolving->object;
    const Ast *spec = group->list.items[index];
    AstList names = spec->value_spec.names;
    uint32_t position = 0;
    while (position < names.count && names.items[position]->span.start != object->place.offset)
        position++;
    if (position == names.count)
        return;
    if (object->kind == OBJECT_CONST) {
        Operand x = check_constant(c, group, index, position);
        object->type = operand_is_valid(&x) ? x.type : NULL;
        object->constant = operand_is_valid(&x) ? x.constant : NULL;
    } else if (spec->value_spec.type) {
        object->type = check_value_type(c, spec->value_spec.type);
    } else {
        object->type = initializer_type(c, spec, position);
    }
}

static void resolve_spec(Checker *c) {
    Object *object = &c->resolving->object;
    const GoTree *tree = go_decl_tree(c->decl);
    int index = decl_spec_index(tree->root, object->place.offset);
    const Ast *spec = index < 0 ? NULL : tree->root->list.items[index];
    // A constant's value depends on how many specifications precede it.
    if (!spec || has_syntax_error(tree, (Span){object->kind == OBJECT_CONST ? 0 : spec->span.start,
                                               spec->span.end}))
        object->is_broken = true;
    if (object->kind == OBJECT_TYPE)
        resolve_type(c, spec);
    else if (spec)
        resolve_value(c, tree->root, (uint32_t)index);
}

// The body may change while the generation lasts, so nothing here may depend on it.
static void resolve_function(Checker *c) {
    Object *object = &c->resolving->object;
    const GoTree *tree = c->decl->tree;
    GoTree signature = {0};
    if (!tree || tree->errors.count > 0) {
        signature = go_decl_parse_signature(c->decl);
        tree = &signature;
    }
    object->is_broken |= tree->errors.count > 0;
    if (tree->root->kind == AST_FUNC_DECL)
        object->type = check_func_decl_signature(c, tree->root);
    arena_free(&signature.arena);
}

static Declared *activate(Declared *declared) {
    Common *common = declared->object.package->common;
    Declared *outer = common->resolving;
    common->resolving = declared;
    declared->object.resolution = RESOLUTION_ACTIVE;
    return outer;
}

static void complete(Object *object, Declared *outer) {
    bool is_defined_type = object->kind == OBJECT_TYPE && !object->is_alias;
    if (!object->type || (object->is_cyclic && !is_defined_type))
        object->type = type_basic(TYPE_INVALID);
    object->is_broken |= object->is_cyclic || !type_is_valid(object->type);
    object->resolution = RESOLUTION_DONE;
    object->package->common->resolving = outer;
}

static void resolve(Declared *declared) {
    Object *object = &declared->object;
    if (object->kind == OBJECT_TYPE)
        ensure_head(declared);
    Declared *outer = activate(declared);
    Checker c;
    checker_start(&c, object->place.decl, generation_arena(object));
    c.resolving = declared;
    if (object->kind == OBJECT_FUNC)
        resolve_function(&c);
    else
        resolve_spec(&c);
    checker_finish(&c);
    complete(object, outer);
}

Type *object_type(Object *object) {
    if (object->resolution == RESOLUTION_PENDING)
        resolve(declared_of(object));
    bool is_in_cycle = object->resolution == RESOLUTION_ACTIVE || object->is_cyclic;
    Declared *innermost = is_in_cycle ? object->package->common->resolving : NULL;
    if (innermost) {
        innermost->object.is_cyclic = true;
        arena_push(generation_arena(&innermost->object), &innermost->needs, object);
    }
    return object->type ? object->type : type_basic(TYPE_INVALID);
}

Type *declared_type(Object *object) {
    if (object->resolution == RESOLUTION_PENDING)
        ensure_head(declared_of(object));
    return object->is_alias ? object_type(object) : object->type;
}

Object *check_resolve_local_type(Checker *c, const Ast *spec) {
    Arena *body_arena = c->arena;
    Fact *facts = c->facts;
    c->arena = &generation_of(c->package)->arena;
    c->facts = NULL;
    Declared *declared = c->resolving = arena_new(c->arena, Declared);

    const Ast *name = spec->type_spec.name;
    Object *object = &declared->object;
    *object = (Object){.kind = OBJECT_TYPE,
                       .name = name->name,
                       .package = c->package,
                       .place = {c->decl, name->span.start},
                       .type = type_new(c->arena, TYPE_NAMED)};
    object->type->named.object = object;
    if (spec->op != OP_ASSIGN)
        object->type->named.local_index = ++c->local_type_count;
    make_head(c, spec, declared);

    Declared *outer = activate(declared);
    check_open_scope(c);
    check_declare(c, object);
    resolve_type(c, spec);
    check_close_scope(c);
    complete(object, outer);

    c->resolving = NULL;
    c->facts = facts;
    c->arena = body_arena;
    return object;
}
