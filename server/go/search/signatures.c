#include "go/search/signatures.h"

#include "go/search/control_flow.h"
#include "go/search/uses.h"
#include "go/types/algebra.h"

// A place that has a signature.
typedef struct Site {
    Type *signature; // NULL if the node is no such place
    bool is_function;
    Span token;
} Site;

static Type *signature_of(const CheckedDecl *checked, const Ast *node) {
    Type *type = fact_of(checked, node)->type;
    type = type ? type_core(type) : NULL;
    return type && type->kind == TYPE_FUNC ? type : NULL;
}

static bool calls_value(const CheckedDecl *checked, const Ast *call) {
    const Ast *callee = ast_unparen(call->apply.operand);
    if (fact_of(checked, callee)->mode < MODE_VARIABLE || callee->kind == AST_FUNC_LITERAL)
        return false;
    callee = callee->kind == AST_INDEX ? callee->apply.operand : callee;
    callee = callee->kind == AST_SELECTOR ? callee->pair.right : callee;
    const Object *object = fact_of(checked, callee)->object;
    return !object || object->kind != OBJECT_FUNC;
}

static Site site_of(const CheckedDecl *checked, const Ast *node, const Ast *parent) {
    Span keyword = {node->span.start, node->span.start + (uint32_t)strlen("func")};
    if (node->kind == AST_FUNC_DECL || node->kind == AST_FUNC_LITERAL)
        return (Site){signature_of(checked, function_type(node)), true, keyword};
    if (node->kind == AST_CALL && calls_value(checked, node))
        return (Site){
            signature_of(checked, node->apply.operand), false, {node->anchor, node->anchor + 1}};
    // The signature of an interface's method starts with its parameters.
    if (node->kind == AST_FUNC_TYPE && node->anchor > node->span.start &&
        parent->kind != AST_FUNC_DECL && parent->kind != AST_FUNC_LITERAL)
        return (Site){signature_of(checked, node), false, keyword};
    return (Site){0};
}

typedef struct SiteSearch {
    Arena *arena;
    Site subject;
    const CheckedDecl *checked;
    const Ast *parent;
    Locations *result;
} SiteSearch;

static void visit(void *context, const Ast *node) {
    SiteSearch *search = context;
    const Ast *parent = search->parent;
    Site site = site_of(search->checked, node, parent);
    const GoDecl *decl = search->checked->decl;
    if (site.signature && site.is_function != search->subject.is_function &&
        type_may_be_identical(site.signature, search->subject.signature))
        arena_push(search->arena, search->result,
                   ((Location){decl->file->path, go_file_span(decl, site.token)}));
    search->parent = node;
    ast_each_child(node, visit, search);
    search->parent = parent;
}

static Site site_at(Arena *arena, GoDecl *decl, uint32_t position) {
    const CheckedDecl *checked = check_decl(decl);
    for (const Ancestry *node = ancestry_at(arena, checked->root, position); node;
         node = node->parent) {
        Site site = site_of(checked, node->node, node->parent ? node->parent->node : node->node);
        if (site.signature && site.token.start <= position && position <= site.token.end)
            return site;
    }
    return (Site){0};
}

bool signature_relatives(Request *request, GoFile *file, uint32_t offset, Locations *result) {
    GoDecl *decl = file ? go_file_decl_at(file, offset) : NULL;
    if (!decl)
        return false;
    GoFiles files = {0};
    package_all_files(file->package, true, &files);
    SiteSearch search = {request->arena, site_at(request->arena, decl, offset - decl->span.start),
                         .result = result};
    for (uint32_t i = 0; search.subject.signature && i < files.count; i++) {
        request_progress(request, "Finding implementations", i, files.count);
        for (uint32_t j = 0; j < files.items[i]->decls.count && !request_stopped(request); j++) {
            search.checked = check_decl(files.items[i]->decls.items[j]);
            search.parent = search.checked->root;
            visit(&search, search.checked->root);
        }
    }
    array_free(&files);
    return search.subject.signature != NULL;
}
