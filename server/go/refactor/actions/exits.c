#include "go/refactor/actions/exits.h"

#include "go/refactor/certain.h"
#include "ide/words.h"

static Objects caller_results(const Exits *exits) {
    return exits->region->signature->func.results;
}

static const char *way_of(const Exits *exits, const Ast *exit) {
    return exit->kind == AST_RETURN ? "return" : text_of_node(exits->draft->body, exit);
}

static bool is_nil(const Locals *locals, const Ast *node) {
    return expression_own_type(locals, node)->kind == TYPE_UNTYPED_NIL;
}

static bool is_fixed_value(const Region *region, const Ast *value) {
    bool is_empty = value->kind == AST_COMPOSITE && !value->composite.elements.count;
    return (is_empty || is_nil(region->locals, value) ||
            locals_fact(region->locals, value)->mode == MODE_CONSTANT) &&
           !locals_lost_name(region->locals, value, region->span.start) &&
           !locals_lost_name(region->locals, value, region->span.end);
}

static const char *fixed_result(const Exits *exits, uint32_t index) {
    const Ast *common = NULL;
    for (uint32_t i = 0; i < exits->region->exits.count; i++) {
        const Ast *exit = exits->region->exits.items[i];
        if (exit->kind != AST_RETURN)
            continue;
        if (exit->list.count != caller_results(exits).count ||
            !is_fixed_value(exits->region, exit->list.items[index]) ||
            (common && !has_same_text(exits->draft->body, common, exit->list.items[index])))
            return NULL;
        common = exit->list.items[index];
    }
    return common ? text_of_node(exits->draft->body, common) : "";
}

static bool makes_error(const Locals *locals, const Ast *value) {
    const Ast *callee = value->kind == AST_CALL ? value->apply.operand : NULL;
    const Object *function = callee && callee->kind == AST_SELECTOR
                                 ? locals_fact(locals, callee->pair.right)->object
                                 : NULL;
    if (!function || !function->package)
        return false;
    const char *name =
        arena_printf(locals->body.arena, "%s.%s", function->package->path, function->name);
    return strcmp(name, "fmt.Errorf") == 0 || strcmp(name, "errors.New") == 0;
}

// Whether it is a variable under `if variable != nil`.
static bool is_tested_error(const Locals *locals, const Ast *value) {
    const Local *local = local_of(locals, value);
    const Ast *test = body_enclosing(&locals->body, value, AST_IF);
    if (!local || !test || local_is_exposed(local) ||
        !span_covers(test->if_.then->span, value->span))
        return false;
    const Ast *condition = test->if_.condition;
    return condition->kind == AST_BINARY && condition->op == OP_NOT_EQUAL &&
           local_of(locals, condition->pair.left) == local &&
           is_nil(locals, condition->pair.right) &&
           !local_is_assigned_in(locals, local, test->if_.then->span);
}

static bool returns_only_errors(const Exits *exits) {
    const Region *region = exits->region;
    Objects results = caller_results(exits);
    if (!results.count || !type_identical(array_last(&results)->type, type_error()))
        return false;
    for (uint32_t i = 0; i < region->exits.count; i++) {
        const Ast *exit = region->exits.items[i];
        if (exit->kind != AST_RETURN || exit->list.count != results.count ||
            !(makes_error(region->locals, array_last(&exit->list)) ||
              is_tested_error(region->locals, array_last(&exit->list))))
            return false;
    }
    return true;
}

static Type *type_handed_back(Arena *arena, const Crossing *output) {
    Type *type = output->local->object->type;
    return output->is_by_pointer ? type_pointer(arena, type) : type;
}

static Signal signal_for(const Exits *exits) {
    if (exits->is_tail || exits->ways.count + !exits->region->terminates <= 1)
        return SIGNAL_NONE;
    if (exits->ways.count > 1)
        return SIGNAL_NUMBER;
    return returns_only_errors(exits) ? SIGNAL_ERROR : SIGNAL_FLAG;
}

