// Replaces a call with the code of its function. It takes the first form that compiles: arguments
// in place of the parameters; arguments in variables; a function literal that is called at once.
#include "go/refactor/actions/callee.h"
#include "go/refactor/actions/table.h"
#include "go/refactor/certain.h"
#include "go/refactor/loop.h"
#include "go/refactor/motion.h"

// The selection lies before its arguments, or is the whole call.
static const Ast *call_at(const Draft *draft) {
    const Ast *call = draft_enclosing(draft, AST_CALL);
    return call && draft->selection.start <= call->anchor &&
                   !(draft_enclosing(draft, AST_BLOCK) &&
                     span_covers(call->span, draft_enclosing(draft, AST_BLOCK)->span)) &&
                   callee_declaration(draft, call)
               ? call
               : NULL;
}

static const char *offer(const Draft *draft) {
    const Ast *call = call_at(draft);
    return call ? arena_printf(draft->arena, "Inline the call of %s",
                               callee_declaration(draft, call)->names.items[0].name)
                : NULL;
}

// Whether it costs nothing to write several times: a literal, or a name with fields.
static bool is_short(const Argument *argument) {
    const Ast *node = argument->node;
    if (node && node->kind == AST_UNARY && node->op == OP_AND)
        node = node->operand;
    while (node && node->kind == AST_SELECTOR)
        node = node->pair.left;
    return node && node->kind <= AST_LITERAL;
}

// A function literal may run when the caller's variables hold something else.
static bool never_changes(const Callee *callee, const Argument *argument) {
    const Locals *caller = callee->draft->locals;
    const Local *local = argument->node ? local_of(caller, argument->node) : NULL;
    return !argument->deeds && argument->node &&
           (local ? !local->is_assigned
                  : locals_fact(caller, argument->node)->mode == MODE_CONSTANT);
}

static bool can_wait_for_uses(const Callee *callee, const Argument *argument) {
    for (uint32_t i = 0; i < callee->arguments.count; i++)
        if (&callee->arguments.items[i] != argument &&
            deeds_conflict(argument->deeds, callee->arguments.items[i].deeds))
            return false;
    Nodes uses = argument->parameter->uses;
    bool is_quiet = !(deeds_of(callee->locals, callee->block) & DEEDS_THAT_CHANGE);
    for (uint32_t i = 0; i < uses.count; i++) {
        const Ast *use = uses.items[i];
        bool must_run = (argument->deeds & (DEED_ACTS | DEED_CREATES)) || !is_quiet ||
                        (i == 0 && (argument->deeds & DEED_PANICS));
        unsigned before =
            deeds_in(callee->locals, (Span){callee->block->span.start + 1, use->span.start});
        if ((must_run && !motion_runs_once(callee->locals, use, callee->block)) ||
            deeds_conflict(argument->deeds, before) ||
            ((argument->deeds & DEED_READS) && motion_precedes_call(callee->locals, use)))
            return false;
    }
    return true;
}

static bool can_substitute(const Callee *callee, const Argument *argument) {
    const Local *parameter = argument->parameter;
    if (!parameter || !parameter->uses.count)
        return !(argument->deeds & (DEED_ACTS | DEED_PANICS));
    if (parameter->is_assigned || parameter->is_addressed)
        return false;
    if (parameter->is_captured)
        return never_changes(callee, argument);
    if (parameter->uses.count > 1 &&
        (!is_short(argument) || (argument->deeds & (DEED_ACTS | DEED_CREATES))))
        return false;
    return !argument->deeds || can_wait_for_uses(callee, argument);
}

// The statement that evaluates the arguments which are not substituted, with its line end; or "".
static const char *bindings(Callee *callee) {
    Draft *draft = callee->draft;
    Strings names = {0};
    Strings values = {0};
    bool declares = false;
    for (uint32_t i = 0; i < callee->arguments.count; i++) {
        const Argument *argument = &callee->arguments.items[i];
        bool is_used = argument->parameter && argument->parameter->uses.count;
        if (argument->is_substituted ||
            (!is_used && !argument->deeds && type_is_untyped(argument->own)))
            continue;
        declares |= is_used;
        Phrase value = is_used ? phrase_of_type(&draft->here->speller, argument->phrase,
                                                argument->own, argument->type)
                               : argument->phrase;
        arena_push(draft->arena, &names,
                   is_used ? callee_name_of(callee, argument->parameter) : "_");
        arena_push(draft->arena, &values, value.text);
    }
    return names.count ? arena_printf(draft->arena, "%s %s %s\n", comma_list(draft->arena, names),
                                      declares ? ":=" : "=", comma_list(draft->arena, values))
                       : "";
}

