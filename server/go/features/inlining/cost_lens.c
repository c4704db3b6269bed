// A lens with each function's cost and allocations. A click on it shows or hides the cost of each
// line.
#include "go/features/inlining/decision_memory.h"
#include "go/features/providers.h"
#include "go/results/alloc_words.h"
#include "go/results/allocations.h"
#include "go/results/line_costs.h"

#define TOGGLE_COMMAND "inlens.toggleLineCosts"

// "2 allocation sites · may allocate". NULL if the request is stopped.
static const char *allocation_title(Request *request, AllocQuery *query, const Decision *decision) {
    Arena *arena = request->arena;
    Allocations allocations;
    if (!allocations_of(arena, decision->decl, request, &allocations))
        return NULL;
    AllocVerdict verdict = alloc_verdict(query, decision);
    const char *words = alloc_verdict_words(arena, &verdict);
    if (verdict.allocates == ALLOCATES_NEVER || !allocations_has_sites(&allocations))
        return words;
    return arena_printf(arena, "%s · %s", allocations_count(arena, &allocations), words);
}

static const char *current_title(Request *request, AllocQuery *query, const Decision *decision,
                                 uint32_t *effort) {
    const char *summary = decision_summary(request->arena, decision);
    if (request->settings->hide_allocation_hints)
        return summary;
    const char *allocations = memory_stale_allocations(request, decision->decl, effort);
    if (!allocations) {
        allocations = allocation_title(request, query, decision);
        memory_note_allocations(request, decision->decl, allocations);
    }
    return allocations ? arena_printf(request->arena, "%s · %s", summary, allocations) : summary;
}

static const char *title_of(Request *request, AllocQuery *query, const Decision *decision,
                            uint32_t *effort) {
    const Verdict *last = &memory_of_function(request, decision->decl)->verdict;
    if (decision->verdict.inlinability != INLINABILITY_UNKNOWN)
        return current_title(request, query, decision, effort);
    if (last->inlinability == INLINABILITY_UNKNOWN)
        return "inlining unknown";
    if (!last->has_cost)
        return "stale: cannot inline";
    return arena_printf(request->arena, "stale: %s inline, cost %s%d/%d",
                        last->inlinability == INLINABILITY_YES ? "can" : "cannot",
                        last->estimate ? "~" : "", last->cost, last->budget);
}

static void add_lenses(Request *request, Lenses *result) {
    GoFile *file = go_request_file(request);
    AllocQuery *query = alloc_query_for(request->arena, request);
    uint32_t effort = file ? memory_effort_for(request, file) : 0;
    for (uint32_t i = 0; file && i < file->decls.count && !request_stopped(request); i++) {
        Decision decision;
        if (decision_of_function(request->arena, file->decls.items[i], &decision)) {
            memory_note_decision(request, &decision);
            const char *title = title_of(request, query, &decision, &effort);
            arena_push(request->arena, result, ((Lens){decision.name_span, title, TOGGLE_COMMAND}));
            session_trim_bodies(go_session(request));
        }
    }
}

static void add_line_hints(Arena *arena, const Decision *decision, Hints *result) {
    GoFile *file = decision->decl->file;
    LineCosts lines = line_costs_of(arena, decision);
    const char *owner = decision->native.kind == IR_DECLARED
                            ? ""
                            : arena_printf(arena, " in %s", decision_name(arena, decision));
    for (uint32_t i = 0; i < lines.count; i++) {
        const LineCost *line = &lines.items[i];
        Text text = lines_text(go_file_lines(file), line->line - 1);
        Hint hint = {.offset = (uint32_t)(text.data + text.size - file->text.data),
                     .kind = HINT_COST};
        hint.label = arena_printf(arena, "cost %s%d%s", decision->verdict.estimate ? "~" : "",
                                  line->cost, owner);
        if (line->note)
            hint.label = arena_printf(arena, "%s (%s)", hint.label, line->note);
        arena_push(arena, result, hint);
    }
}

static void add_hints(Request *request, Span span, Hints *result) {
    GoFile *file = go_request_file(request);
    for (uint32_t i = 0; file && i < file->decls.count; i++) {
        GoDecl *decl = file->decls.items[i];
        if (decl->kind != DECL_FUNC || !go_decl_overlaps(decl, span) ||
            !memory_of_function(request, decl)->shows_line_costs)
            continue;
        Decisions decisions = {0};
        decisions_of(request->arena, decl, &decisions);
        for (uint32_t j = 0; j < decisions.count; j++)
            add_line_hints(request->arena, &decisions.items[j], result);
    }
}

static void toggle_line_costs(Request *request, Span span, CommandResult *result) {
    GoFile *file = go_request_file(request);
    GoDecl *decl = file ? go_file_decl_at(file, span.start) : NULL;
    if (!decl || decl->kind != DECL_FUNC) {
        request_fail(request, "Put the cursor in a function to show the cost of its lines.");
        return;
    }
    FunctionMemory *memory = memory_of_function(request, decl);
    memory->shows_line_costs = !memory->shows_line_costs;
    result->refresh = true;
}

static const EditorCommand commands[] = {{TOGGLE_COMMAND, toggle_line_costs}, {0}};

const Provider go_cost_lens_provider = {
    .hints = add_hints,
    .lenses = add_lenses,
    .commands = commands,
};
