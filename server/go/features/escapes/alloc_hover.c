// Hovers on a function and on a call: whether it allocates, and the shortest way to where.
#include <string.h>

#include "base/os/path.h"
#include "go/features/providers.h"
#include "go/results/alloc_trace.h"
#include "go/results/alloc_words.h"
#include "go/session/state.h"
#include "go/syntax/positions.h"
#include "go/types/check.h"
#include "ide/markdown.h"

enum {
    EFFORT = 100, // see alloc_query_brief
    LINES_SHOWN = 10,
};

typedef struct CallSearch {
    uint32_t offset; // relative to the declaration
    const Ast *call;
    const Ast *name;
    const Ast *started; // the call of a `go` statement
} CallSearch;

static const Ast *callee_name(const Ast *call) {
    const Ast *callee = ast_unparen(call->apply.operand);
    callee = callee->kind == AST_INDEX ? callee->apply.operand : callee;
    return callee->kind == AST_SELECTOR ? callee->pair.right : callee;
}

static void find_call(void *context, const Ast *node) {
    CallSearch *search = context;
    if (search->offset < node->span.start || search->offset >= node->span.end)
        return;
    search->started = node->kind == AST_GO ? node->operand : search->started;
    const Ast *name = node->kind == AST_CALL && node != search->started ? callee_name(node) : NULL;
    if (name && name->kind == AST_NAME && name->span.start <= search->offset &&
        search->offset < name->span.end) {
        search->call = node;
        search->name = name;
    }
    ast_each_child(node, find_call, search);
}

static void add_line(Arena *arena, Buffer *markdown, const AllocLine *line, uint32_t number) {
    GoDecl *decl = line->at.decl;
    FilePlace place = physical_place(decl->file, decl->span.start + line->at.anchor);
    buffer_printf(markdown, "\n%u. ", number);
    markdown_add_text(markdown, text_of(line->message));
    buffer_add(markdown, " — ");
    markdown_add_link(
        markdown, text_of(arena_printf(arena, "%s:%u", path_base(place.path), place.line)), place);
}

static void add_example(AllocQuery *query, Buffer *markdown, AllocSteps steps, const GoDecl *decl) {
    AllocLines lines = alloc_path_lines(query, alloc_example(query, steps), decl->file->package);
    if (lines.count > 0 && steps.count > 1)
        buffer_printf(markdown, " The nearest of %u places:", steps.count);
    buffer_add(markdown, lines.count > 0 ? "\n" : "");
    for (uint32_t i = 0; i < lines.count && i < LINES_SHOWN; i++) {
        uint32_t index = i + 1 == LINES_SHOWN ? lines.count - 1 : i;
        add_line(alloc_arena(query), markdown, &lines.items[index], i + 1);
    }
}

static void add_verdict(Arena *arena, Buffer *markdown, const char *lead, AllocVerdict verdict) {
    buffer_printf(markdown, "%s: **%s**", lead, alloc_verdict_words(arena, &verdict));
    if (verdict.allocates == ALLOCATES_UNKNOWN && verdict.doubt) {
        buffer_add(markdown, ", as ");
        markdown_add_text(markdown, text_of(verdict.doubt));
    }
    buffer_add_byte(markdown, '.');
}

static void describe_call(AllocQuery *query, Buffer *markdown, GoDecl *decl, CallSearch search) {
    const Object *callee = fact_of(check_decl(decl), search.name)->object;
    if (!callee || (callee->kind != OBJECT_FUNC && callee->kind != OBJECT_VAR))
        return;
    AllocSteps steps = {0};
    AllocVerdict verdict = alloc_verdict_of_call(query, decl, search.call->anchor, &steps);
    add_verdict(alloc_arena(query), markdown, "This call", verdict);
    bool is_declared = callee->kind == OBJECT_FUNC && callee->place.decl;
    const char *remark = is_declared ? library_remark(callee->place.decl) : NULL;
    if (remark)
        buffer_printf(markdown, " It %s.", remark);
    else
        add_example(query, markdown, steps, decl);
}

static Span describe(AllocQuery *query, Buffer *markdown, GoDecl *decl, uint32_t offset) {
    Decision decision;
    if (decision_at(alloc_arena(query), decl->file, offset, false, &decision)) {
        add_verdict(alloc_arena(query), markdown, "With its callees",
                    alloc_verdict(query, &decision));
        add_example(query, markdown, alloc_steps(query, &decision), decl);
        return decision.name_span;
    }
    CallSearch search = {.offset = offset - decl->span.start};
    find_call(&search, check_decl(decl)->root);
    if (!search.call || check_decl(decl)->doubt)
        return (Span){0};
    describe_call(query, markdown, decl, search);
    return go_file_span(decl, search.name->span);
}

static void hover(Request *request, uint32_t offset, Hover *result) {
    GoFile *file = go_request_file(request);
    GoDecl *decl = file ? go_file_decl_at(file, offset) : NULL;
    if (!decl || (decl->kind != DECL_FUNC && decl->kind != DECL_VAR) ||
        workspace_error(file->package->workspace))
        return;
    uint32_t effort = EFFORT;
    AllocQuery *query = alloc_query_brief(request->arena, request, &effort);
    Buffer markdown = {0};
    Span span = describe(query, &markdown, decl, offset);
    if (markdown.size > 0 && !alloc_is_interrupted(query)) {
        result->span = result->sections.count > 0 ? result->span : span;
        arena_push(request->arena, &result->sections, buffer_finish(&markdown, request->arena));
    }
    buffer_free(&markdown);
}

const Provider go_allocs_provider = {.hover = hover};
