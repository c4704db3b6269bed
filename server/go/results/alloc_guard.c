#include "go/results/alloc_guard.h"

#include "base/os/path.h"
#include "go/results/alloc_words.h"
#include "go/syntax/positions.h"

static AllocFilter filter_of(Arena *arena, const Guard *guard) {
    AllocFilter filter = {KNOWN_ALLOC_CLASSES, ON_ERROR_PATH, ignores_create(arena)};
    if (guard->exceptions & EXCEPT_ERRORS)
        filter.least = ON_NORMAL_PATH;
    if (guard->exceptions & EXCEPT_GROWTH)
        filter.classes &= ~(1U << ALLOC_GROWTH);
    if (guard->exceptions & EXCEPT_WAITING)
        filter.classes &= ~(1U << ALLOC_WAITING);
    return filter;
}

// The exception that would accept the path, if there is one.
static const char *way_out(AllocSteps path) {
    for (uint32_t i = 0; i < path.count; i++)
        if (path.items[i].step->path == ON_ERROR_PATH)
            return "; except=errors would accept that";
    AllocClass class = array_last(&path).effect.class;
    if (class == ALLOC_GROWTH || class == ALLOC_WAITING)
        return class == ALLOC_GROWTH ? "; except=growth would accept that"
                                     : "; except=waiting would accept that";
    return "";
}

static const char *describe(AllocQuery *query, const Decision *decision, AllocSteps path) {
    Arena *arena = alloc_arena(query);
    const Package *viewer = decision->decl->file->package;
    const AllocStep *last = &array_last(&path);
    Excerpt at = last->step->position.at;
    FilePlace place = physical_place(at.decl->file, at.decl->span.start + at.anchor);
    const char *name = decision_name(arena, decision);
    if (at.decl != decision->decl)
        name = arena_printf(arena, "%s reaches %s, which", name,
                            declared_name(arena, at.decl, viewer));
    return arena_printf(arena, "%s %s (%s:%u)%s", name,
                        alloc_step_words(query, last, viewer).message, path_base(place.path),
                        place.line, way_out(path));
}

AllocBreach alloc_guard_check(AllocQuery *query, const Guard *guard, const Decision *decision) {
    Arena *arena = alloc_arena(query);
    AllocVerdict verdict = alloc_verdict(query, decision);
    AllocBreach breach = {.doubt = verdict.doubt, .is_estimate = verdict.caveat != NULL};
    if (!breach.doubt && verdict.caveat)
        breach.doubt = arena_printf(arena, "it holds only by an estimate, as %s", verdict.caveat);
    if (verdict.allocates <= ALLOCATES_ON_PANIC)
        return breach;
    AllocSteps steps = alloc_steps(query, decision);
    AllocFilter filter = filter_of(arena, guard);
    AllocSteps path = alloc_shortest_path(query, steps, &filter);
    filter.classes = 1 << ALLOC_UNKNOWN;
    path = path.count > 0 ? path : alloc_shortest_path(query, steps, &filter);
    if (path.count > 0) {
        breach.what = describe(query, decision, path);
        breach.path = alloc_path_lines(query, path, decision->decl->file->package);
    }
    return breach;
}
