// Plays the pass through: callees before callers, and in each set of functions that call each
// other up to four rounds, in which the calls that inlining brings in are tried as well.

#include "mlir/inliner.h"

#include "mlir/legality.h"
#include "mlir/types.h"

enum {
    ROUNDS = 4,
    MEMORY_LIMIT = 500 << 20 // for one piece; a copy of a call with a huge signature is costly
};
// Sizes double along a chain of calls. No real run gets this far.
static const uint64_t size_limit = UINT32_MAX;

typedef struct Inliner {
    Legality legality; // its arena lasts for one piece
    Sites queue;
    uint32_t copies;
} Inliner;

static bool is_exhausted(const Inliner *inliner) {
    return inliner->copies >= MLIR_COPY_LIMIT || inliner->legality.arena->size > MEMORY_LIMIT;
}

static void inherit_facts(const Site *site, bool sure) {
    Function *caller = site->caller;
    const Function *callee = site->callee;
    bool in_own_blocks = site->holder == caller->operation;
    for (int fact = 0; fact < (in_own_blocks ? FACT_COUNT : FACT_IMPURE); fact++) {
        evidence_add(&caller->facts[fact], callee->facts[fact].sure, sure);
        evidence_add(&caller->facts[fact], callee->facts[fact].possible, false);
    }
    if (!caller->size_unknown)
        caller->size_unknown = sure ? callee->size_unknown : site->call;
    if (!in_own_blocks)
        return;
    evidence_add(&caller->facts[FACT_ACCESS], callee->own_access, false);
    caller->own_calls--;
    if (!sure) {
        evidence_add(&caller->facts[FACT_IMPURE], site->call, callee->own_calls > 0);
    } else if (callee->own_calls > 0) {
        caller->own_calls += callee->own_calls < size_limit ? callee->own_calls : size_limit;
        caller->last_own_call = callee->last_own_call;
    }
}

// Once it is not known whether the callee's open calls are copied, neither is what becomes of them.
static void lose_track(Inliner *inliner, const Site *site) {
    site->callee->uses_unknown = true;
    const Sites *sites = &site->callee->sites;
    if (sites->count > 0)
        evidence_add(&site->caller->facts[FACT_IMMOVABLE], site->call, false);
    for (uint32_t i = 0; i < sites->count && !is_exhausted(inliner); i++) {
        sites->items[i]->callee->uses_unknown = true;
        inliner->copies++;
    }
}

static void copy_sites(Inliner *inliner, const Site *site, bool moves) {
    Arena *arena = inliner->legality.arena;
    History *history = arena_new(arena, History);
    *history = (History){site->callee, site->history};
    for (uint32_t i = 0; i < site->callee->sites.count; i++) {
        const Site *original = site->callee->sites.items[i];
        if (original->closed)
            continue;
        Site *copy = arena_new(arena, Site);
        bool in_own_blocks = original->holder == site->callee->operation;
        *copy = (Site){original->call, in_own_blocks ? site->holder : original->holder,
                       site->caller, original->callee, .history = history};
        copy->callee->uses += !moves && !site->caller->deleted;
        arena_push(arena, &site->caller->sites, copy);
        arena_push(arena, &inliner->queue, copy);
    }
    inliner->copies += site->callee->sites.count;
}

static bool needs_casts(const Inliner *inliner, const Site *site) {
    if (site->call->call->kind != CALL_TENSORFLOW)
        return false;
    Signature given = mlir_operation_type(inliner->legality.arena, site->call);
    Signature wanted = mlir_declared_type(inliner->legality.arena, site->callee->operation);
    return mlir_compare_signatures(inliner->legality.program, &given, &wanted) != TYPES_EQUAL;
}

// A caller that is deleted is inlined into only to give its calls a verdict: it changes no uses.
static void inline_site(Inliner *inliner, const Site *site) {
    Function *caller = site->caller;
    Function *callee = site->callee;
    inherit_facts(site, true);
    // The call goes, and so does a lone block's terminator.
    caller->size += callee->size - (callee->facts[FACT_BLOCKS].sure ? 1 : 2);
    if (caller->size > size_limit || needs_casts(inliner, site)) {
        caller->size = 1;
        caller->size_unknown = site->call;
    }
    bool moves = legality_moves(callee) && !caller->deleted;
    if (is_exhausted(inliner))
        lose_track(inliner, site);
    else
        copy_sites(inliner, site, moves);
    callee->uses -= !caller->deleted;
    callee->deleted |= moves;
}

static bool try_site(Inliner *inliner, Site *site) {
    SiteDecision result = {.decision.answer = INLINABILITY_UNKNOWN};
    if (site->decision || !is_exhausted(inliner))
        result = legality_of_site(&inliner->legality, site);
    if (site->decision)
        *site->decision = result.decision;
    site->closed = result.lasting || result.decision.answer != INLINABILITY_NO;
    if (result.decision.answer == INLINABILITY_YES) {
        inline_site(inliner, site);
    } else if (result.decision.answer == INLINABILITY_UNKNOWN) {
        inherit_facts(site, false);
        lose_track(inliner, site);
    }
    return result.decision.answer == INLINABILITY_YES;
}

