#include <string.h>

#include "go/escape/builder.h"
#include "go/escape/traits.h"

static const Name *add_results(Builder *builder, const IrFunction *function) {
    IrVariables results = function->results;
    bool is_root = builder_notes(function)->flow == builder->graph->root;
    Name *names = arena_new_array(&builder->graphs->arena, Name, results.count);
    for (uint32_t i = 0; i < results.count; i++) {
        NodeId node = SINK_DISCARD;
        names[i] = results.items[i]->name;
        if (holds_pointers(results.items[i]->type)) {
            node = builder_variable_node(builder, results.items[i]);
            builder->graph->nodes.items[node].role = NODE_RESULT;
            builder->graph->nodes.items[node].position = i < TRACKED_RESULTS ? i : TRACKED_RESULTS;
        }
        if (is_root)
            arena_push(builder->scratch, &builder->graph->results, node);
    }
    return names;
}

static ParamKind kind_of_param(const IrFunction *function, const IrVariable *variable) {
    bool is_uintptr = kind_of(variable->type) == TYPE_UINTPTR;
    if (!function->has_body)
        return is_uintptr ? PARAM_UNSAFE_UINTPTR : PARAM_TRACKED;
    if (!(function->pragmas & PRAGMA_UINTPTR_ESCAPES) || function->kind != IR_DECLARED)
        return PARAM_TRACKED;
    if (is_uintptr)
        return PARAM_ESCAPING_UINTPTR;
    bool is_variadic = variable == array_last(&function->params) &&
                       object_type(function->symbol->function)->func.is_variadic;
    return is_variadic && kind_of(element_of(variable->type)) == TYPE_UINTPTR
               ? PARAM_ESCAPING_UINTPTRS
               : PARAM_TRACKED;
}

// Code that the compiler cannot see may keep anything, unless //go:noescape vouches for it.
static void assume_uses(Builder *builder, const IrFunction *function, const FlowParam *param) {
    NodeId vouched[] = {SINK_WRITTEN, SINK_CALLED};
    bool is_vouched = (function->pragmas & PRAGMA_NOESCAPE) != 0;
    CauseKind cause = function->has_body ? CAUSE_FORCED : CAUSE_NO_BODY;
    for (uint32_t i = 0; i < (is_vouched ? COUNT_OF(vouched) : 1); i++) {
        FlowTarget target = {
            .node = is_vouched ? vouched[i] : SINK_HEAP,
            .cause = {cause, function->symbol->function->name, param->where.written},
        };
        arena_push(builder->scratch, &builder->graph->edges, ((FlowEdge){param->node, target}));
    }
}

// The compiler speaks of a blank parameter only if there is no body, which might use it after all.
static bool is_spoken_of(const IrFunction *function, const IrVariable *param) {
    Name name = param->name;
    if (!function->has_body)
        return param->object && param->object->name;
    return name && name[0] != '~' && name[0] != '.' && strcmp(name, "_") != 0;
}

void params_add(Builder *builder, const IrFunction *function) {
    const Name *result_names = add_results(builder, function);
    const IrSymbol *symbol = unit_symbol(builder->graphs->unit);
    for (uint32_t i = 0; i < function->params.count; i++) {
        IrVariable *variable = function->params.items[i];
        FlowParam param = {
            .kind = kind_of_param(function, variable),
            .where = builder_place(builder, variable->place, function),
            .is_reported = !is_generated(function) && (!symbol || symbol->kind == SYMBOL_PLAIN),
            .result_names = result_names,
        };
        if (holds_pointers(variable->type)) {
            param.node = builder_variable_node(builder, variable);
            builder->graph->nodes.items[param.node].role = NODE_PARAM;
            if (!function->has_body || param.kind == PARAM_ESCAPING_UINTPTRS)
                assume_uses(builder, function, &param);
        }
        if (param.kind != PARAM_TRACKED ||
            (param.node != SINK_DISCARD && is_spoken_of(function, variable)))
            param.name = variable->name;
        arena_push(builder->scratch, &builder->graph->params, param);
    }
}
