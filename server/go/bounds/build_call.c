// Calls that are not inlined, and the built-in functions.
#include <string.h>

#include "go/bounds/builder.h"
#include "go/inline/special.h"

enum {
    STACK_BUFFER_SIZE = 32 // in bytes, for a `make` whose size varies
};

// A literal that needs room is filled before the other arguments are read.
static SsaValue *build_arguments(Builder *builder, Ir *call) {
    for (uint32_t i = 0; i < call->list.count; i++) {
        Ir *argument = call->list.items[i];
        if (argument->op == IR_SLICE_LITERAL || argument->op == IR_POINTER_LITERAL)
            build_ahead(builder, argument);
    }
    SsaValue *all = emit(builder, SSA_TUPLE, SSA_OTHER, NULL, NULL);
    for (uint32_t i = 0; i < call->list.count; i++)
        ssa_add_argument(builder->ssa, all, build_value(builder, call->list.items[i]));
    builder->at = call;
    return all;
}

static const Object *called_function(const Ir *call, const char *package) {
    const IrSymbol *symbol = call->op == IR_CALL ? ir_named_symbol(call->left) : NULL;
    return symbol && !strcmp(symbol->function->package->path, package) ? symbol->function : NULL;
}

static bool never_returns(const Ir *call) {
    if (call->op == IR_CALL_RUNTIME)
        return call->helper == HELPER_PANIC_RANGE_STATE;
    const IrSymbol *symbol = call->op == IR_CALL ? ir_named_symbol(call->left) : NULL;
    Text path = text_of(symbol ? symbol->function->package->path : "");
    return (text_is(path, "runtime") || text_starts_with(path, "internal/runtime/")) &&
           !strcmp(symbol->function->name, "throw");
}

// Those that only compute leave memory alone. NULL for the others.
static SsaValue *emit_intrinsic(Builder *builder, const Ir *call, SsaValue *arguments) {
    const Object *function = called_function(call, "math/bits");
    function = function ? function : called_function(call, "internal/runtime/sys");
    function = function ? function : called_function(call, "math");
    if (!function || !is_intrinsic_call(call))
        return NULL;
    Text name = text_of(function->name);
    SsaType type = builder_type(builder, call->type);
    if (text_starts_with(name, "Len"))
        return emit(builder, SSA_BIT_LENGTH, type, arguments->arguments.items[0], NULL);
    if (text_starts_with(name, "TrailingZeros"))
        return emit(builder, SSA_TRAILING_ZEROS, type, arguments->arguments.items[0], NULL);
    return emit_opaque(builder, call->type, arguments);
}

SsaValue *build_call(Builder *builder, Ir *call) {
    SsaValue *callee = call->left ? build_value(builder, call->left) : NULL;
    SsaValue *arguments = build_arguments(builder, call);
    SsaValue *result = emit_intrinsic(builder, call, arguments);
    if (result)
        return result;
    ssa_add_argument(builder->ssa, arguments, callee);
    result = emit_opaque(builder, call->type, emit_call(builder, arguments));
    if (never_returns(call))
        emit_exit(builder);
    return result;
}

static SsaValue *emit_length(Builder *builder, const Ir *call, SsaValue *operand) {
    Type *type = type_underlying(type_default(call->list.items[0]->type));
    if (type->kind == TYPE_POINTER)
        type = type_underlying(type->element);
    if (type->kind == TYPE_ARRAY)
        return emit_int(builder, type->length);
    if (type->kind != TYPE_SLICE && type->kind != TYPE_STRING)
        return emit_opaque(builder, call->type, operand);
    return emit_measure(builder, call->builtin == BUILTIN_LEN ? SSA_LENGTH : SSA_CAPACITY, operand,
                        type);
}

static SsaValue *int_argument(Builder *builder, const Ir *call, SsaValue **values, uint32_t index) {
    return emit_resize(builder, values[index], call->list.items[index]->type,
                       ssa_int(builder->ssa));
}

static SsaValue *emit_append(Builder *builder, const Ir *call, SsaValue *arguments) {
    SsaValue **values = arguments->arguments.items;
    map_put(&builder->evaluated, call->list.items[0], values[0]);
    if (call->list.count == 1)
        return values[0];
    SsaType word = ssa_int(builder->ssa);
    SsaValue *more = call->has_dots
                         ? emit_measure(builder, SSA_LENGTH, values[1], call->list.items[1]->type)
                         : emit_int(builder, call->list.count - 1);
    SsaValue *sum = emit(builder, SSA_ADD, word,
                         emit_measure(builder, SSA_LENGTH, values[0], call->type), more);
    SsaValue *grown = emit_call(builder, arguments);
    return emit_slice(builder, emit(builder, SSA_OPAQUE, SSA_OTHER, grown, NULL),
                      emit(builder, SSA_GROWN, word, sum, NULL),
                      emit(builder, SSA_OPAQUE, word, grown, NULL));
}

