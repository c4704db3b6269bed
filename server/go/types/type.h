// Types, and the objects that names denote.
//
// Types are not interned: compare them with type_identical. An alias is its target. A type lives
// in the arena that it was made in, and points only at what lives at least as long. Declared
// types, even those declared in a body, live as long as their package's generation.
#pragma once

#include "go/load/package.h"
#include "go/types/constant.h"

typedef enum TypeKind {
    TYPE_INVALID,
    TYPE_BOOL,
    TYPE_INT,
    TYPE_INT8,
    TYPE_INT16,
    TYPE_INT32,
    TYPE_INT64,
    TYPE_UINT,
    TYPE_UINT8,
    TYPE_UINT16,
    TYPE_UINT32,
    TYPE_UINT64,
    TYPE_UINTPTR,
    TYPE_FLOAT32,
    TYPE_FLOAT64,
    TYPE_COMPLEX64,
    TYPE_COMPLEX128,
    TYPE_STRING,
    TYPE_UNSAFE_POINTER,
    TYPE_UNTYPED_BOOL,
    TYPE_UNTYPED_INT,
    TYPE_UNTYPED_RUNE,
    TYPE_UNTYPED_FLOAT,
    TYPE_UNTYPED_COMPLEX,
    TYPE_UNTYPED_STRING,
    TYPE_UNTYPED_NIL,

    TYPE_POINTER,
    TYPE_SLICE,
    TYPE_ARRAY,
    TYPE_MAP,
    TYPE_CHAN,
    TYPE_STRUCT,
    TYPE_FUNC,
    TYPE_INTERFACE,
    TYPE_UNION, // only as an element of an interface
    TYPE_TUPLE, // the results of a call that has none or several
    TYPE_NAMED,
    TYPE_PARAM,
} TypeKind;

typedef struct Type Type;
typedef struct Object Object;
typedef Array(Type *) Types;
typedef Array(Object *) Objects;

typedef struct Term {
    Type *type;
    bool has_tilde;
} Term;

typedef Array(Term) Terms;

// Allocated only as large as its own variant.
struct Type {
    TypeKind kind;
    Type *element; // of a pointer, slice, array, map or channel
    union {
        const char *spelling;    // of a basic type: `byte` and `uint8` are identical, not the same
        int64_t length;          // TYPE_ARRAY
        Type *key;               // TYPE_MAP
        ChanDirection direction; // TYPE_CHAN
        Objects fields;          // TYPE_STRUCT, TYPE_TUPLE
        Terms terms;             // TYPE_UNION
        struct {
            Object *receiver;  // of a declared method, else NULL
            Types type_params; // those that a method's receiver declares, then the function's own
            Objects params;    // the last of a variadic function has a slice type
            Objects results;
            uint32_t receiver_param_count; // how many of `type_params` the receiver declares
            bool is_variadic;
        } func;
        struct {
            Arena *home; // for `set`
            Objects methods;
            Types embedded;
            bool is_implicit;          // the interface around a constraint such as `~int`
            const struct TypeSet *set; // NULL until type_set
        } interface;
        struct {
            Arena *home; // for what an instance works out on demand
            Object *object;
            Type *origin;     // the generic type of an instance; else this type itself
            Type *underlying; // read it through type_underlying
            // A type declared in a generic function has that function's parameters before its own,
            // and is always used as an instance, so that substitution reaches into it.
            Types type_params;
            uint32_t implicit_count;
            Types type_args;
            Objects methods; // of an origin; they may be unresolved
            uint32_t
                local_index; // from 1 for a type declared in a body, in the declaration's order
            bool is_shape;   // stands for all type arguments of one layout, in go/ir
        } named;
        struct {
            Object *object;
            uint32_t index;
            Type *constraint; // its underlying type is an interface
        } param;
    };
};

typedef enum ObjectKind {
    OBJECT_VAR, // also parameters, results and fields
    OBJECT_CONST,
    OBJECT_TYPE,
    OBJECT_FUNC, // also methods, of interfaces too
    OBJECT_PACKAGE,
    OBJECT_LABEL,
    OBJECT_BUILTIN,
    OBJECT_NIL,
} ObjectKind;

typedef enum Builtin {
    BUILTIN_APPEND,
    BUILTIN_CAP,
    BUILTIN_CLEAR,
    BUILTIN_CLOSE,
    BUILTIN_COMPLEX,
    BUILTIN_COPY,
    BUILTIN_DELETE,
    BUILTIN_IMAG,
    BUILTIN_LEN,
    BUILTIN_MAKE,
    BUILTIN_MAX,
    BUILTIN_MIN,
    BUILTIN_NEW,
    BUILTIN_PANIC,
    BUILTIN_PRINT,
    BUILTIN_PRINTLN,
    BUILTIN_REAL,
    BUILTIN_RECOVER,
    BUILTIN_UNSAFE_ADD,
    BUILTIN_UNSAFE_ALIGNOF,
    BUILTIN_UNSAFE_OFFSETOF,
    BUILTIN_UNSAFE_SIZEOF,
    BUILTIN_UNSAFE_SLICE,
    BUILTIN_UNSAFE_SLICE_DATA,
    BUILTIN_UNSAFE_STRING,
    BUILTIN_UNSAFE_STRING_DATA,
} Builtin;

typedef enum Resolution {
    RESOLUTION_DONE,
    RESOLUTION_PENDING,
    RESOLUTION_ACTIVE
} Resolution;

struct Object {
    uint8_t kind;       // an ObjectKind
    uint8_t resolution; // a Resolution
    bool is_global : 1; // declared at package level; methods too
    bool is_field : 1;
    bool is_embedded : 1;
    bool is_alias : 1;
    bool is_used : 1;
    bool is_broken : 1; // its declaration (a function's: its signature) has an error
    bool needs_cgo : 1; // it is broken because only the compiler knows what cgo declares
    bool is_cyclic : 1; // its declaration needs itself, or needs one that does
    Name name;          // NULL for a parameter or result without one
    Package *package;   // NULL if predeclared
    Place place;        // of the name; of the type where there is no name
    Type *type;         // of a global, read it through object_type
    Object *origin;     // the declared field, parameter or method that this substitutes, or NULL
    union {
        const Constant *constant; // OBJECT_CONST
        Name tag;                 // a field's, or NULL
        Package *imported;        // OBJECT_PACKAGE
        Builtin builtin;          // OBJECT_BUILTIN
        Types *alias_params;      // of a generic alias, else NULL
    };
};

// The object's type, after resolving its declaration if that is pending. Never NULL.
Type *object_type(Object *object);
