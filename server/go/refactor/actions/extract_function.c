// Moves the selected statements into a new function or method, and calls that in their place.
#include "go/refactor/actions/exits.h"
#include "go/refactor/actions/table.h"
#include "go/refactor/certain.h"
#include "ide/words.h"

typedef struct Extraction {
    Draft *draft;
    Region region;
    Namer namer;
    const Local *receiver; // NULL for a function
    TextEdits edits;       // of the region, and of the code after it
    Map split;             // the `:=` statements that became `=`
} Extraction;

static const Local *receiver_of(const Draft *draft) {
    const Ast *root = draft->body->function;
    const Ast *field = root->kind == AST_FUNC_DECL ? root->func_decl.receiver : NULL;
    return field && field->field.names.count ? local_of(draft->locals, field->field.names.items[0])
                                             : NULL;
}

// `:=` cannot assign through a pointer, so its new variables get declarations of their own.
static const char *split_definition(Extraction *work, const Ast *statement) {
    Draft *draft = work->draft;
    if (map_get(&work->split, statement))
        return NULL;
    map_put(&work->split, statement, work);
    Text values = go_decl_text(draft->decl, (Span){statement->anchor, statement->span.end});
    for (uint32_t i = 0; i < statement->assign.left.count; i++) {
        const Ast *name = statement->assign.left.items[i];
        const Local *local = local_of(draft->locals, name);
        if (!local || local->name != name)
            continue;
        if (words_mention(values, name->name))
            return arena_printf(draft->arena, "%s would be declared too soon", name->name);
        body_replace(draft->body, &work->edits,
                     (Span){statement->span.start, statement->span.start},
                     arena_printf(draft->arena, "var %s %s\n", name->name,
                                  speller_type(&draft->here->speller, local->object->type)));
    }
    body_replace(draft->body, &work->edits, (Span){statement->anchor, statement->anchor + 2}, "=");
    return NULL;
}

// Makes a use of a variable into one through a pointer of that name.
static const char *dereference(Extraction *work, const Crossing *variable, const Ast *use) {
    Draft *draft = work->draft;
    const Ast *parent = body_parent(draft->body, use);
    TypeKind kind = type_underlying(variable->local->object->type)->kind;
    bool is_implicit = parent->kind == AST_SELECTOR && kind != TYPE_POINTER &&
                       kind != TYPE_INTERFACE && kind != TYPE_PARAM;
    bool is_address = parent->kind == AST_UNARY && parent->op == OP_AND;
    Phrase through = {arena_printf(draft->arena, "*%s", variable->name), PRECEDENCE_UNARY};
    body_replace(draft->body, &work->edits, is_address ? parent->span : use->span,
                 is_address || is_implicit ? variable->name
                                           : phrase_in_place(draft->locals, through, use));
    return parent->kind == AST_ASSIGN && parent->op == OP_DEFINE &&
                   !locals_use_reads(draft->locals, use)
               ? split_definition(work, parent)
               : NULL;
}

// An input is rewritten inside the region, and what the region declares is rewritten after it.
static const char *rewrite_uses(Extraction *work, Crossings variables, bool are_inner) {
    const char *problem = NULL;
    for (uint32_t i = 0; i < variables.count; i++) {
        const Crossing *variable = variables.items[i];
        Nodes uses = variable->is_inner == are_inner && !variable->is_initial_value
                         ? variable->local->uses
                         : (Nodes){0};
        for (uint32_t j = 0; j < uses.count && !problem; j++) {
            if (span_covers(work->region.span, uses.items[j]->span) == are_inner)
                continue;
            if (variable->is_by_pointer)
                problem = dereference(work, variable, uses.items[j]);
            else
                body_replace(work->draft->body, &work->edits, uses.items[j]->span, variable->name);
        }
    }
    return problem;
}

// By convention a context comes first, and then what package testing hands to a test.
static int rank_of(const Crossing *input) {
    Type *type = input->local->object->type;
    type = type->kind == TYPE_POINTER ? type->element : type;
    const Package *package = type->kind == TYPE_NAMED ? type->named.object->package : NULL;
    if (package && strcmp(package->path, "context") == 0 &&
        strcmp(type->named.object->name, "Context") == 0)
        return 0;
    return package && strcmp(package->path, "testing") == 0 ? 1 : 2;
}

static Crossings parameters_of(const Extraction *work) {
    Crossings params = {0};
    for (int rank = 0; rank <= 2; rank++)
        for (uint32_t i = 0; i < work->region.inputs.count; i++) {
            Crossing *input = work->region.inputs.items[i];
            if (rank_of(input) == rank && input->local != work->receiver)
                arena_push(work->draft->arena, &params, input);
        }
    return params;
}

