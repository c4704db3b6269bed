// Types and functions that the language allows, but the compiler cannot build.
#include "go/types/checker/checker.h"
#include "go/types/frame.h"

enum {
    ADDRESS_BITS = 50,
    CYCLE_STEP_LIMIT = 2000, // an interface may embed ever new instances of itself
};

// An unnamed interface on the way from the one that is checked.
typedef struct Way {
    const Type *interface;
    const struct Way *before;
} Way;

static bool leads_to_cycle(Type *type, const Way *way, int *steps);

static bool any_leads_to_cycle(Objects objects, const Way *way, int *steps) {
    for (uint32_t i = 0; i < objects.count; i++)
        if (leads_to_cycle(objects.items[i]->type, way, steps))
            return true;
    return false;
}

static bool leads_to_cycle(Type *type, const Way *way, int *steps) {
    if (++*steps > CYCLE_STEP_LIMIT)
        return false;
    switch (type->kind) {
    case TYPE_MAP:
        return leads_to_cycle(type->key, way, steps) || leads_to_cycle(type->element, way, steps);
    case TYPE_POINTER:
    case TYPE_SLICE:
    case TYPE_ARRAY:
    case TYPE_CHAN:
        return leads_to_cycle(type->element, way, steps);
    case TYPE_STRUCT:
        return any_leads_to_cycle(type->fields, way, steps);
    case TYPE_FUNC:
        return any_leads_to_cycle(type->func.params, way, steps) ||
               any_leads_to_cycle(type->func.results, way, steps);
    case TYPE_INTERFACE:
        for (const Way *earlier = way; earlier; earlier = earlier->before)
            if (earlier->interface == type)
                return true;
        return any_leads_to_cycle(type_set(type)->methods, &(Way){type, way}, steps);
    default:
        return false;
    }
}

void check_interface_cycle(Checker *c, const Ast *node, Type *interface) {
    if (leads_to_cycle(interface, NULL, &(int){0}))
        check_error_at(c, (Span){node->span.start, node->span.start + sizeof "interface" - 1},
                       "invalid recursive type: anonymous interface refers to itself");
}

// Nothing is compiled for a blank, and a generic type has no size.
void check_global_size(Checker *c, const Ast *name, Type *type) {
    if (ast_is_blank(name) || type_is_flawed(type))
        return;
    Type *underlying = type_underlying(type);
    bool is_generic =
        type->kind == TYPE_NAMED && type->named.origin == type && type->named.type_params.count > 0;
    if (underlying->kind == TYPE_ARRAY && !is_generic &&
        type_size(c->package->target, underlying) >= (int64_t)1 << ADDRESS_BITS)
        check_error(c, name, "type %t larger than address space", underlying);
}

static int64_t add_sizes(const Checker *c, int64_t sum, Objects objects) {
    for (uint32_t i = 0; i < objects.count; i++) {
        Type *type = objects.items[i]->type;
        TypeKind kind = type_underlying(type)->kind;
        // Smaller types cannot decide the matter, and most parameters have one.
        if ((kind == TYPE_ARRAY || kind == TYPE_STRUCT) && !type_is_flawed(type)) {
            int64_t size = type_size(c->package->target, type);
            sum += size > 0 && size < (int64_t)1 << ADDRESS_BITS ? size : 0;
        }
    }
    return sum;
}

void check_argument_size(Checker *c, const Ast *name, Type *signature) {
    if (ast_is_blank(name) || signature->func.type_params.count > 0)
        return;
    Objects receivers = {&signature->func.receiver, signature->func.receiver != NULL, 0};
    int64_t size = add_sizes(c, 0, receivers);
    size = add_sizes(c, add_sizes(c, size, signature->func.params), signature->func.results);
    if (size >= FRAME_LIMIT)
        check_complain(c, name->span, "stack frame too large (>1GB): %d MB args",
                       (int)(size >> 20));
}

void check_note_bulk(Checker *c, Type *type, int64_t count) {
    if (!c->body || c->resolving || type_is_flawed(type) || type_is_parameterized(type))
        return;
    int64_t size = type_size(c->package->target, type);
    if (size > 0 && count > 0 && c->body->bulk < FRAME_LIMIT)
        c->body->bulk += count > FRAME_LIMIT / size ? FRAME_LIMIT : size * count;
}

bool decl_may_overflow_frame(GoDecl *decl) {
    return body_of(decl)->bulk >= FRAME_LIMIT;
}
