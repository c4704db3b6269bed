// From an interface to the types that implement it and back, as a jump and as a hierarchy; and
// between functions and function types.
#include "go/features/providers.h"
#include "go/results/describe.h"
#include "go/search/relatives.h"
#include "go/search/signatures.h"
#include "go/types/algebra.h"

// The predeclared `error` is in no package, so the search does not meet it.
static void add_error(Request *request, const Occurrence *subject, Type *type, Relatives relatives,
                      Locations *result) {
    Type *error = type_error();
    Object *found = error->named.object;
    if (object_is_method(subject->object))
        found = type_lookup(NULL, error, false, NULL, subject->object->name).object;
    if (!found || type == error ||
        !(relatives == RELATIVES_IMPLEMENTED ? type_may_implement(type, error)
                                             : type_may_implement(error, type)))
        return;
    Location location =
        place_location(object_shown_place(found, occurrence_file(subject)), found->name);
    if (location.path)
        arena_push(request->arena, result, location);
}

static void add_relatives(Request *request, const Occurrence *subject, Relatives relatives,
                          Locations *result) {
    Type *type = type_of_subject(request->arena, subject);
    if (!type || (relatives == RELATIVES_IMPLEMENTING && !type_is_interface(type)) ||
        (type->kind != TYPE_NAMED && type->kind != TYPE_STRUCT && type->kind != TYPE_INTERFACE))
        return;
    add_error(request, subject, type, relatives, result);
    relatives_find(request, subject, relatives, result);
}

static void find_implementation(Request *request, uint32_t offset, Locations *result) {
    GoFile *file = go_request_file(request);
    Occurrence subject = {0};
    bool is_name = occurrence_at(request->arena, file, offset, &subject);
    bool is_at_end = is_name && occurrence_location(&subject).span.end == offset;
    if (((!is_name || is_at_end) && signature_relatives(request, file, offset, result)) || !is_name)
        return;
    Type *type = type_of_subject(request->arena, &subject);
    if (type)
        add_relatives(request, &subject,
                      type_is_interface(type) ? RELATIVES_IMPLEMENTING : RELATIVES_IMPLEMENTED,
                      result);
}

static void add_type_symbol(Request *request, Object *object, GoFile *from, Symbols *result) {
    Type *type = object_type(object);
    Object *name = type->kind == TYPE_NAMED ? type->named.object : NULL;
    Location location =
        name ? place_location(object_shown_place(name, from), name->name) : (Location){0};
    if (!location.path)
        return;
    TypeKind kind = type_underlying(type)->kind;
    Symbol symbol = {.name = name->name,
                     .detail = name->package ? name->package->path : "builtin",
                     .kind = kind == TYPE_STRUCT ? SYMBOL_STRUCT : SYMBOL_TYPE,
                     .path = location.path,
                     .span = location.span,
                     .name_span = location.span};
    if (kind == TYPE_INTERFACE)
        symbol.kind = SYMBOL_INTERFACE;
    arena_push(request->arena, result, symbol);
}

static bool type_at(Request *request, uint32_t offset, Occurrence *subject) {
    return occurrence_at_request(request, offset, subject) && subject->object->kind == OBJECT_TYPE;
}

static void prepare_types(Request *request, uint32_t offset, Symbols *result) {
    Occurrence subject = {0};
    if (type_at(request, offset, &subject))
        add_type_symbol(request, subject.object, occurrence_file(&subject), result);
}

static void find_types(Request *request, uint32_t offset, Relatives relatives, Symbols *result) {
    Occurrence occurrence = {0};
    Locations found = {0};
    if (type_at(request, offset, &occurrence))
        add_relatives(request, &occurrence, relatives, &found);
    for (uint32_t i = 0; i < found.count && !request_stopped(request); i++) {
        GoFile *file = session_file(go_session(request), found.items[i].path);
        if (occurrence_at(request->arena, file, found.items[i].span.start, &occurrence))
            add_type_symbol(request, occurrence.object, file, result);
    }
}

static void find_supertypes(Request *request, uint32_t offset, Symbols *result) {
    find_types(request, offset, RELATIVES_IMPLEMENTED, result);
}

static void find_subtypes(Request *request, uint32_t offset, Symbols *result) {
    find_types(request, offset, RELATIVES_IMPLEMENTING, result);
}

const Provider go_implementation_provider = {
    .everyday = true,
    .implementation = find_implementation,
    .prepare_types = prepare_types,
    .supertypes = find_supertypes,
    .subtypes = find_subtypes,
};
