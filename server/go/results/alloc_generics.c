#include "go/results/alloc_generics.h"

#include "base/map.h"
#include "go/results/decision.h"
#include "go/types/algebra.h"
#include "go/types/check.h"

typedef struct Search {
    AllocQuery *query;
    Map seen;
    Array(GoDecl *) queue;
    const CheckedDecl *checked;
    const char *doubt;
} Search;

static bool is_not_text(void *context, Type *underlying) {
    (void)context;
    return underlying->kind != TYPE_STRING && underlying->kind != TYPE_SLICE;
}

// Whether it stands for several kinds of types, of which one is a string or a slice.
static bool is_perhaps_text(Type *type) {
    return type && type->kind == TYPE_PARAM && !type_core(type) && type_set(type)->has_terms &&
           !type_all(type, is_not_text, NULL);
}

static Type *type_of(const Search *search, const Ast *node) {
    return fact_of(search->checked, node)->type;
}

static bool may_build_text(const Search *search, const Ast *node) {
    if (node->kind == AST_BINARY)
        return node->op == OP_ADD && is_perhaps_text(type_of(search, node));
    if (node->kind == AST_ASSIGN)
        return node->op == OP_ADD && is_perhaps_text(type_of(search, node->assign.left.items[0]));
    return node->kind == AST_CALL && node->apply.arguments.count == 1 &&
           fact_of(search->checked, node->apply.operand)->mode == MODE_TYPE &&
           (is_perhaps_text(type_of(search, node)) ||
            is_perhaps_text(type_of(search, node->apply.arguments.items[0])));
}

static void enqueue(Search *search, GoDecl *decl) {
    if (decl && decl->kind == DECL_FUNC && !map_get(&search->seen, decl)) {
        map_put(&search->seen, decl, decl);
        arena_push(alloc_arena(search->query), &search->queue, decl);
    }
}

// The function or method that the node names with type arguments that are not yet fixed, or NULL.
static GoDecl *open_instance(const Search *search, const Ast *node) {
    bool is_selector = node->kind == AST_SELECTOR;
    const Fact *fact = fact_of(search->checked, is_selector ? node->pair.right : node);
    if ((!is_selector && node->kind != AST_NAME) || !fact->object ||
        fact->object->kind != OBJECT_FUNC)
        return NULL;
    Type *receiver = is_selector ? type_of(search, node->pair.left) : NULL;
    bool is_open = receiver && type_is_parameterized(receiver);
    for (uint32_t i = 0; fact->type_args && i < fact->type_args->count; i++)
        is_open |= type_is_parameterized(fact->type_args->items[i]);
    return is_open ? object_origin(fact->object)->place.decl : NULL;
}

static void visit(void *context, const Ast *node) {
    Search *search = context;
    if (may_build_text(search, node))
        search->doubt = "some type arguments make it join or convert strings";
    enqueue(search, open_instance(search, node));
    ast_each_child(node, visit, search);
}

static bool boxes_shape(AllocQuery *query, GoDecl *decl) {
    bool is_estimate = false;
    Units units = decision_units(alloc_arena(query), decl, &is_estimate);
    for (uint32_t i = 0; i < units.count; i++) {
        Outlines outlines = alloc_outlines(query, units.items[i]);
        for (uint32_t j = 0; j < outlines.count; j++)
            if (outlines.items[j].boxes_shape)
                return true;
    }
    return false;
}

const char *alloc_generic_doubt(AllocQuery *query, GoDecl *decl) {
    Object *function = decl->kind == DECL_FUNC ? check_decl(decl)->function : NULL;
    Type *signature = function ? object_type(function) : NULL;
    if (!signature || signature->kind != TYPE_FUNC || signature->func.type_params.count == 0)
        return NULL;
    Search search = {query, .seen.arena = alloc_arena(query)};
    enqueue(&search, decl);
    for (uint32_t i = 0; i < search.queue.count && !search.doubt; i++) {
        if (i > 0 && boxes_shape(query, search.queue.items[i]))
            return "it hands its type arguments to a function that puts them in an interface";
        search.checked = check_decl(search.queue.items[i]);
        if (!search.checked->doubt)
            visit(&search, search.checked->root);
    }
    return search.doubt;
}
