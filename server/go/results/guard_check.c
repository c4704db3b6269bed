// Holding code to its guards.
#include "go/load/workspace.h"
#include "go/results/alloc_guard.h"
#include "go/results/amend.h"
#include "go/results/escape_words.h"
#include "go/results/guard.h"
#include "go/results/guard_answer.h"
#include "go/results/guard_subject.h"
#include "go/session/compiler_jobs.h"
#include "go/syntax/positions.h"
#include "go/types/check.h"
#include "ide/guard_note.h"

enum {
    // Enough to follow a keystroke, so that a broken guard stays in sight while one types.
    ESCAPE_EFFORT = 24
};

typedef struct GuardCheck {
    Arena *arena;
    GoFile *file;
    Request *request; // or NULL
    Diagnostics *diagnostics;
    GuardSubject subject; // the declaration at hand
    bool is_answered;     // the compiler's remarks decide its guards
    uint32_t effort;      // what is left of ESCAPE_EFFORT
    Ignores *ignores;
    Map guarded;  // from a callee's declaration to a bool
    Map reported; // calls, by where they stand in the text
} GuardCheck;

static void report(GuardCheck *check, Span span, Severity severity, const char *code,
                   const char *message) {
    Diagnostic diagnostic = {.span = span, .severity = severity, .code = code, .message = message};
    arena_push(check->arena, check->diagnostics, diagnostic);
}

static void report_unchecked(GuardCheck *check, const Guard *guard, const char *why) {
    report(check, guard->span, SEVERITY_INFORMATION, "guard-unchecked",
           arena_printf(check->arena, "%s is not checked: %s", guard->text, why));
}

static void report_broken(GuardCheck *check, const Guard *guard, Span span, bool is_estimate,
                          const char *what) {
    if (guard->kind != GUARD_NO_ALLOC && ignores_offset(check->ignores, check->file, span.start))
        return;
    report(check, span, SEVERITY_WARNING, "guard",
           arena_printf(check->arena, "%s is broken%s: %s", guard->text,
                        is_estimate ? ", by an estimate" : "", what));
}

static void report_malformed(GuardCheck *check, const Guard *guard, const char *fault) {
    report(check, guard->span, SEVERITY_WARNING, "guard-malformed", fault);
}

// What is wrong with the function, or NULL if it keeps the guard.
static const char *function_fault(Arena *arena, const Guard *guard, const Decision *decision) {
    const Verdict *verdict = &decision->verdict;
    const char *name = decision_name(arena, decision);
    if (!verdict->has_cost)
        return arena_printf(arena, "%s cannot be inlined: %s", name, decision->native.reason);
    int limit = guard->kind == GUARD_COST ? guard->limit : verdict->budget;
    if (verdict->cost <= limit)
        return NULL;
    return arena_printf(arena, "%s costs %d, which is %d over %s", name, verdict->cost,
                        verdict->cost - limit, guard->kind == GUARD_COST ? "the limit" : "budget");
}

// The guard is on a declared function, or on a literal that starts on its line.
static void check_function(GuardCheck *check, const Guard *guard) {
    const Decision *decision = subject_function(&check->subject, guard->line);
    if (!decision) {
        report_malformed(check, guard,
                         arena_printf(check->arena, "%s must stand above a function", guard->text));
        return;
    }
    if (decision->verdict.inlinability == INLINABILITY_UNKNOWN) {
        report_unchecked(check, guard, decision->native.reason);
        return;
    }
    const char *fault = function_fault(check->arena, guard, decision);
    if (fault) {
        report_broken(check, guard, decision->name_span, decision->verdict.estimate, fault);
    } else if (decision->verdict.estimate) {
        report_unchecked(
            check, guard,
            arena_printf(check->arena, "it holds only by an estimate, as %s", decision->caveat));
    }
}

// A call that breaks its own guard and its callee's is reported once.
static void report_call(GuardCheck *check, const Guard *guard, const Call *call) {
    const char *anchor = check->file->text.data + call->anchor;
    if (map_get(&check->reported, anchor))
        return;
    map_put(&check->reported, anchor, check);
    const char *what =
        arena_printf(check->arena, "the call to %s is not inlined: %s",
                     call_callee(check->arena, call), call_reason(check->arena, call));
    Span span = call->span;
    if (go_file_line(check->file, span.start) != go_file_line(check->file, span.end))
        span = (Span){call->anchor, call->anchor + 1};
    report_broken(check, guard, span, call->is_estimate, what);
}

