// In the body of `for b.Loop()`, the compiler keeps what each statement assigns, returns or is
// given alive, so that a benchmark's work is not optimised away. That is done before costing.
// Older toolchains inline nothing there instead.
#include <string.h>

#include "go/ir/copy.h"
#include "go/ir/lowering.h"

bool is_benchmark_loop(const Ir *loop) {
    const Ir *condition = loop->left;
    if (!condition || condition->op != IR_CALL || condition->left->op != IR_METHOD ||
        !condition->left->symbol)
        return false;
    const Object *method = condition->left->symbol->function;
    return !strcmp(method->name, "Loop") && !strcmp(method->place.decl->receiver, "B") &&
           !strcmp(method->package->path, "testing");
}

// The variable that a value is, is part of, or is made from; else NULL.
static const Ir *root_variable(const Ir *node) {
    switch (node->op) {
    case IR_NAME:
    case IR_GLOBAL:
        return node;
    case IR_SLICE:
        return type_underlying(node->left->type)->kind == TYPE_SLICE ? root_variable(node->left)
                                                                     : NULL;
    case IR_FIELD:
    case IR_FIELD_POINTER:
    case IR_CONVERT:
    case IR_CONVERT_INTERFACE:
    case IR_CONVERT_NOP:
    case IR_ADDRESS:
    case IR_INDEX:
    case IR_INDEX_MAP:
        return root_variable(node->left);
    default:
        return NULL;
    }
}

typedef struct Keeper {
    Lowering *lowering;
    IrList before;
    IrList after;
} Keeper;

static void keep(Keeper *keeper, const Ir *variable) {
    const IrBuilder *builder = &keeper->lowering->builder;
    IrPlace place = variable->place;
    Ir *address = ir_address(builder, arena_copy(builder->arena, variable, sizeof(Ir)), place);
    Ir *argument = ir_unary(builder, IR_CONVERT_INTERFACE, place, type_any(), address);
    ir_add(builder, &keeper->after,
           call_runtime(keeper->lowering, HELPER_KEEP_ALIVE, argument, place));
}

static Ir *declare_temporary(const IrBuilder *builder, Ir *statement, Type *type) {
    IrVariable *temporary = ir_variable(builder, IR_LOCAL, NULL, type, statement->place);
    ir_add(builder, &statement->init, ir_declare(builder, temporary, statement->place));
    statement->defines = true;
    return ir_name(builder, temporary, statement->place);
}

static void keep_target(Keeper *keeper, Ir *statement, Ir **target, Type *type) {
    if ((*target)->op == IR_BLANK)
        *target = declare_temporary(&keeper->lowering->builder, statement, type);
    const Ir *variable = root_variable(*target);
    if (variable)
        keep(keeper, variable);
}

static void keep_argument(Keeper *keeper, Ir **argument) {
    Ir *node = *argument;
    if (node->op == IR_SLICE_LITERAL) {
        for (uint32_t i = 0; i < node->list.count; i++)
            if (node->list.items[i]->op != IR_KEY)
                keep_argument(keeper, &node->list.items[i]);
        return;
    }
    if (!root_variable(node))
        *argument = ir_temporary(&keeper->lowering->builder, node, node->place, &keeper->before);
    keep(keeper, root_variable(*argument));
}

static Ir *keep_results(Keeper *keeper, Ir *call) {
    const IrBuilder *builder = &keeper->lowering->builder;
    bool is_tuple = call->type->kind == TYPE_TUPLE;
    Ir *assignment =
        ir_new(builder, is_tuple ? IR_ASSIGN_RESULTS : IR_ASSIGN_LIST, call->place, NULL);
    assignment->body = ir_list_of(builder, call);
    for (uint32_t i = 0; i < (is_tuple ? call->type->fields.count : 1); i++) {
        Type *type = is_tuple ? call->type->fields.items[i]->type : call->type;
        ir_add(builder, &assignment->list, declare_temporary(builder, assignment, type));
        keep(keeper, array_last(&assignment->list));
    }
    return assignment;
}

static bool takes_any_number_of_arguments(const Ir *node) {
    return node->op == IR_BUILTIN &&
           (node->builtin == BUILTIN_DELETE || node->builtin == BUILTIN_PRINT ||
            node->builtin == BUILTIN_PRINTLN);
}

static Ir *keep_statement(Lowering *lowering, Ir *node) {
    Keeper keeper = {.lowering = lowering};
    bool is_call = node->op == IR_CALL || node->op == IR_CALL_INTERFACE ||
                   (node->op == IR_CALL_RUNTIME && !node->type);
    if (node->op == IR_ASSIGN || node->op == IR_ASSIGN_OP)
        keep_target(&keeper, node, &node->left, node->right ? node->right->type : NULL);
    else if (node->op == IR_ASSIGN_LIST)
        for (uint32_t i = 0; i < node->list.count; i++)
            keep_target(&keeper, node, &node->list.items[i], node->body.items[i]->type);
    else if (is_call && node->type)
        node = keep_results(&keeper, node);
    else if (is_call || takes_any_number_of_arguments(node))
        for (uint32_t i = 0; i < node->list.count; i++)
            keep_argument(&keeper, &node->list.items[i]);
    ir_add(&lowering->builder, &keeper.before, node);
    ir_add_all(&lowering->builder, &keeper.before, keeper.after);
    return ir_sequence(&lowering->builder, keeper.before);
}

static void keep_statements(Lowering *lowering, IrList statements) {
    for (uint32_t i = 0; i < statements.count; i++)
        statements.items[i] = keep_statement(lowering, statements.items[i]);
}

static bool keep_nested(void *lowering, Ir *node) {
    ir_walk_children(node, keep_nested, lowering);
    if (node->op == IR_IF || node->op == IR_BLOCK)
        keep_statements(lowering, node->list);
    if (node->op == IR_IF || node->op == IR_FOR || node->op == IR_RANGE || node->op == IR_CASE)
        keep_statements(lowering, node->body);
    return false;
}

static bool mark_benchmarked(__attribute__((unused)) void *context, Ir *node) {
    node->is_benchmarked = node->op == IR_CALL || node->op == IR_CALL_INTERFACE;
    return true;
}

static bool protect_loop(void *lowering, Ir *node) {
    if (node->op != IR_FOR || !is_benchmark_loop(node))
        return true;
    if (ir_rules(node->place)->keeps_benchmarks_alive)
        return keep_nested(lowering, node);
    ir_walk_list(node->body, mark_benchmarked, NULL);
    return true;
}

// Inlining reads a literal's body anew, so a copy has none of the calls that are added here.
static void protect_function(Lowering *lowering, IrFunction *function) {
    if (function->parent && ir_rules(function->place)->keeps_benchmarks_alive)
        function->as_written = ir_copy_literal(lowering->builder.arena, function);
    for (uint32_t i = 0; i < function->literals.count; i++)
        protect_function(lowering, function->literals.items[i]);
    lowering->builder.function = function;
    ir_walk_list(function->body, protect_loop, lowering);
}

void protect_benchmarks(Lowering *lowering) {
    if (lowering->has_benchmark_loop)
        protect_function(lowering, lowering->builder.function);
}
