#include "go/refactor/actions/region.h"

#include "go/refactor/deeds.h"
#include "go/refactor/loop.h"
#include "go/types/flow.h"

bool region_is_part(const Region *region) {
    return region->block->kind >= AST_IF && region->block->kind <= AST_TYPE_SWITCH;
}

// Takes the selection as a region if it is just an `else if`, or a header's assignment or the like.
static bool select_part(const Draft *draft, Region *region) {
    const Ast *node = draft->node;
    bool is_simple = node->kind >= AST_SEND && node->kind <= AST_ASSIGN;
    if (!(is_simple || node->kind == AST_IF) || !span_covers(draft->selection, node->span))
        return false;
    region->block = body_parent(draft->body, node);
    if (!region_is_part(region))
        return false;
    region->statements = (AstList){arena_new(draft->arena, Ast *), 1};
    region->statements.items[0] = (Ast *)node;
    region->span = node->span;
    return true;
}

Region region_selected(const Draft *draft) {
    Region region = {.locals = draft->locals, .lifting.draft = draft};
    Span selection = draft->selection;
    const Ast *block = draft->node;
    if (!block || selection.start == selection.end || select_part(draft, &region))
        return region;
    while (block && !body_statements(block).count)
        block = body_parent(draft->body, block);
    AstList all = block ? body_statements(block) : (AstList){0};
    for (uint32_t i = 0; i < all.count; i++) {
        if (all.items[i]->span.end <= selection.start || all.items[i]->span.start >= selection.end)
            continue;
        region.statements.items = region.statements.count ? region.statements.items : all.items + i;
        region.statements.count++;
    }
    if (!region.statements.count)
        return region;
    region.block = block;
    region.span =
        (Span){region.statements.items[0]->span.start, array_last(&region.statements)->span.end};
    const Ast *first = region.statements.items[0];
    while (first->kind == AST_LABELED && first->pair.right)
        first = first->pair.right;
    if (region.statements.count == 1 && !span_covers(selection, first->span))
        region.statements.count = 0;
    return region;
}

static const Ast *function_of(const Region *region) {
    return locals_function_around(region->locals, region->statements.items[0]);
}

static bool holds(const Region *region, const Ast *node) {
    return span_covers(region->span, node->span);
}

static bool leaves(const Region *region, const Ast *node) {
    if (node->kind == AST_RETURN)
        return true;
    if (node->kind != AST_BREAK && node->kind != AST_CONTINUE && node->kind != AST_GOTO)
        return false;
    if (node->operand) {
        const Object *label = locals_fact(region->locals, node->operand)->object;
        return !label || !span_holds(region->span, label->place.offset);
    }
    for (const Ast *outer = node; holds(region, outer);
         outer = locals_parent(region->locals, outer))
        if (is_loop(outer) ||
            (node->kind == AST_BREAK && outer->kind >= AST_SWITCH && outer->kind <= AST_SELECT))
            return false;
    return true;
}

static bool has_named_results(const Region *region) {
    Objects results = region->signature->func.results;
    return results.count && results.items[0]->name;
}

static const char *obstacle_in(const Region *region, const Ast *node) {
    const Locals *locals = region->locals;
    if (node->kind == AST_FALLTHROUGH && locals_parent(locals, node) == region->block)
        return "fallthrough cannot leave a function";
    return frame_dependence(locals, node);
}

static const char *find_exits(Region *region) {
    Nodes nodes = locals_nodes_in(region->locals, region->span);
    for (uint32_t i = 0; i < nodes.count; i++) {
        const Ast *node = nodes.items[i];
        if ((node->kind != AST_CALL && node->kind < AST_BLOCK) ||
            locals_function_around(region->locals, node) != function_of(region))
            continue;
        const char *problem = obstacle_in(region, node);
        if (problem)
            return problem;
        region->defers |= node->kind == AST_DEFER;
        if (leaves(region, node))
            arena_push(region->locals->body.arena, &region->exits, node);
    }
    return NULL;
}

Crossing *region_input(const Region *region, const Object *variable) {
    for (uint32_t i = 0; i < region->inputs.count; i++)
        if (region->inputs.items[i]->local->object == variable)
            return region->inputs.items[i];
    return NULL;
}

static bool is_result(const Region *region, const Local *local) {
    Objects results = region->signature->func.results;
    for (uint32_t i = 0; i < results.count; i++)
        if (results.items[i] == local->object)
            return true;
    return false;
}

