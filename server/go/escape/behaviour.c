#include "go/escape/behaviour.h"

#include <inttypes.h>
#include <string.h>

#include "go/escape/traits.h"

enum {
    FRAME_BUFFER_BYTES = 32,
    FRAME_BOX_BYTES = 1024,
    FRAME_MAP_ENTRIES = 8,
    INLINE_MAP_ELEMENT_BYTES = 128,
    COPIED_CAPTURE_BYTES = 128,
    FRAME_CONSTANT_BYTES = 64 * 1024,
    SIZE_VARIES = -1,
};

static Behaviour no_allocation(const char *why) {
    return (Behaviour){.placement = PLACEMENT_NO_ALLOCATION, .remark = why};
}

static Behaviour on_heap(const char *remark) {
    return (Behaviour){.placement = PLACEMENT_HEAP, .remark = remark};
}

static Behaviour up_to(const char *limit) {
    return (Behaviour){.placement = PLACEMENT_STACK_UP_TO, .limit = limit};
}

static int64_t size_of(const Builder *builder, Type *type) {
    return type_size(builder->package->target, type);
}

static void describe_fixed(FlowSite *site, SiteKind kind, int64_t size) {
    site->kind = kind;
    site->size = size;
    site->staying = (Behaviour){.placement = PLACEMENT_STACK};
    site->escaping = size == 0 ? no_allocation("Its size is zero.") : on_heap(NULL);
}

void behaviour_of_variable(const Builder *builder, const IrVariable *variable, FlowSite *site) {
    describe_fixed(site, SITE_VARIABLE, size_of(builder, variable->type));
    site->has_pointers = holds_pointers(variable->type);
}

bool is_captured_by_value(const Builder *builder, const Tracked *tracked) {
    return !tracked->is_address_taken && !tracked->is_reassigned &&
           size_of(builder, tracked->variable->type) <= COPIED_CAPTURE_BYTES;
}

static int64_t multiply(int64_t count, int64_t size) {
    int64_t product = 0;
    return __builtin_mul_overflow(count, size, &product) ? INT64_MAX : product;
}

static void describe_made_slice(const Builder *builder, const Ir *make, FlowSite *site) {
    int64_t element_size = size_of(builder, element_of(make->type));
    int64_t capacity = 0;
    site->is_presized = make->list.count > 1;
    if (integer_of(array_last(&make->list), &capacity) || element_size == 0) {
        describe_fixed(site, SITE_SLICE, multiply(capacity, element_size));
        return;
    }
    describe_fixed(site, SITE_SLICE, SIZE_VARIES);
    int64_t fitting = FRAME_BUFFER_BYTES / element_size;
    if (fitting == 0) {
        site->staying = on_heap("A slice whose size is not a constant gets only 32 bytes in the "
                                "frame, which is less than one element.");
        return;
    }
    const char *unit = element_size == 1 ? "byte" : "element";
    site->staying = up_to(arena_printf(&builder->graphs->arena, "%" PRId64 " %s%s", fitting, unit,
                                       fitting == 1 ? "" : "s"));
    site->staying.remark = "Its size is not a constant, so the frame has only a small buffer.";
}

static void describe_map(const Builder *builder, const Ir *map, FlowSite *site) {
    describe_fixed(site, SITE_MAP, SIZE_VARIES);
    int64_t entries = map->list.count;
    bool is_fixed = map->op != IR_BUILTIN || integer_of(map->list.items[0], &entries);
    entries = is_fixed ? entries : 0;
    site->is_presized = map->op == IR_BUILTIN && !map->list.items[0]->is_implicit;
    const Type *type = type_underlying(map->type);
    if (entries > FRAME_MAP_ENTRIES) {
        site->staying = on_heap("The frame has room for only 8 entries of a map.");
    } else if (size_of(builder, type->key) > INLINE_MAP_ELEMENT_BYTES ||
               size_of(builder, type->element) > INLINE_MAP_ELEMENT_BYTES) {
        site->staying = (Behaviour){
            .placement = PLACEMENT_HEAP_ON_GROWTH,
            .remark = "Each key or value over 128 bytes is allocated when it is added."};
    } else {
        site->staying = up_to("8 entries");
        site->staying.remark =
            "Before Go 1.27, once it holds 8, even a store to a key that it has makes it grow.";
        site->is_idle = is_fixed;
    }
}

