// One function in static single assignment form, with memory as a value. It has only what can
// bear on a bounds check; all else is opaque. Private to this folder.
#pragma once

#include "base/map.h"
#include "go/bounds/range.h"
#include "go/ir/ir.h"

typedef enum SsaOp {
    SSA_OPAQUE,   // like no other value; its arguments are kept alive
    SSA_ARGUMENT, //
    SSA_VARIABLE, // a read that is not yet resolved; only while building
    SSA_PHI,      // an argument for each predecessor
    SSA_CONSTANT, // `number`, sign-extended; also nil, and a Boolean
    SSA_PURE,     // an operation that is not followed, told from others by `number`

    SSA_ADD,
    SSA_SUBTRACT,
    SSA_MULTIPLY,
    SSA_AND,
    SSA_OR,
    SSA_XOR,
    SSA_NEGATE,
    SSA_COMPLEMENT,
    SSA_SHIFT_LEFT,
    // From here to SSA_LESS_EQUAL, `number` is 1 where the operands are read as signed.
    SSA_SHIFT_RIGHT,
    SSA_DIVIDE,
    SSA_REMAINDER,
    SSA_EXTEND,
    SSA_LESS,
    SSA_LESS_EQUAL,
    SSA_EQUAL,
    SSA_NOT_EQUAL,
    SSA_NOT,
    SSA_TRUNCATE,
    SSA_BIT_LENGTH,
    SSA_TRAILING_ZEROS,
    SSA_IN_BOUNDS,       // 0 <= index < length
    SSA_IN_SLICE_BOUNDS, // 0 <= index <= length

    SSA_SLICE,    // pointer, length, capacity; a string has no capacity
    SSA_DATA,     // of a slice or string
    SSA_LENGTH,   // likewise; `number` is the size of an element, and 0 for a string
    SSA_CAPACITY, // likewise
    SSA_GROWN,    // the length after an append: only a constant argument shows through
    SSA_TUPLE,    // the fields of a small struct

    SSA_LOCAL,     // the address of the variable `identity`
    SSA_GLOBAL,    // likewise
    SSA_OFFSET,    // pointer + `number`
    SSA_ELEMENT,   // pointer + index * `number`
    SSA_NIL_CHECK, // pointer, memory: gives the pointer; `number` is 1 if its type has a shape

    // These access `number` bytes, and have memory as their last argument.
    SSA_LOAD,    // address; it has an `identity` if its type has a shape
    SSA_STORE,   // address, value
    SSA_ZERO,    // address
    SSA_MOVE,    // address, source
    SSA_DEFINE,  // marks the start of a variable's life, and writes nothing
    SSA_COMPARE, // a call that compares a tuple of two strings
    SSA_CALL,    // may write anything; the others are its arguments
} SsaOp;

typedef enum SsaKind {
    KIND_OTHER,
    KIND_INTEGER,
    KIND_BOOLEAN,
    KIND_MEMORY,
} SsaKind;

typedef struct SsaType {
    uint8_t kind; // an SsaKind
    uint8_t size; // of an integer or a Boolean, in bytes
    bool is_signed;
} SsaType;

// Enough of an access's type to tell that two cannot overlap.
typedef enum Contents {
    CONTENTS_MIXED,
    CONTENTS_NO_POINTER,
    CONTENTS_ONE_POINTER,
} Contents;

typedef struct SsaValue SsaValue;
typedef struct SsaBlock SsaBlock;
typedef Array(SsaValue *) SsaValues;
typedef Array(SsaBlock *) SsaBlocks;

struct SsaValue {
    uint8_t op;       // an SsaOp
    uint8_t contents; // a Contents, for an access
    SsaType type;
    uint32_t id;
    uint32_t uses; // as of the last ssa_sweep
    SsaValues arguments;
    int64_t number;
    const void *identity;
    SsaBlock *block;
    SsaValue *replacement;       // what its uses are to use in its place
    const Ir *source;            // an expression that has this value, or the statement that made it
    struct Knowledge *knowledge; // belongs to facts.c
};

