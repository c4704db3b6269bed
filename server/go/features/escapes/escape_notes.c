// A hint at each allocation, and hovers that say why: on a site, a parameter or a function.
#include <string.h>

#include "go/features/inlining/decision_memory.h"
#include "go/features/providers.h"
#include "go/results/escape_words.h"
#include "go/results/near_miss.h"
#include "go/results/reach.h"
#include "go/session/state.h"
#include "go/syntax/positions.h"
#include "go/types/check.h"
#include "ide/markdown.h"
#include "ide/words.h"

enum {
    CAUSES_SHOWN = 16,
    SITES_SHOWN = 4,
    HOVER_EFFORT = 600 // enough for the first hover in a function that prints with fmt
};

static void add_cause(Arena *arena, Buffer *markdown, Cause cause, uint32_t number) {
    GoDecl *decl = cause.at.decl;
    FilePlace place = physical_place(decl->file, decl->span.start + cause.at.span.start);
    const char *slash = strrchr(place.path, '/');
    buffer_printf(markdown, "\n%u. ", number);
    cause_describe(markdown, cause);
    buffer_add(markdown, " — ");
    markdown_add_link(
        markdown, text_of(arena_printf(arena, "%s:%u", slash ? slash + 1 : place.path, place.line)),
        place);
    buffer_add_byte(markdown, ' ');
    markdown_add_code(markdown, text_of(words_excerpt(arena, go_decl_text(decl, cause.at.span))));
}

// Of a long trail, the start and the end say most.
static void add_causes(Arena *arena, Buffer *markdown, const char *lead, const Trail *trail) {
    Causes causes = escape_causes(arena, trail);
    bool is_way = causes.count > 0 && causes.items[0].kind != CAUSE_TOO_LARGE &&
                  causes.items[0].kind != CAUSE_EMPTY_ELEMENT;
    if (!is_way)
        return;
    buffer_printf(markdown, "\n\n%s\n", lead);
    uint32_t shown = causes.count > CAUSES_SHOWN ? CAUSES_SHOWN - 2 : causes.count;
    for (uint32_t i = 0; i < shown; i++)
        add_cause(arena, markdown, causes.items[i], i + 1);
    if (shown < causes.count) {
        buffer_printf(markdown, "\n%u. %u more steps", shown + 1, causes.count - shown - 1);
        add_cause(arena, markdown, array_last(&causes), shown + 2);
    }
}

static void add_site(Arena *arena, Buffer *markdown, const Allocation *allocation,
                     bool with_causes) {
    const EscapeSite *site = &allocation->site;
    buffer_add(markdown, markdown->size > 0 ? "\n\n" : "");
    allocation_describe(arena, markdown, allocation);
    if (with_causes && site->placement != PLACEMENT_NO_ALLOCATION)
        add_causes(arena, markdown, "A pointer to it is:", site->trail);
}

static const char *finish_section(Arena *arena, Buffer *markdown, const Allocations *allocations) {
    if (allocations->caveat) {
        buffer_add(markdown, "\n\nThis is an estimate, as ");
        markdown_add_text(markdown, text_of(allocations->caveat));
        buffer_add_byte(markdown, '.');
    }
    return buffer_finish(markdown, arena);
}

static bool deserves_hint(const Allocation *allocation) {
    Placement placement = allocation->site.placement;
    return placement != PLACEMENT_STACK && placement != PLACEMENT_NO_ALLOCATION;
}

// A site that goes on over several lines is marked at the end of its first bracket.
static Span handle_of(const GoFile *file, const Allocation *allocation) {
    Span span = allocation->span;
    Text text = text_slice(file->text, span.start, span.end);
    if (memchr(text.data, '\n', text.size)) {
        span.end = span.start + (uint32_t)strcspn(text.data, "({\r\n");
        span.end += file->text.data[span.end] == '(' || file->text.data[span.end] == '{';
    }
    return span;
}

typedef struct HintPlace {
    GoDecl *decl;
    Span handle; // relative to the declaration
} HintPlace;

// Moves the handle's end out of the signature or the type of a literal that it has begun.
static void pass_literal_type(void *context, const Ast *node) {
    HintPlace *place = context;
    uint32_t end = place->handle.end;
    if (end <= node->span.start || end >= node->span.end)
        return;
    bool is_literal = node->kind == AST_FUNC_LITERAL || node->kind == AST_COMPOSITE;
    uint32_t brace =
        node->kind == AST_FUNC_LITERAL ? node->func_literal.body->span.start : node->anchor;
    if (is_literal && place->handle.start <= node->span.start && end <= brace) {
        Text body = go_decl_text(place->decl, (Span){brace, node->span.end});
        place->handle.end = memchr(body.data, '\n', body.size) ? brace + 1 : node->span.end;
    } else {
        ast_each_child(node, pass_literal_type, place);
    }
}

