#include "go/escape/cache.h"

#include "go/escape/solution.h"
#include "go/inline/late.h"
#include "go/types/loans.h"

typedef struct EscapeCache {
    Map units;   // to their UnitGraphs
    size_t size; // of the graphs and their solutions
} EscapeCache;

static EscapeCache *cache_of(Package *package) {
    if (!package->escapes)
        package->escapes = memory_allocate(sizeof *package->escapes);
    return package->escapes;
}

Query cache_begin_query(const Unit *unit, const Interrupt *interrupt) {
    Revisions *revisions = &unit_package(unit)->common->revisions;
    return (Query){
        .id = (uint32_t)++revisions->serial,
        .revision = revisions->bodies,
        .package = unit_package(unit),
        .interrupt = interrupt,
    };
}

// What the edited package imports cannot depend on it, which spares most checks while one types.
bool cache_is_current(const Query *query, const UnitGraphs *graphs, uint32_t revision) {
    const Revisions *revisions = &query->package->common->revisions;
    return revision == query->revision ||
           (query->package == revisions->edited && graphs->package != revisions->edited &&
            revision >= revisions->quiet);
}

void graph_release_solution(Graph *graph) {
    Solution *solution = graph->solution;
    if (solution && --solution->users == 0) {
        graph->owner->package->escapes->size -= solution->arena.size;
        arena_free(&solution->arena);
        free(solution);
    }
    graph->solution = NULL;
}

void graphs_free(UnitGraphs *graphs) {
    for (uint32_t i = 0; i < graphs->graphs.count; i++)
        graph_release_solution(graphs->graphs.items[i]);
    arena_free(&graphs->arena);
    free(graphs);
}

void cache_count_solution(const Graph *graph) {
    cache_of(graph->owner->package)->size += graph->solution->arena.size;
}

size_t escape_package_size(const Package *package) {
    return package->escapes ? package->escapes->size : 0;
}

void escape_drop_package(Package *package) {
    EscapeCache *cache = package->escapes;
    if (!cache)
        return;
    for (MapEntry *entry = map_next(&cache->units, NULL); entry;
         entry = map_next(&cache->units, entry))
        graphs_free(entry->value);
    map_free(&cache->units);
    free(cache);
    package->escapes = NULL;
}

static Map *units_beside(const Unit *unit) {
    return &cache_of(unit_package(unit))->units;
}

Graph *cache_graph(GraphName name) {
    const UnitGraphs *graphs = map_get(units_beside(name.unit), name.unit);
    return graphs && name.index < graphs->graphs.count ? graphs->graphs.items[name.index] : NULL;
}

static bool still_hold(const UnitGraphs *graphs) {
    return graphs->version == unit_version(graphs->unit) &&
           (graphs->epoch == inline_epoch(graphs->package) || graphs_premises_hold(graphs));
}

static void find_lost_bodies(const UnitGraphs *graphs) {
    for (uint32_t i = 0; i < graphs->graphs.count; i++) {
        const Graph *graph = graphs->graphs.items[i];
        for (uint32_t j = 0; j < graph->calls.count; j++) {
            FlowCall *call = &graph->calls.items[j];
            call->has_lost_body = call->kind == CALLEE_KNOWN && call->may_be_late &&
                                  instance_is_late(call->callee.unit, graphs->unit);
        }
    }
}

uint64_t escape_expansion_serial(Unit *unit) {
    Query query = cache_begin_query(unit, NULL);
    return cache_refresh(&query, unit)->serial;
}

const UnitGraphs *cache_refresh(Query *query, Unit *unit) {
    if (query->is_interrupted)
        return NULL;
    UnitGraphs *graphs = map_get(units_beside(unit), unit);
    if (graphs && cache_is_current(query, graphs, graphs->verified))
        return graphs;
    if (!graphs || !still_hold(graphs)) {
        if (query->interrupt && query->interrupt->is_wanted(query->interrupt->context)) {
            query->is_interrupted = true;
            return NULL;
        }
        if (graphs) {
            graphs->package->escapes->size -= graphs->arena.size;
            graphs_free(graphs);
        }
        graphs = graphs_build(unit, NULL);
        graphs->package->escapes->size += graphs->arena.size;
        graphs->version = unit_version(unit);
        graphs->serial = ++graphs->package->common->revisions.serial;
        map_put(units_beside(unit), unit, graphs);
    }
    find_lost_bodies(graphs);
    loans_reduce(query->package);
    graphs->epoch = inline_epoch(graphs->package);
    graphs->verified = query->revision;
    return graphs;
}
