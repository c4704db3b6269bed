// Functions and calls, as the reports of the command line hold them.
#include "go/batch/batch.h"
#include "go/results/calls.h"
#include "go/results/ignores.h"
#include "go/results/line_costs.h"

static const char *keep(PackageRun *run, const char *string) {
    return string ? text_copy(run->arena, text_of(string)) : NULL;
}

static const char *key_of(PackageRun *run, const GoDecl *decl) {
    return arena_printf(run->arena, "%s.%s", decl->file->package->path, function_key(decl));
}

static bool is_ignored(PackageRun *run, GoFile *file, uint32_t offset) {
    run->ignores = run->ignores ? run->ignores : ignores_create(run->arena);
    return ignores_offset(run->ignores, file, offset);
}

static void add_lines(PackageRun *run, const Decision *decision, FunctionReport *function) {
    Arena scratch = {0};
    LineCosts lines = line_costs_of(&scratch, decision);
    for (uint32_t i = 0; i < lines.count; i++) {
        lines.items[i].note = keep(run, lines.items[i].note);
        arena_push(run->arena, &function->lines, lines.items[i]);
    }
    arena_free(&scratch);
}

static void add_function(PackageRun *run, const Decision *decision) {
    GoDecl *decl = decision->decl;
    const FunctionCost *native = &decision->native;
    FunctionReport function = {
        .place = physical_place(decl->file, decision->name_span.start),
        .last_line = go_file_line(decl->file, decision->extent.end) + 1,
        .name = decision_name(run->arena, decision),
        .verdict = decision->verdict,
        .reason = keep(run, decision->verdict.has_cost ? decision->caveat : native->reason),
        .near_miss = verdict_is_near_miss(&decision->verdict),
        .is_ignored = is_ignored(run, decl->file, decision->name_span.start),
    };
    function.key = native->kind == IR_DECLARED
                       ? key_of(run, decl)
                       : arena_printf(run->arena, "%s.%s", run->package->path, function.name);
    if (native->cause.end > native->cause.start)
        function.cause = physical_place(decl->file, decl->span.start + native->cause.start);
    if (run->wanted & WANT_LINE_COSTS)
        add_lines(run, decision, &function);
    arena_push(run->arena, &run->report.functions, function);
}

static void add_call(PackageRun *run, Arena *scratch, const Call *call, CallReport report) {
    const Unit *callee = call->site->callee_unit;
    report.callee = keep(run, call_callee(scratch, call));
    report.callee_key = callee ? key_of(run, unit_decl(callee)) : NULL;
    report.inlined = call_inlinability(call);
    report.reason = run->wanted & WANT_CALL_REASONS ? keep(run, call_reason(scratch, call)) : NULL;
    arena_push(run->arena, &run->report.calls, report);
    report.depth++;
    for (uint32_t i = 0; i < call->inner.count; i++)
        add_call(run, scratch, call->inner.items[i], report);
}

const char *batch_function_at(Arena *arena, const Decisions *decisions, uint32_t offset) {
    const Decision *caller = NULL;
    for (uint32_t i = 0; i < decisions->count; i++) {
        Span extent = decisions->items[i].extent;
        if (extent.start < offset && offset < extent.end &&
            (!caller || extent.start > caller->extent.start))
            caller = &decisions->items[i];
    }
    return caller ? decision_name(arena, caller) : "init";
}

static void add_calls(PackageRun *run, GoDecl *decl, const Decisions *decisions) {
    Arena scratch = {0};
    Calls calls = calls_of(&scratch, decl);
    for (uint32_t i = 0; i < calls.count; i++) {
        const Call *call = calls.items[i];
        CallReport report = {
            .place = physical_place(decl->file, call->anchor),
            .caller = keep(run, batch_function_at(&scratch, decisions, call->anchor)),
            .is_ignored = is_ignored(run, decl->file, call->anchor),
        };
        add_call(run, &scratch, call, report);
    }
    arena_free(&scratch);
}

void batch_add_decisions(PackageRun *run, GoDecl *decl) {
    Decisions decisions = {0};
    decisions_of(run->arena, decl, &decisions);
    for (uint32_t i = 0; i < decisions.count && (run->wanted & WANT_FUNCTIONS); i++)
        add_function(run, &decisions.items[i]);
    if (run->wanted & WANT_CALLS)
        add_calls(run, decl, &decisions);
}
