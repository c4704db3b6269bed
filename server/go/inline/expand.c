// Devirtualizes and inlines a unit's calls until nothing changes.
//
// A call is inlined with its callee's original body, whose calls are then judged against the
// outermost caller. That can reveal the callees of earlier calls, so those are tried again.
#include "go/inline/devirtualize.h"
#include "go/inline/special.h"
#include "go/inline/splice.h"
#include "go/inline/unit.h"
#include "go/ir/copy.h"
#include "go/load/interruption.h"

// Inlining literals into each other, or a long cycle of calls, has no bound in the compiler.
enum {
    MOST_BYTES = 256 << 20,
    MOST_LEVELS = 100,
};

typedef struct Site {
    CallSite *report;
    Ir *call;
    CallTarget target; // once it is known
    bool is_settled;
} Site;

// What expansion knows of a function.
typedef struct Inlinee {
    bool is_copy; // an inlined call brought it, so that nothing is inlined into it
    const IrFunction *pristine;
    uint32_t known_calls;
    bool has_total;
    CostTotal total; // of a copy
    Array(Site) sites;
} Inlinee;

typedef struct Expander {
    Arena *arena;
    Unit *unit;
    const Unit *supposed;
    size_t size_limit; // of the arena
    Expansion expansion;
} Expander;

static bool has_room(Expander *expander) {
    if (work_is_abandoned(expander->unit->decl)) {
        expander->expansion.doubt = "its analysis was interrupted";
        return false;
    }
    if (expander->arena->size <= expander->size_limit)
        return true;
    expander->expansion.doubt = "inlining makes this function larger than inlens follows (256 MB)";
    return false;
}

static bool is_shallow(Expander *expander, const CallSite *site) {
    int levels = 0;
    for (; site; site = site->parent)
        levels++;
    if (levels > MOST_LEVELS)
        expander->expansion.doubt = "calls are inlined more than 100 deep";
    return levels <= MOST_LEVELS;
}

static Inlinee *inlinee_of(const Expander *expander, IrFunction *function) {
    if (!function->inlinee) {
        function->inlinee = arena_new(expander->arena, Inlinee);
        function->inlinee->is_copy = true;
        function->inlinee->pristine = function;
    }
    return function->inlinee;
}

typedef struct Gathering {
    Expander *expander;
    IrFunction *caller;
    const CallSite *parent;
} Gathering;

static bool gather_site(void *context, Ir *node) {
    const Gathering *gathering = context;
    Expander *expander = gathering->expander;
    ir_walk_children(node, gather_site, context);
    if (node->op != IR_CALL && node->op != IR_CALL_INTERFACE)
        return false;
    CallSite *report = arena_new(expander->arena, CallSite);
    *report =
        (CallSite){node->place, gathering->caller, gathering->parent, .outcome = CALL_INDIRECT};
    arena_push(expander->arena, &expander->expansion.calls, report);
    arena_push(expander->arena, &gathering->caller->inlinee->sites,
               ((Site){report, node, {0}, false}));
    return false;
}

static bool is_resolved(const Site *site) {
    return site->target.symbol || site->target.literal;
}

static void settle(Site *site, CallOutcome outcome) {
    site->report->outcome = outcome;
    site->is_settled = true;
}

// Finds the callee if it can be known by now, and counts the call.
static void resolve(Expander *expander, IrFunction *caller, Site *site) {
    Ir *call = site->call;
    if (site->is_settled || is_resolved(site))
        return;
    if (call->is_benchmarked && !call->is_deferred && !is_intrinsic_call(call)) {
        if (call->op == IR_CALL && ir_named_symbol(call->left))
            site->report->callee_unit =
                inline_unit_of(unit_package(expander->unit), call->left->symbol);
        settle(site, CALL_BENCHMARKED);
        return;
    }
    if (call->op == IR_CALL_INTERFACE) {
        const Type *type = devirtualize(&(IrBuilder){expander->arena, caller}, expander->unit, call,
                                        &expander->expansion.rests_on_package);
        if (type) {
            site->report->devirtualized = type;
            site->report->is_partly_devirtualized = call->op == IR_CALL_INTERFACE;
        }
    }
    if (call->is_deferred || is_intrinsic_call(call)) {
        if (!call->is_deferred)
            site->report->callee_unit =
                inline_unit_of(unit_package(expander->unit), call->left->symbol);
        settle(site, call->is_deferred ? CALL_DEFERRED : CALL_INTRINSIC);
        return;
    }
    site->target = call_target(caller, call);
    site->report->outcome = site->target.outcome;
    if (site->target.literal)
        inlinee_of(expander, site->target.literal)->known_calls++;
}

static CostTotal cost_target(Expander *expander, CallTarget target);

