// What is known of a value from its operands: its range, and its order against them.
#include "go/bounds/facts.h"

Range inherent_range(const Ssa *ssa, const SsaValue *value) {
    int size = value->type.size;
    if (value->type.kind != KIND_INTEGER && value->type.kind != KIND_BOOLEAN)
        return range_of_size(8);
    if (value->op == SSA_CONSTANT)
        return range_of_constant(value->number, size);
    Range range = value->type.kind == KIND_BOOLEAN ? range_unsigned(0, 1) : range_of_size(size);
    int narrow = value->arguments.count ? ssa_argument(value, 0)->type.size : 0;
    if (value->op == SSA_EXTEND)
        range = value->number ? range_signed(-size_max(narrow) - 1, size_max(narrow))
                              : range_unsigned(0, size_mask(narrow));
    if (value->op == SSA_BIT_LENGTH || value->op == SSA_TRAILING_ZEROS)
        range = range_unsigned(0, 8 * (uint64_t)narrow);
    if (value->op == SSA_LENGTH || value->op == SSA_CAPACITY) {
        range.min = 0;
        range.umax =
            size_mask(ssa->target->word_size) / (uint64_t)(value->number ? value->number : 1);
    }
    return range_meet(range_of_size(size), range, size);
}

static Range binary_range(const SsaValue *value, Range left, Range right) {
    int size = value->type.size;
    switch (value->op) {
    case SSA_ADD:
        return range_add(left, right, size);
    case SSA_SUBTRACT:
        return range_subtract(left, right, size);
    case SSA_MULTIPLY:
        return range_multiply(left, right, size);
    case SSA_OR:
        return range_unsigned(left.umin > right.umin ? left.umin : right.umin,
                              bits_filled(left.umax | right.umax));
    case SSA_XOR:
        return range_unsigned(0, bits_filled(left.umax | right.umax));
    case SSA_SHIFT_LEFT:
        return range_shift_left(left, right, size);
    case SSA_SHIFT_RIGHT:
        return range_shift_right(left, right, value->number);
    case SSA_DIVIDE:
        return range_divide(left, right, value->number);
    case SSA_REMAINDER:
        return range_remainder(left, right, value->number);
    default:
        return range_of_size(size);
    }
}

static Range unary_range(const SsaValue *value, Range operand) {
    int size = value->type.size;
    switch (value->op) {
    case SSA_EXTEND:
        return value->number ? range_signed(operand.min, operand.max)
                             : range_unsigned(operand.umin, operand.umax);
    case SSA_TRUNCATE:
        return operand.umax <= size_mask(size) ? range_unsigned(operand.umin, operand.umax)
                                               : range_of_size(size);
    case SSA_COMPLEMENT:
        return range_complement(operand, size);
    case SSA_NEGATE:
        return range_add(range_complement(operand, size), range_of_constant(1, size), size);
    case SSA_BIT_LENGTH:
        return range_unsigned((uint64_t)bits_length(operand.umin),
                              (uint64_t)bits_length(operand.umax));
    case SSA_TRAILING_ZEROS:
        return range_trailing_zeros(operand, ssa_argument(value, 0)->type.size);
    default:
        return range_of_size(size);
    }
}

static Range range_from_operands(Facts *facts, const SsaValue *value) {
    Range first = facts_range(facts, ssa_argument(value, 0));
    if (value->op == SSA_PHI) {
        for (uint32_t i = 1; i < value->arguments.count; i++)
            first = range_join(first, facts_range(facts, ssa_argument(value, i)));
        return first;
    }
    return value->arguments.count == 1
               ? unary_range(value, first)
               : binary_range(value, first, facts_range(facts, ssa_argument(value, 1)));
}

// How far below the length of the slice that `measure` measures the index is known to stay, by a
// link to that length less a constant; -1 if there is no such link.
static int64_t known_margin(Facts *facts, SsaValue *index, const SsaValue *measure) {
    int64_t best = -1;
    if (measure->op != SSA_LENGTH && measure->op != SSA_CAPACITY)
        return best;
    for (const Link *link = facts_about(facts, index)->known.links; link; link = link->next) {
        int64_t offset = 0;
        const SsaValue *length = ssa_split_offset(link->other, &offset);
        bool is_below = link->order == ORDER_BELOW || link->order == ORDER_AT_MOST;
        if (link->reading != AS_SIGNED || !is_below || !length || length->op != SSA_LENGTH ||
            ssa_argument(length, 0) != ssa_argument(measure, 0) || offset > 0 ||
            offset <= -INT64_MAX)
            continue;
        int64_t margin = -offset + (link->order == ORDER_BELOW);
        best = margin > best ? margin : best;
    }
    return best;
}

