// What the code around the cursor asks for, read from the innermost node outwards.
#include "go/features/completion/expected.h"

#include "go/types/algebra.h"

static Expectation expected_in(const Cursor *cursor, uint32_t depth);

static Type *core_of(const Cursor *cursor, const Ast *node) {
    Type *type = cursor_type_of(cursor, node);
    return type ? type_core(type) : NULL;
}

static Type *element_of(Type *container) {
    container = container ? type_core(container) : NULL;
    return container ? container->element : NULL;
}

static Expectation value_of(Type *type) {
    return (Expectation){.type = type, .needs_value = true};
}

static Expectation value_among(unsigned families) {
    return (Expectation){.families = families, .needs_value = true};
}

static Expectation any_integer(void) {
    return (Expectation){
        .type = type_basic(TYPE_INT), .families = FAMILY_INTEGER, .needs_value = true};
}

static void avoid(const Cursor *cursor, const Ast *node, Expectation *want) {
    if (node->span.start <= cursor->position && cursor->position <= node->span.end)
        return;
    while (node->kind == AST_UNARY)
        node = node->operand;
    if (node->kind == AST_SELECTOR)
        node = node->pair.right;
    Object *object = fact_of(cursor->checked, node)->object;
    if (object)
        arena_push(cursor->arena, &want->avoided, object);
}

static Expectation expected_result(const Cursor *cursor, const Ast *statement) {
    const Type *signature = cursor_signature(cursor);
    Objects results = signature ? signature->func.results : (Objects){0};
    uint32_t index = cursor_list_index(cursor, statement->list);
    Expectation want = value_of(index < results.count ? results.items[index]->type : NULL);
    for (uint32_t i = 0; index == 0 && statement->list.count <= 1 && i < results.count; i++)
        arena_push(cursor->arena, &want.results, results.items[i]->type);
    return want;
}

// `pair` is the AST_KEY_VALUE that the cursor is in, or NULL.
static Expectation expected_element(const Cursor *cursor, const Ast *literal, const Ast *pair) {
    Type *type = core_of(cursor, literal);
    if (type && type->kind == TYPE_POINTER)
        type = type_core(type->element);
    bool is_value = pair && cursor->position > pair->pair.left->span.end;
    if (type && type->kind == TYPE_MAP && !is_value)
        return value_of(type->key);
    if (!type || type->kind != TYPE_STRUCT)
        return pair && !is_value ? any_integer() : value_of(element_of(type));
    if (pair) {
        const Object *field = fact_of(cursor->checked, pair->pair.left)->object;
        return value_of(field && is_value ? field->type : NULL);
    }
    uint32_t index = cursor_list_index(cursor, literal->composite.elements);
    return value_of(index < type->fields.count ? type->fields.items[index]->type : NULL);
}

static Expectation expected_operand(const Cursor *cursor, const Ast *binary, uint32_t depth) {
    bool is_right = cursor->position > binary->anchor;
    if (binary->op == OP_AND_AND || binary->op == OP_OR_OR)
        return value_of(type_basic(TYPE_BOOL));
    if (binary->op == OP_SHIFT_LEFT || binary->op == OP_SHIFT_RIGHT)
        return value_among(FAMILY_INTEGER);
    const Ast *other = is_right ? binary->pair.left : binary->pair.right;
    Type *type = cursor_type_of(cursor, other);
    if (binary->op >= OP_ADD && (!type || type_is_untyped(type))) {
        Type *outer = expected_in(cursor, depth + 1).type;
        if (outer && type_is(outer, CLASS_NUMERIC | CLASS_STRING))
            type = outer;
    }
    if (type && type_is_untyped(type) && type_is(type, CLASS_NUMERIC))
        return value_among(FAMILY_INTEGER | FAMILY_FLOAT);
    Expectation want = value_of(type && type->kind != TYPE_UNTYPED_NIL ? type_default(type) : NULL);
    if (binary->op < OP_ADD)
        avoid(cursor, other, &want);
    return want;
}

static Expectation expected_case(const Cursor *cursor, const Ast *clause, const Ast *owner) {
    if (cursor->position > clause->case_.colon)
        return (Expectation){.is_statement = true};
    if (owner->kind == AST_SELECT)
        return value_among(FAMILY_CHAN);
    Type *tag = cursor_type_of(cursor, owner->switch_.tag);
    Expectation want = value_of(owner->switch_.tag ? tag : type_basic(TYPE_BOOL));
    if (owner->kind == AST_TYPE_SWITCH)
        want = (Expectation){.needs_type = true, .asserted = tag};
    else if (owner->switch_.tag)
        avoid(cursor, owner->switch_.tag, &want);
    for (uint32_t i = 0; i < owner->switch_.cases.count; i++) {
        const Ast *other = owner->switch_.cases.items[i];
        for (uint32_t j = 0; other->kind == AST_CASE && j < other->case_.values.count; j++)
            avoid(cursor, other->case_.values.items[j], &want);
    }
    return want;
}

