#include "go/inline/cost.h"

#include "go/inline/special.h"

enum {
    CALL_SURCHARGE = 57,
    PARAMETER_CALL_SURCHARGE = 17, // inlining may reveal what is called
    CLOSURE_COST = 16,
};

CallTarget call_target(const IrFunction *caller, Ir *call) {
    if (call->op == IR_CALL_INTERFACE)
        return (CallTarget){.outcome = CALL_INTERFACE};
    const Ir *callee = ir_static_value(call->left);
    if (callee->op == IR_CLOSURE) {
        IrFunction *literal = callee->function;
        if (literal->captures.count && literal->parent != caller)
            return (CallTarget){.outcome = CALL_OTHER_FRAME};
        return (CallTarget){.literal = literal};
    }
    if (callee->op == IR_METHOD && !callee->symbol)
        return (CallTarget){.outcome = CALL_INTERFACE};
    if (callee->op == IR_FUNCTION || (callee->op == IR_METHOD && !callee->is_adapted))
        return (CallTarget){.symbol = callee->symbol};
    return (CallTarget){.outcome = CALL_INDIRECT};
}

const char *pragma_refusal(uint32_t pragmas) {
    if (pragmas & PRAGMA_NOINLINE)
        return "marked go:noinline";
    if (pragmas & PRAGMA_CGO_UNSAFE_ARGS)
        return "marked go:cgo_unsafe_args";
    if (pragmas & (PRAGMA_UINTPTR_KEEPALIVE | PRAGMA_UINTPTR_ESCAPES))
        return "marked as having a keep-alive uintptr argument";
    if (pragmas & PRAGMA_YES_WRITE_BARRIER_REC)
        return "marked go:yeswritebarrierrec";
    return NULL;
}

static const char *node_refusal(const Ir *node) {
    switch (node->op) {
    case IR_GO:
        return "unhandled op GO";
    case IR_DEFER:
        return "unhandled op DEFER";
    case IR_BUILTIN:
        return node->builtin == BUILTIN_RECOVER ? "call to recover" : NULL;
    case IR_CALL_RUNTIME:
        return node->helper == HELPER_DEFER_RANGE && ir_rules(node->place)->refuses_defer_in_range
                   ? "defer call in range func"
                   : NULL;
    case IR_CALL:
        return frame_call_refusal(node);
    default:
        return NULL;
    }
}

static bool is_plain_variable(const Ir *node) {
    return node->op == IR_NAME || node->op == IR_GLOBAL;
}

// `&v.f` is just v's own address, if f comes first.
static bool is_address_of_first_field(const Ir *address) {
    const Ir *field = address->left;
    if ((field->op != IR_FIELD && field->op != IR_FIELD_POINTER) || !is_plain_variable(field->left))
        return false;
    const Target *target = field->place.decl->file->package->target;
    return !field->field || type_field_offset(target, ir_field_owner(field), field->field) == 0;
}

static bool undoes_address(const Ir *deref) {
    const Ir *pointer = deref->left;
    while (pointer->op == IR_CONVERT_NOP)
        pointer = pointer->left;
    return pointer->op == IR_ADDRESS;
}

static bool is_length_of(const Ir *bound, const Ir *sliced) {
    if (!bound || bound->op != IR_BUILTIN || bound->builtin != BUILTIN_LEN)
        return false;
    const Ir *measured = bound->list.items[0];
    if (!is_plain_variable(sliced) || measured->op != sliced->op)
        return false;
    return sliced->op == IR_NAME ? measured->variable == sliced->variable
                                 : measured->object == sliced->object;
}

// Bounds that could be left out are free.
static int slice_cost(const Ir *slice) {
    if (!ir_rules(slice->place)->has_free_slice_bounds)
        return 1;
    const Ir *low = slice->list.items[0];
    bool starts_at_zero = low && low->op == IR_CONSTANT && !constant_sign(low->constant);
    return 1 - (starts_at_zero ? 1 : 0) - (is_length_of(slice->list.items[1], slice->left) ? 2 : 0);
}

// `a, b = f()` goes through temporaries, and is paid back what they cost.
static int temporaries_refund(const Ir *node) {
    if (node->op != IR_ASSIGN_LIST || !node->body.count || node->body.items[0]->init.count != 1)
        return 0;
    IrOp op = node->body.items[0]->init.items[0]->op;
    return op == IR_ASSIGN_RESULTS || op == IR_ASSIGN_COMMA_OK ? 4 * (int)node->list.count + 1 : 0;
}

static int builtin_cost(const Ir *call) {
    if (call->builtin != BUILTIN_PANIC)
        return 1;
    const Ir *argument = call->list.items[0];
    return argument->op == IR_CONVERT_INTERFACE && argument->is_implicit ? 1 : 2;
}

