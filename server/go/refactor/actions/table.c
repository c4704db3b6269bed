#include "go/refactor/actions/table.h"

#include "go/refactor/effect.h"

static const Refactoring *const refactorings[] = {
    &extract_variable_refactoring,    &extract_variable_all_refactoring,
    &extract_constant_refactoring,    &extract_constant_all_refactoring,
    &extract_function_refactoring,    &extract_method_refactoring,
    &move_to_new_file_refactoring,    &inline_call_refactoring,
    &inline_variable_refactoring,     &fill_struct_refactoring,
    &fill_switch_refactoring,         &invert_if_refactoring,
    &change_quote_refactoring,        &split_lines_refactoring,
    &join_lines_refactoring,          &add_tags_refactoring,
    &remove_tags_refactoring,         &remove_parameter_refactoring,
    &move_parameter_left_refactoring, &move_parameter_right_refactoring,
    &qualify_dot_import_refactoring,  &add_test_refactoring,
};

// Making one refactoring may free trees, so the next starts again from its place.
typedef struct Offer {
    const Refactoring *refactoring;
    Span span;
} Offer;

static bool changes_cost(const Refactoring *refactoring) {
    return (refactoring->kind == ACTION_EXTRACT || refactoring->kind == ACTION_INLINE) &&
           refactoring != &move_to_new_file_refactoring;
}

static const char *with_costs(Request *request, GoDecl *decl, const char *title) {
    Arena *arena = request->arena;
    GoDecl *edited =
        decl_counterpart(decl, session_file(go_trial_session(request), decl->file->path));
    Decision before;
    Decision after;
    if (!edited || !decision_of_function(arena, decl, &before) ||
        !decision_of_function(arena, edited, &after) || !before.verdict.has_cost ||
        !after.verdict.has_cost)
        return title;
    const char *outcome = "";
    if (before.verdict.inlinability != after.verdict.inlinability)
        outcome = after.verdict.inlinability == INLINABILITY_YES ? ", now inlinable"
                                                                 : ", no longer inlinable";
    return arena_printf(arena, "%s (%scost of %s: %d -> %d%s)", title,
                        before.verdict.estimate || after.verdict.estimate ? "estimated " : "",
                        decision_name(arena, &before), before.verdict.cost, after.verdict.cost,
                        outcome);
}

static bool resolve(Request *request, CodeAction *action) {
    const Offer *offer = action->data;
    Draft draft = draft_open(request, go_request_file(request), offer->span);
    const char *problem =
        offer->refactoring->offer(&draft) ? offer->refactoring->make(&draft) : "it was stopped";
    if (!problem && !draft.result.count)
        problem = draft_finish(&draft);
    if (problem) {
        request_fail(request, "%s is not possible here: %s.", action->title, problem);
        return false;
    }
    action->edit = draft.result;
    if (changes_cost(offer->refactoring))
        action->title = with_costs(request, draft.decl, action->title);
    return true;
}

// What concerns a whole function is on offer all through it, but would be noise in every menu.
static bool is_past_name(const Draft *draft) {
    return draft->selection.start > draft->body->function->func_decl.name->span.end;
}

void refactorings_at(Request *request, GoFile *file, Span span, CodeActions *actions) {
    Draft draft = draft_open(request, file, span);
    for (size_t i = 0; i < COUNT_OF(refactorings) && !request_stopped(request); i++) {
        const Refactoring *refactoring = refactorings[i];
        const char *title = refactoring->offer(&draft);
        if (!title)
            continue;
        Offer *offer = arena_new(request->arena, Offer);
        *offer = (Offer){refactoring, span};
        CodeAction action = {title,
                             refactoring->kind,
                             refactoring->variant,
                             .resolve = resolve,
                             .data = offer,
                             .is_tentative = changes_cost(refactoring),
                             .is_discreet =
                                 refactoring->kind == ACTION_SOURCE && is_past_name(&draft)};
        arena_push(request->arena, actions, action);
    }
}
