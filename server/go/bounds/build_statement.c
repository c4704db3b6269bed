// Statements, and a function as a whole.
#include "base/require.h"
#include "go/bounds/builder.h"

static const void *frame_key(const Builder *builder, const Ir *node) {
    return node->place.frame ? (const void *)node->place.frame : builder->function;
}

static SsaBlock *block_of_label(Builder *builder, const Ir *node) {
    Label *first = map_get(&builder->labels, frame_key(builder, node));
    for (Label *label = first; label; label = label->next)
        if (label->name == node->label)
            return label->block;
    Label label = {node->label, ssa_block(builder->ssa), first};
    map_put(&builder->labels, frame_key(builder, node),
            arena_copy(builder->ssa->arena, &label, sizeof label));
    return label.block;
}

static SsaBlock *exit_of(const Builder *builder, const Ir *jump) {
    for (const Exits *exits = builder->exits; exits; exits = exits->outer) {
        SsaBlock *target = jump->op == IR_BREAK ? exits->after : exits->next;
        if (target && (!jump->label || (exits->label && exits->label->label == jump->label)))
            return target;
    }
    return NULL;
}

static void build_jump(Builder *builder, SsaBlock *target) {
    if (target)
        emit_jump(builder, target);
    else
        builder->doubt = INTERNAL_ERROR("a jump that leads nowhere");
}

static void build_if(Builder *builder, Ir *statement) {
    SsaValue *condition = build_expression(builder, statement->left);
    SsaBlock *after = ssa_block(builder->ssa);
    SsaBlock *then = statement->list.count ? ssa_block(builder->ssa) : after;
    SsaBlock *otherwise = statement->body.count || then == after ? ssa_block(builder->ssa) : after;
    builder->at = statement->left;
    emit_branch(builder, condition, then, otherwise);
    if (then != after) {
        builder->block = then;
        build_statements(builder, statement->list);
        emit_jump(builder, after);
    }
    if (otherwise != after) {
        builder->block = otherwise;
        build_statements(builder, statement->body);
        emit_jump(builder, after);
    }
    builder->block = after;
}

static void build_return(Builder *builder, IrList values) {
    build_calls_in(builder, values);
    SsaValue *results = emit(builder, SSA_TUPLE, SSA_OTHER, NULL, NULL);
    for (uint32_t i = 0; i < values.count; i++)
        ssa_add_argument(builder->ssa, results, build_value(builder, values.items[i]));
    for (uint32_t i = 0; !values.count && i < builder->function->results.count; i++) {
        Slot *slot = slot_of(builder, builder->function->results.items[i]);
        ssa_add_argument(builder->ssa, results, slot ? slot_read(builder, slot) : NULL);
    }
    emit_call(builder, results);
    emit_exit(builder);
}

static void build_effect(Builder *builder, Ir *first, Ir *second) {
    build_calls(builder, first);
    build_calls(builder, second);
    SsaValue *operand = build_value(builder, first);
    emit_call(builder, emit(builder, SSA_TUPLE, SSA_OTHER, operand,
                            second ? build_value(builder, second) : NULL));
}

// A variable that escapes is a pointer to what a call has allocated.
static void build_declaration(Builder *builder, IrVariable *variable) {
    const IrVariable *original = variable->original;
    bool may_escape = original->is_address_taken || map_get(&builder->storage->shared, original);
    if (may_escape && storage_escapes(builder->storage, variable->place))
        map_put(&builder->addresses, variable,
                emit_opaque(builder, NULL, emit_call(builder, NULL)));
}

static void build_compound(Builder *builder, Ir *statement, const Ir *label) {
    Exits exits = {.label = label, .outer = builder->exits};
    if (statement->op == IR_FOR)
        build_for(builder, statement, &exits);
    else if (statement->op == IR_RANGE)
        build_range(builder, statement, &exits);
    else if (statement->op == IR_SWITCH)
        build_switch(builder, statement, &exits);
    else
        build_select(builder, statement, &exits);
}

