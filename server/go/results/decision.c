#include "go/results/decision.h"

#include <limits.h>
#include <string.h>

#include "go/load/workspace.h"
#include "go/results/amend.h"

static bool is_named_function(const GoDecl *decl) {
    return decl->kind == DECL_FUNC && decl->names.count > 0 &&
           strcmp(decl->names.items[0].name, "_") != 0;
}

Units decision_units(Arena *arena, GoDecl *decl, bool *is_estimate) {
    Units bodies = {0};
    *is_estimate = false;
    if (!is_named_function(decl) && decl->kind != DECL_VAR)
        return bodies;
    Units units = inline_units(arena, decl);
    for (uint32_t i = 0; i < units.count; i++) {
        const IrSymbol *symbol = unit_symbol(units.items[i]);
        if (!symbol || symbol->kind != SYMBOL_INSTANCE)
            arena_push(arena, &bodies, units.items[i]);
    }
    Unit *estimate = bodies.count == 0 && decl->kind == DECL_FUNC ? inline_estimate(decl) : NULL;
    if (estimate) {
        arena_push(arena, &bodies, estimate);
        *is_estimate = true;
    }
    return bodies;
}

static Verdict verdict_of(const FunctionCost *native) {
    Verdict verdict = {.inlinability = INLINABILITY_NO, .budget = native->budget};
    if (native->status == COST_UNKNOWN)
        verdict.inlinability = INLINABILITY_UNKNOWN;
    else if (native->status == COST_WITHIN_BUDGET)
        verdict.inlinability = INLINABILITY_YES;
    if (native->status == COST_WITHIN_BUDGET || native->status == COST_OVER_BUDGET) {
        verdict.has_cost = true;
        verdict.cost = native->cost;
    }
    return verdict;
}

static int costliness(const FunctionCost *native) {
    if (native->status == COST_UNKNOWN)
        return INT_MAX;
    return native->status == COST_REFUSED ? INT_MAX - 1 : native->cost;
}

static Span name_span_of(const GoDecl *decl, const FunctionCost *native) {
    uint32_t start = native->place.anchor;
    const char *word = native->kind == IR_RANGE_BODY ? "for" : "func";
    if (native->kind == IR_DECLARED) {
        start = decl->names.items[0].offset;
        word = decl->names.items[0].name;
    }
    return go_file_span(decl, (Span){start, start + (uint32_t)strlen(word)});
}

static Decision decision_from(GoDecl *decl, const FunctionCost *native) {
    return (Decision){
        .decl = decl,
        .native = *native,
        .name_span = name_span_of(decl, native),
        .extent = native->kind == IR_DECLARED ? decl->span : go_file_span(decl, native->place.span),
        .verdict = verdict_of(native),
    };
}

static Decision unknown_decision(GoDecl *decl, const char *reason) {
    FunctionCost native = {.kind = IR_DECLARED, .budget = INLINE_BUDGET, .reason = reason};
    return decision_from(decl, &native);
}

static const char *shape_of(Arena *arena, const Unit *unit) {
    const IrSymbol *symbol = unit_symbol(unit);
    if (!symbol || symbol->kind != SYMBOL_SHAPED)
        return NULL;
    Buffer shape = {0};
    symbol_print_type_args(&shape, symbol);
    return buffer_finish(&shape, arena);
}

static void add_shape(Arena *arena, Decision *decision, const FunctionCost *native,
                      const char *shape) {
    Verdict own = verdict_of(native);
    if (!decision->shape || costliness(native) > costliness(&decision->native)) {
        own.shapes = decision->verdict.shapes;
        decision->verdict = own;
        decision->native = *native;
        decision->shape = shape;
    }
    ShapeVerdict verdict = {shape, own.inlinability, own.has_cost, own.cost};
    arena_push(arena, &decision->verdict.shapes, verdict);
}

// Merges a shape's verdict into the decision on the same function from `first` on, if there is one.
static void add_cost(Arena *arena, GoDecl *decl, const FunctionCost *native, const char *shape,
                     Decisions *decisions, uint32_t first) {
    Decision decision = decision_from(decl, native);
    for (uint32_t i = first; shape && i < decisions->count; i++) {
        if (decisions->items[i].name_span.start == decision.name_span.start) {
            add_shape(arena, &decisions->items[i], native, shape);
            return;
        }
    }
    if (shape)
        add_shape(arena, &decision, native, shape);
    arena_push(arena, decisions, decision);
}

static void add_unit(Arena *arena, Unit *unit, Decisions *decisions, uint32_t first) {
    FunctionCosts costs = {0};
    inline_costs(unit, arena, &costs);
    const char *shape = shape_of(arena, unit);
    for (uint32_t i = 0; i < costs.count; i++) {
        const FunctionCost *native = &costs.items[i];
        if (native->kind == IR_DECLARED || native->kind == IR_LITERAL ||
            native->kind == IR_RANGE_BODY)
            add_cost(arena, unit_decl(unit), native, shape, decisions, first);
    }
}

