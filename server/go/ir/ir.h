// The tree that is costed, inlined into and analysed for escapes.
//
// It has a node wherever the compiler's has one that it counts, implicit steps included, and each
// node knows the source that it came from. It lives in a scratch arena and points into the
// CheckedDecl that it was lowered from. In a generic function, types have shapes for parameters.
#pragma once

#include "go/ir/symbol.h"

typedef enum IrOp {
    IR_NAME,     // variable
    IR_BLANK,    //
    IR_GLOBAL,   // object: a package-level variable, or NULL for a dictionary or a run-time type
    IR_FUNCTION, // symbol
    IR_METHOD,   // symbol (NULL for an interface's): T.M, and the callee of x.M()
    IR_CONSTANT, // constant
    IR_NIL,      //
    IR_TYPE,     // a type as an operand
    IR_DYNAMIC_TYPE, // left: its word of the dictionary

    IR_UNARY,            // operation left
    IR_BINARY,           // left operation right
    IR_CONCAT,           // list
    IR_ADDRESS,          // &left
    IR_DEREF,            // *left
    IR_RECEIVE,          // <-left
    IR_FIELD,            // left.field
    IR_FIELD_POINTER,    // left.field, through a pointer
    IR_INTERFACE_METHOD, // left.object, as the callee of IR_CALL_INTERFACE
    IR_METHOD_VALUE,     // left, bound to symbol (NULL for an interface's method)
    IR_INDEX,            // left[right], of an array, slice or string
    IR_INDEX_MAP,        // left[right]
    IR_SLICE,            // left[list]: three bounds, NULL if absent; an array's left is its address
    IR_ASSERT,           // left.(type); list holds run-time types if they come from the dictionary

    IR_CONVERT, // between numbers; all conversions are of left
    IR_CONVERT_NOP,
    IR_CONVERT_INTERFACE,
    IR_BYTES_TO_STRING,
    IR_RUNES_TO_STRING,
    IR_RUNE_TO_STRING,
    IR_STRING_TO_BYTES,
    IR_STRING_TO_RUNES,
    IR_SLICE_TO_ARRAY,
    IR_SLICE_TO_ARRAY_POINTER,

    IR_STRUCT_LITERAL,  // list of IR_FIELD_KEY
    IR_ARRAY_LITERAL,   // list, with an IR_KEY where one is written
    IR_SLICE_LITERAL,   // likewise; implicit if it holds variadic arguments
    IR_MAP_LITERAL,     // list of IR_KEY
    IR_POINTER_LITERAL, // &left, of one of those
    IR_FIELD_KEY,       // field: right. For a promoted key, the embedded field that holds it
    IR_KEY,             // left: right
    IR_CLOSURE,         // function

    // Arguments match the callee's IrFunction.params. Several results have a TYPE_TUPLE, none NULL.
    IR_CALL,           // left(list)
    IR_CALL_INTERFACE, // left(list)
    IR_CALL_RUNTIME,   // helper(list)
    IR_BUILTIN,        // builtin(list); the list of `make` has sizes only, that of `new` a type
    IR_INLINED_CALL,   // frame: init binds the arguments, list is the body, body names the results

    IR_DECLARE,         // left, an IR_NAME
    IR_ASSIGN,          // left = right, or the zero value if right is NULL
    IR_ASSIGN_OP,       // left operation= right
    IR_ASSIGN_LIST,     // list = body, in pairs
    IR_ASSIGN_RESULTS,  // list = the results of the one call in body
    IR_ASSIGN_COMMA_OK, // list = the one map index, assertion or receive in body
    IR_CHECK_NIL,       // left
    IR_BLOCK,           // list
    IR_LABEL,           // label; labels are distinct if their names or their places' frames are
    IR_BREAK,           // label, or NULL
    IR_CONTINUE,        // label, or NULL
    IR_GOTO,            // label
    IR_FALLTHROUGH,     //
    IR_GO,              // left: a call without arguments or results
    IR_DEFER,           // likewise; right is the frame to defer to, in a range body
    IR_RETURN,          // list
    IR_SEND,            // left <- right
    IR_IF,              // if left { list } else { body }
    IR_FOR,             // for init; left; right { body }
    IR_RANGE,           // for list = range left { body }
    IR_SWITCH,          // switch left { list of IR_CASE }; left may be NULL or an IR_TYPE_GUARD
    IR_TYPE_GUARD, // left := right.(type); left is an IR_BLANK that stands for the name, or NULL
    IR_SELECT,     // list of IR_CASE, each with its communication as `left`
    IR_CASE,       // case list: body; in a type switch, left is the clause's variable
} IrOp;

typedef enum IrHelper {
    HELPER_PANIC_RANGE_STATE,
    HELPER_DEFER_RANGE,
    HELPER_KEEP_ALIVE,
    HELPER_GET_G,
} IrHelper;

typedef struct Ir Ir;
typedef struct IrFrame IrFrame;
typedef struct IrFunction IrFunction;
typedef struct IrVariable IrVariable;
typedef Array(Ir *) IrList;
typedef Array(IrFunction *) IrFunctions;
typedef Array(IrVariable *) IrVariables;