static uint32_t hint_offset(GoDecl *decl, const Allocation *allocation) {
    Span handle = handle_of(decl->file, allocation);
    uint32_t base = decl->span.start;
    HintPlace place = {decl, {handle.start - base, handle.end - base}};
    bool is_keyword = text_is(go_decl_text(decl, place.handle), "func");
    if (is_keyword || handle.end < allocation->span.end)
        pass_literal_type(&place, check_decl(decl)->root);
    return base + place.handle.end;
}

// One hint stands for all the sites that end at its place.
static Hint hint_at(Arena *arena, GoDecl *decl, const Allocations *allocations, uint32_t first,
                    bool *is_done) {
    const Allocation *gravest = &allocations->sites.items[first];
    Hint hint = {.offset = hint_offset(decl, gravest), .kind = HINT_ALLOCATION};
    Buffer tooltip = {0};
    uint32_t count = 0;
    uint32_t alike = 0;
    for (uint32_t i = first; i < allocations->sites.count; i++) {
        const Allocation *allocation = &allocations->sites.items[i];
        if (allocation->span.start >= hint.offset)
            break;
        if (!deserves_hint(allocation) || hint_offset(decl, allocation) != hint.offset)
            continue;
        is_done[i] = true;
        if (allocation->site.placement > gravest->site.placement) {
            gravest = allocation;
            alike = 0;
        }
        alike += allocation->site.placement == gravest->site.placement;
        if (count++ < SITES_SHOWN)
            add_site(arena, &tooltip, allocation, false);
    }
    hint.label = arena_printf(arena, "%s%s%s", allocation_label(arena, gravest),
                              alike > 1 ? arena_printf(arena, " ×%u", alike) : "",
                              allocations->caveat ? " (estimate)" : "");
    hint.tooltip = finish_section(arena, &tooltip, allocations);
    return hint;
}

static void add_decl_hints(Request *request, GoDecl *decl, Hints *result) {
    Allocations allocations;
    if (!allocations_of(request->arena, decl, request, &allocations))
        return;
    bool *is_done = arena_new_array(request->arena, bool, allocations.sites.count);
    uint32_t first = result->count;
    for (uint32_t i = 0; i < allocations.sites.count; i++) {
        if (!is_done[i] && deserves_hint(&allocations.sites.items[i])) {
            Hint hint = hint_at(request->arena, decl, &allocations, i, is_done);
            arena_push(request->arena, result, hint);
        }
    }
    memory_keep_hints(request, decl, HINT_ALLOCATION, result, first);
}

static void add_hints(Request *request, Span span, Hints *result) {
    GoFile *file = request->settings->hide_allocation_hints ? NULL : go_request_file(request);
    for (uint32_t i = 0; file && i < file->decls.count && !request_stopped(request); i++) {
        GoDecl *decl = file->decls.items[i];
        if ((decl->kind == DECL_FUNC || decl->kind == DECL_VAR) && go_decl_overlaps(decl, span))
            add_decl_hints(request, decl, result);
    }
}

typedef struct NameSearch {
    uint32_t offset; // relative to the declaration
    const Ast *name;
} NameSearch;

static void find_name(void *context, const Ast *node) {
    NameSearch *search = context;
    if (search->offset >= node->span.start && search->offset < node->span.end) {
        search->name = node->kind == AST_NAME ? node : search->name;
        ast_each_child(node, find_name, search);
    }
}

// Where the local variable that is named at the offset is declared, in the file.
static bool find_variable(GoDecl *decl, uint32_t offset, Span *name, uint32_t *declared) {
    const CheckedDecl *checked = check_decl(decl);
    NameSearch search = {.offset = offset - decl->span.start};
    find_name(&search, checked->root);
    const Object *object = search.name ? fact_of(checked, search.name)->object : NULL;
    if (!object || object->kind != OBJECT_VAR || object->is_global || object->is_field ||
        object->place.decl != decl)
        return false;
    *name = go_file_span(decl, search.name->span);
    *declared = decl->span.start + object->place.offset;
    return true;
}

