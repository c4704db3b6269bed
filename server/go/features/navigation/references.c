// References across the workspace.
#include "go/features/providers.h"
#include "go/search/mention.h"
#include "go/search/uses.h"

static void add_imports_of(Request *request, Package *importer, Name path, Locations *result) {
    GoFiles files = {0};
    package_all_files(importer, true, &files);
    for (uint32_t i = 0; i < files.count; i++) {
        const GoFile *file = files.items[i];
        for (uint32_t j = 0; j < file->imports.count; j++) {
            const GoImport *import = &file->imports.items[j];
            if (import->path == path)
                arena_push(request->arena, result,
                           ((Location){file->path, go_file_span(import->decl, import->span)}));
        }
    }
    array_free(&files);
}

// A package is declared by the clause of each of its files, and used by its imports.
static void add_package(Request *request, Package *package, bool with_clauses, Locations *result) {
    GoFiles files = {0};
    package_all_files(package, true, &files);
    for (uint32_t i = 0; with_clauses && i < files.count; i++)
        if (files.items[i]->package == package)
            arena_push(request->arena, result,
                       ((Location){files.items[i]->path, files.items[i]->package_name_span}));
    array_free(&files);
    Packages importers = {0};
    workspace_importers(package, false, &importers);
    array_push(&importers, package);
    for (uint32_t i = 0; !package->tested && i < importers.count && !request_stopped(request);
         i++) {
        add_imports_of(request, importers.items[i], package->path, result);
        session_trim(go_session(request));
    }
    array_free(&importers);
    locations_sort(result);
}

static void find_references(Request *request, uint32_t offset, bool with_declaration,
                            Locations *result) {
    GoFile *file = go_request_file(request);
    if (package_clause_at(file, offset)) {
        add_package(request, file->package, with_declaration, result);
        return;
    }
    Object *object = denotation_at(request->arena, file, offset).object;
    if (!object)
        return;
    // The name in `struct{ T }` declares a field, besides using the type.
    Object field = {.is_field = true, .name = object->name};
    Occurrence occurrence = {0};
    if (occurrence_at(request->arena, file, offset, &occurrence) &&
        name_is_embedded(occurrence.name)) {
        field.place = (Place){occurrence.checked->decl, occurrence.name->node->span.start};
        object = &field;
    }
    UseQuery query = use_query_of(request->arena, object, file);
    query.follows_interfaces = object_is_method(object);
    Uses uses = {0};
    if (!uses_find(request, go_session(request), &query, &uses))
        return;
    if (with_declaration && query.targets.items[0].path)
        arena_push(request->arena, result, query.targets.items[0]);
    for (uint32_t i = 0; i < uses.all.count; i++)
        arena_push(request->arena, result, uses.all.items[i]);
}

const Provider go_references_provider = {.everyday = true, .references = find_references};
