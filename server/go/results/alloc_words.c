#include "go/results/alloc_words.h"

#include <string.h>

#include "base/require.h"
#include "go/results/escape_words.h"
#include "ide/words.h"

const char *alloc_summary_words(AllocSummary summary) {
    static const char *const may[] = {
        [ALLOC_PLAIN] = "may allocate",
        [ALLOC_GROWTH] = "may allocate to grow",
        [ALLOC_WAITING] = "may allocate when it waits",
        [ALLOC_UNKNOWN] = "may allocate",
    };
    switch (summary_verdict(summary)) {
    case ALLOCATES_NEVER:
        return "never allocates";
    case ALLOCATES_ON_PANIC:
        return "allocates only on a panic";
    case ALLOCATES_UNKNOWN:
        return "may reach unknown code";
    case ALLOCATES_MAY:
        break;
    }
    if (summary_path(summary) == ON_ERROR_PATH)
        return "allocates only on an error";
    bool has_unknown = summary.paths[ALLOC_UNKNOWN] == ON_NORMAL_PATH;
    return may[has_unknown ? ALLOC_UNKNOWN : summary_class(summary)];
}

const char *alloc_verdict_words(Arena *arena, const AllocVerdict *verdict) {
    if (verdict->allocates == ALLOCATES_UNKNOWN)
        return "allocations unknown";
    const char *words = alloc_summary_words(verdict->summary);
    return verdict->caveat ? arena_printf(arena, "%s (estimate)", words) : words;
}

const char *declared_name(Arena *arena, const GoDecl *decl, const Package *viewer) {
    const Package *package = decl->file->package;
    return package == viewer ? function_key(decl)
                             : arena_printf(arena, "%s.%s", package->name, function_key(decl));
}

const char *inlining_words(Arena *arena, const Inlining *inlining, const Package *viewer) {
    if (!inlining->is_literal)
        return arena_printf(arena, "calls %s, inlined",
                            declared_name(arena, inlining->callee.decl, viewer));
    Text text = go_decl_text(inlining->callee.decl, inlining->callee.span);
    return text_starts_with(text, "for") ? "runs the body of a loop, inlined"
                                         : "calls a literal, inlined";
}

const char *library_remark(const GoDecl *callee) {
    static const char *const remarks[][3] = {
        {"fmt", "Errorf", "allocates twice: its message, and an error (32 bytes with one %w)"},
        {"fmt", "Sprint", "allocates its result"},
        {"fmt", "Sprintf", "allocates its result"},
        {"fmt", "Sprintln", "allocates its result"},
    };
    const Package *package = callee->file->package;
    for (size_t i = 0; package->is_standard && i < COUNT_OF(remarks); i++)
        if (strcmp(package->path, remarks[i][0]) == 0 &&
            strcmp(function_key(callee), remarks[i][1]) == 0)
            return remarks[i][2];
    return NULL;
}

static StepWords site_words(AllocQuery *query, const AllocStep *step) {
    Arena *arena = alloc_arena(query);
    EscapeSite site = alloc_site(query, step->owner, step->step);
    const char *phrase = allocation_phrase(arena, &site);
    StepWords words = {allocation_subject(arena, &site), NULL, site.size, site.size_class};
    if (site.kind == SITE_INTERFACE)
        phrase = arena_printf(arena, "an interface's copy of %s", phrase);
    if (site.placement == PLACEMENT_UNKNOWN) {
        words.message = arena_printf(
            arena, "may allocate %s, which reaches code that cannot be analysed", phrase);
    } else if (site.placement == PLACEMENT_STACK_UP_TO) {
        words.message = arena_printf(arena, "allocates %s beyond %s", phrase, site.limit);
    } else if (site.placement == PLACEMENT_HEAP_ON_GROWTH) {
        words.message = arena_printf(arena, "allocates if %s needs more room", phrase);
    } else {
        words.message =
            arena_printf(arena, "allocates %s%s", phrase, allocation_size(arena, &site));
    }
    return words;
}

static const char *literal_name(const Outline *literal) {
    if (literal->kind == IR_RANGE_BODY)
        return "the body of a loop";
    return literal->kind == IR_DEFER_WRAPPER ? "what is deferred" : "a literal";
}

static const char *callee_name(Arena *arena, const AllocStep *step, const Package *viewer) {
    const FunctionValue *callee = &step->step->callee;
    if (step->effect.unit)
        return declared_name(arena, unit_decl(step->effect.unit), viewer);
    if (step->effect.callee)
        return literal_name(activation_outline(step->effect.callee));
    if (callee->kind == VALUE_INTERFACE)
        return arena_printf(arena, "the interface method %s", callee->name);
    if (callee->kind != VALUE_LITERAL && callee->name)
        return arena_printf(arena, "the function value %s", callee->name);
    Excerpt at = step->step->position.at;
    Span operand = {at.span.start, at.anchor > at.span.start ? at.anchor : at.span.end};
    return words_excerpt(arena, go_decl_text(at.decl, operand));
}

static const char *callee_words(AllocQuery *query, StepEffect effect) {
    if (effect.kind == EFFECT_CALL) {
        AllocSummary summary = alloc_summary(query, effect.callee);
        if (summary_verdict(summary) != ALLOCATES_UNKNOWN || !activation_doubt(effect.callee))
            return arena_printf(alloc_arena(query), "which %s", alloc_summary_words(summary));
        effect = (StepEffect){.class = ALLOC_UNKNOWN, .doubt = activation_doubt(effect.callee)};
    }
    AllocSummary summary = {0};
    summary.paths[effect.class] = ON_NORMAL_PATH;
    if (effect.class != ALLOC_UNKNOWN)
        return arena_printf(alloc_arena(query), "which %s", alloc_summary_words(summary));
    if (effect.doubt)
        return arena_printf(alloc_arena(query), "which is unknown: %s", effect.doubt);
    return effect.unit ? "which has no Go body, so its code is unknown" : "whose code is unknown";
}

StepWords alloc_step_words(AllocQuery *query, const AllocStep *step, const Package *viewer) {
    Arena *arena = alloc_arena(query);
    Excerpt at = step->step->position.at;
    StepWords words = {words_excerpt(arena, go_decl_text(at.decl, at.span)), NULL, -1, -1};
    switch ((StepKind)step->step->kind) {
    case STEP_SITE:
        return site_words(query, step);
    case STEP_CALL:
        words.subject = callee_name(arena, step, viewer);
        words.message =
            arena_printf(arena, "calls %s, %s", words.subject, callee_words(query, step->effect));
        return words;
    case STEP_WAIT:
        words.message = "may allocate when it waits for a channel";
        return words;
    case STEP_MOVE:
        words.message = "allocates if the slice that it hands on has grown only in the frame";
        return words;
    }
    words.message = INTERNAL_ERROR("a step that it cannot describe");
    return words;
}