static void describe_append(const Builder *builder, const Ir *append, FlowSite *site) {
    site->kind = SITE_APPEND;
    site->size = SIZE_VARIES;
    site->escaping = (Behaviour){.placement = PLACEMENT_HEAP_ON_GROWTH};
    if (size_of(builder, element_of(append->type)) == 0)
        site->escaping = no_allocation("Its elements have size zero.");
    else if (append->list.count == 1)
        site->escaping = no_allocation("Nothing is appended.");
    site->staying = site->escaping;
    if (site->staying.placement == PLACEMENT_HEAP_ON_GROWTH && !append->has_dots &&
        size_of(builder, element_of(append->type)) <= FRAME_BUFFER_BYTES)
        site->staying.remark = "An empty slice may first grow into 32 bytes in the frame.";
}

static int64_t align_up(int64_t size, int64_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

static void describe_closure(const Builder *builder, const IrFunction *literal, FlowSite *site) {
    const Target *target = builder->package->target;
    int64_t size = target->word_size;
    for (uint32_t i = 0; i < literal->captures.count; i++) {
        const Tracked *tracked = literal->captures.items[i]->original->location;
        Type *type = is_captured_by_value(builder, tracked) ? tracked->variable->type
                                                            : type_basic(TYPE_UINTPTR);
        size = align_up(size, type_alignment(target, type)) + type_size(target, type);
    }
    describe_fixed(site, SITE_CLOSURE, align_up(size, target->word_size));
    if (literal->captures.count == 0) {
        site->size = 0;
        site->escaping = site->staying = no_allocation("It captures nothing.");
    }
}

// The one scalar, string or slice that a struct or an array wraps; else the type itself.
static Type *sole_component(Type *type) {
    Type *underlying = type_underlying(type);
    if (underlying->kind == TYPE_STRUCT && underlying->fields.count == 1)
        return sole_component(underlying->fields.items[0]->type);
    if (underlying->kind == TYPE_ARRAY && underlying->length == 1)
        return sole_component(underlying->element);
    return underlying;
}

static bool is_constant_data(Ir *value) {
    if (value->op == IR_CONVERT_INTERFACE)
        return is_constant_data(value->left);
    if (value->op != IR_STRUCT_LITERAL && value->op != IR_ARRAY_LITERAL)
        return value->op == IR_CONSTANT || value->op == IR_NIL;
    for (uint32_t i = 0; i < value->list.count; i++)
        if (!is_constant_data(element_value(value->list.items[i])))
            return false;
    return true;
}

// Whether the runtime takes the value in a register, to look for it in a table of small numbers.
static bool is_boxed_as_number(const Target *target, Type *type) {
    int64_t size = type_size(target, type);
    int64_t natural = size < target->word_size ? size : target->word_size;
    return (size == 2 || size == 4 || size == 8) && type_alignment(target, type) == natural &&
           !holds_pointers(type);
}

static Behaviour behaviour_of_box(const Builder *builder, Ir *value) {
    const Target *target = builder->package->target;
    Type *sole = sole_component(value->type);
    int64_t size = size_of(builder, value->type);
    if (size == 0)
        return no_allocation("Its size is zero.");
    if (size == 1 && type_is(sole, CLASS_BOOLEAN | CLASS_INTEGER))
        return no_allocation("The runtime has a table of all values of one byte.");
    const char *exception = NULL;
    if (is_boxed_as_number(target, value->type)) {
        exception = type_is(sole, CLASS_INTEGER) ? "Values from 0 to 255 need no allocation."
                                                 : "The zero value needs no allocation.";
    } else if (sole->kind == TYPE_STRING || sole->kind == TYPE_SLICE) {
        exception = sole->kind == TYPE_STRING ? "An empty string needs no allocation."
                                              : "A nil slice needs no allocation.";
    }
    // Only where the runtime needs an address does the compiler look through variables.
    bool is_constant = is_constant_data(exception ? value : ir_static_value(value));
    if (is_constant && !is_fips_module(builder->package))
        return no_allocation("It is a constant, so the interface points to read-only data.");
    return on_heap(exception);
}

static void describe_box(const Builder *builder, Ir *value, FlowSite *site) {
    describe_fixed(site, SITE_INTERFACE, size_of(builder, value->type));
    site->escaping = behaviour_of_box(builder, value);
    if (site->size > FRAME_BOX_BYTES) {
        site->staying = site->escaping.placement == PLACEMENT_HEAP
                            ? on_heap("The frame holds an interface's value only up to 1024 bytes.")
                            : site->escaping;
    }
}

static void describe_concatenation(const Ir *node, FlowSite *site) {
    size_t constant_bytes = 0;
    uint32_t constant_parts = 0;
    for (uint32_t i = 0; i < node->list.count; i++) {
        if (node->list.items[i]->op == IR_CONSTANT) {
            constant_bytes += constant_string(node->list.items[i]->constant).size;
            constant_parts++;
        }
    }
    if (constant_bytes >= FRAME_BUFFER_BYTES)
        site->staying = on_heap("Its constant parts fill the 32 bytes that the frame would give.");
    if (constant_parts < 2)
        site->escaping.remark = "It needs no allocation if all its parts but one are empty.";
}

static void describe_string(const Ir *node, FlowSite *site) {
    describe_fixed(site, SITE_STRING, SIZE_VARIES);
    site->staying = up_to(node->op == IR_STRING_TO_RUNES ? "32 runes" : "32 bytes");
    if (node->op == IR_CONCAT) {
        describe_concatenation(node, site);
    } else if (node->op == IR_RUNE_TO_STRING) {
        site->staying = (Behaviour){.placement = PLACEMENT_STACK};
    } else if (node->op == IR_RUNES_TO_STRING) {
        site->staying = up_to("29 bytes");
    } else if (node->op == IR_BYTES_TO_STRING) {
        site->escaping.remark = "A string of one byte or none needs no allocation.";
    } else if (node->op == IR_STRING_TO_BYTES && node->left->op == IR_CONSTANT) {
        describe_fixed(site, SITE_STRING, (int64_t)constant_string(node->left->constant).size);
        site->staying = site->size > FRAME_CONSTANT_BYTES ? on_heap(NULL) : site->staying;
    }
    site->is_conversion = node->op != IR_CONCAT;
    site->may_share_string = node->op == IR_STRING_TO_BYTES;
    site->sharing = is_concatenated_bytes(node)
                        ? site->staying
                        : no_allocation("It is never written to, so it shares the string's bytes.");
}

static void describe_builtin(const Builder *builder, const Ir *call, FlowSite *site) {
    if (call->builtin == BUILTIN_APPEND) {
        describe_append(builder, call, site);
    } else if (call->builtin == BUILTIN_NEW) {
        describe_fixed(site, SITE_NEW, size_of(builder, element_of(call->type)));
    } else if (kind_of(call->type) == TYPE_SLICE) {
        describe_made_slice(builder, call, site);
    } else if (kind_of(call->type) == TYPE_MAP) {
        describe_map(builder, call, site);
    } else {
        describe_fixed(site, SITE_CHANNEL, SIZE_VARIES);
        site->staying = on_heap("A channel is always on the heap.");
    }
}

static void describe_late(const Builder *builder, const PendingSite *pending, FlowSite *site) {
    IrOp op = pending->expression->op;
    if (pending->boxed) {
        describe_box(builder, &(Ir){.op = IR_BLANK, .type = pending->boxed}, site);
    } else if (op == IR_INDEX_MAP) {
        describe_fixed(site, SITE_MAP_STORE, SIZE_VARIES);
        site->escaping = (Behaviour){.placement = PLACEMENT_HEAP_ON_GROWTH};
    } else if (op == IR_ASSIGN_OP) {
        describe_fixed(site, SITE_STRING, SIZE_VARIES);
        site->escaping.remark = "`+=` has no buffer in the frame, as `s = s + t` may. It needs no "
                                "allocation if one side is empty.";
    } else {
        describe_fixed(site, op == IR_GO ? SITE_GOROUTINE : SITE_DEFER, SIZE_VARIES);
        site->escaping.remark = "The runtime may have one to reuse.";
    }
    site->staying = site->escaping;
}

static bool is_inlined_from(const IrFrame *frame, const char *package, const char *name) {
    const IrSymbol *symbol = frame ? frame->callee->symbol : NULL;
    return symbol && strcmp(symbol->function->name, name) == 0 &&
           strcmp(symbol->function->package->path, package) == 0;
}

// fmt.Errorf falls back on errors.New only if it has nothing to format.
static bool is_unused_fallback(const IrFrame *frame) {
    if (!is_inlined_from(frame, "errors", "New") ||
        !is_inlined_from(frame->call.frame, "fmt", "Errorf"))
        return false;
    IrVariables params = frame->call.frame->callee->params;
    const Ir *format = ir_static_value(params.items[0]->value);
    return params.items[1]->value->op == IR_SLICE_LITERAL ||
           (format->op == IR_CONSTANT &&
            text_find(constant_string(format->constant), text_of("%")));
}

static bool has_pointers(const PendingSite *pending, SiteKind kind) {
    const Ir *node = pending->expression;
    if (kind == SITE_INTERFACE)
        return holds_pointers(pending->boxed ? pending->boxed : node->left->type);
    if (kind == SITE_NEW || kind == SITE_SLICE)
        return holds_pointers(element_of(node->type));
    return kind == SITE_CLOSURE;
}

static void describe_expression(const Builder *builder, Ir *node, FlowSite *site) {
    int word_size = builder->package->target->word_size;
    switch (node->op) {
    case IR_BUILTIN:
        describe_builtin(builder, node, site);
        break;
    case IR_POINTER_LITERAL:
        describe_fixed(site, SITE_NEW, size_of(builder, node->left->type));
        break;
    case IR_SLICE_LITERAL:
        describe_fixed(site, SITE_SLICE,
                       multiply(literal_length(node), size_of(builder, element_of(node->type))));
        break;
    case IR_MAP_LITERAL:
        describe_map(builder, node, site);
        break;
    case IR_CLOSURE:
        describe_closure(builder, node->function, site);
        break;
    case IR_METHOD_VALUE:
        describe_fixed(site, SITE_CLOSURE,
                       word_size + align_up(size_of(builder, node->left->type), word_size));
        break;
    case IR_CONVERT_INTERFACE:
        describe_box(builder, node->left, site);
        break;
    default:
        describe_string(node, site);
        break;
    }
}

void behaviour_of_expression(const Builder *builder, const PendingSite *pending, FlowSite *site) {
    if (pending->is_late)
        describe_late(builder, pending, site);
    else
        describe_expression(builder, pending->expression, site);
    site->has_pointers = has_pointers(pending, site->kind);
    if (is_unused_fallback(pending->expression->place.frame)) {
        site->where.never_runs = true;
        site->staying = site->escaping = no_allocation(NULL);
    }
    if (pending->is_elided)
        site->staying = site->escaping = no_allocation("The compiler does without a copy here.");
}
