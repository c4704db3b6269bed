// Code that runs on another goroutine, or later, than its author seems to think.
#include "go/vet/analyzers.h"

// The literal that a `go` or `defer` statement calls, or NULL.
static const Ast *called_literal(const Ast *statement) {
    const Ast *call = statement->operand;
    bool is_literal = call->kind == AST_CALL && call->apply.operand->kind == AST_FUNC_LITERAL;
    return is_literal ? call->apply.operand : NULL;
}

void vet_waitgroup(Pass *pass, const Ast *statement) {
    const Ast *literal = called_literal(statement);
    if (!literal || vet_body(literal)->list.count == 0)
        return;
    const Ast *first = vet_body(literal)->list.items[0];
    if (vet_is_function(vet_callee(pass, first), "sync", "WaitGroup", "Add") &&
        vet_imports(pass->run, "sync"))
        vet_report(pass, (Span){first->anchor, first->span.end},
                   "Wait may return before this Add runs; call it before `go`");
}

// What each round of a loop assigns.
static AstList loop_variables(const Ast *loop) {
    if (loop->kind == AST_RANGE)
        return loop->range.variables;
    Ast *post = loop->for_.post;
    if (post && post->kind == AST_INC_DEC)
        return (AstList){&post->operand, 1};
    return post && post->kind == AST_ASSIGN ? post->assign.left : (AstList){0};
}

static void report_captures(Pass *pass, AstList variables, const Ast *code) {
    for (const Ast *node = code; node; node = vet_next(pass, code, node)) {
        const Object *used = vet_object(pass, node);
        for (uint32_t i = 0; used && i < variables.count; i++)
            if (used == vet_object(pass, variables.items[i]))
                vet_report(pass, node->span,
                           "the loop may have changed %s by the time that this runs; before "
                           "go1.22 all rounds share it",
                           used->name);
    }
}

static const Ast *last_of(AstList list) {
    return list.count > 0 ? list.items[list.count - 1] : NULL;
}

// Only a literal that is started last in a round is sure to be waited for by nothing in it.
static void check_last(Pass *pass, AstList variables, const Ast *statement) {
    const Ast *literal = NULL;
    switch (statement ? statement->kind : AST_BAD) {
    case AST_IF:
        check_last(pass, variables, last_of(statement->if_.then->list));
        statement = statement->if_.otherwise;
        check_last(pass, variables,
                   statement && statement->kind == AST_BLOCK ? last_of(statement->list)
                                                             : statement);
        break;
    case AST_FOR:
        check_last(pass, variables, last_of(statement->for_.body->list));
        break;
    case AST_RANGE:
        check_last(pass, variables, last_of(statement->range.body->list));
        break;
    case AST_SWITCH:
    case AST_TYPE_SWITCH:
    case AST_SELECT: {
        AstList cases = statement->kind == AST_SELECT ? statement->list : statement->switch_.cases;
        for (uint32_t i = 0; i < cases.count; i++)
            check_last(pass, variables, last_of(cases.items[i]->case_.body));
        break;
    }
    case AST_GO:
    case AST_DEFER:
        literal = called_literal(statement);
        break;
    case AST_CALL:
        if (vet_is_function(vet_callee(pass, statement), "golang.org/x/sync/errgroup", "Group",
                            "Go"))
            literal = statement->apply.arguments.items[0];
        break;
    default:
        break;
    }
    if (literal && literal->kind == AST_FUNC_LITERAL)
        report_captures(pass, variables, vet_body(literal));
}

// The function that `t.Run` or `b.Run` is given, or NULL.
static const Ast *subtest_of(const Pass *pass, const Ast *node, const char *receivers) {
    bool is_run = vet_is_function(vet_callee(pass, node), "testing", receivers, "Run");
    return is_run && node->apply.arguments.count == 2 ? node->apply.arguments.items[1] : NULL;
}

static bool makes_parallel(const Pass *pass, const Ast *statement, const Object *test) {
    return vet_is_function(vet_callee(pass, statement), "testing", "T", "Parallel") &&
           statement->apply.operand->kind == AST_SELECTOR &&
           vet_object(pass, statement->apply.operand->pair.left) == test;
}

// What follows t.Parallel() runs after the loop, unless a label lets it be reached otherwise.
static void check_subtest(Pass *pass, AstList variables, const Ast *literal) {
    const Object *test = vet_type(pass, literal)->func.params.items[0];
    AstList body = vet_body(literal)->list;
    uint32_t first = body.count;
    for (uint32_t i = 0; i < body.count; i++) {
        const Ast *statement = body.items[i];
        for (; statement && statement->kind == AST_LABELED; statement = statement->pair.right)
            first = body.count;
        if (statement && first == body.count && makes_parallel(pass, statement, test))
            first = i + 1;
    }
    for (uint32_t i = first; i < body.count; i++)
        report_captures(pass, variables, body.items[i]);
}

