#include "go/refactor/loop.h"

bool is_loop(const Ast *node) {
    return node->kind == AST_FOR || node->kind == AST_RANGE;
}

const Ast *loop_block(const Ast *loop) {
    return loop->kind == AST_FOR ? loop->for_.body : loop->range.body;
}

const Ast *loop_around(const Body *body, const Ast *node) {
    do {
        node = body_parent(body, node);
    } while (node && !is_loop(node) && node->kind != AST_FUNC_LITERAL);
    return node && is_loop(node) ? node : NULL;
}

const Ast *loop_statement(const Body *body, const Ast *loop) {
    while (body_parent(body, loop)->kind == AST_LABELED)
        loop = body_parent(body, loop);
    return loop;
}

// The statement that a `break` or `continue` is about; NULL if its label is not found.
static const Ast *target_of(const Body *body, const Ast *branch) {
    for (const Ast *node = branch; node; node = body_parent(body, node)) {
        bool is_choice =
            node->kind == AST_SWITCH || node->kind == AST_TYPE_SWITCH || node->kind == AST_SELECT;
        if (!branch->operand && (is_loop(node) || (is_choice && branch->kind == AST_BREAK)))
            return node;
        if (branch->operand && node->kind == AST_LABELED &&
            node->pair.left->name == branch->operand->name)
            return node->pair.right;
    }
    return NULL;
}

static unsigned exit_of_branch(const Body *body, const Ast *loop, const Ast *branch) {
    const Ast *target = target_of(body, branch);
    if (target == loop)
        return branch->kind == AST_BREAK ? EXIT_BREAKS : EXIT_CONTINUES;
    return target && span_holds(loop->span, target->span.start) ? 0 : EXIT_JUMPS;
}

static unsigned exit_of_return(const Body *body, const Ast *statement) {
    if (statement->list.count == 0)
        return EXIT_RETURNS | EXIT_RETURNS_BARE;
    const Ast *last = statement->list.items[statement->list.count - 1];
    Type *type = fact_of(body->checked, last)->type;
    bool is_nil = last->kind == AST_NAME && last->name == name_of("nil");
    return type && !is_nil && type->kind != TYPE_TUPLE && type_implements(type, type_error(), NULL)
               ? EXIT_FAILS
               : EXIT_RETURNS;
}

static unsigned exit_of(const Body *body, const Ast *loop, const Ast *node) {
    if (node->kind == AST_BREAK || node->kind == AST_CONTINUE)
        return exit_of_branch(body, loop, node);
    if (node->kind == AST_RETURN)
        return exit_of_return(body, node);
    if (node->kind == AST_GOTO)
        return EXIT_JUMPS;
    return body_calls_builtin(body, node, BUILTIN_PANIC) ? EXIT_FAILS : 0;
}

unsigned loop_exits(const Body *body, const Ast *loop) {
    const Ast *literal = body_enclosing(body, loop, AST_FUNC_LITERAL);
    unsigned exits = 0;
    for (uint32_t i = 0; i < body->nodes.count; i++) {
        const Ast *node = body->nodes.items[i];
        unsigned exit = span_holds(loop->span, node->span.start) ? exit_of(body, loop, node) : 0;
        if (exit && body_enclosing(body, node, AST_FUNC_LITERAL) == literal)
            exits |= exit;
    }
    return exits;
}

// The name that `a.b.c` starts with; NULL for any other kind of expression.
static const Ast *root_of(const Ast *node) {
    while (node->kind == AST_SELECTOR || node->kind == AST_PAREN)
        node = node->kind == AST_PAREN ? node->operand : node->pair.left;
    return node->kind == AST_NAME ? node : NULL;
}

static const char *text_in(const Body *body, const char *before, const Ast *node,
                           const char *after) {
    Text text = go_decl_text(body->decl, node->span);
    return arena_printf(body->arena, "%s%.*s%s", before, TEXT_FORMAT(text), after);
}

static bool bound_by_length(const Body *body, const Ast *operand, Bound *bound) {
    Type *type = type_core(fact_of(body->checked, operand)->type);
    const Ast *root = root_of(operand);
    if (!root || !type || !body_name_is_free(body, "len"))
        return false;
    *bound =
        (Bound){text_in(body, "len(", operand, ")"), body_variable(body, root), .is_length = true};
    if (type->kind == TYPE_POINTER)
        type = type_underlying(type->element);
    if (type->kind == TYPE_ARRAY) {
        bound->is_constant = true;
        bound->constant = type->length;
    }
    return type->kind == TYPE_SLICE || type->kind == TYPE_ARRAY || type->kind == TYPE_MAP ||
           type_is(type, CLASS_STRING);
}

static bool bound_by_count(const Body *body, const Ast *count, Bound *bound) {
    if (body_calls_builtin(body, count, BUILTIN_LEN))
        return bound_by_length(body, count->apply.arguments.items[0], bound);
    const Fact *fact = fact_of(body->checked, count);
    const Ast *root = root_of(count);
    *bound = (Bound){text_in(body, "", count, ""), .root = root ? body_variable(body, root) : NULL};
    bound->is_constant = fact->mode == MODE_CONSTANT;
    if (!type_is(fact->type, CLASS_INTEGER) || (!root && count->kind != AST_LITERAL))
        return false;
    return !bound->is_constant || constant_int64(fact->constant, &bound->constant);
}

static bool is_zero(const Body *body, const Ast *node) {
    const Fact *fact = fact_of(body->checked, node);
    return fact->mode == MODE_CONSTANT && type_is(fact->type, CLASS_INTEGER) &&
           constant_sign(fact->constant) == 0;
}

// The n of `for i := 0; i < n; i++`, where nothing else changes i; else NULL.
static const Ast *limit_of(const Body *body, const Ast *loop) {
    const Ast *init = loop->for_.init;
    const Ast *test = loop->for_.condition;
    const Ast *post = loop->for_.post;
    if (!init || !test || !post || init->kind != AST_ASSIGN || init->op != OP_DEFINE ||
        init->assign.left.count != 1 || test->kind != AST_BINARY || test->op != OP_LESS ||
        post->kind != AST_INC_DEC || post->op != OP_ADD)
        return NULL;
    const Object *counter = body_variable(body, init->assign.left.items[0]);
    bool counts = counter && is_zero(body, init->assign.right.items[0]) &&
                  body_variable(body, test->pair.left) == counter &&
                  body_variable(body, post->operand) == counter &&
                  !body_accesses(body, counter, test->pair.right->span, ACCESS_READ) &&
                  !body_accesses(body, counter, loop->for_.body->span, ACCESS_WRITE);
    return counts ? test->pair.right : NULL;
}

bool loop_bound(const Body *body, const Ast *loop, Bound *bound) {
    if (loop->kind == AST_FOR) {
        const Ast *limit = limit_of(body, loop);
        return limit && bound_by_count(body, limit, bound) &&
               !(bound->root && body_accesses(body, bound->root, loop->span, ACCESS_WRITE));
    }
    const Ast *operand = loop->range.operand;
    Type *type = fact_of(body->checked, operand)->type;
    if (type_is(type, CLASS_INTEGER))
        return bound_by_count(body, operand, bound);
    bool is_bounded = bound_by_length(body, operand, bound);
    bound->is_upper_bound = type_is(type, CLASS_STRING); // it goes by runes
    return is_bounded;
}