static void note_type(Region *region, Type *type) {
    region->uses_type_parameters |= type_is_parameterized(type);
    lifting_add_parts(&region->lifting, type);
}

// Notes what the types of the new signature need.
static void note_signature(Region *region, Crossings params, Types results) {
    for (uint32_t i = 0; i < params.count; i++)
        note_type(region, params.items[i]->local->object->type);
    for (uint32_t i = 0; i < results.count; i++)
        note_type(region, results.items[i]);
}

// "[K comparable, V any]" or "[K, V]"; "" if none are needed.
static const char *type_parameters(const Extraction *work, bool with_constraints) {
    Draft *draft = work->draft;
    Type *outer = locals_signature(draft->locals, draft->body->function);
    if (!outer || !work->region.uses_type_parameters)
        return "";
    Types params = work->receiver ? signature_own_params(outer) : outer->func.type_params;
    Strings items = {0};
    for (uint32_t i = 0; i < params.count; i++) {
        const Type *param = params.items[i];
        if (strcmp(param->param.object->name, "_") != 0)
            arena_push(draft->arena, &items,
                       arena_printf(draft->arena, "%s %s", param->param.object->name,
                                    with_constraints ? speller_type(&draft->here->speller,
                                                                    param->param.constraint)
                                                     : ""));
    }
    return items.count ? arena_printf(draft->arena, "[%s]", comma_list(draft->arena, items)) : "";
}

static const char *heading(const Extraction *work, const char *name, Crossings params,
                           Types results) {
    Draft *draft = work->draft;
    Arena *arena = draft->arena;
    Speller *speller = &draft->here->speller;
    Strings declared = {0};
    Strings types = {0};
    for (uint32_t i = 0; i < params.count; i++) {
        const Crossing *param = params.items[i];
        arena_push(arena, &declared,
                   arena_printf(arena, "%s %s%s", param->name, param->is_by_pointer ? "*" : "",
                                speller_type(speller, param->local->object->type)));
    }
    Objects named =
        work->region.takes_results ? work->region.signature->func.results : (Objects){0};
    for (uint32_t i = 0; i < results.count; i++)
        arena_push(arena, &types,
                   arena_printf(arena, "%s%s%s", named.count ? named.items[i]->name : "",
                                named.count ? " " : "", speller_type(speller, results.items[i])));
    const char *list = comma_list(arena, types);
    if (types.count > 1 || named.count)
        list = arena_printf(arena, "(%s)", list);
    const char *receiver = "";
    if (work->receiver) {
        const Crossing *input = region_input(&work->region, work->receiver->object);
        receiver = arena_printf(
            arena, "(%s %s) ", input ? input->name : work->receiver->object->name,
            text_of_node(draft->body, draft->body->function->func_decl.receiver->field.type));
    }
    return arena_printf(arena, "func %s%s%s(%s) %s", receiver, name, type_parameters(work, true),
                        comma_list(arena, declared), list);
}

static const char *call_text(const Extraction *work, const char *name, Crossings params) {
    Arena *arena = work->draft->arena;
    Strings args = {0};
    for (uint32_t i = 0; i < params.count; i++)
        arena_push(arena, &args,
                   arena_printf(arena, "%s%s", params.items[i]->is_by_pointer ? "&" : "",
                                params.items[i]->local->object->name));
    return arena_printf(arena, "%s%s%s%s(%s)", work->receiver ? work->receiver->object->name : "",
                        work->receiver ? "." : "", name, type_parameters(work, false),
                        comma_list(arena, args));
}

// A comment after the previous statement, or after the opening brace, stays with that.
static uint32_t end_of_previous_line(const Extraction *work) {
    const Region *region = &work->region;
    Lexer lexer = {.text = go_decl_text(work->draft->decl, (Span){0, region->span.start}),
                   .offset = region->block->span.start};
    uint32_t end = lexer.offset;
    for (Token token; (token = lexer_next_code(&lexer)).kind != TOKEN_END;)
        end = token.span.start < token.span.end ? token.span.end : end;
    while (end < region->span.start && lexer.text.data[end] != '\n')
        end++;
    return end;
}

