// Function types, receivers and type parameters.
#include "go/types/checker/checker.h"

static Object *check_param(Checker *c, const Ast *field, uint32_t index, Type *type) {
    if (field->field.names.count == 0)
        return check_member(c, OBJECT_VAR, NULL, field->field.type, type);
    const Ast *name = field->field.names.items[index];
    Object *param = check_member(c, OBJECT_VAR, name->name, name, type);
    check_record_definition(c, name, param);
    return param;
}

static Type *check_param_type(Checker *c, const Ast *field, bool *is_variadic) {
    const Ast *node = field->field.type;
    if (node->kind != AST_DOTS_TYPE)
        return check_value_type(c, node);
    if (is_variadic && field->field.names.count <= 1)
        *is_variadic = true;
    else
        check_error(c, node, "can only use ... with final parameter");
    return check_record_type(c, node, type_slice(c->arena, check_value_type(c, node->operand)));
}

// `is_variadic` is NULL for results.
static Objects check_params(Checker *c, AstList fields, bool *is_variadic) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < fields.count; i++) {
        const Ast *field = fields.items[i];
        if (field->kind == AST_FIELD)
            count += field->field.names.count > 0 ? field->field.names.count : 1;
    }
    Objects params = {count > 0 ? arena_new_array(c->arena, Object *, count) : NULL, 0, count};
    for (uint32_t i = 0; i < fields.count; i++) {
        const Ast *field = fields.items[i];
        if (field->kind != AST_FIELD)
            continue;
        Type *type = check_param_type(c, field, i + 1 == fields.count ? is_variadic : NULL);
        for (uint32_t j = 0; j == 0 || j < field->field.names.count; j++)
            arena_push(c->arena, &params, check_param(c, field, j, type));
    }
    return params;
}

Type *check_func_type(Checker *c, const Ast *node) {
    Type *signature = type_new(c->arena, TYPE_FUNC);
    if (node->kind != AST_FUNC_TYPE) {
        check_doubt(c, "it has a syntax error");
        return signature;
    }
    signature->func.params = check_params(c, node->func_type.params, &signature->func.is_variadic);
    signature->func.results = check_params(c, node->func_type.results, NULL);
    return signature;
}

void check_declare_params(Checker *c, const Type *signature) {
    if (signature->func.receiver)
        check_declare(c, signature->func.receiver);
    for (uint32_t i = 0; i < signature->func.params.count; i++)
        check_declare(c, signature->func.params.items[i]);
    for (uint32_t i = 0; i < signature->func.results.count; i++)
        check_declare(c, signature->func.results.items[i]);
}

static void add_type_param(Checker *c, Types *params, const Ast *name) {
    Name spelling = name->kind == AST_NAME ? name->name : name_of("_");
    Object *object = check_member(c, OBJECT_TYPE, spelling, name, NULL);
    if (!object->type) {
        object->type = type_new(c->arena, TYPE_PARAM);
        object->type->param.object = object;
        object->type->param.index = params->count;
    }
    arena_push(c->arena, params, object->type);
}

static void add_type_params(Checker *c, Types *params, AstList fields) {
    for (uint32_t i = 0; i < fields.count; i++) {
        const Ast *field = fields.items[i];
        for (uint32_t j = 0; field->kind == AST_FIELD && j < field->field.names.count; j++)
            add_type_param(c, params, field->field.names.items[j]);
    }
}

Types check_new_type_params(Checker *c, AstList fields) {
    Types params = {0};
    add_type_params(c, &params, fields);
    return params;
}

void check_type_params(Checker *c, AstList fields, Types params) {
    if (params.count == 0)
        return;
    check_version(c, fields.items[0], 18, "type parameter");
    for (uint32_t i = 0; i < params.count; i++)
        check_declare(c, params.items[i]->param.object);
    uint32_t next = 0;
    for (uint32_t i = 0; i < fields.count; i++) {
        const Ast *field = fields.items[i];
        if (field->kind != AST_FIELD)
            continue;
        Type *constraint = check_constraint(c, field->field.type);
        for (uint32_t j = 0; j < field->field.names.count && next < params.count; j++) {
            Type *param = params.items[next++];
            check_record_definition(c, field->field.names.items[j], param->param.object);
            if (!param->param.constraint)
                param->param.constraint = constraint;
        }
    }
}

static Types declare_receiver_params(Checker *c, AstList names) {
    Types params = {0};
    for (uint32_t i = 0; i < names.count; i++) {
        const Ast *name = names.items[i];
        add_type_param(c, &params, name);
        if (name->kind != AST_NAME)
            check_error(c, name, "receiver type parameter %e must be an identifier", name);
        check_record_definition(c, name, array_last(&params)->param.object);
        check_declare(c, array_last(&params)->param.object);
    }
    return params;
}

