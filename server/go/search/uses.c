#include "go/search/uses.h"

#include "base/map.h"
#include "base/os/thread.h"
#include "go/load/inclusion.h"
#include "go/search/sift.h"
#include "go/session/state.h"
#include "go/types/algebra.h"

enum {
    SIFTED_AT_ONCE = 64, // packages; between two batches the request can be stopped
    WORTH_THREADS = 8    // declarations
};

typedef struct UseSearch {
    Request *request;
    Session *session;
    const UseQuery *query;
    Uses *uses;
    const Package *declaring; // that of the first target
    Package *home;            // the same, or the one that it tests
    const CheckedDecl *checked;
} UseSearch;

static Reach reach_of(const Object *object) {
    if (!object->place.decl || object->kind == OBJECT_PACKAGE)
        return REACH_FILE;
    if (!object->is_global && !object->is_field && object->kind != OBJECT_FUNC)
        return REACH_DECLARATION;
    return name_is_exported(object->name) ? REACH_WORKSPACE : REACH_PACKAGE;
}

UseQuery use_query(Arena *arena, const Occurrence *occurrence) {
    return use_query_of(arena, occurrence->object, occurrence_file(occurrence));
}

UseQuery use_query_of(Arena *arena, const Object *object, const GoFile *origin) {
    UseQuery query = {.name = object->name,
                      .origin = origin->path,
                      .reach = reach_of(object),
                      .is_member = object->is_field || object_is_method(object)};
    arena_push(arena, &query.targets, object_location(object));
    return query;
}

static void add_files(GoFiles *files, GoFiles more) {
    for (uint32_t i = 0; i < more.count; i++)
        array_push(files, more.items[i]);
}

void package_all_files(Package *package, bool with_tests, GoFiles *files) {
    package = package_read(package_home(package));
    add_files(files, package->files);
    if (!with_tests)
        return;
    const Package *external = package_load_tests(package);
    add_files(files, package->test_files);
    if (external)
        add_files(files, external->test_files);
}

void packages_searched_from(Session *session, const Package *origin, Packages *packages) {
    if (package_is_foreign(origin))
        workspace_packages(origin->workspace, packages);
    else
        session_packages(session, packages);
}

static void parse_one(void *decls, size_t index) {
    go_decl_tree(((GoDecl **)decls)[index]);
}

void decls_parse(GoDecl **decls, uint32_t count) {
    uint32_t unparsed = 0;
    for (uint32_t i = 0; i < count; i++)
        unparsed += !decls[i]->tree;
    if (unparsed >= WORTH_THREADS)
        thread_for_each(count, parse_one, (void *)decls);
}

bool use_query_targets(const UseQuery *query, Location declaration) {
    for (uint32_t i = 0; i < query->targets.count; i++)
        if (location_same_start(query->targets.items[i], declaration))
            return true;
    return false;
}

static bool stands_for(Type *type, Type *interface) {
    return type_is_interface(interface) && type_may_implement(type, interface);
}

// Outside the target's package, only the workspace's own named types count. Else a call of `Error`
// on any `error` would be a use of every type's Error method.
static bool is_related(const UseSearch *search, Type *type, Type *target_owner) {
    if (!type || !target_owner)
        return false;
    const Package *package = type->kind == TYPE_NAMED ? type->named.object->package : NULL;
    bool counts = search->checked->decl->file->package == search->declaring ||
                  (package && !type->named.local_index && package_is_editable(package));
    return counts && (stands_for(type, target_owner) || stands_for(target_owner, type));
}

// The type that a method is selected from, which may embed the one that declares it.
static Type *operand_type(const Occurrence *use) {
    const Ast *selector = name_with_operand(use->name)->node;
    Type *type =
        selector->kind == AST_SELECTOR ? fact_of(use->checked, selector->pair.left)->type : NULL;
    return type && type->kind == TYPE_POINTER ? type->element : type;
}

static bool corresponds(const UseSearch *search, const Occurrence *use) {
    Arena scratch = {0};
    Occurrence target = {0};
    Type *target_owner = occurrence_at_location(&scratch, occurrence_file(use)->package->workspace,
                                                search->query->targets.items[0], &target)
                             ? member_owner(&scratch, target.object)
                             : NULL;
    bool result = is_related(search, member_owner(&scratch, use->object), target_owner) ||
                  is_related(search, operand_type(use), target_owner);
    arena_free(&scratch);
    return result;
}

static void visit_name(void *context, const Ancestry *name) {
    UseSearch *search = context;
    const Fact *fact = fact_of(search->checked, name->node);
    if (!fact->object)
        return;
    Occurrence occurrence = {search->checked, name, fact->object};
    Location location = occurrence_location(&occurrence);
    Location declared = object_location(fact->object);
    if (location_same_start(location, declared))
        return;
    if (!use_query_targets(search->query, declared) &&
        !(search->query->follows_interfaces && object_is_method(fact->object) &&
          corresponds(search, &occurrence)))
        return;
    arena_push(search->request->arena, &search->uses->all, location);
    if (name_is_embedded(name))
        arena_push(search->request->arena, &search->uses->embedded, location);
}

