#include "go/ir/lowering.h"

void lower_statements(Lowering *lowering, AstList statements, IrList *out) {
    bool ends_in_jump;
    uint32_t count = count_live_statements(lowering, statements, &ends_in_jump);
    for (uint32_t i = 0; i < count; i++)
        lower_statement(lowering, statements.items[i], out);
}

IrList lower_breakable(Lowering *lowering, AstList statements, bool is_loop) {
    SourceFunction *source = lowering->source;
    bool break_was_local = source->break_is_local;
    bool continue_was_local = source->continue_is_local;
    source->break_is_local = true;
    source->continue_is_local |= is_loop;
    IrList body = {0};
    lower_statements(lowering, statements, &body);
    source->break_is_local = break_was_local;
    source->continue_is_local = continue_was_local;
    return body;
}

static Ir *lower_clause(Lowering *lowering, const Ast *statement) {
    IrList lowered = {0};
    lower_statement(lowering, statement, &lowered);
    return ir_sequence(&lowering->builder, lowered);
}

static Ir *new_statement(const Lowering *lowering, IrOp op, const Ast *node) {
    return ir_new(&lowering->builder, op, place_of(lowering, node), NULL);
}

static Ir *lower_if(Lowering *lowering, const Ast *node) {
    const IrBuilder *builder = &lowering->builder;
    Truth truth = condition_truth(lowering, node->if_.condition);
    Ir *statement = new_statement(lowering, IR_IF, node);
    lower_statement(lowering, node->if_.init, &statement->init);
    statement->left = lower_condition(lowering, node->if_.condition);
    if (truth != TRUTH_NEVER)
        lower_statement(lowering, node->if_.then, &statement->list);
    if (truth != TRUTH_ALWAYS)
        lower_statement(lowering, node->if_.otherwise, &statement->body);
    if (truth == TRUTH_VARIES)
        return statement;

    IrList live = statement->init;
    if (statement->left->op != IR_CONSTANT) {
        Ir *blank = ir_new(builder, IR_BLANK, statement->left->place, NULL);
        ir_add(builder, &live, ir_assign(builder, blank, statement->left, statement->left->place));
    }
    ir_add_all(builder, &live, statement->list);
    ir_add_all(builder, &live, statement->body);
    return ir_sequence(builder, live);
}

static Ir *new_loop(const Lowering *lowering, IrOp op, const Ast *node) {
    enum {
        FIRST_VERSION_PER_ITERATION = 22
    };
    Ir *loop = new_statement(lowering, op, node);
    int version = lowering->checked->decl->file->language_version;
    loop->is_per_iteration = !version || version >= FIRST_VERSION_PER_ITERATION;
    return loop;
}

static Ir *lower_for(Lowering *lowering, const Ast *node) {
    const Ast *condition = node->for_.condition;
    Ir *init = lower_clause(lowering, node->for_.init);
    Ir *loop = new_loop(lowering, IR_FOR, node);
    if (init)
        ir_add(&lowering->builder, &loop->init, init);
    if (condition)
        loop->left = lower_condition(lowering, condition);
    if (condition && condition_truth(lowering, condition) == TRUTH_NEVER)
        return loop->left->op == IR_CONSTANT ? init : loop;
    loop->right = lower_clause(lowering, node->for_.post);
    loop->body = lower_breakable(lowering, node->for_.body->list, true);
    lowering->has_benchmark_loop |= is_benchmark_loop(loop);
    return loop;
}

static Ir *lower_range(Lowering *lowering, const Ast *node) {
    Ir *loop = new_loop(lowering, IR_RANGE, node);
    loop->place.anchor = node->range.keyword;
    IrVariables declared = {0};
    for (uint32_t i = 0; i < node->range.variables.count; i++)
        ir_add(&lowering->builder, &loop->list,
               lower_target(lowering, node->range.variables.items[i], &declared));
    declare_targets(lowering, loop, loop->list, declared);
    for (uint32_t i = 0; i < declared.count; i++)
        declared.items[i]->is_reassigned = true;
    loop->left = lower_range_operand(lowering, node);
    loop->body = lower_breakable(lowering, node->range.body->list, true);
    return loop;
}