// The `T[P, Q]` of a receiver, whose parameters take the constraints of T's.
static Type *check_generic_receiver(Checker *c, const Ast *node, Types *params) {
    Operand base;
    check_type_operand(c, &base, node->apply.operand);
    *params = declare_receiver_params(c, node->apply.arguments);
    Types own = {0};
    if (base.object) {
        check_reject(c, &base, "cannot define new methods on generic alias type %e", base.expr);
    } else if (!operand_is_generic(&base)) {
        check_reject(c, &base, "%t is not a generic type", base.type);
    } else {
        object_type(base.type->named.object);
        own = base.type->named.type_params;
        if (own.count != params->count)
            check_reject(
                c, &base,
                "receiver declares %d type parameter%s, but receiver base type declares %d",
                (int)params->count, params->count == 1 ? "" : "s", (int)own.count);
    }
    for (uint32_t i = 0; i < params->count; i++) {
        Type *param = params->items[i];
        if (param->param.constraint)
            continue;
        Type *constraint = operand_is_valid(&base) ? own.items[i]->param.constraint : NULL;
        param->param.constraint =
            constraint ? type_substitute(c->arena, constraint, own, *params) : type_any();
        param->param.object->is_broken = !constraint;
    }
    if (!operand_is_valid(&base))
        return type_basic(TYPE_INVALID);
    return type_instantiate(c->arena, base.type, *params);
}

static Type *check_receiver_type(Checker *c, const Ast *node, Types *params) {
    Type *type = NULL;
    if (node->kind == AST_PAREN) {
        type = check_receiver_type(c, node->operand, params);
    } else if (node->kind == AST_UNARY && node->op == OP_MUL) {
        type = check_receiver_type(c, node->operand, params);
        type = type_is_valid(type) ? type_pointer(c->arena, type) : type;
    } else if (node->kind == AST_INDEX) {
        type = check_generic_receiver(c, node, params);
    } else {
        return check_value_type(c, node);
    }
    return check_record_type(c, node, type);
}

static void check_receiver_base(Checker *c, const Ast *node, Type *type, bool is_generic) {
    node = ast_unparen(node);
    if (node->kind == AST_UNARY)
        node = ast_unparen(node->operand);
    Type *base = type->kind == TYPE_POINTER ? type->element : type;
    TypeKind kind = type_underlying(base)->kind;
    if (base->kind < TYPE_POINTER ||
        (base->kind == TYPE_NAMED && base->named.object->package != c->package))
        check_error(c, node, "cannot define new methods on non-local type %t", base);
    else if (base->kind != TYPE_NAMED)
        check_error(c, node, "invalid receiver type %t", type);
    else if (base->named.type_args.count > 0 && !is_generic)
        check_error(c, node, "cannot define new methods on instantiated type %t", base);
    else if (kind == TYPE_POINTER || kind == TYPE_INTERFACE)
        check_error(c, node, "invalid receiver type %t (pointer or interface type)", base);
    else if (kind == TYPE_UNSAFE_POINTER)
        check_error(c, node, "invalid receiver type %t (unsafe.Pointer)", base);
}

Type *check_func_decl_signature(Checker *c, const Ast *decl) {
    const Ast *field = decl->func_decl.receiver;
    Object *receiver = NULL;
    Types params = {0};
    if (field && field->kind == AST_FIELD) {
        Type *type = check_receiver_type(c, field->field.type, &params);
        receiver = check_param(c, field, 0, type);
        if (!c->resolving)
            check_receiver_base(c, field->field.type, type, params.count > 0);
    }
    uint32_t receiver_param_count = params.count;
    AstList fields = decl->func_decl.type_params;
    add_type_params(c, &params, fields);
    if (receiver && fields.count > 0 && !check_rules(c)->parses_generic_methods)
        check_error(c, fields.items[0], "syntax error: method must have no type parameters");
    else if (receiver && fields.count > 0)
        check_version(c, fields.items[0], 27, "generic method");
    if (params.count > receiver_param_count)
        check_type_params(
            c, fields,
            (Types){params.items + receiver_param_count, params.count - receiver_param_count, 0});
    Type *signature = check_func_type(c, decl->func_decl.type);
    signature->func.receiver = receiver;
    signature->func.type_params = params;
    signature->func.receiver_param_count = receiver_param_count;
    return check_record_type(c, decl->func_decl.type, signature);
}
