// What is settled once a function has been walked: captures, sizes, and the words for each site.
#include "go/escape/behaviour.h"
#include "go/escape/known_values.h"
#include "go/escape/spelling.h"
#include "go/escape/traits.h"

enum {
    LARGEST_FRAME_VARIABLE = 128 * 1024,
    LARGEST_FRAME_ALLOCATION = 64 * 1024
};

static IrPlace place_in_unit(IrPlace place, const IrFunction *function, const GoDecl *decl) {
    while (place.decl != decl && function)
        place = place_outside(place, &function);
    return place;
}

EscapePlace builder_place(const Builder *builder, IrPlace place, const IrFunction *function) {
    const GoDecl *decl = unit_decl(builder->graphs->unit);
    return (EscapePlace){
        .written = excerpt_of(place),
        .shown = excerpt_of(place_in_unit(place, function, decl)),
        .reported = excerpt_of(ir_reported_place(place)),
        .is_inlined = place.decl != decl,
        .never_runs = !function_runs(function),
    };
}

static void force_to_heap(Builder *builder, NodeId node, CauseKind cause, IrPlace place) {
    FlowEdge edge = {node,
                     {.node = SINK_HEAP, .derefs = -1, .cause = {cause, NULL, excerpt_of(place)}}};
    arena_push(builder->scratch, &builder->graph->edges, edge);
}

void sites_add_large_locals(Builder *builder, const IrFunction *function) {
    for (uint32_t i = 0; i < function->locals.count; i++) {
        IrVariable *variable = function->locals.items[i];
        TypeKind kind = kind_of(variable->type);
        if ((kind == TYPE_ARRAY || kind == TYPE_STRUCT) &&
            type_size(builder->package->target, variable->type) > LARGEST_FRAME_VARIABLE) {
            NodeId node = builder_variable_node(builder, variable);
            force_to_heap(builder, node, CAUSE_TOO_LARGE, variable->place);
            builder_track(builder->scratch, variable)->is_site = true;
        }
    }
}

static void connect_captures(Builder *builder, const PendingSite *closure) {
    IrVariables captures = closure->expression->function->captures;
    for (uint32_t i = 0; i < captures.count; i++) {
        Route route = route_to(closure->node, CAUSE_CAPTURED, closure->expression);
        route.name = captures.items[i]->original->object ? captures.items[i]->name : NULL;
        if (!is_captured_by_value(builder, builder_track(builder->scratch, captures.items[i])))
            route = route_address(route);
        builder_connect_variable(builder, route, captures.items[i]);
    }
}

static void replace_with_constant(Builder *builder, Ir **operand, const Constant *value,
                                  Type *type) {
    Ir *constant = arena_new(builder->scratch, Ir);
    *constant = (Ir){.op = IR_CONSTANT, .place = (*operand)->place, .type = type};
    constant->constant = value;
    *operand = constant;
}

static void fold_capacity(Builder *builder, const IrFunction *function, Ir **capacity) {
    const Ir *value = value_seen_in(function, *capacity);
    if (value->op == IR_CONSTANT && constant_sign(value->constant) >= 0) {
        replace_with_constant(builder, capacity, value->constant, (*capacity)->type);
    } else if (value->op == IR_BUILTIN && value->builtin == BUILTIN_LEN &&
               builder->package->target->rules->sizes_make_by_literal) {
        const Ir *measured = value_seen_in(function, value->list.items[0]);
        if (measured->op == IR_SLICE_LITERAL) {
            const Constant *length = constant_from_int(builder->scratch, literal_length(measured));
            replace_with_constant(builder, capacity, length, type_basic(TYPE_INT));
        }
    }
}

// A local that never changes counts as its constant in a size, or on its way into an interface.
static void fold_operand(Builder *builder, const IrFunction *function, Ir *node) {
    if (node->op == IR_BUILTIN && node->builtin == BUILTIN_MAKE &&
        kind_of(node->type) == TYPE_SLICE) {
        fold_capacity(builder, function, &array_last(&node->list));
    } else if (node->op == IR_CONVERT_INTERFACE) {
        const Ir *value = value_seen_in(function, node->left);
        if (value->op == IR_CONSTANT &&
            type_is(node->left->type, CLASS_BOOLEAN | CLASS_NUMERIC | CLASS_STRING))
            replace_with_constant(builder, &node->left, value->constant, node->left->type);
    }
}

