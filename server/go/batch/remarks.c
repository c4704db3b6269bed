// Inlining decisions in the compiler's own words, names and positions.
#include "go/batch/batch.h"
#include "go/ir/literal_name.h"
#include "go/results/calls.h"

typedef struct Remarker {
    PackageRun *run;
    bool in_detail;
    Units units;
    Map seen;                // the units
    Array(RemarkLine) later; // about calls and copies
} Remarker;

PRINTF_LIKE(3) static void remark(Remarker *remarker, IrPlace place, const char *format, ...) {
    PackageRun *run = remarker->run;
    va_list arguments;
    va_start(arguments, format);
    RemarkLine line = {compiler_place(&run->positions, place.decl, place.anchor),
                       arena_vprintf(run->arena, format, arguments)};
    va_end(arguments);
    arena_push(run->arena, &run->report.remarks, line);
}

static void remark_on_cost(Remarker *remarker, const FunctionCost *native, const char *name) {
    IrPlace place = native->place;
    if (!remarker->in_detail) {
        if (native->status == COST_WITHIN_BUDGET)
            remark(remarker, place, "can inline %s", name);
        return;
    }
    if (native->status == COST_WITHIN_BUDGET) {
        remark(remarker, place, "can inline %s with cost %d", name, native->cost);
    } else if (native->status == COST_OVER_BUDGET) {
        remark(remarker, place, "cannot inline %s: function too complex: cost %d exceeds budget %d",
               name, native->cost, native->budget);
    } else if (native->status == COST_REFUSED) {
        remark(remarker, place, "cannot inline %s: %s", name, native->reason);
    }
    if (native->is_big) {
        remark(remarker, place, "function %s considered 'big'; reducing max cost of inlinees",
               name);
    }
}

static const char *function_name(Remarker *remarker, Arena *arena, const IrFunction *function) {
    Buffer name = {0};
    ir_print_function_name(&name, function, remarker->run->package);
    return buffer_finish(&name, arena);
}

// A refusal spells out the name of a copy in full.
static const char *copy_name(Remarker *remarker, Arena *arena, const CopyCost *copy) {
    if (copy->native.status == COST_WITHIN_BUDGET)
        return function_name(remarker, arena, copy->literal);
    Buffer name = {0};
    ir_print_marked_name(&name, copy->literal, remarker->run->package);
    return buffer_finish(&name, arena);
}

static void remark_on_call(Remarker *remarker, Arena *arena, Unit *unit, const CallSite *site) {
    IrPlace place = ir_reported_place(site->place);
    if (site->devirtualized) {
        Buffer type = {0};
        type_print(&type, (Type *)site->devirtualized, remarker->run->package);
        remark(remarker, place, "%sdevirtualizing %s to %s",
               site->is_partly_devirtualized ? "partially " : "", call_site_operand(arena, site),
               buffer_finish(&type, arena));
    }
    if (site->outcome == CALL_INLINED) {
        remark(remarker, place, "inlining call to %s", inline_callee_name(arena, site, unit));
    } else if (site->outcome == CALL_CYCLE && remarker->in_detail) {
        remark(remarker, place, "cannot inline %s into %s: repeated recursive cycle",
               inline_callee_name(arena, site, unit), function_name(remarker, arena, site->caller));
    }
}

static void add_unit(Remarker *remarker, Unit *unit) {
    if (!map_get(&remarker->seen, unit)) {
        map_put(&remarker->seen, unit, unit);
        arena_push(remarker->run->arena, &remarker->units, unit);
    }
}

// The package compiles its own instances of the generic functions that it imports.
static void add_imported_instances(Remarker *remarker, Arena *arena, Unit *unit) {
    const Package *package = remarker->run->package;
    Units callees = {0};
    inline_callees(unit, arena, &callees);
    for (uint32_t i = 0; i < callees.count; i++) {
        Unit *callee = callees.items[i];
        if (unit_package(callee) == package && unit_decl(callee)->file->package != package)
            add_unit(remarker, callee);
    }
}

static void remark_on_unit(Remarker *remarker, Unit *unit) {
    Arena arena = {0};
    FunctionCosts costs = {0};
    inline_costs(unit, &arena, &costs);
    for (uint32_t i = 0; i < costs.count; i++) {
        const FunctionCost *native = &costs.items[i];
        remark_on_cost(remarker, native, inline_name(&arena, unit, native->index));
    }
    add_imported_instances(remarker, &arena, unit);
    arena_free(&arena);
}

static void remark_on_expansion(Remarker *remarker, Unit *unit) {
    Arena arena = {0};
    Expansion expansion = inline_expand(&arena, unit);
    for (uint32_t i = 0; i < expansion.calls.count; i++)
        remark_on_call(remarker, &arena, unit, expansion.calls.items[i]);
    for (uint32_t i = 0; i < expansion.copies.count; i++) {
        const CopyCost *copy = &expansion.copies.items[i];
        remark_on_cost(remarker, &copy->native, copy_name(remarker, &arena, copy));
    }
    arena_free(&arena);
}

// The expansion goes first, as its tree serves for the unit's summary too.
static void remark_on_all(Remarker *remarker, Unit *unit) {
    PackageReport *report = &remarker->run->report;
    uint32_t first = report->remarks.count;
    remark_on_expansion(remarker, unit);
    for (uint32_t i = first; i < report->remarks.count; i++)
        array_push(&remarker->later, report->remarks.items[i]);
    report->remarks.count = first;
    remark_on_unit(remarker, unit);
}

// The last file is a test if any is.
Units batch_units(const PackageRun *run, GoDecl *decl) {
    return inline_units_built(run->arena, decl, array_last(&run->files)->is_test);
}

void batch_add_inline_remarks(PackageRun *run, bool in_detail) {
    Remarker remarker = {.run = run, .in_detail = in_detail, .seen.arena = run->arena};
    for (uint32_t i = 0; i < run->files.count; i++) {
        const GoFile *file = run->files.items[i];
        for (uint32_t j = 0; j < file->decls.count; j++) {
            Units units = batch_units(run, file->decls.items[j]);
            for (uint32_t k = 0; k < units.count; k++)
                add_unit(&remarker, units.items[k]);
        }
    }
    for (uint32_t i = 0; i < remarker.units.count; i++)
        remark_on_all(&remarker, remarker.units.items[i]);
    // As from the compiler, every original's verdict comes before any call and any copy.
    for (uint32_t i = 0; i < remarker.later.count; i++)
        arena_push(run->arena, &run->report.remarks, remarker.later.items[i]);
    array_free(&remarker.later);
}
