// Steps are made from the last to the first, so that each knows what follows it.
#include "go/vet/flow.h"

// Where the branch statements lead.
typedef struct Exits {
    Step *on_break;
    Step *on_continue;
    Step *on_fallthrough;
} Exits;

typedef struct Label {
    Step start;
    Exits exits;
} Label;

typedef struct Builder {
    Flow *flow;
    Map labels;
    Exits exits;
    Label *label; // of the statement that is about to be built, or NULL
} Builder;

static Step *branch(Builder *builder, const Ast *code, Step *first, Step *second) {
    Step *step = arena_new(&builder->flow->arena, Step);
    *step = (Step){.code = code, .next = {first, second}};
    if (code)
        map_put(&builder->flow->steps, code, step);
    return step;
}

static Step *before(Builder *builder, const Ast *code, Step *next) {
    return code ? branch(builder, code, next, NULL) : next;
}

static Step *before_all(Builder *builder, AstList codes, Step *next) {
    for (uint32_t i = codes.count; i-- > 0;)
        next = before(builder, codes.items[i], next);
    return next;
}

static Label *label_of(Builder *builder, const Ast *name) {
    Label *label = map_get(&builder->labels, name->name);
    if (!label) {
        label = arena_new(&builder->flow->arena, Label);
        map_put(&builder->labels, name->name, label);
    }
    return label;
}

static Step *build(Builder *builder, const Ast *statement, Step *next);

static Step *build_list(Builder *builder, AstList statements, Step *next) {
    for (uint32_t i = statements.count; i-- > 0;)
        next = build(builder, statements.items[i], next);
    return next;
}

static void enter(Builder *builder, Label *label, Step *on_break, Step *on_continue) {
    builder->exits = (Exits){on_break, on_continue, NULL};
    if (label)
        label->exits = builder->exits;
}

static Step *build_for(Builder *builder, Label *label, const Ast *loop, Step *next) {
    Step *head = branch(builder, loop->for_.condition, NULL, loop->for_.condition ? next : NULL);
    Step *post = build(builder, loop->for_.post, head);
    enter(builder, label, next, post);
    head->next[0] = build(builder, loop->for_.body, post);
    return build(builder, loop->for_.init, head);
}

static Step *build_range(Builder *builder, Label *label, const Ast *loop, Step *next) {
    Step *head = branch(builder, NULL, NULL, next);
    enter(builder, label, next, head);
    head->next[0] = build(builder, loop->range.body, head);
    return before(builder, loop->range.operand, before_all(builder, loop->range.variables, head));
}

// `otherwise` follows if there is no default and no case is chosen.
static Step *build_cases(Builder *builder, AstList cases, bool has_tests, Step *otherwise) {
    Step *end = builder->exits.on_break;
    Step *fallback = branch(builder, NULL, otherwise, NULL);
    Step *choice = fallback;
    for (uint32_t i = cases.count; i-- > 0;) {
        AstList values = cases.items[i]->case_.values;
        Step *body = build_list(builder, cases.items[i]->case_.body, end);
        builder->exits.on_fallthrough = body;
        if (values.count == 0)
            fallback->next[0] = body;
        for (uint32_t j = values.count; j-- > 0;)
            choice = branch(builder, has_tests ? values.items[j] : NULL, body, choice);
    }
    return choice;
}

static Step *build_select(Builder *builder, AstList cases) {
    Step *next = build_cases(builder, cases, false, NULL);
    for (uint32_t i = cases.count; i-- > 0;)
        next = before_all(builder, cases.items[i]->case_.values, next);
    return next;
}

static Exits exits_for(Builder *builder, const Ast *statement) {
    return statement->operand ? label_of(builder, statement->operand)->exits : builder->exits;
}

static Step *build_statement(Builder *builder, Label *label, const Ast *node, Step *next) {
    Step *step = NULL;
    switch (node->kind) {
    case AST_BLOCK:
        return build_list(builder, node->list, next);
    case AST_LABELED:
        label = builder->label = label_of(builder, node->pair.left);
        label->start.next[0] = build(builder, node->pair.right, next);
        return &label->start;
    case AST_GOTO:
        return &label_of(builder, node->operand)->start;
    case AST_BREAK:
        return exits_for(builder, node).on_break;
    case AST_CONTINUE:
        return exits_for(builder, node).on_continue;
    case AST_FALLTHROUGH:
        return builder->exits.on_fallthrough;
    case AST_IF:
        step = build(builder, node->if_.otherwise, next);
        step = branch(builder, node->if_.condition, build(builder, node->if_.then, next), step);
        return build(builder, node->if_.init, step);
    case AST_FOR:
        return build_for(builder, label, node, next);
    case AST_RANGE:
        return build_range(builder, label, node, next);
    case AST_SWITCH:
    case AST_TYPE_SWITCH:
        enter(builder, label, next, builder->exits.on_continue);
        step = build_cases(builder, node->switch_.cases, node->kind == AST_SWITCH, next);
        return build(builder, node->switch_.init, before(builder, node->switch_.tag, step));
    case AST_SELECT:
        enter(builder, label, next, builder->exits.on_continue);
        return build_select(builder, node->list);
    case AST_VAR_DECL:
        return before_all(builder, node->list, next);
    default:
        step = before(builder, node, node->kind == AST_RETURN ? NULL : next);
        step->returns = node->kind == AST_RETURN;
        step->is_call = node->kind == AST_CALL;
        return step;
    }
}