static void describe_variable(Arena *arena, Buffer *markdown, const Allocations *allocations,
                              const GoDecl *decl, uint32_t declared) {
    for (uint32_t i = 0; i < allocations->sites.count && markdown->size == 0; i++) {
        const Allocation *allocation = &allocations->sites.items[i];
        if (allocation->site.kind == SITE_VARIABLE && !allocation->site.where.is_inlined &&
            allocation->span.start == declared)
            add_site(arena, markdown, allocation, true);
    }
    for (uint32_t i = 0; i < allocations->params.count; i++) {
        const EscapeParam *param = &allocations->params.items[i];
        if (decl->span.start + param->where.shown.span.start == declared &&
            param->kind != PARAM_MOVED) {
            buffer_add(markdown, markdown->size > 0 ? "\n\n" : "");
            param_describe(arena, markdown, param);
            add_causes(arena, markdown, "It is:", param_trail(param));
        }
    }
}

// Describes the sites with the narrowest handle around the offset, and returns that.
static Span describe_expression(Arena *arena, Buffer *markdown, const Allocations *allocations,
                                const GoFile *file, uint32_t offset) {
    Span narrowest = {0, UINT32_MAX};
    for (uint32_t i = 0; i < allocations->sites.count; i++) {
        Span handle = handle_of(file, &allocations->sites.items[i]);
        if (handle.start <= offset && offset < handle.end &&
            handle.end - handle.start < narrowest.end - narrowest.start)
            narrowest = handle;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < allocations->sites.count; i++) {
        const Allocation *allocation = &allocations->sites.items[i];
        Span handle = handle_of(file, allocation);
        if (handle.start == narrowest.start && handle.end == narrowest.end && count++ < SITES_SHOWN)
            add_site(arena, markdown, allocation, true);
    }
    if (count > SITES_SHOWN)
        buffer_printf(markdown, "\n\nAnd %u more.", count - SITES_SHOWN);
    return narrowest;
}

// What is said of a variable's value where it is put in an interface.
static void describe_conversions(Arena *arena, Buffer *markdown, const Allocations *allocations,
                                 Span name) {
    for (uint32_t i = 0; i < allocations->sites.count; i++) {
        const Allocation *allocation = &allocations->sites.items[i];
        if (allocation->site.kind != SITE_VARIABLE && allocation->span.start == name.start &&
            allocation->span.end == name.end)
            add_site(arena, markdown, allocation, true);
    }
}

static void describe_function(Arena *arena, Buffer *markdown, const Decision *decision,
                              const Allocations *allocations) {
    buffer_printf(markdown, "Heap: %s.", allocations_count(arena, allocations));
    const char *note = near_miss_note(arena, decision, allocations, true);
    if (note) {
        buffer_add(markdown, " Near miss: ");
        markdown_add_text(markdown, text_of(note));
        buffer_add_byte(markdown, '.');
    }
}

static void hover(Request *request, uint32_t offset, Hover *result) {
    Arena *arena = request->arena;
    GoFile *file = go_request_file(request);
    GoDecl *decl = file ? go_file_decl_at(file, offset) : NULL;
    Allocations allocations;
    uint32_t effort = HOVER_EFFORT;
    if (!decl)
        return;
    if (!allocations_if_ready(arena, decl, request, &effort, &allocations)) {
        arena_push(arena, &result->sections, "Escapes here are still being worked out.");
        return;
    }
    Buffer markdown = {0};
    Span span = {0};
    uint32_t declared = 0;
    Decision decision;
    if (decision_of_function(arena, decl, &decision) && decision.name_span.start <= offset &&
        offset < decision.name_span.end) {
        span = decision.name_span;
        describe_function(arena, &markdown, &decision, &allocations);
        allocations.caveat = NULL;
    } else if (find_variable(decl, offset, &span, &declared)) {
        describe_conversions(arena, &markdown, &allocations, span);
        Buffer variable = {0};
        describe_variable(arena, &variable, &allocations, decl, declared);
        buffer_add(&markdown, markdown.size > 0 && variable.size > 0 ? "\n\n" : "");
        buffer_add(&markdown, buffer_finish(&variable, arena));
    } else {
        span = describe_expression(arena, &markdown, &allocations, file, offset);
    }
    if (markdown.size > 0) {
        result->span = result->sections.count > 0 ? result->span : span;
        arena_push(arena, &result->sections, finish_section(arena, &markdown, &allocations));
    }
    buffer_free(&markdown);
}

const Provider go_escapes_provider = {.hints = add_hints, .hover = hover};
