// The walk over expressions, and the simple ones.
#include <string.h>

#include "go/types/checker/checker.h"

uint32_t type_term_count(Type *type) {
    if (type->kind != TYPE_PARAM)
        return 1;
    const TypeSet *set = type_set(type);
    return set->has_terms ? set->terms.count : 0;
}

Type *type_term(Type *type, uint32_t index) {
    return type_underlying(type->kind == TYPE_PARAM ? type_set(type)->terms.items[index].type
                                                    : type);
}

static void check_number_version(Checker *c, const Ast *node, Text spelling) {
    bool has_prefix = spelling.size > 2 && spelling.data[0] == '0';
    int base = has_prefix ? spelling.data[1] | ('a' - 'A') : 0;
    if (memchr(spelling.data, '_', spelling.size))
        check_version(c, node, 13, "underscore in numeric literal");
    else if (base == 'b')
        check_version(c, node, 13, "binary literal");
    else if (base == 'o')
        check_version(c, node, 13, "0o/0O-style octal literal");
    else if (base == 'x' && node->op != LITERAL_INT)
        check_version(c, node, 13, "hexadecimal floating-point literal");
}

static void check_literal(Checker *c, Operand *x, const Ast *node) {
    static const TypeKind kinds[] = {
        [LITERAL_INT] = TYPE_UNTYPED_INT,           [LITERAL_FLOAT] = TYPE_UNTYPED_FLOAT,
        [LITERAL_IMAGINARY] = TYPE_UNTYPED_COMPLEX, [LITERAL_RUNE] = TYPE_UNTYPED_RUNE,
        [LITERAL_STRING] = TYPE_UNTYPED_STRING,
    };
    Text spelling = go_decl_text(c->decl, node->span);
    bool is_number = node->op != LITERAL_STRING && node->op != LITERAL_RUNE;
    if (is_number && spelling.size > CONSTANT_NUMBER_LENGTH_LIMIT) {
        check_error(c, node, "excessively long constant: %s... (%d chars)",
                    text_copy(&c->scratch, text_slice(spelling, 0, 10)), (int)spelling.size);
        return;
    }
    if (is_number && !check_allows(c, 13))
        check_number_version(c, node, spelling);
    x->constant = constant_from_literal(c->arena, node->op, spelling);
    if (!x->constant) {
        check_error(c, node,
                    node->op == LITERAL_INT ? "constant overflow" : "constant is too large");
        return;
    }
    x->mode = MODE_CONSTANT;
    x->type = type_basic(kinds[node->op]);
}

static void check_func_literal(Checker *c, Operand *x, const Ast *node) {
    const Ast *type = node->func_literal.type;
    x->mode = MODE_VALUE;
    x->type = check_record_type(c, type, check_func_type(c, type));
    if (!c->facts)
        return;
    bool has_call = c->has_call;
    check_open_scope(c);
    check_function_body(c, x->type, node->func_literal.body);
    check_close_scope(c);
    c->has_call = has_call;
}

static void check_assertion(Checker *c, Operand *x, const Ast *node) {
    Operand value;
    check_value(c, &value, node->pair.left);
    if (operand_is_valid(&value) && value.type->kind == TYPE_PARAM)
        check_reject(c, &value,
                     "invalid operation: cannot use type assertion on type parameter value %o",
                     &value);
    else if (operand_is_valid(&value) && !type_is_interface(value.type))
        check_reject(c, &value, "invalid operation: %o is not an interface", &value);
    if (!node->pair.right) {
        check_error(c, node, "use of .(type) outside type switch");
        return;
    }
    Type *type = check_value_type(c, node->pair.right);
    if (!operand_is_valid(&value) || !type_is_valid(type))
        return;
    Buffer cause = {0};
    if (!c->resolving && !type_assertable(value.type, type, &cause))
        check_error(c, node, "impossible type assertion: %e\n\t%t does not implement %t %s", node,
                    type, value.type, cause.data ? cause.data : "");
    buffer_free(&cause);
    *x = (Operand){.mode = MODE_VALUE, .type = type, .has_ok = true};
}

static void check_binary_expression(Checker *c, Operand *x, const Ast *node) {
    Operand y;
    check_value(c, x, node->pair.left);
    check_value(c, &y, node->pair.right);
    check_binary(c, x, node->op, &y, node);
}

