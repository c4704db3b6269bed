// Reads the answers off the solved graphs.
#include <string.h>

#include "go/escape/cache.h"
#include "go/escape/size_class.h"
#include "go/escape/solution.h"

enum {
    MOST_CAUSES = 200
};

// Whether callers can get the function's results in their own frames.
static bool is_inlinable(Arena *arena, Unit *unit) {
    FunctionCosts costs = {0};
    inline_costs(unit, arena, &costs);
    return unit_symbol(unit) && costs.count > 0 && costs.items[0].status == COST_WITHIN_BUDGET;
}

static Behaviour behaviour_of(const FlowSite *site, const SolvedSite *result) {
    if (site->may_share_string && !result->is_written)
        return site->sharing;
    return result->escapes ? site->escaping : site->staying;
}

static EscapeSite read_site(Arena *arena, const Graph *graph, uint32_t index) {
    const FlowSite *site = &graph->sites.items[index];
    const SolvedSite *best = &graph->outcome->solved[ASSUME_BEST].sites[index];
    const SolvedSite *worst = &graph->outcome->solved[ASSUME_WORST].sites[index];
    EscapeSite result = {
        .kind = site->kind,
        .where = site->where,
        .subject = site->subject,
        .is_conversion = site->is_conversion,
        .is_presized = site->is_presized,
        .path = site->path,
        .size = site->size,
        .size_class = size_class_of(graph->owner->package->target, site->size, site->has_pointers),
    };
    if (best->escapes != worst->escapes) {
        result.trail = worst->trail;
        return result;
    }
    Behaviour behaviour = behaviour_of(site, worst);
    result.placement = behaviour.placement;
    result.limit = behaviour.limit;
    result.remark = behaviour.remark;
    result.escapes = best->escapes;
    result.is_zero_copy = site->may_share_string && !worst->is_written;
    result.trail = best->trail;
    result.is_returned = worst->is_returned && behaviour.placement == PLACEMENT_HEAP &&
                         site->staying.placement != PLACEMENT_HEAP;
    if (result.is_returned) {
        result.limit = site->staying.limit;
        if (is_inlinable(arena, graph->owner->unit))
            result.placement = PLACEMENT_HEAP_UNLESS_INLINED;
    }
    return result;
}

static bool leak_alike(const SolvedParam *best, const SolvedParam *worst) {
    return best->is_moved == worst->is_moved && best->derefs[WAY_HEAP] == worst->derefs[WAY_HEAP] &&
           memcmp(&best->derefs[WAY_FIRST_RESULT], &worst->derefs[WAY_FIRST_RESULT],
                  TRACKED_RESULTS * sizeof *best->derefs) == 0;
}

static EscapeParam read_param(const Graph *graph, uint32_t index) {
    const FlowParam *param = &graph->params.items[index];
    const SolvedParam *best = &graph->outcome->solved[ASSUME_BEST].params[index];
    const SolvedParam *worst = &graph->outcome->solved[ASSUME_WORST].params[index];
    EscapeParam result = {
        .kind = best->is_moved ? PARAM_MOVED : param->kind,
        .name = param->name,
        .where = param->where,
        .is_reported = param->is_reported,
        .heap = {best->derefs[WAY_HEAP], NULL, best->trails[WAY_HEAP]},
    };
    for (uint32_t i = 0; i < TRACKED_RESULTS; i++) {
        int derefs = best->derefs[WAY_FIRST_RESULT + i];
        result.results[i] = (ParamLeak){derefs, derefs == NO_LEAK ? NULL : param->result_names[i],
                                        best->trails[WAY_FIRST_RESULT + i]};
    }
    if (!leak_alike(best, worst)) {
        result.kind = PARAM_UNKNOWN;
        result.heap.trail = worst->trails[WAY_HEAP];
    }
    return result;
}

static void read_graph(Arena *arena, const Graph *graph, Escapes *escapes) {
    for (uint32_t i = 0; i < graph->sites.count; i++) {
        EscapeSite site = read_site(arena, graph, i);
        arena_push(arena, &escapes->sites, site);
    }
    for (uint32_t i = 0; i < graph->params.count; i++)
        if (graph->params.items[i].name)
            arena_push(arena, &escapes->params, read_param(graph, i));
    for (uint32_t i = 0; i < graph->ignored.count; i++)
        arena_push(arena, &escapes->ignored, graph->ignored.items[i]);
}

bool escape_analyse(Arena *arena, Unit *unit, const Interrupt *interrupt, Escapes *escapes) {
    *escapes = (Escapes){0};
    const UnitGraphs *graphs = groups_solve(unit, interrupt);
    if (!graphs)
        return false;
    escapes->doubt = graphs->doubt;
    for (uint32_t i = 0; i < graphs->graphs.count; i++)
        read_graph(arena, graphs->graphs.items[i], escapes);
    return true;
}

Escapes escape_suppose_inlined(Arena *arena, Unit *unit, const Unit *callee) {
    UnitGraphs *graphs = graphs_build(unit, callee);
    Escapes escapes = {.doubt = graphs->doubt ? text_copy(arena, text_of(graphs->doubt)) : NULL};
    for (uint32_t i = 0; i < graphs->graphs.count; i++) {
        Graph *graph = graphs->graphs.items[i];
        groups_solve_apart(graph);
        for (uint32_t j = 0; j < graph->sites.count; j++) {
            EscapeSite site = read_site(arena, graph, j);
            EscapeSite kept = {.kind = site.kind, .where = site.where, .placement = site.placement};
            arena_push(arena, &escapes.sites, kept);
        }
    }
    graphs_free(graphs);
    return escapes;
}

bool escape_outlines(Unit *unit, const Interrupt *interrupt, Outlines *outlines) {
    Query query = cache_begin_query(unit, interrupt);
    const UnitGraphs *graphs = cache_refresh(&query, unit);
    if (graphs)
        *outlines = (Outlines){graphs->outlines.items, graphs->outlines.count, graphs->doubt};
    return graphs != NULL;
}

bool escape_placement(const Outline *outline, const Step *step, const Interrupt *interrupt,
                      Placement *placement) {
    const FlowSite *site = &outline->graph->sites.items[step->site];
    *placement = site->escaping.placement;
    if (site->staying.placement == *placement && !site->may_share_string)
        return true;
    if (!groups_solve(outline->unit, interrupt))
        return false;
    const SolvedSite *best = &outline->graph->outcome->solved[ASSUME_BEST].sites[step->site];
    const SolvedSite *worst = &outline->graph->outcome->solved[ASSUME_WORST].sites[step->site];
    if (best->escapes != worst->escapes)
        *placement = PLACEMENT_UNKNOWN;
    else if (site->is_idle && !worst->escapes)
        *placement = PLACEMENT_STACK;
    else
        *placement = behaviour_of(site, worst).placement;
    return true;
}

bool escape_site(Arena *arena, const Outline *outline, const Step *step, const Interrupt *interrupt,
                 EscapeSite *site) {
    if (!groups_solve(outline->unit, interrupt))
        return false;
    *site = read_site(arena, outline->graph, step->site);
    return true;
}

Causes escape_causes(Arena *arena, const Trail *trail) {
    Causes causes = {0};
    while (trail && causes.count < MOST_CAUSES) {
        arena_push(arena, &causes, trail->cause);
        Detour detour = trail->detour;
        trail = trail->next;
        if (detour.callee.unit) {
            const Outcome *outcome = cache_graph(detour.callee)->outcome;
            trail = outcome->solved[detour.assumption].params[detour.param].trails[WAY_HEAP];
        }
    }
    return causes;
}
