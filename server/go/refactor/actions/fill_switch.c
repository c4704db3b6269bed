// Adds an empty case for each constant of a switch's type, or each type that its interface can
// hold. They come last, and a switch with a default is left alone, so no value takes another way.
#include "go/refactor/actions/table.h"

// The cursor may be anywhere in it but in the statements of a case.
static const Ast *switch_at(const Draft *draft) {
    const Ast *child = NULL;
    for (const Ast *node = draft->node; node; child = node, node = body_parent(draft->body, node)) {
        if (node->kind == AST_SWITCH || node->kind == AST_TYPE_SWITCH)
            return node->switch_.tag ? node : NULL;
        if (node->kind == AST_BLOCK ||
            (node->kind == AST_CASE && child && child->span.start > node->case_.colon))
            break;
    }
    return NULL;
}

// NULL if it has a default, or its tag has no declared type.
static Type *subject_of(const Draft *draft, const Ast *statement) {
    if (!statement)
        return NULL;
    for (uint32_t i = 0; i < statement->switch_.cases.count; i++)
        if (!statement->switch_.cases.items[i]->case_.values.count)
            return NULL;
    Type *type = locals_fact(draft->locals, statement->switch_.tag)->type;
    return type && type->kind == TYPE_NAMED && type->named.object->package ? type : NULL;
}

static void add_declared(const Draft *draft, const Package *package, DeclKind kind,
                         Objects *objects) {
    for (uint32_t i = 0; i < package->files.count; i++) {
        const GoFile *file = package->files.items[i];
        for (uint32_t j = 0; j < file->decls.count; j++) {
            GoDecl *decl = file->decls.items[j];
            Objects declared = decl->kind == kind ? decl_objects(decl) : (Objects){0};
            for (uint32_t k = 0; k < declared.count; k++)
                arena_push(draft->arena, objects, declared.items[k]);
        }
    }
}

static bool can_name(const Draft *draft, const Object *object, uint32_t offset) {
    if (!object->name || strcmp(object->name, "_") == 0)
        return false;
    if (object->package != draft->file->package)
        return name_is_exported(object->name);
    const Local *local = local_at(draft->locals, object->name, offset);
    return local ? local->object == object : object->is_global;
}

// The constants or types of the subject's package, of this one and of this function.
static Objects candidates(const Draft *draft, const Ast *statement, const Type *subject) {
    bool are_types = statement->kind == AST_TYPE_SWITCH;
    const Package *home = subject->named.object->package;
    Objects all = {0};
    add_declared(draft, home, are_types ? DECL_TYPE : DECL_CONST, &all);
    if (home != draft->file->package)
        add_declared(draft, draft->file->package, are_types ? DECL_TYPE : DECL_CONST, &all);
    for (uint32_t i = 0; i < draft->locals->all.count; i++)
        arena_push(draft->arena, &all, draft->locals->all.items[i]->object);
    Objects named = {0};
    for (uint32_t i = 0; i < all.count; i++)
        if (all.items[i]->kind == (are_types ? OBJECT_TYPE : OBJECT_CONST) &&
            can_name(draft, all.items[i], statement->span.end - 1))
            arena_push(draft->arena, &named, all.items[i]);
    return named;
}

static Nodes case_values(const Draft *draft, const Ast *statement) {
    Nodes values = {0};
    for (uint32_t i = 0; i < statement->switch_.cases.count; i++) {
        AstList listed = statement->switch_.cases.items[i]->case_.values;
        for (uint32_t j = 0; j < listed.count; j++)
            arena_push(draft->arena, &values, listed.items[j]);
    }
    return values;
}

static Strings missing_constants(const Draft *draft, Speller *speller, const Ast *statement,
                                 Type *subject) {
    Array(const Constant *) covered = {0};
    Nodes values = case_values(draft, statement);
    for (uint32_t i = 0; i < values.count; i++) {
        const Fact *fact = locals_fact(draft->locals, values.items[i]);
        if (fact->mode == MODE_CONSTANT && type_identical(fact->type, subject))
            arena_push(draft->arena, &covered, fact->constant);
    }
    Strings missing = {0};
    Objects constants = candidates(draft, statement, subject);
    for (uint32_t i = 0; i < constants.count; i++) {
        Object *object = constants.items[i];
        bool is_missing = type_identical(object_type(object), subject) && object->constant;
        for (uint32_t j = 0; is_missing && j < covered.count; j++)
            is_missing = !constant_compare(covered.items[j], OP_EQUAL, object->constant);
        if (!is_missing)
            continue;
        arena_push(draft->arena, &covered, object->constant);
        arena_push(draft->arena, &missing,
                   arena_printf(draft->arena, "%s%s", speller_qualifier(speller, object->package),
                                object->name));
    }
    return missing;
}

// The type, or else its pointer, if the interface can hold it; or NULL.
static Type *implementer(Arena *arena, Object *object, Type *interface) {
    Type *type = object_type(object);
    if (object->is_alias || type->kind != TYPE_NAMED || type->named.type_params.count ||
        type_is_interface(type) || type_contains_invalid(type))
        return NULL;
    if (type_implements(type, interface, NULL))
        return type;
    Type *pointer = type_pointer(arena, type);
    return type_implements(pointer, interface, NULL) ? pointer : NULL;
}

static bool covers(Arena *arena, Type *listed, Type *type) {
    return listed &&
           (type_identical(listed, type) || type_identical(listed, type_pointer(arena, type)) ||
            (type_is_interface(listed) && type_implements(type, listed, NULL)));
}

static Strings missing_types(const Draft *draft, Speller *speller, const Ast *statement,
                             Type *subject) {
    Strings missing = {0};
    if (!type_is_interface(subject) || !type_set(subject)->methods.count)
        return missing;
    Nodes values = case_values(draft, statement);
    Objects types = candidates(draft, statement, subject);
    for (uint32_t i = 0; i < types.count; i++) {
        Type *type = implementer(draft->arena, types.items[i], subject);
        for (uint32_t j = 0; type && j < values.count; j++)
            if (covers(draft->arena, locals_fact(draft->locals, values.items[j])->type, type))
                type = NULL;
        if (type)
            arena_push(draft->arena, &missing, speller_type(speller, type));
    }
    return missing;
}

static Strings missing_cases(const Draft *draft, Speller *speller) {
    const Ast *statement = switch_at(draft);
    Type *subject = subject_of(draft, statement);
    if (!subject)
        return (Strings){0};
    return statement->kind == AST_SWITCH ? missing_constants(draft, speller, statement, subject)
                                         : missing_types(draft, speller, statement, subject);
}

static const char *offer(const Draft *draft) {
    Speller speller = {.arena = draft->arena, .file = draft->file};
    return missing_cases(draft, &speller).count ? "Add the missing cases" : NULL;
}

static const char *make(Draft *draft) {
    Strings missing = missing_cases(draft, &draft->here->speller);
    const Ast *statement = switch_at(draft);
    Text before = text_trim(go_decl_text(draft->decl, (Span){0, statement->span.end - 1}));
    Buffer cases = {0};
    for (uint32_t i = 0; i < missing.count; i++)
        buffer_printf(&cases, "\ncase %s:", missing.items[i]);
    draft_replace(draft, (Span){(uint32_t)before.size, statement->span.end - 1}, "%s\n",
                  buffer_finish(&cases, draft->arena));
    return NULL;
}

const Refactoring fill_switch_refactoring = {ACTION_REWRITE, "fillSwitch", offer, make};