// A copy is costed when it is first called, and by then every other function has its cost.
static CostTotal cost_copy(Expander *expander, IrFunction *copy) {
    Formula formula = cost_formula(expander->arena, copy, false);
    CostTotal sum = {.cost = formula.base_cost};
    for (uint32_t i = 0; i < formula.charges_before_refusal; i++) {
        const Charge *charge = &formula.charges.items[i];
        CostTotal callee = cost_target(expander, charge->target);
        int limit = call_limit(charge->target.literal, false, formula.size >= BIG_FUNCTION_NODES);
        charge_call(&sum, outcome_of(callee, limit), callee, charge->surcharge, charge->span);
    }
    conclude_total(&sum, copy->kind);
    if (formula.refusal)
        sum = (CostTotal){COST_REFUSED, .reason = formula.refusal, .cause = formula.cause};
    CopyCost noted = {copy, describe_total(expander->arena, sum, copy->kind, copy->place)};
    arena_push(expander->arena, &expander->expansion.copies, noted);
    return sum;
}

static bool is_copy(const Expander *expander, CallTarget target) {
    return target.literal && inlinee_of(expander, target.literal)->is_copy;
}

static CostTotal cost_target(Expander *expander, CallTarget target) {
    if (!is_copy(expander, target))
        return callee_total(routine_at(routine_called(expander->unit, target)));
    Inlinee *inlinee = target.literal->inlinee;
    if (!inlinee->has_total)
        inlinee->total = cost_copy(expander, target.literal);
    inlinee->has_total = true;
    return inlinee->total;
}

static bool is_big(const Expander *expander, const IrFunction *caller) {
    return caller->kind == IR_INITIALIZER
               ? initialization_is_big(expander->unit)
               : routine_at((RoutineId){expander->unit, caller->index})->is_big;
}

static CallOutcome check_recursion(IrPlace call, const void *callee) {
    for (const IrFrame *frame = call.frame; frame; frame = frame->call.frame)
        if (frame->call.decl == call.decl && frame->call.anchor == call.anchor)
            return CALL_RECURSIVE;
    for (const IrFrame *frame = call.frame; frame; frame = frame->call.frame)
        if (frame->identity == callee)
            return CALL_CYCLE;
    return CALL_INLINED;
}

static const void *callee_identity(const CallSite *report) {
    return report->literal ? (const void *)report->literal : report->callee_unit;
}

static CallOutcome decide(Expander *expander, const IrFunction *caller, const Site *site) {
    CallSite *report = site->report;
    IrFunction *literal = site->target.literal;
    CostTotal total = cost_target(expander, site->target);
    report->literal = literal;
    if (is_copy(expander, site->target)) {
        report->callee = describe_total(expander->arena, total, literal->kind, literal->place);
    } else {
        RoutineId callee = routine_called(expander->unit, site->target);
        report->callee = describe_routine(expander->arena, routine_at(callee), total);
        report->callee_unit = literal ? NULL : callee.unit;
    }
    if (total.status == COST_OVER_BUDGET && !literal && report->callee_unit == expander->supposed)
        total = (CostTotal){COST_WITHIN_BUDGET, .cost = INLINE_BUDGET};
    // Learning whether the initialisers are big takes reading them all.
    bool size_matters = total.cost > INLINE_BIG_CALLER_LIMIT &&
                        (caller->kind != IR_INITIALIZER || total.status != COST_OVER_BUDGET);
    report->limit = call_limit(literal, literal && literal->inlinee->known_calls == 1,
                               size_matters && is_big(expander, caller));
    CallOutcome outcome = outcome_of(total, report->limit);
    if (outcome != CALL_INLINED)
        return outcome;
    bool is_named = ir_named_symbol(site->call->left) && !report->devirtualized;
    const IrFrame *frame = is_named ? report->place.frame : NULL;
    if (!literal && !has_inline_body(expander->unit, report->callee_unit, frame))
        return CALL_NO_BODY;
    return check_recursion(report->place, callee_identity(report));
}

static void inline_site(Expander *expander, IrFunction *caller, Site site) {
    Arena *arena = expander->arena;
    const char *doubt;
    IrFunction *literal = site.target.literal;
    IrFunction *callee = literal ? ir_copy_literal(arena, literal->inlinee->pristine)
                                 : unit_lower(arena, site.report->callee_unit, &doubt);
    IrFrame frame = {site.call->place, literal ? literal : callee, callee_identity(site.report)};
    splice_call(&(IrBuilder){arena, caller}, site.call, callee,
                arena_copy(arena, &frame, sizeof frame));
    for (uint32_t i = 0; i < site.call->init.count; i++)
        note_assignment(arena, site.call->init.items[i]);
    note_assignments(arena, site.call->list);
    ir_walk_list(site.call->list, gather_site, &(Gathering){expander, caller, site.report});
}

static bool try_site(Expander *expander, IrFunction *caller, Site *site) {
    resolve(expander, caller, site);
    if (site->is_settled || !is_resolved(site))
        return false;
    Expansion *expansion = &expander->expansion;
    if (!has_room(expander) || !is_shallow(expander, site->report)) {
        settle(site, CALL_UNKNOWN);
        return false;
    }
    settle(site, decide(expander, caller, site));
    if (site->report->outcome == CALL_UNKNOWN && !expansion->doubt)
        expansion->doubt = site->report->callee.reason;
    if (site->report->outcome != CALL_INLINED)
        return false;
    inline_site(expander, caller, *site);
    return true;
}

