// What the code around the cursor asks for, and how well a candidate gives it.
#pragma once

#include "go/features/completion/cursor.h"

// Families of types, for the places that take any of several.
typedef enum Family {
    FAMILY_INTEGER = 1 << 0,
    FAMILY_FLOAT = 1 << 1,
    FAMILY_COMPLEX = 1 << 2,
    FAMILY_BOOLEAN = 1 << 3,
    FAMILY_STRING = 1 << 4,
    FAMILY_BYTES = 1 << 5,
    FAMILY_SLICE = 1 << 6,
    FAMILY_ARRAY = 1 << 7, // or a pointer to one
    FAMILY_MAP = 1 << 8,
    FAMILY_CHAN = 1 << 9,
    FAMILY_POINTER = 1 << 10,
    FAMILY_FUNC = 1 << 11,
    FAMILY_INTERFACE = 1 << 12,
    FAMILY_ERROR = 1 << 13,
    FAMILY_STRINGER = 1 << 14,
    FAMILY_ITERATOR_0 = 1 << 15, // by the number of values that it yields
    FAMILY_ITERATOR_1 = 1 << 16,
    FAMILY_ITERATOR_2 = 1 << 17,
} Family;

// Each member may be empty.
typedef struct Expectation {
    Type *type;        // that it should be assignable to; for the name of a type, identical to
    unsigned families; // that will do as well
    Type *spread;      // the slice that may stand here with `...`
    Type *converted;   // the type that it is being converted to
    Types open;        // the callee's type parameters that may still be anything
    Types results;     // what a call with several results should give; NULL for any
    bool takes_more;   // `results` ends in the element of a variadic parameter
    bool needs_value;  // a call without results will not do
    bool needs_variable;
    bool is_statement;
    Array(Operator) operators; // `&`, `*` and `<-` that stand before it, outermost first
    Objects avoided;           // such as the cases that the switch has already

    bool needs_type;
    bool prefers_type;
    bool needs_comparable;
    Type *asserted;   // the interface that a type should implement
    Type *constraint; // that a type argument should satisfy
} Expectation;

Expectation cursor_expectation(const Cursor *cursor);
// The same for the whole of the cursor's innermost node, whatever that is made of.
Expectation cursor_expectation_of_node(const Cursor *cursor);
// Whether it tells one candidate's type from another's.
bool expectation_is_specific(const Expectation *want);

// In expected_call.c: for the argument at the cursor. `outer` is what the call should give.
void expect_argument(const Cursor *cursor, const Ast *call, const Expectation *outer,
                     Expectation *want);
// False unless the brackets of `index` hold type arguments.
bool expect_type_argument(const Cursor *cursor, const Ast *index, Expectation *want);

enum {
    FIT_IDENTICAL = 100,
    FIT_ASSIGNABLE = 85,
    FIT_ADAPTED = 70, // with `&`, `*` or `[:]`
    FIT_SPREAD = 45,
    FIT_LOOSE = 35,
    FIT_CALL_COST = 5
};

// How a candidate becomes what is wanted.
typedef struct Fit {
    int score;          // 0 if it does not
    const char *prefix; // or NULL
    const char *suffix; // or NULL
    bool is_converted;  // to the expected type
    bool is_called;
} Fit;

// In fit.c.
Fit fit_of_value(const Cursor *cursor, const Expectation *want, Type *type, bool is_addressable);
Fit fit_of_object(const Cursor *cursor, const Expectation *want, Object *object,
                  bool is_addressable);
// Whether one of the open type parameters occurs in it.
bool type_is_open(const Expectation *want, Type *type);
// Those of `among` that the type is in.
unsigned type_families(Type *type, unsigned among);
