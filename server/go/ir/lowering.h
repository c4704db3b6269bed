// What the parts of lowering share. Private to this folder.
//
// Whether a value needs converting is decided on types as declared, which may hold type parameters.
// The nodes get those types with the shapes put in.
#pragma once

#include "base/map.h"
#include "go/ir/build.h"
#include "go/ir/lower.h"

// A function as the source has it. The bodies of its loops over functions are part of it.
typedef struct SourceFunction {
    IrFunction *function;
    const Type *signature;
    const Ast *body;
    struct RangeLoop *loop; // the innermost loop over a function that is being lowered, or NULL
    // Whether a bare `break` or `continue` would find its statement inside that loop's body.
    bool break_is_local;
    bool continue_is_local;
    unsigned states_made;
    unsigned yields_made;
} SourceFunction;

typedef struct Lowering {
    IrBuilder builder;
    const CheckedDecl *checked;
    Types type_params;
    Types type_args;
    IrVariable *dictionary; // or NULL
    Map shaped_types;
    Map variables; // by Object
    SourceFunction *source;
    bool has_benchmark_loop;
} Lowering;

// A function or a method, ready to be called: its dictionary goes after any receiver.
typedef struct Callee {
    Ir *function;
    Ir *receiver;   // or NULL
    Ir *dictionary; // or NULL
} Callee;

// lower.c

IrPlace place_of(const Lowering *lowering, const Ast *node);
const Fact *fact_at(const Lowering *lowering, const Ast *node);
Type *written_type(const Lowering *lowering, const Ast *expression);
// A declared type as the IR has it.
Type *lower_type(Lowering *lowering, Type *type);
Type *lower_type_of(Lowering *lowering, const Ast *expression);
IrVariable *declare_variable(Lowering *lowering, IrStorage storage, const Object *object);
// Declares parameters or results, naming those that have no name. `objects` may be made up.
void declare_signature_part(Lowering *lowering, IrStorage storage, Objects objects);
// Makes the closure's function the current one, until leave_literal.
void enter_literal(Lowering *lowering, const Ir *closure);
void leave_literal(Lowering *lowering);
Ir *lower_func_literal(Lowering *lowering, const Ast *node);

// lower_expression.c

Ir *lower_expression(Lowering *lowering, const Ast *node);
// NULL for NULL.
Ir *lower_optional(Lowering *lowering, const Ast *node);
// The value as it is assigned to the declared type `target`, which may be NULL.
Ir *lower_as(Lowering *lowering, const Ast *node, Type *target);
// One value for each of `targets`, from as many expressions or from one that gives several.
IrList lower_values(Lowering *lowering, AstList nodes, Types targets, IrPlace place);
// Puts the values of `source`, which have the declared `types`, in temporaries and names those.
IrList spread_values(Lowering *lowering, Ir *source, Types types, Types targets, IrPlace place);
Types types_of_objects(Lowering *lowering, Objects objects);
// The AST_NAME that a name, a qualified name or an instantiation refers by; else NULL.
const Ast *referring_name(const Lowering *lowering, const Ast *node);
// The AST_SELECTOR of `x.M` or `x.M[T]`, if M is a method; else NULL.
const Ast *selected_method(const Lowering *lowering, const Ast *node);

// lower_composite.c

Ir *lower_composite(Lowering *lowering, const Ast *node);

// lower_call.c

Ir *lower_call(Lowering *lowering, const Ast *node);
Callee lower_callee(Lowering *lowering, const Ast *node);
// The receiver and the dictionary, as far as there are any.
IrList leading_arguments(const Lowering *lowering, Callee callee);
bool is_builtin_call(const Lowering *lowering, const Ast *node, Builtin builtin);
Ir *call_runtime(Lowering *lowering, IrHelper helper, Ir *argument, IrPlace place);
// A call with its arguments ready. `signature` is declared, and gives the results.
Ir *finish_call(Lowering *lowering, Ir *callee, IrList arguments, const Type *signature,
                IrPlace place);

// lower_builtin.c

Ir *lower_builtin(Lowering *lowering, const Ast *node, Builtin builtin);

// lower_callee.c

