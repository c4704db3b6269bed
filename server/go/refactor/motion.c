#include "go/refactor/motion.h"

#include "go/refactor/certain.h"
#include "go/refactor/loop.h"

static bool is_else_if(const Locals *locals, const Ast *node) {
    const Ast *parent = locals_parent(locals, node);
    return node->kind == AST_IF && parent->kind == AST_IF;
}

const Ast *motion_anchor(const Locals *locals, const Ast *node) {
    const Ast *statement = statement_around(&locals->body, node);
    for (; statement && node != statement; node = locals_parent(locals, node))
        if (is_else_if(locals, node))
            return node;
    return statement;
}

static bool evaluates_once(const Locals *locals, const Ast *parent, const Ast *child) {
    switch (parent->kind) {
    case AST_FOR:
        return child == parent->for_.init;
    case AST_RANGE:
        return child == parent->range.operand;
    case AST_LABELED:
        return !locals->has_goto;
    case AST_CASE:
        return child->span.start > parent->case_.colon;
    default:
        return is_always_evaluated(&locals->body, child, parent);
    }
}

bool motion_runs_once(const Locals *locals, const Ast *node, const Ast *outer) {
    for (const Ast *parent; node != outer; node = parent)
        if (!(parent = locals_parent(locals, node)) || !evaluates_once(locals, parent, node))
            return false;
    return true;
}

// Whether the children of a node are evaluated together, as those of an expression are.
static bool joins_operands(const Ast *node) {
    if (node->kind == AST_BINARY)
        return node->op != OP_AND_AND && node->op != OP_OR_OR;
    return (node->kind < AST_BLOCK && node->kind != AST_FUNC_LITERAL) || node->kind == AST_ASSIGN ||
           node->kind == AST_SEND || node->kind == AST_RETURN || node->kind == AST_VALUE_SPEC;
}

bool motion_precedes_call(const Locals *locals, const Ast *node) {
    const Ast *whole = node;
    for (const Ast *parent; (parent = locals_parent(locals, whole)) && joins_operands(parent);) {
        whole = parent;
        if (own_deeds(locals, parent) & DEED_ACTS)
            break;
    }
    return deeds_in(locals, (Span){node->span.end, whole->span.end}) & DEED_MEDDLES;
}

static bool is_plain_read(const Ast *node) {
    return node->kind != AST_CALL && node->kind != AST_SLICE && node->kind != AST_ASSERT &&
           node->kind != AST_BINARY && node->kind != AST_COMPOSITE;
}

// Of the operands that stand before a node in its simple statement, those that also run before it.
// Stores follow all operands, and so do plain reads. Moves `*start` up to where they begin.
static unsigned deeds_of_earlier_operands(const Locals *locals, const Ast *node, uint32_t *start) {
    const Ast *whole = node;
    for (const Ast *parent; (parent = locals_parent(locals, whole)) &&
                            (joins_operands(parent) || parent->kind == AST_BINARY);)
        whole = parent;
    *start = whole->span.start > *start ? whole->span.start : *start;
    Span before = {*start, node->span.start};
    unsigned deeds = deeds_in(locals, before) & ~(unsigned)DEED_STORES;
    Nodes nodes = locals_nodes_in(locals, before);
    for (uint32_t i = 0; i < nodes.count; i++)
        if (!is_plain_read(nodes.items[i]) && deeds_of(locals, nodes.items[i]))
            return deeds;
    return deeds & (DEED_ACTS | DEED_MEDDLES);
}

// The code that may run between two evaluations.
typedef struct Way {
    Span span;
    unsigned deeds;  // apart from those of the span
    bool is_endless; // it enters a function literal, which may run at any later time
} Way;

static bool is_entered_after(const Ast *node, uint32_t start) {
    return node->span.start >= start ||
           (node->kind == AST_FOR && start <= node->for_.body->span.start);
}

