// Assignments, comparisons and shifts that cannot do what they seem to.
#include <inttypes.h>

#include "go/vet/analyzers.h"

static bool are_alike(const Pass *pass, const Ast *left, const Ast *right) {
    if (left->kind != right->kind)
        return false;
    if (left->kind == AST_NAME)
        return left->name == right->name;
    if (left->kind == AST_SELECTOR && left->pair.right->name != right->pair.right->name)
        return false;
    return vet_key(pass, left) == vet_key(pass, right);
}

// `m[k] = m[k]` adds the key.
static bool is_self_assignment(const Pass *pass, const Ast *left, const Ast *right) {
    if (!are_alike(pass, left, right) || vet_has_effects(pass, left))
        return false;
    const Ast *inner = ast_unparen(left);
    return inner->kind != AST_INDEX || fact_of(pass->checked, inner)->mode != MODE_MAP_INDEX;
}

// Takes the comma before it, or for those that no kept one precedes, the comma after it.
static void remove_item(Pass *pass, AstList list, uint32_t index, bool follows_kept) {
    Span own = list.items[index]->span;
    vet_replace(pass,
                follows_kept ? (Span){list.items[index - 1]->span.end, own.end}
                             : (Span){own.start, list.items[index + 1]->span.start},
                "");
}

void vet_assign(Pass *pass, const Ast *node) {
    AstList left = node->assign.left;
    AstList right = node->assign.right;
    if (node->op != OP_ASSIGN || left.count != right.count)
        return;
    uint32_t idle = 0;
    const Ast *first = NULL;
    for (uint32_t i = left.count; i-- > 0;) {
        if (is_self_assignment(pass, left.items[i], right.items[i])) {
            first = left.items[i];
            idle++;
        }
    }
    if (!first)
        return;
    vet_report(pass, node->span, "%s is assigned to itself", vet_spell(pass, first));
    const char *title = "Remove the assignment to itself";
    if (idle == left.count) {
        vet_offer_removal(pass, node, title);
        return;
    }
    vet_offer(pass, title);
    bool follows_kept = false;
    for (uint32_t i = 0; i < left.count; i++) {
        if (is_self_assignment(pass, left.items[i], right.items[i])) {
            remove_item(pass, left, i, follows_kept);
            remove_item(pass, right, i, follows_kept);
        } else {
            follows_kept = true;
        }
    }
}

static bool is_address_of(const Pass *pass, const Ast *address, const Ast *target) {
    if (vet_is_unary(address, OP_AND))
        return are_alike(pass, address->operand, target);
    return vet_is_unary(target, OP_MUL) && are_alike(pass, address, target->operand);
}

void vet_atomic(Pass *pass, const Ast *node) {
    AstList left = node->assign.left;
    if (left.count != node->assign.right.count || (node->op == OP_DEFINE && left.count == 1))
        return;
    for (uint32_t i = 0; i < left.count; i++) {
        const Ast *call = node->assign.right.items[i];
        if (vet_is_function(vet_callee(pass, call), "sync/atomic", NULL,
                            "AddInt32 AddInt64 AddUint32 AddUint64 AddUintptr") &&
            call->apply.arguments.count == 2 &&
            is_address_of(pass, call->apply.arguments.items[0], left.items[i]))
            vet_report(pass, left.items[i]->span,
                       "storing the sum in %s again is not atomic; %s has already stored it",
                       vet_spell(pass, left.items[i]), vet_spell(pass, call->apply.operand));
    }
}

// The operands of one `&&` or `||` since the last that may have had an effect. They are met from
// the right, so that of two the earlier is reported.
typedef struct Chain {
    Operator op;
    Map operands; // by their keys
    Map tests;    // those that compare with a constant, by the key of what they compare
} Chain;

// Of `x == 1` in a chain of `&&`, or of `x != 1` in one of `||`, the x.
static const Ast *tested_operand(const Pass *pass, const Ast *test, Operator chained) {
    if (test->kind != AST_BINARY || test->op != (chained == OP_AND_AND ? OP_EQUAL : OP_NOT_EQUAL))
        return NULL;
    if (vet_constant(pass, test->pair.right))
        return test->pair.left;
    return vet_constant(pass, test->pair.left) ? test->pair.right : NULL;
}

