#include "go/refactor/parameters.h"

#include "go/types/algebra.h"
#include "ide/edit.h"

// As it is written.
typedef struct Parameter {
    const char *name;  // NULL if it has none
    const char *label; // its name in a template
    const char *type;
    const Ast *field;
} Parameter;

typedef Array(Parameter) Parameters;

static Parameters parameters_of(Arena *arena, Text text, const Ast *type) {
    Parameters params = {0};
    uint32_t unnamed = 0;
    for (uint32_t i = 0; i < type->func_type.params.count; i++) {
        const Ast *field = type->func_type.params.items[i];
        AstList names = field->field.names;
        Span span = field->field.type->span;
        for (uint32_t j = 0; j == 0 || j < names.count; j++) {
            Parameter param = {names.count ? names.items[j]->name : NULL, .field = field,
                               .type = text_copy(arena, text_slice(text, span.start, span.end))};
            bool is_named = param.name && strcmp(param.name, "_") != 0;
            param.label = is_named ? param.name : arena_printf(arena, "_%u", unnamed++);
            arena_push(arena, &params, param);
        }
    }
    return params;
}

static Text text_of_decl(const GoDecl *decl) {
    return text_slice(decl->file->text, decl->span.start, decl->span.end);
}

static const Ast *type_of_decl(GoDecl *function) {
    return go_decl_tree(function)->root->func_decl.type;
}

// From the `(` at `open` to its `)`.
static Span list_span(Text text, uint32_t open, bool *has_comment) {
    Lexer lexer = {.text = text, .offset = open};
    int depth = 0;
    Token token;
    do {
        token = lexer_next(&lexer);
        depth += (token.kind == TOKEN_OPEN_PAREN) - (token.kind == TOKEN_CLOSE_PAREN);
        *has_comment |= token.kind == TOKEN_COMMENT && depth == 1;
    } while (depth > 0 && token.kind != TOKEN_END);
    return (Span){open, token.span.end};
}

static Text results_text(Text text, const Ast *type) {
    bool has_comment = false;
    return text_trim(
        text_slice(text, list_span(text, type->anchor, &has_comment).end, type->span.end));
}

static void write_list(Buffer *out, Parameters params, ParameterOrder order, bool with_labels,
                       const char *separator) {
    for (uint32_t i = 0; i < order.count; i++) {
        Parameter param = params.items[order.items[i]];
        const char *name = with_labels ? param.label : param.name;
        bool shares_type =
            i + 1 < order.count && params.items[order.items[i + 1]].field == param.field;
        buffer_add(out, name ? name : "");
        if (shares_type)
            buffer_add(out, ", ");
        else
            buffer_printf(out, "%s%s%s", name ? " " : "", param.type,
                          i + 1 < order.count ? separator : "");
    }
}

const char *parameters_template(Arena *arena, GoDecl *function) {
    Text text = text_of_decl(function);
    Parameters params = parameters_of(arena, text, type_of_decl(function));
    ParameterOrder order = {0};
    for (uint32_t i = 0; i < params.count; i++)
        arena_push(arena, &order, i);
    Buffer out = {0};
    buffer_add(&out, "func(");
    write_list(&out, params, order, true, ", ");
    Text results = results_text(text, type_of_decl(function));
    buffer_printf(&out, ")%s%.*s", results.size ? " " : "", TEXT_FORMAT(results));
    return buffer_finish(&out, arena);
}

static Token next_token(Lexer *lexer) {
    Token token = lexer_next_code(lexer);
    return token.kind == TOKEN_SEMICOLON && token.span.start == token.span.end ? next_token(lexer)
                                                                               : token;
}

static bool same_tokens(Text left, Text right) {
    Lexer lexers[] = {{.text = left}, {.text = right}};
    for (;;) {
        Token one = next_token(&lexers[0]);
        Token other = next_token(&lexers[1]);
        if (!text_equal(token_text(left, one), token_text(right, other)))
            return false;
        if (one.kind == TOKEN_END)
            return true;
    }
}

static bool order_holds(ParameterOrder order, uint32_t index) {
    for (uint32_t i = 0; i < order.count; i++)
        if (order.items[i] == index)
            return true;
    return false;
}

// Why the edited declaration is no rearrangement, or NULL.
static const char *read_order(Arena *arena, GoDecl *function, GoDecl *edited,
                              ParameterOrder *order) {
    Parameters old = parameters_of(arena, text_of_decl(function), type_of_decl(function));
    Parameters new = parameters_of(arena, text_of_decl(edited), type_of_decl(edited));
    if (!same_tokens(results_text(text_of_decl(function), type_of_decl(function)),
                     results_text(text_of_decl(edited), type_of_decl(edited))))
        return "its results must stay as they are";
    for (uint32_t i = 0; i < new.count; i++) {
        uint32_t index = 0;
        while (index < old.count && strcmp(old.items[index].label, new.items[i].label) != 0)
            index++;
        if (index == old.count || order_holds(*order, index))
            return "parameters can be moved and removed, but not added";
        if (!same_tokens(text_of(old.items[index].type), text_of(new.items[i].type)))
            return arena_printf(arena, "the type of %s must stay as it is", old.items[index].label);
        arena_push(arena, order, index);
    }
    return NULL;
}

