// Index and slice expressions.
#include "go/types/checker/checker.h"

bool check_integer(Checker *c, Operand *x, const char *what) {
    check_convert_untyped(c, x, type_basic(TYPE_INT));
    if (!operand_is_valid(x))
        return false;
    if (!type_is(x->type, CLASS_INTEGER))
        check_reject(c, x, "invalid argument: %s %o must be integer", what, x);
    else if (x->mode == MODE_CONSTANT && constant_sign(x->constant) >= 0 &&
             !check_representation(c, x->constant, type_basic(TYPE_INT)))
        check_reject(c, x, "invalid argument: %s %o overflows int", what, x);
    return operand_is_valid(x);
}

int64_t check_index_value(Checker *c, Operand *x, int64_t limit) {
    int64_t value = -1;
    if (!check_integer(c, x, "index") || x->mode != MODE_CONSTANT)
        return -1;
    if (!constant_int64(x->constant, &value) || value < 0)
        check_reject(c, x, "invalid argument: index %o must not be negative", x);
    else if (limit >= 0 && value >= limit)
        check_reject(c, x, "invalid argument: index %s out of bounds [0:%s]",
                     arena_printf(&c->scratch, "%lld", (long long)value),
                     arena_printf(&c->scratch, "%lld", (long long)limit));
    return operand_is_valid(x) ? value : -1;
}

// What indexing gives.
typedef struct Indexing {
    Mode mode; // MODE_INVALID if it cannot be indexed
    Type *element;
    Type *key;      // of a map
    int64_t length; // or -1
} Indexing;

static Indexing indexing_of_term(const Operand *x, Type *term) {
    if (type_is(term, CLASS_STRING)) {
        bool is_constant = x->mode == MODE_CONSTANT;
        return (Indexing){MODE_VALUE, type_byte(), NULL,
                          is_constant ? (int64_t)constant_string(x->constant).size : -1};
    }
    bool is_indirect = term->kind == TYPE_POINTER;
    Type *array = is_indirect ? type_underlying(term->element) : term;
    if (array->kind == TYPE_ARRAY)
        return (Indexing){is_indirect || x->mode == MODE_VARIABLE ? MODE_VARIABLE : MODE_VALUE,
                          array->element, NULL, array->length};
    if (term->kind == TYPE_SLICE)
        return (Indexing){MODE_VARIABLE, term->element, NULL, -1};
    if (term->kind == TYPE_MAP)
        return (Indexing){MODE_MAP_INDEX, term->element, term->key, -1};
    return (Indexing){0};
}

static Indexing indexing_of(const Operand *x) {
    Indexing all = {0};
    for (uint32_t i = 0; i < type_term_count(x->type); i++) {
        Indexing one = indexing_of_term(x, type_term(x->type, i));
        if (one.mode == MODE_INVALID)
            return one;
        if (i == 0) {
            all = one;
            continue;
        }
        if (!type_identical(all.element, one.element) || !all.key != !one.key ||
            (one.key && !type_identical(all.key, one.key)))
            return (Indexing){0};
        if (one.mode == MODE_VALUE)
            all.mode = MODE_VALUE;
        if (one.length >= 0 && (all.length < 0 || one.length < all.length))
            all.length = one.length;
    }
    return all;
}

static void check_element_access(Checker *c, Operand *x, const Ast *node) {
    AstList indices = node->apply.arguments;
    Indexing indexing = operand_is_valid(x) ? indexing_of(x) : (Indexing){0};
    if (indexing.mode == MODE_INVALID || indices.count == 0) {
        if (operand_is_valid(x))
            check_error_at(c, span_of_anchor(node), "cannot index %o", x);
        check_use_all(c, indices);
        x->mode = MODE_INVALID;
        return;
    }
    if (indices.count > 1) {
        check_error(c, indices.items[1], "invalid operation: more than one index");
        check_use_all(c, (AstList){indices.items + 1, indices.count - 1});
    }
    Operand index;
    if (indexing.key) {
        check_element_value(c, &index, indices.items[0], NULL);
        check_assign(c, &index, indexing.key, "map index");
    } else {
        check_value(c, &index, indices.items[0]);
        check_index_value(c, &index, indexing.length);
    }
    check_settle(c, x->expr, type_default(x->type));
    *x = (Operand){.mode = indexing.mode, .type = indexing.element, .has_ok = indexing.key != NULL};
}

void check_index(Checker *c, Operand *x, const Ast *node) {
    check_raw(c, x, node->apply.operand);
    if (x->mode == MODE_TYPE) {
        check_instantiate_type(c, x, node);
    } else if (operand_is_generic(x)) {
        check_instantiate_function(c, x, node);
    } else {
        check_single(c, x);
        check_element_access(c, x, node);
    }
}

// The underlying type to slice; a mix of strings and byte slices is sliced as a string.
static Type *sliced_type(Type *type) {
    Type *core = type_core(type);
    uint32_t count = type_term_count(type);
    if (core || count == 0)
        return core;
    for (uint32_t i = 0; i < count; i++) {
        const Type *term = type_term(type, i);
        if (term->kind != TYPE_STRING &&
            !(term->kind == TYPE_SLICE && term->element->kind == TYPE_UINT8))
            return NULL;
    }
    return type_basic(TYPE_STRING);
}

// Makes `x` the result of slicing it, and returns its constant length or -1.
static int64_t check_sliceable(Checker *c, Operand *x, const Ast *node) {
    Type *type = sliced_type(x->type);
    Indexing indexing = type ? indexing_of_term(x, type) : (Indexing){0};
    if (!type || indexing.mode == MODE_INVALID || indexing.key) {
        check_reject(c, x, "cannot slice %o", x);
    } else if (type_is(type, CLASS_STRING) && node->slice.max) {
        check_error(c, node->slice.max, "invalid operation: 3-index slice of string");
        x->mode = MODE_INVALID;
    } else if (type->kind == TYPE_ARRAY && x->mode != MODE_VARIABLE) {
        check_reject(c, x, "cannot slice unaddressable value %o", x);
    } else if (type->kind == TYPE_ARRAY || type->kind == TYPE_POINTER) {
        operand_become_value(x, type_slice(c->arena, indexing.element));
    } else {
        check_settle(c, x->expr, type_default(x->type));
        operand_become_value(x, type_default(x->type));
    }
    return indexing.length;
}

void check_slice(Checker *c, Operand *x, const Ast *node) {
    check_value(c, x, node->slice.operand);
    int64_t length = operand_is_valid(x) ? check_sliceable(c, x, node) : -1;
    const Ast *bounds[] = {node->slice.low, node->slice.high, node->slice.max};
    int64_t highest = -1;
    for (size_t i = 0; i < COUNT_OF(bounds); i++) {
        if (!bounds[i] || !operand_is_valid(x)) {
            check_use(c, bounds[i]);
            continue;
        }
        Operand bound;
        check_value(c, &bound, bounds[i]);
        int64_t value =
            check_index_value(c, &bound, length < 0 || length == INT64_MAX ? -1 : length + 1);
        if (value >= 0 && value < highest)
            check_error(
                c, bounds[i], "invalid slice indices: %s",
                arena_printf(&c->scratch, "%lld < %lld", (long long)value, (long long)highest));
        else if (value > highest)
            highest = value;
    }
}