struct SsaBlock {
    SsaValues values;
    SsaBlocks predecessors;
    SsaBlocks successors; // none, one, or two with the one for `true` first
    SsaValue *control;    // the condition, or what an exit keeps alive
    const Ir *source;     // of the branch
    struct Check *check;  // the bounds check that it ends in, or NULL
    Map definitions;      // belongs to the builder

    // Set by ssa_order and ssa_find_dominators.
    uint32_t order; // from 1, in reverse postorder; 0 if it cannot be reached
    SsaBlock *dominator;
    SsaBlock *first_child;
    SsaBlock *next_sibling;
    uint32_t entered; // the numbers of a walk over the dominator tree
    uint32_t left;
};

// One test that the code makes, before any is removed.
typedef struct Check {
    const Ir *node;          // an index, a slice expression, or a conversion to an array
    const Ir *index_source;  // NULL in a conversion
    const Ir *length_source; // the next bound of a slice expression, if that is written
    bool is_against_capacity;
    SsaValue *test;
    SsaBlock *block;
    bool is_in_loop;
    const struct Reason *reason;
} Check;

typedef struct Ssa {
    Arena *arena;
    Package *package;
    const Target *target;
    SsaBlocks blocks; // the entry is first
    Array(Check *) checks;
    Map constants;
    uint32_t value_count;
} Ssa;

#define SSA_OTHER ((SsaType){KIND_OTHER, 0, false})
#define SSA_BOOLEAN ((SsaType){KIND_BOOLEAN, 1, false})
#define SSA_MEMORY ((SsaType){KIND_MEMORY, 0, false})

static inline SsaType ssa_int(const Ssa *ssa) {
    return (SsaType){KIND_INTEGER, (uint8_t)ssa->target->word_size, true};
}

// What stands for the value by now.
static inline SsaValue *ssa_current(SsaValue *value) {
    while (value->replacement)
        value = value->replacement;
    return value;
}

static inline SsaValue *ssa_argument(const SsaValue *value, uint32_t index) {
    return value->arguments.items[index] = ssa_current(value->arguments.items[index]);
}

static inline SsaValue *ssa_memory_of(const SsaValue *access) {
    return ssa_argument(access, access->arguments.count - 1);
}

static inline bool ssa_is(const SsaValue *value, int64_t number) {
    return value->op == SSA_CONSTANT && value->number == number;
}

// ssa.c

SsaBlock *ssa_block(Ssa *ssa);
// Appends a value to the block. Arguments that are NULL are left out.
SsaValue *ssa_value(Ssa *ssa, SsaBlock *block, SsaOp op, SsaType type, SsaValue *first,
                    SsaValue *second);
void ssa_add_argument(Ssa *ssa, SsaValue *value, SsaValue *argument);
SsaValue *ssa_constant(Ssa *ssa, SsaType type, int64_t number);
bool ssa_is_commutative(const SsaValue *value);
// For x + c, gives x and sets `*offset`; else NULL.
SsaValue *ssa_split_offset(const SsaValue *value, int64_t *offset);
void ssa_connect(Ssa *ssa, SsaBlock *from, SsaBlock *to);
uint32_t ssa_edge_index(const SsaBlocks *edges, const SsaBlock *block);
// Removes a predecessor, with its argument of each phi.
void ssa_remove_predecessor(SsaBlock *block, uint32_t index);
// Makes a branch always go one way.
void ssa_decide(SsaBlock *block, bool truth);

// control_flow.c

// Drops the blocks that cannot be reached, and puts the rest in reverse postorder.
void ssa_order(Ssa *ssa);
// Drops the values that were replaced or that nothing needs, and counts the uses of the rest.
void ssa_sweep(Ssa *ssa);
// Joins each block with a successor that has no other predecessor.
void ssa_join_blocks(Ssa *ssa);
// The blocks must be in order.
void ssa_find_dominators(Ssa *ssa);

static inline bool ssa_dominates(const SsaBlock *above, const SsaBlock *below) {
    return above->entered <= below->entered && below->left <= above->left;
}
