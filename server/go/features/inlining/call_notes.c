// What became of a call: a hint after each one that is inlined, and a hover on any.
#include "go/features/inlining/decision_memory.h"
#include "go/features/inlining/targets.h"
#include "go/features/providers.h"
#include "go/results/calls.h"
#include "go/syntax/positions.h"
#include "go/types/check.h"
#include "ide/markdown.h"

enum {
    INNER_CALL_LIMIT = 20
};

static const char *outcome_phrase(const Call *call) {
    static const char *const phrases[] = {
        [INLINABILITY_UNKNOWN] = " is in doubt",
        [INLINABILITY_YES] = " is inlined",
        [INLINABILITY_NO] = " is not inlined",
    };
    return phrases[call_inlinability(call)];
}

static void add_inner_calls(Arena *arena, Buffer *markdown, const Call *call, int depth,
                            int *listed) {
    for (uint32_t i = 0; i < call->inner.count; i++) {
        const Call *inner = call->inner.items[i];
        if (++*listed <= INNER_CALL_LIMIT) {
            buffer_printf(markdown, "\n%*s- ", 2 * depth, "");
            markdown_add_code(markdown, text_of(call_callee(arena, inner)));
            const char *reason = call_reason(arena, inner);
            buffer_add(markdown, outcome_phrase(inner));
            if (reason) {
                buffer_add(markdown, ": ");
                markdown_add_text(markdown, text_of(reason));
            }
        }
        add_inner_calls(arena, markdown, inner, depth + 1, listed);
    }
}

static void add_outcome(Arena *arena, Buffer *markdown, const Call *call) {
    Inlinability inlined = call_inlinability(call);
    if (inlined == INLINABILITY_YES) {
        buffer_printf(markdown, " is **inlined**: it costs %d, and this site takes up to %d.",
                      call->site->callee.cost, call->site->limit);
        return;
    }
    buffer_add(markdown, inlined == INLINABILITY_NO ? " is **not inlined**: " : " is in doubt: ");
    markdown_add_text(markdown, text_of(call_reason(arena, call)));
    buffer_add(markdown, ".");
}

static const char *describe(Arena *arena, const Call *call) {
    Buffer markdown = {0};
    buffer_add(&markdown, call->is_estimate ? "Estimate: the call to " : "The call to ");
    markdown_add_code(&markdown, text_of(call_callee(arena, call)));
    add_outcome(arena, &markdown, call);
    if (call->inlined_shapes > 0 && call->inlined_shapes < call->shapes) {
        buffer_printf(&markdown, " It is inlined for %u of the caller's %u shapes.",
                      call->inlined_shapes, call->shapes);
    }
    IrFunctionKind caller = call->site->caller->kind;
    if (caller == IR_GO_WRAPPER || caller == IR_DEFER_WRAPPER) {
        buffer_printf(&markdown, " It stands in a wrapper, which `%s` still has to call.",
                      caller == IR_GO_WRAPPER ? "go" : "defer");
    }
    if (call->site->devirtualized) {
        Buffer type = {0};
        type_print(&type, (Type *)call->site->devirtualized, unit_package(call->unit));
        buffer_add(&markdown, " It is devirtualized to ");
        markdown_add_code(&markdown, buffer_text(&type));
        buffer_add(&markdown, ".");
        buffer_free(&type);
    }
    int listed = 0;
    buffer_add(&markdown, call->inner.count > 0 ? "\n\nInside it:\n" : "");
    add_inner_calls(arena, &markdown, call, 0, &listed);
    if (listed > INNER_CALL_LIMIT)
        buffer_printf(&markdown, "\n- and %d more", listed - INNER_CALL_LIMIT);
    return buffer_finish(&markdown, arena);
}

// A range over a function calls it without parentheses of its own.
static bool is_range(const GoFile *file, const Call *call) {
    return file->text.data[call->anchor] != '(';
}

static Hint hint_for(Arena *arena, GoFile *file, const Call *call) {
    Hint hint = {call->span.end, HINT_CALL, "inlined", describe(arena, call)};
    if (is_range(file, call)) {
        Text line = lines_text(go_file_lines(file), go_file_line(file, call->anchor));
        hint.offset = (uint32_t)(line.data + line.size - file->text.data);
        hint.label = "iterator inlined";
    }
    if (call->inlined_shapes < call->shapes) {
        hint.label = arena_printf(arena, "%s for %u of %u shapes", hint.label, call->inlined_shapes,
                                  call->shapes);
    }
    if (call->is_estimate)
        hint.label = arena_printf(arena, "%s (estimate)", hint.label);
    return hint;
}

static void add_decl_hints(Request *request, GoDecl *decl, Hints *result) {
    uint32_t first = result->count;
    Arena scratch = {0};
    Calls calls = calls_of(&scratch, decl);
    for (uint32_t i = 0; i < calls.count && !request_stopped(request); i++) {
        if (calls.items[i]->inlined_shapes > 0) {
            arena_push(request->arena, result,
                       hint_for(request->arena, decl->file, calls.items[i]));
        }
    }
    arena_free(&scratch);
    memory_keep_hints(request, decl, HINT_CALL, result, first);
}

