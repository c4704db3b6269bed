// The state of the checker on one declaration, and what its parts ask of each other. Private.
//
// The same code walks a declaration in two ways. *Resolving* finds an object's type and no more:
// it records nothing, reports nothing, skips bodies, and does not look inside the named types that
// it mentions, so that it meets itself only in a true cycle. *Checking* comes after, records facts
// and reports errors; everything can be resolved by then, so no test has to be put off.
#pragma once

#include "go/types/algebra.h"
#include "go/types/checker/generation.h"

enum {
    // How many parts a type may have once its aliases, and the instances that it contains, are
    // written out. A few lines can double that sixty times.
    TYPE_PART_LIMIT = 100000
};

// The outcome of an expression. The zero value is invalid.
typedef struct Operand {
    Mode mode;
    const Ast *expr;
    Type *type;
    const Constant *constant;
    Object *object;    // a built-in function, or a generic alias without its arguments
    Types type_args;   // those given so far to a function that is still generic
    bool is_nil;       // even once it has taken a type
    bool has_ok;       // it can give a second, boolean value
    bool is_statement; // it may stand alone
} Operand;

typedef Array(Operand) Operands;

typedef struct Binding {
    Object *object;
    struct Binding *shadowed;
    struct Binding *previous; // in the order of declaration
    uint32_t depth;
} Binding;

typedef struct Checker {
    GoDecl *decl;
    Package *package;
    Arena *arena;  // for results
    Arena scratch; // freed with the checker

    Declared *resolving; // NULL while checking
    Body *body;          // NULL in a checker that only resolves
    Fact *facts;         // NULL while nothing is recorded
    Map members;         // by position, the members that resolving made
    Objects *mentions;   // where the uses of package-level objects go, or NULL

    Map bindings; // Name to the innermost Binding
    Binding *last_binding;
    uint32_t depth;
    Objects variables; // those that must be used

    Type *signature;           // of the innermost function
    Types type_params;         // of the outermost function
    uint32_t local_type_count; // so far
    const Constant *iota;      // NULL outside a constant declaration
    const Ast *error_site;     // where errors go in an expression that a constant inherits
    const Ast *shallow;        // a composite literal of which only the type is wanted
    uint32_t interface_depth;  // how many interface types enclose the current node
    const GoFile *outer_file;  // that types were seen from before this checker started
    bool has_call;             // a call or a receive was met, so `len` is not constant
} Checker;

static inline bool operand_is_valid(const Operand *x) {
    return x->mode != MODE_INVALID;
}

// What an operation gives that is neither constant nor addressable.
static inline void operand_become_value(Operand *x, Type *type) {
    *x = (Operand){.mode = MODE_VALUE, .expr = x->expr, .type = type};
}

static inline bool type_is_valid(const Type *type) {
    return type->kind != TYPE_INVALID;
}

// report.c. Formats take %s, %d (an int), %e (an Ast), %t (a Type) and %o (an Operand).
// An error about a broken type is taken for a consequence of that, and only raises doubt.

void check_error(Checker *c, const Ast *node, const char *format, ...);
void check_error_at(Checker *c, Span span, const char *format, ...);
// An error that leaves the facts sound.
void check_complain(Checker *c, Span span, const char *format, ...);
// An error at the operand, which becomes invalid.
void check_reject(Checker *c, Operand *x, const char *format, ...);
void check_doubt(Checker *c, const char *format, ...);
// How many errors the declaration has so far.
uint32_t check_error_count(const Checker *c);
// For the end of an error about a missing name: that it takes cgo, which is off; or else "".
const char *check_cgo_hint(Checker *c, const Package *package, Name name);
// Complains if the file's language version is below go1.`version`.
void check_version(Checker *c, const Ast *node, int version, const char *format, ...);
bool check_allows(const Checker *c, int version);
// Those of the toolchain; or of the file's language version, if that needs a newer one.
const Rules *check_rules(const Checker *c);
// In the scratch arena. NULL if it would speak of a broken type.
const char *check_format(Checker *c, const char *format, ...);
// The span of a node's anchor, or of its last character.
Span span_of_anchor(const Ast *node);
Span span_of_closer(const Ast *node);

// describe.c

void describe_expression(Buffer *out, const GoDecl *decl, const Ast *node);
void describe_operand(Buffer *out, const Checker *c, const Operand *x);
// Such as "struct" or "slice"; NULL for a basic type.
const char *describe_type_kind(const Type *underlying);

// facts.c

