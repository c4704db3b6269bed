#include "go/types/checker/generation.h"

#include <string.h>

#include "go/types/algebra.h"

enum {
    ALIAS_CHAIN_LIMIT = 100
};

// What follows a declared name, which tells most types from aliases and generic types unparsed.
static Text text_after(const Object *object) {
    const GoDecl *decl = object->place.decl;
    Text text = decl->file->text;
    size_t start = decl->span.start + object->place.offset + strlen(object->name);
    start += strspn(text.data + start, " \t");
    return text_slice(text, start, text.size);
}

static bool may_be_alias(const Object *object) {
    Text rest = text_after(object);
    return text_starts_with(rest, "=") || text_starts_with(rest, "/");
}

static bool may_be_generic(const Object *object) {
    Text rest = text_after(object);
    return text_starts_with(rest, "[") && !text_starts_with(rest, "[]");
}

static ObjectKind object_kind_of(DeclKind kind) {
    switch (kind) {
    case DECL_CONST:
        return OBJECT_CONST;
    case DECL_TYPE:
        return OBJECT_TYPE;
    case DECL_FUNC:
        return OBJECT_FUNC;
    default:
        return OBJECT_VAR;
    }
}

static Objects *make_objects(Generation *generation, GoDecl *decl) {
    Arena *arena = &generation->arena;
    uint32_t count = decl->kind == DECL_IMPORT ? 0 : decl->names.count;
    Objects *objects = arena_new(arena, Objects);
    *objects = (Objects){arena_new_array(arena, Object *, count), count, count};
    for (uint32_t i = 0; i < count; i++) {
        Declared *declared = arena_new(arena, Declared);
        Object *object = &declared->object;
        *object = (Object){.kind = object_kind_of(decl->kind),
                           .resolution = RESOLUTION_PENDING,
                           .is_global = true,
                           .name = decl->names.items[i].name,
                           .package = decl->file->package,
                           .place = {decl, decl->names.items[i].offset}};
        declared->order = generation->object_count++;
        if (object->kind == OBJECT_TYPE) {
            object->type = type_new(arena, TYPE_NAMED);
            object->type->named.object = object;
            declared->has_head = !may_be_alias(object) && !may_be_generic(object);
        }
        objects->items[i] = object;
    }
    map_put(&generation->decls, decl, objects);
    return objects;
}

static Object *find_object(const Generation *generation, Name name, bool with_tests) {
    Object *object = map_get(&generation->scope, name);
    return object || !with_tests ? object : map_get(&generation->test_scope, name);
}

static void enter_object(Generation *generation, Object *object) {
    const GoFile *file = object->place.decl->file;
    if (strcmp(object->name, "_") == 0 || strcmp(object->name, "init") == 0)
        return;
    Object *first = find_object(generation, object->name, file->is_test);
    if (!first)
        map_put(file->is_test ? &generation->test_scope : &generation->scope, object->name, object);
    else if (first->place.decl->file->is_test == file->is_test)
        first->is_broken = declared_of(first)->is_redeclared = true;
}

// The name that an alias stands for, behind any parentheses and star; else NULL.
static Name aliased_name(const Ast *spec) {
    const Ast *target = ast_unparen(spec->type_spec.type);
    if (target->kind == AST_UNARY && target->op == OP_MUL)
        target = ast_unparen(target->operand);
    return target->kind == AST_NAME ? target->name : NULL;
}

static Type *receiver_base(const Generation *generation, const GoDecl *decl) {
    Name name = decl->receiver;
    for (int step = 0; name && step < ALIAS_CHAIN_LIMIT; step++) {
        Object *object = find_object(generation, name, decl->file->is_test);
        if (!object || object->kind != OBJECT_TYPE)
            return NULL;
        const Ast *spec = may_be_alias(object) ? declared_type_spec(object) : NULL;
        if (!spec || spec->op != OP_ASSIGN)
            return object->is_alias ? NULL : object->type;
        name = aliased_name(spec);
    }
    return NULL;
}

