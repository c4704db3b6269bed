// The type checker: what each node of a declaration means.
//
// Nothing is resolved before it is needed. A package's objects and types form its generation,
// which is made on first use and dropped whole. What is known about a function's body lives apart,
// so that an edit there, or a need for memory, drops only that.
#pragma once

#include "go/types/lookup.h"

typedef enum Mode {
    MODE_INVALID,
    MODE_NO_VALUE, // a call without results
    MODE_BUILTIN,
    MODE_TYPE,
    MODE_CONSTANT,
    MODE_VARIABLE, // addressable
    MODE_MAP_INDEX,
    MODE_VALUE,
} Mode;

typedef enum SelectionKind {
    SELECTION_FIELD,
    SELECTION_METHOD_VALUE,      // x.M, called or not
    SELECTION_METHOD_EXPRESSION, // T.M
} SelectionKind;

typedef struct Selection {
    SelectionKind kind;
    Member member;
} Selection;

// What the checker found for one node.
typedef struct Fact {
    // The final type. An untyped expression has the type that its context gave it, except that
    // `nil`, the operands of a constant expression and an `if` or `for` condition may stay untyped.
    // A comma-ok expression has the type of its first value; a generic function that of its
    // instance; an AST_FUNC_LITERAL its signature, whose objects are the ones that its body uses.
    Type *type;
    // What an AST_NAME declares or denotes, field keys and the right of a selector included; a
    // blank that is declared has one too. On an AST_CASE, the type switch's variable in it.
    Object *object;
    union {
        const Constant *constant; // with MODE_CONSTANT
        // On an AST_SELECTOR that is no qualified name, and on an AST_KEY_VALUE whose key is a
        // promoted field.
        const Selection *selection;
        // On the AST_NAME of a generic function or method: its own arguments, inferred ones too.
        const Types *type_args;
    };
    uint8_t mode;       // a Mode
    bool is_definition; // the AST_NAME declares `object`
} Fact;

// That a callee is a certain kind of Printer; see go/vet/wrappers.h. The zero value always holds.
typedef struct VetPremise {
    Object *callee;
    int printer;
} VetPremise;

typedef struct CheckedDecl {
    GoDecl *decl;
    const Ast *root;
    Object *function; // of a function or method, even `init` and `_`; else NULL
    Fact *facts;      // by node id
    GoErrors errors;  // type errors, relative to the declaration
    // Why the facts cannot be relied on, or NULL: a syntax or type error here, or the use of
    // something that is broken or could not be imported, even where no error is reported for it.
    // An unused variable or label leaves the facts sound.
    const char *doubt;
    bool ranges_over_function;

    // These belong to go/vet.
    uint64_t passed_analyzers;
    VetPremise premise; // of their passing
} CheckedDecl;

// Checks all of a declaration, function bodies included. The result is cached in the declaration.
const CheckedDecl *check_decl(GoDecl *decl);
// Its `doubt`, or else an instantiation cycle through it, which may take other bodies to see.
const char *decl_doubt(GoDecl *decl);

static inline const Fact *fact_of(const CheckedDecl *checked, const Ast *node) {
    return &checked->facts[node->id];
}

// Appends every type error of the file, in order, with offsets in the file: those of its
// declarations, and unused or failed imports, redeclarations and initialisation cycles.
void check_file(GoFile *file, Arena *arena, GoErrors *errors);

// The package-level object of that name, or NULL. What test files declare is seen only if `viewer`
// is a test file in the same folder; `viewer` may be NULL.
Object *package_lookup(Package *package, Name name, const GoFile *viewer);
// The objects that a declaration declares, in the order of its `names`, possibly unresolved.
Objects decl_objects(GoDecl *decl);
// The OBJECT_PACKAGE of each of the file's imports, loaded; a dot import is named ".".
Objects file_import_objects(Arena *arena, GoFile *file);
// The name that a package with this import path most likely has.
Name import_path_guess_name(Name path);

// In bytes: all that is kept of the package, and the part that is its functions' bodies.
size_t check_package_size(const Package *package);
size_t check_bodies_size(const Package *package);
// Frees what is known about a function's body. A no-op for other declarations.
void check_drop_body(GoDecl *decl);
// Takes up a change between the braces of `type T struct {...}`, and returns T. NULL if other
// objects rest on the fields; then the package must be dropped. Its importers must go in any case.
Type *check_renew_struct(GoDecl *decl);
// Frees what is known about the declarations of its package that may depend on a renewed struct's
// fields, and returns them on the heap.
GoDecls check_drop_users(const Type *structure);
// Frees the package's generation and its bodies. Those of its importers must go too, in any order,
// before the checker is used again.
void check_drop_package(Package *package);