// Whether the region assigns it, takes its address or captures it.
static bool is_held_or_changed(const Region *region, const Local *local) {
    for (uint32_t i = 0; i < local->uses.count; i++) {
        const Ast *use = local->uses.items[i];
        if (holds(region, use) &&
            (body_storage_access(&region->locals->body, use) != ACCESS_READ ||
             locals_function_around(region->locals, use) != function_of(region)))
            return true;
    }
    return false;
}

static bool needs_pointer(const Region *region, const Local *local) {
    const Locals *locals = region->locals;
    // After a panic that is recovered, the function returns what its results hold.
    if (is_result(region, local) && local_is_assigned_in(locals, local, region->span) &&
        body_has(&locals->body, AST_DEFER))
        return true;
    if (!local_is_exposed(local))
        return false;
    bool changes_unseen = local->is_addressed || local->is_assigned_by_closure ||
                          !span_covers(function_of(region)->span, local->name->span);
    return is_held_or_changed(region, local) ||
           (changes_unseen && (deeds_in(locals, region->span) & DEEDS_THAT_CHANGE));
}

static void add_input(Region *region, const Local *local) {
    if (region_input(region, local->object) || (region->takes_results && is_result(region, local)))
        return;
    Arena *arena = region->locals->body.arena;
    Crossing *input = arena_new(arena, Crossing);
    *input = (Crossing){local, local->object->name, .is_by_pointer = needs_pointer(region, local)};
    arena_push(arena, &region->inputs, input);
}

// What declares a constant again: its line, or all of a group that counts or repeats.
static const Ast *constant_source(const Locals *locals, const Local *local) {
    const Ast *spec = locals_parent(locals, local->name);
    bool needs_group = false;
    Nodes nodes = locals_nodes_in(locals, locals_parent(locals, spec)->span);
    for (uint32_t i = 0; i < nodes.count; i++)
        needs_group |= nodes.items[i]->kind == AST_NAME
                           ? strcmp(nodes.items[i]->name, "iota") == 0
                           : nodes.items[i]->kind == AST_VALUE_SPEC &&
                                 !nodes.items[i]->value_spec.values.count;
    return needs_group ? locals_parent(locals, spec) : spec;
}

// Adds it after those that it needs, for a copy on the other side of the region's boundary. False
// if it needs another kind of local from its own side.
static bool add_constant(Region *region, Nodes *constants, const Local *local) {
    const Locals *locals = region->locals;
    const Ast *source = constant_source(locals, local);
    for (uint32_t i = 0; i < constants->count; i++)
        if (constants->items[i] == source)
            return true;
    Nodes nodes = locals_nodes_in(locals, source->span);
    for (uint32_t i = 0; i < nodes.count; i++) {
        const Local *used = local_of(locals, nodes.items[i]);
        if (!used || span_covers(source->span, used->name->span) ||
            holds(region, used->name) != holds(region, source))
            continue;
        if (used->object->kind == OBJECT_TYPE)
            lifting_add(&region->lifting, used);
        else if (used->object->kind != OBJECT_CONST || !add_constant(region, constants, used))
            return false;
    }
    arena_push(locals->body.arena, constants, source);
    return true;
}

static const char *find_inputs(Region *region) {
    const Locals *locals = region->locals;
    Nodes nodes = locals_nodes_in(locals, region->span);
    for (uint32_t i = 0; i < nodes.count; i++) {
        const Local *local = local_of(locals, nodes.items[i]);
        if (!local || holds(region, local->name))
            continue;
        const Object *object = local->object;
        if (object->kind == OBJECT_VAR)
            add_input(region, local);
        else if (object->kind == OBJECT_TYPE && !object->is_alias && object->type &&
                 object->type->kind == TYPE_PARAM)
            region->uses_type_parameters = true;
        else if (object->kind == OBJECT_TYPE)
            lifting_add(&region->lifting, local);
        else if (!add_constant(region, &region->constants, local))
            return arena_printf(locals->body.arena, "%s is declared inside the function",
                                object->name);
    }
    for (uint32_t i = 0; i < region->exits.count; i++) {
        const Ast *exit = region->exits.items[i];
        Objects results = region->signature->func.results;
        for (uint32_t j = 0; exit->kind == AST_RETURN && !exit->list.count && j < results.count;
             j++) {
            const Local *result = map_get(&locals->by_object, results.items[j]);
            if (result)
                add_input(region, result);
        }
    }
    return NULL;
}

