#include "go/escape/endings.h"

#include <string.h>

#include "go/types/algebra.h"
#include "go/types/check.h"

enum {
    LONGEST_HELPER = 1000, // in bytes
    DEEPEST_HELPER = 3,
};

static bool is_standard(const GoDecl *decl, const char *package, const char *name) {
    const Package *owner = decl->file->package;
    return owner->is_standard && !decl->receiver && strcmp(decl->names.items[0].name, name) == 0 &&
           (!package || strcmp(owner->path, package) == 0);
}

static bool is_helper(const GoDecl *decl, int depth) {
    return decl->kind == DECL_FUNC && decl->body_start > 0 && depth < DEEPEST_HELPER &&
           decl->span.end - decl->span.start <= LONGEST_HELPER;
}

static bool mentions(const GoDecl *decl, const char *word) {
    Span body = {decl->body_start, decl->span.end - decl->span.start};
    return text_find(go_decl_text(decl, body), text_of(word)) != NULL;
}

// The function, method or builtin that a call names, or NULL.
static const Object *called_object(const CheckedDecl *checked, const Ast *node) {
    if (node->kind != AST_CALL)
        return NULL;
    const Ast *name = ast_unparen(node->apply.operand);
    name = name->kind == AST_SELECTOR ? name->pair.right : name;
    const Object *object = name->kind == AST_NAME ? fact_of(checked, name)->object : NULL;
    bool is_declared = object && object->kind == OBJECT_FUNC && object->place.decl &&
                       object->place.decl->kind == DECL_FUNC;
    return is_declared || (object && object->kind == OBJECT_BUILTIN) ? object : NULL;
}

static bool panics(GoDecl *decl, int depth) {
    bool is_runtime = decl->body_start == 0 || strcmp(decl->file->package->path, "runtime") == 0;
    if (is_runtime && (is_standard(decl, NULL, "throw") || is_standard(decl, NULL, "fatal")))
        return true;
    if (!is_helper(decl, depth) || mentions(decl, "return") || mentions(decl, "defer"))
        return false;
    AstList body = go_decl_tree(decl)->root->kind == AST_FUNC_DECL && decl->tree->errors.count == 0
                       ? decl->tree->root->func_decl.body->list
                       : (AstList){0};
    if (body.count == 0 || body.items[body.count - 1]->kind != AST_CALL || check_decl(decl)->doubt)
        return false;
    const Object *callee = called_object(check_decl(decl), body.items[body.count - 1]);
    if (!callee || callee->kind == OBJECT_BUILTIN)
        return callee && callee->builtin == BUILTIN_PANIC;
    return panics(callee->place.decl, depth + 1);
}

bool function_always_panics(GoDecl *decl) {
    return panics(decl, 0);
}

typedef struct Returns {
    const CheckedDecl *checked;
    int depth;
    bool all_fail;
} Returns;

static bool fails(GoDecl *decl, int depth);

static bool is_failure(const Returns *returns, const Ast *value) {
    Type *type = fact_of(returns->checked, value)->type;
    if (type->kind != TYPE_UNTYPED_NIL && type->kind != TYPE_TUPLE && !type_is_interface(type))
        return value->kind != AST_NAME || strcmp(value->name, "nil") != 0;
    const Object *callee = called_object(returns->checked, value);
    return callee && callee->kind == OBJECT_FUNC && fails(callee->place.decl, returns->depth + 1);
}

static void check_returns(void *context, const Ast *node) {
    Returns *returns = context;
    if (node->kind == AST_RETURN)
        returns->all_fail =
            node->list.count > 0 &&
            is_failure(returns, ast_unparen(node->list.items[node->list.count - 1])) &&
            returns->all_fail;
    else if (node->kind != AST_FUNC_LITERAL && returns->all_fail)
        ast_each_child(node, check_returns, returns);
}

static bool fails(GoDecl *decl, int depth) {
    if (is_standard(decl, "fmt", "Errorf"))
        return true;
    if (!is_helper(decl, depth) || mentions(decl, " nil\n") || mentions(decl, "defer") ||
        check_decl(decl)->doubt)
        return false;
    Returns returns = {check_decl(decl), depth, true};
    check_returns(&returns, returns.checked->root);
    return returns.all_fail;
}

bool function_always_fails(GoDecl *decl) {
    return fails(decl, 0);
}
