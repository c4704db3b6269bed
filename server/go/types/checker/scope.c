// Blocks, and what names denote.
#include <string.h>

#include "go/types/checker/checker.h"

void check_open_scope(Checker *c) {
    c->depth++;
}

void check_close_scope(Checker *c) {
    while (c->last_binding && c->last_binding->depth == c->depth) {
        map_put(&c->bindings, c->last_binding->object->name, c->last_binding->shadowed);
        c->last_binding = c->last_binding->previous;
    }
    c->depth--;
}

static Span span_of_object(const Object *object) {
    return (Span){object->place.offset, object->place.offset + (uint32_t)strlen(object->name)};
}

void check_declare(Checker *c, Object *object) {
    if (!object->name || strcmp(object->name, "_") == 0)
        return;
    Binding *shadowed = map_get(&c->bindings, object->name);
    if (shadowed && shadowed->depth == c->depth) {
        check_error_at(c, span_of_object(object), "%s redeclared in this block", object->name);
        object->is_used = true;
        return;
    }
    Binding *binding = arena_new(&c->scratch, Binding);
    *binding = (Binding){object, shadowed, c->last_binding, c->depth};
    c->last_binding = binding;
    map_put(&c->bindings, object->name, binding);
}

Object *check_declare_variable(Checker *c, const Ast *name, Type *type, bool is_excused) {
    Object *variable = check_new_object(c, OBJECT_VAR, name->name, name, type);
    check_record_definition(c, name, variable);
    check_declare(c, variable);
    if (!ast_is_blank(name) && !is_excused)
        arena_push(&c->scratch, &c->variables, variable);
    if (!c->resolving && type_underlying(type)->kind == TYPE_ARRAY)
        check_note_bulk(c, type, 1);
    return variable;
}

void check_unused_variables(Checker *c) {
    for (uint32_t i = 0; i < c->variables.count; i++) {
        const Object *variable = c->variables.items[i];
        if (!variable->is_used)
            check_complain(c, span_of_object(variable), "declared and not used: %s",
                           variable->name);
    }
}

Object *check_find_local(const Checker *c, Name name) {
    const Binding *binding = map_get(&c->bindings, name);
    return binding ? binding->object : NULL;
}

Object *check_find_in_block(const Checker *c, Name name) {
    const Binding *binding = map_get(&c->bindings, name);
    return binding && binding->depth == c->depth ? binding->object : NULL;
}

static Object *use_import(Checker *c, Import *import) {
    if (!import)
        return NULL;
    if (!c->body)
        return &import->object;
    Objects *used = &c->body->imports;
    for (uint32_t i = 0; i < used->count; i++)
        if (used->items[i] == &import->object)
            return &import->object;
    arena_push(&c->body->arena, used, &import->object);
    return &import->object;
}

static Object *find_dot_imported(Checker *c, Name name) {
    Import *import = file_dot_import_of(c->decl->file, name);
    return use_import(c, import) ? import_lookup(import, name, c->decl->file) : NULL;
}

Object *check_find(Checker *c, Name name, bool is_qualifier) {
    GoFile *file = c->decl->file;
    Object *object = check_find_local(c, name);
    // Where an import clashes with a declaration, a qualifier surely means the import.
    if (!object && is_qualifier && strcmp(name, "_") != 0)
        object = use_import(c, import_named(file, name, true));
    if (!object)
        object = package_lookup(c->package, name, file);
    if (object || strcmp(name, "_") == 0)
        return object;
    object = use_import(c, import_named(file, name, true));
    if (!object)
        object = find_dot_imported(c, name);
    if (!object && !is_qualifier)
        object = universe_lookup(name);
    if (!object)
        object = use_import(c, import_named(file, name, false));
    return object ? object : universe_lookup(name);
}

static void report_undefined(Checker *c, const Ast *node) {
    const Imports *imports = file_imports(c->decl->file);
    for (uint32_t i = 0; i < imports->count; i++) {
        const Import *import = &imports->items[i];
        if (import->has_failed && import_is_dot(import) && name_is_exported(node->name)) {
            check_doubt(c, "it may use package %s, which could not be imported", import->path);
            return;
        }
    }
    if (ast_is_blank(node))
        check_error(c, node, "cannot use _ as value or type");
    else
        check_error(c, node, "undefined: %s%s", node->name,
                    check_cgo_hint(c, c->package, node->name));
}

static void check_constant_object(Checker *c, Operand *x, const Object *object) {
    x->constant = object->constant;
    if (!object->package && strcmp(object->name, "iota") == 0) {
        x->constant = c->iota;
        if (!c->iota)
            check_error(c, x->expr, "cannot use iota outside constant declaration");
    }
    x->mode = x->constant ? MODE_CONSTANT : MODE_INVALID;
}

static void check_type_object(Checker *c, Operand *x, Object *object) {
    x->mode = MODE_TYPE;
    if (object->is_alias && object->alias_params)
        x->object = object;
    if (!object->package &&
        (strcmp(object->name, "any") == 0 || strcmp(object->name, "comparable") == 0))
        check_version(c, x->expr, 18, "predeclared %s", object->name);
}

void check_object(Checker *c, Operand *x, const Ast *name, Object *object) {
    *x = (Operand){.expr = name};
    x->type = object->kind == OBJECT_TYPE ? declared_type(object) : object_type(object);
    check_record_use(c, name, object);
    switch ((ObjectKind)object->kind) {
    case OBJECT_VAR:
        object->is_used = true;
        x->mode = MODE_VARIABLE;
        break;
    case OBJECT_CONST:
        check_constant_object(c, x, object);
        break;
    case OBJECT_TYPE:
        check_type_object(c, x, object);
        break;
    case OBJECT_FUNC:
        x->mode = MODE_VALUE;
        break;
    case OBJECT_BUILTIN:
        x->mode = MODE_BUILTIN;
        x->object = object;
        return;
    case OBJECT_NIL:
        x->mode = MODE_VALUE;
        x->is_nil = true;
        break;
    case OBJECT_PACKAGE:
    case OBJECT_LABEL:
        check_error(c, name, "use of package %s not in selector", object->name);
        break;
    }
    if (!type_is_valid(x->type))
        x->mode = MODE_INVALID;
}

void check_name(Checker *c, Operand *x, const Ast *node) {
    Object *object = check_find(c, node->name, false);
    if (object)
        check_object(c, x, node, object);
    else
        report_undefined(c, node);
}
