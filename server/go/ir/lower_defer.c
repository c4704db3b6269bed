// `go` and `defer` take only a plain func(). Any other call moves into a wrapper, whose operands
// are evaluated on the spot into temporaries that it captures.
#include "go/ir/lowering.h"

typedef struct Wrapping {
    const IrBuilder *outside;
    IrBuilder inside;
    Ir *statement;
    Ir *assignment;
} Wrapping;

static void hoist(const Wrapping *wrapping, Ir **operand) {
    const IrBuilder *outside = wrapping->outside;
    Ir *value = *operand;
    bool is_name = value->op == IR_NAME || value->op == IR_GLOBAL;
    IrPlace place = is_name ? wrapping->statement->place : value->place;
    IrVariable *temporary = ir_variable(outside, IR_LOCAL, NULL, value->type, place);
    temporary->value = value;
    ir_add(outside, &wrapping->statement->init, ir_declare(outside, temporary, place));
    ir_add(outside, &wrapping->assignment->list, ir_name(outside, temporary, place));
    ir_add(outside, &wrapping->assignment->body, value);
    *operand = ir_name(&wrapping->inside, temporary, place);
}

static bool needs_no_evaluation(const Ir *node) {
    switch (node->op) {
    case IR_CONSTANT:
    case IR_NIL:
    case IR_FUNCTION:
    case IR_METHOD:
        return true;
    default:
        return node->op == IR_BUILTIN && node->builtin == BUILTIN_NEW &&
               node->list.items[0]->op == IR_TYPE;
    }
}

// The wrapper must see that such an argument is a pointer, to keep it alive.
static bool is_pointer_as_uintptr(const Ir *node) {
    return node->op == IR_CONVERT_NOP && type_underlying(node->type)->kind == TYPE_UINTPTR &&
           type_underlying(node->left->type)->kind == TYPE_UNSAFE_POINTER;
}

static void hoist_operand(const Wrapping *wrapping, Ir **operand) {
    Ir *node = *operand;
    if (is_pointer_as_uintptr(node))
        hoist_operand(wrapping, &node->left);
    else if (node->op == IR_KEY || node->op == IR_FIELD_KEY)
        hoist_operand(wrapping, &node->right);
    else if (node->op >= IR_STRUCT_LITERAL && node->op <= IR_SLICE_LITERAL)
        for (uint32_t i = 0; i < node->list.count; i++)
            hoist_operand(wrapping, &node->list.items[i]);
    else if (!needs_no_evaluation(node))
        hoist(wrapping, operand);
}

static Ir *wrap(Lowering *lowering, Ir *statement, Ir *call) {
    const IrBuilder *builder = &lowering->builder;
    IrPlace place = statement->place;
    Ir *closure = ir_closure(builder, statement->op == IR_GO ? IR_GO_WRAPPER : IR_DEFER_WRAPPER,
                             type_new(builder->arena, TYPE_FUNC), place);
    Wrapping wrapping = {
        .outside = builder,
        .inside = {builder->arena, closure->function},
        .statement = statement,
        .assignment = ir_new(builder, IR_ASSIGN_LIST, place, NULL),
    };
    if (call->op == IR_CALL_INTERFACE)
        hoist(&wrapping, &call->left->left);
    else if (call->op == IR_CALL)
        hoist_operand(&wrapping, &call->left);
    for (uint32_t i = 0; i < call->list.count; i++)
        hoist_operand(&wrapping, &call->list.items[i]);
    if (wrapping.assignment->list.count)
        ir_add(builder, &statement->init, wrapping.assignment);
    if (call->op == IR_CALL_INTERFACE) {
        Ir *receiver = ir_name(builder, call->left->left->variable->original, place);
        Ir *table = ir_unary(builder, IR_UNARY, place, type_basic(TYPE_UINTPTR), receiver);
        ir_add(builder, &statement->init, ir_unary(builder, IR_CHECK_NIL, place, NULL, table));
    }
    ir_add(builder, &closure->function->body, call);
    return ir_implicit(ir_unary(builder, IR_CALL, call->place, NULL, closure));
}

Ir *lower_go_or_defer(Lowering *lowering, const Ast *node) {
    IrPlace place = place_of(lowering, node);
    Ir *statement =
        ir_new(&lowering->builder, node->kind == AST_GO ? IR_GO : IR_DEFER, place, NULL);
    Ir *call = lower_expression(lowering, node->operand);
    statement->init = call->init;
    call->init = (IrList){0};
    bool is_plain = call->op == IR_CALL && !call->list.count && !call->type;
    statement->left = is_plain ? call : wrap(lowering, statement, call);
    statement->left->is_deferred = true;
    if (node->kind == AST_DEFER)
        statement->right = range_defer_frame(lowering, place);
    return statement;
}
