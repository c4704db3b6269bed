// What is predeclared: the universe block and package unsafe.
#include "go/types/algebra.h"

#include "base/map.h"
#include "base/once.h"

#define BASIC(basic_kind, text) [basic_kind] = {.kind = (basic_kind), .spelling = (text)}

static Type basic_types[] = {
    BASIC(TYPE_INVALID, "invalid type"),
    BASIC(TYPE_BOOL, "bool"),
    BASIC(TYPE_INT, "int"),
    BASIC(TYPE_INT8, "int8"),
    BASIC(TYPE_INT16, "int16"),
    BASIC(TYPE_INT32, "int32"),
    BASIC(TYPE_INT64, "int64"),
    BASIC(TYPE_UINT, "uint"),
    BASIC(TYPE_UINT8, "uint8"),
    BASIC(TYPE_UINT16, "uint16"),
    BASIC(TYPE_UINT32, "uint32"),
    BASIC(TYPE_UINT64, "uint64"),
    BASIC(TYPE_UINTPTR, "uintptr"),
    BASIC(TYPE_FLOAT32, "float32"),
    BASIC(TYPE_FLOAT64, "float64"),
    BASIC(TYPE_COMPLEX64, "complex64"),
    BASIC(TYPE_COMPLEX128, "complex128"),
    BASIC(TYPE_STRING, "string"),
    BASIC(TYPE_UNSAFE_POINTER, "unsafe.Pointer"),
    BASIC(TYPE_UNTYPED_BOOL, "untyped bool"),
    BASIC(TYPE_UNTYPED_INT, "untyped int"),
    BASIC(TYPE_UNTYPED_RUNE, "untyped rune"),
    BASIC(TYPE_UNTYPED_FLOAT, "untyped float"),
    BASIC(TYPE_UNTYPED_COMPLEX, "untyped complex"),
    BASIC(TYPE_UNTYPED_STRING, "untyped string"),
    BASIC(TYPE_UNTYPED_NIL, "untyped nil"),
};

static const char *const builtin_names[] = {
    [BUILTIN_APPEND] = "append",
    [BUILTIN_CAP] = "cap",
    [BUILTIN_CLEAR] = "clear",
    [BUILTIN_CLOSE] = "close",
    [BUILTIN_COMPLEX] = "complex",
    [BUILTIN_COPY] = "copy",
    [BUILTIN_DELETE] = "delete",
    [BUILTIN_IMAG] = "imag",
    [BUILTIN_LEN] = "len",
    [BUILTIN_MAKE] = "make",
    [BUILTIN_MAX] = "max",
    [BUILTIN_MIN] = "min",
    [BUILTIN_NEW] = "new",
    [BUILTIN_PANIC] = "panic",
    [BUILTIN_PRINT] = "print",
    [BUILTIN_PRINTLN] = "println",
    [BUILTIN_REAL] = "real",
    [BUILTIN_RECOVER] = "recover",
    [BUILTIN_UNSAFE_ADD] = "Add",
    [BUILTIN_UNSAFE_ALIGNOF] = "Alignof",
    [BUILTIN_UNSAFE_OFFSETOF] = "Offsetof",
    [BUILTIN_UNSAFE_SIZEOF] = "Sizeof",
    [BUILTIN_UNSAFE_SLICE] = "Slice",
    [BUILTIN_UNSAFE_SLICE_DATA] = "SliceData",
    [BUILTIN_UNSAFE_STRING] = "String",
    [BUILTIN_UNSAFE_STRING_DATA] = "StringData",
};

static Type byte_type = {.kind = TYPE_UINT8, .spelling = "byte"};
static Type byte_pointer = {.kind = TYPE_POINTER, .element = &basic_types[TYPE_UINT8]};
static Type rune_type = {.kind = TYPE_INT32, .spelling = "rune"};
static const TypeSet all_types = {0};
static const TypeSet comparable_types = {.is_comparable = true};
static Type any_type = {.kind = TYPE_INTERFACE, .interface.set = &all_types};
static Type comparable_interface = {.kind = TYPE_INTERFACE, .interface.set = &comparable_types};

