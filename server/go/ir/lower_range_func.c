// A loop over a function becomes a call of it, with the body as a literal:
//
//     var #next int                     if there is a way out besides break and continue
//     var #state1 = READY
//     var #yield1 = func(x T) bool {
//         var #tmpState = #state1
//         #state1 = PANIC
//         if #tmpState != READY { panicrangestate(#tmpState) }
//         BODY
//         #state1 = READY
//         return true
//     }
//     f(#yield1)
//     if #state1 == PANIC { panicrangestate(MISSING_PANIC) }
//     #state1 = EXHAUSTED
//     if #next == ... { ... }           for each way out
//
// The numbers that the two variables hold change no cost and no escape, so all are zero here.
#include <stdio.h>

#include "go/ir/range_exits.h"

bool is_range_over_func(const Lowering *lowering, const Ast *statement) {
    if (statement->kind != AST_RANGE)
        return false;
    const Type *core = type_core(written_type(lowering, statement->range.operand));
    return core && core->kind == TYPE_FUNC;
}

bool leaves_range_body(const Lowering *lowering, const Ast *branch) {
    const SourceFunction *source = lowering->source;
    AstKind kind = branch->kind;
    if (!source->loop || (kind != AST_BREAK && kind != AST_CONTINUE && kind != AST_GOTO))
        return false;
    if (branch->operand)
        return !range_body_holds(source->loop, branch_label(lowering, branch));
    return kind == AST_BREAK ? !source->break_is_local : !source->continue_is_local;
}

Ir *range_defer_frame(Lowering *lowering, IrPlace place) {
    const RangeLoop *loop = lowering->source->loop;
    return loop ? ir_name(&lowering->builder, loop->defers, place) : NULL;
}

static Name numbered_name(const char *prefix, unsigned number) {
    char name[32];
    snprintf(name, sizeof name, "%s%u", prefix, number);
    return name_of(name);
}

static Ir *code(const IrBuilder *builder, IrPlace place) {
    return ir_integer(builder, place, type_basic(TYPE_INT), 0);
}

static void add_store(const IrBuilder *builder, IrVariable *variable, IrPlace place, IrList *out) {
    Ir *target = ir_name(builder, variable, place);
    ir_add(builder, out, ir_implicit(ir_assign(builder, target, code(builder, place), place)));
}

// Ends one call of a loop's body.
static void add_yield_return(const IrBuilder *builder, const RangeLoop *loop, bool goes_on,
                             IrPlace place, IrList *out) {
    Ir *result = ir_new(builder, IR_CONSTANT, place, type_basic(TYPE_BOOL));
    result->constant = constant_from_bool(goes_on);
    add_store(builder, loop->state, place, out);
    ir_add(builder, out,
           ir_with_list(builder, IR_RETURN, place, NULL, ir_list_of(builder, result)));
}

// Adds `if variable == code {}`, and returns its body.
static IrList *add_test(const IrBuilder *builder, IrVariable *variable, IrPlace place,
                        IrList *out) {
    Ir *condition = ir_binary(builder, IR_BINARY, place, type_basic(TYPE_BOOL),
                              ir_name(builder, variable, place), code(builder, place));
    condition->operation = OP_EQUAL;
    Ir *test = ir_implicit(ir_unary(builder, IR_IF, place, NULL, condition));
    ir_add(builder, out, test);
    return &test->list;
}

static void add_panic_test(Lowering *lowering, IrVariable *variable, Ir *reason, IrList *out) {
    const IrBuilder *builder = &lowering->builder;
    ir_add(builder, add_test(builder, variable, reason->place, out),
           call_runtime(lowering, HELPER_PANIC_RANGE_STATE, reason, reason->place));
}

static void assign_results(Lowering *lowering, const Ast *statement, IrList *out) {
    const IrBuilder *builder = &lowering->builder;
    const SourceFunction *source = lowering->source;
    IrPlace place = place_of(lowering, statement);
    IrList targets = {0};
    for (uint32_t i = 0; i < source->function->results.count; i++)
        ir_add(builder, &targets, ir_name(builder, source->function->results.items[i], place));
    Types types = types_of_objects(lowering, source->signature->func.results);
    IrList values = lower_values(lowering, statement->list, types, place);
    ir_add(builder, out, finish_assignment(lowering, targets, values, (IrVariables){0}, place));
}

static bool targets_own_loop(const Lowering *lowering, const Ast *statement) {
    if (statement->kind != AST_BREAK && statement->kind != AST_CONTINUE)
        return false;
    return !statement->operand ||
           branch_label(lowering, statement)->pair.right == lowering->source->loop->node;
}

