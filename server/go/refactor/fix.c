#include "go/refactor/fix.h"

#include "go/refactor/gofmt.h"
#include "go/refactor/rewrites.h"
#include "go/refactor/trial.h"
#include "go/results/bounds_checks.h"

static bool compiles(GoDecl *decl) {
    const CheckedDecl *checked = check_decl(decl);
    return !checked->doubt && checked->errors.count == 0;
}

static bool is_changed(const GoDecl *decl, const GoFile *original) {
    const GoDecl *old = decl_counterpart(decl, original);
    return !old || !text_equal(text_slice(original->text, old->span.start, old->span.end),
                               text_slice(decl->file->text, decl->span.start, decl->span.end));
}

// The file after the edits, if all that they write compiles; else NULL.
static GoFile *try_edits(Request *request, const GoFile *file, TextEdits edits) {
    GoFile *edited = trial_file(request, file->path, edits);
    for (uint32_t i = 0; edited && i < edited->decls.count; i++) {
        GoDecl *other = edited->decls.items[i];
        if (other->kind != DECL_IMPORT && is_changed(other, file) && !compiles(other))
            return NULL;
    }
    return edited;
}

// Unknown for a type.
static Verdict verdict_of(GoDecl *decl) {
    Arena scratch = {0};
    Decision decision;
    Verdict verdict = {0};
    if (decl && decision_of_function(&scratch, decl, &decision))
        verdict = decision.verdict;
    verdict.shapes.count = 0;
    arena_free(&scratch);
    return verdict;
}

bool verdict_after(Request *request, GoDecl *decl, TextEdits edits, Verdict *verdict) {
    *verdict = verdict_of(decl_counterpart(decl, try_edits(request, decl->file, edits)));
    return verdict->inlinability != INLINABILITY_UNKNOWN;
}

const char *title_with_costs(Arena *arena, const char *title, const Verdict *before,
                             const Verdict *after) {
    const char *label = after->estimate ? "estimate: " : "";
    if (!after->has_cost)
        return title;
    const char *outcome =
        after->inlinability == INLINABILITY_YES ? "inlinable" : "still over budget";
    if (!before->has_cost)
        return arena_printf(arena, "%s (%scost %d, %s)", title, label, after->cost, outcome);
    return arena_printf(arena, "%s (%s%d -> %d, %s)", title, label, before->cost, after->cost,
                        outcome);
}

// A near miss is offered any step down, except one that adds a call.
static bool helps(const Rewrite *rewrite, const Verdict *before, const Verdict *after) {
    return rewrite->goal != GOAL_INLINING || after->inlinability == INLINABILITY_YES ||
           (rewrite->kind != ACTION_EXTRACT && after->has_cost && after->cost < before->cost);
}

// A check that moves out of a loop counts as removed. NULL if there is no gain.
static const char *promise_on_checks(Arena *arena, GoDecl *before, GoDecl *after) {
    int gains[2] = {0, 0}; // outside loops, and inside
    GoDecl *versions[] = {before, after};
    for (int i = 0; i < 2; i++) {
        Arena scratch = {0};
        BoundsChecks found = bounds_checks_predicted(&scratch, versions[i]);
        for (uint32_t j = 0; j < found.checks.count; j++)
            gains[found.checks.items[j].is_in_loop] += found.checks.items[j].remains * (i ? -1 : 1);
        arena_free(&scratch);
        if (found.doubt)
            return NULL;
    }
    int count = gains[1] ? gains[1] : gains[0];
    return count > 0 ? arena_printf(arena, "removes %d bounds check%s%s", count,
                                    count == 1 ? "" : "s", gains[1] ? " in a loop" : "")
                     : NULL;
}

// The address of a field costs nothing only at offset zero, so the first fields matter.
static void add_first_field(Arena *arena, GoDecl *decl, const Object *type, Strings *names) {
    Object *object = package_lookup(decl->file->package, type->name, decl->file);
    Type *structure = object ? type_underlying(object_type(object)) : NULL;
    if (structure && structure->kind == TYPE_STRUCT)
        arena_push(arena, names, structure->fields.items[0]->name);
}

static Trial trial_of(Arena *arena, const Rewrite *rewrite, GoFile *edited, GoDecl *after) {
    Trial trial = {.decl = rewrite->decl, .edited = edited};
    if (rewrite->goal == GOAL_FIELD_ORDER) {
        add_first_field(arena, rewrite->decl, rewrite->type, &trial.members);
        add_first_field(arena, after, rewrite->type, &trial.members);
    }
    if (trial.members.count == 2 && trial.members.items[0] == trial.members.items[1])
        trial.members.count = 0;
    return trial;
}

