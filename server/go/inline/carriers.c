#include "go/inline/carriers.h"

#include <ctype.h>
#include <string.h>

#include "go/ir/method.h"

typedef struct Carriers {
    Objects imported;
    bool has_offered;
    Objects offered; // to importers: those, and the package's own that have exported names
} Carriers;

void add_imports(Package *package, GoFiles files, Map *seen, Packages *imports) {
    for (uint32_t i = 0; i < files.count; i++) {
        for (uint32_t j = 0; j < files.items[i]->imports.count; j++) {
            Package *imported = package_import(package, files.items[i]->imports.items[j].path);
            if (!imported->error && !map_get(seen, imported))
                array_push(imports, imported);
            map_put(seen, imported, imported);
        }
    }
}

static bool is_name_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

void find_declarations(const Package *package, Name name, Declarations *found) {
    for (uint32_t i = 0; i < package->files.count; i++) {
        const GoFile *file = package->files.items[i];
        Text rest = file->text;
        for (const char *at; (at = text_find(rest, text_of(name)));) {
            uint32_t offset = (uint32_t)(at - file->text.data);
            bool is_word = !(offset && is_name_byte(at[-1])) && !is_name_byte(at[strlen(name)]);
            GoDecl *decl = is_word ? go_file_decl_at(file, offset) : NULL;
            if (decl)
                array_push(found, decl);
            uint32_t next = decl && decl->span.end > offset ? decl->span.end : offset + 1;
            rest = text_slice(file->text, next, file->text.size);
        }
    }
}

typedef struct Search {
    const CheckedDecl *checked;
    const Object *wanted;
    bool is_found;
} Search;

static void find_mention(void *context, const Ast *node) {
    Search *search = context;
    Object *object = fact_of(search->checked, node)->object;
    if (object && object->kind == OBJECT_FUNC && object->name == search->wanted->name) {
        const GoDecl *decl = method_origin(object)->place.decl;
        bool may_devirtualize = !decl || decl->kind != DECL_FUNC;
        search->is_found |= decl == search->wanted->place.decl ||
                            (may_devirtualize && search->wanted->place.decl->receiver);
    }
    if (!search->is_found)
        ast_each_child(node, find_mention, search);
}

bool mentions(GoDecl *decl, const Object *function) {
    if (decl->kind != DECL_FUNC && decl->kind != DECL_VAR)
        return false;
    Search search = {check_decl(decl), function, false};
    find_mention(&search, search.checked->root);
    return search.is_found;
}

static bool carries(GoDecl *decl, const Object *carrier) {
    if (!mentions(decl, carrier))
        return false;
    Unit *unit = unit_of_function(decl);
    return !unit || callee_total(routine_at((RoutineId){unit, 0})).status == COST_WITHIN_BUDGET;
}

static void add_once(Arena *arena, Map *seen, Objects *functions, Object *function) {
    if (!map_get(seen, function))
        arena_push(arena, functions, function);
    map_put(seen, function, function);
}

static Carriers *carriers_of(Package *package, Unit *callee);

static Objects offered_carriers(Package *package, Unit *callee) {
    Carriers *carriers = carriers_of(package, callee);
    if (carriers->has_offered)
        return carriers->offered;
    carriers->has_offered = true;
    Arena *arena = &compilation_of(package)->epoch.arena;
    Map seen = {0};
    Objects all = {0};
    if (package == unit_package(callee))
        add_once(NULL, &seen, &all, callee->symbol.function);
    for (uint32_t i = 0; i < carriers->imported.count; i++)
        add_once(NULL, &seen, &all, carriers->imported.items[i]);
    for (uint32_t i = 0; i < all.count; i++) {
        Object *carrier = all.items[i];
        Declarations candidates = {0};
        find_declarations(package, carrier->name, &candidates);
        for (uint32_t j = 0; j < candidates.count; j++) {
            Object *function = declared_function(candidates.items[j]);
            if (function && !map_get(&seen, function) && carries(candidates.items[j], carrier))
                add_once(NULL, &seen, &all, function);
        }
        array_free(&candidates);
        // A function can be named only by an importer, but a method by anyone who gets a value.
        if (name_is_exported(carrier->name) &&
            (carrier->package == package || carrier->place.decl->receiver))
            arena_push(arena, &carriers->offered, carrier);
    }
    array_free(&all);
    map_free(&seen);
    return carriers->offered;
}

static Carriers *carriers_of(Package *package, Unit *callee) {
    Epoch *epoch = &compilation_of(package)->epoch;
    Carriers *carriers = map_get(&epoch->carriers, callee);
    if (carriers)
        return carriers;
    carriers = arena_new(&epoch->arena, Carriers);
    epoch->carriers.arena = &epoch->arena;
    map_put(&epoch->carriers, callee, carriers);
    Package *home = unit_package(callee);
    note_use(package, home);
    // The standard library imports nothing but itself.
    if (package == home || (package->is_standard && !home->is_standard))
        return carriers;
    Map seen = {0};
    Packages imports = {0};
    add_imports(package, package->files, &seen, &imports);
    for (uint32_t i = 0; i < imports.count; i++) {
        note_use(package, imports.items[i]);
        Objects offered = offered_carriers(imports.items[i], callee);
        for (uint32_t j = 0; j < offered.count; j++)
            add_once(&epoch->arena, &seen, &carriers->imported, offered.items[j]);
    }
    array_free(&imports);
    map_free(&seen);
    return carriers;
}

Objects imported_carriers(Package *package, Unit *callee) {
    return carriers_of(package, callee)->imported;
}