// x - c * (x / c), which is what became of x % c.
static void deduce_remainder(Facts *facts, SsaValue *value, SsaValue *left, const SsaValue *right) {
    if (right->op != SSA_MULTIPLY)
        return;
    SsaValue *divisor = ssa_argument(right, 0);
    const SsaValue *quotient = ssa_argument(right, 1);
    if (quotient->op == SSA_DIVIDE && ssa_argument(quotient, 0) == left &&
        divisor->op == SSA_CONSTANT && ssa_is(ssa_argument(quotient, 1), divisor->number))
        facts_narrow(facts, value,
                     range_remainder(facts_range(facts, left), facts_range(facts, divisor),
                                     quotient->number));
}

static void deduce_difference(Facts *facts, SsaValue *value, SsaValue *left, SsaValue *right) {
    int size = value->type.size;
    deduce_remainder(facts, value, left, right);
    if (facts_range(facts, right).min >= 0 && known_margin(facts, right, left) >= 0)
        facts_narrow(facts, value, range_signed(known_margin(facts, right, left), INT64_MAX));
    if (left == right)
        facts_narrow(facts, value, range_of_constant(0, size));
    Range from = facts_range(facts, left);
    Range taken = facts_range(facts, right);
    if (difference_fits(from.min, taken.max, size) && difference_fits(from.max, taken.min, size)) {
        if (taken.min >= 0)
            facts_relate(facts, value, taken.min ? ORDER_BELOW : ORDER_AT_MOST, left, AS_SIGNED);
        if (facts_find_order(facts, right, left, AS_SIGNED, false)) {
            bool is_positive = facts_find_order(facts, right, left, AS_SIGNED, true);
            facts_narrow(facts, value, range_signed(is_positive, INT64_MAX));
        }
    }
    if (from.umin >= taken.umax)
        facts_relate(facts, value, taken.umin ? ORDER_BELOW : ORDER_AT_MOST, left, AS_UNSIGNED);
    if (facts_find_order(facts, right, left, AS_UNSIGNED, true))
        facts_narrow(facts, value, range_unsigned(1, UINT64_MAX));
}

// The order of a sum against one of its terms, by what the other adds.
static void deduce_term(Facts *facts, SsaValue *sum, SsaValue *term, Range own, Range added) {
    int size = sum->type.size;
    Order equal = range_excludes_zero(added) ? 0 : ORDER_EQUAL;
    if (unsigned_sum_fits(own.umax, added.umax, size))
        facts_relate(facts, sum, ORDER_ABOVE | equal, term, AS_UNSIGNED);
    if (added.min >= 0 && sum_fits(own.max, added.max, size))
        facts_relate(facts, sum, ORDER_ABOVE | equal, term, AS_SIGNED);
    if (added.max <= 0 && sum_fits(own.min, added.min, size))
        facts_relate(facts, sum, ORDER_BELOW | equal, term, AS_SIGNED);
}

static void deduce_sum(Facts *facts, SsaValue *value, SsaValue *left, SsaValue *right) {
    Range first = facts_range(facts, left);
    Range second = facts_range(facts, right);
    deduce_term(facts, value, right, second, first);
    deduce_term(facts, value, left, first, second);
}

static void deduce_mask(Facts *facts, SsaValue *value) {
    for (uint32_t i = 0; i < 2; i++)
        facts_relate(facts, value, ORDER_AT_MOST, ssa_argument(value, i), AS_UNSIGNED);
    for (uint32_t i = 0; i < 2; i++)
        if (facts_range(facts, ssa_argument(value, i)).min >= 0)
            facts_relate(facts, value, ORDER_AT_MOST, ssa_argument(value, i), AS_SIGNED);
}

// (x + y) / d is at most x where y is below d, which covers rounding up.
static void deduce_rounding(Facts *facts, SsaValue *value, const SsaValue *sum, uint64_t divisor) {
    Range terms[] = {facts_range(facts, ssa_argument(sum, 0)),
                     facts_range(facts, ssa_argument(sum, 1))};
    for (uint32_t i = 0; i < 2; i++)
        if (unsigned_sum_fits(terms[0].umax, terms[1].umax, sum->type.size) &&
            terms[i].umax < divisor)
            facts_relate(facts, value, ORDER_AT_MOST, ssa_argument(sum, 1 - i), AS_UNSIGNED);
}

static void deduce_quotient(Facts *facts, SsaValue *value, SsaValue *left, SsaValue *right) {
    Range by = facts_range(facts, right);
    bool is_shift = value->op == SSA_SHIFT_RIGHT;
    if (value->number && (facts_range(facts, left).min < 0 || (!is_shift && by.min < 0)))
        return;
    if (left->op == SSA_ADD && value->op != SSA_REMAINDER && (!is_shift || by.umin < 64))
        deduce_rounding(facts, value, left, is_shift ? UINT64_C(1) << by.umin : by.umin);
    facts_relate(facts, value, ORDER_AT_MOST, left, AS_UNSIGNED);
    if (value->op == SSA_REMAINDER)
        facts_relate(facts, value, ORDER_BELOW, right, AS_UNSIGNED);
}

