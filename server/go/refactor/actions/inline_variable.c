// Writes a local variable's initial value in place of one use, or of all from its declaration.
// The declaration goes with the last use.
#include "base/require.h"
#include "go/refactor/actions/table.h"
#include "go/refactor/certain.h"
#include "go/refactor/motion.h"

typedef struct Definition {
    const Local *local;
    const Ast *statement;
    AstList names; // that are declared together
    AstList values;
    const Ast *value; // NULL if there is no such variable
} Definition;

static Definition definition_at(const Draft *draft) {
    const Local *local = draft->node ? local_of(draft->locals, draft->node) : NULL;
    if (!local || local->object->kind != OBJECT_VAR || local->is_assigned || !local->uses.count)
        return (Definition){0};
    const Ast *parent = body_parent(draft->body, local->name);
    Definition found = {.local = local, .statement = parent};
    if (parent->kind == AST_ASSIGN) {
        found.names = parent->assign.left;
        found.values = parent->assign.right;
    } else if (parent->kind == AST_VALUE_SPEC) {
        found.names = parent->value_spec.names;
        found.values = parent->value_spec.values;
    }
    for (uint32_t i = 0; found.names.count == found.values.count && i < found.names.count; i++)
        if (found.names.items[i] == local->name)
            found.value = found.values.items[i];
    return found;
}

static const char *offer(const Draft *draft) {
    return definition_at(draft).value
               ? arena_printf(draft->arena, "Inline the variable %s", draft->node->name)
               : NULL;
}

// `takes_over` says that the use will be the first to evaluate the value.
static const char *obstacle(const Draft *draft, Definition from, const Ast *use, bool takes_over) {
    const Locals *locals = draft->locals;
    Name lost = locals_lost_name(locals, from.value, use->span.start);
    if (lost)
        return arena_printf(draft->arena, "%s means something else at the use", lost);
    unsigned deeds = deeds_of(locals, from.value);
    bool is_only = from.local->uses.count == 1;
    if ((deeds & (DEED_ACTS | DEED_CREATES)) && !is_only)
        return "its value would be made more than once";
    if ((deeds & (DEED_ACTS | DEED_CREATES | (takes_over ? DEED_PANICS : 0))) &&
        !motion_runs_once(locals, use, from.local->block))
        return "the use is not evaluated exactly once";
    Span others = from.statement->span;
    if (from.names.count > 1 &&
        (deeds_conflict(deeds, deeds_in(locals, (Span){others.start, from.value->span.start}) |
                                   deeds_in(locals, (Span){from.value->span.end, others.end}))))
        return "it would change places with the other values of its declaration";
    Nodes parts = locals_nodes_in(locals, from.value->span);
    for (uint32_t i = 0; i < parts.count; i++) {
        const Local *local = local_of(locals, parts.items[i]);
        if (local && local_is_assigned_in(locals, local,
                                          (Span){others.start, from.values.items[0]->span.start}))
            return arena_printf(draft->arena, "%s is assigned by the same statement",
                                local->object->name);
    }
    return motion_path_obstacle(locals, from.value, from.statement->span.end, use, !takes_over);
}

// An item with the comma on one side of it.
static Span item_span(AstList list, const Ast *item) {
    uint32_t index = 0;
    while (list.items[index] != item)
        index++;
    return index ? (Span){list.items[index - 1]->span.end, item->span.end}
                 : (Span){item->span.start, list.items[1]->span.start};
}

static void remove_definition(Draft *draft, Definition from) {
    const Ast *parent = body_parent(draft->body, from.statement);
    if (from.names.count > 1) {
        draft_replace(draft, item_span(from.names, from.local->name), "%s", "");
        draft_replace(draft, item_span(from.values, from.value), "%s", "");
    } else if (parent->kind == AST_FOR) {
        draft_replace(draft, from.statement->span, "%s", "");
    } else {
        bool is_whole = parent->kind == AST_VAR_DECL && parent->list.count == 1;
        body_remove(draft->body, &draft->here->edits, is_whole ? parent : from.statement);
    }
}

static const char *make(Draft *draft) {
    Definition from = definition_at(draft);
    REQUIRE(from.value);
    if (from.local->is_addressed)
        return "its address is taken";
    Nodes uses = draft->node == from.local->name ? from.local->uses : (Nodes){&draft->node, 1, 1};
    Speller *speller = &draft->here->speller;
    Type *own = expression_own_type(draft->locals, from.value);
    Type *type = from.local->object->type;
    for (uint32_t i = 0; i < uses.count; i++) {
        const char *problem =
            obstacle(draft, from, uses.items[i], i == 0 && uses.count == from.local->uses.count);
        if (problem)
            return problem;
        Phrase value = expression_phrase(draft->locals, speller, from.value);
        draft_replace(draft, uses.items[i]->span, "%s",
                      phrase_as_value(draft->locals, speller, value, own, type, uses.items[i]));
    }
    if (uses.count == from.local->uses.count)
        remove_definition(draft, from);
    return NULL;
}

const Refactoring inline_variable_refactoring = {ACTION_INLINE, "variable", offer, make};
