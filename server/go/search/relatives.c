#include "go/search/relatives.h"

#include "base/map.h"
#include "go/search/uses.h"
#include "go/types/algebra.h"

typedef struct RelativeSearch {
    Request *request;
    Relatives relatives;
    Location subject; // the name that was asked about; types do not outlast a trim
    Locations *result;
    Packages packages; // those of the workspace, then what they import
    Map is_listed;

    // For the package at hand.
    Type *type;
    const Object *method; // or NULL
} RelativeSearch;

Type *type_of_subject(Arena *arena, const Occurrence *subject) {
    if (object_is_method(subject->object))
        return member_owner(arena, subject->object);
    Type *type = object_type(subject->object);
    return type->kind == TYPE_POINTER ? type->element : type;
}

static void consider_type(RelativeSearch *search, Type *type) {
    Type *subject = search->type;
    if (type->kind != TYPE_NAMED ||
        (subject->kind == TYPE_NAMED && subject->named.origin == type->named.origin))
        return;
    bool is_related = search->relatives == RELATIVES_IMPLEMENTING
                          ? type_may_implement(type, subject)
                          : type_is_interface(type) && type_may_implement(subject, type);
    if (!is_related)
        return;
    const Object *method = search->method;
    const Object *found = method
                              ? type_lookup(NULL, type, true, method->package, method->name).object
                              : type->named.object;
    if (found && found->place.decl &&
        !(method && location_same_start(object_location(found), object_location(method))))
        arena_push(search->request->arena, search->result, object_location(found));
}

static void list_package(RelativeSearch *search, Package *package) {
    if (map_get(&search->is_listed, package))
        return;
    map_put(&search->is_listed, package, package);
    array_push(&search->packages, package);
}

static void consider_files(RelativeSearch *search, GoFiles files) {
    Array(GoDecl *) decls = {0};
    for (uint32_t i = 0; i < files.count; i++)
        for (uint32_t j = 0; j < files.items[i]->decls.count; j++)
            if (files.items[i]->decls.items[j]->kind == DECL_TYPE)
                array_push(&decls, files.items[i]->decls.items[j]);
    decls_parse(decls.items, decls.count);
    for (uint32_t i = 0; i < decls.count; i++) {
        Objects objects = decl_objects(decls.items[i]);
        for (uint32_t j = 0; j < objects.count; j++) {
            Type *type = object_type(objects.items[j]);
            if (!objects.items[j]->is_alias)
                consider_type(search, type);
        }
    }
    array_free(&decls);
}

typedef struct LocalSearch {
    RelativeSearch *search;
    const CheckedDecl *checked;
} LocalSearch;

static void consider_local(void *context, const Ast *node) {
    const LocalSearch *local = context;
    Object *object =
        node->kind == AST_TYPE_SPEC ? fact_of(local->checked, node->type_spec.name)->object : NULL;
    if (object && !object->is_alias)
        consider_type(local->search, object_type(object));
    ast_each_child(node, consider_local, context);
}

static void consider_bodies(RelativeSearch *search, GoFiles files) {
    for (uint32_t i = 0; i < files.count; i++) {
        for (uint32_t j = 0; j < files.items[i]->decls.count; j++) {
            GoDecl *decl = files.items[i]->decls.items[j];
            if (decl->kind != DECL_FUNC || !decl_has_word(decl, name_of("type")))
                continue;
            LocalSearch local = {search, check_decl(decl)};
            consider_local(&local, local.checked->root);
        }
    }
}

static void search_package(RelativeSearch *search, Package *package, bool is_own) {
    Arena *arena = search->request->arena;
    Occurrence subject = {0};
    if (!occurrence_at_location(arena, package->workspace, search->subject, &subject))
        return;
    search->type = type_of_subject(arena, &subject);
    search->method = object_is_method(subject.object) ? subject.object : NULL;
    GoFiles files = {0};
    package_all_files(package, is_own, &files);
    if (search->type)
        consider_files(search, files);
    if (search->type && package->directory == occurrence_file(&subject)->package->directory)
        consider_bodies(search, files);
    for (uint32_t i = 0; is_own && i < files.count; i++) {
        GoFile *file = files.items[i];
        for (uint32_t j = 0; j < file->imports.count; j++)
            list_package(search, package_import(file->package, file->imports.items[j].path));
    }
    array_free(&files);
}

bool relatives_find(Request *request, const Occurrence *subject, Relatives relatives,
                    Locations *result) {
    RelativeSearch search = {.request = request,
                             .relatives = relatives,
                             .subject = occurrence_location(subject),
                             .result = result};
    Session *session = go_session(request);
    Package *origin = occurrence_file(subject)->package;
    packages_searched_from(session, origin, &search.packages);
    for (uint32_t i = 0; i < search.packages.count; i++)
        map_put(&search.is_listed, search.packages.items[i], search.packages.items[i]);
    list_package(&search, package_home(origin));
    uint32_t own_count = search.packages.count;
    for (uint32_t i = 0; i < search.packages.count && !request_stopped(request); i++) {
        request_progress(request, "Finding implementations", i, search.packages.count);
        search_package(&search, search.packages.items[i], i < own_count);
        session_trim(session);
    }
    array_free(&search.packages);
    map_free(&search.is_listed);
    locations_sort(result);
    return !request_stopped(request);
}