static void check_by_kind(Checker *c, Operand *x, const Ast *node, Type *hint) {
    switch (node->kind) {
    case AST_NAME:
        check_name(c, x, node);
        break;
    case AST_LITERAL:
        check_literal(c, x, node);
        break;
    case AST_COMPOSITE:
        check_composite(c, x, node, hint);
        break;
    case AST_FUNC_LITERAL:
        check_func_literal(c, x, node);
        break;
    case AST_PAREN:
        check_raw(c, x, node->operand);
        break;
    case AST_SELECTOR:
        check_selector(c, x, node);
        break;
    case AST_INDEX:
        check_index(c, x, node);
        break;
    case AST_SLICE:
        check_slice(c, x, node);
        break;
    case AST_ASSERT:
        check_assertion(c, x, node);
        break;
    case AST_CALL:
        check_call(c, x, node);
        break;
    case AST_UNARY:
        check_unary(c, x, node);
        break;
    case AST_BINARY:
        check_binary_expression(c, x, node);
        break;
    case AST_KEY_VALUE:
        check_error(c, node, "no key:value expected");
        break;
    default:
        if (node->kind >= AST_ARRAY_TYPE && node->kind <= AST_FUNC_TYPE)
            check_type_operand(c, x, node);
    }
}

static void check_hinted(Checker *c, Operand *x, const Ast *node, Type *hint) {
    *x = (Operand){.expr = node};
    check_by_kind(c, x, node, hint);
    x->expr = node;
    if (x->mode >= MODE_CONSTANT && !type_is_valid(type_underlying(x->type))) {
        check_sound(c, x->type);
        x->mode = MODE_INVALID;
    }
    if (!operand_is_valid(x))
        x->type = type_basic(TYPE_INVALID);
    check_record(c, x);
}

void check_raw(Checker *c, Operand *x, const Ast *node) {
    check_hinted(c, x, node, NULL);
}

void check_single(Checker *c, Operand *x) {
    if (x->mode == MODE_NO_VALUE)
        check_reject(c, x, "%o used as value", x);
    else if (x->mode == MODE_BUILTIN)
        check_reject(c, x, "%o must be called", x);
    else if (x->mode == MODE_TYPE && operand_is_generic(x))
        check_infer_from_target(c, x, NULL);
    else if (x->mode == MODE_TYPE)
        check_reject(c, x, "%o is not an expression", x);
    else if (operand_is_valid(x) && x->type->kind == TYPE_TUPLE)
        check_reject(c, x, "multiple-value %o in single-value context", x);
}

void check_assignable_value(Checker *c, Operand *x, const Ast *node, Type *hint) {
    check_hinted(c, x, node, hint);
    check_single(c, x);
}

void check_element_value(Checker *c, Operand *x, const Ast *node, Type *hint) {
    check_assignable_value(c, x, node, hint);
    if (!check_rules(c)->infers_in_every_assignment)
        check_infer_from_target(c, x, NULL);
}

void check_value(Checker *c, Operand *x, const Ast *node) {
    check_assignable_value(c, x, node, NULL);
    check_infer_from_target(c, x, NULL);
}

static Operands new_operands(Checker *c, uint32_t count) {
    return (Operands){arena_new_array(&c->scratch, Operand, count), count, count};
}

Operands check_values(Checker *c, AstList list) {
    Operands values = new_operands(c, list.count);
    for (uint32_t i = 0; i < list.count; i++) {
        Operand *x = &values.items[i];
        check_raw(c, x, list.items[i]);
        if (list.count > 1 || x->mode != MODE_VALUE || x->type->kind != TYPE_TUPLE) {
            check_single(c, x);
            continue;
        }
        Objects results = x->type->fields;
        values = new_operands(c, results.count);
        for (uint32_t j = 0; j < results.count; j++) {
            Type *type = results.items[j]->type;
            Mode mode = type_is_valid(type_underlying(type)) ? MODE_VALUE : MODE_INVALID;
            values.items[j] = (Operand){.mode = mode, .expr = list.items[0], .type = type};
        }
    }
    return values;
}

void check_use(Checker *c, const Ast *node) {
    Operand x;
    if (node && !ast_is_blank(node))
        check_hinted(c, &x, node, type_basic(TYPE_INVALID));
}

void check_use_all(Checker *c, AstList list) {
    for (uint32_t i = 0; i < list.count; i++)
        check_use(c, list.items[i]);
}