static bool refuse(Request *request, Name function, const char *reason) {
    request_fail(request, "cannot change the parameters of %s: %s", function, reason);
    return false;
}

bool parameters_read_order(Request *request, GoDecl *function, const char *edited,
                           ParameterOrder *order) {
    Text rest = text_trim(text_of(edited));
    bool is_function = text_skip(&rest, "func") && text_starts_with(text_trim(rest), "(");
    Buffer text = {0};
    buffer_printf(&text, "package p\nfunc f%.*s\n", TEXT_FORMAT(rest));
    GoFile *file = go_file_create(NULL, &text);
    GoDecl *decl = is_function && file->decls.count == 1 ? file->decls.items[0] : NULL;
    const char *problem = decl && !decl->body_start && go_decl_tree(decl)->errors.count == 0
                              ? read_order(request->arena, function, decl, order)
                              : "write a signature, such as func(b string, a int)";
    go_file_free(file);
    return !problem || refuse(request, function->names.items[0].name, problem);
}

typedef struct Rearranging {
    Request *request;
    ParameterOrder order;
    uint32_t count; // of the present parameters
    bool is_variadic;
    Renaming renaming;
} Rearranging;

typedef struct EffectSearch {
    const CheckedDecl *checked;
    bool is_found;
} EffectSearch;

static void find_effect(void *context, const Ast *node) {
    EffectSearch *search = context;
    if (node->kind == AST_FUNC_LITERAL || fact_of(search->checked, node)->mode == MODE_CONSTANT)
        return;
    const Fact *callee =
        node->kind == AST_CALL ? fact_of(search->checked, node->apply.operand) : NULL;
    bool is_length =
        callee && callee->mode == MODE_BUILTIN && callee->object &&
        (callee->object->builtin == BUILTIN_LEN || callee->object->builtin == BUILTIN_CAP);
    search->is_found |= (callee && callee->mode != MODE_TYPE && !is_length) ||
                        (node->kind == AST_UNARY && node->op == OP_RECEIVE);
    ast_each_child(node, find_effect, search);
}

// Go orders only calls and receptions, so the other arguments may move freely.
static bool has_effect(const CheckedDecl *checked, const Ast *argument) {
    EffectSearch search = {checked, false};
    find_effect(&search, argument);
    return search.is_found;
}

// For each argument that remains, its present index. `first` is 1 if a receiver comes before them.
static ParameterOrder argument_order(const Rearranging *work, uint32_t first, uint32_t count) {
    ParameterOrder order = {0};
    Arena *arena = work->request->arena;
    if (first)
        arena_push(arena, &order, 0);
    for (uint32_t i = 0; i < work->order.count; i++) {
        uint32_t index = work->order.items[i];
        uint32_t end = work->is_variadic && index + 1 == work->count ? count : first + index + 1;
        for (uint32_t j = first + index; j < end; j++)
            arena_push(arena, &order, j);
    }
    return order;
}

static const char *effect_problem(const CheckedDecl *checked, AstList args, ParameterOrder order) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < order.count; i++) {
        if (!has_effect(checked, args.items[order.items[i]]))
            continue;
        if (order.items[i] < next)
            return "would run its arguments in another order";
        next = order.items[i];
    }
    for (uint32_t i = 0; i < args.count; i++)
        if (!order_holds(order, i) && has_effect(checked, args.items[i]))
            return "would lose an argument that has an effect";
    return NULL;
}

// Each argument's place takes the text of its successor, so the layout stays.
static void edit_arguments(Rearranging *work, const GoDecl *decl, const Ast *call,
                           ParameterOrder order) {
    Arena *arena = work->request->arena;
    AstList args = call->apply.arguments;
    for (uint32_t i = 0; i < order.count; i++)
        if (order.items[i] != i)
            workspace_edit_add(
                arena, &work->renaming.edit, decl->file->path,
                go_file_span(decl, args.items[i]->span),
                text_copy(arena, go_decl_text(decl, args.items[order.items[i]]->span)));
    if (order.count == args.count)
        return;
    Span rest = {call->anchor + 1, call->span.end - 1};
    if (order.count > 0) {
        rest = (Span){args.items[order.count - 1]->span.end, array_last(&args)->span.end};
        if (call->has_dots && !order_holds(order, args.count - 1))
            rest.end += (uint32_t)strlen("...");
    }
    workspace_edit_add(arena, &work->renaming.edit, decl->file->path, go_file_span(decl, rest), "");
}