Exits exits_plan(Draft *draft, const Region *region) {
    Arena *arena = draft->arena;
    Exits exits = {.draft = draft, .region = region};
    for (uint32_t i = 0; i < region->exits.count; i++)
        if (!strings_hold(exits.ways, way_of(&exits, region->exits.items[i])))
            arena_push(arena, &exits.ways, way_of(&exits, region->exits.items[i]));
    Objects results = caller_results(&exits);
    exits.is_tail = (region->terminates || (region->ends_function && !results.count)) &&
                    !region->outputs.count &&
                    exits.ways.count == strings_hold(exits.ways, "return");
    exits.signal = signal_for(&exits);
    for (uint32_t i = 0; i < region->outputs.count; i++)
        arena_push(arena, &exits.results, type_handed_back(arena, region->outputs.items[i]));
    exits.fixed = arena_new_array(arena, const char *, results.count);
    for (uint32_t i = 0; i < results.count; i++) {
        exits.fixed[i] = exits.is_tail ? NULL : fixed_result(&exits, i);
        if (!exits.fixed[i])
            arena_push(arena, &exits.results, results.items[i]->type);
    }
    if (exits.signal >= SIGNAL_FLAG)
        arena_push(arena, &exits.results,
                   type_basic(exits.signal == SIGNAL_FLAG ? TYPE_BOOL : TYPE_INT));
    return exits;
}

// `results` is empty unless the way is a return; `way` is 0 at the region's end.
static const char *return_statement(const Exits *exits, Strings results, uint32_t way) {
    Arena *arena = exits->draft->arena;
    Speller *speller = &exits->draft->here->speller;
    Strings values = {0};
    for (uint32_t i = 0; i < exits->region->outputs.count; i++) {
        const Crossing *output = exits->region->outputs.items[i];
        arena_push(
            arena, &values,
            output->is_inner && way
                ? speller_zero(speller, exits->results.items[i])
                : arena_printf(arena, "%s%s", output->is_by_pointer ? "&" : "", output->name));
    }
    for (uint32_t i = 0; i < caller_results(exits).count; i++)
        if (!exits->fixed[i])
            arena_push(arena, &values,
                       i < results.count
                           ? results.items[i]
                           : speller_zero(speller, caller_results(exits).items[i]->type));
    if (exits->signal == SIGNAL_FLAG)
        arena_push(arena, &values, way ? "true" : "false");
    if (exits->signal == SIGNAL_NUMBER)
        arena_push(arena, &values, arena_printf(arena, "%u", way));
    return arena_printf(arena, "return %s", comma_list(arena, values));
}

static Strings named_results(const Exits *exits) {
    Arena *arena = exits->draft->arena;
    Strings values = {0};
    for (uint32_t i = 0; i < caller_results(exits).count; i++) {
        const Object *result = caller_results(exits).items[i];
        const Crossing *input = region_input(exits->region, result);
        arena_push(arena, &values,
                   input ? arena_printf(arena, "%s%s", input->is_by_pointer ? "*" : "", input->name)
                         : speller_zero(&exits->draft->here->speller, result->type));
    }
    return values;
}

static const char *rewritten_exit(const Exits *exits, const Ast *exit, TextEdits *edits,
                                  Namer *namer) {
    Arena *arena = exits->draft->arena;
    uint32_t way = 1;
    while (strcmp(exits->ways.items[way - 1], way_of(exits, exit)) != 0)
        way++;
    if (exit->kind != AST_RETURN)
        return return_statement(exits, (Strings){0}, way);
    Strings values = {0};
    for (uint32_t i = 0; i < exit->list.count; i++)
        arena_push(arena, &values,
                   take_edited_text(exits->draft->body, exit->list.items[i]->span, edits));
    if (values.count != 1 || caller_results(exits).count == 1)
        return return_statement(exits, values.count ? values : named_results(exits), way);
    Strings names = {0};
    for (uint32_t i = 0; i < caller_results(exits).count; i++)
        arena_push(arena, &names, namer_fresh(namer, "value"));
    return arena_printf(arena, "%s := %s\n%s", comma_list(arena, names), values.items[0],
                        return_statement(exits, names, way));
}

const char *exits_rewrite(const Exits *exits, TextEdits *edits, Namer *namer) {
    const Region *region = exits->region;
    for (uint32_t i = 0; i < region->exits.count; i++) {
        const Ast *exit = region->exits.items[i];
        if (exits->is_tail && (exit->list.count || region->takes_results))
            continue;
        const char *text = rewritten_exit(exits, exit, edits, namer);
        body_replace(exits->draft->body, edits, exit->span, text);
    }
    return region->terminates || !exits->results.count ? ""
                                                       : return_statement(exits, (Strings){0}, 0);
}

// The stem itself will do if the region alone has it, or if it lasts only for an `if`.
static const char *temporary(const Exits *exits, Namer *namer, const char *stem) {
    const Region *region = exits->region;
    Text later =
        go_decl_text(exits->draft->decl, (Span){region->span.end, region->block->span.end});
    bool is_free =
        !region->outputs.count || (!words_mention(later, stem) &&
                                   !local_at(region->locals, name_of(stem), region->span.start));
    for (uint32_t i = 0; i < caller_results(exits).count; i++)
        is_free &= !exits->fixed[i] || !words_mention(text_of(exits->fixed[i]), stem);
    if (!is_free || strings_hold(namer->taken, stem))
        return namer_fresh(namer, stem);
    arena_push(exits->draft->arena, &namer->taken, stem);
    return stem;
}

