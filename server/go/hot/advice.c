// Going through the warm lines, and ranking what is said about them.
#include "go/hot/advice.h"

#include <string.h>

#include "go/refactor/rewrites.h"
#include "go/syntax/positions.h"
#include "ide/words.h"

enum {
    LEAST_SAMPLES = 3, // of a CPU profile
    // A line is looked at from this part of a hot weight on, as its like may add to it.
    WARM_PARTS = 4,
    TEST_PARTS = 4, // faster test code is worth this much less
};

// The percentages are rules of thumb, and only rank.
static const struct {
    const char *word;
    int percent;
} kinds[] = {
    [ADVICE_SLICE_GROWTH] = {"slice-growth", 70},
    [ADVICE_MAP_GROWTH] = {"map-growth", 70},
    [ADVICE_CONCATENATION] = {"concatenation", 90},
    [ADVICE_CONVERSION] = {"conversion", 50},
    [ADVICE_BOXING] = {"boxing", 50},
    [ADVICE_ESCAPE] = {"escape", 70},
    [ADVICE_RESERVE] = {"reserve", 50},
    [ADVICE_ALLOCATION] = {"allocation", 25},
    [ADVICE_LIBRARY] = {"library", 70},
    [ADVICE_NEAR_MISS] = {"near-miss", 25},
    [ADVICE_INTERFACE_CALL] = {"interface-call", 25},
    [ADVICE_BOUNDS_CHECK] = {"bounds-check", 10},
    [ADVICE_WAIT] = {"wait", 50},
};

bool study_is_hot(const Study *study, int64_t weight) {
    return hot_level(&study->report, weight) > 0 &&
           (!hot_is_of_time(&study->report) || weight / LEAST_SAMPLES >= study->report.period);
}

const char *hot_line_excerpt(const HotLine *hot, const Ast *node) {
    return words_excerpt(hot->arena, go_decl_text(hot->decl, node->span));
}

static Name topic_of(const HotLine *hot, Tip tip) {
    const char *kind = kinds[tip.kind].word;
    if (tip.topic)
        return name_of(arena_printf(hot->arena, "%s %s", kind, tip.topic));
    return name_of(arena_printf(hot->arena, "%s %s:%u", kind, hot->decl->file->path, hot->number));
}

// A new order of fields saves bytes, and no allocations.
static bool serves(const HotLine *hot, Goal goal, AdviceKind kind) {
    switch (goal) {
    case GOAL_PRESIZE:
        return kind == ADVICE_SLICE_GROWTH || kind == ADVICE_MAP_GROWTH;
    case GOAL_BUILDER:
        return kind == ADVICE_CONCATENATION;
    case GOAL_FIELD_ORDER:
        return kind == ADVICE_ALLOCATION && strcmp(hot->study->report.unit, "bytes") == 0;
    case GOAL_BOUNDS:
        return kind == ADVICE_BOUNDS_CHECK;
    case GOAL_INLINING:
        break;
    }
    return false;
}

static const char *fix_for(const HotLine *hot, AdviceKind kind) {
    Rewrites rewrites = rewrites_at(hot->arena, hot->decl, hot->span);
    for (uint32_t i = 0; i < rewrites.count; i++)
        if (serves(hot, rewrites.items[i].goal, kind) && rewrite_is_safe(&rewrites.items[i], NULL))
            return text_copy(hot->study->arena, text_of(rewrites.items[i].title));
    return NULL;
}

void hot_line_advise(const HotLine *hot, Tip tip, int64_t weight) {
    Study *study = hot->study;
    if (!tip.text || weight <= 0)
        return;
    GoFile *file = hot->decl->file;
    Text text = text_trim(text_slice(file->text, hot->span.start, hot->span.end));
    Advice advice = {
        .place = physical_place(file, (uint32_t)(text.data - file->text.data)),
        .function = match_of(study, hot->line->function)->name.brief,
        .kind = kinds[tip.kind].word,
        .message = text_copy(&study->scratch, text_of(tip.text)),
        .fix = fix_for(hot, tip.kind),
        .weight = weight,
        .gain = (int64_t)((double)weight * kinds[tip.kind].percent / 100 /
                          (file->is_test ? TEST_PARTS : 1)),
    };
    arena_push(&study->scratch, &study->drafts, ((Draft){advice, topic_of(hot, tip)}));
}

