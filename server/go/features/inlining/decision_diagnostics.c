// Each function's decision, as a diagnostic on its name.
#include "go/features/inlining/decision_memory.h"
#include "go/features/providers.h"
#include "go/results/near_miss.h"
#include "go/results/reach.h"
#include "go/types/check.h"

static void add_cause(Arena *arena, const Decision *decision, Diagnostic *diagnostic) {
    const FunctionCost *native = &decision->native;
    if (native->cause.end > native->cause.start) {
        RelatedNote note = {
            {decision->decl->file->path, go_file_span(decision->decl, native->cause)},
            native->status == COST_REFUSED ? "this prevents inlining" : "this is in doubt",
        };
        arena_push(arena, &diagnostic->related, note);
    }
}

// An error or a string seldom stays on a caller's stack, and so many functions return one.
static bool returns_memory(GoDecl *decl) {
    Objects objects = decl_objects(decl);
    const Type *signature = objects.count > 0 ? object_type(objects.items[0]) : NULL;
    for (uint32_t i = 0;
         signature && signature->kind == TYPE_FUNC && i < signature->func.results.count; i++) {
        Type *result = signature->func.results.items[i]->type;
        if (result != type_error() && !type_is(result, CLASS_STRING) && type_has_pointers(result))
            return true;
    }
    return false;
}

// The variable whose value holds an offset of a `var` declaration.
static Name variable_at(GoDecl *decl, uint32_t offset) {
    Name name = function_key(decl);
    AstList specs = check_decl(decl)->root->list;
    for (uint32_t i = 0; i < specs.count && specs.items[i]->span.start <= offset; i++) {
        const Ast *spec = specs.items[i];
        if (spec->kind != AST_VALUE_SPEC)
            continue;
        AstList names = spec->value_spec.names;
        AstList values = spec->value_spec.values;
        for (uint32_t j = 0; j < names.count && j < values.count; j++)
            if (values.items[j]->span.start <= offset && names.items[j]->kind == AST_NAME)
                name = names.items[j]->name;
    }
    return name;
}

// The compiler's name for a variable's literal, such as init.func7, tells nobody which it is, and
// takes the whole package's order of initialisation to find.
static const char *subject_of(Arena *arena, const Decision *decision) {
    GoDecl *decl = decision->decl;
    if (decl->kind != DECL_VAR)
        return decision_name(arena, decision);
    return arena_printf(arena, "literal in %s",
                        variable_at(decl, decision->name_span.start - decl->span.start));
}

// It names the function, as a list of problems shows no source.
static const char *message_of(Request *request, const Decision *decision) {
    Arena *arena = request->arena;
    const char *message = arena_printf(arena, "%s: %s", subject_of(arena, decision),
                                       decision_message(arena, decision));
    const char *note = NULL;
    Allocations allocations;
    if (verdict_is_near_miss(&decision->verdict) && returns_memory(decision->decl) &&
        escapes_are_within_reach(decision->decl, REACH_ALL) &&
        allocations_of(arena, decision->decl, request, &allocations))
        note = near_miss_note(arena, decision, &allocations, true);
    return note ? arena_printf(arena, "%s; %s", message, note) : message;
}

static void diagnose(Request *request, Diagnostics *result) {
    Arena *arena = request->arena;
    GoFile *file = go_request_file(request);
    Decisions decisions = {0};
    for (uint32_t i = 0; file && i < file->decls.count && !request_stopped(request); i++)
        decisions_of(arena, file->decls.items[i], &decisions);
    for (uint32_t i = 0; i < decisions.count; i++) {
        const Decision *decision = &decisions.items[i];
        Diagnostic diagnostic = {
            .span = decision->name_span,
            .severity =
                verdict_is_near_miss(&decision->verdict) ? SEVERITY_INFORMATION : SEVERITY_HINT,
            .code = verdict_code(decision->verdict.inlinability),
            .message = message_of(request, decision),
            .verdict = &decision->verdict,
            .extent = decision->extent,
        };
        add_cause(arena, decision, &diagnostic);
        arena_push(arena, result, diagnostic);
        memory_note_decision(request, decision);
    }
}

const Provider go_decisions_provider = {.diagnostics = diagnose};
