#include "go/results/reach.h"

#include "base/map.h"
#include "go/load/workspace.h"
#include "go/results/decision.h"

enum {
    PACKAGE_SIZE_LIMIT = 512 << 10, // bytes of source
    CALLEE_LIMIT = 200              // direct or not
};

static bool is_large(const Package *package) {
    size_t size = 0;
    for (uint32_t i = 0; i < package->files.count; i++)
        size += package->files.items[i]->text.size;
    return size > PACKAGE_SIZE_LIMIT;
}

bool escapes_are_within_reach(GoDecl *decl, Reach reach) {
    if (is_large(decl->file->package))
        return false;
    Arena arena = {0};
    bool is_estimate = false;
    Units pending = decision_units(&arena, decl, &is_estimate);
    Map seen = {.arena = &arena};
    for (uint32_t i = 0; i < pending.count && seen.count <= CALLEE_LIMIT; i++) {
        Unit *unit = pending.items[i];
        if (!map_get(&seen, unit) &&
            (reach == REACH_ALL || package_is_editable(unit_decl(unit)->file->package))) {
            map_put(&seen, unit, unit);
            inline_callees(unit, &arena, &pending);
        }
    }
    bool is_within = seen.count <= CALLEE_LIMIT;
    arena_free(&arena);
    return is_within;
}

typedef struct Attempt {
    Request *request;
    uint32_t effort;
} Attempt;

static bool gives_up(Request *brief) {
    Attempt *attempt = brief->owner;
    if (attempt->effort == 0)
        return true;
    attempt->effort--;
    return request_stopped(attempt->request);
}

bool allocations_within(Arena *arena, GoDecl *decl, Request *request, uint32_t *effort,
                        Allocations *allocations) {
    Attempt attempt = {request, *effort};
    Request brief = {.arena = arena, .should_stop = gives_up, .owner = &attempt};
    bool is_ready = allocations_of(arena, decl, &brief, allocations);
    *effort = attempt.effort;
    return is_ready;
}

bool allocations_if_ready(Arena *arena, GoDecl *decl, Request *request, uint32_t *effort,
                          Allocations *allocations) {
    if (!request || !request->may_defer)
        return allocations_of(arena, decl, request, allocations);
    return allocations_within(arena, decl, request, effort, allocations) || !request_defer(request);
}
