// Copies of values that hold a lock. The copy and the original no longer exclude each other.
#include "go/vet/analyzers.h"

static bool has_locking_methods(Type *type) {
    static const char *const names[] = {"Lock", "Unlock"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Type *method = vet_method(type, names[i]);
        if (!method || method->func.params.count > 0 || method->func.results.count > 0)
            return false;
    }
    return true;
}

static bool is_lock(VetRun *run, Type *type) {
    return (has_locking_methods(type_pointer(&run->scratch, type)) && !has_locking_methods(type)) ||
           vet_is_named(type, "sync", "noCopy");
}

static Type *find_lock(VetRun *run, Type *type);

static Type *find_lock_in_parts(VetRun *run, Type *type) {
    Type *lock = NULL;
    if (type->kind == TYPE_PARAM) {
        Terms terms = vet_terms(run, type);
        for (uint32_t i = 0; i < terms.count && !lock; i++)
            lock = find_lock(run, terms.items[i].type);
        return lock;
    }
    if (is_lock(run, type))
        return type;
    Objects fields = type_underlying(type)->fields;
    for (uint32_t i = 0; i < fields.count && !lock; i++)
        lock = find_lock(run, fields.items[i]->type);
    // The user knows sync.WaitGroup, and not the marker inside it.
    bool is_hidden = lock && lock->kind == TYPE_NAMED &&
                     !name_is_exported(lock->named.object->name) &&
                     lock->named.object->package != run->file->package;
    return is_hidden ? type : lock;
}

// The type of the lock that a value of this type holds, or NULL.
static Type *find_lock(VetRun *run, Type *type) {
    if (type->kind < TYPE_ARRAY)
        return NULL;
    Type *underlying = type_underlying(type);
    if (underlying->kind != TYPE_STRUCT && underlying->kind != TYPE_PARAM &&
        underlying->kind != TYPE_ARRAY)
        return NULL;
    Type *none = type_basic(TYPE_INVALID);
    Type *lock = map_get(&run->locks, type);
    if (!lock && run->depth < VET_DEPTH_LIMIT) {
        map_put(&run->locks, type, none);
        run->depth++;
        if (underlying->kind != TYPE_ARRAY)
            lock = find_lock_in_parts(run, type);
        else if (underlying->element->kind != TYPE_PARAM)
            lock = find_lock(run, underlying->element);
        run->depth--;
        map_put(&run->locks, type, lock ? lock : none);
    }
    return lock == none ? NULL : lock;
}

static bool check_type(Pass *pass, const Ast *node, Type *type, const char *copier) {
    Type *lock = find_lock(pass->run, type);
    if (lock == type)
        vet_report(pass, node->span, "%s copies a %s, which must not be copied", copier,
                   vet_spell_type(pass, type));
    else if (lock)
        vet_report(pass, node->span, "%s copies a %s, and with it the %s inside", copier,
                   vet_spell_type(pass, type), vet_spell_type(pass, lock));
    return lock;
}

// A literal or a call's result is new, and nobody can have locked it.
static bool check_value(Pass *pass, const Ast *node, const char *copier) {
    const Ast *value = ast_unparen(node->kind == AST_KEY_VALUE ? node->pair.right : node);
    if (value->kind == AST_COMPOSITE || value->kind == AST_CALL ||
        (vet_is_unary(value, OP_MUL) && ast_unparen(value->operand)->kind == AST_CALL) ||
        fact_of(pass->checked, value)->mode < MODE_VARIABLE)
        return false;
    return check_type(pass, node->kind == AST_KEY_VALUE ? node->pair.right : node,
                      vet_type(pass, value), copier);
}

static bool check_values(Pass *pass, AstList values, const char *copier) {
    bool has_found = false;
    for (uint32_t i = 0; i < values.count; i++)
        has_found |= check_value(pass, values.items[i], copier);
    return has_found;
}

static void check_variables(Pass *pass, AstList variables) {
    for (uint32_t i = 0; i < variables.count; i++)
        if (!ast_is_blank(variables.items[i]))
            check_type(pass, variables.items[i], vet_type(pass, variables.items[i]),
                       "each round of the loop");
}

static void check_assignment(Pass *pass, const Ast *node) {
    const Ast *parent = vet_parent(pass, node);
    if (!check_values(pass, node->assign.right, "the assignment") && node->op == OP_DEFINE &&
        parent->kind == AST_FOR && parent->for_.init == node &&
        pass->decl->file->language_version >= FIRST_WITH_OWN_LOOP_VARIABLES)
        check_variables(pass, node->assign.left);
}

static void check_parameters(Pass *pass, const Ast *signature) {
    for (uint32_t i = 0; signature->kind == AST_FUNC_TYPE && i < signature->func_type.params.count;
         i++) {
        const Ast *type = signature->func_type.params.items[i]->field.type;
        if (type->kind != AST_DOTS_TYPE)
            check_type(pass, type, vet_type(pass, type), "the parameter");
    }
}

static void check_receiver(Pass *pass, const Ast *function) {
    const Ast *field = function->func_decl.receiver;
    Type *signature =
        field && pass->checked->function ? object_type(pass->checked->function) : NULL;
    if (signature && signature->kind == TYPE_FUNC && signature->func.receiver)
        check_type(pass, field->field.type, signature->func.receiver->type, "the receiver");
}

static bool only_measures(const Object *callee) {
    return callee && callee->kind == OBJECT_BUILTIN &&
           vet_is_listed("len cap Sizeof Alignof Offsetof", builtin_name(callee->builtin));
}

void vet_copylocks(Pass *pass, const Ast *node) {
    switch (node->kind) {
    case AST_FUNC_DECL:
        check_receiver(pass, node);
        check_parameters(pass, node->func_decl.type);
        break;
    case AST_FUNC_LITERAL:
        check_parameters(pass, node->func_literal.type);
        break;
    case AST_ASSIGN:
        check_assignment(pass, node);
        break;
    case AST_VALUE_SPEC:
        check_values(pass, node->value_spec.values, "the declaration");
        break;
    case AST_CALL:
        if (!only_measures(pass->callee))
            check_values(pass, node->apply.arguments, "the call");
        break;
    case AST_COMPOSITE:
        check_values(pass, node->composite.elements, "the literal");
        break;
    case AST_RETURN:
        check_values(pass, node->list, "the return");
        break;
    default:
        check_variables(pass, node->range.variables);
        break;
    }
}
