// Switch and select. Constant cases of an integer are sorted and searched, as by the compiler,
// since that decides what a clause knows about the tag.
#include "go/bounds/builder.h"

enum {
    LEAST_FOR_SEARCH = 4 // fewer ranges of constants are tested in turn
};

// Neighbouring constants that lead to one clause. They are biased so as to sort as unsigned.
typedef struct Interval {
    uint64_t low;
    uint64_t high;
    SsaBlock *clause;
} Interval;

typedef struct Dispatch {
    Builder *builder;
    SsaValue *tag;
    SsaType type;
    Array(Interval) intervals;
} Dispatch;

static uint64_t bias_of(const Dispatch *dispatch) {
    return dispatch->type.is_signed ? UINT64_C(1) << 63 : 0;
}

static SsaValue *constant_at(const Dispatch *dispatch, uint64_t biased) {
    return ssa_constant(dispatch->builder->ssa, dispatch->type,
                        (int64_t)(biased ^ bias_of(dispatch)));
}

static SsaValue *emit_at_most(const Dispatch *dispatch, SsaValue *left, SsaValue *right) {
    return emit_numbered(dispatch->builder, SSA_LESS_EQUAL, SSA_BOOLEAN, dispatch->type.is_signed,
                         left, right);
}

// Jumps to `target` if the condition holds, and else goes on.
static void emit_test(Builder *builder, SsaValue *condition, SsaBlock *target) {
    SsaBlock *taken = ssa_block(builder->ssa);
    SsaBlock *next = ssa_block(builder->ssa);
    emit_branch(builder, condition, taken, next);
    ssa_connect(builder->ssa, taken, target);
    builder->block = next;
}

static void test_interval(const Dispatch *dispatch, Interval interval) {
    Builder *builder = dispatch->builder;
    SsaValue *low = constant_at(dispatch, interval.low);
    if (interval.low == interval.high) {
        emit_test(builder, emit(builder, SSA_EQUAL, SSA_BOOLEAN, dispatch->tag, low),
                  interval.clause);
        return;
    }
    SsaBlock *above = ssa_block(builder->ssa);
    SsaBlock *next = ssa_block(builder->ssa);
    emit_branch(builder, emit_at_most(dispatch, low, dispatch->tag), above, next);
    builder->block = above;
    emit_test(builder, emit_at_most(dispatch, dispatch->tag, constant_at(dispatch, interval.high)),
              interval.clause);
    emit_entry(builder, next);
}

static void search(const Dispatch *dispatch, const Interval *intervals, uint32_t count) {
    Builder *builder = dispatch->builder;
    if (count < LEAST_FOR_SEARCH) {
        for (uint32_t i = 0; i < count; i++)
            test_interval(dispatch, intervals[i]);
        return;
    }
    uint32_t half = count / 2;
    SsaBlock *halves[] = {ssa_block(builder->ssa), ssa_block(builder->ssa)};
    SsaBlock *after = ssa_block(builder->ssa);
    SsaValue *middle = constant_at(dispatch, intervals[half - 1].high);
    emit_branch(builder, emit_at_most(dispatch, dispatch->tag, middle), halves[0], halves[1]);
    for (int i = 0; i < 2; i++) {
        builder->block = halves[i];
        search(dispatch, i ? intervals + half : intervals, i ? count - half : half);
        emit_entry(builder, after);
    }
}

static int compare_intervals(const void *left_interval, const void *right_interval) {
    const Interval *left = left_interval;
    const Interval *right = right_interval;
    return (left->low > right->low) - (left->low < right->low);
}

static void test_constants(Dispatch *dispatch) {
    array_sort(&dispatch->intervals, compare_intervals);
    Interval *intervals = dispatch->intervals.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < dispatch->intervals.count; i++) {
        Interval *last = count ? &intervals[count - 1] : NULL;
        if (last && last->clause == intervals[i].clause && last->high + 1 == intervals[i].low)
            last->high = intervals[i].high;
        else
            intervals[count++] = intervals[i];
    }
    search(dispatch, intervals, count);
    dispatch->intervals.count = 0;
}

