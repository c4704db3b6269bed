// Calls. Those of functions are recorded for the solver; the rest are known here and now.
#include <string.h>

#include "go/escape/known_values.h"
#include "go/escape/traits.h"
#include "go/ir/build.h"
#include "go/types/check.h"

static Route result_route(Routes results, uint32_t index) {
    return index < results.count ? results.items[index] : route_discard();
}

static void flow_arguments(Builder *builder, Route route, const Ir *call, uint32_t first) {
    for (uint32_t i = first; i < call->list.count; i++)
        flow_expression(builder, route, call->list.items[i]);
}

// The route of a slice whose elements are copied to memory that is not tracked.
static Route route_of_copied(const Ir *slice, CauseKind cause, const Ir *call) {
    if (kind_of(slice->type) != TYPE_SLICE || !holds_pointers(element_of(slice->type)))
        return route_discard();
    return route_deref(route_to(SINK_HEAP, cause, call));
}

// `append(s, make([]T, n)...)` extends s with zeroes directly.
static void elide_zeroes(Builder *builder, const Ir *appended) {
    if (appended->op == IR_BUILTIN && appended->builtin == BUILTIN_MAKE &&
        appended->list.count == 1)
        builder_elide(builder, appended);
}

static void flow_append(Builder *builder, Route result, Ir *call) {
    Ir *slice = call->list.items[0];
    Route uses[] = {result, route_to(SINK_WRITTEN, CAUSE_NONE, call),
                    route_of_copied(slice, CAUSE_COPIED, call)};
    flow_expression(builder, builder_fork(builder, uses, COUNT_OF(uses)), slice);
    Route appended = call->has_dots ? route_of_copied(call->list.items[1], CAUSE_APPENDED, call)
                                    : route_to(SINK_HEAP, CAUSE_APPENDED, call);
    flow_arguments(builder, appended, call, 1);
    if (call->has_dots)
        elide_zeroes(builder, call->list.items[1]);
    // The compiler hands out its buffer on the stack only once, so no loop can reuse it.
    NodeId grown = builder_allocate(builder, result, call).node;
    builder->graph->nodes.items[grown].loop_depth = 0;
}

static void flow_make(Builder *builder, Route result, Ir *call) {
    if (kind_of(call->type) == TYPE_CHAN) {
        PendingSite site = {.expression = call, .function = builder->function};
        arena_push(builder->scratch, &builder->sites, site);
    } else {
        builder_allocate(builder, result, call);
    }
    flow_arguments(builder, route_discard(), call, 0);
}

static void flow_builtin(Builder *builder, Route result, Ir *call) {
    Ir **arguments = call->list.items;
    switch (call->builtin) {
    case BUILTIN_APPEND:
        flow_append(builder, result, call);
        break;
    case BUILTIN_MAKE:
        flow_make(builder, result, call);
        break;
    case BUILTIN_NEW:
        builder_allocate(builder, result, call);
        break;
    case BUILTIN_COPY:
        flow_expression(builder, route_to(SINK_WRITTEN, CAUSE_NONE, call), arguments[0]);
        flow_expression(builder, route_of_copied(arguments[1], CAUSE_COPIED, call), arguments[1]);
        break;
    case BUILTIN_CLEAR:
        flow_arguments(builder, route_to(SINK_WRITTEN, CAUSE_NONE, call), call, 0);
        break;
    case BUILTIN_PANIC:
        flow_arguments(builder, route_to(SINK_HEAP, CAUSE_PANIC, call), call, 0);
        break;
    case BUILTIN_LEN:
        flow_borrow(builder, arguments[0]);
        if (arguments[0]->op == IR_STRING_TO_RUNES)
            builder_elide(builder, arguments[0]);
        break;
    case BUILTIN_MIN:
    case BUILTIN_MAX:
    case BUILTIN_UNSAFE_ADD:
    case BUILTIN_UNSAFE_SLICE:
    case BUILTIN_UNSAFE_SLICE_DATA:
    case BUILTIN_UNSAFE_STRING:
    case BUILTIN_UNSAFE_STRING_DATA:
        flow_arguments(builder, result, call, 0);
        break;
    default:
        flow_arguments(builder, route_discard(), call, 0);
        break;
    }
}

static void flow_inlined_call(Builder *builder, Routes results, Ir *call) {
    flow_statements(builder, call->list);
    for (uint32_t i = 0; i < call->body.count; i++)
        flow_expression(builder, result_route(results, i), call->body.items[i]);
}

