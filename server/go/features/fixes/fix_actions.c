// Rewrites as code actions. Listing them is cheap; the trial that gives each its net effect, or
// finds it to be of no use, waits until the user asks.
#include "go/features/providers.h"
#include "go/refactor/fix.h"
#include "go/refactor/rewrites.h"

static bool resolve(Request *request, CodeAction *action) {
    Fix fix;
    if (!fix_try(request, action->data, &fix)) {
        request_fail(request, "%s: tried on a copy, this would not help or is not safe",
                     action->title);
        return false;
    }
    action->title = fix.title;
    arena_push(request->arena, &action->edit, ((FileEdit){fix.path, fix.edits}));
    return true;
}

// A near miss has a diagnostic, to which its rewrites belong.
static ActionKind kind_of(Arena *arena, const Rewrite *rewrite) {
    Decision decision;
    bool is_near_miss = rewrite->goal == GOAL_INLINING &&
                        decision_of_function(arena, rewrite->decl, &decision) &&
                        verdict_is_near_miss(&decision.verdict);
    return is_near_miss ? ACTION_QUICK_FIX : rewrite->kind;
}

static void add_actions(Request *request, Span span, CodeActions *result) {
    GoFile *file = go_request_file(request);
    GoDecl *decl = file ? go_file_decl_at(file, span.start) : NULL;
    Rewrites rewrites = decl ? rewrites_at(request->arena, decl, span) : (Rewrites){0};
    for (uint32_t i = 0; i < rewrites.count; i++) {
        Rewrite *rewrite = &rewrites.items[i];
        CodeAction action = {
            .title = rewrite->title,
            .kind = kind_of(request->arena, rewrite),
            .resolve = resolve,
            .data = rewrite,
            .is_tentative = true,
        };
        arena_push(request->arena, result, action);
    }
}

const Provider go_fixes_provider = {.code_actions = add_actions};
