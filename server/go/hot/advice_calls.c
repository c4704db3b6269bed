// Advice on hot calls that could be inlined, or made directly.
//
// All that inlining saves for certain is the call itself, which shows on the caller's line and the
// callee's first. So a callee that spends its time in a loop gets advice only if those two are hot.
#include <string.h>

#include "go/hot/advice.h"
#include "go/results/calls.h"
#include "ide/words.h"

enum {
    DOMINANT_PERCENT = 80
};

static bool is_call_costly(const HotLine *hot, const Callee *callee, const GoDecl *decl) {
    bool is_short =
        decl &&
        !words_mention(go_decl_text(decl, (Span){0, decl->span.end - decl->span.start}), "for");
    return is_short || study_is_hot(hot->study, hot->weight->weight.flat + callee->entry);
}

static void advise_on_near_miss(const HotLine *hot, const Call *call, const Callee *callee) {
    const FunctionMatch *match = match_of(hot->study, callee->function);
    Decision decision;
    if (!match->decl || match->decl != unit_decl(call->site->callee_unit) ||
        symbol_name_is_made_up(match->name) ||
        !decision_of_function(hot->arena, match->decl, &decision) ||
        !verdict_is_near_miss(&decision.verdict) || !is_call_costly(hot, callee, match->decl))
        return;
    const Verdict *verdict = &decision.verdict;
    const char *text =
        arena_printf(hot->arena,
                     "hot call of %s, %s%d over budget (cost %d/%d); inlining saves only the call, "
                     "so measure it",
                     match->name.brief, verdict->estimate ? "an estimated " : "",
                     verdict->cost - verdict->budget, verdict->cost, verdict->budget);
    hot_line_advise(hot, (Tip){ADVICE_NEAR_MISS, text, .topic = match->name.brief},
                    callee->weight.flat + hot->weight->weight.flat);
}

static bool is_method_named(const HotLine *hot, const Callee *callee, Text method) {
    SymbolName name = match_of(hot->study, callee->function)->name;
    return strchr(name.function, '.') && text_is(method, symbol_name_last(name));
}

static Text method_of(const HotLine *hot, const Call *call) {
    for (uint32_t i = 0; i < hot->nodes.count; i++) {
        const Ast *node = hot->nodes.items[i];
        if (node->kind != AST_CALL || hot->decl->span.start + node->anchor != call->anchor)
            continue;
        const Ast *selector = ast_unparen(node->apply.operand);
        if (selector->kind == AST_SELECTOR && selector->pair.right->kind == AST_NAME)
            return text_of(selector->pair.right->name);
    }
    return text_of("");
}

static bool can_inline(const HotLine *hot, GoDecl *decl) {
    Decision decision;
    return decl && decision_of_function(hot->arena, decl, &decision) &&
           decision.verdict.inlinability == INLINABILITY_YES;
}

// The share is of time, which is all that a profile knows, and not of calls.
static void advise_on_dispatch(const HotLine *hot, const Call *call) {
    Text method = method_of(hot, call);
    const Callee *top = NULL;
    double all = 0;
    for (uint32_t i = 0; i < hot->weight->callees.count; i++) {
        const Callee *callee = hot->weight->callees.items[i];
        if (is_method_named(hot, callee, method)) {
            all += (double)callee->weight.cumulative;
            top = !top || callee->weight.cumulative > top->weight.cumulative ? callee : top;
        }
    }
    double percent = top && all > 0 ? 100 * (double)top->weight.cumulative / all : 0;
    if (!top || percent < DOMINANT_PERCENT || top->is_inlined)
        return;
    const FunctionMatch *match = match_of(hot->study, top->function);
    bool is_inlinable = can_inline(hot, match->decl);
    if (!is_call_costly(hot, top, is_inlinable ? match->decl : NULL))
        return;
    const char *text = arena_printf(
        hot->arena, "hot interface call, %.0f%% to %s; call that directly%s, or build with -pgo",
        percent, match->fit == FIT_FOREIGN ? match->name.brief : match->name.function,
        is_inlinable ? " so that it is inlined" : "");
    hot_line_advise(hot, (Tip){ADVICE_INTERFACE_CALL, .text = text},
                    hot->weight->weight.flat + (is_inlinable ? top->weight.flat : top->entry));
}

void advise_on_calls(const HotLine *hot) {
    Calls calls = hot->weight->callees.count > 0 ? calls_of(hot->arena, hot->decl) : (Calls){0};
    Map seen = {.arena = hot->arena}; // samples cannot tell two calls of one thing on a line apart
    for (uint32_t i = 0; i < calls.count; i++) {
        const Call *call = calls.items[i];
        if (!span_holds(hot->span, call->anchor))
            continue;
        const CallSite *site = call->site;
        const void *called =
            site->callee_unit ? (const void *)site->callee_unit : name_intern(method_of(hot, call));
        if (map_get(&seen, called))
            continue;
        map_put(&seen, called, &seen);
        if (site->outcome == CALL_INTERFACE)
            advise_on_dispatch(hot, call);
        for (uint32_t j = 0; j < hot->weight->callees.count; j++)
            if (site->outcome == CALL_NOT_INLINABLE && site->callee_unit &&
                !hot->weight->callees.items[j]->is_inlined)
                advise_on_near_miss(hot, call, hot->weight->callees.items[j]);
    }
}