// The statements, the selected comments around them, and the comment that ends their last line.
static Span moved_span(const Extraction *work) {
    const Draft *draft = work->draft;
    uint32_t base = draft->decl->span.start;
    Span span = work->region.span;
    Lexer lexer = {.text = go_decl_text(draft->decl, work->region.block->span)};
    uint32_t shift = work->region.block->span.start;
    uint32_t earliest = end_of_previous_line(work);
    bool is_leading = false;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        Span at = {token.span.start + shift, token.span.end + shift};
        bool is_selected =
            token.kind == TOKEN_COMMENT && span_covers(draft->span, go_file_span(draft->decl, at));
        is_selected &= at.start >= earliest;
        if (is_selected && at.end <= work->region.span.start && !is_leading)
            span.start = at.start;
        is_leading |= is_selected;
        if (is_selected && at.start >= work->region.span.end)
            span.end = at.end;
    }
    span.end = end_of_line_comment(draft->file->text, base + span.end) - base;
    return span;
}

static const char *constants_text(const Draft *draft, Nodes sources) {
    Buffer out = {0};
    for (uint32_t i = 0; i < sources.count; i++)
        buffer_printf(&out, "%s%s\n", sources.items[i]->kind == AST_VALUE_SPEC ? "const " : "",
                      text_of_node(draft->body, sources.items[i]));
    return buffer_finish(&out, draft->arena);
}

static const char *body_text(Extraction *work, const Exits *exits, Span span) {
    Draft *draft = work->draft;
    Buffer out = {0};
    buffer_add(&out, constants_text(draft, work->region.constants));
    for (uint32_t i = 0; i < work->region.inputs.count; i++) {
        const Crossing *input = work->region.inputs.items[i];
        if (input->is_initial_value)
            buffer_printf(&out, "%s = %s\n", input->local->object->name, input->name);
    }
    const char *last = exits_rewrite(exits, &work->edits, &work->namer);
    buffer_printf(&out, "%s\n%s%s", take_edited_text(draft->body, span, &work->edits), last,
                  *last ? "\n" : "");
    return buffer_finish(&out, draft->arena);
}

static const char *receiver_obstacle(const Extraction *work) {
    const Local *receiver = work->receiver;
    const Crossing *input = region_input(&work->region, receiver->object);
    if (local_at(work->region.locals, receiver->object->name, work->region.span.start) != receiver)
        return "another variable hides the receiver";
    return input && input->is_by_pointer ? "the method would work on a copy of the receiver" : NULL;
}

static const char *extract(Draft *draft, const Local *receiver) {
    Extraction work = {draft,
                       region_selected(draft),
                       {.locals = draft->locals},
                       receiver,
                       .split = {.arena = draft->arena}};
    const char *problem = region_study(&work.region, &work.namer);
    problem = problem || !receiver ? problem : receiver_obstacle(&work);
    problem = problem ? problem : rewrite_uses(&work, work.region.inputs, false);
    problem = problem ? problem : rewrite_uses(&work, work.region.outputs, true);
    if (problem)
        return problem;
    Exits exits = exits_plan(draft, &work.region);
    Crossings params = parameters_of(&work);
    note_signature(&work.region, params, exits.results);
    if (work.region.lifting.stuck)
        return arena_printf(draft->arena, "%s is declared inside the function, and cannot move out",
                            work.region.lifting.stuck);
    const char *types = lifting_cut(&work.region.lifting, &work.edits);
    const char *name = draft_global_name(draft, receiver ? "newMethod" : "newFunction");
    const char *call = exits_call(&exits, call_text(&work, name, params), &work.namer);
    if (!call)
        return "it declares a variable with the name of one that it uses";
    if (region_is_part(&work.region) && work.region.statements.items[0]->kind == AST_IF)
        call = arena_printf(draft->arena, "{\n%s\n}", call);
    else if (region_is_part(&work.region) && strchr(call, '\n'))
        return "its call would take several statements";
    Span span = moved_span(&work);
    const char *body = body_text(&work, &exits, span);
    draft->here->edits = work.edits;
    draft_replace(draft, span, "%s%s", constants_text(draft, work.region.constants_left), call);
    draft_insert(draft, decl_with_comments(draft->decl).end - draft->decl->span.start,
                 "%s\n\n%s {\n%s}", types, heading(&work, name, params, exits.results), body);
    return NULL;
}

static const char *offer_function(const Draft *draft) {
    return region_selected(draft).statements.count ? "Extract a function" : NULL;
}

static const char *offer_method(const Draft *draft) {
    return region_selected(draft).statements.count && receiver_of(draft) ? "Extract a method"
                                                                         : NULL;
}

static const char *make_function(Draft *draft) {
    return extract(draft, NULL);
}

static const char *make_method(Draft *draft) {
    return extract(draft, receiver_of(draft));
}

const Refactoring extract_function_refactoring = {ACTION_EXTRACT, "function", offer_function,
                                                  make_function};
const Refactoring extract_method_refactoring = {ACTION_EXTRACT, "method", offer_method,
                                                make_method};
