#include "go/results/allocations.h"

#include <string.h>

#include "go/load/workspace.h"
#include "go/results/amend.h"
#include "go/results/decision.h"
#include "go/types/check.h"

static bool is_stopped(void *request) {
    return request && request_stopped(request);
}

static Span span_in_file(const EscapeSite *site) {
    static const char *const keywords[] = {"func", "for", "go", "defer"};
    Excerpt shown = site->where.shown;
    Text text = go_decl_text(shown.decl, shown.span);
    size_t word = strspn(text.data, "abcdefghijklmnopqrstuvwxyz");
    for (size_t i = 0; i < COUNT_OF(keywords) && word < text.size; i++) {
        bool starts_statement = text.data[word] == ' ' || text.data[word] == '(';
        if (starts_statement && text_is(text_slice(text, 0, word), keywords[i]))
            shown.span.end = shown.span.start + (uint32_t)word;
    }
    return go_file_span(shown.decl, shown.span);
}

static bool is_same_excerpt(Excerpt left, Excerpt right) {
    return left.decl == right.decl && left.span.start == right.span.start &&
           left.span.end == right.span.end;
}

static bool is_same_site(const EscapeSite *left, const EscapeSite *right) {
    return left->kind == right->kind && is_same_excerpt(left->where.shown, right->where.shown) &&
           is_same_excerpt(left->where.written, right->where.written);
}

// An unknown outcome is worse than all but an allocation.
static int gravity(Placement placement) {
    return placement == PLACEMENT_UNKNOWN ? 2 * PLACEMENT_HEAP_ON_GROWTH + 1 : 2 * (int)placement;
}

static void merge_sites(Arena *arena, Allocations *all, const Escapes *shape, bool is_first) {
    uint32_t earlier = all->sites.count;
    bool *is_matched = arena_new_array(arena, bool, earlier);
    for (uint32_t i = 0; i < shape->sites.count; i++) {
        const EscapeSite *site = &shape->sites.items[i];
        if (site->where.never_runs)
            continue;
        uint32_t j = 0;
        while (j < earlier && (is_matched[j] || !is_same_site(&all->sites.items[j].site, site)))
            j++;
        if (j == earlier) {
            arena_push(arena, &all->sites, ((Allocation){*site, span_in_file(site), !is_first}));
            continue;
        }
        Allocation *known = &all->sites.items[j];
        is_matched[j] = true;
        known->varies |= known->site.placement != site->placement;
        if (gravity(site->placement) > gravity(known->site.placement))
            known->site = *site;
    }
    for (uint32_t j = 0; j < earlier; j++)
        all->sites.items[j].varies |= !is_matched[j];
}

static int leakiness(const EscapeParam *param) {
    if (param->kind == PARAM_UNKNOWN || param->heap.derefs != NO_LEAK)
        return param->kind != PARAM_UNKNOWN && param->heap.derefs == 0 ? 3 : 2;
    for (uint32_t i = 0; i < TRACKED_RESULTS; i++)
        if (param->results[i].derefs != NO_LEAK)
            return 1;
    return 0;
}

static void merge_params(Arena *arena, Allocations *all, const Escapes *shape) {
    for (uint32_t i = 0; i < shape->params.count; i++) {
        const EscapeParam *param = &shape->params.items[i];
        if (param->where.is_inlined || param->name[0] == '~')
            continue;
        uint32_t j = 0;
        while (j < all->params.count &&
               !is_same_excerpt(all->params.items[j].where.shown, param->where.shown))
            j++;
        if (j == all->params.count)
            arena_push(arena, &all->params, *param);
        else if (leakiness(param) > leakiness(&all->params.items[j]))
            all->params.items[j] = *param;
    }
}

// By insertion, which keeps sites at one place in the order of the code.
static void sort_sites(Allocations *all) {
    for (uint32_t i = 1; i < all->sites.count; i++) {
        Allocation moved = all->sites.items[i];
        uint32_t j = i;
        for (; j > 0 && all->sites.items[j - 1].span.start > moved.span.start; j--)
            all->sites.items[j] = all->sites.items[j - 1];
        all->sites.items[j] = moved;
    }
}

bool allocations_of(Arena *arena, GoDecl *decl, Request *request, Allocations *allocations) {
    Package *package = decl->file->package;
    *allocations = (Allocations){.doubt = workspace_error(package->workspace)};
    if (allocations->doubt || (decl->kind != DECL_FUNC && decl->kind != DECL_VAR))
        return true;
    bool is_estimate = false;
    Units units = decision_units(arena, decl, &is_estimate);
    allocations->caveat =
        is_estimate ? "it is never instantiated in its package" : package_inexact_reason(package);
    if (units.count == 0)
        allocations->doubt = check_decl(decl)->doubt;
    for (uint32_t i = 0; i < units.count; i++) {
        Escapes escapes;
        if (!escape_analyse(arena, units.items[i], &(Interrupt){is_stopped, request}, &escapes))
            return false;
        allocations->doubt = allocations->doubt ? allocations->doubt : escapes.doubt;
        Allocations own = {0};
        // The initialisers of a `var` are different code, not shapes of the same.
        merge_sites(arena, decl->kind == DECL_VAR ? &own : allocations, &escapes,
                    i == 0 || decl->kind == DECL_VAR);
        for (uint32_t j = 0; j < own.sites.count; j++)
            arena_push(arena, &allocations->sites, own.sites.items[j]);
        merge_params(arena, allocations, &escapes);
    }
    amend_allocations(arena, decl, allocations);
    sort_sites(allocations);
    return true;
}

bool allocations_has_sites(const Allocations *allocations) {
    for (uint32_t i = 0; i < allocations->sites.count; i++) {
        Placement placement = allocations->sites.items[i].site.placement;
        if (placement_is_conditional(placement) || placement_allocates(placement))
            return true;
    }
    return false;
}

const char *allocations_count(Arena *arena, const Allocations *allocations) {
    uint32_t sites = 0;
    uint32_t conditional = 0;
    bool is_partial = allocations->doubt != NULL;
    for (uint32_t i = 0; i < allocations->sites.count; i++) {
        Placement placement = allocations->sites.items[i].site.placement;
        conditional += placement_is_conditional(placement);
        sites += placement_is_conditional(placement) || placement_allocates(placement);
        is_partial |= placement == PLACEMENT_UNKNOWN;
    }
    const char *estimate = allocations->caveat ? " (estimate)" : "";
    if (sites == 0) {
        return is_partial ? "allocations unknown"
                          : arena_printf(arena, "no allocation sites%s", estimate);
    }
    return arena_printf(
        arena, "%s%u allocation site%s%s%s", is_partial ? "at least " : "", sites,
        sites == 1 ? "" : "s",
        conditional > 0 ? arena_printf(arena, " (%u conditional)", conditional) : "", estimate);
}