static void add_hints(Request *request, Span span, Hints *result) {
    GoFile *file = request->settings->hide_call_hints ? NULL : go_request_file(request);
    for (uint32_t i = 0; file && i < file->decls.count && !request_stopped(request); i++) {
        GoDecl *decl = file->decls.items[i];
        if ((decl->kind == DECL_FUNC || decl->kind == DECL_VAR) && go_decl_overlaps(decl, span))
            add_decl_hints(request, decl, result);
    }
}

typedef struct Search {
    uint32_t offset; // relative to the declaration
    const Ast *call;
    Span handle;
} Search;

// What stands for a call under the pointer: the callee's last name, or else the parenthesis.
static Span handle_of(const Ast *call) {
    const Ast *callee = ast_unparen(call->apply.operand);
    if (callee->kind == AST_INDEX)
        callee = callee->apply.operand;
    if (callee->kind == AST_SELECTOR)
        callee = callee->pair.right;
    return callee->kind == AST_NAME ? callee->span : (Span){call->anchor, call->anchor + 1};
}

static void find_call(void *context, const Ast *node) {
    Search *search = context;
    if (search->offset < node->span.start || search->offset >= node->span.end)
        return;
    if (node->kind == AST_CALL) {
        Span handle = handle_of(node);
        if ((handle.start <= search->offset && search->offset < handle.end) ||
            search->offset == node->anchor) {
            search->call = node;
            search->handle = handle;
        }
    } else if (node->kind == AST_RANGE && search->offset >= node->range.keyword &&
               search->offset < node->range.keyword + sizeof "range" - 1) {
        search->call = node;
        search->handle = (Span){node->range.keyword, node->range.keyword + sizeof "range" - 1};
    }
    ast_each_child(node, find_call, search);
}

static const Call *call_anchored_at(Arena *arena, GoDecl *decl, uint32_t anchor) {
    Calls calls = calls_of(arena, decl);
    for (uint32_t i = 0; i < calls.count; i++)
        if (calls.items[i]->anchor == anchor)
            return calls.items[i];
    return NULL;
}

static const char *outcome_on_target(Arena *arena, GoFile *file, uint32_t anchor) {
    GoDecl *decl = go_file_decl_at(file, anchor);
    const Call *call = decl ? call_anchored_at(arena, decl, anchor) : NULL;
    if (!call)
        return decl && !check_decl(decl)->doubt ? "dead code" : "unknown";
    if (call->site->outcome == CALL_INTRINSIC)
        return "intrinsic";
    Inlinability inlined = call_inlinability(call);
    return inlined == INLINABILITY_YES  ? "inlined"
           : inlined == INLINABILITY_NO ? "not inlined"
                                        : "unknown";
}

// Why the inliner never saw a call; NULL for a conversion, a builtin or an ordinary range.
static const char *describe_absent(Arena *arena, GoDecl *decl, const Ast *call) {
    const CheckedDecl *checked = check_decl(decl);
    if (call->kind != AST_CALL)
        return NULL;
    Mode mode = fact_of(checked, call->apply.operand)->mode;
    if (mode == MODE_TYPE || mode == MODE_BUILTIN || mode == MODE_INVALID)
        return NULL;
    Decision caller;
    if (checked->doubt ||
        (decision_of_function(arena, decl, &caller) && caller.native.status == COST_UNKNOWN))
        return "Whether this call is inlined is unknown while its caller has an error.";
    return "This call is not compiled: the compiler drops the code that holds it.";
}

static void hover(Request *request, uint32_t offset, Hover *result) {
    Arena *arena = request->arena;
    GoFile *file = go_request_file(request);
    GoDecl *decl = file ? go_file_decl_at(file, offset) : NULL;
    if (!decl)
        return;
    Search search = {.offset = offset - decl->span.start};
    find_call(&search, go_decl_tree(decl)->root);
    if (!search.call)
        return;
    uint32_t anchor = decl->span.start + (search.call->kind == AST_CALL ? search.call->anchor
                                                                        : search.call->span.start);
    const Call *call = call_anchored_at(arena, decl, anchor);
    const char *section = call ? describe(arena, call) : describe_absent(arena, decl, search.call);
    if (!section)
        return;
    result->span = go_file_span(decl, search.handle);
    const char *targets = targets_compare(request, "This call", anchor, outcome_on_target);
    if (targets) {
        Buffer markdown = {0};
        buffer_printf(&markdown, "%s\n\n", section);
        markdown_add_text(&markdown, text_of(targets));
        section = buffer_finish(&markdown, arena);
    }
    arena_push(arena, &result->sections, section);
}

const Provider go_calls_provider = {.hints = add_hints, .hover = hover};
