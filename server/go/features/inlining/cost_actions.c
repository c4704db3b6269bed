// Code actions on a function's cost. A rewrite is tried on a copy of the workspace first, and is
// offered only if it compiles there and helps, with the cost that it came to.

#include "go/features/providers.h"
#include "go/refactor/rewrite.h"
#include "go/refactor/trial.h"
#include "go/results/guard.h"
#include "go/results/line_costs.h"
#include "go/session/state.h"
#include "go/syntax/positions.h"
#include "ide/cost_bar.h"

enum {
    TRIAL_LIMIT = 16,
    CALL_COST = 59,    // of one that is not inlined, without arguments
    NODE_LIMIT = 1500, // of a body that is rewritten; the analyses take quadratic time
};

static bool compiles(GoDecl *decl) {
    const CheckedDecl *checked = check_decl(decl);
    return !checked->doubt && checked->errors.count == 0;
}

// The function's verdict after the edits, which may add functions after it but none before.
static bool try_edits(Request *request, const GoDecl *decl, TextEdits *edits, Verdict *verdict) {
    const GoFile *file = decl->file;
    Arena scratch = {0};
    const GoFile *edited = trial_file(request, file->path, *edits);
    uint32_t index = 0;
    while (file->decls.items[index] != decl)
        index++;
    bool is_sound = edited && edited->decls.count >= file->decls.count;
    for (uint32_t i = 0; is_sound && i <= edited->decls.count - file->decls.count; i++)
        is_sound = compiles(edited->decls.items[index + i]);
    Decision decision = {0};
    is_sound = is_sound && decision_of_function(&scratch, edited->decls.items[index], &decision);
    *verdict = decision.verdict;
    verdict->shapes.count = 0;
    arena_free(&scratch);
    return is_sound && verdict->inlinability != INLINABILITY_UNKNOWN;
}

static void offer(Request *request, const char *title, ActionKind kind, TextEdits edits,
                  CodeActions *result) {
    CodeAction action = {.title = title, .kind = kind};
    arena_push(request->arena, &action.edit, ((FileEdit){request->document->path, edits}));
    arena_push(request->arena, result, action);
}

static const char *with_outcome(Arena *arena, const char *title, const Verdict *before,
                                const Verdict *after) {
    const char *label = after->estimate ? "estimate: " : "";
    if (!after->has_cost)
        return title;
    const char *native =
        after->inlinability == INLINABILITY_YES ? "inlinable" : "still over budget";
    if (!before->has_cost)
        return arena_printf(arena, "%s (%scost %d, %s)", title, label, after->cost, native);
    return arena_printf(arena, "%s (%s%d -> %d, %s)", title, label, before->cost, after->cost,
                        native);
}

static Rewrites find_rewrites(Arena *arena, const Decision *decision) {
    const Verdict *verdict = &decision->verdict;
    Rewrites rewrites = {0};
    Body body;
    if (verdict->inlinability != INLINABILITY_NO ||
        go_decl_tree(decision->decl)->node_count > NODE_LIMIT ||
        !body_index(arena, decision->decl, &body))
        return rewrites;
    LineCosts lines = line_costs_of(arena, decision);
    int excess = line_costs_sum(lines) - verdict->budget;
    if (verdict->has_cost || body_contains(&body, body.function->span, AST_DEFER))
        rewrite_slow_paths(&body, lines, CALL_COST + excess, &rewrites);
    if (verdict_is_near_miss(verdict)) {
        rewrite_results(&body, &rewrites);
        rewrite_temporaries(&body, &rewrites);
    }
    return rewrites;
}

// A near miss is offered any step down, except one that adds a call.
static bool helps(const Rewrite *rewrite, const Verdict *before, const Verdict *after) {
    return after->inlinability == INLINABILITY_YES ||
           (rewrite->kind != ACTION_EXTRACT && after->has_cost && after->cost < before->cost);
}

static void offer_rewrites(Request *request, const Decision *decision, CodeActions *result) {
    const Verdict *before = &decision->verdict;
    Rewrites rewrites = find_rewrites(request->arena, decision);
    for (uint32_t i = 0; i < rewrites.count && i < TRIAL_LIMIT && !request_stopped(request); i++) {
        Rewrite *rewrite = &rewrites.items[i];
        Verdict after;
        if (try_edits(request, decision->decl, &rewrite->edits, &after) &&
            helps(rewrite, before, &after)) {
            offer(request, with_outcome(request->arena, rewrite->title, before, &after),
                  verdict_is_near_miss(before) ? ACTION_QUICK_FIX : rewrite->kind, rewrite->edits,
                  result);
        }
    }
}

// Adds a directive as the last line of the function's comment, where gofmt keeps directives.
static void offer_directive(Request *request, const GoDecl *decl, const char *title,
                            const char *directive, CodeActions *result) {
    Arena *arena = request->arena;
    const Lines *lines = go_file_lines(decl->file);
    uint32_t line = go_file_line(decl->file, decl->span.start);
    uint32_t start = lines->starts.items[line];
    if (text_trim(text_slice(decl->file->text, start, decl->span.start)).size > 0)
        return;
    const char *newline = body_newline(decl);
    Text above = line > 0 ? lines_text(lines, line - 1) : text_of("");
    bool follows_prose = text_starts_with(above, "// ");
    TextEdit edit = {{start, start},
                     arena_printf(arena, "%s%s%s%s", follows_prose ? "//" : "",
                                  follows_prose ? newline : "", directive, newline)};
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
    if (edits.items[0].span.end > 0 && try_edits(request, decision->decl, &edits, &after)) {
        offer(request,
              with_outcome(request->arena, "Remove //go:noinline", &decision->verdict, &after),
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
    offer_rewrites(request, &decision, result);
    if (span.start <= decl->span.start + decl->body_start)
        offer_directives(request, &decision, result);
}

const Provider go_cost_actions_provider = {.code_actions = add_actions};