typedef struct IrPlace {
    GoDecl *decl;
    Span span;            // relative to the declaration
    uint32_t anchor;      // the offset that the compiler reports
    const IrFrame *frame; // the inlined call that brought it here, or NULL
} IrPlace;

// One inlined call. The body of a literal inside it starts afresh, without a frame.
struct IrFrame {
    IrPlace call;
    const IrFunction *callee;
    const void *identity; // equal for calls of the same function
};

// Children come in the order init, left, right, list, body. Any of them may be NULL.
struct Ir {
    uint8_t op;        // an IrOp
    uint8_t operation; // an Operator
    bool is_implicit : 1;
    bool has_dots : 1;         // append(s, t...)
    bool is_deferred : 1;      // the call of IR_GO or IR_DEFER
    bool is_adapted : 1;       // an IR_METHOD reached through a pointer or an embedded field
    bool defines : 1;          // an assignment or IR_RANGE that declares variables
    bool is_per_iteration : 1; // a loop whose variables are new in each iteration
    bool is_benchmarked : 1;   // a call in a b.Loop() body, where that keeps it from inlining
    IrPlace place;
    Type *type;
    IrList init;
    Ir *left;
    Ir *right;
    IrList list;
    IrList body;
    union {
        IrVariable *variable;
        Object *object;
        const IrSymbol *symbol;
        const Constant *constant;
        IrFunction *function;
        const IrFrame *frame;
        Name label;
        Builtin builtin;
        IrHelper helper;
        uint32_t field; // its index in the struct
    };
};

typedef enum IrStorage {
    IR_LOCAL,
    IR_PARAM,
    IR_RESULT,
    IR_CAPTURE
} IrStorage;

struct IrVariable {
    IrStorage storage;
    Name name;            // the compiler's, such as "~r0" or "#state1"; NULL for a temporary
    const Object *object; // NULL if the source does not declare it
    Type *type;
    IrPlace place;
    IrFunction *owner;
    IrVariable *outer;    // of a capture: the variable in the enclosing function
    IrVariable *original; // the declared variable behind any captures; else this one

    // These are kept on the original.
    Ir *value; // what its declaration gives it, where that is one expression
    bool is_reassigned;
    bool is_address_taken;
    struct Assignment *assignments; // belongs to go/inline
    void *location;                 // belongs to go/escape
};

typedef enum IrFunctionKind {
    IR_DECLARED,    // a function or method, a shaped body, or the wrapper of an instance
    IR_INITIALIZER, // one assignment to package-level variables
    IR_LITERAL,
    IR_ADAPTER, // the literal that binds a dictionary to a generic function or method value
    IR_RANGE_BODY,
    IR_GO_WRAPPER,
    IR_DEFER_WRAPPER,
} IrFunctionKind;

struct IrFunction {
    IrFunctionKind kind;
    const IrSymbol *symbol; // of IR_DECLARED
    IrPlace place;          // the span is all of it
    uint32_t pragmas;
    bool has_body;
    IrVariables params; // the receiver, the dictionary, then the rest
    IrVariables results;
    IrVariables locals;
    IrVariables captures;
    IrList body;

    IrFunction *parent;
    IrFunctions literals;         // its own, in order of creation, then those of inlined calls
    const IrFrame *frame;         // of a literal that an inlined call brought
    const IrFunction *as_written; // of a literal, before any b.Loop() kept values alive; or NULL
    uint32_t number;              // the N in its name
    struct {
        uint32_t literals;
        uint32_t range_bodies;
        uint32_t wrappers;
    } numbered;
    uint32_t index;          // belongs to go/inline
    struct Inlinee *inlinee; // belongs to go/inline
    void *analysis;          // belongs to go/escape
};

// Calls `visit` on `node` and everything below it, parents first, without entering literals.
// Where `visit` returns false, the node's children are skipped.
typedef bool IrVisitor(void *context, Ir *node);
void ir_walk(Ir *node, IrVisitor *visit, void *context);
void ir_walk_list(IrList list, IrVisitor *visit, void *context);
void ir_walk_children(Ir *node, IrVisitor *visit, void *context);

// The variable or other storage that `node` is a field or an array element of.
Ir *ir_outer_value(Ir *node);
// Looks through no-op conversions, inlined calls and locals that never change.
Ir *ir_static_value(Ir *node);
// The function or concrete method that a node names, or NULL.
const IrSymbol *ir_named_symbol(const Ir *node);
// The struct that an IR_FIELD or IR_FIELD_POINTER selects from.
Type *ir_field_owner(const Ir *node);
// Where the compiler reports something: at the outermost inlined call that holds it, if any.
IrPlace ir_reported_place(IrPlace place);
// Those of the toolchain that compiles it.
static inline const Rules *ir_rules(IrPlace place) {
    return place.decl->file->package->target->rules;
}
// Appends the name that the compiler prints while it compiles `viewer`.
void ir_print_function_name(Buffer *out, const IrFunction *function, const Package *viewer);
