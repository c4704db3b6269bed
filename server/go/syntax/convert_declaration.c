#include "go/syntax/convert.h"

static Ast *import_spec(Converter *converter, const Node *node) {
    Ast *spec = ast_create(converter, AST_IMPORT_SPEC, node->span);
    const Node *at = node->child;
    if (at->next)
        spec->pair.left = convert_name(converter, &at);
    spec->pair.right = convert_node(converter, at);
    return spec;
}

static Ast *value_spec(Converter *converter, const Node *node) {
    Ast *spec = ast_create(converter, AST_VALUE_SPEC, node->span);
    const Node *at = node->child;
    spec->value_spec.names = convert_names(converter, &at);
    if (at && at->kind != TOKEN_ASSIGN)
        spec->value_spec.type = convert_next(converter, &at);
    if (node_accept(&at, TOKEN_ASSIGN))
        spec->value_spec.values = convert_list(converter, &at);
    return spec;
}

static Ast *type_spec(Converter *converter, const Node *node) {
    Ast *spec = ast_create(converter, AST_TYPE_SPEC, node->span);
    const Node *at = node->child;
    spec->type_spec.name = convert_name(converter, &at);
    bool follows_name = at->kind == RULE_ARRAY_TYPE;
    if (at->kind == RULE_TYPE_PARAMETER_LIST)
        spec->type_spec.type_params = convert_parameters(converter, node_take(&at), false);
    if (node_accept(&at, TOKEN_ASSIGN))
        spec->op = OP_ASSIGN;
    Ast *type = spec->type_spec.type = convert_node(converter, at);
    if (!follows_name || type->kind != AST_ARRAY_TYPE || !type->pair.left)
        return spec;
    // `type T[P *struct{}] E` has parsed as an array type.
    Ast *parameter = convert_to_type_parameter(converter, type->pair.left, false);
    if (parameter) {
        spec->type_spec.type_params = ast_list_of_one(converter, parameter);
        spec->type_spec.type = type->pair.right;
    }
    return spec;
}

Ast *convert_specs(Converter *converter, const Node *node) {
    static const uint8_t kinds[TOKEN_KIND_COUNT] = {[TOKEN_IMPORT] = AST_IMPORT_DECL,
                                                    [TOKEN_CONST] = AST_CONST_DECL,
                                                    [TOKEN_VAR] = AST_VAR_DECL,
                                                    [TOKEN_TYPE] = AST_TYPE_DECL};
    Ast *decl = ast_create(converter, kinds[node->child->kind], node->span);
    uint32_t first = converter->pending.count;
    for (const Node *at = node->child; at; at = at->next)
        if (at->kind == RULE_IMPORT_SPEC)
            pending_add(converter, import_spec(converter, at));
        else if (at->kind == RULE_TYPE_SPEC)
            pending_add(converter, type_spec(converter, at));
        else if (at->kind == RULE_CONST_SPEC || at->kind == RULE_VAR_SPEC)
            pending_add(converter, value_spec(converter, at));
    decl->list = pending_finish(converter, first);
    return decl;
}

static Ast *receiver(Converter *converter, const Node *list) {
    AstList fields = convert_parameters(converter, list, false);
    if (!fields.count) {
        convert_complain(converter, list->next->span, "method has no receiver");
        Ast *field = ast_create(converter, AST_FIELD, list->span);
        field->field.type = ast_create(converter, AST_BAD, list->span);
        return field;
    }
    Ast *field = fields.items[0];
    if (fields.count > 1 || field->field.names.count > 1) {
        convert_complain(converter, list->next->span, "method has multiple receivers");
        field->field.names.count = field->field.names.count > 0;
    }
    return field;
}

Ast *convert_function(Converter *converter, const Node *node) {
    Ast *decl = ast_create(converter, AST_FUNC_DECL, node->span);
    const Node *at = node->child->next;
    decl->anchor = at->span.start;
    if (at->kind == RULE_PARAMETER_LIST)
        decl->func_decl.receiver = receiver(converter, node_take(&at));
    decl->func_decl.name = convert_name(converter, &at);
    uint32_t type_anchor = at->span.start;
    if (at->kind == RULE_TYPE_PARAMETER_LIST)
        decl->func_decl.type_params = convert_parameters(converter, node_take(&at), false);
    decl->func_decl.type = convert_signature(converter, &at, at->span.start);
    decl->func_decl.type->anchor = type_anchor;
    if (at)
        decl->func_decl.body = convert_node(converter, at);
    return decl;
}