// What the callee's own frame holds, apart from its function literals.
typedef struct Frame {
    Nodes returns;
    bool has_bare_return;
    bool is_needed; // for a defer or a recover
} Frame;

static Frame frame_of(const Callee *callee) {
    const Locals *locals = callee->locals;
    Frame frame = {0};
    Nodes nodes = locals_nodes_in(locals, callee->block->span);
    for (uint32_t i = 0; i < nodes.count; i++) {
        const Ast *node = nodes.items[i];
        if (locals_function_around(locals, node) != locals->body.function)
            continue;
        frame.is_needed |= node->kind == AST_DEFER || frame_dependence(locals, node);
        if (node->kind == AST_RETURN) {
            arena_push(locals->body.arena, &frame.returns, node);
            frame.has_bare_return |= !node->list.count && callee->signature->func.results.count;
        }
    }
    return frame;
}

// The declarations of the named results that are used; NULL if they cannot be plain variables.
static const char *result_variables(Callee *callee, const Frame *frame) {
    Draft *draft = callee->draft;
    const char *text = "";
    Objects results = callee->signature->func.results;
    for (uint32_t i = 0; i < results.count; i++) {
        const Local *local = map_get(&callee->locals->by_object, results.items[i]);
        if (local ? local->is_addressed || local->is_captured : frame->has_bare_return)
            return NULL;
        if (local && (local->uses.count || frame->has_bare_return))
            text = arena_printf(
                draft->arena, "%svar %s %s\n", text, callee_name_of(callee, local),
                speller_type(&draft->here->speller, callee_type(callee, results.items[i]->type)));
    }
    return text;
}

// The statements up to `end`, with their comments and a line end; or "".
static const char *statements_before(Callee *callee, uint32_t end) {
    Text text = text_trim(text_of(callee_text(callee, (Span){callee->block->span.start + 1, end})));
    return text.size ? arena_printf(callee->draft->arena, "%.*s\n", TEXT_FORMAT(text)) : "";
}

static bool has_results(const Callee *callee, Objects others) {
    Objects results = callee->signature->func.results;
    for (uint32_t i = 0; i < results.count && results.count == others.count; i++)
        if (!type_identical(callee_type(callee, results.items[i]->type), others.items[i]->type))
            return false;
    return results.count == others.count;
}

// The statement after which the caller only returns the call's results, or NULL.
static const Ast *tail_statement(const Callee *callee) {
    const Locals *caller = callee->draft->locals;
    const Ast *function = locals_function_around(caller, callee->call);
    const Ast *parent = locals_parent(caller, callee->call);
    Type *signature = locals_signature(caller, function);
    if (!signature || !has_results(callee, signature->func.results))
        return NULL;
    if (parent->kind == AST_RETURN)
        return parent->list.count == 1 ? parent : NULL;
    return parent == function_block(function) && array_last(&parent->list) == callee->call &&
                   !signature->func.results.count
               ? callee->call
               : NULL;
}

static void replace_statement(Draft *draft, const Ast *statement, const char *text) {
    Text trimmed = text_trim(text_of(text));
    bool is_followed =
        !strchr("\r\n", draft->file->text.data[go_file_span(draft->decl, statement->span).end]);
    Text last = trimmed;
    while (memchr(last.data, '\n', last.size))
        text_cut(&last, '\n');
    if (trimmed.size)
        draft_replace(draft, statement->span, "%.*s%s", TEXT_FORMAT(trimmed),
                      is_followed && text_find(last, text_of("//")) ? "\n" : "");
    else
        body_remove(draft->body, &draft->here->edits, statement);
}

// What the last `return` gives.
typedef struct Results {
    Strings texts; // each of the result's type
    Phrase only;   // if there is one, as it is written
    Type *own;
    bool reads; // memory that a later call could change
} Results;

