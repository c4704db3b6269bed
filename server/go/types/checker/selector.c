// Selectors: qualified names, fields, method values and method expressions.
#include "go/types/checker/checker.h"

static void check_qualified(Checker *c, Operand *x, const Ast *node, const Import *import) {
    const Ast *name = node->pair.right;
    Object *object = import_lookup(import, name->name, c->decl->file);
    if (import_is_cgo(import)) {
        if (c->resolving)
            c->resolving->object.needs_cgo = true;
        check_doubt(c, "it uses cgo");
    } else if (import->has_failed) {
        check_doubt(c, "it uses package %s, which could not be imported", import->path);
    } else if (!object) {
        check_error(c, name, "undefined: %e%s", node,
                    check_cgo_hint(c, import->object.imported, name->name));
    } else {
        if (!name_is_exported(name->name))
            check_error(c, name, "name %s not exported by package %s", name->name,
                        import->object.imported->name);
        check_object(c, x, name, object);
        check_record(c, x);
    }
}

// Whether an undefined qualifier may be the name of a package that could not be read.
static bool may_name_failed_import(Checker *c) {
    const Imports *imports = file_imports(c->decl->file);
    for (uint32_t i = 0; i < imports->count; i++) {
        const Import *import = &imports->items[i];
        if (import->has_failed && !import->alias && !import_is_cgo(import)) {
            check_doubt(c, "it may use package %s, which could not be imported", import->path);
            return true;
        }
    }
    return false;
}

static const char *missing_cause(Checker *c, Type *type, Name name) {
    Type *underlying = type_underlying(type);
    if (underlying->kind == TYPE_POINTER && underlying->element->kind == TYPE_PARAM)
        return check_format(c, "type %t is pointer to type parameter, not type parameter", type);
    if (underlying->kind == TYPE_POINTER && type_is_interface(underlying->element))
        return check_format(c, "type %t is pointer to interface, not interface", type);
    const Type *named = type->kind == TYPE_POINTER ? type->element : type;
    const char *hint =
        named->kind == TYPE_NAMED ? check_cgo_hint(c, named->named.object->package, name) : "";
    if (*hint)
        return check_format(c, "type %t has no field or method %s%s", type, name, hint);
    const Object *similar = type_lookup_similar(type, name);
    const char *kind = similar && similar->is_field ? "field" : "method";
    if (similar && similar->name == name && similar->package != c->package)
        return check_format(c, "cannot refer to unexported %s %s", kind, name);
    if (!similar || similar->name == name)
        return check_format(c, "type %t has no field or method %s", type, name);
    bool is_hidden = similar->package != c->package && !name_is_exported(similar->name);
    return check_format(c, "type %t has no field or method %s, but does have %s%s %s", type, name,
                        is_hidden ? "unexported " : "", kind, similar->name);
}

static void report_missing(Checker *c, const Operand *base, const Ast *node, Member member) {
    MemberStatus status = member.status;
    const Ast *name = node->pair.right;
    if (c->resolving || member.is_doubtful)
        check_doubt(c, "it uses a type whose declaration has an error");
    else if (status == MEMBER_AMBIGUOUS)
        check_error(c, name, "ambiguous selector %e", node);
    else if (status != MEMBER_NEEDS_POINTER)
        check_error(c, name, "%e undefined (%s)", node, missing_cause(c, base->type, name->name));
    else if (base->mode == MODE_TYPE)
        check_error(c, name, "invalid method expression %t.%s (needs pointer receiver (*%t).%s)",
                    base->type, name->name, base->type, name->name);
    else
        check_error(c, name, "cannot call pointer method %s on %t", name->name, base->type);
}

// A method's signature without its receiver; with `first`, that comes before the parameters.
static Type *method_function(Checker *c, const Type *method, Type *first) {
    Type *function = type_new(c->arena, TYPE_FUNC);
    function->func.type_params = signature_own_params(method);
    function->func.results = method->func.results;
    function->func.is_variadic = method->func.is_variadic;
    if (!first) {
        function->func.params = method->func.params;
        return function;
    }
    arena_push(c->arena, &function->func.params,
               object_new(c->arena, OBJECT_VAR, c->package, NULL, first));
    for (uint32_t i = 0; i < method->func.params.count; i++)
        arena_push(c->arena, &function->func.params, method->func.params.items[i]);
    return function;
}

static void check_member_of(Checker *c, Operand *x, const Operand *base, const Ast *node) {
    const Ast *name = node->pair.right;
    bool is_addressable = base->mode == MODE_VARIABLE;
    Selection selection = {
        .member = type_lookup(c->arena, base->type, is_addressable, c->package, name->name)};
    Object *member = selection.member.object;
    if (!member || selection.member.status != MEMBER_FOUND) {
        report_missing(c, base, node, selection.member);
        return;
    }
    Type *type = object_type(member);
    check_record_use(c, name, member);
    if (member->is_field && base->mode == MODE_TYPE) {
        check_error(c, name, "%e undefined (type %t has no method %s)", node, base->type,
                    name->name);
    } else if (member->is_field) {
        x->mode = is_addressable || selection.member.is_indirect ? MODE_VARIABLE : MODE_VALUE;
        x->type = type;
    } else if (type->kind == TYPE_FUNC) {
        bool is_expression = base->mode == MODE_TYPE;
        selection.kind = is_expression ? SELECTION_METHOD_EXPRESSION : SELECTION_METHOD_VALUE;
        operand_become_value(x, method_function(c, type, is_expression ? base->type : NULL));
    }
    if (c->facts && operand_is_valid(x)) {
        c->facts[node->id].selection = arena_copy(c->arena, &selection, sizeof selection);
        c->facts[name->id].type = x->type;
        c->facts[name->id].mode = (uint8_t)x->mode;
    }
}

void check_selector(Checker *c, Operand *x, const Ast *node) {
    const Ast *left = node->pair.left;
    if (left->kind == AST_NAME) {
        Object *object = check_find(c, left->name, true);
        if (object && object->kind == OBJECT_PACKAGE) {
            check_record_use(c, left, object);
            check_qualified(c, x, node, (const Import *)object);
            return;
        }
        if (!object && may_name_failed_import(c))
            return;
    }
    Operand base;
    check_raw(c, &base, left);
    check_infer_from_target(c, &base, NULL);
    if (base.mode == MODE_BUILTIN)
        check_reject(c, &base, "invalid use of %o in selector expression", &base);
    else if (base.mode != MODE_TYPE)
        check_single(c, &base);
    if (operand_is_valid(&base))
        check_member_of(c, x, &base, node);
}
