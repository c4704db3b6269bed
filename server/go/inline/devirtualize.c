#include "go/inline/devirtualize.h"

#include "base/map.h"
#include "go/inline/late.h"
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
    const Unit *unit;
    Map seen; // variables
    Type *type;
    const Ir *first; // the first of the values, or NULL if that is no expression
    bool has_several;
    bool has_inlined_address; // one is an `&x` or `new(T)` of another package
    bool rests_on_package;
} Search;

// To this analysis, a struct type that is written out twice is two types.
static bool is_same_type(Type *left, Type *right) {
    if (left->kind == TYPE_POINTER && right->kind == TYPE_POINTER)
        return is_same_type(left->element, right->element);
    return left->kind == TYPE_STRUCT ? left == right : type_identical(left, right);
}

static bool is_inlined_address(const Search *search, const Ir *value) {
    bool is_address = value->op == IR_ADDRESS || value->op == IR_POINTER_LITERAL ||
                      (value->op == IR_BUILTIN && value->builtin == BUILTIN_NEW);
    return is_address && value->place.decl->file->package != unit_package(search->unit);
}

// `value` is NULL where only the type is known.
static bool admit(Search *search, Type *type, const Ir *value) {
    if (!type || type_is_interface(type) || (search->type && !is_same_type(search->type, type)))
        return false;
    if (!search->type)
        search->first = value;
    search->has_several |= value != search->first;
    search->has_inlined_address |= value && is_inlined_address(search, value);
    search->type = type;
    return true;
}

static bool trace(Search *search, const Ir *node);

static bool trace_assignment(Search *search, const Assignment *assignment) {
    const Ir *value = assignment->value;
    if (!value)
        return admit(search, assignment->type, NULL);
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
        return admit(search, node->type, node);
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

// So two inlined calls of errors.New give two types.
static bool has_twin_pointers(Search *search) {
    if (!search->has_several || !search->has_inlined_address ||
        search->type->element->kind != TYPE_NAMED)
        return false;
    search->rests_on_package = true;
    return pointer_is_late(search->type->element, search->unit);
}

static Type *type_of_assignments(Search *search, const Ir *receiver) {
    bool is_known = trace(search, receiver) && !has_twin_pointers(search);
    map_free(&search->seen);
    return is_known ? search->type : NULL;
}

static Type *type_of_static_value(Ir *receiver) {
    const Ir *value = ir_static_value(receiver);
    bool is_known = value->op == IR_CONVERT_INTERFACE && !type_is_interface(value->left->type);
    return is_known ? value->left->type : NULL;
}

static Type *concrete_type(Search *search, Ir *receiver) {
    Type *type = ir_rules(receiver->place)->devirtualizes_assignments
                     ? type_of_assignments(search, receiver)
                     : type_of_static_value(receiver);
    return !type || type_has_shape(type) || type_has_shape(receiver->type) ? NULL : type;
}

static Type *make_static(const IrBuilder *builder, Ir *call, Type *type) {
    Ir *selector = call->left;
    if (!type_implements(type, selector->left->type, NULL))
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

Type *devirtualize(const IrBuilder *builder, const Unit *unit, Ir *call, bool *rests_on_package) {
    Search search = {.unit = unit};
    Type *type = concrete_type(&search, call->left->left);
    *rests_on_package |= search.rests_on_package;
    if (!type)
        return NULL;
    const GoFile *before = type_view_from(builder->function->place.decl->file);
    type = make_static(builder, call, type);
    type_view_from(before);
    return type;
}