static void build_statement(Builder *builder, Ir *statement, const Ir *label) {
    if (statement->op < IR_DECLARE) {
        build_expression(builder, statement);
        return;
    }
    build_statements(builder, statement->init);
    builder->at = statement;
    switch (statement->op) {
    case IR_DECLARE:
        if (statement->left->op == IR_NAME)
            build_declaration(builder, statement->left->variable);
        break;
    case IR_ASSIGN:
    case IR_ASSIGN_OP:
    case IR_ASSIGN_LIST:
    case IR_ASSIGN_RESULTS:
    case IR_ASSIGN_COMMA_OK:
        build_assignment(builder, statement);
        break;
    case IR_CHECK_NIL:
        emit_nil_check(builder, statement->left, build_expression(builder, statement->left));
        break;
    case IR_BLOCK:
        build_statements(builder, statement->list);
        break;
    case IR_LABEL:
        emit_entry(builder, block_of_label(builder, statement));
        break;
    case IR_GOTO:
        emit_jump(builder, block_of_label(builder, statement));
        break;
    case IR_BREAK:
    case IR_CONTINUE:
        build_jump(builder, exit_of(builder, statement));
        break;
    case IR_FALLTHROUGH:
        build_jump(builder, builder->next_clause);
        break;
    case IR_GO:
    case IR_DEFER:
    case IR_SEND:
        build_effect(builder, statement->left, statement->right);
        break;
    case IR_RETURN:
        build_return(builder, statement->list);
        break;
    case IR_IF:
        build_if(builder, statement);
        break;
    case IR_FOR:
    case IR_RANGE:
    case IR_SWITCH:
    case IR_SELECT:
        build_compound(builder, statement, label);
        break;
    default:
        builder->doubt = INTERNAL_ERROR("a statement whose checks it cannot follow");
        break;
    }
}

void build_statements(Builder *builder, IrList statements) {
    for (uint32_t i = 0; i < statements.count; i++) {
        const Ir *before = i > 0 ? statements.items[i - 1] : NULL;
        build_statement(builder, statements.items[i],
                        before && before->op == IR_LABEL ? before : NULL);
    }
}

static bool find_defer(void *found, Ir *node) {
    *(bool *)found |= node->op == IR_DEFER;
    return node->op >= IR_DECLARE;
}

static void bind_incoming(Builder *builder, IrVariable *variable) {
    Slot *slot = slot_of(builder, variable);
    if (slot) {
        SsaValue *value = emit_opaque(builder, variable->type, NULL);
        if (variable->storage == IR_PARAM && value->op == SSA_OPAQUE)
            value->op = SSA_ARGUMENT;
        slot_write(builder, slot, value);
    } else if (variable->storage == IR_CAPTURE) {
        map_put(&builder->addresses, variable, emit_opaque(builder, NULL, NULL));
    } else {
        build_declaration(builder, variable);
    }
}

static void bind_variables(Builder *builder) {
    const IrFunction *function = builder->function;
    slot_write(builder, &builder->memory, emit(builder, SSA_OPAQUE, SSA_MEMORY, NULL, NULL));
    for (uint32_t i = 0; i < function->params.count; i++)
        bind_incoming(builder, function->params.items[i]);
    for (uint32_t i = 0; i < function->captures.count; i++)
        bind_incoming(builder, function->captures.items[i]);
    for (uint32_t i = 0; i < function->results.count; i++) {
        IrVariable *result = function->results.items[i];
        if (slot_of(builder, result))
            slot_write(builder, slot_of(builder, result), emit_zero(builder, result->type));
    }
}

const char *ssa_build(Ssa *ssa, Storage *storage, IrFunction *function) {
    Map empty = {.arena = ssa->arena};
    Builder builder = {
        .ssa = ssa,
        .storage = storage,
        .function = function,
        .block = ssa_block(ssa),
        .memory.type = SSA_MEMORY,
        .slots = empty,
        .addresses = empty,
        .evaluated = empty,
        .labels = empty,
    };
    ir_walk_list(function->body, find_defer, &builder.has_defer);
    bind_variables(&builder);
    build_statements(&builder, function->body);
    build_return(&builder, (IrList){0});
    if (!builder.doubt && ssa->checks.count)
        slots_resolve(&builder);
    return builder.doubt;
}
