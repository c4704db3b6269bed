// `x := value`, used once in the next statement, becomes `value` at that use.
//
// Go orders little inside one statement, so the value may move there only if nothing else that the
// statement evaluates can tell, or be told, when it is computed.
#include "go/refactor/rewrite.h"

// What evaluating an expression may do.
typedef enum Effect {
    EFFECT_LOADS = 1 << 0, // reads what a call could change
    EFFECT_PANICS_ON_NIL = 1 << 1,
    EFFECT_PANICS = 1 << 2, // in any other way
    EFFECT_ACTS = 1 << 3,   // a call or a receive
} Effect;

typedef struct Survey {
    const Body *body;
    const Ast *use; // it and what encloses it are left out, as they come after the value anyway
    unsigned effects;
    bool takes_type_from_context;
} Survey;

static TypeKind kind_of(const Body *body, const Ast *node) {
    Type *type = fact_of(body->checked, node)->type;
    return type ? type_underlying(type)->kind : TYPE_INVALID;
}

static bool is_constant(const Body *body, const Ast *node) {
    return fact_of(body->checked, node)->mode == MODE_CONSTANT;
}

static unsigned effects_of_call(const Body *body, const Ast *call) {
    const Ast *callee = ast_unparen(call->apply.operand);
    const Fact *fact = fact_of(body->checked, callee);
    if (fact->mode == MODE_TYPE) {
        bool is_plain = type_is(fact->type, CLASS_NUMERIC | CLASS_BOOLEAN);
        return is_plain ? 0 : EFFECT_LOADS | EFFECT_PANICS;
    }
    if (fact->mode == MODE_BUILTIN && callee->kind == AST_NAME &&
        (fact->object->builtin == BUILTIN_LEN || fact->object->builtin == BUILTIN_CAP)) {
        TypeKind operand = kind_of(body, call->apply.arguments.items[0]);
        return operand == TYPE_MAP || operand == TYPE_CHAN ? EFFECT_LOADS : 0;
    }
    return EFFECT_ACTS;
}

static unsigned effects_of_binary(const Body *body, const Ast *node) {
    if (node->op == OP_EQUAL || node->op == OP_NOT_EQUAL) {
        TypeKind left = kind_of(body, node->pair.left);
        TypeKind right = kind_of(body, node->pair.right);
        bool may_hold_interface = left == TYPE_INTERFACE || right == TYPE_INTERFACE ||
                                  left == TYPE_STRUCT || left == TYPE_ARRAY;
        return may_hold_interface ? EFFECT_PANICS : 0;
    }
    bool has_bad_operands = node->op == OP_DIV || node->op == OP_REM || node->op == OP_SHIFT_LEFT ||
                            node->op == OP_SHIFT_RIGHT;
    return has_bad_operands && !is_constant(body, node->pair.right) ? EFFECT_PANICS : 0;
}

static unsigned own_effects(const Body *body, const Ast *node) {
    const Fact *fact = fact_of(body->checked, node);
    switch (node->kind) {
    case AST_NAME: {
        const Object *variable = body_variable(body, node);
        if (variable) {
            return body_accesses(body, variable, body->function->span, ACCESS_SHARE) ? EFFECT_LOADS
                                                                                     : 0;
        }
        return fact->object && fact->object->kind == OBJECT_VAR && fact->object->is_global
                   ? EFFECT_LOADS
                   : 0;
    }
    case AST_SELECTOR: {
        TypeKind operand = kind_of(body, node->pair.left);
        bool is_indirect =
            fact->selection && (fact->selection->member.is_indirect || operand == TYPE_POINTER ||
                                operand == TYPE_INTERFACE);
        return is_indirect ? EFFECT_LOADS | EFFECT_PANICS_ON_NIL : 0;
    }
    case AST_INDEX:
    case AST_SLICE:
    case AST_ASSERT:
    case AST_KEY_VALUE:
        return EFFECT_LOADS | EFFECT_PANICS;
    case AST_UNARY:
        if (node->op == OP_RECEIVE)
            return EFFECT_ACTS;
        return node->op == OP_MUL ? EFFECT_LOADS | EFFECT_PANICS_ON_NIL : 0;
    case AST_BINARY:
        return effects_of_binary(body, node);
    case AST_CALL:
        return effects_of_call(body, node);
    default:
        return 0;
    }
}

static void survey_node(void *context, const Ast *node) {
    Survey *survey = context;
    const Body *body = survey->body;
    if (node->kind == AST_FUNC_LITERAL || is_constant(body, node) ||
        fact_of(body->checked, node)->mode == MODE_TYPE)
        return;
    if (!survey->use || !span_holds(node->span, survey->use->span.start))
        survey->effects |= own_effects(body, node);
    if (node->kind == AST_BINARY && (node->op == OP_SHIFT_LEFT || node->op == OP_SHIFT_RIGHT))
        survey->takes_type_from_context |= is_constant(body, node->pair.left);
    ast_each_child(node, survey_node, survey);
}

static bool interferes(unsigned one, unsigned other) {
    return ((one & EFFECT_ACTS) && other != 0) ||
           ((one & EFFECT_PANICS) && (other & (EFFECT_PANICS | EFFECT_PANICS_ON_NIL)));
}

