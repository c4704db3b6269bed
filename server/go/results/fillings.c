#include "go/results/fillings.h"

#include "base/map.h"
#include "go/types/check.h"

typedef struct Local {
    Filling filling; // its anchor is 0 until one is found
    uint32_t loops;  // around its declaration
    bool is_empty;   // all that it is ever given is nothing, or itself with more
} Local;

typedef struct Scan {
    Arena *arena;
    const CheckedDecl *checked;
    Map by_object;
    Array(Local *) locals;
    uint32_t loops;
} Scan;

static Local *local_of(const Scan *scan, const Ast *node) {
    const Object *object = node->kind == AST_NAME ? fact_of(scan->checked, node)->object : NULL;
    return object ? map_get(&scan->by_object, object) : NULL;
}

static void declare(Scan *scan, const Ast *name) {
    const Fact *fact = fact_of(scan->checked, name);
    if (name->kind != AST_NAME || !fact->is_definition || !fact->object)
        return;
    Local *local = arena_new(scan->arena, Local);
    *local = (Local){{0, name->name, scan->loops > 0}, scan->loops, true};
    map_put(&scan->by_object, fact->object, local);
    arena_push(scan->arena, &scan->locals, local);
}

static bool calls_builtin(const Scan *scan, const Ast *node, Builtin builtin) {
    const Object *callee =
        node->kind == AST_CALL ? fact_of(scan->checked, node->apply.operand)->object : NULL;
    return callee && callee->kind == OBJECT_BUILTIN && callee->builtin == builtin &&
           node->apply.arguments.count > 0;
}

static bool has_no_room(const Scan *scan, const Ast *value) {
    if (value->kind == AST_COMPOSITE)
        return value->composite.elements.count == 0;
    if (!calls_builtin(scan, value, BUILTIN_MAKE))
        return value->kind == AST_NAME && value->name == name_of("nil");
    AstList arguments = value->apply.arguments;
    Span last = arguments.items[arguments.count - 1]->span;
    return arguments.count == 1 || text_is(go_decl_text(scan->checked->decl, last), "0");
}

static void note_addition(const Scan *scan, Local *local, const Ast *addition) {
    if (local && local->filling.anchor == 0 && scan->loops > local->loops)
        local->filling.anchor = addition->anchor;
}

// `value` is NULL if it is one of several results.
static void note_store(Scan *scan, const Ast *target, const Ast *value) {
    declare(scan, target);
    Local *local = local_of(scan, target);
    if (target->kind == AST_INDEX)
        note_addition(scan, local_of(scan, target->apply.operand), target);
    else if (local && value && calls_builtin(scan, value, BUILTIN_APPEND) &&
             local_of(scan, value->apply.arguments.items[0]) == local)
        note_addition(scan, local, value);
    else if (local)
        local->is_empty &= value && has_no_room(scan, value);
}

static void note_stores(Scan *scan, AstList targets, AstList values) {
    for (uint32_t i = 0; i < targets.count; i++) {
        if (values.count == 0)
            declare(scan, targets.items[i]);
        else
            note_store(scan, targets.items[i],
                       values.count == targets.count ? values.items[i] : NULL);
    }
}

static void visit(void *context, const Ast *node) {
    Scan *scan = context;
    if (node->kind == AST_ASSIGN)
        note_stores(scan, node->assign.left, node->assign.right);
    else if (node->kind == AST_VALUE_SPEC)
        note_stores(scan, node->value_spec.names, node->value_spec.values);
    else if (node->kind == AST_UNARY && node->op == OP_AND && local_of(scan, node->operand))
        local_of(scan, node->operand)->is_empty = false;
    for (uint32_t i = 0; node->kind == AST_FUNC_TYPE && i < node->func_type.results.count; i++)
        note_stores(scan, node->func_type.results.items[i]->field.names, (AstList){0});
    bool is_loop = node->kind == AST_FOR || node->kind == AST_RANGE;
    scan->loops += is_loop;
    ast_each_child(node, visit, scan);
    scan->loops -= is_loop;
}

Fillings fillings_of(Arena *arena, GoDecl *decl) {
    Scan scan = {arena, check_decl(decl), .by_object.arena = arena};
    Fillings fillings = {0};
    if (!scan.checked->doubt)
        visit(&scan, scan.checked->root);
    for (uint32_t i = 0; i < scan.locals.count; i++)
        if (scan.locals.items[i]->is_empty && scan.locals.items[i]->filling.anchor > 0)
            arena_push(arena, &fillings, scan.locals.items[i]->filling);
    return fillings;
}