static bool has_label_in(const Locals *locals, Span span) {
    for (uint32_t i = 0; i < locals->body.nodes.count; i++) {
        const Ast *node = locals->body.nodes.items[i];
        if (node->kind == AST_LABELED &&
            spans_touch(span, (Span){node->span.start, node->span.start}))
            return true;
    }
    return false;
}

static Way way_to(const Locals *locals, uint32_t start, const Ast *place) {
    Way way = {.span = {start, start}};
    way.deeds = deeds_of_earlier_operands(locals, place, &way.span.end);
    for (const Ast *inner = place, *outer;
         (outer = locals_parent(locals, inner)) && is_entered_after(outer, start); inner = outer) {
        way.is_endless |= outer->kind == AST_FUNC_LITERAL;
        if ((is_loop(outer) || outer->kind == AST_SELECT) && !evaluates_once(locals, outer, inner))
            way.span.end = outer->span.end;
    }
    if (way.is_endless)
        way.deeds |= DEED_ACTS | DEED_MEDDLES;
    if (locals->has_goto && has_label_in(locals, (Span){start, place->span.start}))
        way.span.end = locals->body.function->span.end;
    return way;
}

// A variable of the expression that may be assigned on the way, or NULL.
static Name assigned_name(const Locals *locals, const Ast *expression, Way way) {
    Nodes nodes = locals_nodes_in(locals, expression->span);
    for (uint32_t i = 0; i < nodes.count; i++) {
        const Local *local = local_of(locals, nodes.items[i]);
        if (local && !span_covers(expression->span, local->name->span) &&
            (way.is_endless ? local->is_assigned : local_is_assigned_in(locals, local, way.span)))
            return nodes.items[i]->name;
    }
    return NULL;
}

const char *motion_path_obstacle(const Locals *locals, const Ast *expression, uint32_t start,
                                 const Ast *place, bool is_repeat) {
    Way way = way_to(locals, start, place);
    Name assigned = assigned_name(locals, expression, way);
    if (assigned)
        return arena_printf(locals->body.arena, "%s may be assigned in between", assigned);
    unsigned deeds = deeds_of(locals, expression) & ~(is_repeat ? (unsigned)DEED_PANICS : 0);
    if (deeds_conflict(deeds, way.deeds | deeds_in(locals, way.span)) ||
        ((deeds & DEED_READS) && motion_precedes_call(locals, place)))
        return "it would change places with code that may affect it, or be affected";
    return NULL;
}

static bool is_repeated(const Locals *locals, const Ast *node, const Ast *anchor) {
    for (const Ast *parent; node != anchor; node = parent) {
        parent = locals_parent(locals, node);
        if ((is_loop(parent) || parent->kind == AST_LABELED || parent->kind == AST_FUNC_LITERAL) &&
            !evaluates_once(locals, parent, node))
            return true;
    }
    return false;
}

const char *motion_hoist_obstacle(const Locals *locals, const Ast *expression, const Ast *anchor) {
    Name lost = locals_lost_name(locals, expression, anchor->span.start);
    if (lost)
        return arena_printf(locals->body.arena, "%s is declared in the same statement", lost);
    unsigned deeds = deeds_of(locals, expression);
    if ((deeds & (DEED_ACTS | DEED_CREATES)) && is_repeated(locals, expression, anchor))
        return "it is evaluated again and again, and would be only once";
    if ((deeds & (DEED_ACTS | DEED_PANICS)) && !motion_runs_once(locals, expression, anchor))
        return "it is not always evaluated, and may panic or have an effect";
    return motion_path_obstacle(locals, expression, anchor->span.start, expression, false);
}

void motion_insert(const Locals *locals, TextEdits *edits, const Ast *anchor,
                   const char *statements) {
    const Body *body = &locals->body;
    if (!is_else_if(locals, anchor)) {
        body_insert_before(body, edits, anchor, statements);
        return;
    }
    body_replace(body, edits, (Span){anchor->span.start, anchor->span.start},
                 arena_printf(body->arena, "{\n%s\n", statements));
    body_replace(body, edits, (Span){anchor->span.end, anchor->span.end}, "\n}");
}