// What a rewrite for run time does to its own allocations is in its promise, and not in a count.
static void settle_own_share(Effect *effect, const Rewrite *rewrite) {
    int gained = effect->allocations_gained_inside;
    if (rewrite->goal == GOAL_INLINING) {
        effect->allocations_added += gained > 0 ? (uint32_t)gained : 0;
        effect->allocations_saved += gained < 0 ? (uint32_t)-gained : 0;
    } else {
        effect->allocations_saved = 0;
    }
    effect->returns_memory &= rewrite->goal == GOAL_INLINING;
}

static void separate(Buffer *list) {
    buffer_add(list, list->size > 0 ? ", " : "");
}

static void add_count(Buffer *list, const char *verb, uint32_t count, const char *noun) {
    if (count > 0) {
        separate(list);
        buffer_printf(list, "%s %u %s%s", verb, count, noun, count == 1 ? "" : "s");
    }
}

static const char *describe_gains(Arena *arena, const Rewrite *rewrite, const Effect *effect) {
    Buffer list = {0};
    buffer_add(&list, rewrite->promise ? rewrite->promise : "");
    add_count(&list, "inlines", effect->calls_inlined, "call");
    add_count(&list, "saves", effect->allocations_saved, "allocation");
    if (effect->returns_memory && effect->calls_inlined > 0 && effect->allocations_saved == 0 &&
        !effect->is_partial)
        buffer_add(&list, ", saves no caller an allocation");
    return buffer_finish(&list, arena);
}

static void add_losses(Buffer *list, const Effect *effect) {
    const Loss *first = &effect->losses.items[0];
    buffer_printf(list, "%s stops being inlinable", first->name);
    if (first->before.has_cost && first->after.has_cost)
        buffer_printf(list, " (%d to %d)", first->before.cost, first->after.cost);
    if (effect->losses.count > 1)
        buffer_printf(list, " with %u more", effect->losses.count - 1);
}

static const char *describe_losses(Arena *arena, const Rewrite *rewrite, const Effect *effect) {
    Buffer list = {0};
    if (effect->losses.count > 0)
        add_losses(&list, effect);
    add_count(&list, "loses", effect->calls_lost, "inlined call");
    add_count(&list, "adds", effect->allocations_added, "allocation");
    if (rewrite->risk) {
        separate(&list);
        buffer_add(&list, rewrite->risk);
    }
    if (effect->is_partial) {
        separate(&list);
        buffer_add(&list, "not all of its effect is known");
    }
    return buffer_finish(&list, arena);
}

// The edited function comes first.
static void add_own_loss(Arena *arena, Effect *effect, Loss loss) {
    arena_push(arena, &effect->losses, loss);
    array_last(&effect->losses) = effect->losses.items[0];
    effect->losses.items[0] = loss;
}

static void describe(Arena *arena, const Rewrite *rewrite, Loss own, Fix *fix) {
    if (own.before.inlinability == INLINABILITY_YES && own.after.inlinability != INLINABILITY_YES)
        add_own_loss(arena, &fix->effect, own);
    const char *gains = describe_gains(arena, rewrite, &fix->effect);
    const char *losses = describe_losses(arena, rewrite, &fix->effect);
    const char *title = rewrite->goal == GOAL_INLINING
                            ? title_with_costs(arena, rewrite->title, &own.before, &own.after)
                            : rewrite->title;
    const char *but = *gains ? "; but " : ": but ";
    fix->has_loss = *losses != '\0';
    fix->title = arena_printf(arena, "%s%s%s%s%s", title, *gains ? ": " : "", gains,
                              *losses ? but : "", losses);
}

bool fix_try(Request *request, const Rewrite *rewrite, Fix *fix) {
    Arena *arena = request->arena;
    GoDecl *decl = rewrite->decl;
    const GoFile *file = rewrite->file ? rewrite->file : decl->file;
    GoFile *edited =
        rewrite_is_safe(rewrite, request) ? try_edits(request, file, rewrite->edits) : NULL;
    if (!edited)
        return false;
    GoDecl *after =
        decl_counterpart(decl, session_file(go_trial_session(request), decl->file->path));
    Loss own = {function_key(decl), verdict_of(decl), verdict_of(after)};
    if (!after || !helps(rewrite, &own.before, &own.after))
        return false;
    Rewrite counted = *rewrite;
    if (rewrite->goal == GOAL_BOUNDS && !(counted.promise = promise_on_checks(arena, decl, after)))
        return false;
    *fix = (Fix){
        .goal = rewrite->goal,
        .path = file->path,
        .effect = effect_of(request, trial_of(arena, rewrite, edited, after)),
    };
    if (request_stopped(request))
        return false;
    settle_own_share(&fix->effect, rewrite);
    fix->gains_nothing = rewrite->goal == GOAL_INLINING && fix->effect.calls_inlined == 0 &&
                         fix->effect.allocations_saved == 0;
    describe(arena, &counted, own, fix);
    fix->edits = gofmt_edits(arena, file, rewrite->edits);
    return true;
}
