#include "go/types/visits.h"

#include "go/types/algebra_internal.h"

enum {
    MOST_INSTANCES_OF_ONE = 200
};

static bool is_new_instance(TypeVisits *visits, Type *instance) {
    Types *known = map_get(&visits->instances, instance->named.origin);
    if (!known) {
        known = arena_new(&visits->arena, Types);
        map_put(&visits->instances, instance->named.origin, known);
    }
    for (uint32_t i = 0; i < known->count; i++)
        if (type_identical(known->items[i], instance))
            return false;
    arena_push(&visits->arena, known, instance);
    visits->is_cut_short = known->count > MOST_INSTANCES_OF_ONE;
    return !visits->is_cut_short;
}

bool type_visit(TypeVisits *visits, Type *type) {
    if (visits->is_cut_short || map_get(&visits->met, type))
        return false;
    map_put(&visits->met, type, type);
    return !type_is_instance(type) || is_new_instance(visits, type);
}

void type_visits_free(TypeVisits *visits) {
    map_free(&visits->met);
    map_free(&visits->instances);
    arena_free(&visits->arena);
}