// `x op= value`, or without a value `x++` and `x--`.
static Ir *lower_update(Lowering *lowering, const Ast *node, const Ast *target, const Ast *value) {
    Ir *update = new_statement(lowering, IR_ASSIGN_OP, node);
    update->operation = node->op;
    update->left = lower_expression(lowering, target);
    update->right = value ? lower_expression(lowering, value)
                          : ir_integer(&lowering->builder, update->place, update->left->type, 1);
    ir_note_reassigned(update->left);
    return update;
}

static Ir *lower_send(Lowering *lowering, const Ast *node) {
    Ir *send = new_statement(lowering, IR_SEND, node);
    const Type *channel = type_core(written_type(lowering, node->pair.left));
    send->left = lower_expression(lowering, node->pair.left);
    send->right = lower_as(lowering, node->pair.right, channel ? channel->element : NULL);
    return send;
}

static Ir *lower_return(Lowering *lowering, const Ast *node) {
    Ir *statement = new_statement(lowering, IR_RETURN, node);
    Types results = types_of_objects(lowering, lowering->source->signature->func.results);
    statement->list = lower_values(lowering, node->list, results, statement->place);
    return statement;
}

static Ir *with_label(const Lowering *lowering, IrOp op, const Ast *node, const Ast *label) {
    Ir *statement = new_statement(lowering, op, node);
    statement->label = label ? label->name : NULL;
    return statement;
}

// Lowers a statement that gives one node at most.
static Ir *lower_single(Lowering *lowering, const Ast *node) {
    switch (node->kind) {
    case AST_ASSIGN:
        return lower_update(lowering, node, node->assign.left.items[0],
                            node->assign.right.items[0]);
    case AST_INC_DEC:
        return lower_update(lowering, node, node->operand, NULL);
    case AST_SEND:
        return lower_send(lowering, node);
    case AST_BREAK:
        return with_label(lowering, IR_BREAK, node, node->operand);
    case AST_CONTINUE:
        return with_label(lowering, IR_CONTINUE, node, node->operand);
    case AST_GOTO:
        return with_label(lowering, IR_GOTO, node, node->operand);
    case AST_FALLTHROUGH:
        return new_statement(lowering, IR_FALLTHROUGH, node);
    case AST_GO:
    case AST_DEFER:
        return lower_go_or_defer(lowering, node);
    case AST_RETURN:
        return lower_return(lowering, node);
    case AST_IF:
        return lower_if(lowering, node);
    case AST_FOR:
        return lower_for(lowering, node);
    case AST_RANGE:
        return lower_range(lowering, node);
    case AST_SWITCH:
        return lower_switch(lowering, node);
    case AST_TYPE_SWITCH:
        return lower_type_switch(lowering, node);
    case AST_SELECT:
        return lower_select(lowering, node);
    case AST_CONST_DECL:
    case AST_TYPE_DECL:
        return NULL;
    default:
        return lower_expression(lowering, node);
    }
}

static void lower_variables(Lowering *lowering, AstList specs, IrList *out) {
    for (uint32_t i = 0; i < specs.count; i++) {
        const Ast *spec = specs.items[i];
        lower_assignment(lowering, spec->value_spec.names, spec->value_spec.values,
                         place_of(lowering, spec), out);
    }
}

void lower_statement(Lowering *lowering, const Ast *statement, IrList *out) {
    if (!statement)
        return;
    AstKind kind = statement->kind;
    if (kind == AST_BLOCK) {
        lower_statements(lowering, statement->list, out);
    } else if (kind == AST_LABELED) {
        const Ast *label = statement->pair.left;
        if (!ast_is_blank(label))
            ir_add(&lowering->builder, out, with_label(lowering, IR_LABEL, label, label));
        lower_statement(lowering, statement->pair.right, out);
    } else if (kind == AST_VAR_DECL) {
        lower_variables(lowering, statement->list, out);
    } else if (kind == AST_ASSIGN && (statement->op == OP_ASSIGN || statement->op == OP_DEFINE)) {
        lower_assignment(lowering, statement->assign.left, statement->assign.right,
                         place_of(lowering, statement), out);
    } else if (is_range_over_func(lowering, statement)) {
        lower_range_over_func(lowering, statement, out);
    } else if (kind == AST_RETURN ? lowering->source->loop != NULL
                                  : leaves_range_body(lowering, statement)) {
        lower_range_exit(lowering, statement, out);
    } else {
        Ir *lowered = lower_single(lowering, statement);
        if (lowered)
            ir_add(&lowering->builder, out, lowered);
    }
}
