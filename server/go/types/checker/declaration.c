// Constant, variable and type declarations, in a body or at package level.
#include "go/types/checker/checker.h"

static bool is_global(const Checker *c) {
    return c->signature == NULL;
}

// The object that the generation has for this name. From here on, uses are its mentions.
static Object *enter_global(Checker *c, const Ast *name) {
    int index = decl_name_index(c->decl, name->span.start);
    if (index < 0)
        return NULL;
    Object *object = decl_objects(c->decl).items[index];
    check_record_definition(c, name, object);
    c->mentions = &c->body->mentions[index];
    if (object->is_cyclic)
        check_doubt(c, "its declaration depends on a cycle");
    return object;
}

static bool has_own_values(const Ast *spec) {
    return spec->kind != AST_VALUE_SPEC || spec->value_spec.type ||
           spec->value_spec.values.count > 0;
}

// The specification whose type and values the one at `index` repeats, or itself.
static const Ast *constant_source(const Checker *c, const Ast *group, uint32_t index) {
    ConstantRun *latest = &generation_of(c->package)->latest_run;
    bool is_kept = c->decl->kind == DECL_CONST && is_global(c);
    uint32_t source = index;
    while (source > 0 && !has_own_values(group->list.items[source])) {
        bool is_known =
            is_kept && latest->decl == c->decl && latest->first < source && source <= latest->last;
        source = is_known ? latest->first : source - 1;
    }
    if (is_kept)
        *latest = (ConstantRun){c->decl, source, index};
    return group->list.items[source];
}

static bool is_constant_type(Type *type) {
    return type->kind != TYPE_PARAM && type_is(type, CLASS_BOOLEAN | CLASS_NUMERIC | CLASS_STRING);
}

static void evaluate_constant(Checker *c, Operand *x, const Ast *type_node, const Ast *value) {
    Type *type = type_node ? check_type(c, type_node) : NULL;
    if (type && !is_constant_type(type)) {
        check_error(c, type_node, "invalid constant type %t", type);
        check_use(c, value);
        return;
    }
    check_value(c, x, value);
    if (operand_is_valid(x) && x->mode != MODE_CONSTANT)
        check_reject(c, x, "%o is not constant", x);
    if (type)
        check_assign(c, x, type, "constant declaration");
}

Operand check_constant(Checker *c, const Ast *group, uint32_t index, uint32_t position) {
    const Ast *spec = group->list.items[index];
    const Ast *source = constant_source(c, group, index);
    const Ast *name = spec->value_spec.names.items[position];
    Operand x = {0};
    if (source->kind != AST_VALUE_SPEC || position >= source->value_spec.values.count) {
        check_error(c, name, "missing init expr for %s", name->name);
        return x;
    }
    Fact *facts = c->facts;
    const Ast *error_site = c->error_site;
    const Constant *iota = c->iota;
    if (source != spec) {
        c->facts = NULL;
        c->error_site = name;
    }
    c->iota = constant_from_int(c->arena, index);
    evaluate_constant(c, &x, source->value_spec.type, source->value_spec.values.items[position]);
    c->facts = facts;
    c->error_site = error_site;
    c->iota = iota;
    return x;
}

static void check_extra_constants(Checker *c, const Ast *spec, const Ast *source) {
    uint32_t count = spec->value_spec.names.count;
    if (source->kind != AST_VALUE_SPEC || source->value_spec.values.count <= count)
        return;
    const Ast *extra = source->value_spec.values.items[count];
    if (source == spec)
        check_error(c, extra, "extra init expr %e", extra);
    else
        check_error(c, spec, "extra init expr");
}

static void check_const_spec(Checker *c, const Ast *group, uint32_t index) {
    const Ast *spec = group->list.items[index];
    AstList names = spec->value_spec.names;
    Objects locals = {0};
    for (uint32_t i = 0; i < names.count; i++) {
        const Ast *name = names.items[i];
        if (is_global(c))
            enter_global(c, name);
        Operand x = check_constant(c, group, index, i);
        if (is_global(c))
            continue;
        Object *object =
            check_new_object(c, OBJECT_CONST, name->name, name, type_basic(TYPE_INVALID));
        if (operand_is_valid(&x)) {
            object->type = x.type;
            object->constant = x.constant;
        }
        check_record_definition(c, name, object);
        arena_push(&c->scratch, &locals, object);
    }
    check_extra_constants(c, spec, constant_source(c, group, index));
    for (uint32_t i = 0; i < locals.count; i++)
        check_declare(c, locals.items[i]);
}

static void add_mentions(Checker *c, Objects mentions) {
    for (uint32_t i = 0; i < mentions.count; i++)
        arena_push(&c->body->arena, c->mentions, mentions.items[i]);
}

