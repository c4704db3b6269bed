// Assignments. A value is evaluated before the place that it goes to.
#include "go/bounds/builder.h"

static SsaValue *build_target_address(Builder *builder, Ir *target) {
    if (target->op == IR_NAME && !map_get(&builder->addresses, target->variable))
        emit_define(builder, target->type);
    const Ir *statement = builder->at;
    SsaValue *address = build_address(builder, target);
    builder->at = statement;
    return address;
}

void assign_value(Builder *builder, Ir *target, SsaValue *value) {
    if (target->op == IR_BLANK)
        return;
    Slot *slot = slot_of_expression(builder, target);
    if (slot) {
        slot_write(builder, slot, value ? value : emit_zero(builder, target->type));
    } else if (target->op == IR_INDEX_MAP) {
        build_value(builder, target);
        emit_call(builder, value);
    } else if (!is_in_memory(builder, target)) {
        if (target->op == IR_INDEX)
            build_sole_index(builder, target);
        assign_value(builder, target->left, emit_opaque(builder, target->left->type, value));
    } else {
        emit_store(builder, build_target_address(builder, target), target->type, value);
    }
}

// A large struct literal is built in the variable that it is for.
static bool build_in_place(Builder *builder, Ir *target, Ir *literal) {
    if (literal->op != IR_STRUCT_LITERAL || target->op != IR_NAME ||
        slot_of(builder, target->variable) || map_get(&builder->evaluated, literal))
        return false;
    Type *type = type_underlying(literal->type);
    for (uint32_t i = 0; i < literal->list.count; i++)
        build_ahead(builder, literal->list.items[i]->right);
    assign_value(builder, target, NULL);
    for (uint32_t i = 0; i < literal->list.count; i++) {
        const Ir *entry = literal->list.items[i];
        emit_store(builder,
                   emit_field_address(builder, build_address(builder, target), type, entry->field),
                   type->fields.items[entry->field]->type, build_value(builder, entry->right));
    }
    return true;
}

static void note_pointer(Builder *builder, Slot *slot, Ir *source) {
    if (slot) {
        slot->was_given_shape = pointer_has_shape(builder, source);
        slot->assigned_in = builder->block;
    }
}

static void assign(Builder *builder, const Ir *statement, Ir *target, Ir *source) {
    if (source && build_in_place(builder, target, source))
        return;
    SsaValue *value = source ? build_value(builder, source) : NULL;
    builder->at = statement;
    bool appends = source && source->op == IR_BUILTIN && source->builtin == BUILTIN_APPEND &&
                   !source->has_dots;
    if (appends && is_in_memory(builder, target) && is_same_path(target, source->list.items[0]))
        target = source->list.items[0]; // whose place is found, and checked, only once
    assign_value(builder, target, value);
    if (source && target->op == IR_NAME && kind_of(target->type) == TYPE_POINTER)
        note_pointer(builder, slot_of(builder, target->variable), source);
}

// Evaluates the operands that are more than a path of names, fields and elements.
static void build_computed_parts(Builder *builder, Ir *node) {
    switch (node->op) {
    case IR_INDEX:
    case IR_INDEX_MAP:
        build_computed_parts(builder, node->left);
        build_computed_parts(builder, node->right);
        break;
    case IR_FIELD:
    case IR_FIELD_POINTER:
    case IR_DEREF:
        build_computed_parts(builder, node->left);
        break;
    case IR_NAME:
    case IR_BLANK:
    case IR_GLOBAL:
        break;
    default:
        build_ahead(builder, node);
        break;
    }
}

static void build_update(Builder *builder, Ir *statement) {
    build_computed_parts(builder, statement->left);
    SsaValue *old = build_value(builder, statement->left);
    SsaValue *operand = build_value(builder, statement->right);
    builder->at = statement;
    SsaValue *value =
        emit_binary(builder, statement->operation, statement->left->type, old, operand);
    assign_value(builder, statement->left, value);
}

// What the earlier pairs of `a, b = x, y` have written.
typedef struct Written {
    Builder *builder;
    IrList targets;
    bool has_memory;
    bool affects;
} Written;

// A function's own large variable is in memory too, but a write elsewhere cannot reach it.
static bool is_in_open_memory(Builder *builder, Ir *node) {
    if (node->op == IR_NAME)
        return node->variable->storage == IR_CAPTURE || may_be_aliased(builder, node->variable);
    return node->op != IR_FIELD && is_in_memory(builder, node);
}

static bool find_affected(void *context, Ir *node) {
    Written *written = context;
    if (map_get(&written->builder->evaluated, node))
        return false;
    if (node->op == IR_INLINED_CALL) {
        ir_walk_list(node->body, find_affected, written);
        return false;
    }
    for (uint32_t i = 0; node->op == IR_NAME && i < written->targets.count; i++) {
        const Ir *storage = ir_outer_value(written->targets.items[i]);
        written->affects |= storage->op == IR_NAME && storage->variable == node->variable;
    }
    written->affects |= written->has_memory && is_in_open_memory(written->builder, node);
    return !written->affects;
}

static void save_if_affected(Written *written, Ir *node) {
    written->affects = false;
    if (written->targets.count)
        ir_walk(node, find_affected, written);
    if (!written->affects)
        return;
    build_ahead(written->builder, node);
    if (!builder_follows_type(written->builder, node->type))
        emit_call(written->builder, NULL); // a copy in memory, past which no load is merged
}

static void save_operands(Written *written, Ir *target) {
    for (; target->op == IR_FIELD || target->op == IR_INDEX; target = target->left) {
        if (target->op == IR_INDEX && kind_of(target->left->type) != TYPE_ARRAY)
            break;
        if (target->op == IR_INDEX)
            save_if_affected(written, target->right);
    }
    if (target->left)
        save_if_affected(written, target->left);
    if (target->right)
        save_if_affected(written, target->right);
}

// Each pair is assigned in turn, but what an earlier pair may change is read before any.
static void build_pairs(Builder *builder, Ir *statement) {
    IrList targets = statement->list;
    IrList sources = statement->body;
    Written written = {builder, {targets.items, 0, 0}, false, false};
    for (uint32_t i = 0; i < targets.count; i++, written.targets.count++) {
        save_operands(&written, targets.items[i]);
        save_if_affected(&written, sources.items[i]);
        written.has_memory |= is_in_open_memory(builder, ir_outer_value(targets.items[i]));
    }
    for (uint32_t i = 0; i < targets.count; i++)
        assign(builder, statement, targets.items[i], sources.items[i]);
}

static void build_results(Builder *builder, Ir *statement) {
    Ir *source = statement->body.items[0];
    SsaValue *whole = build_value(builder, source);
    for (uint32_t i = 0; i < statement->list.count; i++) {
        Ir *target = statement->list.items[i];
        if (source->op == IR_INLINED_CALL)
            assign(builder, statement, target, source->body.items[i]);
        else if (target->op != IR_BLANK)
            assign_value(builder, target, emit_opaque(builder, target->type, whole));
    }
}

void build_assignment(Builder *builder, Ir *statement) {
    build_calls(builder, statement->left);
    build_calls(builder, statement->right);
    build_calls_in(builder, statement->list);
    build_calls_in(builder, statement->body);
    if (statement->op == IR_ASSIGN)
        assign(builder, statement, statement->left, statement->right);
    else if (statement->op == IR_ASSIGN_OP)
        build_update(builder, statement);
    else if (statement->op == IR_ASSIGN_LIST)
        build_pairs(builder, statement);
    else
        build_results(builder, statement);
}
