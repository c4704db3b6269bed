// Offers the code actions that apply at a cursor.

#include "mlir/features/rewriting.h"

static void offer(const Rewriter *rewriter, const char *title, ActionKind kind,
                  CodeActions *result) {
    arena_push(rewriter->arena, result, ((CodeAction){title, kind, .edit = rewriter->edit}));
}

static void offer_inlining(Request *request, const Operation *call, CodeActions *result) {
    MlirDecisions decisions = mlir_decisions(request);
    for (uint32_t i = 0; i < decisions.count; i++) {
        if (decisions.items[i].subject != call)
            continue;
        Rewriter rewriter = rewriter_start(request);
        const char *name =
            mlir_decision_name(request->arena, rewriter.program, &decisions.items[i]);
        if (mlir_inline_call(&rewriter, &decisions.items[i]))
            offer(&rewriter, arena_printf(request->arena, "Inline call to %s", name), ACTION_INLINE,
                  result);
    }
}

static void offer_outlining(Request *request, const Operation *operation, CodeActions *result) {
    while (operation && !operation_is(operation, "tf_device.cluster"))
        operation = operation_parent(operation);
    Rewriter rewriter = rewriter_start(request);
    if (operation && mlir_outline_cluster(&rewriter, operation))
        offer(&rewriter, "Outline cluster into a function", ACTION_EXTRACT, result);
}

// Calls and returns may leave out `func.` only directly inside a function, and a declaration can no
// longer be public.
static void update_operation(Rewriter *rewriter, const Operation *operation) {
    if (operation->generic)
        return;
    if (operation_is_old_function(operation)) {
        bool hides =
            !operation->regions.count && run_at(operation->elements, 0)->kind == ELEMENT_SYMBOL;
        rewriter_edit(rewriter, operation->name_span, hides ? "func.func private" : "func.func");
    } else if (operation->call && operation_parent(operation) != operation->function &&
               !text_is(program_text(rewriter->program, operation->name_span), operation->name)) {
        rewriter_edit(rewriter, operation->name_span, operation->name);
    }
}

// Returns the number of old functions in the span.
static uint32_t update_functions(Rewriter *rewriter, Span span) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < rewriter->program->pieces.count; i++) {
        const Operations *operations = &rewriter->program->pieces.items[i]->operations;
        for (uint32_t j = 0; j < operations->count; j++) {
            if (span_holds(span, operations->items[j]->span)) {
                update_operation(rewriter, operations->items[j]);
                count += operation_is_old_function(operations->items[j]);
            }
        }
    }
    return count;
}

static void offer_updates(Request *request, const Operation *function, CodeActions *result) {
    Rewriter one = rewriter_start(request);
    Rewriter all = rewriter_start(request);
    uint32_t count = update_functions(&one, function->span);
    offer(&one, "Update func to func.func", ACTION_REWRITE, result);
    if (update_functions(&all, (Span){0, all.program->text.size}) > count)
        offer(&all, "Update every func in this file to func.func", ACTION_REWRITE, result);
}

static void code_actions(Request *request, Span span, CodeActions *result) {
    const MlirProgram *program = mlir_program(request->document);
    // A cursor in a line's indentation means that line's operation.
    uint32_t offset = span.start;
    while (program->text.data[offset] == ' ' || program->text.data[offset] == '\t')
        offset++;
    const Operation *operation = program_operation_at(program, offset);
    if (operation->call)
        offer_inlining(request, operation, result);
    offer_outlining(request, operation, result);
    if (operation_is_old_function(operation) && !operation->generic)
        offer_updates(request, operation, result);
}

const Provider mlir_action_provider = {.code_actions = code_actions};
