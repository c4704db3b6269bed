#include "go/escape/traits.h"

#include <string.h>

#include "go/types/parts.h"

TypeKind kind_of(Type *type) {
    return type_underlying(type)->kind;
}

Type *element_of(Type *type) {
    return type_underlying(type)->element;
}

static bool is_named(const Type *type, const char *path, const char *name) {
    if (type->kind != TYPE_NAMED || type->named.is_shape || !type->named.object->package)
        return false;
    return strcmp(type->named.object->name, name) == 0 &&
           strcmp(type->named.object->package->path, path) == 0;
}

// Without cgo only the runtime has such types, which spares resolving what any pointer points to.
static bool is_followed(Type *target) {
    if (target->kind == TYPE_NAMED) {
        const Package *package = target->named.is_shape ? NULL : target->named.object->package;
        if (!package || !package_is_of_runtime(package))
            return true;
    }
    return !type_is_off_heap(target);
}

static bool holds(PartSearch *search, Type *type, bool counts_strings) {
    Type *underlying = type_underlying(type);
    switch (underlying->kind) {
    case TYPE_STRING:
    case TYPE_UNTYPED_STRING:
        return counts_strings;
    case TYPE_POINTER:
    case TYPE_SLICE:
        return is_followed(underlying->element);
    case TYPE_UNSAFE_POINTER:
    case TYPE_UNTYPED_NIL:
    case TYPE_MAP:
    case TYPE_CHAN:
    case TYPE_FUNC:
    case TYPE_INTERFACE:
        return true;
    case TYPE_ARRAY:
        return underlying->length > 0 && holds(search, underlying->element, counts_strings);
    case TYPE_STRUCT:
    case TYPE_TUPLE:
        if (!part_is_new(search, underlying))
            return false;
        for (uint32_t i = 0; i < underlying->fields.count; i++)
            if (holds(search, underlying->fields.items[i]->type, counts_strings))
                return true;
        return false;
    default:
        return false;
    }
}

static bool search_for_pointers(Type *type, bool counts_strings) {
    PartSearch search = {0};
    bool is_found = holds(&search, type, counts_strings);
    map_free(&search.seen);
    return is_found;
}

bool holds_pointers(Type *type) {
    return search_for_pointers(type, true);
}

bool holds_pointers_besides_strings(Type *type) {
    return search_for_pointers(type, false);
}

// Whether it is a pointer, or only wraps one in structs of one field and arrays of one element.
static bool wraps_one_word(Type *type) {
    Type *underlying = type_underlying(type);
    if (underlying->kind == TYPE_STRUCT)
        return underlying->fields.count == 1 && wraps_one_word(underlying->fields.items[0]->type);
    return underlying->kind != TYPE_ARRAY || wraps_one_word(underlying->element);
}

bool needs_box(const Target *target, Type *type) {
    if (kind_of(type) == TYPE_INTERFACE || kind_of(type) == TYPE_UNTYPED_NIL)
        return false;
    return !holds_pointers(type) || type_size(target, type) != target->word_size ||
           !(target->rules->boxes_by_layout || wraps_one_word(type));
}

bool is_header_data(const Ir *expression) {
    if (expression->op != IR_FIELD_POINTER || expression->field != 0)
        return false;
    const Type *header = element_of(expression->left->type);
    return is_named(header, "reflect", "SliceHeader") ||
           is_named(header, "reflect", "StringHeader");
}

bool is_concatenated_bytes(const Ir *expression) {
    return expression->op == IR_STRING_TO_BYTES && expression->left->op == IR_CONCAT;
}

Ir *element_value(Ir *element) {
    return element->op == IR_KEY || element->op == IR_FIELD_KEY ? element->right : element;
}

bool integer_of(const Ir *expression, int64_t *value) {
    return expression->op == IR_CONSTANT && constant_int64(expression->constant, value);
}

int64_t literal_length(const Ir *literal) {
    int64_t length = 0;
    int64_t next = 0;
    for (uint32_t i = 0; i < literal->list.count; i++) {
        if (literal->list.items[i]->op == IR_KEY)
            integer_of(literal->list.items[i]->left, &next);
        next++;
        length = next > length ? next : length;
    }
    return length;
}