static void search_decl(UseSearch *search, GoDecl *decl) {
    bool was_checked = decl->checked != NULL;
    search->checked = check_decl(decl);
    names_each(search->checked->root, search->query->name, visit_name, search);
    GoErrors errors = go_decl_tree(decl)->errors;
    if (errors.count)
        search->uses->broken = (Location){decl->file->path, go_file_span(decl, errors.items->span)};
    if (!was_checked && decl->kind == DECL_FUNC) {
        check_drop_body(decl);
        go_decl_drop_tree(decl);
    }
}

static bool search_files(UseSearch *search, GoFiles files) {
    Array(GoDecl *) decls = {0};
    for (uint32_t i = 0; i < files.count; i++)
        for (uint32_t j = 0; j < files.items[i]->decls.count; j++)
            if (decl_has_word(files.items[i]->decls.items[j], search->query->name))
                array_push(&decls, files.items[i]->decls.items[j]);
    decls_parse(decls.items, decls.count);
    for (uint32_t i = 0; i < decls.count && !request_stopped(search->request); i++)
        search_decl(search, decls.items[i]);
    array_free(&decls);
    return !request_stopped(search->request);
}

static bool search_sifted(UseSearch *search, const Sifted *sifted) {
    for (uint32_t i = 0; i < sifted->certain.count; i++)
        arena_push(search->request->arena, &search->uses->all, sifted->certain.items[i]);
    if (sifted->unsure.count == 0)
        return true;
    GoFiles files = {0};
    for (uint32_t i = 0; i < sifted->unsure.count; i++) {
        GoFile *file = workspace_file(sifted->package->workspace, sifted->unsure.items[i]);
        if (file)
            array_push(&files, file);
    }
    bool is_done = search_files(search, files);
    array_free(&files);
    session_trim(search->session);
    return is_done;
}

static bool search_batch(UseSearch *search, Package **packages, uint32_t count) {
    const GoState *state = search->request->state;
    Sieve sieve = {session_overlays(search->session), search->query->name,
                   search->query->is_member ? NULL : package_read(search->home), state->words};
    Sifted batch[SIFTED_AT_ONCE] = {0};
    for (uint32_t i = 0; i < count; i++)
        batch[i].package = packages[i];
    sift_packages(&sieve, batch, count);
    bool is_done = true;
    for (uint32_t i = 0; i < count; i++) {
        is_done = is_done && search_sifted(search, &batch[i]);
        sifted_free(&batch[i]);
    }
    return is_done && !request_stopped(search->request);
}

// A field can only be reached through imports. A method may be called through an interface.
static void find_candidates(const UseSearch *search, Packages *packages) {
    const UseQuery *query = search->query;
    bool needs_import = query->is_member && !query->follows_interfaces && query->targets.count == 1;
    Map importers = {0};
    if (needs_import)
        workspace_importers(search->home, true, packages);
    for (uint32_t i = 0; i < packages->count; i++)
        map_put(&importers, packages->items[i], packages->items[i]);
    packages->count = 0;
    packages_searched_from(search->session, search->home, packages);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < packages->count; i++) {
        Package *package = packages->items[i];
        if (package->directory != search->home->directory &&
            (!needs_import || package->workspace != search->home->workspace ||
             map_get(&importers, package)))
            packages->items[kept++] = package;
    }
    packages->count = kept;
    map_free(&importers);
}

static bool search_workspace(UseSearch *search) {
    Packages packages = {0};
    find_candidates(search, &packages);
    bool is_done = true;
    for (uint32_t i = 0; i < packages.count && is_done; i += SIFTED_AT_ONCE) {
        request_progress(search->request, "Finding references", i, packages.count);
        uint32_t rest = packages.count - i;
        is_done =
            search_batch(search, packages.items + i, rest < SIFTED_AT_ONCE ? rest : SIFTED_AT_ONCE);
    }
    array_free(&packages);
    return is_done;
}

static bool search_near(UseSearch *search, GoFile *origin) {
    const UseQuery *query = search->query;
    if (query->reach == REACH_DECLARATION) {
        GoDecl *decl = go_file_decl_at(origin, query->targets.items[0].span.start);
        if (decl)
            search_decl(search, decl);
        return true;
    }
    GoFiles files = {0};
    if (query->reach >= REACH_PACKAGE)
        package_all_files(search->home, package_is_editable(search->home), &files);
    // It may lie outside the workspace, or be excluded from its package.
    array_push(&files, origin);
    bool is_done = search_files(search, files);
    array_free(&files);
    return is_done;
}

bool uses_find(Request *request, Session *session, const UseQuery *query, Uses *uses) {
    GoFile *origin = session_file(session, query->origin);
    Name path = query->targets.items[0].path;
    GoFile *home = origin && path ? workspace_file(origin->package->workspace, path) : origin;
    if (!home)
        return true;
    UseSearch search = {request, session, query, uses, home->package, package_home(home->package),
                        NULL};
    // No other package sees what a test declares, but its methods may stand for others.
    bool goes_far = query->reach == REACH_WORKSPACE && (!home->is_test || query->is_member);
    bool is_done = search_near(&search, origin) && (!goes_far || search_workspace(&search));
    locations_sort(&uses->all);
    locations_sort(&uses->embedded);
    return is_done;
}