// One for each name: the declared type, or NULL.
static Type **check_declared_types(Checker *c, const Ast *spec) {
    Type *type = spec->value_spec.type ? check_value_type(c, spec->value_spec.type) : NULL;
    Type **types = arena_new_array(&c->scratch, Type *, spec->value_spec.names.count);
    for (uint32_t i = 0; i < spec->value_spec.names.count; i++)
        types[i] = type;
    return types;
}

static void check_global_variables(Checker *c, const Ast *spec) {
    AstList names = spec->value_spec.names;
    AstList values = spec->value_spec.values;
    Objects shared = {0};
    c->mentions = &shared;
    Type **types = check_declared_types(c, spec);
    if (values.count > 0 && values.count != names.count)
        check_assign_list(c, names, types, values, "variable declaration");
    for (uint32_t i = 0; i < names.count; i++) {
        if (enter_global(c, names.items[i]))
            add_mentions(c, shared);
        if (types[i] && spec->value_spec.type && types[i]->kind == TYPE_ARRAY)
            check_global_size(c, names.items[i], types[i]);
        if (values.count == names.count)
            check_assign_list(c, (AstList){&names.items[i], 1}, &types[i],
                              (AstList){&values.items[i], 1}, "variable declaration");
    }
    c->mentions = NULL;
}

static void check_local_variables(Checker *c, const Ast *spec) {
    AstList names = spec->value_spec.names;
    AstList values = spec->value_spec.values;
    uint32_t errors = check_error_count(c);
    Type **types = check_declared_types(c, spec);
    if (!spec->value_spec.type || values.count > 0)
        check_assign_list(c, names, types, values, "variable declaration");
    bool has_error = check_error_count(c) > errors;
    for (uint32_t i = 0; i < names.count; i++)
        check_declare_variable(c, names.items[i], types[i], !has_error && !type_is_valid(types[i]));
}

Types declared_type_params(const Object *object) {
    if (object->is_alias)
        return object->alias_params ? *object->alias_params : (Types){0};
    const Type *origin = object->type->named.origin;
    Types all = origin->named.type_params;
    uint32_t implicit = origin->named.implicit_count;
    if (all.count == implicit)
        return (Types){0};
    return (Types){all.items + implicit, all.count - implicit, all.count - implicit};
}

Type *check_type_spec(Checker *c, const Ast *spec, Types params) {
    check_open_scope(c);
    check_type_params(c, spec->type_spec.type_params, params);
    Type *right = check_type(c, spec->type_spec.type);
    check_close_scope(c);
    bool is_alias = spec->op == OP_ASSIGN;
    if (is_alias && params.count > 0)
        check_version(c, spec->type_spec.type_params.items[0], 23, "generic type alias");
    else if (is_alias)
        check_version(c, spec, 9, "type alias");
    if (right->kind != TYPE_PARAM)
        return right;
    uint32_t index = right->param.index;
    if (!is_alias)
        check_error(c, spec->type_spec.type,
                    "cannot use a type parameter as RHS in type declaration");
    else if (index < params.count && params.items[index] == right)
        check_error(c, spec->type_spec.type,
                    "cannot use type parameter declared in alias declaration as RHS");
    else
        return right;
    return type_basic(TYPE_INVALID);
}

static Object *enter_local_type(Checker *c, const Ast *spec) {
    const Ast *name = spec->type_spec.name;
    Object *object = check_resolve_local_type(c, spec);
    check_record_definition(c, name, object);
    check_declare(c, object);
    check_adopt_members(c, declared_of(object));
    Objects needs = declared_of(object)->needs;
    for (uint32_t i = 0; i < needs.count; i++) {
        if (needs.items[i] == object) {
            check_error(c, name, "invalid recursive type: %s refers to itself", name->name);
            break;
        }
    }
    return object;
}

static void check_type_declaration(Checker *c, const Ast *spec) {
    Object *object =
        is_global(c) ? enter_global(c, spec->type_spec.name) : enter_local_type(c, spec);
    if (!object)
        return;
    check_type_spec(c, spec, declared_type_params(object));
    if (declared_of(object)->is_too_complex)
        check_error(c, spec->type_spec.name, "type %s is too complex to analyse", object->name);
    else if (is_global(c) && !object->is_alias)
        check_global_size(c, spec->type_spec.name, object->type);
    check_sound(c, object->type);
}

void check_declaration(Checker *c, const Ast *group) {
    for (uint32_t i = 0; i < group->list.count; i++) {
        const Ast *spec = group->list.items[i];
        if (spec->kind == AST_TYPE_SPEC)
            check_type_declaration(c, spec);
        else if (spec->kind == AST_VALUE_SPEC && group->kind == AST_CONST_DECL)
            check_const_spec(c, group, i);
        else if (spec->kind == AST_VALUE_SPEC && is_global(c))
            check_global_variables(c, spec);
        else if (spec->kind == AST_VALUE_SPEC)
            check_local_variables(c, spec);
    }
}