void lower_range_exit(Lowering *lowering, const Ast *statement, IrList *out) {
    const RangeLoop *loop = lowering->source->loop;
    IrPlace place = place_of(lowering, statement);
    bool is_own = targets_own_loop(lowering, statement);
    if (statement->kind == AST_RETURN && statement->list.count)
        assign_results(lowering, statement, out);
    if (!is_own)
        add_store(&lowering->builder, loop->next, place, out);
    add_yield_return(&lowering->builder, loop, is_own && statement->kind == AST_CONTINUE, place,
                     out);
}

static void declare_loop_variables(Lowering *lowering, const Ast *node, Objects params,
                                   IrPlace place) {
    const IrBuilder *builder = &lowering->builder;
    AstList variables = node->range.variables;
    for (uint32_t i = 0; i < params.count; i++) {
        const Ast *variable = i < variables.count ? variables.items[i] : NULL;
        if (variable && node->op == OP_DEFINE) {
            Object *object = fact_at(lowering, variable)->object;
            declare_signature_part(lowering, IR_PARAM, (Objects){&object, 1, 1});
            continue;
        }
        Type *type = params.items[i]->type;
        IrVariable *param = ir_variable(builder, IR_PARAM, numbered_name("#p", i + 1),
                                        lower_type(lowering, type), place);
        if (!variable)
            continue;
        IrPlace at = place_of(lowering, variable);
        Ir *target = lower_target(lowering, variable, &(IrVariables){0});
        Ir *value = ir_name(builder, param, at);
        if (target->op != IR_BLANK && !type_identical(type, written_type(lowering, variable)))
            value = ir_implicit(ir_convert(builder, value, target->type, false, at));
        ir_add(builder, &builder->function->body, ir_assign(builder, target, value, at));
    }
}

static IrPlace header_place(const Lowering *lowering, const Ast *node) {
    IrPlace place = place_of(lowering, node);
    place.span.end = node->range.body->span.start;
    return place;
}

static IrPlace end_place(const Lowering *lowering, const Ast *node) {
    uint32_t end = node->span.end;
    return (IrPlace){lowering->checked->decl, {end - 1, end}, end - 1, NULL};
}

static void lower_loop_body(Lowering *lowering, RangeLoop *loop, IrList *out) {
    SourceFunction *source = lowering->source;
    SourceFunction outside = *source;
    source->loop = loop;
    source->break_is_local = false;
    source->continue_is_local = false;
    AstList statements = loop->node->range.body->list;
    bool ends_in_jump;
    count_live_statements(lowering, statements, &ends_in_jump);
    lower_statements(lowering, statements, out);
    if (!ends_in_jump)
        add_yield_return(&lowering->builder, loop, true, end_place(lowering, loop->node), out);
    source->loop = outside.loop;
    source->break_is_local = outside.break_is_local;
    source->continue_is_local = outside.continue_is_local;
}

static Ir *lower_yield(Lowering *lowering, RangeLoop *loop, Type *signature) {
    const IrBuilder *builder = &lowering->builder;
    IrPlace place = header_place(lowering, loop->node);
    Ir *closure = ir_closure(builder, IR_RANGE_BODY, lower_type(lowering, signature), place);
    closure->function->place = place_of(lowering, loop->node);
    IrList *body = &closure->function->body;
    enter_literal(lowering, closure);
    declare_loop_variables(lowering, loop->node, signature->func.params, place);
    ir_variable(builder, IR_RESULT, name_of("#r"), type_basic(TYPE_BOOL), place);
    IrVariable *before =
        ir_variable(builder, IR_LOCAL, name_of("#tmpState"), type_basic(TYPE_INT), place);
    ir_add(builder, body, ir_define(builder, before, ir_name(builder, loop->state, place), place));
    add_store(builder, loop->state, place, body);
    add_panic_test(lowering, before, ir_name(builder, before, place), body);
    lower_loop_body(lowering, loop, body);
    leave_literal(lowering);
    return closure;
}

static void add_branch_tests(const IrBuilder *builder, const RangeLoop *loop,
                             const RangeExits *exits, IrPlace place, IrList *out) {
    static const IrOp ops[] = {
        [AST_BREAK] = IR_BREAK, [AST_CONTINUE] = IR_CONTINUE, [AST_GOTO] = IR_GOTO};
    for (uint32_t i = 0; i < exits->branches.count; i++) {
        const Ast *branch = exits->branches.items[i];
        IrList *then = add_test(builder, loop->next, place, out);
        Ir *jump = ir_new(builder, ops[branch->kind], place, NULL);
        jump->label = branch->operand->name;
        add_store(builder, loop->next, place, then);
        ir_add(builder, then, jump);
    }
}

