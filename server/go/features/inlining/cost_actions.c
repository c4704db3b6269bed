// Code actions that add or remove a directive about a function's inlining.

#include "go/features/providers.h"
#include "go/refactor/fix.h"
#include "go/results/guard.h"
#include "go/session/state.h"
#include "go/syntax/positions.h"

static void offer(Request *request, const char *title, ActionKind kind, TextEdits edits,
                  CodeActions *result) {
    CodeAction action = {.title = title, .kind = kind};
    arena_push(request->arena, &action.edit, ((FileEdit){request->document->path, edits}));
    arena_push(request->arena, result, action);
}

static void offer_directive(Request *request, const GoDecl *decl, const char *title,
                            const char *directive, CodeActions *result) {
    Arena *arena = request->arena;
    TextEdit edit;
    if (!directive_edit(arena, decl, directive, &edit))
        return;
    TextEdits edits = {0};
    arena_push(arena, &edits, edit);
    offer(request, arena_printf(arena, "%s %s", title, directive), ACTION_REWRITE, edits, result);
}

// The lines of the last `//go:noinline` above the function, with a bare `//` that only led to it.
static Span noinline_lines(const GoDecl *decl) {
    const Lines *lines = go_file_lines(decl->file);
    uint32_t end = go_file_line(decl->file, decl->span.start);
    for (uint32_t line = end; line-- > 0;) {
        Text text = text_trim(lines_text(lines, line));
        if (text_is(text, "//go:noinline")) {
            bool has_lead =
                line > 0 && line + 1 == end && text_is(lines_text(lines, line - 1), "//");
            return (Span){lines->starts.items[line - has_lead], lines->starts.items[line + 1]};
        }
        if (text.size > 0 && !text_starts_with(text, "//"))
            break;
    }
    return (Span){0};
}

static void offer_to_remove_noinline(Request *request, const Decision *decision,
                                     CodeActions *result) {
    TextEdits edits = {0};
    arena_push(request->arena, &edits, ((TextEdit){noinline_lines(decision->decl), ""}));
    Verdict after;
    if (edits.items[0].span.end > 0 && verdict_after(request, decision->decl, edits, &after)) {
        offer(request,
              title_with_costs(request->arena, "Remove //go:noinline", &decision->verdict, &after),
              ACTION_REWRITE, edits, result);
    }
}

static void offer_directives(Request *request, const Decision *decision, CodeActions *result) {
    Arena *arena = request->arena;
    const GoDecl *decl = decision->decl;
    const Verdict *verdict = &decision->verdict;
    bool is_inlinable = verdict->inlinability == INLINABILITY_YES;
    bool is_guarded = function_has_guard(arena, decl, GUARD_INLINE);
    if (is_inlinable && !is_guarded)
        offer_directive(request, decl, "Guard with", "//gcassert:inline", result);
    if (is_inlinable && !function_has_guard(arena, decl, GUARD_COST)) {
        offer_directive(request, decl, "Guard with",
                        arena_printf(arena, "//inlens:cost <= %d", verdict->cost), result);
    }
    if (decl->pragmas & PRAGMA_NOINLINE)
        offer_to_remove_noinline(request, decision, result);
    else if (is_inlinable && !is_guarded)
        offer_directive(request, decl, "Add", "//go:noinline", result);
}

static void add_actions(Request *request, Span span, CodeActions *result) {
    GoFile *file = go_request_file(request);
    GoDecl *decl = file ? go_file_decl_at(file, span.start) : NULL;
    Decision decision;
    if (!decl || !decision_of_function(request->arena, decl, &decision))
        return;
    if (span.start <= decl->span.start + decl->body_start)
        offer_directives(request, &decision, result);
}

const Provider go_cost_actions_provider = {.code_actions = add_actions};
