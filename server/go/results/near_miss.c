#include "go/results/near_miss.h"

#include "go/results/escape_words.h"
#include "go/results/reach.h"
#include "ide/words.h"

enum {
    CALLER_LIMIT = 50
};

// The callers of one function, as they would be if it were inlined.
typedef struct Survey {
    const Decision *decision;
    const Allocations *allocations;
    bool must_be_quick;
    uint32_t callers;
    bool is_open;           // some caller could not be judged
    GoDecl *gainer;         // the first that keeps a result on its stack
    const EscapeSite *kept; // that result, in the function
} Survey;

// The returned site of the function that `copy` is an inlined copy of, or NULL.
static const EscapeSite *original_of(const Survey *survey, const EscapeSite *copy) {
    for (uint32_t i = 0; i < survey->allocations->sites.count; i++) {
        const EscapeSite *site = &survey->allocations->sites.items[i].site;
        if (site->is_returned && site->kind == copy->kind &&
            site->where.written.decl == copy->where.written.decl &&
            site->where.written.anchor == copy->where.written.anchor)
            return site;
    }
    return NULL;
}

static void survey_unit(Survey *survey, Arena *scratch, Unit *caller) {
    Escapes escapes = escape_suppose_inlined(scratch, caller, survey->decision->native.unit);
    survey->is_open |= escapes.doubt != NULL;
    for (uint32_t i = 0; i < escapes.sites.count && !survey->gainer; i++) {
        const EscapeSite *copy = &escapes.sites.items[i];
        const EscapeSite *original = copy->where.never_runs ? NULL : original_of(survey, copy);
        survey->is_open |= original && copy->placement == PLACEMENT_UNKNOWN;
        if (original &&
            (copy->placement == PLACEMENT_STACK || copy->placement == PLACEMENT_STACK_UP_TO)) {
            survey->gainer = unit_decl(caller);
            survey->kept = original;
        }
    }
}

static bool calls(Arena *scratch, Unit *caller, const GoDecl *callee) {
    Units callees = {0};
    inline_callees(caller, scratch, &callees);
    for (uint32_t i = 0; i < callees.count; i++)
        if (unit_decl(callees.items[i]) == callee)
            return true;
    return false;
}

static void survey_declaration(Survey *survey, GoDecl *decl) {
    Arena scratch = {0};
    bool is_estimate = false;
    Units units = decision_units(&scratch, decl, &is_estimate);
    survey->is_open |= units.count == 0;
    for (uint32_t i = 0; i < units.count && !survey->gainer; i++) {
        if (!calls(&scratch, units.items[i], survey->decision->decl))
            continue;
        if (++survey->callers > CALLER_LIMIT || survey->decision->shape ||
            (survey->must_be_quick && !escapes_are_within_reach(decl, REACH_ALL)))
            survey->is_open = true;
        else
            survey_unit(survey, &scratch, units.items[i]);
    }
    arena_free(&scratch);
}

static void survey_files(Survey *survey, GoFiles files) {
    const GoDecl *callee = survey->decision->decl;
    for (uint32_t i = 0; i < files.count; i++) {
        const GoFile *file = files.items[i];
        for (uint32_t j = 0; j < file->decls.count && !survey->gainer; j++) {
            GoDecl *decl = file->decls.items[j];
            if (decl != callee && (decl->kind == DECL_FUNC || decl->kind == DECL_VAR) &&
                words_mention(text_slice(file->text, decl->span.start, decl->span.end),
                              callee->names.items[0].name))
                survey_declaration(survey, decl);
        }
    }
}

static const EscapeSite *first_returned(const Allocations *allocations) {
    for (uint32_t i = 0; i < allocations->sites.count; i++)
        if (allocations->sites.items[i].site.is_returned)
            return &allocations->sites.items[i].site;
    return NULL;
}

static const char *verdict_on_callers(Arena *arena, const Survey *survey) {
    const Decision *decision = survey->decision;
    const char *name = decision_name(arena, decision);
    int excess = decision->verdict.cost - decision->verdict.budget;
    const char *subject = allocation_phrase(arena, survey->kept);
    if (survey->gainer) {
        return arena_printf(arena,
                            "being %d over budget is all that keeps %s on the heap: if %s were "
                            "inlined, %s would keep it on its stack",
                            excess, subject, name, function_key(survey->gainer));
    }
    if (survey->callers > 0 && !survey->is_open) {
        return arena_printf(arena,
                            "no caller in this package would gain if %s were inlined: each lets %s "
                            "escape",
                            name, subject);
    }
    return arena_printf(arena,
                        "being %d over budget is all that keeps %s on the heap for a caller that "
                        "does not let it escape, but none such was found in this package",
                        excess, subject);
}

const char *near_miss_note(Arena *arena, const Decision *decision, const Allocations *allocations,
                           bool must_be_quick) {
    Survey survey = {decision, allocations, must_be_quick, .kept = first_returned(allocations)};
    if (decision->native.kind != IR_DECLARED || !verdict_is_near_miss(&decision->verdict) ||
        !survey.kept)
        return NULL;
    const GoFile *file = decision->decl->file;
    survey_files(&survey, file->is_test ? file->package->test_files : file->package->files);
    return arena_printf(arena, "%s%s", decision->verdict.estimate ? "estimate: " : "",
                        verdict_on_callers(arena, &survey));
}