// The part of a statement that is evaluated first, once and in its scope; NULL if there is none.
static const Ast *head_of(const Ast *statement) {
    switch (statement->kind) {
    case AST_IF:
        return statement->if_.init ? NULL : statement->if_.condition;
    case AST_SWITCH:
        return statement->switch_.init ? NULL : statement->switch_.tag;
    case AST_RETURN:
    case AST_ASSIGN:
    case AST_INC_DEC:
    case AST_SEND:
    case AST_CALL:
        return statement;
    default:
        return NULL;
    }
}

static bool is_always_evaluated(const Body *body, const Ast *use, const Ast *head) {
    for (const Ast *node = use; node != head; node = body_parent(body, node)) {
        const Ast *parent = body_parent(body, node);
        bool is_lazy = parent->kind == AST_BINARY && parent->pair.right == node &&
                       (parent->op == OP_AND_AND || parent->op == OP_OR_OR);
        if (is_lazy || is_constant(body, parent))
            return false;
    }
    return true;
}

static const Ast *only_use(const Body *body, const Ast *definition) {
    const Object *variable = body_variable(body, definition);
    const Ast *use = NULL;
    for (uint32_t i = 0; variable && i < body->nodes.count; i++) {
        const Ast *node = body->nodes.items[i];
        if (node != definition && body_variable(body, node) == variable) {
            if (use)
                return NULL;
            use = node;
        }
    }
    return use;
}

static bool can_move(const Body *body, const Ast *value, const Ast *use, const Ast *head) {
    if (!head || !span_holds(head->span, use->span.start) || is_constant(body, value) ||
        kind_of(body, value) == TYPE_ARRAY || body_access(body, use) != ACCESS_READ ||
        !is_always_evaluated(body, use, head))
        return false;
    Survey moved = {.body = body};
    Survey rest = {.body = body, .use = use};
    survey_node(&moved, value);
    survey_node(&rest, head);
    // Each of several assignments may panic or store before an operand of a later one is read.
    if (head->kind == AST_ASSIGN && head->assign.left.count > 1)
        rest.effects |= EFFECT_ACTS;
    return !moved.takes_type_from_context && !interferes(moved.effects, rest.effects) &&
           !interferes(rest.effects, moved.effects);
}

static int precedence(Operator op) {
    static const Operator loosest_of_level[] = {OP_OR_OR, OP_AND_AND, OP_EQUAL, OP_ADD, OP_MUL};
    int level = 0;
    for (size_t i = 0; i < COUNT_OF(loosest_of_level); i++)
        level += op >= loosest_of_level[i];
    return level;
}

static bool needs_parentheses(const Ast *value, const Ast *use, const Ast *parent) {
    if (value->kind != AST_BINARY && value->kind != AST_UNARY)
        return false;
    if (parent->kind == AST_BINARY && value->kind == AST_BINARY) {
        bool continues_chain = value->op == parent->op && parent->pair.left == use;
        return precedence(value->op) <= precedence(parent->op) && !continues_chain;
    }
    if (parent->kind == AST_BINARY)
        return parent->anchor + 2 >= use->span.start && parent->pair.right == use; // `a- -b`
    bool is_postfix = parent->kind == AST_SELECTOR || parent->kind == AST_INDEX ||
                      parent->kind == AST_SLICE || parent->kind == AST_ASSERT ||
                      parent->kind == AST_CALL;
    return parent->kind == AST_UNARY || (is_postfix && parent->span.start == use->span.start);
}

static void consider(const Body *body, const Ast *statement, const Ast *next, Rewrites *rewrites) {
    if (statement->kind != AST_ASSIGN || statement->op != OP_DEFINE ||
        statement->assign.left.count != 1)
        return;
    const Ast *name = statement->assign.left.items[0];
    const Ast *value = statement->assign.right.items[0];
    const Ast *use = only_use(body, name);
    if (!use || !can_move(body, value, use, head_of(next)) ||
        body_has_comment(body, (Span){statement->span.start, value->span.start}))
        return;
    Text text = go_decl_text(body->decl, value->span);
    bool is_wrapped = needs_parentheses(value, use, body_parent(body, use));
    Rewrite rewrite = {arena_printf(body->arena, "Drop the temporary %s", name->name),
                       .kind = ACTION_INLINE};
    body_remove(body, &rewrite.edits, statement);
    body_replace(body, &rewrite.edits, use->span,
                 arena_printf(body->arena, is_wrapped ? "(%.*s)" : "%.*s", TEXT_FORMAT(text)));
    arena_push(body->arena, rewrites, rewrite);
}

void rewrite_temporaries(const Body *body, Rewrites *rewrites) {
    for (uint32_t i = 0; i < body->nodes.count; i++) {
        const Ast *node = body->nodes.items[i];
        AstList statements = body_statements(node);
        for (uint32_t j = 1; j < statements.count && !body_enclosing(body, node, AST_FUNC_LITERAL);
             j++)
            consider(body, statements.items[j - 1], statements.items[j], rewrites);
    }
}
