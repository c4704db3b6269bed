// A hint at each bounds check that stays, and a hover that says why one stays or goes.
#include "base/os/path.h"
#include "go/features/providers.h"
#include "go/results/bounds_checks.h"
#include "go/session/compiler_jobs.h"
#include "go/syntax/positions.h"
#include "ide/markdown.h"

static void describe(Arena *arena, Buffer *markdown, const PlacedCheck *check) {
    buffer_printf(markdown, "%sThe bounds check of the %s **%s**: ", markdown->size ? "\n\n" : "",
                  check->is_slice ? "slice expression" : "index", check_outcome(arena, check));
    markdown_add_text(markdown, text_of(check->reason.text));
    Excerpt cause = check->reason.cause;
    if (cause.decl) {
        FilePlace place = physical_place(cause.decl->file, cause.decl->span.start + cause.anchor);
        buffer_add(markdown, " (");
        markdown_add_link(markdown,
                          text_of(arena_printf(arena, "%s:%u", path_base(place.path), place.line)),
                          place);
        buffer_add_byte(markdown, ')');
    }
    buffer_add_byte(markdown, '.');
}

static const char *label_of(const PlacedCheck *check) {
    if (!check->remains)
        return "no bounds check (compiler)";
    if (check->certainty == CERTAINTY_OVERRULED)
        return "bounds check (compiler)";
    return check->certainty == CERTAINTY_PREDICTED ? "bounds check (predicted)" : "bounds check";
}

static void hint_declaration(Request *request, GoDecl *decl, Hints *result) {
    Arena scratch = {0};
    BoundsChecks found = bounds_checks_kept(&scratch, decl);
    bool shows_all = request->settings->bounds_hints == BOUNDS_HINTS_ALL;
    uint32_t last = 0;
    for (uint32_t i = 0; i < found.checks.count; i++) {
        const PlacedCheck *check = &found.checks.items[i];
        if (!check->is_in_loop && !shows_all)
            continue;
        if (!found.is_confirmed)
            compiler_jobs_want(request);
        if ((!check->remains && check->certainty != CERTAINTY_OVERRULED) || check->anchor == last)
            continue;
        last = check->anchor;
        Buffer tooltip = {0};
        describe(&scratch, &tooltip, check);
        Hint hint = {check->span.end, HINT_BOUNDS, label_of(check),
                     buffer_finish(&tooltip, request->arena)};
        arena_push(request->arena, result, hint);
    }
    arena_free(&scratch);
}

static bool may_loop(const GoDecl *decl) {
    return text_find(text_slice(decl->file->text, decl->span.start, decl->span.end),
                     text_of("for"));
}

static void hint(Request *request, Span span, Hints *result) {
    BoundsHints shown = request->settings->bounds_hints;
    GoFile *file = shown == BOUNDS_HINTS_OFF ? NULL : go_request_file(request);
    for (uint32_t i = 0; file && i < file->decls.count && !request_stopped(request); i++) {
        GoDecl *decl = file->decls.items[i];
        if (go_decl_overlaps(decl, span) && (shown == BOUNDS_HINTS_ALL || may_loop(decl)))
            hint_declaration(request, decl, result);
    }
}

// The opening bracket of the index or slice expression that has a bracket at the offset, or NULL.
typedef struct BracketSearch {
    uint32_t offset;
    const Ast *found;
} BracketSearch;

static void find_bracket(void *context, const Ast *node) {
    BracketSearch *search = context;
    if (node->span.start > search->offset || search->offset >= node->span.end)
        return;
    if ((node->kind == AST_INDEX || node->kind == AST_SLICE) &&
        (node->anchor == search->offset || node->span.end == search->offset + 1))
        search->found = node;
    ast_each_child(node, find_bracket, search);
}

static void hover(Request *request, uint32_t offset, Hover *result) {
    GoFile *file = go_request_file(request);
    GoDecl *decl = file ? go_file_decl_at(file, offset) : NULL;
    if (!decl || (file->text.data[offset] != '[' && file->text.data[offset] != ']'))
        return;
    BracketSearch search = {offset - decl->span.start, NULL};
    find_bracket(&search, go_decl_tree(decl)->root);
    if (!search.found || (bounds_are_costly(decl) && request_defer(request)))
        return;
    BoundsChecks found = bounds_checks_kept(request->arena, decl);
    Buffer markdown = {0};
    for (uint32_t i = 0; i < found.checks.count; i++)
        if (found.checks.items[i].anchor == decl->span.start + search.found->anchor)
            describe(request->arena, &markdown, &found.checks.items[i]);
    if (!markdown.size)
        return;
    if (!found.is_confirmed)
        compiler_jobs_want(request);
    result->span = go_file_span(decl, search.found->span);
    arena_push(request->arena, &result->sections, buffer_finish(&markdown, request->arena));
}

const Provider go_bounds_provider = {.hints = hint, .hover = hover};