static void attach_method(Generation *generation, Object *method) {
    Type *base = receiver_base(generation, method->place.decl);
    if (!base || strcmp(method->name, "_") == 0)
        return;
    Objects *methods = &base->named.methods;
    for (uint32_t i = 0; i < methods->count; i++) {
        Object *first = methods->items[i];
        if (first->name != method->name)
            continue;
        if (first->place.decl->file->is_test == method->place.decl->file->is_test)
            first->is_broken = true;
        return;
    }
    arena_push(&generation->arena, methods, method);
}

static void collect(Generation *generation, GoFiles files) {
    Objects methods = {0};
    for (uint32_t i = 0; i < files.count; i++) {
        for (uint32_t j = 0; j < files.items[i]->decls.count; j++) {
            GoDecl *decl = files.items[i]->decls.items[j];
            const Objects *objects = make_objects(generation, decl);
            for (uint32_t k = 0; k < objects->count; k++)
                if (decl->receiver)
                    array_push(&methods, objects->items[k]);
                else
                    enter_object(generation, objects->items[k]);
        }
    }
    for (uint32_t i = 0; i < methods.count; i++)
        attach_method(generation, methods.items[i]);
    array_free(&methods);
}

Generation *generation_of(Package *package) {
    Generation *generation = package->types;
    if (!generation) {
        generation = package->types = memory_allocate(sizeof *generation);
        collect(generation, package->files);
    }
    if (!generation->has_tests && package->test_files.count > 0) {
        generation->has_tests = true;
        collect(generation, package->test_files);
    }
    return generation;
}

Object *package_lookup(Package *package, Name name, const GoFile *viewer) {
    bool with_tests = viewer && viewer->is_test && viewer->package->directory == package->directory;
    return find_object(generation_of(package), name, with_tests);
}

Objects decl_objects(GoDecl *decl) {
    Generation *generation = generation_of(decl->file->package);
    const Objects *objects = map_get(&generation->decls, decl);
    return objects ? *objects : *make_objects(generation, decl);
}

Type *decl_receiver_base(GoDecl *decl) {
    return receiver_base(generation_of(decl->file->package), decl);
}

int decl_name_index(const GoDecl *decl, uint32_t offset) {
    uint32_t low = 0;
    uint32_t high = decl->names.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (decl->names.items[middle].offset == offset)
            return (int)middle;
        if (decl->names.items[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}

int decl_spec_index(const Ast *root, uint32_t offset) {
    if (root->kind != AST_CONST_DECL && root->kind != AST_VAR_DECL && root->kind != AST_TYPE_DECL)
        return -1;
    uint32_t low = 0;
    uint32_t high = root->list.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const Ast *spec = root->list.items[middle];
        if (offset < spec->span.start)
            high = middle;
        else if (offset >= spec->span.end)
            low = middle + 1;
        else
            return spec->kind == AST_BAD ? -1 : (int)middle;
    }
    return -1;
}

const Ast *declared_type_spec(const Object *object) {
    const Ast *root = go_decl_tree(object->place.decl)->root;
    int index = decl_spec_index(root, object->place.offset);
    return index < 0 ? NULL : root->list.items[index];
}

void generation_free_body(GoDecl *decl) {
    Body *body = (Body *)decl->checked;
    if (!body)
        return;
    decl->file->package->types->bodies_size -= body->counted_size;
    arena_free(&body->arena);
    free(body);
    decl->checked = NULL;
}

void check_drop_body(GoDecl *decl) {
    if (decl->kind == DECL_FUNC)
        generation_free_body(decl);
}

size_t check_package_size(const Package *package) {
    return package->types ? package->types->arena.size + package->types->bodies_size : 0;
}

size_t check_bodies_size(const Package *package) {
    return package->types ? package->types->bodies_size : 0;
}

void check_drop_package(Package *package) {
    Generation *generation = package->types;
    if (!generation)
        return;
    Map *decls = &generation->decls;
    for (MapEntry *entry = map_next(decls, NULL); entry; entry = map_next(decls, entry))
        generation_free_body((GoDecl *)entry->key);
    map_free(decls);
    map_free(&generation->scope);
    map_free(&generation->test_scope);
    map_free(&generation->imports);
    arena_free(&generation->arena);
    free(generation);
    package->types = NULL;
}
