#include "go/refactor/parameters.h"

#include "base/require.h"
#include "go/refactor/left_out.h"
#include "go/search/relatives.h"
#include "go/syntax/comment.h"

// As it is written.
typedef struct Parameter {
    const char *name;  // NULL if it has none
    const char *label; // its name in a template
    const char *type;
    const Ast *field;
    Span span; // its name, and its type if that follows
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
            param.span = (Span){names.count ? names.items[j]->span.start : span.start,
                                j + 1 < names.count ? names.items[j]->span.end : span.end};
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

static Text results_text(Text text, const Ast *type) {
    Lexer lexer = {.text = text, .offset = type->anchor};
    int depth = 0;
    Token token;
    do {
        token = lexer_next(&lexer);
        depth += (token.kind == TOKEN_OPEN_PAREN) - (token.kind == TOKEN_CLOSE_PAREN);
    } while (depth > 0 && token.kind != TOKEN_END);
    return text_trim(text_slice(text, token.span.end, type->span.end));
}

const char *parameters_template(Arena *arena, GoDecl *function) {
    Text text = text_of_decl(function);
    Parameters params = parameters_of(arena, text, type_of_decl(function));
    Buffer out = {0};
    buffer_add(&out, "func(");
    for (uint32_t i = 0; i < params.count; i++) {
        buffer_printf(&out, "%s%s", i ? ", " : "", params.items[i].label);
        if (i + 1 == params.count || params.items[i + 1].field != params.items[i].field)
            buffer_printf(&out, " %s", params.items[i].type);
    }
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

// Each name is an item of the list, and has its type after it unless the next one shares that.
static void rearrange_parameters(const Body *body, Parameters params, ParameterOrder order,
                                 TextEdits *edits) {
    Arena *arena = body->arena;
    AstList items = {arena_new_array(arena, Ast *, params.count), params.count};
    const char **texts = arena_new_array(arena, const char *, params.count);
    for (uint32_t i = 0; i < params.count; i++) {
        items.items[i] = arena_new(arena, Ast);
        *items.items[i] = (Ast){.id = params.items[i].field->id, .span = params.items[i].span};
    }
    for (uint32_t i = 0; i < order.count; i++) {
        REQUIRE(order.items[i] < params.count);
        Parameter param = params.items[order.items[i]];
        Span name = {param.span.start, param.field->field.type->span.start};
        bool had_type = param.span.end > name.end;
        bool needs_type =
            i + 1 == order.count || params.items[order.items[i + 1]].field != param.field;
        if (needs_type && !had_type)
            texts[order.items[i]] = arena_printf(arena, "%s %s", param.name, param.type);
        else if (had_type && !needs_type)
            texts[order.items[i]] = text_copy(arena, text_trim(go_decl_text(body->decl, name)));
    }
    list_rearrange(body, items, order, texts, edits);
}

// What is wrong with the declaration, or NULL.
static const char *edit_declaration(Rearrangement *work, GoDecl *function) {
    Arena *arena = work->patch.request->arena;
    Text text = text_of_decl(function);
    const Ast *type = type_of_decl(function);
    Parameters params = parameters_of(arena, text, type);
    for (uint32_t i = 0; i < params.count; i++)
        arena_push(arena, &work->names, params.items[i].name);
    work->is_variadic =
        params.count && array_last(&params).field->field.type->kind == AST_DOTS_TYPE;
    if (work->is_variadic && order_holds(work->order, params.count - 1) &&
        array_last(&work->order) != params.count - 1)
        return "the variadic one must stay last";
    Body body = body_index_declaration(arena, function);
    rearrange_parameters(&body, params, work->order,
                         &patch_file(&work->patch, function->file)->edits);
    return NULL;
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

// Why the function may have callers that no search finds, or NULL.
static const char *unseen_callers(Arena *arena, GoDecl *function) {
    Text name = text_of(function->names.items[0].name);
    Text comment = go_doc_comment(function, function->names.items[0].offset);
    if (!function->body_start)
        return "its body is written elsewhere";
    if (text_find(comment, text_of("//export ")) ||
        text_find(function->file->text,
                  text_of(arena_printf(arena, "//go:linkname %s", name.data))))
        return "a directive lets other code call it";
    if (function->file->is_test && !function->receiver &&
        (text_starts_with(name, "Test") || text_starts_with(name, "Benchmark") ||
         text_starts_with(name, "Fuzz")))
        return "go test calls it";
    return left_out_files_mention(function->file->package, name.data)
               ? "a file that this build leaves out may use it"
               : NULL;
}

// Calls through an interface would keep the old order, even where the types let that compile.
static const char *implemented_method(Request *request, Location name) {
    Occurrence method;
    Locations others = {0};
    if (occurrence_at(request->arena, session_file(go_session(request), name.path), name.span.start,
                      &method) &&
        object_is_method(method.object))
        relatives_find(request, &method, RELATIVES_IMPLEMENTED, &others);
    return others.count ? arena_printf(request->arena, "it implements the method at %s",
                                       location_describe(request->arena, go_session(request),
                                                         others.items[0]))
                        : NULL;
}

// From the last to the first, so that a call is edited before one that has it as an argument.
static const char *edit_calls(Rearrangement *work, Uses uses) {
    Request *request = work->patch.request;
    Location place = uses.broken;
    const char *problem = place.path ? "has a syntax error" : NULL;
    for (uint32_t i = uses.all.count; !problem && i-- > 0;)
        problem = arguments_rearrange(work, place = uses.all.items[i]);
    return problem ? arena_printf(request->arena, "the use at %s %s",
                                  location_describe(request->arena, go_session(request), place),
                                  problem)
                   : NULL;
}

const char *parameters_try_order(Request *request, GoDecl *function, ParameterOrder order,
                                 WorkspaceEdit *result) {
    Arena *arena = request->arena;
    Object *object = check_decl(function)->function;
    Name used = used_parameter(function, order);
    if (!object || used)
        return used ? arena_printf(arena, "its body uses %s", used) : "it has an error";
    Location name = object_location(object);
    Renaming change = {.query = use_query_of(arena, object, function->file)};
    Rearrangement work = {.patch = {.request = request}, .order = order};
    const char *problem = unseen_callers(arena, function);
    problem = problem ? problem : edit_declaration(&work, function);
    problem = problem ? problem : implemented_method(request, name);
    if (!problem && !uses_find(request, go_session(request), &change.query, &change.uses))
        return "it was stopped";
    problem = problem ? problem : edit_calls(&work, change.uses);
    problem = problem ? problem : patch_finish(&work.patch, &change.edit);
    const char *error =
        problem || !change.query.is_member ? NULL : rename_new_error(request, &change);
    *result = problem || error ? (WorkspaceEdit){0} : change.edit;
    return error ? arena_printf(arena, "it would break %s", error) : problem;
}

bool parameters_rearrange(Request *request, GoDecl *function, ParameterOrder order,
                          WorkspaceEdit *result) {
    Name name = function->names.items[0].name;
    const char *problem = parameters_try_order(request, function, order, result);
    return !request_stopped(request) && (!problem || refuse(request, name, problem));
}