static Step *build(Builder *builder, const Ast *statement, Step *next) {
    Exits outer = builder->exits;
    Label *label = builder->label;
    builder->label = NULL;
    Step *first = statement ? build_statement(builder, label, statement, next) : next;
    builder->exits = outer;
    return first;
}

void flow_build(Flow *flow, const Ast *function) {
    *flow = (Flow){.steps.arena = &flow->arena};
    Builder builder = {.flow = flow, .labels.arena = &flow->arena};
    Step *end = branch(&builder, NULL, NULL, NULL);
    end->returns = true;
    flow->entry = build(&builder, vet_body(function), end);
}

void flow_free(Flow *flow) {
    arena_free(&flow->arena);
}

// Their bodies do not show that they end the goroutine or the program.
static bool is_known_to_exit(const Object *function) {
    static const struct {
        const char *path;
        const char *receivers;
        const char *names;
    } exits[] = {
        {"syscall", NULL, "Exit ExitProcess ExitThread"},
        {"runtime", NULL, "Goexit exit fatalpanic fatalthrow"},
        {"go.uber.org/zap", "Logger SugaredLogger", "Fatal Fatalf Fatalw Panic Panicf Panicw"},
        {"github.com/sirupsen/logrus", "Logger Entry", "Exit Panic Panicf Panicln"},
        {"k8s.io/klog", NULL, "Exit ExitDepth Exitf Exitln Fatal FatalDepth Fatalf Fatalln"},
        {"k8s.io/klog/v2", NULL, "Exit ExitDepth Exitf Exitln Fatal FatalDepth Fatalf Fatalln"},
    };
    for (size_t i = 0; i < COUNT_OF(exits); i++)
        if (vet_is_function(function, exits[i].path, exits[i].receivers, exits[i].names))
            return true;
    return false;
}

static Sighting sight_return(const Pass *pass, const Step *step, const void *context) {
    (void)context;
    bool may_recover =
        step->code && step->code->kind == AST_DEFER && pass->run->rules->vet_expects_recovery;
    return step->returns || may_recover ? SIGHTING_GOAL : SIGHTING_NOTHING;
}

// In doubt it does not, as no finding rests on that.
static bool body_returns(VetRun *run, GoDecl *decl) {
    if (run->depth >= VET_DEPTH_LIMIT || check_decl(decl)->doubt)
        return false;
    Pass pass = vet_open(run, decl);
    Flow flow;
    flow_build(&flow, pass.checked->root);
    run->depth++;
    bool returns = flow_search(&pass, &flow, flow.entry, sight_return, NULL);
    run->depth--;
    flow_free(&flow);
    vet_close(&pass);
    return returns;
}

static bool may_return(VetRun *run, Object *callee) {
    if (!callee || callee->kind != OBJECT_FUNC || !callee->is_global)
        return !vet_is_builtin(callee, BUILTIN_PANIC);
    run->has_looked_outside = true;
    // The function itself stands for yes, and the run for no.
    if (!map_get(&run->returns, callee)) {
        map_put(&run->returns, callee, callee);
        GoDecl *decl = callee->place.decl;
        if (is_known_to_exit(callee) || (decl->body_start && !body_returns(run, decl)))
            map_put(&run->returns, callee, run);
    }
    return map_get(&run->returns, callee) == callee;
}

static const Step *search(const Pass *pass, Flow *flow, Step *start, FlowTest *test,
                          const void *context, bool reads_callees) {
    uint32_t mark = ++flow->searches;
    Array(Step *) waiting = {0};
    array_push(&waiting, start);
    const Step *goal = NULL;
    while (waiting.count > 0 && !goal) {
        Step *step = array_pop(&waiting);
        if (!step || step->mark == mark)
            continue;
        step->mark = mark;
        Sighting sighting = test(pass, step, context);
        goal = sighting == SIGHTING_GOAL ? step : NULL;
        if (sighting == SIGHTING_NOTHING && (!reads_callees || !step->is_call ||
                                             may_return(pass->run, vet_callee(pass, step->code)))) {
            array_push(&waiting, step->next[1]);
            array_push(&waiting, step->next[0]);
        }
    }
    array_free(&waiting);
    return goal;
}

// Most searches find nothing even if all calls return, and so need read no other function.
const Step *flow_search(const Pass *pass, Flow *flow, Step *start, FlowTest *test,
                        const void *context) {
    return search(pass, flow, start, test, context, false)
               ? search(pass, flow, start, test, context, true)
               : NULL;
}
