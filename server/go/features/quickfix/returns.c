// Makes a `return` give what its function's signature says.
#include "go/features/quickfix/quickfix.h"
#include "go/refactor/body.h"
#include "go/types/algebra.h"

static const Ancestry *enclosing(const Ancestry *node, AstKind kind) {
    while (node && node->node->kind != kind)
        node = node->parent;
    return node;
}

static Objects results_at(const Problem *problem, const Ancestry *node) {
    Cursor cursor = problem_cursor(problem, node);
    const Type *signature = cursor_signature(&cursor);
    return signature ? signature->func.results : (Objects){0};
}

static bool is_error(Type *type) {
    return type && type_identical(type, type_error());
}

// The `err` of the nearest `if err != nil` around the statement, or NULL. Returning nil there would
// swallow the error.
static Name failed_error(const Problem *problem, const Ancestry *node) {
    for (; node->parent && node->node->kind != AST_FUNC_LITERAL; node = node->parent) {
        const Ast *parent = node->parent->node;
        if (parent->kind != AST_IF || parent->if_.then != node->node)
            continue;
        const Ast *test = ast_unparen(parent->if_.condition);
        while (test->kind == AST_BINARY && test->op == OP_AND_AND)
            test = ast_unparen(test->pair.left);
        if (test->kind == AST_BINARY && test->op == OP_NOT_EQUAL &&
            test->pair.left->kind == AST_NAME && test->pair.right->kind == AST_NAME &&
            test->pair.right->name == name_of("nil") &&
            is_error(problem_type_of(problem, test->pair.left)))
            return test->pair.left->name;
    }
    return NULL;
}

static const char *filler(const Problem *problem, Remedy *remedy, const Object *result) {
    Name error = is_error(result->type) ? failed_error(problem, problem->at) : NULL;
    if (error)
        return error;
    bool is_named = result->name && result->name != name_of("_");
    return is_named ? result->name : speller_zero(&remedy->speller, result->type);
}

// The result in `room` that suits the value best, or the end of `room` if none does.
static uint32_t best_result(Type *value, Objects results, Span room) {
    for (uint32_t i = room.start; value && i < room.end; i++)
        if (type_identical(type_default(value), results.items[i]->type))
            return i;
    for (uint32_t i = room.start; value && i < room.end; i++)
        if (type_assignable(value, results.items[i]->type, NULL))
            return i;
    return room.end;
}

static void fill_results(const Problem *problem, const Ast *statement, Objects results) {
    const GoDecl *decl = problem->checked->decl;
    AstList values = statement->list;
    Remedy *remedy = remedy_new(problem, problem->file);
    uint32_t next = 0;
    for (uint32_t i = 0; i < values.count; i++, next++) {
        Span room = {next, results.count - (values.count - 1 - i)};
        uint32_t own = best_result(problem_type_of(problem, values.items[i]), results, room);
        if (own == room.end)
            return;
        for (; next < own; next++)
            remedy_insert(
                remedy, decl, values.items[i]->span.start,
                arena_printf(problem->arena, "%s, ", filler(problem, remedy, results.items[next])));
    }
    for (; next < results.count; next++)
        remedy_insert(remedy, decl, statement->span.end,
                      arena_printf(problem->arena, "%s %s", next > 0 ? "," : "",
                                   filler(problem, remedy, results.items[next])));
    remedy_offer(problem, "Fill in the missing results", remedy, NULL);
}

static void drop_results(const Problem *problem, const Ast *statement, Objects results) {
    const GoDecl *decl = problem->checked->decl;
    AstList values = statement->list;
    Buffer text = {0};
    buffer_add(&text, "return");
    uint32_t kept = 0;
    bool loses_effect = false;
    for (uint32_t i = 0; i < values.count; i++) {
        Type *type = problem_type_of(problem, values.items[i]);
        if (kept < results.count && type && type_assignable(type, results.items[kept]->type, NULL))
            buffer_printf(&text, "%s %.*s", kept++ > 0 ? "," : "",
                          TEXT_FORMAT(go_decl_text(decl, values.items[i]->span)));
        else
            loses_effect |= node_has_effect(problem, values.items[i]);
    }
    Remedy *remedy = remedy_new(problem, problem->file);
    remedy->drops_uses = true;
    TextEdit edit = {go_file_span(decl, statement->span), buffer_finish(&text, problem->arena)};
    arena_push(problem->arena, &remedy->edits, edit);
    if (kept == results.count && !loses_effect)
        remedy_offer(problem, "Remove the extra results", remedy, NULL);
}

void fix_result_count(const Problem *problem) {
    const Ancestry *statement = enclosing(problem->at, AST_RETURN);
    if (!statement)
        return;
    Objects results = results_at(problem, statement);
    if (statement->node->list.count < results.count)
        fill_results(problem, statement->node, results);
    else if (statement->node->list.count > results.count)
        drop_results(problem, statement->node, results);
}

void fix_missing_return(const Problem *problem) {
    const Ast *block = problem->at->node;
    Objects results = results_at(problem, problem->at);
    if (block->kind != AST_BLOCK)
        return;
    GoDecl *decl = problem->checked->decl;
    Remedy *remedy = remedy_new(problem, problem->file);
    uint32_t brace = block->span.end - 1;
    Text before = go_decl_text(decl, (Span){0, brace});
    while (text_ends_with(before, " ") || text_ends_with(before, "\t"))
        before.size--;
    Buffer text = {0};
    buffer_add(&text, text_ends_with(before, "\n") ? "\treturn" : "\n\treturn");
    for (uint32_t i = 0; i < results.count; i++)
        buffer_printf(&text, "%s %s", i > 0 ? "," : "", filler(problem, remedy, results.items[i]));
    remedy_insert_line(remedy, decl, brace, buffer_finish(&text, problem->arena));
    remedy_offer(problem, "Add a return", remedy, NULL);
}
