// What became of each call and function under the tool's inliner, as its locations show.

#include "mlir/tool/answer.h"

// The tool's verdicts on the calls to one function.
typedef struct Tally {
    uint32_t inlined;
    uint32_t kept;
    bool has_changed;
} Tally;

static bool is_in(const Printout *printout, const Operation *operation) {
    return printout_has(printout, operation->name_span.start, operation->name);
}

// In a function that was deleted, a call shows only through its copies. One of them may be inlined
// where the call itself is not, so that can confirm a verdict and never overrule it.
static Inlinability observe(const ToolQuery *query, const MlirDecision *decision) {
    const Operation *call = decision->subject;
    if (!is_in(&query->parsed, call))
        return INLINABILITY_UNKNOWN;
    if (is_in(&query->inlined, call))
        return INLINABILITY_NO;
    if (call->function && is_in(&query->inlined, call->function))
        return INLINABILITY_YES;
    bool has_trace = printout_has_inlined(&query->inlined, call->name_span.start);
    return has_trace && decision->answer == INLINABILITY_YES ? INLINABILITY_YES
                                                             : INLINABILITY_UNKNOWN;
}

static const char *tool_of(const ToolQuery *query, const MlirDecision *decision) {
    const Reading *reading = query_reading_at(query, decision->subject->span.start);
    return reading ? reading_tool(reading) : "the tool";
}

static void settle(Arena *arena, const ToolQuery *query, MlirDecision *decision,
                   Inlinability answer) {
    const char *tool = tool_of(query, decision);
    if (answer == decision->answer) {
        decision->reason =
            arena_printf(arena, "%s%sconfirmed by %s", decision->reason ? decision->reason : "",
                         decision->reason ? "; " : "", tool);
    } else {
        decision->reason = arena_printf(arena, "%s --inline %s", tool,
                                        answer == INLINABILITY_YES ? "does so" : "leaves the call");
        decision->culprit = NULL;
    }
    decision->answer = answer;
    decision->foreign = NULL;
}

static void amend_call(Arena *arena, const ToolQuery *query, MlirDecision *decision, Map *tallies) {
    Inlinability answer = observe(query, decision);
    if (answer == INLINABILITY_UNKNOWN)
        return;
    const Mention *callee = decision->subject->callee;
    if (callee && callee->entity) {
        if (!map_get(tallies, callee->entity))
            map_put(tallies, callee->entity, arena_new(arena, Tally));
        Tally *tally = map_get(tallies, callee->entity);
        tally->inlined += answer == INLINABILITY_YES;
        tally->kept += answer == INLINABILITY_NO;
        tally->has_changed |= answer != decision->answer;
    }
    settle(arena, query, decision, answer);
}

static void amend_function(Arena *arena, const ToolQuery *query, MlirDecision *decision,
                           const Tally *tally) {
    if (is_in(&query->inlined, decision->subject))
        decision->deleted = false;
    if (!tally)
        return;
    bool is_complete = tally->inlined + tally->kept >= decision->calls;
    if (is_complete && (tally->inlined == 0 || tally->kept == 0)) {
        settle(arena, query, decision, tally->kept == 0 ? INLINABILITY_YES : INLINABILITY_NO);
    } else if (tally->has_changed) {
        decision->answer = tally->inlined > 0 ? INLINABILITY_YES : INLINABILITY_UNKNOWN;
        decision->reason =
            arena_printf(arena, "%s inlines %u of its %u calls and leaves %u",
                         tool_of(query, decision), tally->inlined, decision->calls, tally->kept);
        decision->culprit = decision->foreign = NULL;
    }
}

void tool_amend_decisions(Arena *arena, const ToolQuery *query, MlirDecisions decisions) {
    Map tallies = {.arena = arena};
    for (uint32_t i = 0; i < decisions.count; i++)
        if (decisions.items[i].subject->call)
            amend_call(arena, query, &decisions.items[i], &tallies);
    for (uint32_t i = 0; i < decisions.count; i++) {
        MlirDecision *decision = &decisions.items[i];
        if (!decision->subject->call)
            amend_function(arena, query, decision, map_get(&tallies, decision->subject->symbol));
    }
}
