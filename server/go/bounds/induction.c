// Counters of loops. One that moves by a constant towards its limit, and cannot wrap round on the
// way, stays between its start and that limit.
#include "go/bounds/facts.h"

typedef struct Counter {
    SsaValue *phi;
    SsaValue *start;
    SsaValue *limit;
    int64_t step;
    bool may_reach; // the limit itself
} Counter;

// Finds the start and the step, if the step is taken within `body`.
static bool find_step(Counter *counter, const SsaBlock *body) {
    const SsaValue *phi = counter->phi;
    for (uint32_t i = 0; phi->op == SSA_PHI && phi->arguments.count == 2 && i < 2; i++) {
        const SsaValue *next = ssa_argument(phi, i);
        if (next->op == SSA_ADD && ssa_split_offset(next, &counter->step) == phi) {
            counter->start = ssa_argument(phi, 1 - i);
            return counter->step != 0 && counter->step != -size_max(phi->type.size) - 1 &&
                   ssa_dominates(body, next->block) &&
                   ssa_dominates(body, phi->block->predecessors.items[i]);
        }
    }
    return false;
}

// With a constant limit the last value is known, which may be a closer limit.
static bool find_last(Ssa *ssa, Counter *counter) {
    int size = counter->phi->type.size;
    int64_t direction = counter->step > 0 ? 1 : -1;
    int64_t last = counter->limit->number;
    if (!counter->may_reach && !difference_fits(last, direction, size))
        return false;
    last -= counter->may_reach ? 0 : direction;
    int64_t bound = last;
    if (counter->start->op == SSA_CONSTANT) {
        int64_t start = counter->start->number;
        if (direction > 0 ? start > last : start < last)
            return false;
        uint64_t distance = ((uint64_t)last - (uint64_t)start) * (uint64_t)direction;
        uint64_t spare = distance % (uint64_t)(counter->step * direction);
        last -= (int64_t)spare * direction;
    }
    if (last != bound) {
        counter->limit = ssa_constant(ssa, counter->limit->type, last);
        counter->may_reach = true;
    }
    return sum_fits(last, counter->step, size);
}

// A limit of len(s) - k leaves room for a step of k past it.
static bool cannot_wrap(Ssa *ssa, Counter *counter) {
    if (counter->limit->op == SSA_CONSTANT)
        return find_last(ssa, counter);
    if ((counter->step == 1 || counter->step == -1) && !counter->may_reach)
        return true;
    int64_t offset = 0;
    const SsaValue *base = ssa_split_offset(counter->limit, &offset);
    base = base ? base : counter->limit;
    return (base->op == SSA_LENGTH || base->op == SSA_CAPACITY) && counter->step > 0 &&
           offset <= 0 && counter->step - !counter->may_reach + offset <= 0;
}

static void bound_counter(Facts *facts, const Counter *counter) {
    bool rises = counter->step > 0;
    SsaValue *low = rises ? counter->start : counter->limit;
    SsaValue *high = rises ? counter->limit : counter->start;
    Order at_limit = counter->may_reach ? ORDER_AT_MOST : ORDER_BELOW;
    bool is_either = facts_range(facts, low).min >= 0 && facts_range(facts, high).min >= 0;
    for (int reading = AS_SIGNED; reading >= !is_either; reading--)
        facts_relate(facts, low, rises ? ORDER_AT_MOST : at_limit, counter->phi, reading);
    for (int reading = AS_SIGNED; reading >= !is_either; reading--)
        facts_relate(facts, counter->phi, rises ? at_limit : ORDER_AT_MOST, high, reading);
}

void facts_enter_loop(Facts *facts, const SsaBlock *head, const SsaBlock *body) {
    const SsaValue *test = ssa_current(head->control);
    if ((test->op != SSA_LESS && test->op != SSA_LESS_EQUAL) || !test->number)
        return;
    bool goes_on_if_true = head->successors.items[0] == body;
    for (uint32_t side = 0; side < 2; side++) {
        Counter counter = {.phi = ssa_argument(test, side),
                           .limit = ssa_argument(test, 1 - side),
                           .may_reach = (test->op == SSA_LESS_EQUAL) == goes_on_if_true};
        bool stays_below = (side == 0) == goes_on_if_true;
        if (find_step(&counter, body) && (counter.step > 0) == stays_below &&
            cannot_wrap(facts->ssa, &counter))
            bound_counter(facts, &counter);
    }
}
