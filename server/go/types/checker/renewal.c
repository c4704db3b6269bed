// Taking up an edit of a struct's fields within a generation. The type keeps its identity, so all
// that merely points to it stays as it is.
#include "go/types/checker/checker.h"
#include "go/types/exposure.h"

enum {
    MOST_RENEWALS = 500 // each leaves the former fields behind in the generation
};

static bool is_plain_struct(const Declared *declared) {
    const Type *underlying = declared->object.type->named.underlying;
    return !declared->object.is_cyclic && underlying && underlying->kind == TYPE_STRUCT;
}

// A second declaration of its name breaks it, which resolving it again would not find.
static bool is_declared_once(const Object *object) {
    return package_lookup(object->package, object->name, object->place.decl->file) == object &&
           !((const Declared *)object)->is_redeclared;
}

static bool is_relied_on(const Generation *generation, const Declared *declared) {
    Exposure exposure = {.structure = declared->object.type};
    bool is_evaluated = types_expose(&exposure, generation->evaluated);
    map_free(&exposure.cleared);
    return is_evaluated || declared->is_contained;
}

// Evaluating a variable or function may close a cycle, which shows only if that is resolved anew.
static bool resolve_again(Generation *generation, Declared *declared) {
    Object *object = &declared->object;
    object->resolution = RESOLUTION_PENDING;
    object->is_broken = object->needs_cgo = false;
    object->type->named.underlying = NULL;
    declared->members = declared->needs = (Objects){0};
    uint32_t evaluated = generation->evaluated.count;
    object_type(object);
    return is_plain_struct(declared) && generation->evaluated.count == evaluated;
}

Type *check_renew_struct(GoDecl *decl) {
    Generation *generation = decl->file->package->types;
    const Objects *objects = generation ? map_get(&generation->decls, decl) : NULL;
    if (!objects || ++generation->renewals > MOST_RENEWALS)
        return NULL;
    Declared *declared = declared_of(objects->items[0]);
    if (!is_plain_struct(declared) || !is_declared_once(&declared->object) ||
        is_relied_on(generation, declared))
        return NULL;
    generation_free_body(decl);
    return resolve_again(generation, declared) ? declared->object.type : NULL;
}

static bool body_exposes(Exposure *exposure, Body *body) {
    if (body->indifferent_to == exposure->structure)
        return false;
    const CheckedDecl *checked = &body->checked;
    for (uint32_t i = 0; i < checked->decl->tree->node_count; i++) {
        const Fact *fact = &checked->facts[i];
        if (type_exposes(exposure, fact->type) ||
            (fact->object && fact->object->kind != OBJECT_PACKAGE &&
             type_exposes(exposure, fact->object->type)))
            return true;
    }
    body->indifferent_to = exposure->structure;
    return false;
}

GoDecls check_drop_users(const Type *structure) {
    const Map *decls = &generation_of(structure->named.object->package)->decls;
    Exposure exposure = {.structure = structure};
    GoDecls users = {0};
    for (const MapEntry *entry = NULL; (entry = map_next(decls, entry));) {
        GoDecl *decl = (GoDecl *)entry->key;
        Body *body = (Body *)decl->checked;
        if (body ? body_exposes(&exposure, body) : decl->was_checked)
            array_push(&users, decl);
        else if (body)
            body->checked.passed_analyzers = 0; // printing a value follows its pointers
    }
    map_free(&exposure.cleared);
    for (uint32_t i = 0; i < users.count; i++)
        generation_free_body(users.items[i]);
    return users;
}
