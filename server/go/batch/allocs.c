// Whether functions allocate, for the command line.
#include <string.h>

#include "go/batch/batch.h"
#include "go/results/alloc_ledger.h"
#include "go/results/alloc_trace.h"
#include "go/results/alloc_words.h"

static const char *keep(const PackageRun *run, const char *string) {
    return string ? text_copy(run->arena, text_of(string)) : NULL;
}

static FilePlace place_of(Excerpt excerpt) {
    return physical_place(excerpt.decl->file, excerpt.decl->span.start + excerpt.anchor);
}

// "(*T).M" and "T.M" are one name.
static bool is_same_name(const char *left, const char *right) {
    for (;; left++, right++) {
        left += strspn(left, "(*)");
        right += strspn(right, "(*)");
        if (*left != *right || !*left)
            return *left == *right;
    }
}

// Inlined code is told by the outermost call that brought it.
static const char *site_message(AllocQuery *query, const AllocStep *step, const char *message,
                                const Package *viewer) {
    const Inlining *named = NULL;
    for (const Inlining *call = step->step->inlining; call != step->within; call = call->outer)
        named = call->is_literal ? named : call;
    if (!named || step->step->position.at.decl == alloc_step_shown(step).decl)
        return message;
    return arena_printf(alloc_arena(query), "the inlined %s %s",
                        declared_name(alloc_arena(query), named->callee.decl, viewer), message);
}

static AllocSiteReport report_site(PackageRun *run, AllocQuery *query, const AllocStep *step) {
    StepWords words = alloc_step_words(query, step, run->package);
    bool is_in_loop = step->step->position.loops > 0;
    for (const Inlining *call = step->step->inlining; call != step->within; call = call->outer)
        is_in_loop |= call->call.loops > 0;
    return (AllocSiteReport){
        .place = place_of(alloc_step_shown(step)),
        .written = place_of(step->step->position.at),
        .class = summary_class(step->summary),
        .path = summary_path(step->summary),
        .is_call = step->step->kind == STEP_CALL,
        .is_in_loop = is_in_loop,
        .size = words.size,
        .size_class = words.size_class,
        .subject = keep(run, words.subject),
        .message = keep(run, site_message(query, step, words.message, run->package)),
    };
}

static void add_tree(PackageRun *run, AllocQuery *query, const Decision *decision,
                     AllocReport *report) {
    AllocLines lines = alloc_tree(query, decision, run->wanted & WANT_WHOLE_TREE);
    for (uint32_t i = 0; i < lines.count; i++) {
        const AllocLine *line = &lines.items[i];
        AllocTreeLine kept = {line->at.decl ? place_of(line->at) : (FilePlace){0}, line->depth,
                              keep(run, line->message)};
        arena_push(run->arena, &report->tree, kept);
    }
}

static void report_function(PackageRun *run, AllocQuery *query, const Decision *decision,
                            const char *name) {
    AllocVerdict verdict = alloc_verdict(query, decision);
    AllocReport report = {
        .place = physical_place(decision->decl->file, decision->name_span.start),
        .name = keep(run, name),
        .allocates = verdict.allocates,
        .summary = keep(run, alloc_verdict_words(alloc_arena(query), &verdict)),
        .reason =
            keep(run, verdict.allocates == ALLOCATES_UNKNOWN ? verdict.doubt : verdict.caveat),
        .estimate = verdict.caveat && verdict.allocates != ALLOCATES_UNKNOWN,
    };
    AllocSteps steps = alloc_steps(query, decision);
    for (uint32_t i = 0; i < steps.count; i++) {
        AllocSiteReport site = report_site(run, query, &steps.items[i]);
        arena_push(run->arena, &report.sites, site);
    }
    if (run->focus)
        add_tree(run, query, decision, &report);
    arena_push(run->arena, &run->report.allocs, report);
}

void batch_add_allocs(PackageRun *run, GoDecl *decl) {
    bool may_be_focus = !run->focus || decl->kind == DECL_VAR ||
                        (decl->names.count > 0 && strstr(run->focus, decl->names.items[0].name));
    Arena scratch = {0};
    Decisions decisions = {0};
    if (may_be_focus)
        decisions_of(&scratch, decl, &decisions);
    AllocQuery *query = alloc_query(&scratch, NULL);
    for (uint32_t i = 0; i < decisions.count; i++) {
        const char *name = decision_name(&scratch, &decisions.items[i]);
        if (!run->focus || is_same_name(name, run->focus))
            report_function(run, query, &decisions.items[i], name);
    }
    arena_free(&scratch);
}

void batch_add_ledgers(PackageRun *run) {
    Arena scratch = {0};
    Ledgers ledgers = {alloc_query(&scratch, NULL), run->arena,
                       .with_mentions = run->wanted & WANT_MENTIONS};
    for (uint32_t i = 0; i < run->files.count; i++)
        for (uint32_t j = 0; j < run->files.items[i]->decls.count; j++)
            ledgers_add(&ledgers, run->files.items[i]->decls.items[j], UINT32_MAX);
    for (uint32_t i = 0; i < ledgers.made.count; i++)
        arena_push(run->arena, &run->report.ledgers, ledgers.made.items[i]);
    arena_free(&scratch);
}

void batch_add_related(PackageRun *run, const Diagnostic *diagnostic, Finding *finding) {
    bool is_guard = diagnostic->code && strcmp(diagnostic->code, "guard") == 0;
    for (uint32_t i = 0; is_guard && i < diagnostic->related.count; i++) {
        const RelatedNote *note = &diagnostic->related.items[i];
        GoFile *file = workspace_file(run->package->workspace, note->location.path);
        if (file) {
            RemarkLine line = {physical_place(file, note->location.span.start),
                               keep(run, note->message)};
            arena_push(run->arena, &finding->related, line);
        }
    }
}