void checker_start(Checker *c, GoDecl *decl, Arena *arena);
void checker_finish(Checker *c);
void check_record(Checker *c, const Operand *x);
Type *check_record_type(Checker *c, const Ast *node, Type *type);
void check_record_definition(Checker *c, const Ast *name, Object *object);
// Records that `name` denotes `object`, and what follows for doubt and for initialisation.
void check_record_use(Checker *c, const Ast *name, Object *object);
// Raises doubt if the type is flawed.
void check_sound(Checker *c, Type *type);
// Whether the type, or one that it is spelled with, is invalid or has a broken declaration.
bool type_is_flawed(Type *type);
bool type_is_too_complex(Type *type);
Object *check_new_object(Checker *c, ObjectKind kind, Name name, const Ast *site, Type *type);
// A field, method or parameter: the one that resolving made at this site, if it made one.
Object *check_member(Checker *c, ObjectKind kind, Name name, const Ast *site, Type *type);
void check_adopt_members(Checker *c, const Declared *declared);

// scope.c

void check_open_scope(Checker *c);
void check_close_scope(Checker *c);
void check_declare(Checker *c, Object *object);
// A variable that must be used, unless it `is_excused`.
Object *check_declare_variable(Checker *c, const Ast *name, Type *type, bool is_excused);
Object *check_find_local(const Checker *c, Name name);
Object *check_find_in_block(const Checker *c, Name name);
// What a name denotes here, or NULL. It counts as a use of the import that provides it.
Object *check_find(Checker *c, Name name, bool is_qualifier);
void check_name(Checker *c, Operand *x, const Ast *node);
void check_object(Checker *c, Operand *x, const Ast *name, Object *object);
void check_unused_variables(Checker *c);

// resolve.c

// The type that a type's name stands for, without resolving a defined type.
Type *declared_type(Object *object);
Object *check_resolve_local_type(Checker *c, const Ast *spec);

// declaration.c

// The value of the constant at `position` in the specification at `index` of `group`.
Operand check_constant(Checker *c, const Ast *group, uint32_t index, uint32_t position);
// Evaluates the parameters and the right side of a type's declaration, and returns the latter.
Type *check_type_spec(Checker *c, const Ast *spec, Types params);
Types declared_type_params(const Object *object);
// A `const`, `var` or `type` declaration, in a body or at package level.
void check_declaration(Checker *c, const Ast *group);

// type_expression.c

Type *check_type(Checker *c, const Ast *node);
// The type of a variable, which is no constraint.
Type *check_value_type(Checker *c, const Ast *node);
void check_not_constraint(Checker *c, const Ast *node, Type *type);
// A type that may be generic and lack its arguments.
void check_type_operand(Checker *c, Operand *x, const Ast *node);

// type_literal.c

Type *check_struct_type(Checker *c, const Ast *node);
Type *check_interface_type(Checker *c, const Ast *node);
Type *check_constraint(Checker *c, const Ast *node);

// signature.c

Type *check_func_type(Checker *c, const Ast *node);
// Leaves the type parameters declared in the current scope.
Type *check_func_decl_signature(Checker *c, const Ast *decl);
Types check_new_type_params(Checker *c, AstList fields);
// Declares `params`, which were made from `fields`, and evaluates their constraints.
void check_type_params(Checker *c, AstList fields, Types params);
void check_declare_params(Checker *c, const Type *signature);

// generic.c

bool operand_is_generic(const Operand *x);
// `x` is a generic type or function, and `node` the AST_INDEX that gives it arguments.
void check_instantiate_type(Checker *c, Operand *x, const Ast *node);
void check_instantiate_function(Checker *c, Operand *x, const Ast *node);
// Makes a generic function the instance that `target` (or NULL) calls for, or rejects it.
void check_infer_from_target(Checker *c, Operand *x, Type *target);
// Instantiates the callee and the arguments that are generic. `params` has a type for each
// argument.
bool check_infer_call(Checker *c, Operand *callee, const Ast *call, Operands args, Types params);

// limits.c

void check_interface_cycle(Checker *c, const Ast *node, Type *interface);
// Of a package-level type or variable.
void check_global_size(Checker *c, const Ast *name, Type *type);
// Of a function that has a body.
void check_argument_size(Checker *c, const Ast *name, Type *signature);
// Notes that a frame may have to hold `count` values of the type.
void check_note_bulk(Checker *c, Type *type, int64_t count);

// growth.c

void check_record_flows(Checker *c, const Ast *site, Types params, Types args);

// expression.c

