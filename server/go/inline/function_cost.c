// The answers of inline.h that need no inlining.
#include "go/inline/unit.h"

static void add_instances(Arena *arena, Units *units, GoDecl *decl, IrSymbolKind kind,
                          bool with_tests) {
    Units instances = census_instances(compilation_of(decl->file->package), with_tests);
    for (uint32_t i = 0; i < instances.count; i++)
        if (instances.items[i]->decl == decl && instances.items[i]->symbol.kind == kind)
            arena_push(arena, units, instances.items[i]);
}

Units inline_units(Arena *arena, GoDecl *decl) {
    return inline_units_built(arena, decl, decl->file->is_test);
}

Units inline_units_built(Arena *arena, GoDecl *decl, bool with_tests) {
    Units units = {0};
    Units initializers = units_of_initializers(decl);
    for (uint32_t i = 0; i < initializers.count; i++)
        arena_push(arena, &units, initializers.items[i]);
    Unit *function = unit_of_function(decl);
    if (function) {
        arena_push(arena, &units, function);
    } else if (declared_function(decl)) {
        add_instances(arena, &units, decl, SYMBOL_SHAPED, with_tests);
        if (symbol_has_wrappers(declared_function(decl)))
            add_instances(arena, &units, decl, SYMBOL_INSTANCE, with_tests);
    }
    return units;
}

// The first type that each constraint names, or `int` where it names none.
static Types plausible_arguments(Arena *arena, Types params) {
    Types args = {0};
    Types integers = {0};
    for (uint32_t i = 0; i < params.count; i++) {
        Terms terms = type_set(params.items[i])->terms;
        arena_push(arena, &integers, type_basic(TYPE_INT));
        arena_push(arena, &args, terms.count ? terms.items[0].type : type_basic(TYPE_INT));
    }
    // Constraints may name other parameters, as in [S ~[]E, E any], and even themselves.
    for (uint32_t i = params.count; i-- > 0;)
        args.items[i] = type_substitute(arena, args.items[i], params, args);
    for (uint32_t i = 0; i < params.count; i++)
        args.items[i] = type_substitute(arena, args.items[i], params, integers);
    return args;
}

Unit *inline_estimate(GoDecl *decl) {
    Object *function = declared_function(decl);
    if (!function || !symbol_type_params(function).count)
        return NULL;
    Arena scratch = {0};
    IrSymbol symbol = {SYMBOL_SHAPED, function,
                       plausible_arguments(&scratch, symbol_type_params(function))};
    Unit *unit = inline_unit_of(decl->file->package, &symbol);
    arena_free(&scratch);
    return unit;
}

void inline_costs(Unit *unit, Arena *arena, FunctionCosts *costs) {
    uint32_t count = unit_summary(unit)->routines.count;
    for (uint32_t i = unit->symbol.function ? 0 : 1; i < count; i++) {
        Routine *routine = routine_at((RoutineId){unit, i});
        arena_push(arena, costs, describe_routine(arena, routine, routine_total(routine)));
    }
}

static void name_routines(Unit *unit, Summary *summary) {
    Arena scratch = {0};
    const char *doubt;
    IrFunction *root = unit_lower(&scratch, unit, &doubt);
    if (root->kind == IR_INITIALIZER)
        number_initializer_literals(unit, root);
    IrFunctions functions = list_functions(&scratch, root);
    if (!summary->names)
        summary->names = arena_new_array(&summary->arena, Name, functions.count);
    for (uint32_t i = 0; i < functions.count; i++) {
        Buffer name = {0};
        ir_print_function_name(&name, functions.items[i], unit_package(unit));
        summary->names[i] = name_intern(buffer_text(&name));
        buffer_free(&name);
    }
    summary->named_epoch = unit->compilation->epoch.number;
    arena_free(&scratch);
}

const char *unit_name(Arena *arena, const Unit *unit, const Package *viewer) {
    Buffer name = {0};
    symbol_print(&name, &unit->symbol, viewer);
    return buffer_finish(&name, arena);
}

const char *inline_name(Arena *arena, Unit *unit, uint32_t index) {
    if (!index)
        return unit->symbol.function ? unit_name(arena, unit, unit_package(unit)) : "init";
    Summary *summary = unit_summary(unit);
    // An initialiser's literals are numbered after those of all that run before it.
    bool is_outdated =
        !unit->symbol.function && summary->named_epoch != unit->compilation->epoch.number;
    if (!summary->names || is_outdated)
        name_routines(unit, summary);
    return summary->names[index];
}

void inline_callees(Unit *unit, Arena *arena, Units *callees) {
    const Summary *summary = unit_summary(unit);
    for (uint32_t i = 0; i < summary->routines.count; i++) {
        const Routine *routine = &summary->routines.items[i];
        for (uint32_t j = 0; j < routine->calls.count; j++)
            if (!routine->calls.items[j].callee.index)
                arena_push(arena, callees, routine->calls.items[j].callee.unit);
    }
}

CostItems inline_explain(Arena *arena, Unit *unit, uint32_t index) {
    const char *doubt;
    IrFunction *root = unit_lower(arena, unit, &doubt);
    if (!root)
        return (CostItems){0};
    Routine *routine = routine_at((RoutineId){unit, index});
    Formula formula = cost_formula(arena, list_functions(arena, root).items[index], true);
    CostTotal sum = {0};
    for (uint32_t i = 0; i < formula.charges.count; i++) {
        const Charge *charge = &formula.charges.items[i];
        RoutineId callee = routine_called(unit, charge->target);
        CostItem *item = &formula.items.items[charge->item];
        CostTotal total = {0};
        item->outcome = costed_outcome(routine, routine_at(callee), &total);
        item->cost += charge_call(&sum, item->outcome, total, charge->surcharge, charge->span);
        item->callee = callee.index ? inline_name(arena, unit, callee.index)
                                    : unit_name(arena, callee.unit, unit_package(unit));
    }
    return sum.reason ? (CostItems){0} : formula.items;
}