static void drop_closed_sites(Function *function) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < function->sites.count; i++)
        if (!function->sites.items[i]->closed)
            function->sites.items[count++] = function->sites.items[i];
    function->sites.count = count;
}

static bool run_round(Inliner *inliner, const Functions *component) {
    inliner->queue.count = 0;
    for (uint32_t i = 0; i < component->count; i++) {
        Function *function = component->items[i];
        function->deleted |= function->uses == 0 && operation_is_hidden(function->operation);
        for (uint32_t j = 0; j < function->sites.count; j++) {
            function->sites.items[j]->history = NULL;
            arena_push(inliner->legality.arena, &inliner->queue, function->sites.items[j]);
        }
    }
    bool changed = false;
    for (uint32_t i = 0; i < inliner->queue.count; i++)
        changed |= try_site(inliner, inliner->queue.items[i]);
    for (uint32_t i = 0; i < component->count; i++)
        drop_closed_sites(component->items[i]);
    return changed;
}

// A function that is called is rated by what becomes of its calls.
static void count_call(MlirDecision *function, const MlirDecision *call) {
    if (function->calls++ == 0) {
        function->answer = call->answer;
        function->reason = call->reason;
        function->culprit = call->culprit;
        function->foreign = call->foreign;
    } else if (function->answer != call->answer) {
        bool some = function->answer == INLINABILITY_YES || call->answer == INLINABILITY_YES;
        *function = (MlirDecision){function->subject,
                                   some ? INLINABILITY_YES : INLINABILITY_UNKNOWN,
                                   some ? "at some of its calls only"
                                        : "not at some calls, and unknown at the rest",
                                   .foreign = function->foreign ? function->foreign : call->foreign,
                                   .deleted = function->deleted,
                                   .calls = function->calls};
    }
}

static void rate_functions(Inliner *inliner, const Piece *piece, const CallGraph *graph,
                           MlirDecisions decisions) {
    for (uint32_t i = 0; i < graph->functions.count; i++) {
        const Function *function = graph->functions.items[i];
        *function->decision = legality_of_function(&inliner->legality, function);
        function->decision->deleted = function->deleted && !function->uses_unknown &&
                                      !is_exhausted(inliner) && !piece->is_fragment;
    }
    for (uint32_t i = 0; i < decisions.count; i++) {
        const Site *site = map_get(&graph->site_of, decisions.items[i].subject);
        if (site)
            count_call(site->callee->decision, &decisions.items[i]);
    }
}

static MlirDecisions decide_piece(Inliner *inliner, const Piece *piece) {
    Arena *arena = inliner->legality.arena;
    CallGraph graph = call_graph_build(arena, piece);
    MlirDecisions decisions = {0};
    for (uint32_t i = 0; i < piece->landmarks.count; i++) {
        const Operation *operation = piece->landmarks.items[i];
        if (operation->call || map_get(&graph.function_of, operation))
            arena_push(arena, &decisions, ((MlirDecision){.subject = operation}));
    }
    for (uint32_t i = 0; i < decisions.count; i++) {
        MlirDecision *decision = &decisions.items[i];
        Site *site = map_get(&graph.site_of, decision->subject);
        Function *function = map_get(&graph.function_of, decision->subject);
        if (function)
            function->decision = decision;
        if (site)
            site->decision = decision;
        else if (decision->subject->call)
            *decision = legality_of_call(&inliner->legality, decision->subject);
    }
    Components components = call_graph_components(arena, &graph);
    for (uint32_t i = 0; i < components.count; i++) {
        for (int round = 0; round < ROUNDS && run_round(inliner, &components.items[i]); round++) {
        }
    }
    rate_functions(inliner, piece, &graph, decisions);
    return decisions;
}

MlirDecisions mlir_decide(Arena *arena, const MlirProgram *program, const Settings *settings) {
    MlirDecisions all = {0};
    uint32_t copies = 0;
    for (uint32_t i = 0; i < program->pieces.count; i++) {
        Arena scratch = {0};
        Inliner inliner = {{&scratch, program, settings}, .copies = copies};
        MlirDecisions decisions = decide_piece(&inliner, program->pieces.items[i]);
        for (uint32_t j = 0; j < decisions.count; j++) {
            MlirDecision decision = decisions.items[j];
            decision.reason = decision.reason ? text_copy(arena, text_of(decision.reason)) : NULL;
            arena_push(arena, &all, decision);
        }
        copies = inliner.copies;
        arena_free(&scratch);
    }
    return all;
}
