#include "go/refactor/rewrites.h"

#include "base/map.h"
#include "go/load/workspace.h"
#include "go/refactor/field_order.h"
#include "go/results/line_costs.h"
#include "ide/cost_bar.h"

enum {
    CANDIDATE_LIMIT = 16,
    CALL_COST = 59, // of one that is not inlined, without arguments
    // The analyses of a body take quadratic time.
    INLINING_NODE_LIMIT = 1500,
    NODE_LIMIT = 20000,
};

static void add_for_inlining(const Body *body, Rewrites *rewrites) {
    Decision decision;
    const Verdict *verdict = &decision.verdict;
    if (go_decl_tree(body->decl)->node_count > INLINING_NODE_LIMIT ||
        object_type(body->checked->function)->func.type_params.count > 0 ||
        !decision_of_function(body->arena, body->decl, &decision) ||
        verdict->inlinability != INLINABILITY_NO)
        return;
    Rewrites found = {0};
    LineCosts lines = line_costs_of(body->arena, &decision);
    int excess = line_costs_sum(lines) - verdict->budget;
    if (verdict->has_cost || body_contains(body, body->function->span, AST_DEFER))
        rewrite_slow_paths(body, lines, CALL_COST + excess, &found);
    if (verdict_is_near_miss(verdict)) {
        rewrite_results(body, &found);
        rewrite_temporaries(body, &found);
    }
    for (uint32_t i = 0; i < found.count && i < CANDIDATE_LIMIT; i++) {
        Rewrite rewrite = found.items[i];
        rewrite.goal = GOAL_INLINING;
        rewrite.decl = body->decl;
        rewrite.offset = decision.name_span.start;
        arena_push(body->arena, rewrites, rewrite);
    }
}

// The declared type that `&T{}` or `new(T)` allocates, or NULL.
static Object *allocated_by(const Body *body, const Ast *node) {
    bool allocates =
        body_calls_builtin(body, node, BUILTIN_NEW) ||
        (node->kind == AST_UNARY && node->op == OP_AND && node->operand->kind == AST_COMPOSITE);
    const Type *pointer = allocates ? fact_of(body->checked, node)->type : NULL;
    return pointer && pointer->kind == TYPE_POINTER && pointer->element->kind == TYPE_NAMED
               ? pointer->element->named.object
               : NULL;
}

static void add_for_allocated_types(const Body *body, Span span, Rewrites *rewrites) {
    Map seen = {.arena = body->arena};
    for (uint32_t i = 0; i < body->nodes.count; i++) {
        const Ast *node = body->nodes.items[i];
        Object *type = spans_touch(span, node->span) ? allocated_by(body, node) : NULL;
        if (type && type->package && !map_get(&seen, type) &&
            (type->package == body->decl->file->package || package_is_editable(type->package))) {
            map_put(&seen, type, type);
            rewrite_fields(body->arena, type, rewrites);
        }
    }
}

static void add_for_types(Arena *arena, GoDecl *decl, Span span, Rewrites *rewrites) {
    const Ast *root = go_decl_tree(decl)->root;
    Objects types = decl_objects(decl);
    if (root->kind != AST_TYPE_DECL || root->list.count != types.count)
        return;
    for (uint32_t i = 0; i < types.count; i++)
        if (types.items[i] && (types.count == 1 || spans_touch(span, root->list.items[i]->span)))
            rewrite_fields(arena, types.items[i], rewrites);
}

Rewrites rewrites_at(Arena *arena, GoDecl *decl, Span span) {
    uint32_t base = decl->span.start;
    span = (Span){span.start > base ? span.start - base : 0, span.end > base ? span.end - base : 0};
    Rewrites rewrites = {0};
    Body body;
    if (decl->kind == DECL_TYPE) {
        add_for_types(arena, decl, span, &rewrites);
    } else if (decl->kind == DECL_FUNC && go_decl_tree(decl)->node_count <= NODE_LIMIT &&
               body_index(arena, decl, &body)) {
        span = span.start < decl->body_start ? body.function->span : span;
        add_for_inlining(&body, &rewrites);
        rewrite_presizing(&body, span, &rewrites);
        rewrite_concatenations(&body, span, &rewrites);
        rewrite_bounds(&body, span, &rewrites);
        add_for_allocated_types(&body, span, &rewrites);
    }
    return rewrites;
}

bool rewrite_is_safe(const Rewrite *rewrite, Request *request) {
    return rewrite->goal != GOAL_FIELD_ORDER || !field_order_matters(rewrite->type, request);
}
