// Inlay hints with the names of parameters, and with the types of variables that `:=` declares.
#include "go/features/providers.h"
#include "go/session/state.h"
#include "go/types/algebra.h"
#include "go/types/check.h"

enum {
    LABEL_LIMIT = 48 // bytes
};

typedef struct Hinter {
    Request *request;
    const CheckedDecl *checked;
    Hints *hints;
} Hinter;

static void add_hint(const Hinter *hinter, uint32_t offset, HintKind kind, const char *label) {
    Hint hint = {
        .offset = hinter->checked->decl->span.start + offset, .kind = kind, .label = label};
    arena_push(hinter->request->arena, hinter->hints, hint);
}

static bool says_name(const Ast *argument, Name name) {
    while (argument->kind == AST_UNARY)
        argument = argument->operand;
    if (argument->kind == AST_SELECTOR)
        argument = argument->pair.right;
    return argument->kind == AST_NAME && argument->name == name;
}

static void add_parameter_hints(const Hinter *hinter, const Ast *call) {
    const Fact *callee = fact_of(hinter->checked, call->apply.operand);
    const Type *signature = callee->mode >= MODE_VARIABLE ? type_core(callee->type) : NULL;
    if (!signature || signature->kind != TYPE_FUNC)
        return;
    Objects params = signature->func.params;
    for (uint32_t i = 0; i < params.count && i < call->apply.arguments.count; i++) {
        const Ast *argument = call->apply.arguments.items[i];
        const Type *type = fact_of(hinter->checked, argument)->type;
        Name name = params.items[i]->name;
        bool is_rest = signature->func.is_variadic && i + 1 == params.count;
        if (name && strcmp(name, "_") != 0 && !says_name(argument, name) &&
            argument->span.end > argument->span.start && !(type && type->kind == TYPE_TUPLE))
            add_hint(hinter, argument->span.start, HINT_PARAMETER,
                     arena_printf(hinter->request->arena, "%s%s:", name, is_rest ? "..." : ""));
    }
}

static void add_type_hints(const Hinter *hinter, AstList names) {
    for (uint32_t i = 0; i < names.count; i++) {
        const Fact *fact = fact_of(hinter->checked, names.items[i]);
        if (!fact->is_definition || ast_is_blank(names.items[i]) ||
            fact->object->type->kind == TYPE_INVALID)
            continue;
        Buffer label = {0};
        type_print(&label, fact->object->type, hinter->checked->decl->file->package);
        Text rest = buffer_text(&label);
        while (rest.size && label.size - rest.size < LABEL_LIMIT)
            text_take_character(&rest);
        add_hint(hinter, names.items[i]->span.end, HINT_TYPE,
                 arena_printf(hinter->request->arena, "%.*s%s", (int)(label.size - rest.size),
                              label.data, rest.size ? "…" : ""));
        buffer_free(&label);
    }
}

static void visit(void *context, const Ast *node) {
    const Hinter *hinter = context;
    const Settings *settings = hinter->request->settings;
    if (node->kind == AST_CALL && settings->parameter_hints)
        add_parameter_hints(hinter, node);
    else if (node->kind == AST_ASSIGN && settings->type_hints)
        add_type_hints(hinter, node->assign.left);
    else if (node->kind == AST_RANGE && settings->type_hints)
        add_type_hints(hinter, node->range.variables);
    ast_each_child(node, visit, context);
}

static void add_hints(Request *request, Span span, Hints *result) {
    const Settings *settings = request->settings;
    GoFile *file =
        settings->parameter_hints || settings->type_hints ? go_request_file(request) : NULL;
    for (uint32_t i = 0; file && i < file->decls.count && !request_stopped(request); i++) {
        if (!go_decl_overlaps(file->decls.items[i], span))
            continue;
        Hinter hinter = {request, check_decl(file->decls.items[i]), result};
        visit(&hinter, hinter.checked->root);
    }
}

const Provider go_name_hints_provider = {.everyday = true, .hints = add_hints};