typedef struct Block {
    Map by_name;
    Objects objects;
} Block;

static Arena arena;
static Block universe_block;
static Block unsafe_block;
static Type *error_type;
static Once declared_once;

static Object *declare(Block *block, ObjectKind kind, const char *name, Type *type) {
    Object *object = object_new(&arena, kind, NULL, name_of(name), type);
    map_put(&block->by_name, object->name, object);
    arena_push(&arena, &block->objects, object);
    return object;
}

static Type *declare_named(const char *name, Type *underlying) {
    Type *type = type_new(&arena, TYPE_NAMED);
    type->named.object = declare(&universe_block, OBJECT_TYPE, name, type);
    type->named.underlying = underlying;
    return type;
}

static Type *error_interface(void) {
    Type *signature = type_new(&arena, TYPE_FUNC);
    Object *result = object_new(&arena, OBJECT_VAR, NULL, NULL, type_basic(TYPE_STRING));
    arena_push(&arena, &signature->func.results, result);
    Type *interface = type_new(&arena, TYPE_INTERFACE);
    Object *method = object_new(&arena, OBJECT_FUNC, NULL, name_of("Error"), signature);
    arena_push(&arena, &interface->interface.methods, method);
    type_set(interface); // now, as all threads share it
    return interface;
}

static void declare_types(void) {
    for (TypeKind kind = TYPE_BOOL; kind <= TYPE_STRING; kind++)
        declare(&universe_block, OBJECT_TYPE, basic_types[kind].spelling, type_basic(kind));
    declare(&universe_block, OBJECT_TYPE, "byte", &byte_type)->is_alias = true;
    declare(&universe_block, OBJECT_TYPE, "rune", &rune_type)->is_alias = true;
    declare(&universe_block, OBJECT_TYPE, "any", &any_type)->is_alias = true;
    declare_named("comparable", &comparable_interface);
    error_type = declare_named("error", error_interface());
    declare(&unsafe_block, OBJECT_TYPE, "Pointer", type_basic(TYPE_UNSAFE_POINTER));
}

static void declare_constant(const char *name, TypeKind kind, const Constant *value) {
    declare(&universe_block, OBJECT_CONST, name, type_basic(kind))->constant = value;
}

static void declare_all(void) {
    declare_types();
    declare_constant("true", TYPE_UNTYPED_BOOL, constant_from_bool(true));
    declare_constant("false", TYPE_UNTYPED_BOOL, constant_from_bool(false));
    declare_constant("iota", TYPE_UNTYPED_INT, constant_from_int(&arena, 0));
    declare(&universe_block, OBJECT_NIL, "nil", type_basic(TYPE_UNTYPED_NIL));
    for (Builtin builtin = 0; builtin < COUNT_OF(builtin_names); builtin++) {
        Block *block = builtin >= BUILTIN_UNSAFE_ADD ? &unsafe_block : &universe_block;
        declare(block, OBJECT_BUILTIN, builtin_names[builtin], type_basic(TYPE_INVALID))->builtin =
            builtin;
    }
}

static const Block *declared(const Block *block) {
    once_run(&declared_once, declare_all);
    return block;
}

Type *type_basic(TypeKind kind) {
    return &basic_types[kind];
}

Type *type_byte(void) {
    return &byte_type;
}

Type *type_rune(void) {
    return &rune_type;
}

Type *type_any(void) {
    return &any_type;
}

Type *type_error(void) {
    once_run(&declared_once, declare_all);
    return error_type;
}

Object *universe_lookup(Name name) {
    return map_get(&declared(&universe_block)->by_name, name);
}

Object *unsafe_lookup(Name name) {
    return map_get(&declared(&unsafe_block)->by_name, name);
}

Objects universe_objects(void) {
    return declared(&universe_block)->objects;
}

Objects unsafe_objects(void) {
    return declared(&unsafe_block)->objects;
}

const char *builtin_name(Builtin builtin) {
    return builtin_names[builtin];
}

Type *type_byte_pointer(void) {
    return &byte_pointer;
}