static bool collect_results(Callee *callee, const Ast *last, Results *found) {
    Draft *draft = callee->draft;
    Objects results = callee->signature->func.results;
    AstList values = last ? last->list : (AstList){0};
    for (uint32_t i = 0; i < (values.count ? values.count : results.count); i++) {
        Type *type = callee_type(callee, results.items[i]->type);
        const Ast *value = values.count ? values.items[i] : NULL;
        const Local *named = map_get(&callee->locals->by_object, results.items[i]);
        if (!value && !(last && named))
            return false;
        found->only = value
                          ? (Phrase){callee_text(callee, value->span), expression_precedence(value)}
                          : (Phrase){callee_name_of(callee, named), PRECEDENCE_PRIMARY};
        found->own = value ? callee_type(callee, expression_own_type(callee->locals, value)) : type;
        found->reads |= value && (deeds_of(callee->locals, value) & DEED_READS);
        if (found->own->kind == TYPE_TUPLE && !has_results(callee, found->own->fields))
            return false;
        arena_push(draft->arena, &found->texts,
                   found->own->kind == TYPE_TUPLE
                       ? found->only.text
                       : phrase_of_type(&draft->here->speller, found->only, found->own, type).text);
    }
    for (uint32_t i = 0; i < callee->arguments.count; i++) {
        const Argument *argument = &callee->arguments.items[i];
        if (!argument->is_substituted || !argument->parameter)
            continue;
        found->reads |= (argument->deeds & DEED_READS) != 0;
        // The result may have become an untyped constant, or as loose as the argument.
        if (found->own && found->own->kind == TYPE_INT && argument->own->kind == TYPE_UNTYPED_INT)
            found->own = argument->own;
        if (values.count == 1 && local_of(callee->locals, values.items[0]) == argument->parameter) {
            found->only.precedence = argument->phrase.precedence;
            found->own = type_identical(type_default(argument->own), argument->type)
                             ? argument->own
                             : argument->type;
        }
    }
    return true;
}

// A statement that evaluates the results and drops them.
static const char *discarding(const Callee *callee, const Ast *last, const Results *results) {
    Arena *arena = callee->draft->arena;
    const Ast *only = last->list.count == 1 ? last->list.items[0] : NULL;
    if (only && only->kind == AST_CALL &&
        locals_fact(callee->locals, only->apply.operand)->mode > MODE_TYPE)
        return results->only.text;
    bool is_idle = true;
    Strings blanks = {0};
    for (uint32_t i = 0; i < callee->signature->func.results.count; i++) {
        arena_push(arena, &blanks, "_");
        is_idle &= i < last->list.count &&
                   type_is_untyped(expression_own_type(callee->locals, last->list.items[i])) &&
                   !deeds_of(callee->locals, last->list.items[i]);
    }
    return is_idle ? ""
                   : arena_printf(arena, "%s = %s", comma_list(arena, blanks),
                                  comma_list(arena, results->texts));
}

static bool replace_expression(Callee *callee, const char *before, Results results, Namer *namer) {
    Draft *draft = callee->draft;
    const Ast *call = callee->call;
    Objects declared = callee->signature->func.results;
    if (!declared.count)
        return false;
    const char *text =
        declared.count > 1
            ? comma_list(draft->arena, results.texts)
            : phrase_as_value(draft->locals, &draft->here->speller, results.only, results.own,
                              callee_type(callee, declared.items[0]->type), call);
    if (results.reads && motion_precedes_call(draft->locals, call)) {
        text = namer_fresh(namer, "result");
        before = arena_printf(draft->arena, "%s%s := %s\n", before, text, results.texts.items[0]);
    }
    const Ast *anchor = motion_anchor(draft->locals, call);
    if (*before && (!anchor || motion_hoist_obstacle(draft->locals, call, anchor) ||
                    !motion_runs_once(draft->locals, call, anchor)))
        return false;
    if (*before)
        motion_insert(draft->locals, &draft->here->edits, anchor,
                      text_copy(draft->arena, text_trim(text_of(before))));
    draft_replace(draft, call->span, "%s", text);
    return true;
}