// As for gcassert, one inlined call on the line is enough.
static void check_line(GuardCheck *check, const Guard *guard) {
    const Call *best = subject_call(&check->subject, guard->line);
    if (!best)
        report_broken(check, guard, guard->span, false, "its line has no call that is compiled");
    else if (call_inlinability(best) == INLINABILITY_UNKNOWN)
        report_unchecked(check, guard, call_reason(check->arena, best));
    else if (call_inlinability(best) == INLINABILITY_NO)
        report_call(check, guard, best);
    else if (best->is_estimate)
        report_unchecked(check, guard, "it holds only by an estimate");
}

// The compiler's "leaking param:", which covers results but not what a parameter points to.
static bool leaks(const EscapeParam *param) {
    bool reaches_result = false;
    for (size_t i = 0; i < TRACKED_RESULTS; i++)
        reaches_result |= param->results[i].derefs != NO_LEAK;
    return param->heap.derefs == 0 || reaches_result;
}

static void report_remark(GuardCheck *check, const Guard *guard, const Remark *remark) {
    report_broken(
        check, guard, guard->span, false,
        arena_printf(check->arena, "the compiler says: %.*s", TEXT_FORMAT(remark->message)));
}

// For a guard in which the native engine has found no fault. Either reason may be NULL.
static void report_undecided(GuardCheck *check, const Guard *guard, const Remark *against,
                             const char *doubt) {
    if (against)
        report_remark(check, guard, against);
    else if (doubt)
        report_unchecked(check, guard, doubt);
}

// As for gcassert, nothing on the line may escape, and no parameter there may leak.
static void check_escapes(GuardCheck *check, const Guard *guard) {
    Arena *arena = check->arena;
    const Remark *remark = check->is_answered ? answer_escape_on(guard->decl, guard->line) : NULL;
    if (check->is_answered && !remark)
        return;
    const GuardedLine *line =
        subject_escapes(&check->subject, guard->line, check->request, &check->effort);
    if (!line) {
        report_undecided(check, guard, remark, "its escapes are still being worked out");
        return;
    }
    const Allocations *found = &check->subject.allocations;
    uint32_t before = check->diagnostics->count;
    const char *doubt = found->doubt ? found->doubt : found->caveat;
    const char *const unknown = "something on its line is passed to code that cannot be analysed";
    for (uint32_t i = 0; i < line->sites.count; i++) {
        const Allocation *allocation = line->sites.items[i];
        if (allocation->site.placement == PLACEMENT_UNKNOWN) {
            doubt = unknown;
        } else if (allocation->site.escapes) {
            report_broken(check, guard, allocation->span, found->caveat && !remark,
                          allocation_message(arena, allocation));
        }
    }
    for (uint32_t i = 0; i < line->params.count; i++) {
        const EscapeParam *param = line->params.items[i];
        if (param->kind == PARAM_UNKNOWN) {
            doubt = unknown;
        } else if (param->kind == PARAM_TRACKED && leaks(param)) {
            report_broken(check, guard, go_file_span(guard->decl, param->where.shown.span),
                          found->caveat && !remark,
                          arena_printf(arena, "the parameter %s leaks", param->name));
        }
    }
    if (check->diagnostics->count == before)
        report_undecided(check, guard, remark, doubt);
}

// As for gcassert, no check may stay on the line. Only the compiler's word makes that a pass.
static void check_bounds(GuardCheck *check, const Guard *guard) {
    if (check->request && guard->decl && bounds_are_costly(guard->decl) &&
        request_defer(check->request)) {
        report_unchecked(check, guard, "its bounds checks are still being worked out");
        return;
    }
    const PlacedCheck *kept = subject_check(&check->subject, guard->line);
    const BoundsChecks *found = &check->subject.bounds;
    if (check->request && !found->is_confirmed)
        compiler_jobs_want(check->request);
    if (kept) {
        report_broken(check, guard, kept->span, false,
                      arena_printf(check->arena, "a bounds check %s: %s",
                                   check_outcome(check->arena, kept), kept->reason.text));
    } else if (found->is_confirmed) {
        report_undecided(check, guard, answer_bounds_check_on(guard->decl, guard->line), NULL);
    } else if (guard->decl) {
        report_unchecked(check, guard,
                         found->doubt
                             ? found->doubt
                             : "it is predicted to hold, but the compiler has not confirmed that");
    }
}