static const Ast *first_use_after(const Region *region, const Local *local) {
    for (uint32_t i = 0; i < local->uses.count; i++)
        if (local->uses.items[i]->span.start >= region->span.end)
            return local->uses.items[i];
    return NULL;
}

static bool has_only_returns(const Region *region) {
    for (uint32_t i = 0; i < region->exits.count; i++)
        if (region->exits.items[i]->kind != AST_RETURN)
            return false;
    return true;
}

// Whether the next use is sure to give it a new value, without reading the old one.
static bool is_overwritten(const Region *region, const Local *local, const Ast *use) {
    const Locals *locals = region->locals;
    const Ast *statement = locals_parent(locals, use);
    if (statement->kind != AST_ASSIGN || locals_parent(locals, statement) != region->block ||
        locals_use_reads(locals, use) || local_is_exposed(local) || locals->has_goto)
        return false;
    for (uint32_t i = 0; i < local->uses.count; i++)
        if (local->uses.items[i] != use && span_covers(statement->span, local->uses.items[i]->span))
            return false;
    Nodes way = locals_nodes_in(locals, (Span){region->span.start, statement->span.start});
    for (uint32_t i = 0; local->block != region->block && i < way.count; i++)
        if (way.items[i]->kind == AST_BREAK || way.items[i]->kind == AST_CONTINUE)
            return false;
    return !is_result(region, local);
}

static bool is_needed_later(const Region *region, const Local *local) {
    if ((region->terminates || region->ends_function) && has_only_returns(region))
        return false;
    const Ast *use = first_use_after(region, local);
    if (use)
        return !is_overwritten(region, local, use);
    if (is_result(region, local) || region->locals->has_goto)
        return true;
    const Ast *loop = loop_around(&region->locals->body, region->statements.items[0]);
    return loop && !span_covers(loop_block(loop)->span, local->name->span);
}

// Whether a later `:=` can declare it anew, as with the `err` of two calls.
static bool is_declared_again(const Region *region, const Local *local, const Ast *use) {
    const Locals *locals = region->locals;
    const Ast *statement = locals_parent(locals, use);
    if (statement->op != OP_DEFINE || !is_overwritten(region, local, use))
        return false;
    bool is_read[2] = {0}; // in the region, and after it; or one of the two would be unused
    for (uint32_t i = 0; i < local->uses.count; i++)
        is_read[!holds(region, local->uses.items[i])] |=
            locals_use_reads(locals, local->uses.items[i]);
    uint32_t index = 0;
    while (statement->assign.left.items[index] != use)
        index++;
    AstList values = statement->assign.right;
    Type *type = expression_own_type(locals, values.items[index < values.count ? index : 0]);
    if (type->kind == TYPE_TUPLE && index < type->fields.count)
        type = type->fields.items[index]->type;
    else if (index >= values.count)
        type = type_basic(TYPE_BOOL);
    return is_read[0] && is_read[1] && type_identical(type_default(type), local->object->type);
}

static const char *find_outputs(Region *region) {
    const Locals *locals = region->locals;
    Arena *arena = locals->body.arena;
    for (uint32_t i = 0; i < region->inputs.count; i++) {
        Crossing *input = region->inputs.items[i];
        if (!input->is_by_pointer && local_is_assigned_in(locals, input->local, region->span) &&
            is_needed_later(region, input->local))
            arena_push(arena, &region->outputs, input);
    }
    for (uint32_t i = 0; i < locals->all.count; i++) {
        const Local *local = locals->all.items[i];
        const Ast *use = holds(region, local->name) ? first_use_after(region, local) : NULL;
        if (!use || is_declared_again(region, local, use))
            continue;
        if (local->object->kind == OBJECT_TYPE) {
            lifting_add(&region->lifting, local);
            continue;
        }
        if (local->object->kind == OBJECT_CONST &&
            add_constant(region, &region->constants_left, local))
            continue;
        if (local->object->kind != OBJECT_VAR)
            return arena_printf(arena, "%s is used after the selection", local->object->name);
        bool is_held = false;
        for (uint32_t j = 0; j < local->uses.count && holds(region, local->uses.items[j]); j++)
            is_held |= body_access(&locals->body, local->uses.items[j]) == ACCESS_SHARE;
        Crossing *output = arena_new(arena, Crossing);
        *output = (Crossing){local, local->object->name, true,
                             .is_by_pointer = is_held && local_is_exposed(local)};
        arena_push(arena, &region->outputs, output);
    }
    return NULL;
}