// Anything: also a type, a built-in, a generic function, several values or none.
void check_raw(Checker *c, Operand *x, const Ast *node);
// One value.
void check_value(Checker *c, Operand *x, const Ast *node);
// One value, which may be a generic function. `hint` is the type of an elided literal, or NULL.
void check_assignable_value(Checker *c, Operand *x, const Ast *node, Type *hint);
// Likewise for an element of a literal, a sent value, a map's key or the operand of a conversion,
// where older compilers infer nothing.
void check_element_value(Checker *c, Operand *x, const Ast *node, Type *hint);
// Rejects all but one value, or a generic function.
void check_single(Checker *c, Operand *x);
// The values of a list, or the results of its only call. In the scratch arena.
Operands check_values(Checker *c, AstList list);
// Evaluates what an error left over, so that its names count as used.
void check_use(Checker *c, const Ast *node);
void check_use_all(Checker *c, AstList list);
// The underlying types in a type parameter's set; of any other type, its own.
uint32_t type_term_count(Type *type);
Type *type_term(Type *type, uint32_t index);

// untyped.c

// The value as a constant of a basic type, rounded; NULL if it has no such form.
const Constant *check_representation(Checker *c, const Constant *value, Type *basic);
// Gives an untyped operand the type that `target` implies. False, and no error, if there is none.
bool check_try_convert(Checker *c, Operand *x, Type *target);
void check_convert_untyped(Checker *c, Operand *x, Type *target);
// "truncated" or "overflows" if that is why the operand is no `target`; else NULL.
const char *operand_misfit(const Operand *x, Type *target);
// Gives an untyped expression, and the parts that share its type, their final type.
void check_settle(Checker *c, const Ast *node, Type *type);
// Rejects the result of a constant operation if its type cannot hold it.
void check_overflow(Checker *c, Operand *x, const Ast *node);

// operator.c

void check_unary(Checker *c, Operand *x, const Ast *node);
// `x` becomes `x op y`. `node` is the expression, or the statement of `x op= y`.
void check_binary(Checker *c, Operand *x, Operator op, Operand *y, const Ast *node);
// Converts whichever is untyped to the other's type; false if they cannot match.
bool check_match(Checker *c, Operand *x, Operand *y);
// `*culprit` is NULL if `x op y` is a valid comparison; else it is to blame, and the result says
// why.
const char *check_comparison_fault(Checker *c, Operand *x, Operator op, Operand *y,
                                   Operand **culprit);
// The element type of a channel that is received from or sent to; NULL after an error.
Type *check_channel(Checker *c, const Ast *site, const Operand *x, ChanDirection use);

// assignment.c

// `target` is NULL for a blank, or a variable that takes the operand's type.
void check_assign(Checker *c, Operand *x, Type *target, const char *context);
void check_argument(Checker *c, Operand *x, Type *target, const Ast *call);
// Assigns `values` to places of `types`, one for each of `left`, and fills in those that are NULL.
void check_assign_list(Checker *c, AstList left, Type **types, AstList values, const char *context);
// The type of the left side of an assignment; NULL for a blank.
Type *check_destination(Checker *c, const Ast *node);
bool check_is_destination(Checker *c, const Operand *x);
void check_assignment(Checker *c, const Ast *node);
void check_return(Checker *c, const Ast *node);
// Such as "have (int, number)\n\twant (int)".
const char *check_have_want(Checker *c, Operands have, bool has_dots, Objects want,
                            bool is_variadic);

// One kind of expression each.

void check_call(Checker *c, Operand *x, const Ast *node);
void check_arguments(Checker *c, Operand *callee, const Ast *call, Operands args);
void check_conversion(Checker *c, Operand *x, Type *target);
void check_builtin(Checker *c, Operand *x, const Ast *call);
// `args` has the right count; the result replaces the first.
void check_unsafe_builtin(Checker *c, Operand *args, Builtin builtin);
void check_offsetof(Checker *c, Operand *x, const Ast *node);
void check_composite(Checker *c, Operand *x, const Ast *node, Type *hint);
void check_selector(Checker *c, Operand *x, const Ast *node);
void check_index(Checker *c, Operand *x, const Ast *node);
void check_slice(Checker *c, Operand *x, const Ast *node);
// An index or size. Returns its value if it is a valid constant, else -1. `limit` may be -1.
int64_t check_index_value(Checker *c, Operand *x, int64_t limit);
bool check_integer(Checker *c, Operand *x, const char *what);

// duplicates.c

// Calls `report` for each constant that equals an earlier one of the same type.
void check_duplicates(Checker *c, Operands constants, void (*report)(Checker *c, const Operand *x));

// Statements.

// In the current scope, which holds the type parameters.
void check_function_body(Checker *c, Type *signature, const Ast *body);
void check_statement(Checker *c, const Ast *node);
void check_block(Checker *c, AstList statements);
void check_range(Checker *c, const Ast *node);
void check_switch(Checker *c, const Ast *node);
void check_type_switch(Checker *c, const Ast *node);
void check_select(Checker *c, const Ast *node);
void check_branches(Checker *c, const Ast *body);
