// What one fact brings with it, looking inwards from a value to its operands.
#include "go/bounds/facts.h"

static SsaValue *other_measure(Facts *facts, const SsaValue *value, SsaOp op) {
    if (value->op != op || facts->ignores_measures)
        return NULL;
    return facts_about(facts, ssa_argument(value, 0))->measures[op == SSA_LENGTH];
}

// A capacity is at least its slice's length.
static void follow_measures(Facts *facts, SsaValue *low, Order order, SsaValue *high,
                            Reading reading) {
    SsaValue *capacity = other_measure(facts, high, SSA_LENGTH);
    SsaValue *length = other_measure(facts, low, SSA_CAPACITY);
    if (capacity)
        facts_relate(facts, low, order | ORDER_BELOW, capacity, reading);
    if (length)
        facts_relate(facts, length, order | ORDER_BELOW, high, reading);
}

static SsaValue *offset_by(const SsaValue *value, int64_t wanted) {
    int64_t offset = 0;
    SsaValue *base = ssa_split_offset(value, &offset);
    return offset == wanted ? base : NULL;
}

// Off by one: x < y + 1 is x <= y, and so on, unless the step may wrap.
static void follow_steps(Facts *facts, SsaValue *low, Order order, SsaValue *high,
                         Reading reading) {
    bool is_strict = order == ORDER_BELOW;
    SsaValue *above = offset_by(high, is_strict ? 1 : -1);
    SsaValue *below = above ? NULL : offset_by(low, is_strict ? -1 : 1);
    if (!above && !below)
        return;
    Range range = facts_range(facts, above ? above : below);
    Range ends = range_of_size(low->type.size);
    bool may_wrap = reading == AS_SIGNED ? (above ? range.min == ends.min : range.max == ends.max)
                                         : (above ? range.umin == 0 : range.umax == ends.umax);
    if (is_strict || !may_wrap)
        facts_relate(facts, below ? below : low, is_strict ? ORDER_AT_MOST : ORDER_BELOW,
                     above ? above : high, reading);
}

// From c <= x + d: the values of x form one stretch that may wrap round.
static void narrow_through_offset(Facts *facts, SsaValue *base, int64_t offset, int64_t least,
                                  bool is_strict) {
    int size = base->type.size;
    int64_t first = size_wrap((uint64_t)least - (uint64_t)offset, size);
    int64_t last = size_wrap((uint64_t)size_max(size) - (uint64_t)offset, size);
    int64_t start = (int64_t)((uint64_t)first + is_strict);
    Range range = facts_range(facts, base);
    if (first < last)
        facts_narrow(facts, base, range_signed(start, last));
    else if (range.max < first || (range.max == first && is_strict))
        facts_narrow(facts, base, range_signed(INT64_MIN, last));
    else if (range.max > first && range.min > last)
        facts_narrow(facts, base, range_signed(start, INT64_MAX));
}

static void follow_offset(Facts *facts, SsaValue *low, Order order, SsaValue *high) {
    int64_t offset = 0;
    SsaValue *base = ssa_split_offset(high, &offset);
    if (!base)
        return;
    bool falls = offset < 0 && base->type.size >= 4 &&
                 sum_fits(facts_range(facts, base).min, offset, base->type.size);
    if (falls)
        facts_relate(facts, high, ORDER_BELOW, base, AS_SIGNED);
    if (low->op == SSA_CONSTANT)
        narrow_through_offset(facts, base, offset, low->number, order == ORDER_BELOW);
    else if (falls)
        facts_relate(facts, low, order, base, AS_SIGNED);
}

// The narrower value behind an extension that keeps its value under this reading, or NULL.
static SsaValue *unextended(const SsaValue *value, Reading reading) {
    if (value->op != SSA_EXTEND)
        return NULL;
    SsaValue *narrow = ssa_argument(value, 0);
    bool keeps = value->number
                     ? value->type.is_signed && narrow->type.is_signed && reading == AS_SIGNED
                     : !narrow->type.is_signed && reading == AS_UNSIGNED;
    return keeps ? narrow : NULL;
}

void facts_follow_order(Facts *facts, SsaValue *low, Order order, SsaValue *high, Reading reading) {
    if (order != ORDER_UNEQUAL)
        follow_measures(facts, low, order, high, reading);
    if (order == ORDER_EQUAL)
        follow_measures(facts, high, order, low, reading);
    if (order == ORDER_BELOW || order == ORDER_AT_MOST) {
        follow_steps(facts, low, order, high, reading);
        if (reading == AS_SIGNED)
            follow_offset(facts, low, order, high);
    }
    if (unextended(high, reading))
        facts_relate(facts, low, order, unextended(high, reading), reading);
    if (unextended(low, reading))
        facts_relate(facts, unextended(low, reading), order, high, reading);
}

static Order order_of(const SsaValue *comparison, bool truth) {
    Order order = ORDER_BELOW;
    if (comparison->op == SSA_LESS_EQUAL || comparison->op == SSA_IN_SLICE_BOUNDS)
        order = ORDER_AT_MOST;
    else if (comparison->op == SSA_EQUAL || comparison->op == SSA_NOT_EQUAL)
        order = comparison->op == SSA_EQUAL ? ORDER_EQUAL : ORDER_UNEQUAL;
    return truth ? order : order ^ (ORDER_UNEQUAL | ORDER_EQUAL);
}

void facts_follow_truth(Facts *facts, SsaValue *condition, bool truth) {
    bool is_check = condition->op == SSA_IN_BOUNDS || condition->op == SSA_IN_SLICE_BOUNDS;
    bool is_equality = condition->op == SSA_EQUAL || condition->op == SSA_NOT_EQUAL;
    if (!is_check && !is_equality && condition->op != SSA_LESS && condition->op != SSA_LESS_EQUAL)
        return;
    SsaValue *left = ssa_argument(condition, 0);
    SsaValue *right = ssa_argument(condition, 1);
    Order order = order_of(condition, truth);
    if (left->type.kind != KIND_INTEGER)
        return;
    if (condition->number) {
        facts_relate_signed(facts, left, order, right);
        return;
    }
    if (is_check && truth)
        facts_narrow(facts, left, range_signed(0, INT64_MAX));
    if (is_equality || (is_check && facts_range(facts, left).min >= 0))
        facts_relate(facts, left, order, right, AS_SIGNED);
    facts_relate(facts, left, order, right, AS_UNSIGNED);
}