static void check_chained(Pass *pass, Chain *chain, const Ast *operand) {
    const void *key = vet_key(pass, operand);
    const char *op = operator_spelling(chain->op);
    if (map_get(&chain->operands, key))
        vet_report(pass, operand->span, "%s stands on both sides of %s", vet_spell(pass, operand),
                   op);
    map_put(&chain->operands, key, (void *)operand);

    const Ast *tested = tested_operand(pass, operand, chain->op);
    const Ast *other = tested ? map_get(&chain->tests, vet_key(pass, tested)) : NULL;
    if (other && vet_key(pass, other) != key)
        vet_report(pass, operand->span, "%s %s %s is always %s, unless the constants are equal",
                   vet_spell(pass, operand), op, vet_spell(pass, other),
                   chain->op == OP_AND_AND ? "false" : "true");
    else if (tested && !other)
        map_put(&chain->tests, vet_key(pass, tested), (void *)operand);
}

static void follow_chain(Pass *pass, Chain *chain, const Ast *node) {
    node = ast_unparen(node);
    for (; node->kind == AST_BINARY && node->op == chain->op; node = ast_unparen(node->pair.left))
        follow_chain(pass, chain, node->pair.right);
    if (vet_has_effects(pass, node))
        chain->operands = chain->tests = (Map){.arena = chain->tests.arena};
    else
        check_chained(pass, chain, node);
}

void vet_bools(Pass *pass, const Ast *node) {
    if (node->op != OP_AND_AND && node->op != OP_OR_OR)
        return;
    const Ast *outer = vet_parent(pass, node);
    while (outer->kind == AST_PAREN)
        outer = vet_parent(pass, outer);
    if (outer->kind == AST_BINARY && outer->op == node->op)
        return;
    Arena arena = {0};
    follow_chain(pass, &(Chain){node->op, {.arena = &arena}, {.arena = &arena}}, node);
    arena_free(&arena);
}

static bool is_nil(const Pass *pass, const Ast *node) {
    const Object *object = vet_object(pass, ast_unparen(node));
    return object && object->kind == OBJECT_NIL;
}

void vet_nilfunc(Pass *pass, const Ast *node) {
    if (node->op != OP_EQUAL && node->op != OP_NOT_EQUAL)
        return;
    const Ast *other = is_nil(pass, node->pair.left)    ? node->pair.right
                       : is_nil(pass, node->pair.right) ? node->pair.left
                                                        : NULL;
    const Object *function = other ? vet_denoted(pass, other) : NULL;
    if (function && function->kind == OBJECT_FUNC)
        vet_report(pass, node->span, "this is always %s: the function %s is never nil",
                   node->op == OP_EQUAL ? "false" : "true", function->name);
}

static bool is_never_chosen(const Pass *pass, const Ast *choice, const Ast *clause) {
    const Ast *tag = choice->switch_.tag;
    const Constant *wanted = tag ? vet_constant(pass, tag) : constant_from_bool(true);
    for (uint32_t i = 0; wanted && i < clause->case_.values.count; i++) {
        const Constant *value = vet_constant(pass, clause->case_.values.items[i]);
        if (!value || constant_kind(value) != constant_kind(wanted) ||
            constant_compare(value, OP_EQUAL, wanted))
            return false;
    }
    return wanted && clause->case_.values.count > 0;
}

// Code for another word size sits behind constant conditions.
static bool is_ruled_out(const Pass *pass, const Ast *node) {
    for (const Ast *parent; (parent = vet_parent(pass, node)); node = parent) {
        if (parent->kind == AST_SWITCH && node->kind == AST_CASE &&
            is_never_chosen(pass, parent, node))
            return true;
        const Constant *condition =
            parent->kind == AST_IF ? vet_constant(pass, parent->if_.condition) : NULL;
        if (condition &&
            node == (constant_bool(condition) ? parent->if_.otherwise : parent->if_.then))
            return true;
    }
    return false;
}

void vet_shift(Pass *pass, const Ast *node) {
    if (node->op != OP_SHIFT_LEFT && node->op != OP_SHIFT_RIGHT)
        return;
    bool is_binary = node->kind == AST_BINARY;
    const Ast *value = is_binary ? node->pair.left : node->assign.left.items[0];
    const Constant *count =
        vet_constant(pass, is_binary ? node->pair.right : node->assign.right.items[0]);
    int64_t places = 0;
    if (!count || vet_constant(pass, value) || !constant_int64(count, &places))
        return;
    int64_t bits = INT64_MAX;
    Terms terms = vet_terms(pass->run, vet_type(pass, value));
    for (uint32_t i = 0; i < terms.count; i++) {
        int64_t size = type_size(pass->decl->file->package->target, terms.items[i].type);
        if (size > 0 && !type_is_untyped(terms.items[i].type) && 8 * size < bits)
            bits = 8 * size;
    }
    if (places >= bits && !is_ruled_out(pass, node))
        vet_report(pass, node->span,
                   "a shift by %" PRId64 " leaves nothing of %s, which %s %d bits", places,
                   vet_spell(pass, value), terms.count > 1 ? "may have only" : "has", (int)bits);
}