// It lists every operation, so that a new one cannot be left without a cost.
static int own_cost(const Ir *node) {
    switch ((IrOp)node->op) {
    case IR_TYPE:
    case IR_METHOD:
    case IR_BLOCK:
    case IR_FALLTHROUGH:
    case IR_CONVERT_NOP:
        return 0;
    case IR_SLICE_LITERAL:
    case IR_METHOD_VALUE:
        return 2;
    case IR_CALL_RUNTIME: // with the helper's name
        return 2 + (node->helper == HELPER_DEFER_RANGE ? CALL_SURCHARGE : 0);
    case IR_CLOSURE:
        return CLOSURE_COST;
    case IR_ADDRESS:
        return is_address_of_first_field(node) ? -1 : 1;
    case IR_DEREF:
        return undoes_address(node) ? 0 : 1;
    case IR_SLICE:
        return slice_cost(node);
    case IR_BUILTIN:
        return builtin_cost(node);
    case IR_ASSIGN_LIST:
        return 1 - temporaries_refund(node);
    case IR_NAME:
    case IR_BLANK:
    case IR_GLOBAL:
    case IR_FUNCTION:
    case IR_CONSTANT:
    case IR_NIL:
    case IR_DYNAMIC_TYPE:
    case IR_UNARY:
    case IR_BINARY:
    case IR_CONCAT:
    case IR_RECEIVE:
    case IR_FIELD:
    case IR_FIELD_POINTER:
    case IR_INTERFACE_METHOD:
    case IR_INDEX:
    case IR_INDEX_MAP:
    case IR_ASSERT:
    case IR_CONVERT:
    case IR_CONVERT_INTERFACE:
    case IR_BYTES_TO_STRING:
    case IR_RUNES_TO_STRING:
    case IR_RUNE_TO_STRING:
    case IR_STRING_TO_BYTES:
    case IR_STRING_TO_RUNES:
    case IR_SLICE_TO_ARRAY:
    case IR_SLICE_TO_ARRAY_POINTER:
    case IR_STRUCT_LITERAL:
    case IR_ARRAY_LITERAL:
    case IR_MAP_LITERAL:
    case IR_POINTER_LITERAL:
    case IR_FIELD_KEY:
    case IR_KEY:
    case IR_CALL:
    case IR_CALL_INTERFACE:
    case IR_INLINED_CALL:
    case IR_DECLARE:
    case IR_ASSIGN:
    case IR_ASSIGN_OP:
    case IR_ASSIGN_RESULTS:
    case IR_ASSIGN_COMMA_OK:
    case IR_CHECK_NIL:
    case IR_LABEL:
    case IR_BREAK:
    case IR_CONTINUE:
    case IR_GOTO:
    case IR_GO:
    case IR_DEFER:
    case IR_RETURN:
    case IR_SEND:
    case IR_IF:
    case IR_FOR:
    case IR_RANGE:
    case IR_SWITCH:
    case IR_TYPE_GUARD:
    case IR_SELECT:
    case IR_CASE:
        break;
    }
    return 1;
}

// How many of the compiler's nodes this one stands for.
static int own_size(const Ir *node) {
    return node->op == IR_METHOD || node->op == IR_CALL_RUNTIME ? 2 : 1 - temporaries_refund(node);
}

typedef struct Costing {
    Arena *arena;
    IrFunction *function;
    bool with_items;
    Formula formula;
} Costing;

static int surcharge_for(const Ir *call) {
    const Ir *callee = call->left;
    bool is_passed_in = callee->op == IR_NAME && (callee->variable->storage == IR_PARAM ||
                                                  callee->variable->storage == IR_CAPTURE);
    return is_passed_in ? PARAMETER_CALL_SURCHARGE : CALL_SURCHARGE;
}

static void cost_call(Costing *costing, Ir *call, CostItem *item) {
    Formula *formula = &costing->formula;
    if (is_cheap_call(call) || is_intrinsic_call(call)) {
        item->outcome = is_intrinsic_call(call) ? CALL_INTRINSIC : CALL_CHEAP;
        if (costing->with_items)
            item->callee = call->left->symbol->function->name;
        return;
    }
    CallTarget target = call_target(costing->function, call);
    item->outcome = target.outcome;
    if (!target.symbol && !target.literal) {
        item->cost += surcharge_for(call);
        return;
    }
    Charge charge = {target, surcharge_for(call), call->place.span, formula->items.count};
    arena_push(costing->arena, &formula->charges, charge);
    formula->charges_before_refusal += !formula->refusal;
}

static bool cost_node(void *context, Ir *node) {
    Costing *costing = context;
    Formula *formula = &costing->formula;
    if (!formula->refusal && (formula->refusal = node_refusal(node)))
        formula->cause = node->place.span;
    CostItem item = {
        .op = node->op,
        .span = node->place.span,
        .anchor = node->place.anchor,
        .cost = own_cost(node),
        .is_implicit = node->is_implicit,
    };
    if (node->op == IR_CALL || node->op == IR_CALL_INTERFACE)
        cost_call(costing, node, &item);
    formula->base_cost += item.cost;
    formula->size += (uint32_t)own_size(node);
    if (costing->with_items)
        arena_push(costing->arena, &formula->items, item);
    return true;
}

Formula cost_formula(Arena *arena, IrFunction *function, bool with_items) {
    Costing costing = {arena, function, with_items, {.size = 1}};
    costing.formula.refusal = pragma_refusal(function->pragmas);
    if (!costing.formula.refusal && !function->has_body)
        costing.formula.refusal = "no function body";
    ir_walk_list(function->body, cost_node, &costing);
    return costing.formula;
}