static void test_case(Dispatch *dispatch, const Ir *statement, Ir *value, SsaBlock *clause) {
    Builder *builder = dispatch->builder;
    if (dispatch->type.kind == KIND_INTEGER && value->op == IR_CONSTANT) {
        uint64_t bits = (uint64_t)build_value(builder, value)->number;
        bits = dispatch->type.is_signed ? bits ^ bias_of(dispatch)
                                        : bits & size_mask(dispatch->type.size);
        arena_push(builder->ssa->arena, &dispatch->intervals, ((Interval){bits, bits, clause}));
        return;
    }
    test_constants(dispatch);
    SsaValue *condition = build_expression(builder, value);
    builder->at = value;
    if (dispatch->tag && type_is(statement->left->type, CLASS_STRING)) {
        // Several constants are found by a search, after which nothing is known of those passed.
        bool is_searched = statement->list.count > 2 || statement->list.items[0]->list.count > 1;
        condition = emit_string_equality(builder, value, dispatch->tag, condition);
        if (is_searched && condition->op == SSA_EQUAL)
            condition = emit_choice(builder, condition,
                                    emit_opaque(builder, type_basic(TYPE_BOOL), NULL), condition);
    } else if (dispatch->tag) {
        condition = emit_binary(builder, OP_EQUAL, statement->left->type, dispatch->tag, condition);
    }
    emit_test(builder, condition, clause);
}

static SsaBlock **make_clauses(Builder *builder, const Ir *statement, Exits *exits) {
    SsaBlock **clauses =
        arena_new_array(builder->ssa->arena, SsaBlock *, statement->list.count + 1);
    for (uint32_t i = 0; i <= statement->list.count; i++)
        clauses[i] = ssa_block(builder->ssa);
    exits->after = clauses[statement->list.count];
    return clauses;
}

// Gives values to the variable of a type switch's clause, or to those of a receive.
static void bind_clause(Builder *builder, const Ir *clause) {
    Ir *binding = clause->left;
    IrList targets = binding->op == IR_NAME ? (IrList){&binding, 1, 1} : binding->list;
    for (uint32_t i = 0; i < targets.count; i++) {
        build_calls(builder, targets.items[i]);
        if (targets.items[i]->op != IR_BLANK)
            assign_value(builder, targets.items[i],
                         emit_opaque(builder, targets.items[i]->type, NULL));
    }
}

static void build_clauses(Builder *builder, const Ir *statement, SsaBlock **clauses,
                          const Exits *exits) {
    SsaBlock *outer_next = builder->next_clause;
    for (uint32_t i = 0; i < statement->list.count; i++) {
        const Ir *clause = statement->list.items[i];
        builder->block = clauses[i];
        builder->exits = exits;
        builder->next_clause = clauses[i + 1];
        if (clause->left)
            bind_clause(builder, clause);
        build_statements(builder, clause->body);
        emit_jump(builder, exits->after);
    }
    builder->exits = exits->outer;
    builder->next_clause = outer_next;
    builder->block = exits->after;
}

static void test_unknown(Builder *builder, SsaValue *operand, SsaBlock *clause) {
    emit_test(builder, emit(builder, SSA_OPAQUE, SSA_BOOLEAN, operand, NULL), clause);
}

void build_switch(Builder *builder, Ir *statement, Exits *exits) {
    Ir *tag = statement->left;
    bool is_on_type = tag && tag->op == IR_TYPE_GUARD;
    Dispatch dispatch = {.builder = builder};
    if (tag) {
        build_calls(builder, is_on_type ? tag->right : tag);
        dispatch.tag = build_borrowed(builder, is_on_type ? tag->right : tag);
        dispatch.type = builder_type(builder, tag->type);
    }
    builder->at = statement;
    SsaBlock **clauses = make_clauses(builder, statement, exits);
    SsaBlock *otherwise = exits->after;
    for (uint32_t i = 0; i < statement->list.count; i++) {
        const IrList *values = &statement->list.items[i]->list;
        otherwise = values->count ? otherwise : clauses[i];
        for (uint32_t j = 0; j < values->count; j++)
            if (is_on_type)
                test_unknown(builder, dispatch.tag, clauses[i]);
            else
                test_case(&dispatch, statement, values->items[j], clauses[i]);
    }
    test_constants(&dispatch);
    emit_jump(builder, otherwise);
    build_clauses(builder, statement, clauses, exits);
}

static void build_communication(Builder *builder, Ir *communication) {
    build_statements(builder, communication->init);
    Ir *operation = communication->op == IR_SEND ? communication : communication->body.items[0];
    emit_call(builder, build_expression(builder, operation->left));
    if (operation->right)
        emit_call(builder, build_expression(builder, operation->right));
}

void build_select(Builder *builder, Ir *statement, Exits *exits) {
    for (uint32_t i = 0; i < statement->list.count; i++)
        if (statement->list.items[i]->left)
            build_communication(builder, statement->list.items[i]->left);
    SsaBlock **clauses = make_clauses(builder, statement, exits);
    SsaValue *chosen = emit_call(builder, NULL);
    for (uint32_t i = 0; i < statement->list.count; i++)
        test_unknown(builder, chosen, clauses[i]);
    emit_exit(builder);
    build_clauses(builder, statement, clauses, exits);
}