// For a declaration that the native engine cannot see into.
static void check_by_answer(GuardCheck *check, const Guard *guard, const char *doubt) {
    if (guard->kind == GUARD_NO_ESCAPE) {
        check_escapes(check, guard);
    } else if (guard->is_on_function) {
        check_function(check, guard);
    } else if (guard->kind == GUARD_COST) {
        const Remark *remark = answer_function_on(guard->decl, guard->line);
        if (!remark || remark_costliness(remark) > guard->limit)
            report_undecided(check, guard, remark, doubt);
    } else if (!answer_inlined_call_on(check->arena, guard->decl, guard->line, NULL)) {
        report_broken(check, guard, guard->span, false, "the compiler inlines no call on its line");
    }
}

static void turn_to(GuardCheck *check, GoDecl *decl) {
    if (decl == check->subject.decl)
        return;
    subject_turn_to(&check->subject, decl);
    check->is_answered = decl && answer_decides_guards(check->arena, decl);
}

static void add_path(GuardCheck *check, AllocLines path) {
    Diagnostic *diagnostic = &array_last(check->diagnostics);
    for (uint32_t i = 0; i < path.count; i++) {
        Excerpt at = path.items[i].at;
        RelatedNote note = {{at.decl->file->path, go_file_span(at.decl, at.span)},
                            text_copy(check->arena, text_of(path.items[i].message))};
        arena_push(check->arena, &diagnostic->related, note);
    }
}

static void check_allocations(GuardCheck *check, const Guard *guard) {
    const Decision *decision = subject_function(&check->subject, guard->line);
    if (!decision) {
        report_malformed(check, guard, "//inlens:noalloc must stand above a function");
        return;
    }
    AllocQuery *query = alloc_query_brief(&check->subject.arena, check->request, &check->effort);
    AllocBreach breach = alloc_guard_check(query, guard, decision);
    if (alloc_is_interrupted(query)) {
        report_unchecked(check, guard, "what its function calls is still being worked out");
    } else if (breach.what) {
        report_broken(check, guard, decision->name_span, breach.is_estimate, breach.what);
        add_path(check, breach.path);
    } else if (breach.doubt) {
        report_unchecked(check, guard, breach.doubt);
    }
}

static void check_guard(GuardCheck *check, const Guard *guard) {
    if (guard->kind == GUARD_IGNORE)
        return;
    turn_to(check, guard->decl);
    const char *doubt = workspace_error(check->file->package->workspace);
    if (!doubt && guard->decl)
        doubt = check_decl(guard->decl)->doubt;
    if (guard->kind == GUARD_MALFORMED)
        report_malformed(check, guard, guard->fault);
    else if (guard->kind == GUARD_NO_BOUNDS_CHECK)
        check_bounds(check, guard);
    else if (doubt && check->is_answered && guard->kind != GUARD_NO_ALLOC)
        check_by_answer(check, guard, doubt);
    else if (doubt)
        report_unchecked(check, guard, doubt);
    else if (guard->kind == GUARD_NO_ALLOC)
        check_allocations(check, guard);
    else if (guard->kind == GUARD_NO_ESCAPE)
        check_escapes(check, guard);
    else if (guard->kind == GUARD_COST || guard->is_on_function)
        check_function(check, guard);
    else
        check_line(check, guard);
}

static bool is_guarded(GuardCheck *check, const GoDecl *decl) {
    if (!package_is_editable(decl->file->package) || !file_may_have_guards(decl->file))
        return false;
    bool *answer = map_get(&check->guarded, decl);
    if (!answer) {
        answer = arena_new(check->arena, bool);
        *answer = function_has_guard(check->arena, decl, GUARD_INLINE);
        map_put(&check->guarded, decl, answer);
    }
    return *answer;
}

// This spares the expansion of nearly every function.
static bool calls_guarded_function(GuardCheck *check, GoDecl *decl) {
    bool is_estimate = false;
    Units units = decision_units(check->arena, decl, &is_estimate);
    Units callees = {0};
    for (uint32_t i = 0; i < units.count; i++)
        inline_callees(units.items[i], check->arena, &callees);
    for (uint32_t i = 0; i < callees.count; i++)
        if (is_guarded(check, unit_decl(callees.items[i])))
            return true;
    return false;
}