// NULL for a blank, or a variable that takes its type from the value.
static Type *destination_type(const Cursor *cursor, const Ast *node) {
    bool is_free = ast_is_blank(node) || fact_of(cursor->checked, node)->is_definition;
    return is_free ? NULL : cursor_type_of(cursor, node);
}

static Expectation expected_assigned(const Cursor *cursor, const Ast *node) {
    AstList left = node->assign.left;
    AstList right = node->assign.right;
    if (cursor->position <= node->anchor) {
        uint32_t index = cursor_list_index(cursor, left);
        Type *type = left.count == right.count && index < right.count
                         ? cursor_type_of(cursor, right.items[index])
                         : NULL;
        return (Expectation){.type = type && !type_is_untyped(type) ? type : NULL,
                             .needs_variable = true};
    }
    uint32_t index = cursor_list_index(cursor, right);
    if (index >= left.count)
        return value_of(NULL);
    Expectation want = value_of(destination_type(cursor, left.items[index]));
    for (uint32_t i = 0; index == 0 && right.count <= 1 && i < left.count; i++)
        arena_push(cursor->arena, &want.results, destination_type(cursor, left.items[i]));
    if (left.items[index]->kind == AST_NAME)
        avoid(cursor, left.items[index], &want);
    return want;
}

static Expectation expected_in_spec(const Cursor *cursor, const Ast *spec, const Ast *inner) {
    if (inner ? inner == spec->value_spec.type : spec->value_spec.values.count == 0)
        return (Expectation){.needs_type = true};
    Expectation want = value_of(cursor_type_of(cursor, spec->value_spec.type));
    for (uint32_t i = 0; spec->value_spec.values.count <= 1 && i < spec->value_spec.names.count;
         i++)
        arena_push(cursor->arena, &want.results, want.type);
    return want;
}

static Expectation expected_by_unary(const Cursor *cursor, const Ast *node, uint32_t depth) {
    if (node->op == OP_NOT)
        return value_of(type_basic(TYPE_BOOL));
    Expectation want = expected_in(cursor, depth + 1);
    want.results.count = 0;
    want.needs_variable = false;
    if (node->op == OP_AND || node->op == OP_MUL || node->op == OP_RECEIVE)
        arena_push(cursor->arena, &want.operators, node->op);
    return want;
}

static Expectation expected_index(const Cursor *cursor, const Ast *node) {
    Expectation want = {0};
    if (expect_type_argument(cursor, node, &want))
        return want;
    const Type *container = core_of(cursor, node->apply.operand);
    if (!container)
        return value_of(NULL);
    return container->kind == TYPE_MAP ? value_of(container->key) : any_integer();
}

static Expectation expected_range(const Cursor *cursor, const Ast *node) {
    if (cursor->position <= node->range.keyword)
        return (Expectation){0};
    uint32_t count = node->range.variables.count;
    return value_among(FAMILY_SLICE | FAMILY_ARRAY | FAMILY_STRING | FAMILY_MAP |
                       FAMILY_ITERATOR_2 | (count < 2 ? FAMILY_CHAN | FAMILY_ITERATOR_1 : 0) |
                       (count == 0 ? FAMILY_ITERATOR_0 : 0));
}

// In `[]T`, `map[K]V` and the like, the matching part of what the whole should be.
static Expectation expected_part(const Cursor *cursor, uint32_t depth, bool is_key) {
    Type *whole = expected_in(cursor, depth + 1).type;
    whole = whole ? type_core(whole) : NULL;
    Type *key = whole && whole->kind == TYPE_MAP ? whole->key : NULL;
    return (Expectation){
        .type = is_key ? key : element_of(whole), .needs_type = true, .needs_comparable = is_key};
}

static Expectation expected_in_call(const Cursor *cursor, const Ast *call, uint32_t depth) {
    Expectation outer = expected_in(cursor, depth + 1);
    if (cursor->position <= call->anchor)
        return outer;
    Expectation want = value_of(NULL);
    expect_argument(cursor, call, &outer, &want);
    return want;
}

static Expectation expected_in_literal(const Cursor *cursor, const Ast *literal, uint32_t depth) {
    const Ast *inner = depth > 0 ? cursor_node(cursor, depth - 1) : NULL;
    if (cursor->position > literal->anchor)
        return expected_element(cursor, literal,
                                inner && inner->kind == AST_KEY_VALUE ? inner : NULL);
    Expectation want = expected_in(cursor, depth + 1);
    want.needs_type = true;
    return want;
}

// Where only the head of an operand is being typed, all that carries over is that it is a type.
static Expectation expected_head(const Cursor *cursor, uint32_t depth) {
    return (Expectation){.needs_type = expected_in(cursor, depth + 1).needs_type};
}

