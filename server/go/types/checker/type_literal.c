// Struct and interface types, unions and constraints.
#include "go/types/checker/checker.h"

enum {
    UNION_TERM_LIMIT = 100
};

// The `T` of `*p.T[A]`; NULL if the type has no name.
static const Ast *embedded_name(const Ast *node) {
    if (node->kind == AST_UNARY && node->op == OP_MUL)
        node = node->operand;
    if (node->kind == AST_INDEX)
        node = node->apply.operand;
    if (node->kind == AST_SELECTOR)
        node = node->pair.right;
    return node->kind == AST_NAME ? node : NULL;
}

static void check_embeddable(Checker *c, const Ast *node, Type *type) {
    bool is_pointer = type->kind == TYPE_POINTER;
    const char *fault = NULL;
    switch (type_underlying(is_pointer ? type->element : type)->kind) {
    case TYPE_UNSAFE_POINTER:
        fault = "unsafe.Pointer";
        break;
    case TYPE_POINTER:
        fault = "a pointer";
        break;
    case TYPE_PARAM:
        fault = "a (pointer to a) type parameter";
        break;
    case TYPE_INTERFACE:
        fault = is_pointer ? "a pointer to an interface" : NULL;
        break;
    default:
        break;
    }
    if (fault)
        check_error(c, node, "embedded field type cannot be %s", fault);
}

static Name check_tag(Checker *c, const Ast *node) {
    if (!node || node->kind != AST_LITERAL || node->op != LITERAL_STRING)
        return NULL;
    const Constant *value =
        constant_from_literal(&c->scratch, LITERAL_STRING, go_decl_text(c->decl, node->span));
    return value && constant_string(value).size > 0 ? name_intern(constant_string(value)) : NULL;
}

static Object *add_field(Checker *c, Type *structure, Map *seen, const Ast *name, Type *type) {
    Object *field = check_member(c, OBJECT_VAR, name->name, name, type);
    field->is_field = true;
    if (map_get(seen, name->name) && !ast_is_blank(name)) {
        check_error(c, name, "%s redeclared", name->name);
        return field;
    }
    map_put(seen, name->name, field);
    arena_push(c->arena, &structure->fields, field);
    return field;
}

static void check_field(Checker *c, Type *structure, Map *seen, const Ast *node) {
    Type *type = check_value_type(c, node->field.type);
    Name tag = check_tag(c, node->field.tag);
    for (uint32_t i = 0; i < node->field.names.count; i++) {
        const Ast *name = node->field.names.items[i];
        Object *field = add_field(c, structure, seen, name, type);
        field->tag = tag;
        check_record_definition(c, name, field);
    }
    if (node->field.names.count > 0)
        return;
    const Ast *name = embedded_name(node->field.type);
    if (!name) {
        check_error(c, node, "invalid embedded field type %e", node->field.type);
        return;
    }
    Object *field = add_field(c, structure, seen, name, type);
    field->is_embedded = true;
    field->tag = tag;
    if (!c->resolving)
        check_embeddable(c, node, type);
}

Type *check_struct_type(Checker *c, const Ast *node) {
    Type *structure = type_new(c->arena, TYPE_STRUCT);
    Map seen = {.arena = &c->scratch};
    for (uint32_t i = 0; i < node->list.count; i++)
        if (node->list.items[i]->kind == AST_FIELD)
            check_field(c, structure, &seen, node->list.items[i]);
        else
            check_doubt(c, "it has a syntax error");
    return structure;
}

static bool is_union_syntax(const Ast *node) {
    return (node->kind == AST_BINARY && node->op == OP_OR) ||
           (node->kind == AST_UNARY && node->op == OP_TILDE);
}

static void check_interface_term(Checker *c, const Ast *node, Term term) {
    const TypeSet *set = type_set(term.type);
    if (term.has_tilde)
        check_error(c, node, "invalid use of ~ (%t is an interface)", term.type);
    else if (set->methods.count > 0)
        check_error(c, node, "cannot use %t in union (%t contains methods)", term.type, term.type);
    else if (term.type == universe_lookup(name_of("comparable"))->type)
        check_error(c, node, "cannot use comparable in union");
    else if (set->is_comparable)
        check_error(c, node, "cannot use %t in union (%t embeds comparable)", term.type, term.type);
}

static bool terms_overlap(Term left, Term right) {
    if (left.has_tilde || right.has_tilde)
        return type_identical(type_underlying(left.type), type_underlying(right.type));
    return type_identical(left.type, right.type);
}

static void check_term(Checker *c, const Ast *node, Term term, Terms earlier) {
    Type *underlying = type_underlying(term.type);
    if (underlying->kind == TYPE_INTERFACE) {
        check_interface_term(c, node, term);
        return;
    }
    if (term.has_tilde && !type_identical(term.type, underlying)) {
        check_error(c, node, "invalid use of ~ (underlying type of %t is %t)", term.type,
                    underlying);
        return;
    }
    for (uint32_t i = 0; i < earlier.count; i++) {
        Term other = earlier.items[i];
        if (terms_overlap(term, other)) {
            check_error(c, node, "overlapping terms %s%t and %s%t", term.has_tilde ? "~" : "",
                        term.type, other.has_tilde ? "~" : "", other.type);
            return;
        }
    }
}

