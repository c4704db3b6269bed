// Negates the condition of an `if`, and swaps its two blocks.
#include "go/refactor/actions/table.h"

static const Ast *if_at(const Draft *draft) {
    const Ast *statement = draft_enclosing(draft, AST_IF);
    if (!statement || !statement->if_.otherwise || statement->if_.otherwise->kind != AST_BLOCK)
        return NULL;
    bool is_at_else = span_covers(
        (Span){statement->if_.then->span.end - 1, statement->if_.otherwise->span.start + 1},
        draft->selection);
    return is_at_else || draft->selection.start <= statement->if_.then->span.start ? statement
                                                                                   : NULL;
}

static const char *offer(const Draft *draft) {
    return if_at(draft) ? "Invert the condition" : NULL;
}

// With a NaN, `a < b` and `a >= b` are both false.
static bool is_totally_ordered(const Draft *draft, const Ast *operand) {
    Type *type = locals_fact(draft->locals, operand)->type;
    return type && type_is(type, CLASS_INTEGER | CLASS_STRING);
}

static Operator opposite(const Draft *draft, const Ast *node) {
    static const Operator opposites[] = {
        [OP_OR_OR] = OP_AND_AND,      [OP_AND_AND] = OP_OR_OR,      [OP_EQUAL] = OP_NOT_EQUAL,
        [OP_NOT_EQUAL] = OP_EQUAL,    [OP_LESS] = OP_GREATER_EQUAL, [OP_LESS_EQUAL] = OP_GREATER,
        [OP_GREATER] = OP_LESS_EQUAL, [OP_GREATER_EQUAL] = OP_LESS,
    };
    if (node->kind != AST_BINARY || node->op > OP_GREATER_EQUAL ||
        (node->op >= OP_LESS && !(is_totally_ordered(draft, node->pair.left) &&
                                  is_totally_ordered(draft, node->pair.right))))
        return OP_NONE;
    return opposites[node->op];
}

static void enclose(Draft *draft, const Ast *node, const char *opening) {
    draft_insert(draft, node->span.start, "%s", opening);
    draft_insert(draft, node->span.end, ")");
}

static void negate(Draft *draft, const Ast *node) {
    Operator op = opposite(draft, node);
    if (node->kind == AST_UNARY && node->op == OP_NOT) {
        draft_replace(draft, (Span){node->span.start, node->span.start + 1}, "%s", "");
    } else if (node->kind == AST_PAREN) {
        negate(draft, node->operand);
    } else if (op) {
        uint32_t size = (uint32_t)strlen(operator_spelling(node->op));
        draft_replace(draft, (Span){node->anchor, node->anchor + size}, "%s",
                      operator_spelling(op));
        const Ast *parent = body_parent(draft->body, node);
        if (op == OP_OR_OR && parent->kind == AST_BINARY && parent->op == OP_OR_OR)
            enclose(draft, node, "(");
        if (op <= OP_AND_AND) {
            negate(draft, node->pair.left);
            negate(draft, node->pair.right);
        }
    } else if (node->kind == AST_BINARY) {
        enclose(draft, node, "!(");
    } else {
        draft_insert(draft, node->span.start, "!");
    }
}

static const char *make(Draft *draft) {
    const Ast *statement = if_at(draft);
    Span then = statement->if_.then->span;
    Span otherwise = statement->if_.otherwise->span;
    negate(draft, statement->if_.condition);
    draft_replace(draft, then, "%s", draft_text(draft, otherwise));
    draft_replace(draft, otherwise, "%s", draft_text(draft, then));
    return NULL;
}

const Refactoring invert_if_refactoring = {ACTION_REWRITE, "invertIf", offer, make};
