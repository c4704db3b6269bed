#include "go/results/calls.h"

#include "base/map.h"
#include "go/load/workspace.h"
#include "go/results/amend.h"
#include "ide/words.h"

static bool is_written_in(const CallSite *site, const GoDecl *decl) {
    for (const IrFunction *caller = site->caller; caller; caller = caller->parent)
        if (caller->frame)
            return false;
    return site->place.decl == decl && !site->place.frame;
}

static void add_unit_calls(Arena *arena, Unit *unit, bool is_estimate, Calls *calls) {
    Expansion expansion = inline_expand(arena, unit);
    GoDecl *decl = unit_decl(unit);
    Map by_site = {.arena = arena};
    for (uint32_t i = 0; i < expansion.calls.count; i++) {
        const CallSite *site = expansion.calls.items[i];
        Call *call = arena_new(arena, Call);
        *call = (Call){.site = site, .unit = unit};
        map_put(&by_site, site, call);
        Call *parent = site->parent ? map_get(&by_site, site->parent) : NULL;
        if (parent) {
            arena_push(arena, &parent->inner, call);
        } else if (is_written_in(site, decl)) {
            call->span = go_file_span(decl, site->place.span);
            call->anchor = decl->span.start + site->place.anchor;
            call->shapes = 1;
            call->inlined_shapes = site->outcome == CALL_INLINED;
            call->is_estimate = is_estimate;
            arena_push(arena, calls, call);
        }
    }
}

// A go or defer statement with operands has two calls in one place: that of a wrapper, and in the
// wrapper the one that is written.
static int rank_of(const Call *call) {
    return call->site->outcome == CALL_DEFERRED ? -1 : (int)call->site->outcome;
}

// The calls of one place come together, led by the one that is to stand for them.
static int compare_calls(const void *left_call, const void *right_call) {
    const Call *left = *(Call *const *)left_call;
    const Call *right = *(Call *const *)right_call;
    if (left->anchor != right->anchor)
        return left->anchor < right->anchor ? -1 : 1;
    if (left->site->outcome != right->site->outcome)
        return rank_of(right) - rank_of(left);
    return right->site->callee.cost - left->site->callee.cost;
}

Calls calls_of(Arena *arena, GoDecl *decl) {
    Calls calls = {0};
    if (workspace_error(decl->file->package->workspace))
        return calls;
    bool is_estimate = false;
    Units units = decision_units(arena, decl, &is_estimate);
    is_estimate |= units.count > 0 && package_inexact_reason(decl->file->package);
    for (uint32_t i = 0; i < units.count; i++)
        add_unit_calls(arena, units.items[i], is_estimate, &calls);
    array_sort(&calls, compare_calls);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < calls.count; i++) {
        Call *call = calls.items[i];
        if (kept > 0 && calls.items[kept - 1]->anchor == call->anchor) {
            calls.items[kept - 1]->shapes += call->site->outcome != CALL_DEFERRED;
            calls.items[kept - 1]->inlined_shapes += call->inlined_shapes;
        } else {
            calls.items[kept++] = call;
        }
    }
    calls.count = kept;
    amend_calls(arena, decl, calls);
    return calls;
}

Inlinability call_inlinability(const Call *call) {
    if (call->site->outcome == CALL_UNKNOWN)
        return INLINABILITY_UNKNOWN;
    return call->site->outcome == CALL_INLINED ? INLINABILITY_YES : INLINABILITY_NO;
}

const char *call_site_operand(Arena *arena, const CallSite *site) {
    const IrPlace *place = &site->place;
    if (!place->decl || place->anchor <= place->span.start)
        return "a function value";
    return words_excerpt(arena,
                         go_decl_text(place->decl, (Span){place->span.start, place->anchor}));
}

const char *call_callee(Arena *arena, const Call *call) {
    const char *name = inline_callee_name(arena, call->site, call->unit);
    return name ? name : call_site_operand(arena, call->site);
}

static const char *why_not_inlinable(Arena *arena, const CallSite *site) {
    FunctionCost callee = site->callee;
    FunctionCosts exact = {0};
    if (site->callee_unit)
        inline_costs(site->callee_unit, arena, &exact);
    if (exact.count > 0)
        callee = exact.items[0];
    if (callee.status == COST_OVER_BUDGET) {
        return arena_printf(arena, "the callee costs %d, over its budget of %d", callee.cost,
                            callee.budget);
    }
    if (callee.status == COST_REFUSED)
        return arena_printf(arena, "the callee cannot be inlined: %s", callee.reason);
    return "the callee cannot be inlined";
}

static const char *why_too_costly(Arena *arena, const CallSite *site) {
    const char *taker = site->limit < INLINE_BUDGET ? "a big caller" : "this site";
    return arena_printf(arena, "the callee costs %d, and %s takes %d at most", site->callee.cost,
                        taker, site->limit);
}

const char *call_reason(Arena *arena, const Call *call) {
    if (call->is_overruled && call->site->outcome != CALL_INLINED)
        return "the compiler says so, and gives no reason";
    switch (call->site->outcome) {
    case CALL_INLINED:
        return NULL;
    case CALL_UNKNOWN:
        return "the callee's cost is unknown";
    case CALL_NOT_INLINABLE:
        return why_not_inlinable(arena, call->site);
    case CALL_TOO_COSTLY:
        return why_too_costly(arena, call->site);
    case CALL_RECURSIVE:
    case CALL_CYCLE:
        return "the call is recursive";
    case CALL_INTRINSIC:
    case CALL_CHEAP:
        return "an intrinsic: the compiler puts machine instructions in its place";
    case CALL_INTERFACE:
        return "an interface call whose concrete type is not known here";
    case CALL_INDIRECT:
        return "an indirect call whose target is not known here";
    case CALL_OTHER_FRAME:
        return "the literal captures variables of another function";
    case CALL_DEFERRED:
        return "the call of a go or defer statement is never inlined";
    case CALL_BENCHMARKED:
        return "this version of Go inlines nothing in the body of `for b.Loop()`";
    case CALL_NO_BODY:
        return "its package is not imported here, and no import passes its body on; a blank import "
               "would";
    }
    return NULL;
}