static SsaValue *emit_copy(Builder *builder, const Ir *call, SsaValue *arguments) {
    Type *type = call->list.items[0]->type;
    if (type_has_pointers(element_of(type)))
        return emit_opaque(builder, call->type, emit_call(builder, arguments));
    SsaValue **values = arguments->arguments.items;
    SsaValue *room = emit_measure(builder, SSA_LENGTH, values[0], type);
    SsaValue *offered = emit_measure(builder, SSA_LENGTH, values[1], call->list.items[1]->type);
    SsaValue *count = emit_choice(builder, emit_less(builder, offered, room, true), offered, room);
    emit_call(builder, arguments);
    return count;
}

static SsaValue *emit_extreme(Builder *builder, const Ir *call, SsaValues values) {
    bool is_signed = type_is(call->type, CLASS_SIGNED);
    SsaValue *best = values.items[0];
    for (uint32_t i = 1; i < values.count; i++) {
        SsaValue *next = values.items[i];
        SsaValue *is_better = call->builtin == BUILTIN_MIN
                                  ? emit_less(builder, next, best, is_signed)
                                  : emit_less(builder, best, next, is_signed);
        best = emit_choice(builder, is_better, next, best);
    }
    return best;
}

// A size that is a path through memory is read again after the allocation.
static SsaValue *emit_size(Builder *builder, const Ir *call, SsaValue **values, uint32_t index) {
    Ir *size = call->list.items[index];
    bool is_read_again = is_in_memory(builder, size) && size->op != IR_INDEX;
    return emit_resize(builder, is_read_again ? build_value(builder, size) : values[index],
                       size->type, ssa_int(builder->ssa));
}

// A slice that does not escape is on the stack, or there if it is small. The compiler sees through
// that merge of two slices to their length, which it does not do for one.
static SsaValue *emit_make(Builder *builder, const Ir *call, SsaValue *arguments) {
    SsaValue **values = arguments->arguments.items;
    if (kind_of(call->type) != TYPE_SLICE)
        return emit_opaque(builder, NULL, emit_call(builder, arguments));
    bool is_on_stack = !storage_escapes(builder->storage, call->place);
    bool is_fixed = array_last(&call->list)->op == IR_CONSTANT;
    SsaValue *data = emit_opaque(
        builder, NULL, is_on_stack && is_fixed ? arguments : emit_call(builder, arguments));
    SsaValue *length = emit_size(builder, call, values, 0);
    SsaValue *capacity = call->list.count > 1 ? emit_size(builder, call, values, 1) : length;
    SsaValue *slice = emit_slice(builder, data, length, capacity);
    if (!is_on_stack || is_fixed ||
        builder_size(builder, element_of(call->type)) > STACK_BUFFER_SIZE)
        return slice;
    SsaValue *is_small = emit(builder, SSA_OPAQUE, SSA_BOOLEAN, capacity, NULL);
    return emit_choice(builder, is_small, emit_slice(builder, data, length, capacity), slice);
}

static SsaValue *emit_unsafe_slice(Builder *builder, const Ir *call, SsaValue **values) {
    SsaValue *length = int_argument(builder, call, values, 1);
    emit_requirement(builder, emit_numbered(builder, SSA_LESS_EQUAL, SSA_BOOLEAN, 1,
                                            emit_int(builder, 0), length));
    return emit_slice(builder, values[0], length,
                      call->builtin == BUILTIN_UNSAFE_SLICE ? length : NULL);
}

SsaValue *build_builtin(Builder *builder, Ir *call) {
    SsaValue *arguments = build_arguments(builder, call);
    switch (call->builtin) {
    case BUILTIN_LEN:
    case BUILTIN_CAP:
        return emit_length(builder, call, arguments->arguments.items[0]);
    case BUILTIN_APPEND:
        return emit_append(builder, call, arguments);
    case BUILTIN_COPY:
        return emit_copy(builder, call, arguments);
    case BUILTIN_MAKE:
        return emit_make(builder, call, arguments);
    case BUILTIN_UNSAFE_SLICE:
    case BUILTIN_UNSAFE_STRING:
        return emit_unsafe_slice(builder, call, arguments->arguments.items);
    case BUILTIN_MIN:
    case BUILTIN_MAX:
        if (type_is(call->type, CLASS_INTEGER))
            return emit_extreme(builder, call, arguments->arguments);
        break;
    case BUILTIN_PANIC:
        emit_call(builder, arguments);
        emit_exit(builder);
        break;
    case BUILTIN_CLEAR:
    case BUILTIN_CLOSE:
    case BUILTIN_DELETE:
    case BUILTIN_NEW:
    case BUILTIN_PRINT:
    case BUILTIN_PRINTLN:
    case BUILTIN_RECOVER:
        return emit_opaque(builder, call->type, emit_call(builder, arguments));
    case BUILTIN_COMPLEX:
    case BUILTIN_IMAG:
    case BUILTIN_REAL:
    case BUILTIN_UNSAFE_ADD:
    case BUILTIN_UNSAFE_ALIGNOF:
    case BUILTIN_UNSAFE_OFFSETOF:
    case BUILTIN_UNSAFE_SIZEOF:
    case BUILTIN_UNSAFE_SLICE_DATA:
    case BUILTIN_UNSAFE_STRING_DATA:
        break;
    }
    return emit_opaque(builder, call->type, arguments);
}
