// Reporting cycles among declarations and among initialisers. Each strongly connected component
// gets one error, at its first member in the source, however the members were reached.
#include <string.h>

#include "go/load/interruption.h"
#include "go/types/checker/generation.h"

typedef struct Visit {
    Object *object;
    struct Visit *below; // on the stack
    uint32_t number;
    uint32_t lowest; // number that it reaches
    bool is_on_stack;
    bool reaches_itself;
} Visit;

typedef struct CycleSearch {
    GoFile *file;
    Arena *arena;
    GoErrors *errors;
    bool is_initialization;
    Arena scratch;
    Map visits;
    Visit *top;
} CycleSearch;

Objects object_mentions(Object *object) {
    GoDecl *decl = object->place.decl;
    if (!decl->checked && work_is_abandoned(decl))
        return (Objects){0};
    return body_of(decl)->mentions[decl_name_index(decl, object->place.offset)];
}

static bool is_value(const Object *object) {
    return object->kind == OBJECT_VAR || object->kind == OBJECT_CONST;
}

static Objects successors(const CycleSearch *search, Object *object) {
    return search->is_initialization ? object_mentions(object) : declared_of(object)->needs;
}

// Appends the way from `from` to `goal`, backwards.
static bool find_way(CycleSearch *search, Map *seen, Object *from, Object *goal, Objects *way) {
    Objects next = successors(search, from);
    for (uint32_t i = 0; i < next.count; i++) {
        Object *step = next.items[i];
        if (map_get(seen, step))
            continue;
        map_put(seen, step, step);
        if (step == goal || find_way(search, seen, step, goal, way)) {
            arena_push(&search->scratch, way, step);
            return true;
        }
    }
    return false;
}

static void describe_cycle(Buffer *out, CycleSearch *search, Object *first) {
    enum {
        STEP_LIMIT = 20
    };
    Objects way = {0};
    find_way(search, &(Map){.arena = &search->scratch}, first, first, &way);
    bool is_type = first->kind == OBJECT_TYPE;
    if (way.count <= 1) {
        buffer_printf(out, "%s: %s refers to itself",
                      is_type ? "invalid recursive type" : "initialization cycle", first->name);
        return;
    }
    const char *problem = is_type ? "invalid recursive type" : "invalid cycle in declaration of";
    buffer_printf(out, "%s %s", search->is_initialization ? "initialization cycle for" : problem,
                  first->name);
    const Object *from = first;
    for (int step = 0; way.count > 0 && step < STEP_LIMIT; step++) {
        const Object *to = array_pop(&way);
        buffer_printf(out, "\n\t%s refers to %s", from->name, to->name);
        from = to;
    }
}

static void report(CycleSearch *search, Object *first) {
    const GoDecl *decl = first->place.decl;
    if (decl->file != search->file)
        return;
    Buffer message = {0};
    describe_cycle(&message, search, first);
    uint32_t start = decl->span.start + first->place.offset;
    GoError error = {{start, start + (uint32_t)strlen(first->name)},
                     buffer_finish(&message, search->arena)};
    arena_push(search->arena, search->errors, error);
}

// Functions may call each other, and a cycle without a type is left to initialisation.
static void pop_component(CycleSearch *search, const Visit *root) {
    bool is_cycle = search->top != root || root->reaches_itself;
    bool has_type = false;
    Object *first = NULL;
    for (const Visit *stop = root->below; search->top != stop; search->top = search->top->below) {
        Object *object = search->top->object;
        search->top->is_on_stack = false;
        has_type |= object->kind == OBJECT_TYPE;
        if ((is_value(object) || !search->is_initialization) &&
            (!first || declared_of(object)->order < declared_of(first)->order))
            first = object;
    }
    if (is_cycle && first && (search->is_initialization || has_type))
        report(search, first);
}

static Visit *visit_object(CycleSearch *search, Object *object) {
    Visit *visit = map_get(&search->visits, object);
    if (visit)
        return visit;
    visit = arena_new(&search->scratch, Visit);
    *visit = (Visit){object, search->top, search->visits.count, search->visits.count, true, false};
    map_put(&search->visits, object, visit);
    search->top = visit;
    Objects next = successors(search, object);
    for (uint32_t i = 0; i < next.count; i++) {
        const Visit *other = visit_object(search, next.items[i]);
        visit->reaches_itself |= other == visit;
        if (other->is_on_stack && other->lowest < visit->lowest)
            visit->lowest = other->lowest;
    }
    if (visit->lowest == visit->number)
        pop_component(search, visit);
    return visit;
}

static void search_file(CycleSearch search) {
    for (uint32_t i = 0; i < search.file->decls.count; i++) {
        Objects objects = decl_objects(search.file->decls.items[i]);
        for (uint32_t j = 0; j < objects.count; j++) {
            Object *object = objects.items[j];
            if (search.is_initialization ? is_value(object) : object->is_cyclic)
                visit_object(&search, object);
        }
    }
    map_free(&search.visits);
    arena_free(&search.scratch);
}

void file_cycle_errors(GoFile *file, Arena *arena, GoErrors *errors) {
    search_file((CycleSearch){file, arena, errors, .is_initialization = false});
    search_file((CycleSearch){file, arena, errors, .is_initialization = true});
}