// Writes the callee's statements among the caller's. False if they cannot stand there.
static bool splice(Callee *callee, bool substitutes) {
    Draft *draft = callee->draft;
    const Ast *call = callee->call;
    Frame frame = frame_of(callee);
    AstKind around = body_parent(draft->body, call)->kind;
    if (frame.is_needed || callee->is_spread || around == AST_GO || around == AST_DEFER ||
        body_has_comment(draft->body, call->span))
        return false;
    for (uint32_t i = 0; i < callee->arguments.count; i++)
        callee->arguments.items[i].is_substituted =
            substitutes && can_substitute(callee, &callee->arguments.items[i]);
    Namer namer = {.locals = draft->locals};
    callee_rename_locals(callee, &namer);
    const char *variables = result_variables(callee, &frame);
    if (!variables)
        return false;
    const char *start = arena_printf(draft->arena, "%s%s", bindings(callee), variables);
    AstList statements = callee->block->list;
    const Ast *last = statements.count && array_last(&statements)->kind == AST_RETURN
                          ? array_last(&statements)
                          : NULL;
    Results results = {0};
    if (frame.returns.count > (last != NULL) || !collect_results(callee, last, &results)) {
        const Ast *tail = frame.has_bare_return ? NULL : tail_statement(callee);
        if (tail)
            replace_statement(draft, tail,
                              arena_printf(draft->arena, "%s%s", start,
                                           statements_before(callee, callee->block->span.end - 1)));
        return tail;
    }
    const char *before = arena_printf(
        draft->arena, "%s%s", start,
        statements_before(callee, last ? last->span.start : callee->block->span.end - 1));
    if (statement_around(draft->body, call) != call)
        return replace_expression(callee, before, results, &namer);
    replace_statement(
        draft, call,
        arena_printf(draft->arena, "%s%s", before, last ? discarding(callee, last, &results) : ""));
    return true;
}

static void declare_field(Callee *callee, const Ast *field, bool needs_name, Strings *list) {
    Arena *arena = callee->draft->arena;
    Strings names = {0};
    for (uint32_t i = 0; i < field->field.names.count; i++)
        arena_push(arena, &names, field->field.names.items[i]->name);
    arena_push(arena, list,
               arena_printf(arena, "%s %s",
                            names.count || !needs_name ? comma_list(arena, names) : "_",
                            callee_text(callee, field->field.type->span)));
}

// The arguments stay as they are written.
static bool call_literal(Callee *callee) {
    Draft *draft = callee->draft;
    const Ast *function = callee->locals->body.function;
    const Ast *type = function->func_decl.type;
    const Ast *receiver = function->func_decl.receiver;
    Strings params = {0};
    Strings results = {0};
    if (receiver) {
        const Argument *first = &callee->arguments.items[0];
        arena_push(draft->arena, &params,
                   arena_printf(draft->arena, "%s %s",
                                first->parameter ? first->parameter->object->name : "_",
                                speller_type(&draft->here->speller, first->type)));
        draft_insert(draft, callee->call->anchor + 1, "%s, ", first->phrase.text);
    }
    for (uint32_t i = 0; i < type->func_type.params.count; i++)
        declare_field(callee, type->func_type.params.items[i], true, &params);
    for (uint32_t i = 0; i < type->func_type.results.count; i++)
        declare_field(callee, type->func_type.results.items[i], false, &results);
    draft_replace(draft, callee->call->apply.operand->span, "func(%s) (%s) %s",
                  comma_list(draft->arena, params), comma_list(draft->arena, results),
                  callee_text(callee, callee->block->span));
    return true;
}

// Since Go 1.22 each iteration has variables of its own.
static bool has_other_loops(const Callee *callee) {
    const Locals *locals = callee->locals;
    if (has_fresh_loop_variables(locals->body.decl->file) ==
        has_fresh_loop_variables(callee->draft->file))
        return false;
    for (uint32_t i = 0; i < locals->all.count; i++)
        if (is_loop(locals->all.items[i]->block) &&
            (locals->all.items[i]->is_captured || locals->all.items[i]->is_addressed))
            return true;
    return false;
}

static const char *obstacle(const Callee *callee) {
    if (callee->problem)
        return callee->problem;
    if (callee->locals->body.decl->pragmas & ~(uint32_t)PRAGMA_NOSPLIT)
        return "the function has a directive for the compiler";
    return has_other_loops(callee) ? "its loop variables follow another version of Go" : NULL;
}

static const char *make(Draft *draft) {
    enum {
        SUBSTITUTING,
        BINDING,
        LITERAL
    };
    const char *problem = NULL;
    for (int form = SUBSTITUTING; form <= LITERAL; form++) {
        draft_restart(draft);
        Callee callee = callee_of(draft, call_at(draft));
        if (obstacle(&callee))
            return obstacle(&callee);
        if (!(form == LITERAL ? call_literal(&callee) : splice(&callee, form == SUBSTITUTING)))
            continue;
        problem = callee.problem ? callee.problem : draft_finish(draft);
        if (!problem || request_stopped(draft->patch.request))
            break;
    }
    return problem;
}

const Refactoring inline_call_refactoring = {ACTION_INLINE, "call", offer, make};