// Inlining a generic body brings only instances that were read together with that body.
static bool is_named_by_imported_function(const Builder *builder, IrPlace place) {
    const IrFunction *function = builder->function;
    while (function) {
        if (place.decl->file->package != builder->package) {
            Object *declared = check_decl(place.decl)->function;
            if (declared && symbol_type_params(declared).count == 0)
                return true;
        }
        place = place_outside(place, &function);
    }
    return false;
}

// Returns its index: the array moves while the arguments are walked.
static uint32_t record_call(Builder *builder, FlowCall call, Routes results, const Ir *at) {
    call.cause.at = excerpt_of(at->place);
    for (uint32_t i = 0; i < results.count; i++)
        arena_push(builder->scratch, &call.results, builder_target(results.items[i]));
    arena_push(builder->scratch, &builder->graph->calls, call);
    return builder->graph->calls.count - 1;
}

static Route add_argument(Builder *builder, uint32_t call, Type *type) {
    NodeId node = holds_pointers(type) ? builder_node(builder, NODE_ARGUMENT) : SINK_DISCARD;
    arena_push(builder->scratch, &builder->graph->calls.items[call].arguments, node);
    return route_to(node, CAUSE_NONE, NULL);
}

static FlowCall call_of_symbol(Builder *builder, const IrSymbol *symbol) {
    FlowCall call = {
        .callee = builder_mention(builder, symbol),
        .cause = {.kind = CAUSE_PASSED, .name = symbol->function->name},
    };
    if (!call.callee.unit)
        call.kind = CALLEE_IN_DOUBT;
    return call;
}

// The pointer behind `uintptr(p)`, for a callee that takes such numbers for pointers.
static void flow_disguised_pointer(Builder *builder, Route route, Ir *argument) {
    if (argument->op != IR_CONVERT_NOP || kind_of(argument->type) != TYPE_UINTPTR ||
        kind_of(argument->left->type) != TYPE_UNSAFE_POINTER)
        return;
    NodeId held = builder_node(builder, NODE_STORAGE);
    builder_connect(builder, route, held);
    flow_expression(builder, route_to(held, CAUSE_NONE, NULL), argument->left);
    Ir *done = arena_new(builder->scratch, Ir);
    *done = (Ir){.op = IR_NIL, .type = argument->left->type, .place = argument->left->place};
    argument->left = done;
}

static void flow_disguised_pointers(Builder *builder, const GoDecl *callee, Ir *call) {
    bool escapes = (callee->pragmas & PRAGMA_UINTPTR_ESCAPES) != 0;
    if (!escapes && !(callee->pragmas & PRAGMA_UINTPTR_KEEPALIVE) && callee->body_start != 0)
        return;
    Route route = route_to(escapes ? SINK_HEAP : SINK_WRITTEN, CAUSE_FORCED, call);
    for (uint32_t i = 0; i < call->list.count; i++) {
        Ir *argument = call->list.items[i];
        flow_disguised_pointer(builder, route, argument);
        for (uint32_t j = 0; argument->op == IR_SLICE_LITERAL && j < argument->list.count; j++)
            flow_disguised_pointer(builder, route, element_value(argument->list.items[j]));
    }
}

static bool forces_escape_unless_string(const IrSymbol *symbol) {
    return symbol->kind == SYMBOL_SHAPED &&
           strcmp(symbol->function->name, "EscapeNonString") == 0 &&
           strcmp(symbol->function->package->path, "internal/abi") == 0;
}

static void flow_recorded_call(Builder *builder, FlowCall record, Routes results, Ir *call) {
    uint32_t index = record_call(builder, record, results, call);
    for (uint32_t i = 0; i < call->list.count; i++) {
        Ir *argument = call->list.items[i];
        flow_expression(builder, add_argument(builder, index, argument->type), argument);
    }
}

// In `(*T).M(p)` the compiler goes by what it noted of M's own receiver. Where that holds no
// pointers it noted nothing, which reads as the worst.
static void flow_unnoted_receiver(Builder *builder, const IrSymbol *symbol, Ir *call) {
    const Object *receiver = object_type(symbol->function)->func.receiver;
    if (!receiver || receiver->type->kind == TYPE_POINTER || symbol->kind == SYMBOL_SHAPED ||
        call->list.count == 0)
        return;
    Ir *argument = call->list.items[0];
    Type *declared = type_substitute(builder->scratch, receiver->type,
                                     symbol_type_params(symbol->function), symbol->type_args);
    if (!holds_pointers(argument->type) || holds_pointers(declared))
        return;
    flow_expression(builder, route_to(SINK_HEAP, CAUSE_FORCED, call), argument);
    call->list.items[0] = arena_new(builder->scratch, Ir);
    *call->list.items[0] = (Ir){.op = IR_NIL, .type = argument->type, .place = argument->place};
}