// What is wrong with the use, or NULL.
static const char *edit_call(Rearranging *work, Location use) {
    Occurrence occurrence = {0};
    GoFile *file = session_file(go_session(work->request), use.path);
    const Ast *call = occurrence_at(work->request->arena, file, use.span.start, &occurrence)
                          ? name_call(occurrence.name)
                          : NULL;
    if (!call)
        return "is no call";
    const GoDecl *decl = occurrence.checked->decl;
    const Ast *callee = name_with_operand(occurrence.name)->node;
    const Selection *selection =
        callee->kind == AST_SELECTOR && occurrence.object->place.decl->receiver
            ? fact_of(occurrence.checked, callee)->selection
            : NULL;
    uint32_t first = selection && selection->kind == SELECTION_METHOD_EXPRESSION;
    AstList args = call->apply.arguments;
    const Type *only = args.count == 1 ? fact_of(occurrence.checked, args.items[0])->type : NULL;
    if ((only && only->kind == TYPE_TUPLE) ||
        args.count + work->is_variadic < first + work->count ||
        (!work->is_variadic && args.count > first + work->count))
        return "does not have one argument for each parameter";
    bool has_comment = false;
    list_span(text_of_decl(decl), call->anchor, &has_comment);
    if (has_comment)
        return "has a comment among its arguments";
    ParameterOrder order = argument_order(work, first, args.count);
    const char *problem = effect_problem(occurrence.checked, args, order);
    if (!problem)
        edit_arguments(work, decl, call, order);
    return problem;
}

// What is wrong with the declaration, or NULL.
static const char *edit_declaration(Rearranging *work, GoDecl *function) {
    Arena *arena = work->request->arena;
    Text text = text_of_decl(function);
    const Ast *type = type_of_decl(function);
    Parameters params = parameters_of(arena, text, type);
    work->count = params.count;
    work->is_variadic =
        params.count && array_last(&params).field->field.type->kind == AST_DOTS_TYPE;
    bool has_comment = false;
    Span list = list_span(text, type->anchor, &has_comment);
    if (has_comment)
        return "there is a comment among them";
    if (work->is_variadic && order_holds(work->order, params.count - 1) &&
        array_last(&work->order) != params.count - 1)
        return "the variadic one must stay last";
    Span span = {list.start + 1, list.end - 1};
    const char *separator = ", ";
    if (work->order.count > 0) {
        span = (Span){params.items[0].field->span.start, array_last(&params).field->span.end};
        Text gap = text_slice(text, list.start + 1, span.start);
        separator = gap.size ? arena_printf(arena, ",%.*s", TEXT_FORMAT(gap)) : separator;
    }
    Buffer out = {0};
    write_list(&out, params, work->order, false, separator);
    workspace_edit_add(arena, &work->renaming.edit, function->file->path,
                       go_file_span(function, span), buffer_finish(&out, arena));
    return NULL;
}

static bool has_overlap(WorkspaceEdit edit) {
    for (uint32_t i = 0; i < edit.count; i++) {
        TextEdits *edits = &edit.items[i].edits;
        edits_sort(edits);
        for (uint32_t j = 1; j < edits->count; j++)
            if (edits->items[j].span.start < edits->items[j - 1].span.end)
                return true;
    }
    return false;
}

// A dropped parameter's name could find something further out, which no error would show.
static const char *used_parameter(GoDecl *function, ParameterOrder order) {
    const Type *signature = fact_of(check_decl(function), type_of_decl(function))->type;
    for (uint32_t i = 0; signature && i < signature->func.params.count; i++)
        if (!order_holds(order, i) &&
            object_is_used_in(check_decl(function), signature->func.params.items[i]))
            return signature->func.params.items[i]->name;
    return NULL;
}

bool parameters_rearrange(Request *request, GoDecl *function, ParameterOrder order,
                          WorkspaceEdit *result) {
    Arena *arena = request->arena;
    Rearranging work = {request, order,
                        .renaming.query =
                            use_query_of(arena, check_decl(function)->function, function->file)};
    Renaming *renaming = &work.renaming;
    Name name = renaming->query.name;
    Name used = used_parameter(function, order);
    const char *problem =
        used ? arena_printf(arena, "its body uses %s", used) : edit_declaration(&work, function);
    if (problem)
        return refuse(request, name, problem);
    if (!uses_find(request, go_session(request), &renaming->query, &renaming->uses))
        return false;
    Location place = renaming->uses.broken;
    problem = place.path ? "has a syntax error" : NULL;
    for (uint32_t i = 0; !problem && i < renaming->uses.all.count; i++)
        problem = edit_call(&work, place = renaming->uses.all.items[i]);
    if (problem)
        return refuse(request, name,
                      arena_printf(arena, "the use at %s %s",
                                   location_describe(arena, go_session(request), place), problem));
    if (has_overlap(renaming->edit))
        return refuse(request, name, "one of its calls is in an argument of another");
    problem = rename_new_error(request, renaming);
    if (problem)
        return refuse(request, name, arena_printf(arena, "it would break %s", problem));
    *result = renaming->edit;
    return !request_stopped(request);
}
