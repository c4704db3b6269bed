// What inlens knows about dialects and their operations. All of it is in dialects.c.
#pragma once

#include "base/name.h"

typedef uint64_t Traits;
#define TRAIT(bit) ((Traits)1 << (bit))

#define TRAIT_STOCK TRAIT(0)   // mlir-opt has its dialect
#define TRAIT_FOREIGN TRAIT(1) // its rules were read from its project's sources, and never run

// How it is written.
#define TRAIT_SYMBOL TRAIT(2)   // defines the symbol that follows its name
#define TRAIT_TABLE TRAIT(3)    // no reference sees past it
#define TRAIT_FUNCTION TRAIT(4) // its region is what a call runs
#define TRAIT_PLAIN TRAIT(5)    // names arguments only as `%a = ...`, and lets none hide a value
#define TRAIT_ORDERED TRAIT(6)  // in its regions a value is defined before it is used
#define TRAIT_IMPLICIT_END TRAIT(7)       // its custom form may leave out a region's terminator
#define TRAIT_HIDDEN_CODE TRAIT(8)        // stands for more operations than its custom form shows
#define TRAIT_OWN_TYPE TRAIT(9)           // a lone type after its colon is its result's
#define TRAIT_INDEX_TYPE TRAIT(10)        // its results are of type index
#define TRAIT_COUNTS TRAIT(11)            // its arguments without a first value are of type index
#define TRAIT_FUNCTION_TYPE TRAIT(12)     // a function type after its colon goes with its operands
#define TRAIT_ARROW_TYPES TRAIT(13)       // its results' types follow `->`
#define TRAIT_TYPED_GROUPS TRAIT(14)      // writes operands as `(%a, %b : i32, f32)`
#define TRAIT_TYPED_LIST TRAIT(15)        // the same without parentheses
#define TRAIT_NAMES_SYMBOL TRAIT(16)      // its symbol must be defined
#define TRAIT_PLAIN_SIGNATURE TRAIT(17)   // its parentheses hold only values and types
#define TRAIT_LINKAGE TRAIT(18)           // `private` before its symbol is no visibility
#define TRAIT_OWN_FUNCTION_TYPE TRAIT(19) // the function type after its colon is its result's

// What it does.
#define TRAIT_RETURN TRAIT(20) // gives the results of the function that holds it
#define TRAIT_YIELD TRAIT(21)  // gives the results of a holder that has the next trait
#define TRAIT_TAKES_YIELD TRAIT(22)
#define TRAIT_BRANCH TRAIT(23) // hands the block that it names all of its arguments
#define TRAIT_NEVER_RETURNS TRAIT(24)
#define TRAIT_STACK_SLOT TRAIT(25) // takes stack until its function returns
#define TRAIT_CONSTANT TRAIT(26)

// What the inliner asks.
#define TRAIT_MOVABLE TRAIT(27)              // may be inlined
#define TRAIT_HOST TRAIT(28)                 // its regions accept inlined code
#define TRAIT_ONE_BLOCK TRAIT(29)            // only of one block
#define TRAIT_MANY_BLOCKS TRAIT(30)          // of any number; with neither trait, that is not known
#define TRAIT_VALID_WITH_ONE_BLOCK TRAIT(31) // accepts many, and is then invalid
#define TRAIT_ONE_OPERATION TRAIT(32)        // is invalid with more in its region
#define TRAIT_STRUCTURED TRAIT(33)           // may not be inlined if it holds a return
#define TRAIT_PURE TRAIT(34)                 // declares that it has no effect on memory
#define TRAIT_IMPURE TRAIT(35)          // does not; with none of these three, that is not known
#define TRAIT_PURE_ON_TENSORS TRAIT(36) // pure unless it works on a memref
#define TRAIT_AFFINE TRAIT(37)          // may be inlined only into an affine scope or body
#define TRAIT_AFFINE_SCOPE TRAIT(38)
#define TRAIT_AFFINE_BODY TRAIT(39) // accepts only pure operations and affine accesses
#define TRAIT_AFFINE_ACCESS TRAIT(40)
#define TRAIT_AFFINE_SYMBOL TRAIT(41) // its result stays an affine index wherever it is moved
#define TRAIT_ASKS_REGISTRY TRAIT(42) // may be copied if TensorFlow registers it

// What no TableGen file shows.
#define TRAIT_UNDESCRIBED TRAIT(43) // it is defined in C++ alone
#define TRAIT_EXTENSIBLE TRAIT(44)  // others add operations to its dialect
#define TRAIT_OPEN TRAIT(45)        // its dialect takes any name in the generic form

// What its TableGen definition says. These guide the reading, and never make an error.
#define TRAIT_DESCRIBED TRAIT(46) // the rest are known to be complete
#define TRAIT_DESCRIBED_SYMBOL TRAIT(47)
#define TRAIT_DESCRIBED_TABLE TRAIT(48)
#define TRAIT_DESCRIBED_FUNCTION TRAIT(49)
#define TRAIT_DESCRIBED_ISOLATED TRAIT(50)

typedef enum CallKind {
    CALL_FUNC,
    CALL_LLVM,
    CALL_SPIRV,
    CALL_IREE,
    CALL_TENSORFLOW,
    CALL_CLUSTER,
    CALL_REFUSED // a call that its dialect never inlines
} CallKind;

typedef struct CallRule {
    const char *operation;
    const char *attribute; // names the callee in the generic form
    CallKind kind;
    const char *function; // the only operation that it may call; NULL for any
} CallRule;

typedef enum MarkTest {
    MARK_FLAG,    // a unit attribute
    MARK_PRESENT, // with any value
    MARK_IS,      // with this value
    MARK_IS_NOT,  // with another
    MARK_LISTS,   // a list that has this string directly in it
    MARK_ARGUMENT // an attribute of one of its arguments
} MarkTest;

// An attribute of a callee that keeps a kind of call from being inlined.
typedef struct MarkRule {
    CallKind kind;
    MarkTest test;
    const char *attribute;
    const char *value;
    const char *reason; // follows "the callee"
    const char *unless; // another attribute, which overrules it
    bool is_doubt;      // its effect is not known
} MarkRule;

// How the types after a custom form's colon go with its values, as in "ar>e": a letter for each
// operand, and after `>` for each result.
//   a, b  the first and second type      i  index        r  an index for each dimension of a
//   e     the element type of a          1  i1           p  i1 if a is a scalar
//   ?     not known                      *  any number of the last operand, none included
typedef struct Form {
    const char *values;
    const char *kinds; // for each type: F for floats, I for integers and index, ? for any
} Form;

typedef struct OperationRules {
    Traits traits;        // none if its dialect is unknown
    const CallRule *call; // NULL for what is not known to be a call
    const Form *form;     // NULL if it is not known
} OperationRules;

OperationRules dialect_rules(Name operation);
// Ended by one without an attribute.
extern const MarkRule dialect_marks[];
// Attributes of an argument for which the inliner adds operations of its own. Ended by NULL.
extern const char *const dialect_growing_arguments[];
// The kind of call that goes to a function such as "llvm.func"; NULL if none is known.
const CallRule *dialect_call_to(Name function);
// "scf" for "scf.for".
Text dialect_of(Name operation);