void decisions_of(Arena *arena, GoDecl *decl, Decisions *decisions) {
    Package *package = decl->file->package;
    uint32_t first = decisions->count;
    const char *fault = workspace_error(package->workspace);
    bool is_estimate = false;
    Units units = fault ? (Units){0} : decision_units(arena, decl, &is_estimate);
    for (uint32_t i = 0; i < units.count; i++)
        add_unit(arena, units.items[i], decisions, first);
    if (decisions->count == first && is_named_function(decl)) {
        const char *reason = fault ? "the workspace does not load" : "its declaration has an error";
        arena_push(arena, decisions, unknown_decision(decl, reason));
    }
    for (uint32_t i = first; i < decisions->count; i++) {
        Decision *decision = &decisions->items[i];
        if (decision->native.status != COST_UNKNOWN) {
            decision->caveat =
                is_estimate ? "its package never instantiates it" : package_inexact_reason(package);
            decision->verdict.estimate = decision->caveat != NULL;
        }
    }
    amend_decisions(arena, decl, decisions, first);
}

bool decision_of_function(Arena *arena, GoDecl *decl, Decision *decision) {
    Decisions decisions = {0};
    if (is_named_function(decl))
        decisions_of(arena, decl, &decisions);
    if (decisions.count > 0)
        *decision = decisions.items[0];
    return decisions.count > 0;
}

bool decision_at(Arena *arena, GoFile *file, uint32_t offset, bool anywhere, Decision *decision) {
    GoDecl *decl = go_file_decl_at(file, offset);
    Decisions decisions = {0};
    if (decl)
        decisions_of(arena, decl, &decisions);
    bool is_found = false;
    for (uint32_t i = 0; i < decisions.count; i++) {
        const Decision *candidate = &decisions.items[i];
        Span span = anywhere ? candidate->extent : candidate->name_span;
        if (span.start <= offset && offset <= span.end &&
            (!is_found || candidate->extent.start >= decision->extent.start)) {
            *decision = *candidate;
            is_found = true;
        }
    }
    return is_found;
}

bool verdict_is_near_miss(const Verdict *verdict) {
    return verdict->inlinability == INLINABILITY_NO && verdict->has_cost &&
           verdict->cost <= verdict->budget + verdict->budget / 4;
}

const char *decision_name(Arena *arena, const Decision *decision) {
    if (!decision->native.unit)
        return function_key(decision->decl);
    const char *name = inline_name(arena, decision->native.unit, decision->native.index);
    const char *open = strchr(name, '[');
    const char *close = strrchr(name, ']');
    if (!open || !close)
        return name;
    return arena_printf(arena, "%.*s%s", (int)(open - name), name, close + 1);
}

Name function_key(const GoDecl *decl) {
    Name name = decl->names.count > 0 ? decl->names.items[0].name : name_of("_");
    if (!decl->receiver)
        return name;
    if (!decl->key) {
        Buffer text = {0};
        buffer_printf(&text, "%s.%s", decl->receiver, name);
        ((GoDecl *)decl)->key = name_intern(buffer_text(&text));
        buffer_free(&text);
    }
    return decl->key;
}

const char *decision_summary(Arena *arena, const Decision *decision) {
    const Verdict *verdict = &decision->verdict;
    if (verdict->inlinability == INLINABILITY_UNKNOWN)
        return arena_printf(arena, "inlining unknown: %s", decision->native.reason);
    const char *label = verdict->estimate ? "estimate: " : "";
    if (!verdict->has_cost)
        return arena_printf(arena, "%scannot inline: %s", label, decision->native.reason);
    const char *verb = verdict->inlinability == INLINABILITY_YES ? "can" : "cannot";
    return arena_printf(arena, "%s%s inline, cost %d/%d", label, verb, verdict->cost,
                        verdict->budget);
}

static void add_shape_costs(Buffer *message, const Verdict *verdict) {
    for (uint32_t i = 0; i < verdict->shapes.count; i++) {
        const ShapeVerdict *shape = &verdict->shapes.items[i];
        buffer_printf(message, "; for %s: ", shape->shape);
        if (shape->has_cost)
            buffer_printf(message, "%d", shape->cost);
        else
            buffer_add(message, shape->inlinability == INLINABILITY_NO ? "refused" : "unknown");
    }
}

const char *decision_message(Arena *arena, const Decision *decision) {
    const Verdict *verdict = &decision->verdict;
    const char *summary = decision_summary(arena, decision);
    bool is_near_miss = verdict_is_near_miss(verdict);
    if (!is_near_miss && !decision->shape && !decision->caveat)
        return summary;
    Buffer message = {0};
    buffer_add(&message, summary);
    if (is_near_miss)
        buffer_printf(&message, ", %d over budget", verdict->cost - verdict->budget);
    if (verdict->shapes.count > 1)
        add_shape_costs(&message, verdict);
    else if (decision->shape && verdict->has_cost)
        buffer_printf(&message, ", for %s", decision->shape);
    if (decision->caveat)
        buffer_printf(&message, " (%s)", decision->caveat);
    return buffer_finish(&message, arena);
}