static void resolve_from(Expander *expander, IrFunction *caller, uint32_t first) {
    for (uint32_t i = first; i < caller->inlinee->sites.count; i++)
        resolve(expander, caller, &caller->inlinee->sites.items[i]);
}

// The calls that one round exposes are all counted before any of them is judged.
static bool expand_function(Expander *expander, IrFunction *caller) {
    const Inlinee *inlinee = caller->inlinee;
    bool has_changed = false;
    for (uint32_t first = 0, end; (end = inlinee->sites.count) > first; first = end) {
        for (uint32_t i = first; i < end; i++)
            has_changed |= try_site(expander, caller, &inlinee->sites.items[i]);
        resolve_from(expander, caller, end);
    }
    return has_changed;
}

static void expand_group(Expander *expander, IrFunction *leader);

// A literal that captures is expanded along with its parent; any other before it.
static void gather_group(Expander *expander, IrFunction *function, IrFunctions *group) {
    arena_push(expander->arena, group, function);
    for (uint32_t i = 0; i < function->literals.count; i++) {
        IrFunction *literal = function->literals.items[i];
        if (literal->captures.count)
            gather_group(expander, literal, group);
        else
            expand_group(expander, literal);
    }
}

static void expand_group(Expander *expander, IrFunction *leader) {
    IrFunctions group = {0};
    gather_group(expander, leader, &group);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t i = 0; i < group.count; i++)
            has_changed |= expand_function(expander, group.items[i]);
    }
}

static void prepare(Expander *expander, IrFunction *root) {
    IrFunctions functions = list_functions(expander->arena, root);
    for (uint32_t i = 0; i < functions.count; i++) {
        IrFunction *function = functions.items[i];
        function->inlinee = arena_new(expander->arena, Inlinee);
        const Routine *routine = routine_at((RoutineId){expander->unit, i});
        if (i && !routine->refusal && routine->base_cost <= INLINE_LITERAL_BUDGET &&
            has_room(expander))
            function->inlinee->pristine = ir_copy_literal(expander->arena, function);
        ir_walk_list(function->body, gather_site, &(Gathering){expander, function, NULL});
    }
    note_assignments(expander->arena, root->body);
    for (uint32_t i = 0; i < functions.count; i++)
        resolve_from(expander, functions.items[i], 0);
}

Expansion inline_expand(Arena *arena, Unit *unit) {
    return inline_expand_supposing(arena, unit, NULL);
}

Expansion inline_expand_supposing(Arena *arena, Unit *unit, const Unit *supposed) {
    Expander expander = {.arena = arena, .unit = unit, .supposed = supposed};
    const char *doubt;
    IrFunction *root = unit_lower_and_summarize(arena, unit, &doubt);
    if (!root)
        return (Expansion){.doubt = text_copy(arena, text_of(doubt))};
    if (root->kind == IR_INITIALIZER)
        number_initializer_literals(unit, root);
    expander.size_limit = arena->size + MOST_BYTES;
    expander.expansion.function = root;
    prepare(&expander, root);
    expand_group(&expander, root);
    return expander.expansion;
}

static bool has_inlined_site(Expander *expander, const IrFunction *caller, const Unit *callee) {
    for (uint32_t i = 0; i < caller->inlinee->sites.count; i++) {
        const Site *site = &caller->inlinee->sites.items[i];
        if (!site->is_settled && site->target.symbol &&
            site->target.symbol->function == callee->symbol.function &&
            routine_called(expander->unit, site->target).unit == callee &&
            decide(expander, caller, site) == CALL_INLINED)
            return true;
    }
    return false;
}

bool inlines_directly(Unit *unit, const Unit *callee) {
    Arena scratch = {0};
    Expander expander = {.arena = &scratch, .unit = unit, .size_limit = MOST_BYTES};
    const char *doubt;
    IrFunction *root = unit_lower_and_summarize(&scratch, unit, &doubt);
    IrFunctions functions = root ? list_functions(&scratch, root) : (IrFunctions){0};
    if (root)
        prepare(&expander, root);
    bool inlines = false;
    for (uint32_t i = 0; i < functions.count && !inlines; i++)
        inlines = has_inlined_site(&expander, functions.items[i], callee);
    arena_free(&scratch);
    return inlines;
}

const char *inline_callee_name(Arena *arena, const CallSite *call, const Unit *caller) {
    if (!call->literal)
        return call->callee_unit ? unit_name(arena, call->callee_unit, unit_package(caller)) : NULL;
    Buffer name = {0};
    ir_print_function_name(&name, call->literal, unit_package(caller));
    return buffer_finish(&name, arena);
}
