// Making types, and asking about them. Nothing here looks at syntax or reports errors.
#pragma once

#include "go/types/type.h"

// Basic and predeclared types are shared and immutable.
Type *type_basic(TypeKind kind);
Type *type_byte_pointer(void);
Type *type_byte(void);
Type *type_rune(void);
Type *type_any(void);
Type *type_error(void);
// A predeclared object, or a member of package unsafe; NULL if there is none.
Object *universe_lookup(Name name);
Object *unsafe_lookup(Name name);
// Without `unsafe.`
const char *builtin_name(Builtin builtin);
Objects universe_objects(void);
Objects unsafe_objects(void);

// A zeroed type of any kind that is not basic, with `home` and `origin` set where it has them.
Type *type_new(Arena *arena, TypeKind kind);
Type *type_pointer(Arena *arena, Type *element);
Type *type_slice(Arena *arena, Type *element);
Type *type_array(Arena *arena, Type *element, int64_t length);
Object *object_new(Arena *arena, ObjectKind kind, Package *package, Name name, Type *type);
bool name_is_exported(Name name);
// Whether code in `package` that writes `name` means this field or method.
bool object_is_named(const Object *object, const Package *package, Name name);
// What was declared, if `object` belongs to an instance; else `object`.
Object *object_origin(Object *object);
// Of a named type. A generic type stands for its instance on its own parameters.
Types type_arguments(const Type *named);
// The type parameters that follow the name of a function or method.
Types signature_own_params(const Type *signature);

// Resolves and expands a named type as needed. A type parameter is its own underlying type.
Type *type_underlying(Type *type);
// The underlying type that all types of a type parameter's set share, or NULL if they differ.
// For any other type, its underlying type.
Type *type_core(Type *type);
// An untyped type's default; any other type itself.
Type *type_default(Type *type);

// The types and methods that an interface admits.
typedef struct TypeSet {
    Objects methods; // embedded ones too, sorted by name
    bool has_terms;  // else it admits any type that has the methods
    Terms terms;
    bool is_comparable; // it embeds `comparable`
    bool is_doubtful;   // it embeds an invalid type, so it may lack something
    // The last type of the interface's own package that had its methods, directly or by pointer.
    const Type *implementers[2];
} TypeSet;

// Of an interface, a named interface, or a type parameter's constraint.
const TypeSet *type_set(Type *type);
// Whether `test` holds for the underlying type, or for that of every type of a type parameter.
// False for a type parameter whose constraint names no types.
bool type_all(Type *type, bool (*test)(void *context, Type *underlying), void *context);

typedef enum TypeClass {
    CLASS_BOOLEAN = 1 << 0,
    CLASS_SIGNED = 1 << 1, // untyped integers and runes too
    CLASS_UNSIGNED = 1 << 2,
    CLASS_FLOAT = 1 << 3,
    CLASS_COMPLEX = 1 << 4,
    CLASS_STRING = 1 << 5,
    CLASS_INTEGER = CLASS_SIGNED | CLASS_UNSIGNED,
    CLASS_NUMERIC = CLASS_INTEGER | CLASS_FLOAT | CLASS_COMPLEX,
    CLASS_ORDERED = CLASS_INTEGER | CLASS_FLOAT | CLASS_STRING,
} TypeClass;

// Whether the underlying type, or that of every type of a type parameter, is in one of `classes`.
bool type_is(Type *type, unsigned classes);
bool type_is_untyped(const Type *type);
// A type parameter is not one.
bool type_is_interface(Type *type);
bool type_has_nil(Type *type);
bool type_is_comparable(Type *type);
// Whether a type parameter occurs anywhere in it, type arguments included.
bool type_is_parameterized(Type *type);
// Whether the invalid type occurs in it, or is the underlying type of a named type that does.
bool type_contains_invalid(Type *type);
// Whether `test` holds for the type or one that it is written with. It does not look into what a
// named type or a type parameter stands for.
bool type_contains(Type *type, bool (*test)(void *context, Type *part), void *context);

bool type_identical(Type *left, Type *right);
bool type_identical_ignoring_tags(Type *left, Type *right);

// The package that the causes below are worded for, until the next call on this thread.
void type_set_viewer(const Package *viewer);

// These give false and, if `cause` is not NULL, append the compiler's explanation, if it has one.
// An invalid type passes. An untyped value passes by its class: constants are the checker's
// business.
bool type_implements(Type *type, Type *interface, Buffer *cause);
bool type_satisfies(Type *type, Type *constraint, Buffer *cause);
bool type_assignable(Type *type, Type *target, Buffer *cause);
bool type_convertible(Type *type, Type *target, Buffer *cause);
// Whether the type, or a pointer to it, has the methods of an interface that has some, where a
// type parameter on either side matches anything. For navigation, not for checking.
bool type_may_implement(Type *type, Type *interface);
// Whether they are identical, if a type parameter on either side matches anything.
bool type_may_be_identical(Type *left, Type *right);
// Whether a value of `interface` can hold a `type`.
bool type_assertable(Type *interface, Type *type, Buffer *cause);

// `type` with each of `params` replaced by its argument; `type` itself if none occurs in it.
Type *type_substitute(Arena *arena, Type *type, Types params, Types args);
// An instance of a generic named type, or the plain signature of a generic function's instance.
// The implicit arguments of a type that is declared in a generic function may be left out.
Type *type_instantiate(Arena *arena, Type *generic, Types args);
// A copy that points at nothing shorter-lived than declared types and type parameters.
Type *type_clone(Arena *arena, Type *type);

// Layout, as the compiler's. A size is negative where it depends on a type parameter or overflows.
int64_t type_size(const Target *target, Type *type);
int64_t type_alignment(const Target *target, Type *type);
int64_t type_field_offset(const Target *target, Type *structure, uint32_t index);
bool type_has_pointers(Type *type);

// As the type checker's messages spell it: names from other packages than `viewer` are qualified.
void type_print(Buffer *out, Type *type, const Package *viewer);
// The same, where `qualify` gives what stands before the name of each named type.
void type_print_qualified(Buffer *out, Type *type,
                          const char *(*qualify)(void *context, const Object *name), void *context);
// A function type without the word `func`: "[T any](x T) error".
void signature_print(Buffer *out, Type *signature, const Package *viewer);
// "[K comparable, V any]"; nothing if there are none.
void type_params_print(Buffer *out, Types params, const Package *viewer);
// Appends `format`, with "%t" for a Type *, "%s" for a string and "%x" for a Text.
// It does nothing if `out` is NULL.
void type_format(Buffer *out, const Package *viewer, const char *format, ...);
