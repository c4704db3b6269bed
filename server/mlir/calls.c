// Checks a call against its callee.

#include "mlir/reading.h"
#include "mlir/types.h"

static void note_callee(MlirProgram *program, Diagnostic *error, const Operation *call) {
    program_note(program, error, call->callee->entity->span, "the callee is defined here");
}

static void check_operand_count(MlirProgram *program, Operation *call, const Runs *types) {
    // Operands may follow the parentheses of an llvm.call, in bundles.
    const Element *list =
        run_at(call->elements, run_find_kind(call->elements, ELEMENT_PARENTHESES));
    uint32_t count = 0;
    while (count < call->operands.count &&
           span_holds(list->span, call->operands.items[count]->span))
        count++;
    if (count != types->count)
        program_error(program, call, list->span, "mismatch",
                      "the call has %u operand%s, but its type has %u", count,
                      count == 1 ? "" : "s", types->count);
}

static void check_types(MlirProgram *program, Arena *scratch, Operation *call, Text name) {
    Signature given = mlir_operation_type(scratch, call);
    Signature wanted = mlir_declared_type(scratch, call->callee->entity->operation);
    if (!given.known || !wanted.known)
        return;
    check_operand_count(program, call, &given.inputs);
    Signature fixed = given;
    if (wanted.variadic && fixed.inputs.count > wanted.inputs.count)
        fixed.inputs.count = wanted.inputs.count;
    // TensorFlow casts between tensor types, and IREE's may differ in their encodings.
    bool differs = call->call->kind == CALL_TENSORFLOW || call->call->kind == CALL_IREE
                       ? fixed.inputs.count != wanted.inputs.count
                       : mlir_compare_signatures(program, &fixed, &wanted) == TYPES_DIFFERENT;
    if (!differs)
        return;
    Diagnostic *error = program_error(program, call, call->callee->span, "mismatch",
                                      "the call has type %s, but %.*s has type %s",
                                      mlir_signature_text(scratch, &given), TEXT_FORMAT(name),
                                      mlir_signature_text(scratch, &wanted));
    note_callee(program, error, call);
}

void mlir_check_call(MlirProgram *program, Arena *scratch, Operation *call) {
    Text name = mlir_excerpt(program_text(program, call->callee->span));
    const Operation *callee = call->callee->entity->operation;
    CallKind kind = call->call->kind;
    if (kind == CALL_FUNC && !operation_is(callee, call->call->function))
        note_callee(program,
                    program_error(program, call, call->callee->span, "mismatch", "%.*s is not a %s",
                                  TEXT_FORMAT(name), call->call->function),
                    call);
    else if (callee->is_function && kind != CALL_CLUSTER && kind != CALL_REFUSED)
        check_types(program, scratch, call, name);
}
