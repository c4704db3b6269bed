// A package's generation: its objects, made from the skimmer's names, and its files' imports.
// Private to the checker.
#pragma once

#include "base/map.h"
#include "go/types/check.h"

// A package-level object, a method, or a type declared in a body: what is resolved on demand.
typedef struct Declared {
    Object object;
    // The fields, methods and parameters that resolving it made. Checking the same text later
    // takes these in place of new ones, so that each has one identity.
    Objects members;
    Objects needs;  // the cyclic objects that resolving it asked for
    uint32_t order; // in the package's source
    bool is_too_complex;
    bool is_contained;  // another type of its package holds a value of it
    bool is_redeclared; // and so is broken
    bool has_head;      // of a type: whether it is an alias, and its parameters, are known
} Declared;

typedef struct Import {
    Object object; // until it is loaded, its name is the alias or a guess from the path
    Name path;
    Name alias;
    Span span; // of the alias and the path, relative to the declaration
    bool is_loaded;
    bool has_failed;
} Import;

typedef Array(Import) Imports;

// Specifications of a constant group that all take their values from the first.
typedef struct ConstantRun {
    const GoDecl *decl;
    uint32_t first;
    uint32_t last;
} ConstantRun;

typedef struct PackageTypes {
    Arena arena;
    Map scope;              // Name to Object
    Map test_scope;         // likewise, for what test files declare
    Map decls;              // GoDecl to Objects
    Map imports;            // GoFile to Imports
    ConstantRun latest_run; // spares each member of a long group the walk back to its start
    size_t bodies_size;     // of the functions that are checked, with their trees
    Types evaluated;        // of the values that resolving its objects has met, basic types aside
    uint32_t renewals;      // see check_renew_struct
    uint32_t object_count;
    bool has_tests;
} Generation;

// An instantiation makes one type parameter part of another's argument.
typedef struct Flow {
    Object *from;
    Object *to;
    Span span;
    bool grows; // the argument is more than `from` itself
} Flow;

// A CheckedDecl, with what only the checker reads.
typedef struct Body {
    CheckedDecl checked;
    Arena arena;
    Objects *mentions; // for each declared name, the package's values and functions that it uses
    Objects imports;   // those that it uses
    Array(Flow) flows;
    int64_t bulk;               // see decl_may_overflow_frame
    size_t counted_size;        // its part of `bodies_size`
    const Type *indifferent_to; // a struct whose fields it was last found not to depend on
    bool has_syntax_error;
} Body;

static inline Declared *declared_of(Object *object) {
    return (Declared *)object;
}

static inline const Body *body_of(GoDecl *decl) {
    return (const Body *)check_decl(decl);
}

Generation *generation_of(Package *package);
// Frees what checking a declaration of any kind has found.
void generation_free_body(GoDecl *decl);
// The index among the declaration's names of the one at `offset`, or -1.
int decl_name_index(const GoDecl *decl, uint32_t offset);
// The defined type that a method is declared on, or NULL.
Type *decl_receiver_base(GoDecl *decl);
// The specification in a `const`, `var` or `type` declaration that holds `offset`, or -1.
int decl_spec_index(const Ast *root, uint32_t offset);
// The AST_TYPE_SPEC of a package-level type; NULL if it did not parse.
const Ast *declared_type_spec(const Object *object);

Imports *file_imports(GoFile *file);
void import_load(Import *import);
bool import_is_cgo(const Import *import);
bool import_is_dot(const Import *import);
// The dot import that brings `name` into the file, or NULL.
Import *file_dot_import_of(GoFile *file, Name name);
// The import that `name` denotes in the file, loaded. With `by_guess`, only those are loaded whose
// path suggests that name.
Import *import_named(GoFile *file, Name name, bool by_guess);
// What the imported package declares under that name, exported or not; or NULL.
Object *import_lookup(const Import *import, Name name, const GoFile *viewer);

// Appends the errors for the cycles whose first member is declared in the file.
void file_cycle_errors(GoFile *file, Arena *arena, GoErrors *errors);
// An instantiation in the declaration that leads to ever larger ones, or NULL.
const Flow *decl_endless_flow(GoDecl *decl);
// The values and functions of its package that an object's initialiser or body uses.
Objects object_mentions(Object *object);