static void collect_nodes(void *context, const Ast *node) {
    HotLine *hot = context;
    Span span = go_file_span(hot->decl, node->span);
    if (span.end <= hot->span.start || span.start > hot->span.end)
        return;
    hot->is_in_loop |= node->kind == AST_FOR || node->kind == AST_RANGE;
    if (span_holds(hot->span, hot->decl->span.start + node->anchor))
        arena_push(hot->arena, &hot->nodes, node);
    ast_each_child(node, collect_nodes, hot);
}

// In a profile of blocking, of mutexes or of goroutines.
static void advise_on_waits(const HotLine *hot) {
    const Callee *heaviest = NULL;
    for (uint32_t i = 0; i < hot->weight->callees.count; i++) {
        const Callee *callee = hot->weight->callees.items[i];
        heaviest =
            !heaviest || callee->weight.charged > heaviest->weight.charged ? callee : heaviest;
    }
    if (heaviest && heaviest->weight.charged > 0) {
        Name name = match_of(hot->study, heaviest->function)->name.brief;
        Tip tip = {ADVICE_WAIT,
                   .text = arena_printf(hot->arena, "recorded in the call of %s", name)};
        hot_line_advise(hot, tip, heaviest->weight.charged);
    }
}

static void advise_on(const HotLine *hot) {
    if (!hot->study->weights.is_memory && !hot_is_of_time(&hot->study->report)) {
        advise_on_waits(hot);
        return;
    }
    advise_on_memory(hot);
    advise_on_libraries(hot);
    if (hot_is_of_time(&hot->study->report)) {
        advise_on_calls(hot);
        advise_on_bounds(hot);
    }
}

// What the line does itself, and what the functions that it calls do themselves.
static bool is_warm(const Study *study, const LineWeight *line) {
    double weight = (double)line->weight.charged;
    for (uint32_t i = 0; i < line->callees.count && hot_is_of_time(&study->report); i++)
        weight += (double)line->callees.items[i]->weight.flat;
    return weight > 0 && weight * 100 * WARM_PARTS >= (double)study->report.total;
}

static void look_at(Study *study, const ProfileLine *line) {
    const LineWeight *weight = &study->weights.lines[line->index];
    GoDecl *decl = match_of(study, line->function)->decl;
    uint32_t number = match_line(study->matches, line);
    if (!decl || !number || !is_warm(study, weight) ||
        (decl->file->is_test && !study->options.with_tests))
        return;
    Arena arena = {0};
    Text text = lines_text(go_file_lines(decl->file), number - 1);
    uint32_t start = (uint32_t)(text.data - decl->file->text.data);
    HotLine hot = {study, &arena,           line,   weight,
                   decl,  check_decl(decl), number, .span = {start, start + (uint32_t)text.size}};
    collect_nodes(&hot, hot.checked->root);
    advise_on(&hot);
    arena_free(&arena);
}

static int compare_advice(const void *left_advice, const void *right_advice) {
    const Advice *left = left_advice;
    const Advice *right = right_advice;
    if (left->gain != right->gain)
        return left->gain > right->gain ? -1 : 1;
    int order = file_place_compare(left->place, right->place);
    return order != 0 ? order : strcmp(left->message, right->message);
}

// The best draft on each topic takes the weight of the others.
static void merge_drafts(Study *study) {
    Map best = {.arena = &study->scratch};
    array_sort(&study->drafts, compare_advice);
    for (uint32_t i = 0; i < study->drafts.count; i++) {
        Draft *draft = &study->drafts.items[i];
        Advice *first = map_get(&best, draft->topic);
        if (!first) {
            map_put(&best, draft->topic, &draft->advice);
            continue;
        }
        int64_t room = study->report.total - first->weight;
        first->weight += draft->advice.weight < room ? draft->advice.weight : room;
        first->gain += draft->advice.gain < room ? draft->advice.gain : room;
        draft->advice.weight = 0;
    }
}

void study_add_advice(Study *study) {
    HotReport *report = &study->report;
    for (uint32_t i = 0; i < study->profile->lines.count; i++)
        look_at(study, study->profile->lines.items[i]);
    merge_drafts(study);
    for (uint32_t i = 0; i < study->drafts.count; i++) {
        Advice advice = study->drafts.items[i].advice;
        if (!study_is_hot(study, advice.weight))
            continue;
        advice.message = arena_printf(study->arena, "%s of %s: %s",
                                      hot_percent(&study->scratch, report, advice.weight),
                                      report->noun, advice.message);
        arena_push(study->arena, &report->advice, advice);
    }
    array_sort(&report->advice, compare_advice);
}
