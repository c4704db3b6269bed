// Signature help: the parameters of the function that the cursor is on, or of the call around it.
#include "go/features/completion/cursor.h"
#include "go/features/providers.h"
#include "go/results/describe.h"
#include "go/session/state.h"
#include "go/types/algebra.h"

static bool is_inside_parentheses(const Cursor *cursor, const Ast *call) {
    if (cursor->offset - cursor->decl->span.start < call->anchor)
        return false;
    if (cursor->position < call->span.end)
        return true;
    // Unless the last parenthesis is the call's own, the call is still open.
    AstList args = call->apply.arguments;
    uint32_t last_end = args.count > 0 ? args.items[args.count - 1]->span.end : call->anchor;
    return last_end == call->span.end ||
           !text_ends_with(go_decl_text(cursor->checked->decl, call->span), ")");
}

// The commas in these are not those of a call around them.
static bool is_inside_own_list(const Cursor *cursor, const Ast *node) {
    if (node->kind == AST_COMPOSITE)
        return cursor->position > node->anchor && cursor->position < node->span.end;
    return (node->kind == AST_FUNC_LITERAL || node->kind == AST_BLOCK ||
            node->kind == AST_FUNC_TYPE) &&
           cursor->position > node->span.start && cursor->position < node->span.end;
}

static const Ast *enclosing_call(const Cursor *cursor) {
    for (uint32_t depth = 0; depth < cursor->path.count; depth++) {
        const Ast *node = cursor_node(cursor, depth);
        if (is_inside_own_list(cursor, node))
            return NULL;
        if (node->kind == AST_CALL && is_inside_parentheses(cursor, node) &&
            fact_of(cursor->checked, node->apply.operand)->mode != MODE_TYPE)
            return node;
    }
    return NULL;
}

static Object *callee_of(const Cursor *cursor, const Ast *function) {
    const Ast *node = ast_unparen(function);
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

// False if `function` is none.
static bool describe(const Cursor *cursor, const Ast *function, uint32_t active,
                     SignatureHelp *result) {
    Object *callee = callee_of(cursor, function);
    bool is_builtin = callee && callee->kind == OBJECT_BUILTIN;
    Type *type =
        is_builtin ? documented_signature(cursor, callee) : cursor_type_of(cursor, function);
    if (!type && callee && callee->kind == OBJECT_FUNC)
        type = object_type(callee);
    const Type *signature = type ? type_core(type) : NULL;
    if (!signature || signature->kind != TYPE_FUNC ||
        fact_of(cursor->checked, function)->mode == MODE_TYPE)
        return false;
    GoFile *file = is_builtin ? object_shown_place(callee, cursor->file).decl->file : cursor->file;
    write_label(cursor->arena, callee ? callee->name : "func", signature, file->package, result);
    result->documentation =
        callee ? object_documentation(cursor->arena, callee, cursor->file) : NULL;
    uint32_t count = signature->func.params.count;
    result->active = signature->func.is_variadic && active >= count ? count - 1 : active;
    return true;
}

// The name that the cursor is on, with its qualifier or operand, or NULL. An argument that has just
// been typed does not count: its call is what the user is writing.
static const Ast *name_used(const Cursor *cursor) {
    const Ast *name = cursor_node(cursor, 0);
    const Ast *parent = cursor_node(cursor, 1);
    if (!parent || name->kind != AST_NAME || cursor->word.start == cursor->word.end ||
        ast_is_blank(name) || fact_of(cursor->checked, name)->is_definition)
        return NULL;
    const Object *object = fact_of(cursor->checked, name)->object;
    bool is_member = parent->kind == AST_SELECTOR && parent->pair.right == name;
    const Ast *outer = is_member ? cursor_node(cursor, 2) : parent;
    bool ends_argument = outer && outer->kind == AST_CALL && name->span.start > outer->anchor &&
                         cursor->offset == cursor->decl->span.start + name->span.end;
    if (ends_argument || (object && object->kind == OBJECT_NIL))
        return NULL;
    return is_member ? parent : name;
}

static void help_signature(Request *request, uint32_t offset, SignatureHelp *result) {
    GoFile *file = go_request_file(request);
    if (!file)
        return;
    Cursor cursor = cursor_scan(request->arena, file, offset);
    bool is_quoted = cursor.enclosing.kind == TOKEN_STRING || cursor.enclosing.kind == TOKEN_RUNE;
    if (cursor.enclosing.kind == TOKEN_COMMENT || (is_quoted && result->is_unasked))
        return;
    cursor_locate(&cursor);
    // Whoever has just typed `(` or `,` is at work on the call, and not on the name that follows.
    const Ast *name = result->is_unasked ? NULL : name_used(&cursor);
    if (name && describe(&cursor, name, 0, result))
        return;
    const Ast *call = enclosing_call(&cursor);
    if (call)
        describe(&cursor, call->apply.operand, cursor_list_index(&cursor, call->apply.arguments),
                 result);
}

const Provider go_signature_help_provider = {.everyday = true, .signature_help = help_signature};
