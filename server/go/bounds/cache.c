#include "go/bounds/cache.h"

#include "base/map.h"
#include "go/load/interruption.h"

typedef struct KeptBounds {
    Arena arena;
    Bounds bounds;
    uint64_t expansion; // its escape_expansion_serial
    uint32_t revision;  // of the bodies
} KeptBounds;

typedef struct BoundsCache {
    Map units; // to their KeptBounds
    size_t size;
} BoundsCache;

static KeptBounds *entry_of(Package *package, const Unit *unit) {
    if (!package->bounds)
        package->bounds = memory_allocate(sizeof *package->bounds);
    KeptBounds *kept = map_get(&package->bounds->units, unit);
    if (!kept) {
        kept = memory_allocate(sizeof *kept);
        map_put(&package->bounds->units, unit, kept);
    }
    return kept;
}

static const char *kept_text(Arena *arena, const char *text) {
    return text ? text_copy(arena, text_of(text)) : NULL;
}

static Bounds copy_of(Arena *arena, Bounds found) {
    Bounds copy = {.doubt = kept_text(arena, found.doubt),
                   .rests_on_escapes = found.rests_on_escapes};
    for (uint32_t i = 0; i < found.checks.count; i++) {
        BoundsCheck check = found.checks.items[i];
        check.reason.text = kept_text(arena, check.reason.text);
        arena_push(arena, &copy.checks, check);
    }
    return copy;
}

Bounds bounds_kept(Unit *unit) {
    Package *package = unit_package(unit);
    uint64_t expansion = escape_expansion_serial(unit);
    uint32_t revision = package->common->revisions.bodies;
    KeptBounds *kept = entry_of(package, unit);
    if (kept->expansion == expansion &&
        (!kept->bounds.rests_on_escapes || kept->revision == revision))
        return kept->bounds;
    Arena scratch = {0};
    Bounds found = bounds_analyse(&scratch, unit, true);
    package->bounds->size -= kept->arena.size;
    arena_free(&kept->arena);
    kept->bounds = copy_of(&kept->arena, found);
    kept->expansion = work_is_interrupted(package) ? 0 : expansion;
    kept->revision = revision;
    package->bounds->size += kept->arena.size;
    arena_free(&scratch);
    return kept->bounds;
}

void bounds_drop_package(Package *package) {
    BoundsCache *cache = package->bounds;
    if (!cache)
        return;
    for (MapEntry *entry = NULL; (entry = map_next(&cache->units, entry));) {
        arena_free(&((KeptBounds *)entry->value)->arena);
        free(entry->value);
    }
    map_free(&cache->units);
    free(cache);
    package->bounds = NULL;
}

size_t bounds_package_size(const Package *package) {
    return package->bounds ? package->bounds->size : 0;
}