bool is_generated(const IrFunction *function) {
    return function->kind == IR_ADAPTER || function->kind == IR_GO_WRAPPER ||
           function->kind == IR_DEFER_WRAPPER;
}

bool is_fips_module(const Package *package) {
    Text path = text_of(package->path);
    return !package->tested && text_skip(&path, "crypto/internal/fips140") &&
           (path.size == 0 || path.data[0] == '/');
}

IrList defined_by(Ir *statement) {
    if (!statement->defines || statement->op == IR_RANGE)
        return (IrList){0};
    return statement->op == IR_ASSIGN ? (IrList){&statement->left, 1, 1} : statement->list;
}

static bool is_arithmetic(const Ir *node) {
    return node->op == IR_BINARY && node->operation >= OP_ADD;
}

static const Ir *without_nop_conversions(const Ir *node) {
    while (node->op == IR_CONVERT_NOP)
        node = node->left;
    return node;
}

// Whether both surely have the same value, and evaluating them does nothing else.
static bool is_same_pure_value(const Ir *first, const Ir *second) {
    first = without_nop_conversions(first);
    second = without_nop_conversions(second);
    if (first->op != second->op || !first->type || !second->type ||
        !type_identical(first->type, second->type))
        return false;
    switch (first->op) {
    case IR_NIL:
        return true;
    case IR_NAME:
        return first->variable == second->variable;
    case IR_GLOBAL:
        return first->object && first->object == second->object;
    case IR_CONSTANT:
        return constant_compare(first->constant, OP_EQUAL, second->constant);
    case IR_FIELD:
    case IR_FIELD_POINTER:
        return first->field == second->field && is_same_pure_value(first->left, second->left);
    case IR_UNARY:
        return first->operation == second->operation &&
               is_same_pure_value(first->left, second->left);
    case IR_DEREF:
    case IR_CONVERT:
        return is_same_pure_value(first->left, second->left);
    case IR_BINARY:
    case IR_INDEX:
    case IR_INDEX_MAP:
        if (first->op == IR_BINARY &&
            (!is_arithmetic(first) || first->operation != second->operation))
            return false;
        return is_same_pure_value(first->left, second->left) &&
               is_same_pure_value(first->right, second->right);
    default:
        return false;
    }
}

static bool only_reads(const Ir *node) {
    switch (node->op) {
    case IR_NAME:
    case IR_GLOBAL:
    case IR_CONSTANT:
    case IR_NIL:
        return true;
    case IR_BINARY:
        return is_arithmetic(node) && only_reads(node->left) && only_reads(node->right);
    case IR_INDEX:
        return only_reads(node->left) && only_reads(node->right);
    case IR_BUILTIN:
        return (node->builtin == BUILTIN_LEN || node->builtin == BUILTIN_CAP) &&
               only_reads(node->list.items[0]);
    case IR_UNARY:
    case IR_CONVERT:
    case IR_CONVERT_NOP:
    case IR_FIELD:
    case IR_FIELD_POINTER:
    case IR_DEREF:
        return only_reads(node->left);
    default:
        return false;
    }
}

// The `p` of `*p` or `p.f`, if it is a plain name.
static const Ir *dereferenced_name(const Ir *node) {
    if (node->op != IR_DEREF && node->op != IR_FIELD_POINTER)
        return NULL;
    return node->left->op == IR_NAME || node->left->op == IR_GLOBAL ? node->left : NULL;
}

bool is_self_assignment(const Ir *target, const Ir *value) {
    if (value->op == IR_SLICE) {
        const Ir *owner = dereferenced_name(target);
        const Ir *sliced_owner = dereferenced_name(value->left);
        return owner && sliced_owner && is_same_pure_value(owner, sliced_owner);
    }
    if (target->op != value->op)
        return false;
    if (target->op == IR_INDEX) {
        return only_reads(target->right) && only_reads(value->right) &&
               is_same_pure_value(target->left, value->left);
    }
    return (target->op == IR_FIELD || target->op == IR_FIELD_POINTER) &&
           is_same_pure_value(target->left, value->left);
}
