#include "go/inline/devirtualize.h"

#include "base/map.h"
#include "go/ir/method.h"

// One value that a variable may hold: an expression's, a call's result, or any of a type.
typedef struct Assignment {
    struct Assignment *next;
    Ir *value;
    uint32_t result; // if the value is several
    Type *type;      // if there is no expression
} Assignment;

static void add_assignment(Arena *arena, Ir *target, Assignment assignment) {
    if (!target || target->op != IR_NAME || !type_is_interface(target->type) ||
        (assignment.value && assignment.value->op == IR_NIL))
        return;
    IrVariable *variable = target->variable->original;
    assignment.next = variable->assignments;
    variable->assignments = arena_copy(arena, &assignment, sizeof assignment);
}

static void note_range(Arena *arena, const Ir *loop) {
    Type *ranged = type_underlying(loop->left->type);
    if (ranged->kind == TYPE_POINTER)
        ranged = type_underlying(ranged->element);
    Type *types[] = {NULL, ranged->kind > TYPE_UNTYPED_NIL ? ranged->element : NULL};
    if (ranged->kind == TYPE_MAP || ranged->kind == TYPE_CHAN)
        types[0] = ranged->kind == TYPE_MAP ? ranged->key : ranged->element;
    for (uint32_t i = 0; i < loop->list.count && i < COUNT_OF(types); i++)
        add_assignment(arena, loop->list.items[i], (Assignment){.type = types[i]});
}

void note_assignment(Arena *arena, Ir *statement) {
    IrOp op = statement->op;
    bool is_type_switch =
        op == IR_SWITCH && statement->left && statement->left->op == IR_TYPE_GUARD;
    if (op == IR_ASSIGN && statement->right)
        add_assignment(arena, statement->left, (Assignment){.value = statement->right});
    else if (op == IR_ASSIGN_COMMA_OK)
        add_assignment(arena, statement->list.items[0],
                       (Assignment){.value = statement->body.items[0]});
    else if (op == IR_RANGE)
        note_range(arena, statement);
    for (uint32_t i = 0; i < statement->list.count; i++) {
        Ir *each = statement->list.items[i];
        if (op == IR_ASSIGN_LIST)
            add_assignment(arena, each, (Assignment){.value = statement->body.items[i]});
        else if (op == IR_ASSIGN_RESULTS)
            add_assignment(arena, each,
                           (Assignment){.value = statement->body.items[0], .result = i});
        else if (is_type_switch)
            add_assignment(arena, each->left, (Assignment){.value = statement->left->right});
    }
}

static bool note_node(void *arena, Ir *node) {
    if (node->op == IR_CLOSURE)
        note_assignments(arena, node->function->body);
    else if (node->op >= IR_ASSIGN)
        note_assignment(arena, node);
    return true;
}

void note_assignments(Arena *arena, IrList nodes) {
    ir_walk_list(nodes, note_node, arena);
}

// The one concrete type among the values that were seen so far.
typedef struct Search {
    Map seen; // variables
    Type *type;
} Search;

// To this analysis, a struct type that is written out twice is two types.
static bool is_same_type(Type *left, Type *right) {
    if (left->kind == TYPE_POINTER && right->kind == TYPE_POINTER)
        return is_same_type(left->element, right->element);
    return left->kind == TYPE_STRUCT ? left == right : type_identical(left, right);
}

static bool admit(Search *search, Type *type) {
    if (!type || type_is_interface(type) || (search->type && !is_same_type(search->type, type)))
        return false;
    search->type = type;
    return true;
}

static bool trace(Search *search, const Ir *node);

static bool trace_assignment(Search *search, const Assignment *assignment) {
    const Ir *value = assignment->value;
    if (!value)
        return admit(search, assignment->type);
    if (value->type->kind != TYPE_TUPLE)
        return trace(search, value);
    return value->op == IR_INLINED_CALL && trace(search, value->body.items[assignment->result]);
}

static bool trace_variable(Search *search, IrVariable *variable) {
    if (variable->storage != IR_LOCAL || variable->is_address_taken)
        return false;
    if (map_get(&search->seen, variable))
        return true;
    map_put(&search->seen, variable, variable);
    for (const Assignment *each = variable->assignments; each; each = each->next)
        if (!trace_assignment(search, each))
            return false;
    return true;
}

// False if the value may have a type that is not known, or a second one.
static bool trace(Search *search, const Ir *node) {
    if (!type_is_interface(node->type))
        return admit(search, node->type);
    switch (node->op) {
    case IR_CONVERT_NOP:
    case IR_CONVERT_INTERFACE:
        return trace(search, node->left);
    case IR_ASSERT:
        return !node->list.count && trace(search, node->left);
    case IR_INLINED_CALL:
        return trace(search, node->body.items[0]);
    case IR_NAME:
        return trace_variable(search, node->variable->original);
    default:
        return false;
    }
}

static Type *type_of_assignments(const Ir *receiver) {
    Search search = {0};
    bool is_known = trace(&search, receiver);
    map_free(&search.seen);
    return is_known ? search.type : NULL;
}

static Type *type_of_static_value(Ir *receiver) {
    const Ir *value = ir_static_value(receiver);
    bool is_known = value->op == IR_CONVERT_INTERFACE && !type_is_interface(value->left->type);
    return is_known ? value->left->type : NULL;
}

static Type *concrete_type(Ir *receiver) {
    Type *type = ir_rules(receiver->place)->devirtualizes_assignments
                     ? type_of_assignments(receiver)
                     : type_of_static_value(receiver);
    if (!type || type_has_shape(type) || type_has_shape(receiver->type))
        return NULL;
    return type_implements(type, receiver->type, NULL) ? type : NULL;
}

static Type *make_static(const IrBuilder *builder, Ir *call) {
    Ir *selector = call->left;
    Type *type = concrete_type(selector->left);
    if (!type)
        return NULL;
    const Object *wanted = selector->object;
    Member member = type_lookup(builder->arena, type, false, wanted->package, wanted->name);
    Ir *asserted = ir_implicit(ir_unary(builder, IR_ASSERT, call->place, type, selector->left));
    Ir *receiver = method_receiver(builder, asserted, &member, selector->place);
    Type *holder = method_holder(type, &member);
    if (type_is_interface(holder)) {
        selector->left = receiver;
        return type;
    }
    IrList arguments = ir_list_of(builder, receiver);
    ir_add_all(builder, &arguments, call->list);
    call->op = IR_CALL;
    call->list = arguments;
    call->left = ir_symbol(builder, SYMBOL_INSTANCE, member.object, holder->named.type_args,
                           selector->type, selector->place);
    return type;
}

Type *devirtualize(const IrBuilder *builder, Ir *call) {
    const GoFile *before = type_view_from(builder->function->place.decl->file);
    Type *type = make_static(builder, call);
    type_view_from(before);
    return type;
}