// "a, b := call", or where `:=` would hide an outer variable, "var b T; a, b = call".
static const char *assignment(const Exits *exits, Strings targets, const char *call) {
    const Region *region = exits->region;
    Arena *arena = exits->draft->arena;
    Buffer declarations = {0};
    bool would_hide = false;
    bool collides = false;
    for (uint32_t i = 0; i < targets.count; i++) {
        const Crossing *output = i < region->outputs.count ? region->outputs.items[i] : NULL;
        if (output && !output->is_inner) {
            would_hide |= output->local->block != region->block;
            continue;
        }
        const Local *outer =
            local_at(region->locals, name_of(targets.items[i]), region->span.start);
        collides |= outer && region_input(region, outer->object);

        buffer_printf(&declarations, "var %s %s\n", targets.items[i],
                      speller_type(&exits->draft->here->speller, exits->results.items[i]));
    }
    const char *declared = buffer_finish(&declarations, arena);
    if (*declared && !would_hide)
        return arena_printf(arena, "%s := %s", comma_list(arena, targets), call);
    return collides ? NULL
                    : arena_printf(arena, "%s%s = %s", declared, comma_list(arena, targets), call);
}

static const char *condition(const Exits *exits, const char *signal, uint32_t way) {
    if (exits->signal == SIGNAL_FLAG)
        return signal;
    return exits->signal == SIGNAL_ERROR
               ? arena_printf(exits->draft->arena, "%s != nil", signal)
               : arena_printf(exits->draft->arena, "%s == %u", signal, way);
}

// `init` is empty, or ends with a semicolon.
static const char *dispatch(const Exits *exits, const char *init, const char *signal,
                            Strings returned) {
    Arena *arena = exits->draft->arena;
    Buffer out = {0};
    for (uint32_t i = 0; i < exits->ways.count; i++) {
        const char *way = exits->ways.items[i];
        if (strcmp(way, "return") == 0)
            way = arena_printf(arena, "return %s", comma_list(arena, returned));
        if (exits->signal == SIGNAL_NONE)
            buffer_add(&out, way);
        else if (exits->region->terminates && i + 1 == exits->ways.count)
            buffer_printf(&out, " else {\n%s\n}", way);
        else
            buffer_printf(&out, "%sif %s%s {\n%s\n}", i ? " else " : "", i ? "" : init,
                          condition(exits, signal, i + 1), way);
    }
    return buffer_finish(&out, arena);
}

static const char *tail_call(const Exits *exits, const char *call) {
    if (caller_results(exits).count)
        return arena_printf(exits->draft->arena, "return %s", call);
    return (exits->ways.count || exits->region->defers) && !exits->region->ends_function
               ? arena_printf(exits->draft->arena, "%s\nreturn", call)
               : call;
}

const char *exits_call(const Exits *exits, const char *call, Namer *namer) {
    if (exits->is_tail)
        return tail_call(exits, call);
    Arena *arena = exits->draft->arena;
    Crossings outputs = exits->region->outputs;
    Strings targets = {0};
    Strings returned = {0};
    for (uint32_t i = 0; i < outputs.count; i++)
        arena_push(arena, &targets, outputs.items[i]->local->object->name);
    for (uint32_t i = 0; i < caller_results(exits).count; i++) {
        bool is_error = type_identical(caller_results(exits).items[i]->type, type_error());
        if (!exits->fixed[i])
            arena_push(arena, &targets, temporary(exits, namer, is_error ? "err" : "result"));
        arena_push(arena, &returned, exits->fixed[i] ? exits->fixed[i] : array_last(&targets));
    }
    if (exits->signal == SIGNAL_FLAG && !targets.count)
        return dispatch(exits, "", call, returned);
    if (exits->signal >= SIGNAL_FLAG)
        arena_push(arena, &targets,
                   temporary(exits, namer, exits->signal == SIGNAL_FLAG ? "leaves" : "exit"));
    const char *first = targets.count ? assignment(exits, targets, call) : call;
    const char *signal = targets.count ? array_last(&targets) : "";
    if (!first || !exits->ways.count)
        return first;
    if (!outputs.count && exits->signal != SIGNAL_NONE)
        return dispatch(exits, arena_printf(arena, "%s; ", first), signal, returned);
    return arena_printf(arena, "%s\n%s", first, dispatch(exits, "", signal, returned));
}