static CauseKind why_never_in_frame(const Builder *builder, const Ir *node, const FlowSite *site) {
    bool is_made_slice = site->kind == SITE_SLICE && node->op == IR_BUILTIN;
    if (is_made_slice && type_size(builder->package->target, element_of(node->type)) == 0)
        return CAUSE_EMPTY_ELEMENT;
    bool has_limit = is_made_slice || site->kind == SITE_NEW || site->kind == SITE_CLOSURE;
    return has_limit && site->size > LARGEST_FRAME_ALLOCATION ? CAUSE_TOO_LARGE : CAUSE_NONE;
}

static const char *subject_of(const Builder *builder, const Ir *node, SiteKind kind) {
    if (kind == SITE_APPEND)
        return "append";
    if (kind == SITE_CHANNEL || (node->op == IR_CLOSURE && is_generated(node->function)))
        return NULL;
    Buffer subject = {0};
    spell_expression(&subject, node, builder->package);
    return buffer_finish(&subject, &builder->graphs->arena);
}

static bool may_allocate(Behaviour behaviour) {
    return behaviour.placement != PLACEMENT_STACK && behaviour.placement != PLACEMENT_NO_ALLOCATION;
}

static void add_site(Builder *builder, FlowSite site, SiteOrigin origin, const IrFunction *owner) {
    origin.index = builder->graph->sites.count;
    site.path = ON_NORMAL_PATH;
    arena_push(builder->scratch, &builder->graph->sites, site);
    if (may_allocate(site.escaping) || may_allocate(site.staying))
        arena_push(builder->scratch, &builder_notes(owner)->sites, origin);
}

static void add_expression_site(Builder *builder, const PendingSite *pending) {
    const Ir *node = pending->expression;
    FlowSite site = {
        .node = pending->node,
        .where = builder_place(builder, node->place, pending->function),
    };
    behaviour_of_expression(builder, pending, &site);
    site.subject = pending->is_late ? NULL : subject_of(builder, node, site.kind);
    CauseKind forced = why_never_in_frame(builder, node, &site);
    if (forced != CAUSE_NONE)
        force_to_heap(builder, site.node, forced, node->place);
    add_site(builder, site, (SiteOrigin){node, .place = node->place}, pending->function);
}

static void add_variable_site(Builder *builder, const Tracked *tracked) {
    const IrVariable *variable = tracked->variable;
    Buffer subject = {0};
    spell_variable(&subject, variable, builder->package);
    FlowSite site = {
        .node = tracked->node,
        .where = builder_place(builder, variable->place, variable->owner),
        .subject = buffer_finish(&subject, &builder->graphs->arena),
    };
    behaviour_of_variable(builder, variable, &site);
    add_site(builder, site, (SiteOrigin){variable, .place = variable->place}, variable->owner);
}

static void add_ignored(Builder *builder, const Ir *statement, const IrFunction *function) {
    Buffer message = {0};
    ir_print_function_name(&message, function, builder->package);
    buffer_add(&message, " ignoring self-assignment in ");
    spell_assignment(&message, statement, builder->package);
    IgnoredAssignment ignored = {excerpt_of(ir_reported_place(statement->place)),
                                 buffer_finish(&message, &builder->graphs->arena)};
    arena_push(builder->scratch, &builder->graph->ignored, ignored);
}

void sites_finish(Builder *builder) {
    for (uint32_t i = 0; i < builder->ignored.count; i++)
        add_ignored(builder, builder->ignored.items[i], builder->ignored_in.items[i]);
    for (uint32_t i = 0; i < builder->sites.count; i++) {
        const PendingSite *pending = &builder->sites.items[i];
        if (pending->expression->op == IR_CLOSURE)
            connect_captures(builder, pending);
        if (!pending->is_late)
            fold_operand(builder, pending->function, pending->expression);
    }
    for (uint32_t i = 0; i < builder->sites.count; i++)
        add_expression_site(builder, &builder->sites.items[i]);
    for (uint32_t i = 0; i < builder->variables.count; i++) {
        const Tracked *tracked = builder->variables.items[i];
        builder->graph->nodes.items[tracked->node].loop_depth = (uint16_t)tracked->loop_depth;
        if (tracked->is_site)
            add_variable_site(builder, tracked);
    }
}