Callee lower_function_callee(Lowering *lowering, const Ast *name, IrPlace place);
Callee lower_method_callee(Lowering *lowering, const Ast *selector);
Ir *lower_function_value(Lowering *lowering, const Ast *node, const Ast *name);
Ir *lower_method_value(Lowering *lowering, const Ast *selector);
Ir *lower_method_expression(Lowering *lowering, const Ast *selector);
// Gives the function of an instance, whose parameters are declared, its body.
void lower_instance_wrapper(Lowering *lowering, const IrSymbol *symbol);

// lower_dictionary.c

Type *dictionary_type(Lowering *lowering);
// A load from the function's own dictionary.
Ir *dictionary_word(Lowering *lowering, Type *type, IrPlace place);
// The dictionary to pass for declared type arguments.
Ir *dictionary_for(Lowering *lowering, Types type_args, IrPlace place);
bool needs_dictionary(const Lowering *lowering, Type *type);
// The run-time description of a declared type.
Ir *runtime_type(Lowering *lowering, Type *type, IrPlace place);
// The operand of `new`, or of a test on a value of `interface` (else NULL).
Ir *lower_type_operand(Lowering *lowering, const Ast *node, Type *interface);

// lower_statement.c

void lower_statements(Lowering *lowering, AstList statements, IrList *out);
// Lowers nothing for NULL.
void lower_statement(Lowering *lowering, const Ast *statement, IrList *out);
// The body of a statement that `break`, and if `is_loop` `continue`, would leave.
IrList lower_breakable(Lowering *lowering, AstList statements, bool is_loop);

// lower_assignment.c

// An assignment's target. A variable that it declares is added to `declared`.
Ir *lower_target(Lowering *lowering, const Ast *node, IrVariables *declared);
void lower_assignment(Lowering *lowering, AstList targets, AstList values, IrPlace place,
                      IrList *out);
// Assigns values that are ready, in pairs, and declares the variables in `declared`.
Ir *finish_assignment(Lowering *lowering, IrList targets, IrList values, IrVariables declared,
                      IrPlace place);
// Adds the declarations to a statement, and notes its other targets as reassigned.
void declare_targets(Lowering *lowering, Ir *statement, IrList targets, IrVariables declared);

// lower_switch.c

Ir *lower_switch(Lowering *lowering, const Ast *node);
Ir *lower_type_switch(Lowering *lowering, const Ast *node);
Ir *lower_select(Lowering *lowering, const Ast *node);

// lower_defer.c

Ir *lower_go_or_defer(Lowering *lowering, const Ast *node);

// lower_range_func.c

bool is_range_over_func(const Lowering *lowering, const Ast *statement);
void lower_range_over_func(Lowering *lowering, const Ast *node, IrList *out);
// Gives names to the current function's results if such a loop assigns them, even in dead code.
void name_results_for_range(Lowering *lowering);
// Whether this `break`, `continue` or `goto` leaves the body of a loop over a function.
bool leaves_range_body(const Lowering *lowering, const Ast *branch);
// Such a branch, or a `return` in such a body.
void lower_range_exit(Lowering *lowering, const Ast *statement, IrList *out);
// The frame that a `defer` here belongs to; NULL outside such a body.
Ir *range_defer_frame(Lowering *lowering, IrPlace place);

// dead_code.c

typedef enum Truth {
    TRUTH_NEVER = -1,
    TRUTH_VARIES,
    TRUTH_ALWAYS
} Truth;

Truth condition_truth(const Lowering *lowering, const Ast *condition);
// The condition without the operands that constants make needless.
Ir *lower_condition(Lowering *lowering, const Ast *condition);
// A loop over the indices of an array has only its length for an operand.
Ir *lower_range_operand(Lowering *lowering, const Ast *loop);
// How many of the statements are compiled: the rest follow a jump, and no label.
uint32_t count_live_statements(const Lowering *lowering, AstList statements, bool *ends_in_jump);

// keep_alive.c

// Whether an IR_FOR is `for b.Loop()`.
bool is_benchmark_loop(const Ir *loop);
// Keeps the work of such loops from being optimised away, once the whole unit is lowered.
void protect_benchmarks(Lowering *lowering);
