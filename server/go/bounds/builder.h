// Turns the IR of one function into SSA, evaluating things in the order that the compiler does:
// first the calls of a statement and what counts as one, then the rest. Private to this folder.
#pragma once

#include "go/bounds/passes.h"
#include "go/escape/traits.h"

// A variable that SSA follows. A small struct has one for each field.
typedef struct Slot {
    SsaType type;
    const IrVariable *variable; // NULL for one of the builder's own
    SsaValue *fixed;            // its value, if it only ever has one
    Array(struct Slot *) fields;
    // Of a pointer: where it was last assigned, and whether the type of that value has a shape.
    const SsaBlock *assigned_in;
    bool was_given_shape;
} Slot;

// Where `break` and `continue` lead.
typedef struct Exits {
    const Ir *label; // or NULL
    SsaBlock *after;
    SsaBlock *next; // NULL unless it is a loop
    const struct Exits *outer;
} Exits;

typedef struct Label {
    Name name;
    SsaBlock *block;
    struct Label *next; // of the same frame
} Label;

typedef struct Builder {
    Ssa *ssa;
    Storage *storage;
    IrFunction *function;
    bool has_defer;
    SsaBlock *block;
    const Ir *at; // the node being built
    const char *doubt;

    Slot memory;
    Map slots;      // by IrVariable
    Map addresses;  // of the variables that are on the heap, or captured by reference
    Map evaluated;  // the values of the nodes that were evaluated ahead of their turn
    SsaValues open; // the reads of variables that are still to be resolved

    const Exits *exits;
    Map labels;
    SsaBlock *next_clause; // for `fallthrough`
    int loop_depth;
} Builder;

// builder.c

SsaType builder_type(const Builder *builder, Type *type);
int64_t builder_size(const Builder *builder, Type *type);
// Whether the compiler keeps a value of this type out of memory.
bool builder_follows_type(const Builder *builder, Type *type);
SsaValue *emit(Builder *builder, SsaOp op, SsaType type, SsaValue *first, SsaValue *second);
SsaValue *emit_numbered(Builder *builder, SsaOp op, SsaType type, int64_t number, SsaValue *first,
                        SsaValue *second);
SsaValue *emit_int(Builder *builder, int64_t number);
// An unknown value of the type that needs `operand`, which may be NULL.
SsaValue *emit_opaque(Builder *builder, Type *type, SsaValue *operand);
SsaValue *emit_zero(Builder *builder, Type *type);
SsaValue *emit_less(Builder *builder, SsaValue *left, SsaValue *right, bool is_signed);
SsaValue *emit_resize(Builder *builder, SsaValue *value, Type *from, SsaType to);
// SSA_LENGTH or SSA_CAPACITY of a slice or string.
SsaValue *emit_measure(Builder *builder, SsaOp op, SsaValue *slice, Type *type);
// `capacity` is NULL for a string.
SsaValue *emit_slice(Builder *builder, SsaValue *data, SsaValue *length, SsaValue *capacity);

// These end the block, and go on in one that nothing leads to yet.
void emit_jump(Builder *builder, SsaBlock *target);
void emit_branch(Builder *builder, SsaValue *condition, SsaBlock *yes, SsaBlock *no);
void emit_exit(Builder *builder);
// Jumps to the block, and goes on there.
void emit_entry(Builder *builder, SsaBlock *block);
// Goes on only if the condition holds. Returns the block that tests it.
SsaBlock *emit_requirement(Builder *builder, SsaValue *condition);
SsaValue *emit_choice(Builder *builder, SsaValue *condition, SsaValue *yes, SsaValue *no);

// build_variable.c

Slot *slot_create(Builder *builder, SsaType type);
// Whether something may reach the variable other than by its name.
bool may_be_aliased(const Builder *builder, const IrVariable *variable);
// NULL if the variable lives in memory: it may be aliased, or is too large.
Slot *slot_of(Builder *builder, IrVariable *variable);
SsaValue *slot_read(Builder *builder, Slot *slot);
void slot_write(Builder *builder, Slot *slot, SsaValue *value);
// Whether the type of a pointer's value has a shape. An argument of an inlined generic function is
// not converted, so to the end of its block the parameter still has the caller's type.
bool pointer_has_shape(Builder *builder, Ir *pointer);
// Once all blocks are connected: turns each open read into a phi or an earlier value.
void slots_resolve(Builder *builder);