static SsaBlock *only_predecessor(const SsaBlock *block) {
    return block->predecessors.count == 1 ? block->predecessors.items[0] : NULL;
}

// A phi that picks the lesser or the greater of two values, by comparing them.
static void deduce_extreme(Facts *facts, SsaValue *phi) {
    SsaBlock **ways = phi->block->predecessors.items;
    const SsaBlock *fork =
        only_predecessor(ways[1]) == ways[0] ? ways[0] : only_predecessor(ways[0]);
    if (!fork || fork->successors.count != 2 ||
        (fork != ways[1] && fork != only_predecessor(ways[1])))
        return;
    const SsaValue *test = ssa_current(fork->control);
    if (test->op != SSA_LESS && test->op != SSA_LESS_EQUAL)
        return;
    bool first_if_true = fork->successors.items[0] == (fork == ways[0] ? phi->block : ways[0]);
    SsaValue *if_true = ssa_argument(phi, !first_if_true);
    SsaValue *if_false = ssa_argument(phi, first_if_true);
    bool is_lesser = ssa_argument(test, 0) == if_true && ssa_argument(test, 1) == if_false;
    if (!is_lesser && (ssa_argument(test, 0) != if_false || ssa_argument(test, 1) != if_true))
        return;
    for (uint32_t i = 0; i < 2; i++)
        facts_relate(facts, phi, is_lesser ? ORDER_AT_MOST : ORDER_AT_LEAST, ssa_argument(phi, i),
                     test->number ? AS_SIGNED : AS_UNSIGNED);
}

// a[i+3] where i < len(a)-3, as in a loop that takes several elements at a time.
static void deduce_check(Facts *facts, SsaValue *check, SsaValue *index, const SsaValue *length) {
    int64_t offset = 0;
    SsaValue *base = ssa_split_offset(index, &offset);
    if (!base || offset < 0 || facts_range(facts, index).min < 0)
        return;
    if (known_margin(facts, base, length) - (check->op == SSA_IN_BOUNDS) >= offset)
        facts_assume(facts, check, true);
}

static void deduce_measure(Facts *facts, SsaValue *value, const SsaValue *slice) {
    uint32_t part = value->op == SSA_LENGTH ? 1 : 2;
    if (slice->op == SSA_SLICE && part < slice->arguments.count)
        facts_relate(facts, value, ORDER_EQUAL, ssa_argument(slice, part), AS_SIGNED);
}

static void deduce_order(Facts *facts, SsaValue *value) {
    SsaValue *left = ssa_argument(value, 0);
    SsaValue *right = ssa_argument(value, value->arguments.count > 1);
    SsaOp op = value->op;
    if (op == SSA_ADD)
        deduce_sum(facts, value, left, right);
    else if (op == SSA_AND)
        deduce_mask(facts, value);
    else if (op == SSA_SHIFT_RIGHT || op == SSA_DIVIDE || op == SSA_REMAINDER)
        deduce_quotient(facts, value, left, right);
    else if (op == SSA_LENGTH || op == SSA_CAPACITY)
        deduce_measure(facts, value, left);
    else if (op == SSA_IN_BOUNDS || op == SSA_IN_SLICE_BOUNDS)
        deduce_check(facts, value, left, right);
    else if (op == SSA_PHI && value->arguments.count == 2 && value->type.kind == KIND_INTEGER)
        deduce_extreme(facts, value);
}

static void fold_operands(Facts *facts, SsaValue *value) {
    for (uint32_t i = 0; i < value->arguments.count; i++) {
        SsaValue *operand = ssa_argument(value, i);
        int64_t number = 0;
        if (operand->op != SSA_CONSTANT && operand->knowledge &&
            range_is_constant(facts_range(facts, operand), &number))
            value->arguments.items[i] = ssa_constant(facts->ssa, operand->type, number);
    }
}

void facts_deduce(Facts *facts, SsaValue *value) {
    if (value->op < SSA_PHI || !value->arguments.count)
        return;
    if (value->type.kind == KIND_INTEGER && value->op < SSA_SLICE)
        facts_narrow(facts, value, range_from_operands(facts, value));
    if (value->op == SSA_SUBTRACT)
        deduce_difference(facts, value, ssa_argument(value, 0), ssa_argument(value, 1));
    fold_operands(facts, value);
    deduce_order(facts, value);
}
