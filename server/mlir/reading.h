// The passes of program_read, in their order, and what they share. program_patch runs them again
// on a few operations.
#pragma once

#include "mlir/program.h"

// Neighbouring operations of one block, or all those of a piece.
typedef struct Window {
    Piece *piece;
    Operations outermost;
    Operations all; // with those inside them, each before those inside it
    Operations landmarks;
} Window;

// Adds its errors in order.
void mlir_check_syntax(MlirProgram *program, Run items);
void mlir_find_directives(MlirProgram *program);
void mlir_build_operations(MlirProgram *program);
// Makes operations of `items` for a block, without adding them to it. The program's problems from
// `first_problem` on are their syntax errors.
Window mlir_build_window(MlirProgram *program, Piece *piece, Block *block, Run items,
                         uint32_t first_problem);
void mlir_define_symbols(MlirProgram *program);
void mlir_define_aliases(MlirProgram *program);
// The uses of symbols and aliases.
void mlir_resolve_names(MlirProgram *program, Piece *piece, Operations operations);
void mlir_resolve_values(MlirProgram *program);
// `outside` are the values of the regions around the window that may be meant in it.
void mlir_resolve_window(MlirProgram *program, const Window *window, Entities outside);
void mlir_link_checks(MlirProgram *program);
// From here on the mentions are in order.
void mlir_infer_types(MlirProgram *program, Operations operations);
void mlir_verify(MlirProgram *program, Operations operations);
// Gives those that are functions their summaries.
void mlir_summarize(MlirProgram *program, Operations operations);
// Makes `errors` of the problems, and marks the operations that hold one.
void mlir_gather_errors(MlirProgram *program);

// Parts of mlir_resolve_values and mlir_verify.
void mlir_find_dominators(const Region *region);
bool mlir_dominates(const Block *dominator, const Block *block);
void mlir_check_literals(MlirProgram *program, Operation *operation);
void mlir_check_call(MlirProgram *program, Arena *scratch, Operation *call);

// The result holds until the next error, and is for adding a note to. `culprit` may be NULL.
PRINTF_LIKE(5)
Diagnostic *program_error(MlirProgram *program, Operation *culprit, Span span, const char *code,
                          const char *format, ...);
void program_note(MlirProgram *program, Diagnostic *error, Span span, const char *message);
// Reports that `entity` has the name of `first`.
void program_redefined(MlirProgram *program, const Entity *entity, const Entity *first);
// A new entity, with the mention that defines it. `scope` is the span of a region or an operation,
// or NULL for an argument in a custom form.
Entity *program_define(MlirProgram *program, EntityKind kind, const Element *name,
                       Operation *operation, const Span *scope);
// A use; if `entity` is NULL, mention_resolve may follow.
Mention *program_use(MlirProgram *program, const Element *name, Operation *operation,
                     Entity *entity);
void mention_resolve(Mention *mention, Entity *entity);
// Undoes the count of mention_resolve.
void mention_forget(const Mention *mention);
// The first of the operations, which are in order, that starts at or after an offset.
uint32_t mlir_operation_from(const Operations *operations, uint32_t offset);
// Likewise.
uint32_t mlir_mention_from(Mention *const *mentions, uint32_t count, uint32_t offset);
void mlir_sort_mentions(Mentions *mentions);
// Enough of a piece of the text to show in a message.
Text mlir_excerpt(Text text);
// The digits of `%0#12` or `%0:12`, kept well below overflow.
uint32_t mlir_small_number(Text digits);
