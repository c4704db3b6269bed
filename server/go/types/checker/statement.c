// Function bodies, and the statements that need no file of their own.
#include "go/types/checker/checker.h"
#include "go/types/flow.h"

static void check_expression_statement(Checker *c, const Ast *node) {
    Operand x;
    check_raw(c, &x, node);
    check_infer_from_target(c, &x, NULL);
    if (x.mode == MODE_BUILTIN || x.mode == MODE_TYPE)
        check_single(c, &x);
    else if (operand_is_valid(&x) && !x.is_statement)
        check_error(c, node, "%o is not used", &x);
}

static void check_send(Checker *c, const Ast *node) {
    Operand channel;
    Operand value;
    check_value(c, &channel, node->pair.left);
    check_element_value(c, &value, node->pair.right, NULL);
    if (!operand_is_valid(&channel) || !operand_is_valid(&value))
        return;
    Type *element = check_channel(c, node, &channel, CHAN_SEND);
    if (element)
        check_assign(c, &value, element, "send");
}

static void check_increment(Checker *c, const Ast *node) {
    Operand x;
    check_value(c, &x, node->operand);
    if (operand_is_valid(&x) && !type_is(x.type, CLASS_NUMERIC))
        check_reject(c, &x, "invalid operation: %e%s (non-numeric type %t)", x.expr,
                     node->op == OP_ADD ? "++" : "--", x.type);
    check_is_destination(c, &x);
}

static void check_suspended_call(Checker *c, const Ast *node) {
    const char *keyword = node->kind == AST_GO ? "go" : "defer";
    const Ast *call = ast_unparen(node->operand);
    Operand x;
    check_raw(c, &x, node->operand);
    if (call->kind != AST_CALL)
        check_error(c, call, "expression in %s must be function call", keyword);
    else if (call != node->operand)
        check_error(c, node->operand, "expression in %s must not be parenthesized", keyword);
    else if (operand_is_valid(&x) && c->facts[call->apply.operand->id].mode == MODE_TYPE)
        check_error(c, call, "%s requires function call, not conversion %o", keyword, &x);
    else if (operand_is_valid(&x) && !x.is_statement)
        check_error(c, call, "%s discards result of %o", keyword, &x);
}

static void check_condition(Checker *c, const Ast *node, const char *keyword) {
    if (!node)
        return;
    Operand x;
    check_value(c, &x, node);
    if (operand_is_valid(&x) && !type_is(x.type, CLASS_BOOLEAN))
        check_error(c, node, "non-boolean condition in %s statement", keyword);
    else if (operand_is_valid(&x))
        check_settle(c, node, type_default(x.type));
}

static void check_if(Checker *c, const Ast *node) {
    check_open_scope(c);
    check_statement(c, node->if_.init);
    check_condition(c, node->if_.condition, "if");
    check_statement(c, node->if_.then);
    check_statement(c, node->if_.otherwise);
    check_close_scope(c);
}

static void check_for(Checker *c, const Ast *node) {
    check_open_scope(c);
    check_statement(c, node->for_.init);
    check_condition(c, node->for_.condition, "for");
    check_statement(c, node->for_.post);
    check_statement(c, node->for_.body);
    check_close_scope(c);
}

void check_block(Checker *c, AstList statements) {
    for (uint32_t i = 0; i < statements.count; i++)
        check_statement(c, statements.items[i]);
}

void check_statement(Checker *c, const Ast *node) {
    if (!node)
        return;
    switch (node->kind) {
    case AST_BLOCK:
        check_open_scope(c);
        check_block(c, node->list);
        check_close_scope(c);
        break;
    case AST_LABELED:
        check_statement(c, node->pair.right);
        break;
    case AST_SEND:
        check_send(c, node);
        break;
    case AST_INC_DEC:
        check_increment(c, node);
        break;
    case AST_ASSIGN:
        check_assignment(c, node);
        break;
    case AST_BREAK:
    case AST_CONTINUE:
    case AST_GOTO:
    case AST_FALLTHROUGH:
        break;
    case AST_GO:
    case AST_DEFER:
        check_suspended_call(c, node);
        break;
    case AST_RETURN:
        check_return(c, node);
        break;
    case AST_IF:
        check_if(c, node);
        break;
    case AST_FOR:
        check_for(c, node);
        break;
    case AST_RANGE:
        check_range(c, node);
        break;
    case AST_SWITCH:
        check_switch(c, node);
        break;
    case AST_TYPE_SWITCH:
        check_type_switch(c, node);
        break;
    case AST_SELECT:
        check_select(c, node);
        break;
    case AST_CONST_DECL:
    case AST_VAR_DECL:
    case AST_TYPE_DECL:
        check_declaration(c, node);
        break;
    default:
        check_expression_statement(c, node);
    }
}

void check_function_body(Checker *c, Type *signature, const Ast *body) {
    check_declare_params(c, signature);
    if (!body || body->kind != AST_BLOCK)
        return;
    Type *outer = c->signature;
    c->signature = signature;
    check_block(c, body->list);
    check_branches(c, body);
    if (signature->func.results.count > 0 && !statement_terminates(c->facts, body))
        check_error_at(c, span_of_closer(body), "missing return");
    c->signature = outer;
}
