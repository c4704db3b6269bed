#include "go/results/guard_answer.h"

#include <string.h>

#include "go/results/amend.h"
#include "go/types/check.h"

bool answer_decides_guards(Arena *arena, GoDecl *decl) {
    if (!answer_successful(decl->file))
        return false;
    return decl->kind != DECL_FUNC || answer_names_function(decl) ||
           (!check_decl(decl)->doubt && answer_covers(arena, decl));
}

const Remark *answer_function_on(GoDecl *decl, uint32_t line) {
    Remarks remarks = answer_remarks_on_line(decl, line);
    const Remark *chosen = NULL;
    for (uint32_t i = 0; i < remarks.count; i++) {
        const Remark *remark = &remarks.items[i];
        if (!remark_is_decision(remark) || function_role(remark->subject) == ROLE_GENERATED)
            continue;
        bool is_other_shape = chosen && chosen->place.column == remark->place.column &&
                              function_type_arguments(remark->subject).size;
        if (!chosen || (is_other_shape && remark_costliness(remark) > remark_costliness(chosen)))
            chosen = remark;
    }
    return chosen;
}

static bool is_named(Arena *arena, const Remark *remark, Name callee) {
    const char *name = function_plain_name(arena, remark->subject);
    const char *dot = strrchr(name, '.');
    return strcmp(dot ? dot + 1 : name, callee) == 0;
}

const Remark *answer_inlined_call_on(Arena *arena, GoDecl *decl, uint32_t line, Name callee) {
    Remarks remarks = answer_remarks_on_line(decl, line);
    for (uint32_t i = 0; i < remarks.count; i++)
        if (remarks.items[i].kind == REMARK_INLINED_CALL &&
            (!callee || is_named(arena, &remarks.items[i], callee)))
            return &remarks.items[i];
    return NULL;
}

const Remark *answer_escape_on(GoDecl *decl, uint32_t line) {
    Remarks remarks = answer_remarks_on_line(decl, line);
    for (uint32_t i = 0; i < remarks.count; i++) {
        const Remark *remark = &remarks.items[i];
        if (remark->kind == REMARK_MOVED || remark->kind == REMARK_ESCAPES ||
            text_starts_with(remark->message, "leaking param: "))
            return remark;
    }
    return NULL;
}

const Remark *answer_bounds_check_on(GoDecl *decl, uint32_t line) {
    Remarks remarks = answer_remarks_on_line(decl, line);
    for (uint32_t i = 0; i < remarks.count; i++)
        if (remarks.items[i].kind == REMARK_BOUNDS_CHECK)
            return &remarks.items[i];
    return NULL;
}

typedef struct CallSearch {
    Arena *arena;
    const CheckedDecl *checked;
    NamedCalls calls;
} CallSearch;

// The F of F, x.F and F[T].
static const Ast *called_name(const Ast *operand) {
    operand = ast_unparen(operand);
    if (operand->kind == AST_INDEX)
        operand = ast_unparen(operand->apply.operand);
    if (operand->kind == AST_SELECTOR)
        operand = operand->pair.right;
    return operand->kind == AST_NAME ? operand : NULL;
}

static void find_calls(void *context, const Ast *node) {
    CallSearch *search = context;
    GoDecl *decl = search->checked->decl;
    const Ast *name = node->kind == AST_CALL ? called_name(node->apply.operand) : NULL;
    Object *object = name ? fact_of(search->checked, name)->object : NULL;
    GoDecl *callee =
        object && object->kind == OBJECT_FUNC ? object_origin(object)->place.decl : NULL;
    if (callee && callee->kind == DECL_FUNC && callee->names.count &&
        callee->names.items[0].name == object->name) {
        uint32_t open = decl->span.start + node->apply.operand->span.end;
        NamedCall call = {callee, go_file_span(decl, name->span), go_file_line(decl->file, open)};
        arena_push(search->arena, &search->calls, call);
    }
    ast_each_child(node, find_calls, search);
}

NamedCalls named_calls_of(Arena *arena, GoDecl *decl) {
    CallSearch search = {.arena = arena, .checked = check_decl(decl)};
    if (search.checked->root && search.checked->facts)
        find_calls(&search, search.checked->root);
    return search.calls;
}