// Adds a test that ends the enclosing loop's body; one that arrives there also clears #next.
static void add_outer_test(const IrBuilder *builder, const RangeLoop *loop, bool has_arrived,
                           bool goes_on, IrPlace place, IrList *out) {
    IrList *then = add_test(builder, loop->next, place, out);
    if (has_arrived)
        add_store(builder, loop->next, place, then);
    add_yield_return(builder, loop->outer, goes_on, place, then);
}

static void add_exit_tests(Lowering *lowering, const RangeLoop *loop, const RangeExits *exits,
                           IrPlace place, IrList *out) {
    const IrBuilder *builder = &lowering->builder;
    add_branch_tests(builder, loop, exits, place, out);
    if (!loop->outer) {
        if (exits->returns)
            ir_add(builder, add_test(builder, loop->next, place, out),
                   ir_new(builder, IR_RETURN, place, NULL));
        return;
    }
    if (exits->returns)
        add_outer_test(builder, loop, false, false, place, out);
    add_panic_test(lowering, loop->next, code(builder, place), out);
    if (exits->continues_outer)
        add_outer_test(builder, loop, true, true, place, out);
    if (exits->breaks_outer)
        add_outer_test(builder, loop, true, false, place, out);
    if (exits->continues_outer || exits->breaks_outer)
        add_outer_test(builder, loop, false, false, place, out);
}

static IrVariable *add_variable(const IrBuilder *builder, Name name, Type *type, Ir *value,
                                IrPlace place, IrList *out) {
    IrVariable *variable = ir_variable(builder, IR_LOCAL, name, type, place);
    ir_add(builder, out, ir_implicit(ir_define(builder, variable, value, place)));
    return variable;
}

static void start_nest(Lowering *lowering, RangeLoop *loop, const RangeExits *exits, IrPlace place,
                       IrList *out) {
    const IrBuilder *builder = &lowering->builder;
    if (exits->returns || exits->branches.count || exits->has_inner_loop)
        loop->next =
            add_variable(builder, name_of("#next"), type_basic(TYPE_INT), NULL, place, out);
    if (exits->has_defer) {
        Ir *frame = call_runtime(lowering, HELPER_DEFER_RANGE, NULL, place);
        frame->type = type_any();
        loop->defers = add_variable(builder, name_of("#defers"), frame->type, frame, place, out);
    }
}

void name_results_for_range(Lowering *lowering) {
    IrVariables results = lowering->source->function->results;
    if (!results.count || !lowering->checked->ranges_over_function ||
        !returns_values_from_range(lowering, lowering->source->body))
        return;
    for (uint32_t i = 0; i < results.count; i++)
        if (results.items[i]->name[0] == '~')
            results.items[i]->name = numbered_name("#rv", i + 1);
}

void lower_range_over_func(Lowering *lowering, const Ast *node, IrList *out) {
    const IrBuilder *builder = &lowering->builder;
    SourceFunction *source = lowering->source;
    IrPlace place = header_place(lowering, node);
    RangeLoop loop = source->loop ? *source->loop : (RangeLoop){0};
    loop.node = node;
    loop.outer = source->loop;
    RangeExits exits = range_exits(lowering, &loop);
    if (!loop.outer)
        start_nest(lowering, &loop, &exits, place, out);
    loop.state = add_variable(builder, numbered_name("#state", ++source->states_made),
                              type_basic(TYPE_INT), code(builder, place), place, out);

    const Type *iterator = type_core(written_type(lowering, node->range.operand));
    Ir *closure = lower_yield(lowering, &loop, type_core(iterator->func.params.items[0]->type));
    IrVariable *yield = add_variable(builder, numbered_name("#yield", ++source->yields_made),
                                     closure->type, closure, place, out);
    Callee callee = lower_callee(lowering, node->range.operand);
    IrList arguments = leading_arguments(lowering, callee);
    ir_add(builder, &arguments, ir_name(builder, yield, place));
    ir_add(builder, out, finish_call(lowering, callee.function, arguments, iterator, place));

    IrPlace end = end_place(lowering, node);
    add_panic_test(lowering, loop.state, code(builder, end), out);
    add_store(builder, loop.state, end, out);
    add_exit_tests(lowering, &loop, &exits, end, out);
}
