// Fades the type arguments of a call that the compiler would infer, and offers to remove them.
#include "go/features/providers.h"
#include "go/features/quickfix/quickfix.h"
#include "go/refactor/expression.h"
#include "go/types/algebra.h"
#include "go/types/infer.h"

typedef struct Search {
    Arena *arena;
    const CheckedDecl *checked;
    const Locals *locals; // of `checked`; NULL until a call needs them
    Spans needless;       // in the file
} Search;

static const Ast *last_name(const Ast *node) {
    node = ast_unparen(node);
    return node->kind == AST_SELECTOR ? node->pair.right : node;
}

// An argument's type before its parameter had a say; NULL for a generic function or several values.
static Type *own_type(const Search *search, const Ast *argument) {
    const Ast *node = ast_unparen(argument);
    const Ast *name = last_name(node->kind == AST_INDEX ? node->apply.operand : node);
    Object *object = fact_of(search->checked, name)->object;
    if (object && object->kind == OBJECT_FUNC && object_type(object)->func.type_params.count > 0)
        return NULL;
    Type *type = expression_own_type(search->locals, node);
    return type->kind == TYPE_TUPLE ? NULL : type;
}

// Whether the call means the same instance with only its first `kept` type arguments.
static bool infers_rest(const Search *search, const Ast *call, const Fact *callee, uint32_t kept) {
    const Type *signature = object_type(callee->object);
    const GoFile *file = search->checked->decl->file;
    AstList arguments = call->apply.arguments;
    Objects params = signature->func.params;
    Inference inference = {.viewer = file->package,
                           .language_version = file->language_version,
                           .type_params = signature->func.type_params,
                           .type_args = {callee->type_args->items, kept, kept},
                           .arguments =
                               arena_new_array(search->arena, InferArgument, arguments.count),
                           .argument_count = arguments.count};
    for (uint32_t i = 0; i < arguments.count; i++) {
        bool is_spread = signature->func.is_variadic && !call->has_dots && i + 1 >= params.count;
        Type *param = is_spread ? array_last(&params)->type->element : params.items[i]->type;
        Type *type = type_is_parameterized(param) ? own_type(search, arguments.items[i]) : param;
        if (!type)
            return false;
        inference.arguments[i] = (InferArgument){param, type, .text = text_of("")};
    }
    bool is_same = infer_call(search->arena, &inference);
    for (uint32_t i = kept; is_same && i < callee->type_args->count; i++)
        is_same = type_identical(inference.type_args.items[i], callee->type_args->items[i]);
    return is_same;
}

static void visit(void *context, const Ast *node) {
    Search *search = context;
    ast_each_child(node, visit, search);
    if (node->kind != AST_CALL || node->apply.operand->kind != AST_INDEX)
        return;
    const Ast *index = node->apply.operand;
    const Fact *callee = fact_of(search->checked, last_name(index->apply.operand));
    if (!callee->object || callee->object->kind != OBJECT_FUNC || !callee->type_args ||
        object_type(callee->object)->func.receiver)
        return;
    if (!search->locals)
        search->locals = locals_index(search->arena, search->checked->decl);
    AstList written = index->apply.arguments;
    uint32_t kept = written.count;
    while (kept > 0 && infers_rest(search, node, callee, kept - 1))
        kept--;
    if (kept == written.count)
        return;
    Span span = {index->anchor, index->span.end};
    if (kept > 0)
        span = (Span){written.items[kept - 1]->span.end, array_last(&written)->span.end};
    arena_push(search->arena, &search->needless, go_file_span(search->checked->decl, span));
}

static Spans find_needless(Request *request, Span within) {
    const GoFile *file = go_request_file(request);
    Search search = {.arena = request->arena};
    for (uint32_t i = 0; file && i < file->decls.count && !request_stopped(request); i++) {
        GoDecl *decl = file->decls.items[i];
        if (!go_decl_overlaps(decl, within) ||
            !text_find(text_slice(file->text, decl->span.start, decl->span.end), text_of("](")))
            continue;
        search.checked = check_decl(decl);
        search.locals = NULL;
        if (!search.checked->doubt)
            visit(&search, search.checked->root);
    }
    return search.needless;
}

static void diagnose(Request *request, Diagnostics *result) {
    Spans needless = find_needless(request, (Span){0, (uint32_t)request->document->text.size});
    for (uint32_t i = 0; i < needless.count; i++)
        arena_push(request->arena, result,
                   ((Diagnostic){needless.items[i], SEVERITY_HINT, "inferable",
                                 "these type arguments can be inferred", .unnecessary = true}));
}

static void list_removals(Request *request, Span span, CodeActions *actions) {
    Spans needless = find_needless(request, span);
    for (uint32_t i = 0; i < needless.count; i++) {
        if (needless.items[i].end < span.start || span.end < needless.items[i].start)
            continue;
        Problem problem = {request, request->arena, go_request_file(request), .error.message = "",
                           .actions = actions};
        Remedy *remedy = remedy_new(&problem, problem.file);
        arena_push(request->arena, &remedy->edits, ((TextEdit){needless.items[i], ""}));
        remedy_offer(&problem, "Remove the type arguments that can be inferred", remedy, NULL);
    }
}

const Provider go_type_arguments_provider = {
    .everyday = true, .diagnostics = diagnose, .code_actions = list_removals};
