// What is known at one point of a function: a range for each value, and links of order between
// values. Facts are added on the way down the dominator tree, and taken back on the way up.
#pragma once

#include "go/bounds/ssa.h"

// The ways in which two values may compare, as a set.
typedef enum Order {
    ORDER_BELOW = 1,
    ORDER_EQUAL = 2,
    ORDER_ABOVE = 4,
    ORDER_AT_MOST = ORDER_BELOW | ORDER_EQUAL,
    ORDER_AT_LEAST = ORDER_ABOVE | ORDER_EQUAL,
    ORDER_UNEQUAL = ORDER_BELOW | ORDER_ABOVE,
} Order;

typedef enum Reading {
    AS_UNSIGNED,
    AS_SIGNED
} Reading;

typedef struct Link {
    SsaValue *other;
    Order order; // of the value that has the link, against the other
    Reading reading;
    const Ir *cause;
    const struct Link *next;
} Link;

// A cause is the condition, loop or earlier check that a fact comes from; NULL for arithmetic.
typedef struct Known {
    Range range;
    const Ir *min_cause;
    const Ir *max_cause;
    const Link *links;
} Known;

typedef struct Knowledge {
    Known known;
    SsaValue *measures[2]; // of a slice: its length and its capacity, where they are taken
    uint32_t visit;        // of the last search that came by
    uint32_t depth;        // belongs to prove.c
    bool is_narrowing;
} Knowledge;

typedef struct Undo {
    Knowledge *knowledge;
    Known before;
} Undo;

typedef struct Facts {
    Ssa *ssa;
    Array(Undo) history;
    const Ir *cause; // of what is being added
    bool is_impossible;
    bool ignores_measures; // a length says nothing of a capacity
    uint32_t search;
    uint64_t steps; // work done
} Facts;

enum {
    MOST_PROOF_STEPS = 20 * 1000 * 1000
};

// facts.c

Knowledge *facts_about(Facts *facts, SsaValue *value);
Range facts_range(Facts *facts, SsaValue *value);
// The first link on a way that shows `low` <= `high`, or with `is_strict` <; NULL if there is none.
const Link *facts_find_order(Facts *facts, SsaValue *low, SsaValue *high, Reading reading,
                             bool is_strict);

void facts_narrow(Facts *facts, SsaValue *value, Range range);
void facts_assume(Facts *facts, SsaValue *condition, bool truth);
void facts_relate(Facts *facts, SsaValue *left, Order order, SsaValue *right, Reading reading);
// As signed, and as unsigned too if neither is negative.
void facts_relate_signed(Facts *facts, SsaValue *left, Order order, SsaValue *right);
// Forgets all since the history had this length.
void facts_take_back(Facts *facts, uint32_t length);

// consequences.c

// What an order between two values says of their operands, and of slices that they measure.
void facts_follow_order(Facts *facts, SsaValue *low, Order order, SsaValue *high, Reading reading);
// What a comparison or a check says of its operands.
void facts_follow_truth(Facts *facts, SsaValue *condition, bool truth);

// deduction.c

// The range that a value has wherever it is.
Range inherent_range(const Ssa *ssa, const SsaValue *value);
// Adds what follows for a value from what is known of its operands. Operands that turn out to be
// constant are replaced.
void facts_deduce(Facts *facts, SsaValue *value);

// induction.c

// What holds of a loop's counters in the block that `head`'s test leads into the loop by.
void facts_enter_loop(Facts *facts, const SsaBlock *head, const SsaBlock *body);