// A finalizer outlives every frame, and so does its object. Finding that from the body takes
// analysing most of the runtime, which every program that opens a file would wait for.
static bool sets_finalizer(const Builder *builder, const Object *function) {
    return function->package != builder->package && strcmp(function->name, "SetFinalizer") == 0 &&
           strcmp(function->package->path, "runtime") == 0;
}

static void flow_symbol_call(Builder *builder, Routes results, Ir *call, const IrSymbol *symbol) {
    if (forces_escape_unless_string(symbol)) {
        bool escapes = holds_pointers_besides_strings(array_last(&call->list)->type);
        Route route = route_to(escapes ? SINK_HEAP : SINK_DISCARD, CAUSE_FORCED, call);
        flow_arguments(builder, route, call, 0);
        return;
    }
    if (sets_finalizer(builder, symbol->function)) {
        flow_arguments(builder, route_to(SINK_HEAP, CAUSE_FINALIZER, call), call, 0);
        return;
    }
    const GoDecl *decl = symbol->function->place.decl;
    flow_disguised_pointers(builder, decl, call);
    flow_unnoted_receiver(builder, symbol, call);
    FlowCall record = call_of_symbol(builder, symbol);
    if (map_get(&builder->doubtful_callees, record.callee.unit))
        record.kind = CALLEE_IN_DOUBT;
    record.may_be_late =
        symbol->type_args.count > 0 && is_named_by_imported_function(builder, call->place);
    flow_recorded_call(builder, record, results, call);
}

// A literal that captures is part of this graph, so its variables can be used directly.
static void flow_closure_call(Builder *builder, Routes results, Ir *call, IrFunction *literal) {
    for (uint32_t i = 0; i < results.count && i < literal->results.count; i++)
        if (holds_pointers(literal->results.items[i]->type))
            builder_connect_variable(builder, results.items[i], literal->results.items[i]);
    for (uint32_t i = 0; i < call->list.count; i++) {
        IrVariable *param = literal->params.items[i];
        Route route = route_to(builder_variable_node(builder, param), CAUSE_BOUND, call);
        route.name = param->object ? param->name : NULL;
        flow_expression(builder, route, call->list.items[i]);
    }
}

static void flow_literal_call(Builder *builder, Routes results, Ir *call, IrFunction *literal) {
    FlowCall record = {.cause.kind = CAUSE_PASSED};
    if (map_get(&builder->doubtful_callees, literal)) {
        record.kind = CALLEE_IN_DOUBT;
    } else if (literal->captures.count > 0) {
        flow_closure_call(builder, results, call, literal);
        return;
    } else {
        record.callee = builder_mention_literal(builder, literal);
    }
    flow_recorded_call(builder, record, results, call);
}

// If a call that gave the operand turns out to be inlined, this one may be a static call.
static bool may_become_static(const Builder *builder, Ir *operand) {
    if (!builder->graphs->doubt)
        return false;
    const Ir *value = ir_static_value(operand);
    while (value->op == IR_CONVERT_INTERFACE || value->op == IR_ASSERT)
        value = ir_static_value(value->left);
    return value->op == IR_CALL ||
           (value->op == IR_NAME && value->variable->original->storage != IR_PARAM);
}

static void flow_doubtful_call(Builder *builder, Routes results, Ir *call, Ir *operand, Name name) {
    FlowCall record = {.kind = CALLEE_IN_DOUBT, .cause = {.kind = CAUSE_PASSED, .name = name}};
    uint32_t index = record_call(builder, record, results, call);
    flow_expression(builder, add_argument(builder, index, operand->type), operand);
    flow_recorded_call(builder, record, results, call);
}

static void flow_interface_call(Builder *builder, Routes results, Ir *call) {
    Ir *receiver = call->left->left;
    Route route = route_to(SINK_HEAP, CAUSE_INTERFACE, call);
    route.name = call->left->object->name;
    if (may_become_static(builder, receiver)) {
        flow_doubtful_call(builder, results, call, receiver, route.name);
    } else {
        flow_expression(builder, route, receiver);
        flow_arguments(builder, route, call, 0);
    }
}

