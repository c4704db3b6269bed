// From an interface to the types that implement it, and back.
#include "go/features/providers.h"
#include "go/search/relatives.h"
#include "go/types/algebra.h"

static void find_implementation(Request *request, uint32_t offset, Locations *result) {
    Occurrence subject = {0};
    if (!occurrence_at_request(request, offset, &subject))
        return;
    Type *type = type_of_subject(request->arena, &subject);
    if (type && type_is_interface(type))
        relatives_find(request, &subject, RELATIVES_IMPLEMENTING, result);
    else if (type && (type->kind == TYPE_NAMED || type->kind == TYPE_STRUCT))
        relatives_find(request, &subject, RELATIVES_IMPLEMENTED, result);
}

const Provider go_implementation_provider = {
    .everyday = true,
    .implementation = find_implementation,
};