static Expectation expected_in_expression(const Cursor *cursor, const Ast *node, uint32_t depth) {
    bool is_after_anchor = cursor->position > node->anchor;
    switch (node->kind) {
    case AST_SELECTOR:
        return is_after_anchor ? expected_in(cursor, depth + 1) : expected_head(cursor, depth);
    case AST_CALL:
        return expected_in_call(cursor, node, depth);
    case AST_COMPOSITE:
        return expected_in_literal(cursor, node, depth);
    case AST_INDEX:
        return is_after_anchor ? expected_index(cursor, node) : expected_head(cursor, depth);
    case AST_SLICE:
        return cursor->position > node->slice.operand->span.end ? any_integer() : value_of(NULL);
    case AST_ASSERT:
        if (cursor->position <= node->pair.left->span.end)
            return value_among(FAMILY_INTERFACE);
        return (Expectation){.needs_type = true,
                             .asserted = cursor_type_of(cursor, node->pair.left)};
    case AST_UNARY:
        return expected_by_unary(cursor, node, depth);
    case AST_BINARY:
        return node->op == OP_OR && expected_head(cursor, depth).needs_type
                   ? (Expectation){.needs_type = true}
                   : expected_operand(cursor, node, depth);
    case AST_LITERAL:
    case AST_FUNC_LITERAL:
        return (Expectation){0};
    default:
        return expected_in(cursor, depth + 1);
    }
}

static Expectation expected_in(const Cursor *cursor, uint32_t depth) {
    enum {
        DEPTH_LIMIT = 16 // each level may ask the next one twice
    };
    const Ast *node = depth < DEPTH_LIMIT ? cursor_node(cursor, depth) : NULL;
    const Ast *inner = depth > 0 ? cursor_node(cursor, depth - 1) : NULL;
    if (node && node->kind <= AST_BINARY)
        return expected_in_expression(cursor, node, depth);
    switch (node ? node->kind : AST_BAD) {
    case AST_ARRAY_TYPE:
        return inner == node->pair.right ? expected_part(cursor, depth, false) : any_integer();
    case AST_MAP_TYPE:
        return expected_part(cursor, depth, inner != node->pair.right);
    case AST_SLICE_TYPE:
    case AST_CHAN_TYPE:
        return expected_part(cursor, depth, false);
    case AST_DOTS_TYPE:
    case AST_STRUCT_TYPE:
    case AST_INTERFACE_TYPE:
    case AST_FUNC_TYPE:
    case AST_FIELD:
    case AST_TYPE_SPEC:
        return (Expectation){.needs_type = true};
    case AST_BLOCK:
    case AST_GO:
    case AST_DEFER:
        return (Expectation){.is_statement = true};
    case AST_SEND:
        return cursor->position > node->anchor
                   ? value_of(element_of(cursor_type_of(cursor, node->pair.left)))
                   : value_among(FAMILY_CHAN);
    case AST_INC_DEC:
        return (Expectation){.families = FAMILY_INTEGER | FAMILY_FLOAT, .needs_variable = true};
    case AST_ASSIGN:
        return expected_assigned(cursor, node);
    case AST_VALUE_SPEC:
        return expected_in_spec(cursor, node, inner);
    case AST_RETURN:
        return expected_result(cursor, node);
    case AST_CASE:
        return expected_case(cursor, node, cursor_node(cursor, depth + 1));
    case AST_RANGE:
        return expected_range(cursor, node);
    case AST_IF:
        return inner == node->if_.condition ? value_of(type_basic(TYPE_BOOL)) : (Expectation){0};
    case AST_FOR:
        return inner && inner == node->for_.condition ? value_of(type_basic(TYPE_BOOL))
                                                      : (Expectation){0};
    default:
        return (Expectation){0};
    }
}

// The empty interface takes everything, and so tells nothing.
static Type *if_telling(Type *type) {
    if (!type || type_contains_invalid(type))
        return NULL;
    const TypeSet *set = type_is_interface(type) ? type_set(type) : NULL;
    return set && set->methods.count == 0 && !set->has_terms && !set->is_comparable ? NULL : type;
}

static Expectation telling_part(Expectation want) {
    want.type = if_telling(want.type);
    want.asserted = if_telling(want.asserted);
    want.constraint = if_telling(want.constraint);
    if (want.results.count + want.takes_more < 2)
        want.results.count = 0;
    return want;
}

Expectation cursor_expectation(const Cursor *cursor) {
    return telling_part(expected_in(cursor, 0));
}

Expectation cursor_expectation_of_node(const Cursor *cursor) {
    return telling_part(expected_in(cursor, 1));
}

bool expectation_is_specific(const Expectation *want) {
    return want->type || want->families || want->results.count || want->operators.count ||
           want->converted || want->asserted || want->constraint || want->needs_comparable;
}