// Evaluates the arguments into temporaries, so that several callees can each be given them.
// Returns a call that passes those.
static Ir *hold_arguments(Builder *builder, const Ir *call) {
    Ir *passing = arena_copy(builder->scratch, call, sizeof *call);
    passing->list = (IrList){0};
    const IrBuilder temporaries = {builder->scratch, builder->function};
    for (uint32_t i = 0; i < call->list.count; i++) {
        Ir *argument = call->list.items[i];
        // It takes no room in the frame, so it is not among the function's locals.
        IrVariable *held = arena_new(builder->scratch, IrVariable);
        *held = (IrVariable){.type = argument->type,
                             .place = call->place,
                             .owner = builder->function,
                             .original = held};
        ir_add(&temporaries, &passing->list, ir_name(&temporaries, held, argument->place));
        builder_track(builder->scratch, held)->loop_depth = builder->loop_depth;
        NodeId node = builder_variable_node(builder, held);
        flow_expression(builder, route_to(node, CAUSE_NONE, NULL), argument);
    }
    return passing;
}

// `(*T).M` goes by what is known of T.M, and nothing is recorded for a receiver without pointers.
static bool has_unknown_receiver(const Builder *builder, const Ir *callee) {
    if (callee->op != IR_METHOD || !callee->is_adapted)
        return false;
    const IrSymbol *symbol = callee->symbol;
    Type *receiver = object_type(symbol->function)->func.receiver->type;
    return !holds_pointers(type_substitute(
        builder->scratch, receiver, symbol_type_params(symbol->function), symbol->type_args));
}

static void flow_known_call(Builder *builder, Routes results, Ir *call, IrList callees) {
    flow_discard(builder, call->left);
    bool loses_receiver = false;
    for (uint32_t i = 0; i < callees.count; i++)
        loses_receiver |= has_unknown_receiver(builder, callees.items[i]);
    if (callees.count > 1 || loses_receiver)
        call = hold_arguments(builder, call);
    if (loses_receiver && call->list.count > 0)
        flow_expression(builder, route_to(SINK_HEAP, CAUSE_FUNCTION, call), call->list.items[0]);
    for (uint32_t i = 0; i < callees.count; i++)
        if (callees.items[i]->op == IR_CLOSURE)
            flow_literal_call(builder, results, call, callees.items[i]->function);
        else
            flow_symbol_call(builder, results, call, callees.items[i]->symbol);
}

static void flow_function_call(Builder *builder, Routes results, Ir *call) {
    IrList callees = known_callees(builder, call->left);
    if (callees.count > 0) {
        flow_known_call(builder, results, call, callees);
    } else if (may_become_static(builder, call->left)) {
        flow_doubtful_call(builder, results, call, call->left, NULL);
    } else {
        Route operand = route_discard();
        if (results.count > 0) {
            uint32_t index = record_call(builder, (FlowCall){.kind = CALLEE_VALUE}, results, call);
            operand = add_argument(builder, index, call->left->type);
        }
        flow_expression(builder, operand, call->left);
        flow_arguments(builder, route_to(SINK_HEAP, CAUSE_FUNCTION, call), call, 0);
    }
}

void flow_call(Builder *builder, Routes results, Ir *call) {
    switch (call->op) {
    case IR_CALL:
        flow_function_call(builder, results, call);
        break;
    case IR_CALL_INTERFACE:
        flow_interface_call(builder, results, call);
        break;
    case IR_INLINED_CALL:
        flow_inlined_call(builder, results, call);
        break;
    case IR_BUILTIN:
        flow_builtin(builder, result_route(results, 0), call);
        break;
    default:
        flow_arguments(builder, route_discard(), call, 0);
        break;
    }
}

void flow_method_value(Builder *builder, Route route, Ir *value) {
    Route uses[] = {builder_allocate(builder, route, value),
                    route_to(SINK_HEAP, CAUSE_INTERFACE, value)};
    if (value->symbol) {
        Routes results = {0};
        for (uint32_t i = 0; i < type_underlying(value->type)->func.results.count; i++)
            arena_push(builder->scratch, &results, route_to(SINK_HEAP, CAUSE_METHOD_VALUE, value));
        FlowCall record = call_of_symbol(builder, value->symbol);
        record.is_method_value = true;
        uint32_t index = record_call(builder, record, results, value);
        uses[1] = add_argument(builder, index, value->left->type);
    }
    flow_expression(builder, builder_fork(builder, uses, COUNT_OF(uses)), value->left);
}
