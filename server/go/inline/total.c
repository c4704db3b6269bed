// Costs and verdicts, from summaries.
#include "go/inline/unit.h"

int routine_budget(IrFunctionKind kind) {
    return kind == IR_DECLARED ? INLINE_BUDGET : INLINE_LITERAL_BUDGET;
}

int call_limit(bool is_literal, bool is_called_once, bool is_caller_big) {
    int limit = is_caller_big ? INLINE_BIG_CALLER_LIMIT : INLINE_BUDGET;
    if (!is_literal)
        return limit;
    return is_called_once ? INLINE_LITERAL_BUDGET : 2 * limit;
}

CallOutcome outcome_of(CostTotal callee, int limit) {
    if (callee.status == COST_REFUSED || callee.status == COST_OVER_BUDGET)
        return CALL_NOT_INLINABLE;
    if (callee.cost > limit)
        return CALL_TOO_COSTLY;
    return callee.status == COST_UNKNOWN ? CALL_UNKNOWN : CALL_INLINED;
}

static int lesser(int left, int right) {
    return left < right ? left : right;
}

int charge_call(CostTotal *sum, CallOutcome outcome, CostTotal callee, int surcharge, Span span) {
    int charge = outcome == CALL_INLINED ? callee.cost : surcharge;
    if (outcome == CALL_UNKNOWN) {
        charge = lesser(callee.cost, surcharge);
        if (!sum->reason) {
            sum->reason = callee.reason;
            sum->cause = span;
        }
    }
    sum->cost += charge;
    return charge;
}

void conclude_total(CostTotal *sum, IrFunctionKind kind) {
    if (sum->reason)
        sum->status = COST_UNKNOWN;
    else
        sum->status = sum->cost > routine_budget(kind) ? COST_OVER_BUDGET : COST_WITHIN_BUDGET;
}

// A lower bound on the cost, whatever the order of costing. It stops once over budget, which keeps
// most of an imported package from being read to learn that a call into it is not inlined.
static int cost_floor(Routine *routine) {
    int budget = routine_budget(routine->kind);
    if (routine->refusal)
        return budget + 1;
    Marks *marks = &routine->marks;
    if (marks->has_floor)
        return marks->floor;
    marks->has_floor = true;
    marks->floor = routine->base_cost;
    for (uint32_t i = 0; i < routine->calls.count && marks->floor <= budget; i++) {
        const Dependence *call = &routine->calls.items[i];
        int callee = cost_floor(routine_at(call->callee));
        marks->floor += lesser(callee, call->surcharge);
    }
    return marks->floor;
}

bool is_hopeless(Routine *callee) {
    return cost_floor(callee) > routine_budget(callee->kind);
}

CostTotal callee_total(Routine *callee) {
    int budget = routine_budget(callee->kind);
    if (callee->refusal || !is_hopeless(callee)) {
        CostTotal total = routine_total(callee);
        if (total.cost <= budget)
            return total;
    }
    return (CostTotal){.status = COST_OVER_BUDGET, .cost = budget + 1};
}

CallOutcome costed_outcome(Routine *caller, Routine *callee, CostTotal *total) {
    if (!is_costed_before(callee, caller))
        return CALL_RECURSIVE;
    *total = callee_total(callee);
    CallOutcome outcome =
        outcome_of(*total, call_limit(callee->id.index > 0, false, caller->is_big));
    if (outcome == CALL_INLINED && !has_inline_body(caller->id.unit, callee->id.unit, NULL))
        return CALL_NO_BODY;
    return outcome;
}

static CostTotal add_up(Routine *routine) {
    CostTotal sum = {.cost = routine->base_cost};
    for (uint32_t i = 0; i < routine->calls.count; i++) {
        const Dependence *call = &routine->calls.items[i];
        Routine *callee = routine_at(call->callee);
        CostTotal total = {0};
        CallOutcome outcome =
            is_hopeless(callee) ? CALL_NOT_INLINABLE : costed_outcome(routine, callee, &total);
        charge_call(&sum, outcome, total, call->surcharge, call->span);
    }
    conclude_total(&sum, routine->kind);
    return sum;
}

CostTotal routine_total(Routine *routine) {
    if (routine->refusal)
        return (CostTotal){COST_REFUSED, .reason = routine->refusal, .cause = routine->cause};
    if (routine->doubt)
        return (CostTotal){COST_UNKNOWN, .reason = routine->doubt};
    if (!routine->marks.has_total) {
        routine->marks.total = add_up(routine);
        routine->marks.has_total = true;
    }
    return routine->marks.total;
}

FunctionCost describe_total(Arena *arena, CostTotal total, IrFunctionKind kind, IrPlace place) {
    return (FunctionCost){
        .kind = kind,
        .place = place,
        .status = total.status,
        .cost = total.status == COST_UNKNOWN ? 0 : total.cost,
        .budget = routine_budget(kind),
        .reason = total.reason ? text_copy(arena, text_of(total.reason)) : NULL,
        .cause = total.cause,
    };
}

FunctionCost describe_routine(Arena *arena, const Routine *routine, CostTotal total) {
    FunctionCost cost = describe_total(arena, total, routine->kind, routine->place);
    cost.unit = routine->id.unit;
    cost.index = routine->id.index;
    cost.is_big = routine->is_big;
    return cost;
}