static Guard callee_guard(Span span) {
    return (Guard){.kind = GUARD_INLINE, .text = "the callee's //gcassert:inline", .span = span};
}

// In the editor this would only echo, at each call, an error that is being typed elsewhere.
static void report_unchecked_call(GuardCheck *check, Span span, const char *why) {
    Guard guard = callee_guard(span);
    if (!check->request)
        report_unchecked(check, &guard, why);
}

// A callee that cannot be inlined anywhere is reported where it is declared.
static void report_call_of_guarded(GuardCheck *check, const Guard *guard, const Call *call) {
    GoDecl *callee = unit_decl(call->site->callee_unit);
    Decision decision;
    bool is_echo = decision_of_function(check->arena, callee, &decision) &&
                   decision.verdict.inlinability == INLINABILITY_NO;
    if (is_echo && (callee->file == check->file ||
                    ignores_offset(check->ignores, callee->file, decision.name_span.start)))
        return;
    uint32_t before = check->diagnostics->count;
    report_call(check, guard, call);
    if (is_echo && check->diagnostics->count > before) {
        RelatedNote note = {{callee->file->path, decision.name_span}, GUARD_ORIGIN_NOTE};
        arena_push(check->arena, &array_last(check->diagnostics).related, note);
    }
}

static void check_calls(GuardCheck *check, GoDecl *decl) {
    turn_to(check, decl);
    Calls calls = subject_calls(&check->subject);
    for (uint32_t i = 0; i < calls.count; i++) {
        const Call *call = calls.items[i];
        if (!call->site->callee_unit || !is_guarded(check, unit_decl(call->site->callee_unit)))
            continue;
        Guard guard = callee_guard(call->span);
        if (call_inlinability(call) == INLINABILITY_NO)
            report_call_of_guarded(check, &guard, call);
        else if (call_inlinability(call) == INLINABILITY_UNKNOWN)
            report_unchecked_call(check, call->span, call_reason(check->arena, call));
        else if (call->is_estimate && !check->is_answered &&
                 package_inexact_reason(decl->file->package))
            report_unchecked_call(check, call->span, "it holds only by an estimate");
    }
}

static void check_calls_in_doubt(GuardCheck *check, GoDecl *decl, const char *doubt) {
    amend_note_doubt(decl, doubt);
    turn_to(check, decl);
    NamedCalls calls = named_calls_of(check->arena, decl);
    for (uint32_t i = 0; i < calls.count; i++) {
        NamedCall call = calls.items[i];
        Name name = call.callee->names.items[0].name;
        Guard guard = callee_guard(call.span);
        if (!is_guarded(check, call.callee))
            continue;
        if (!check->is_answered)
            report_unchecked_call(check, call.span, doubt);
        else if (!answer_inlined_call_on(check->arena, decl, call.line, name))
            report_broken(
                check, &guard, call.span, false,
                arena_printf(check->arena, "the compiler does not inline the call to %s", name));
    }
}

static void check_callees(GuardCheck *check, GoDecl *decl) {
    const char *doubt = check_decl(decl)->doubt;
    if (doubt)
        check_calls_in_doubt(check, decl, doubt);
    else if (calls_guarded_function(check, decl))
        check_calls(check, decl);
}

static bool is_stopped(const GuardCheck *check) {
    return check->request && request_stopped(check->request);
}

void guards_check(Arena *arena, GoFile *file, Request *request, Diagnostics *diagnostics) {
    GuardCheck check = {arena, file, request, diagnostics, .effort = ESCAPE_EFFORT};
    check.guarded.arena = check.reported.arena = arena;
    check.ignores = ignores_create(arena);
    Guards guards = guards_of(arena, file);
    for (uint32_t i = 0; i < guards.count && !is_stopped(&check); i++)
        check_guard(&check, &guards.items[i]);
    bool is_loaded = !workspace_error(file->package->workspace);
    for (uint32_t i = 0; is_loaded && i < file->decls.count && !is_stopped(&check); i++)
        if (file->decls.items[i]->kind == DECL_FUNC || file->decls.items[i]->kind == DECL_VAR)
            check_callees(&check, file->decls.items[i]);
    subject_turn_to(&check.subject, NULL);
}