// build_memory.c

// Something that may write any memory, and needs `operand`, which may be NULL.
SsaValue *emit_call(Builder *builder, SsaValue *operand);
// `pointer` is the value of `written`.
SsaValue *emit_nil_check(Builder *builder, Ir *written, SsaValue *pointer);
SsaValue *emit_offset(Builder *builder, SsaValue *pointer, int64_t offset);
SsaValue *emit_field_address(Builder *builder, SsaValue *address, Type *type, uint32_t index);
SsaValue *emit_load(Builder *builder, SsaValue *address, Type *type);
// A NULL value stands for zero.
void emit_store(Builder *builder, SsaValue *address, Type *type, SsaValue *value);
void emit_define(Builder *builder, Type *type);
SsaValue *address_of_variable(Builder *builder, IrVariable *variable);

// build_expression.c

// Evaluates the parts of an expression that the compiler moves ahead of the rest.
void build_calls(Builder *builder, Ir *node);
void build_calls_in(Builder *builder, IrList nodes);
// The rest of it.
SsaValue *build_value(Builder *builder, Ir *node);
// The same for an operand that is only looked at, so that string(b) need not copy.
SsaValue *build_borrowed(Builder *builder, Ir *node);
// Both rounds.
SsaValue *build_expression(Builder *builder, Ir *node);
// Evaluates the rest now, for a later build_value to find.
void build_ahead(Builder *builder, Ir *node);
// An unknown value, once the operands are evaluated.
SsaValue *build_unknown(Builder *builder, Ir *node, bool needs_call);

// build_literal.c

// Of a struct or an array.
SsaValue *build_value_literal(Builder *builder, Ir *literal);
SsaValue *build_pointer_literal(Builder *builder, Ir *node);
SsaValue *build_slice_literal(Builder *builder, Ir *literal);

// build_operator.c

SsaValue *build_unary(Builder *builder, Ir *node);
SsaValue *build_logical(Builder *builder, Ir *node);
// The lengths are compared first, and then the bytes: by a call, unless `written`, which is one of
// the operands, is a short constant.
SsaValue *emit_string_equality(Builder *builder, const Ir *written, SsaValue *left,
                               SsaValue *right);
// `type` is that of the operands, and `builder->at` the operation.
SsaValue *emit_binary(Builder *builder, Operator operation, Type *type, SsaValue *left,
                      SsaValue *right);

// build_access.c

// The slot that an expression is, or NULL.
Slot *slot_of_expression(Builder *builder, Ir *node);
// Whether two expressions are the same chain of names, fields and elements.
bool is_same_path(const Ir *left, const Ir *right);
bool is_in_memory(Builder *builder, Ir *node);
SsaValue *build_address(Builder *builder, Ir *node);
// Checks the index of an array of one element that is not in memory.
void build_sole_index(Builder *builder, Ir *node);
// A variable, field, element or dereference.
SsaValue *build_access(Builder *builder, Ir *node);
SsaValue *build_slicing(Builder *builder, Ir *node);
SsaValue *build_array_conversion(Builder *builder, Ir *node);

// build_call.c

SsaValue *build_call(Builder *builder, Ir *call);
SsaValue *build_builtin(Builder *builder, Ir *call);

// build_assignment.c

// A NULL value stands for zero.
void assign_value(Builder *builder, Ir *target, SsaValue *value);
void build_assignment(Builder *builder, Ir *statement);

// build_statement.c

void build_statements(Builder *builder, IrList statements);

// build_loop.c and build_switch.c. `exits` has the label and the outer exits.

void build_for(Builder *builder, Ir *loop, Exits *exits);
void build_range(Builder *builder, Ir *loop, Exits *exits);
void build_switch(Builder *builder, Ir *statement, Exits *exits);
void build_select(Builder *builder, Ir *statement, Exits *exits);
