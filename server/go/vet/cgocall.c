// Values for C functions that hold pointers into Go's memory, which cgo forbids. What C declares
// has no known type here, and passes.
#include "go/vet/analyzers.h"

static bool calls_c(const Pass *pass, const Ast *call) {
    const Ast *callee = ast_unparen(call->apply.operand);
    if (callee->kind != AST_SELECTOR || callee->pair.left->kind != AST_NAME ||
        strcmp(callee->pair.left->name, "C") != 0)
        return false;
    const Object *qualifier = vet_object(pass, callee->pair.left);
    // C.CBytes copies its slice.
    return qualifier && qualifier->kind == OBJECT_PACKAGE && vet_imports(pass->run, "C") &&
           strcmp(callee->pair.right->name, "CBytes") != 0;
}

// A part of the type that always points into Go's memory, or NULL.
static Type *find_reference(Type *type, Map *seen, int depth) {
    Type *own = type_underlying(type);
    if (map_get(seen, own) || depth > VET_DEPTH_LIMIT)
        return NULL;
    map_put(seen, own, own);
    if (own->kind == TYPE_POINTER || own->kind == TYPE_ARRAY)
        return find_reference(own->element, seen, depth + 1);
    if (own->kind == TYPE_SLICE || own->kind == TYPE_MAP || own->kind == TYPE_CHAN ||
        own->kind == TYPE_FUNC)
        return type;
    Type *found = NULL;
    for (uint32_t i = 0; own->kind == TYPE_STRUCT && i < own->fields.count && !found; i++)
        found = find_reference(own->fields.items[i]->type, seen, depth + 1);
    return found;
}

// What a node converts to unsafe.Pointer, or with `stars` 1 to *unsafe.Pointer; else NULL.
static const Ast *hidden_by(const Pass *pass, const Ast *node, int stars) {
    if (node->kind != AST_CALL || node->apply.arguments.count != 1 ||
        fact_of(pass->checked, node->apply.operand)->mode != MODE_TYPE)
        return NULL;
    Type *type = type_underlying(vet_type(pass, node->apply.operand));
    if (stars > 0)
        type = type->kind == TYPE_POINTER ? type_underlying(type->element) : NULL;
    return type && type->kind == TYPE_UNSAFE_POINTER ? node->apply.arguments.items[0] : NULL;
}

// The x of `unsafe.Pointer(x)`, and the &x of `*(*unsafe.Pointer)(unsafe.Pointer(&x))`.
static const Ast *unmask(const Pass *pass, const Ast *node) {
    const Ast *recast = vet_is_unary(node, OP_MUL) ? hidden_by(pass, node->operand, 1) : NULL;
    const Ast *inner = hidden_by(pass, recast ? recast : node, 0);
    return inner ? unmask(pass, inner) : node;
}

void vet_cgocall(Pass *pass, const Ast *call) {
    if (!calls_c(pass, call))
        return;
    Map seen = {.arena = &pass->run->scratch};
    for (uint32_t i = 0; i < call->apply.arguments.count; i++) {
        const Ast *argument = call->apply.arguments.items[i];
        Type *reference = find_reference(vet_type(pass, unmask(pass, argument)), &seen, 0);
        if (reference) {
            vet_report(pass, argument->span,
                       "this gives C a %s, which points into Go's memory; cgo may panic",
                       vet_spell_type(pass, reference));
            return;
        }
    }
}
