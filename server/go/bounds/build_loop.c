// Loops. A range clause becomes the counting loop that the compiler makes of it.
#include "go/bounds/builder.h"

// Tests the condition, which may be NULL, and goes on in the body.
static void enter_body(Builder *builder, const Ir *loop, SsaValue *condition, Exits *exits) {
    SsaBlock *body = ssa_block(builder->ssa);
    exits->after = ssa_block(builder->ssa);
    exits->next = ssa_block(builder->ssa);
    builder->at = loop;
    if (condition)
        emit_branch(builder, condition, body, exits->after);
    else
        emit_jump(builder, body);
    builder->block = body;
}

static SsaBlock *enter_head(Builder *builder) {
    SsaBlock *head = ssa_block(builder->ssa);
    emit_entry(builder, head);
    builder->loop_depth++;
    return head;
}

static void build_body(Builder *builder, const Ir *loop, const Exits *exits) {
    builder->exits = exits;
    build_statements(builder, loop->body);
    builder->exits = exits->outer;
    emit_entry(builder, exits->next);
}

static void leave(Builder *builder, SsaBlock *head, const Exits *exits) {
    emit_jump(builder, head);
    builder->block = exits->after;
    builder->loop_depth--;
}

void build_for(Builder *builder, Ir *loop, Exits *exits) {
    SsaBlock *head = enter_head(builder);
    enter_body(builder, loop, loop->left ? build_expression(builder, loop->left) : NULL, exits);
    build_body(builder, loop, exits);
    build_statements(builder, (IrList){&loop->right, loop->right != NULL, 1});
    leave(builder, head, exits);
}

static Ir *target_at(const Ir *loop, uint32_t index) {
    bool is_there = index < loop->list.count && loop->list.items[index]->op != IR_BLANK;
    return is_there ? loop->list.items[index] : NULL;
}

static void assign_target(Builder *builder, const Ir *loop, uint32_t index, SsaValue *value) {
    Ir *target = target_at(loop, index);
    if (!target)
        return;
    build_calls(builder, target);
    if (!value || type_is_interface(target->type))
        value = emit_opaque(builder, target->type, value);
    if (value->op != SSA_CONSTANT)
        value->source = target;
    assign_value(builder, target, value);
}

static bool is_zero(const Ir *node) {
    if (node->op != IR_CONSTANT)
        return node->op == IR_NIL || (node->op == IR_STRUCT_LITERAL && !node->list.count);
    if (type_is(node->type, CLASS_NUMERIC))
        return !type_is(node->type, CLASS_COMPLEX) && !constant_sign(node->constant);
    return type_is(node->type, CLASS_STRING) ? !constant_string(node->constant).size
                                             : !constant_bool(node->constant);
}

// `for i := range a { a[i] = 0 }` becomes one call.
static bool only_clears(const Ir *loop) {
    const Ir *store = loop->body.count == 1 ? loop->body.items[0] : NULL;
    return store && target_at(loop, 0) && !target_at(loop, 1) && store->op == IR_ASSIGN &&
           store->left->op == IR_INDEX && store->right && is_zero(store->right) &&
           is_same_path(store->left->left, loop->left) &&
           is_same_path(store->left->right, loop->list.items[0]);
}

static SsaValue *count_of(Builder *builder, SsaValue *operand, Type *type) {
    if (type->kind == TYPE_POINTER)
        type = type_underlying(type->element);
    if (type->kind == TYPE_ARRAY)
        return emit_int(builder, type->length);
    return type_is(type, CLASS_INTEGER) ? operand
                                        : emit_measure(builder, SSA_LENGTH, operand, type);
}

static void build_counting(Builder *builder, Ir *loop, SsaValue *operand, Exits *exits) {
    Type *type = type_underlying(type_default(loop->left->type));
    SsaValue *count = count_of(builder, operand, type);
    SsaType counter = type_is(type, CLASS_INTEGER) ? builder_type(builder, type) : count->type;
    Slot *slot = slot_create(builder, counter);
    slot_write(builder, slot, ssa_constant(builder->ssa, counter, 0));
    SsaBlock *head = enter_head(builder);
    SsaValue *index = slot_read(builder, slot);
    enter_body(builder, loop, emit_less(builder, index, count, counter.is_signed), exits);
    assign_target(builder, loop, 0, index);
    SsaValue *element = NULL;
    if (type->kind == TYPE_SLICE && target_at(loop, 1)) {
        SsaValue *data = emit(builder, SSA_DATA, SSA_OTHER, operand, NULL);
        SsaValue *address = emit_numbered(builder, SSA_ELEMENT, SSA_OTHER,
                                          builder_size(builder, type->element), data, index);
        element = emit_load(builder, address, type->element);
    }
    assign_target(builder, loop, 1, element);
    build_body(builder, loop, exits);
    SsaValue *step = type->kind == TYPE_STRING ? NULL : ssa_constant(builder->ssa, counter, 1);
    slot_write(builder, slot,
               step ? emit(builder, SSA_ADD, counter, index, step)
                    : emit(builder, SSA_OPAQUE, counter, emit_call(builder, index), NULL));
    leave(builder, head, exits);
}

// Over a map or a channel.
static void build_iteration(Builder *builder, Ir *loop, SsaValue *operand, Exits *exits) {
    SsaBlock *head = enter_head(builder);
    SsaValue *has_more = emit(builder, SSA_OPAQUE, SSA_BOOLEAN, emit_call(builder, operand), NULL);
    enter_body(builder, loop, has_more, exits);
    assign_target(builder, loop, 0, NULL);
    assign_target(builder, loop, 1, NULL);
    build_body(builder, loop, exits);
    leave(builder, head, exits);
}

void build_range(Builder *builder, Ir *loop, Exits *exits) {
    TypeKind kind = kind_of(loop->left->type);
    bool clears = kind != TYPE_MAP && kind != TYPE_CHAN && only_clears(loop);
    // The call that clears takes its operand from the assignment.
    SsaValue *operand =
        build_expression(builder, clears ? loop->body.items[0]->left->left : loop->left);
    builder->at = loop;
    if (kind == TYPE_MAP || kind == TYPE_CHAN) {
        build_iteration(builder, loop, operand, exits);
    } else if (clears) {
        emit_call(builder, operand);
        assign_target(builder, loop, 0, NULL);
    } else {
        build_counting(builder, loop, operand, exits);
    }
}
