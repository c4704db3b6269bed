// References across the workspace, and highlights within the file.
#include "go/features/providers.h"
#include "go/search/uses.h"

static void find_references(Request *request, uint32_t offset, bool with_declaration,
                            Locations *result) {
    Occurrence occurrence = {0};
    if (!occurrence_at_request(request, offset, &occurrence))
        return;
    // The name in `struct{ T }` declares a field, besides using the type.
    Object field = {.is_field = true,
                    .name = occurrence.object->name,
                    .place = {occurrence.checked->decl, occurrence.name->node->span.start}};
    if (name_is_embedded(occurrence.name))
        occurrence.object = &field;
    UseQuery query = use_query(request->arena, &occurrence);
    query.follows_interfaces = object_is_method(occurrence.object);
    Uses uses = {0};
    if (!uses_find(request, go_session(request), &query, &uses))
        return;
    if (with_declaration && query.targets.items[0].path)
        arena_push(request->arena, result, query.targets.items[0]);
    for (uint32_t i = 0; i < uses.all.count; i++)
        arena_push(request->arena, result, uses.all.items[i]);
}

static bool list_holds(AstList list, const Ast *node) {
    for (uint32_t i = 0; i < list.count; i++)
        if (list.items[i] == node)
            return true;
    return false;
}

static bool is_assigned(const Ancestry *name, const Object *object) {
    const Ancestry *operand = name_with_operand(name);
    while (operand->parent->node->kind == AST_PAREN)
        operand = operand->parent;
    const Ast *statement = operand->parent->node;
    switch (statement->kind) {
    case AST_ASSIGN:
        return list_holds(statement->assign.left, operand->node);
    case AST_RANGE:
        return list_holds(statement->range.variables, operand->node);
    case AST_INC_DEC:
        return true;
    case AST_KEY_VALUE:
        return object->is_field && statement->pair.left == name->node;
    default:
        return false;
    }
}

// The assignments to one name in one declaration, found in a single walk.
typedef struct Writes {
    const CheckedDecl *checked;
    Map places; // a set of addresses in the file's text
} Writes;

static void note_write(void *context, const Ancestry *name) {
    Writes *writes = context;
    const Object *object = fact_of(writes->checked, name->node)->object;
    if (object && is_assigned(name, object))
        map_put(&writes->places, go_decl_text(writes->checked->decl, name->node->span).data,
                writes);
}

static bool is_written_at(Writes *writes, GoFile *file, Span span) {
    GoDecl *decl = go_file_decl_at(file, span.start);
    if (decl && (!writes->checked || writes->checked->decl != decl)) {
        writes->checked = check_decl(decl);
        Name name = name_intern(text_slice(file->text, span.start, span.end));
        names_each(writes->checked->root, name, note_write, writes);
    }
    return map_get(&writes->places, file->text.data + span.start);
}

static void find_highlights(Request *request, uint32_t offset, Highlights *result) {
    Occurrence occurrence = {0};
    if (!occurrence_at_request(request, offset, &occurrence))
        return;
    GoFile *file = occurrence_file(&occurrence);
    UseQuery query = use_query(request->arena, &occurrence);
    if (query.reach > REACH_FILE)
        query.reach = REACH_FILE;
    bool is_variable = occurrence.object->kind == OBJECT_VAR;
    Location declaration = query.targets.items[0];
    if (declaration.path == file->path)
        arena_push(request->arena, result, ((Highlight){declaration.span, is_variable}));
    Uses uses = {0};
    if (!uses_find(request, go_session(request), &query, &uses))
        return;
    Writes writes = {.places.arena = request->arena};
    for (uint32_t i = 0; i < uses.all.count; i++) {
        Span span = uses.all.items[i].span;
        bool is_write = is_variable && is_written_at(&writes, file, span);
        arena_push(request->arena, result, ((Highlight){span, is_write}));
    }
}

const Provider go_references_provider = {
    .everyday = true,
    .references = find_references,
    .highlights = find_highlights,
};