static void add_terms(Checker *c, Type *set, const Ast *node) {
    if (node->kind == AST_BINARY && node->op == OP_OR) {
        add_terms(c, set, node->pair.left);
        add_terms(c, set, node->pair.right);
        return;
    }
    bool has_tilde = node->kind == AST_UNARY && node->op == OP_TILDE;
    const Ast *type_node = has_tilde ? node->operand : node;
    Term term = {check_type(c, type_node), has_tilde};
    if (term.type->kind == TYPE_PARAM) {
        if (has_tilde)
            check_error(c, type_node, "type in term %e cannot be a type parameter", node);
        else
            check_error(c, node, "term cannot be a type parameter");
        term.type = type_basic(TYPE_INVALID);
    }
    if (set->terms.count == UNION_TERM_LIMIT)
        check_error(c, node, "cannot handle more than %d union terms (implementation limitation)",
                    UNION_TERM_LIMIT);
    if (!c->resolving && set->terms.count < UNION_TERM_LIMIT)
        check_term(c, node, term, set->terms);
    arena_push(c->arena, &set->terms, term);
}

// The limit holds too once the interfaces in a union are replaced by their own terms.
static void check_expanded_terms(Checker *c, const Ast *node, Type *set) {
    Type *interface = type_new(c->arena, TYPE_INTERFACE);
    arena_push(c->arena, &interface->interface.embedded, set);
    if (type_set(interface)->terms.count > UNION_TERM_LIMIT)
        check_error(c, node, "cannot handle more than %d union terms (implementation limitation)",
                    UNION_TERM_LIMIT);
}

static Type *check_union(Checker *c, const Ast *node) {
    Type *set = type_new(c->arena, TYPE_UNION);
    add_terms(c, set, node);
    if (!c->resolving && set->terms.count <= UNION_TERM_LIMIT)
        check_expanded_terms(c, node, set);
    return check_record_type(c, node, set);
}

static Type *check_element(Checker *c, const Ast *node) {
    Type *type = is_union_syntax(node) ? check_union(c, node) : check_type(c, node);
    if (type->kind == TYPE_PARAM) {
        check_error(c, node, "term cannot be a type parameter");
        return type_basic(TYPE_INVALID);
    }
    if (type->kind == TYPE_UNION)
        check_version(c, node, 18, "embedding interface element %t", type);
    else if (!c->resolving && !type_is_interface(type))
        check_version(c, node, 18, "embedding non-interface type %t", type);
    return type;
}

static void check_method_spec(Checker *c, Type *interface, Map *seen, const Ast *node) {
    const Ast *name = node->field.names.items[0];
    Type *signature = check_type(c, node->field.type);
    if (signature->kind != TYPE_FUNC)
        return;
    Object *method = check_member(c, OBJECT_FUNC, name->name, name, signature);
    check_record_definition(c, name, method);
    if (ast_is_blank(name)) {
        check_error(c, name, "methods must have a unique non-blank name");
    } else if (map_get(seen, name->name)) {
        check_error(c, name, "duplicate method %s", name->name);
    } else {
        map_put(seen, name->name, method);
        arena_push(c->arena, &interface->interface.methods, method);
    }
}

static void check_embedded_methods(Checker *c, Map *seen, const Ast *node, Type *embedded) {
    if (!type_is_interface(embedded))
        return;
    Objects methods = type_set(embedded)->methods;
    for (uint32_t i = 0; i < methods.count; i++) {
        Object *method = methods.items[i];
        const Object *other = map_get(seen, method->name);
        if (!other)
            map_put(seen, method->name, method);
        else if (object_is_named(other, method->package, method->name) &&
                 !type_is_flawed(method->type) && !type_is_flawed(other->type) &&
                 (!type_identical(other->type, method->type) || !check_allows(c, 14)))
            check_error(c, node, "duplicate method %s", method->name);
    }
}

Type *check_interface_type(Checker *c, const Ast *node) {
    Type *interface = type_new(c->arena, TYPE_INTERFACE);
    Map seen = {.arena = &c->scratch};
    c->interface_depth++;
    for (uint32_t i = 0; i < node->list.count; i++) {
        const Ast *field = node->list.items[i];
        if (field->kind != AST_FIELD)
            check_doubt(c, "it has a syntax error");
        else if (field->field.names.count > 0)
            check_method_spec(c, interface, &seen, field);
    }
    for (uint32_t i = 0; i < node->list.count; i++) {
        const Ast *field = node->list.items[i];
        if (field->kind != AST_FIELD || field->field.names.count > 0)
            continue;
        Type *element = check_element(c, field->field.type);
        arena_push(c->arena, &interface->interface.embedded, element);
        if (!c->resolving)
            check_embedded_methods(c, &seen, field, element);
    }
    if (--c->interface_depth == 0 && !c->resolving)
        check_interface_cycle(c, node, interface);
    return interface;
}

Type *check_constraint(Checker *c, const Ast *node) {
    Type *type = is_union_syntax(node) ? check_union(c, node) : check_type(c, node);
    if (type->kind == TYPE_PARAM) {
        check_error(c, node, "cannot use a type parameter as constraint");
        type = type_basic(TYPE_INVALID);
    }
    // A generic type's constraint may mention that type, so it cannot be looked into yet.
    bool is_opaque = type->kind == TYPE_NAMED && type->named.object->package && c->resolving &&
                     c->resolving->object.kind == OBJECT_TYPE;
    if (!is_opaque && type_is_interface(type))
        return type;
    Type *wrapper = type_new(c->arena, TYPE_INTERFACE);
    wrapper->interface.is_implicit = true;
    arena_push(c->arena, &wrapper->interface.embedded, type);
    return wrapper;
}
