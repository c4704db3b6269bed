// Signature help: the parameters of the call that the cursor is in.
#include "go/features/completion/cursor.h"
#include "go/features/providers.h"
#include "go/results/describe.h"
#include "go/session/state.h"
#include "go/types/algebra.h"

static bool is_inside_parentheses(const Cursor *cursor, const Ast *call) {
    if (cursor->position <= call->anchor)
        return false;
    if (cursor->position < call->span.end)
        return true;
    // Unless the last parenthesis is the call's own, the call is still open.
    AstList args = call->apply.arguments;
    uint32_t last_end = args.count > 0 ? args.items[args.count - 1]->span.end : call->anchor;
    return last_end == call->span.end ||
           !text_ends_with(go_decl_text(cursor->checked->decl, call->span), ")");
}

static const Ast *enclosing_call(const Cursor *cursor) {
    for (uint32_t depth = 0; depth < cursor->path.count; depth++) {
        const Ast *node = cursor_node(cursor, depth);
        if (node->kind == AST_BLOCK)
            return NULL;
        if (node->kind == AST_CALL && is_inside_parentheses(cursor, node) &&
            fact_of(cursor->checked, node->apply.operand)->mode != MODE_TYPE)
            return node;
    }
    return NULL;
}

static Object *callee_of(const Cursor *cursor, const Ast *call) {
    const Ast *node = ast_unparen(call->apply.operand);
    if (node->kind == AST_INDEX)
        node = node->apply.operand;
    if (node->kind == AST_SELECTOR)
        node = node->pair.right;
    return fact_of(cursor->checked, node)->object;
}

// A built-in function has no type, but the Go root documents one.
static Type *documented_signature(const Cursor *cursor, const Object *builtin) {
    GoDecl *decl = object_shown_place(builtin, cursor->file).decl;
    Objects objects = decl ? decl_objects(decl) : (Objects){0};
    return objects.count > 0 ? object_type(objects.items[0]) : NULL;
}

static void add_variable(Buffer *label, const Object *variable, bool is_rest,
                         const Package *viewer) {
    if (variable->name)
        buffer_printf(label, "%s ", variable->name);
    buffer_add(label, is_rest ? "..." : "");
    type_print(label, is_rest ? variable->type->element : variable->type, viewer);
}

static void add_results(Buffer *label, Objects results, const Package *viewer) {
    bool has_parentheses = results.count > 1 || (results.count == 1 && results.items[0]->name);
    for (uint32_t i = 0; i < results.count; i++) {
        buffer_add(label, i > 0 ? ", " : " ");
        buffer_add(label, i == 0 && has_parentheses ? "(" : "");
        add_variable(label, results.items[i], false, viewer);
    }
    buffer_add(label, has_parentheses ? ")" : "");
}

static void write_label(Arena *arena, const char *name, const Type *signature,
                        const Package *viewer, SignatureHelp *result) {
    Buffer label = {0};
    buffer_add(&label, name);
    type_params_print(&label, signature_own_params(signature), viewer);
    buffer_add(&label, "(");
    Objects params = signature->func.params;
    for (uint32_t i = 0; i < params.count; i++) {
        buffer_add(&label, i > 0 ? ", " : "");
        uint32_t start = (uint32_t)label.size;
        add_variable(&label, params.items[i], signature->func.is_variadic && i + 1 == params.count,
                     viewer);
        arena_push(arena, &result->parameters, ((Span){start, (uint32_t)label.size}));
    }
    buffer_add(&label, ")");
    add_results(&label, signature->func.results, viewer);
    result->label = buffer_finish(&label, arena);
}

static void help_signature(Request *request, uint32_t offset, SignatureHelp *result) {
    GoFile *file = go_request_file(request);
    if (!file)
        return;
    Cursor cursor = cursor_at(request->arena, file, offset);
    const Ast *call = cursor.enclosing.kind == TOKEN_COMMENT ? NULL : enclosing_call(&cursor);
    if (!call)
        return;
    Object *callee = callee_of(&cursor, call);
    bool is_builtin = callee && callee->kind == OBJECT_BUILTIN;
    Type *type = is_builtin ? documented_signature(&cursor, callee)
                            : cursor_type_of(&cursor, call->apply.operand);
    const Type *signature = type ? type_core(type) : NULL;
    if (!signature || signature->kind != TYPE_FUNC)
        return;
    const Package *viewer =
        is_builtin ? object_shown_place(callee, file).decl->file->package : file->package;
    write_label(request->arena, callee ? callee->name : "func", signature, viewer, result);
    result->documentation = callee ? object_documentation(request->arena, callee, file) : NULL;
    result->active = cursor_list_index(&cursor, call->apply.arguments);
    if (signature->func.is_variadic && result->active >= signature->func.params.count)
        result->active = signature->func.params.count - 1;
}

const Provider go_signature_help_provider = {.everyday = true, .signature_help = help_signature};