void vet_loopclosure(Pass *pass, const Ast *loop) {
    if (pass->decl->file->language_version >= FIRST_WITH_OWN_LOOP_VARIABLES)
        return;
    AstList variables = loop_variables(loop);
    AstList body = (loop->kind == AST_RANGE ? loop->range.body : loop->for_.body)->list;
    check_last(pass, variables, last_of(body));
    for (uint32_t i = 0; i < body.count; i++) {
        const Ast *subtest = subtest_of(pass, body.items[i], "T");
        if (subtest && subtest->kind == AST_FUNC_LITERAL)
            check_subtest(pass, variables, subtest);
    }
}

// A function counts as part of a test if it is given one.
static bool may_be_test(const Pass *pass) {
    if (pass->decl->kind != DECL_FUNC)
        return true;
    Objects params = object_type(pass->checked->function)->func.params;
    for (uint32_t i = 0; i < params.count; i++)
        if (vet_is_pointer_to(params.items[i]->type, "testing", "T B"))
            return true;
    return false;
}

static const Ast *literal_in_variable(const Pass *pass, const Ast *node) {
    const Ast *value = vet_initial_value(pass, vet_object(pass, ast_unparen(node)));
    return value && value->kind == AST_FUNC_LITERAL ? value : NULL;
}

// The set of the declaration's nodes that run on a goroutine of their own.
static Map find_goroutines(const Pass *pass) {
    Map starts = {.arena = &pass->run->scratch};
    const Ast *root = pass->checked->root;
    for (const Ast *node = may_be_test(pass) ? root : NULL; node;
         node = vet_next(pass, root, node)) {
        const Ast *function = node->kind == AST_GO && node->operand->kind == AST_CALL
                                  ? node->operand->apply.operand
                                  : subtest_of(pass, node, "T B");
        const Ast *literal = function ? literal_in_variable(pass, function) : NULL;
        if (function)
            map_put(&starts, literal ? literal : node, &starts);
    }
    return starts;
}

static bool ends_test(const Pass *pass, const Ast *node) {
    const Object *callee = vet_callee(pass, node);
    if (!callee || !callee->package || strcmp(callee->package->path, "testing") != 0 ||
        !vet_is_listed("Fatal Fatalf FailNow Skip Skipf SkipNow", callee->name))
        return false;
    const Ast *method = ast_unparen(node->apply.operand);
    const Object *test =
        method->kind == AST_SELECTOR ? vet_object(pass, ast_unparen(method->pair.left)) : NULL;
    return test && test->kind == OBJECT_VAR;
}

// The next call in `code` after `node` that ends the test, on the goroutine of `code`.
static const Ast *next_ending(const Pass *pass, const Map *starts, const Ast *code,
                              const Ast *node) {
    node = vet_next(pass, code, node);
    while (node && !ends_test(pass, node))
        node = map_get(starts, node) ? vet_skip(pass, code, node) : vet_next(pass, code, node);
    return node;
}

static void report_ending(Pass *pass, Span span, const char *method) {
    vet_report(pass, span, "%s ends only this goroutine, not the test that started it", method);
}

// `go f()`, where f is declared outside of the test.
static void check_started_elsewhere(Pass *pass, const Ast *statement, const Object *callee) {
    if (check_decl(callee->place.decl)->doubt)
        return;
    Pass home = vet_open(pass->run, callee->place.decl);
    const Ast *code =
        callee->kind == OBJECT_FUNC ? home.checked->root : vet_initial_value(&home, callee);
    Map starts = find_goroutines(&home);
    bool has_body = code && (code->kind == AST_FUNC_DECL || code->kind == AST_FUNC_LITERAL);
    const Ast *call = has_body ? next_ending(&home, &starts, code, code) : NULL;
    if (call)
        report_ending(pass, statement->span,
                      arena_printf(&pass->run->scratch, "%s in %s",
                                   vet_spell(&home, call->apply.operand), callee->name));
    vet_close(&home);
}

static void check_started(Pass *pass, const Map *starts, const Ast *statement) {
    const Ast *function = ast_unparen(statement->operand->apply.operand);
    const Object *callee = vet_callee(pass, statement->operand);
    if (callee && callee->is_global && callee->package == pass->decl->file->package &&
        (callee->kind == OBJECT_FUNC || callee->place.decl->file == pass->decl->file)) {
        check_started_elsewhere(pass, statement, callee);
        return;
    }
    const Ast *literal = literal_in_variable(pass, function);
    const Ast *code = literal ? literal : statement;
    bool is_in_sight = function->kind == AST_FUNC_LITERAL;
    for (const Ast *call = code; (call = next_ending(pass, starts, code, call));) {
        report_ending(pass, (is_in_sight ? call : statement)->span,
                      vet_spell(pass, call->apply.operand));
        if (!is_in_sight)
            return;
    }
}

void vet_testinggoroutine(Pass *pass, const Ast *root) {
    if (root != pass->checked->root || !may_be_test(pass))
        return;
    Map starts = {0};
    for (const Ast *node = root; node; node = vet_next(pass, root, node)) {
        if (node->kind != AST_GO || node->operand->kind != AST_CALL)
            continue;
        if (!starts.arena && !vet_imports(pass->run, "testing"))
            return;
        if (!starts.arena)
            starts = find_goroutines(pass);
        check_started(pass, &starts, node);
    }
}