static void put_errors_last(Crossings outputs) {
    for (uint32_t i = 1; i < outputs.count; i++) {
        Crossing *earlier = outputs.items[i - 1];
        if (type_identical(earlier->local->object->type, type_error())) {
            outputs.items[i - 1] = outputs.items[i];
            outputs.items[i] = earlier;
        }
    }
}

// A parameter shares the scope of the region's own variables, and must be in sight at each exit.
static void rename_hidden_inputs(const Region *region, Namer *namer) {
    for (uint32_t i = 0; i < region->inputs.count; i++) {
        Crossing *input = region->inputs.items[i];
        Name name = input->local->object->name;
        bool is_hidden = local_at(region->locals, name, region->span.end) != input->local;
        for (uint32_t j = 0; j < region->exits.count; j++)
            is_hidden |=
                local_is_assigned_in(region->locals, input->local, region->span) &&
                local_at(region->locals, name, region->exits.items[j]->span.start) != input->local;
        if (is_hidden && !input->is_initial_value)
            input->name = namer_fresh(namer, name);
    }
}

// Whether the function returns as soon as the region is left. An iterator would run on before that.
static bool runs_last(const Region *region) {
    const Body *body = &region->locals->body;
    for (const Ast *loop = region->statements.items[0]; (loop = loop_around(body, loop));) {
        Type *type =
            loop->kind == AST_RANGE ? fact_of(body->checked, loop->range.operand)->type : NULL;
        if (type && type_core(type) && type_core(type)->kind == TYPE_FUNC)
            return false;
    }
    return (region->ends_function || region->terminates) && has_only_returns(region);
}

// A deferred call may set the named results, or recover and have them returned, so they move too.
static const char *move_deferred_calls(Region *region, Namer *namer) {
    const Locals *locals = region->locals;
    if (!runs_last(region))
        return "a deferred call would run sooner";
    region->takes_results = has_named_results(region);
    Objects results = region->signature->func.results;
    for (uint32_t i = 0; i < results.count; i++) {
        const Local *result = map_get(&locals->by_object, results.items[i]);
        bool is_used_outside = false;
        for (uint32_t j = 0; result && j < result->uses.count; j++) {
            const Ast *use = result->uses.items[j];
            is_used_outside |= !holds(region, use);
            if (!holds(region, use) && body_access(&locals->body, use) == ACCESS_SHARE)
                return arena_printf(locals->body.arena,
                                    "it defers a call, and other code holds on to the result %s",
                                    use->name);
        }
        if (!is_used_outside)
            continue;
        if (local_at(locals, result->object->name, region->span.start) != result)
            return arena_printf(locals->body.arena, "it defers a call, and the result %s is hidden",
                                result->object->name);
        Crossing *input = arena_new(locals->body.arena, Crossing);
        *input =
            (Crossing){result, namer_fresh(namer, result->object->name), .is_initial_value = true};
        arena_push(locals->body.arena, &region->inputs, input);
    }
    return NULL;
}

const char *region_study(Region *region, Namer *namer) {
    const Locals *locals = region->locals;
    const Ast *last = array_last(&region->statements);
    const Ast *block = function_block(function_of(region));
    region->signature = locals_signature(locals, function_of(region));
    if (!region->signature || !block)
        return "the function has an error";
    region->terminates = statement_terminates(locals->body.checked->facts, last) ||
                         last->kind == AST_BREAK || last->kind == AST_CONTINUE;
    const Ast *end = array_last(&block->list);
    bool only_return_follows = end->kind == AST_RETURN && !region->signature->func.results.count &&
                               block->list.count > 1 &&
                               last == block->list.items[block->list.count - 2];
    region->ends_function = last == end || only_return_follows;
    const char *problem = find_exits(region);
    problem = problem || !region->defers ? problem : move_deferred_calls(region, namer);
    problem = problem ? problem : find_inputs(region);
    problem = problem ? problem : find_outputs(region);
    if (!problem && region->defers && region->outputs.count)
        problem = "a deferred call would run sooner";
    put_errors_last(region->outputs);
    rename_hidden_inputs(region, namer);
    return problem;
}
