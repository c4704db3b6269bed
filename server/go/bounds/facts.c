#include "go/bounds/facts.h"

Knowledge *facts_about(Facts *facts, SsaValue *value) {
    if (!value->knowledge) {
        value->knowledge = arena_new(facts->ssa->arena, Knowledge);
        value->knowledge->known.range = inherent_range(facts->ssa, value);
    }
    return value->knowledge;
}

Range facts_range(Facts *facts, SsaValue *value) {
    return facts_about(facts, value)->known.range;
}

static Known *change(Facts *facts, SsaValue *value) {
    Knowledge *knowledge = facts_about(facts, value);
    arena_push(facts->ssa->arena, &facts->history, ((Undo){knowledge, knowledge->known}));
    facts->steps++;
    return &knowledge->known;
}

void facts_take_back(Facts *facts, uint32_t length) {
    while (facts->history.count > length) {
        Undo undo = array_pop(&facts->history);
        undo.knowledge->known = undo.before;
    }
    facts->is_impossible = false;
}

// A value is searched from once while a strict link is still needed, and once after that.
static const Link *search(Facts *facts, SsaValue *low, const SsaValue *high, Reading reading,
                          bool is_strict) {
    Knowledge *knowledge = facts_about(facts, low);
    uint32_t visit = facts->search + !is_strict;
    if (knowledge->visit >= visit)
        return NULL;
    knowledge->visit = visit;
    for (const Link *link = knowledge->known.links; link; link = link->next) {
        facts->steps++;
        if (link->reading != reading || (link->order & ORDER_ABOVE))
            continue;
        bool needs_strict = is_strict && link->order != ORDER_BELOW;
        if ((link->other == high && !needs_strict) ||
            search(facts, link->other, high, reading, needs_strict))
            return link;
    }
    return NULL;
}

const Link *facts_find_order(Facts *facts, SsaValue *low, SsaValue *high, Reading reading,
                             bool is_strict) {
    facts->search += 2;
    return facts_about(facts, high)->known.links ? search(facts, low, high, reading, is_strict)
                                                 : NULL;
}

// What is left of `own` once it differs from a constant at one of its ends.
static Range without(Range own, Range other, Reading reading) {
    if (reading == AS_SIGNED && other.min == other.max && own.min < own.max)
        return range_signed(own.min + (own.min == other.min), own.max - (own.max == other.min));
    if (reading == AS_UNSIGNED && other.umin == other.umax && own.umin < own.umax)
        return range_unsigned(own.umin + (own.umin == other.umin),
                              own.umax - (own.umax == other.umin));
    bool is_same = reading == AS_SIGNED ? other.min == other.max && own.min == other.min
                                        : other.umin == other.umax && own.umin == other.umin;
    return is_same ? range_unsigned(1, 0) : own;
}

// Narrows the other end of a link, by the range of the end that has it.
static void carry(Facts *facts, Range own, const Link *link) {
    Range other = range_of_size(8);
    uint64_t gap = !(link->order & ORDER_EQUAL);
    bool bounds_below = !(link->order & ORDER_ABOVE);
    bool bounds_above = !(link->order & ORDER_BELOW);
    if (link->order == ORDER_UNEQUAL) {
        other = without(facts_range(facts, link->other), own, link->reading);
    } else if (link->reading == AS_SIGNED) {
        other.min = bounds_below ? (int64_t)((uint64_t)own.min + gap) : other.min;
        other.max = bounds_above ? (int64_t)((uint64_t)own.max - gap) : other.max;
    } else {
        other.umin = bounds_below ? own.umin + gap : other.umin;
        other.umax = bounds_above ? own.umax - gap : other.umax;
    }
    facts_narrow(facts, link->other, other);
}

void facts_narrow(Facts *facts, SsaValue *value, Range range) {
    Knowledge *knowledge = facts_about(facts, value);
    Range old = knowledge->known.range;
    range = range_meet(old, range, value->type.size);
    facts->is_impossible |= range_is_empty(range);
    if (facts->is_impossible || range_equal(range, old) || knowledge->is_narrowing ||
        facts->steps > MOST_PROOF_STEPS)
        return;
    Known *known = change(facts, value);
    known->range = range;
    known->min_cause = range.min != old.min && facts->cause ? facts->cause : known->min_cause;
    known->max_cause = range.max != old.max && facts->cause ? facts->cause : known->max_cause;
    knowledge->is_narrowing = true;
    for (const Link *link = known->links; link; link = link->next, facts->steps++)
        carry(facts, range, link);
    if (value->type.kind == KIND_BOOLEAN)
        facts_follow_truth(facts, value, range.min == 1);
    knowledge->is_narrowing = false;
}

void facts_assume(Facts *facts, SsaValue *condition, bool truth) {
    facts_narrow(facts, condition, range_of_constant(truth, 1));
}

static Order reversed(Order order) {
    return (order & ORDER_EQUAL) | (order & ORDER_BELOW) << 2 | (order & ORDER_ABOVE) >> 2;
}

static const Link *add_link(Facts *facts, SsaValue *value, Order order, SsaValue *other,
                            Reading reading) {
    Known *known = change(facts, value);
    Link link = {other, order, reading, facts->cause, known->links};
    return known->links = arena_copy(facts->ssa->arena, &link, sizeof link);
}

static bool are_unequal(Facts *facts, SsaValue *left, const SsaValue *right, Reading reading) {
    for (const Link *link = facts_about(facts, left)->known.links; link; link = link->next)
        if (link->other == right && link->reading == reading && link->order == ORDER_UNEQUAL)
            return true;
    return false;
}

// What the links leave of an order, which is not ORDER_ABOVE or ORDER_AT_LEAST; 0 if nothing.
static Order sharpened(Facts *facts, SsaValue *left, Order order, SsaValue *right,
                       Reading reading) {
    if ((order & ORDER_EQUAL) && are_unequal(facts, left, right, reading))
        order &= ~ORDER_EQUAL;
    bool is_strict = order & ORDER_EQUAL;
    if (facts_find_order(facts, right, left, reading, is_strict))
        order &= is_strict ? 0 : ORDER_ABOVE;
    if ((order == ORDER_EQUAL || (order & ORDER_ABOVE)) &&
        facts_find_order(facts, left, right, reading, is_strict))
        order &= ORDER_BELOW;
    return order;
}

void facts_relate(Facts *facts, SsaValue *left, Order order, SsaValue *right, Reading reading) {
    if (order == ORDER_ABOVE || order == ORDER_AT_LEAST) {
        facts_relate(facts, right, reversed(order), left, reading);
        return;
    }
    if (facts->is_impossible || facts->steps > MOST_PROOF_STEPS)
        return;
    Order sharp =
        left == right ? order & ORDER_EQUAL : sharpened(facts, left, order, right, reading);
    facts->is_impossible = !sharp;
    if (left == right || !sharp)
        return;
    Range left_range = facts_range(facts, left);
    Range right_range = facts_range(facts, right);
    Link forward = *add_link(facts, left, sharp, right, reading);
    Link backward = *add_link(facts, right, reversed(sharp), left, reading);
    forward.order = order;
    backward.order = reversed(order);
    carry(facts, right_range, &backward);
    carry(facts, left_range, &forward);
    facts_follow_order(facts, left, order, right, reading);
}

void facts_relate_signed(Facts *facts, SsaValue *left, Order order, SsaValue *right) {
    bool is_either = facts_range(facts, left).min >= 0 && facts_range(facts, right).min >= 0;
    facts_relate(facts, left, order, right, AS_SIGNED);
    if (is_either)
        facts_relate(facts, left, order, right, AS_UNSIGNED);
}
