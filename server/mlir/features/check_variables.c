// Definition, references, hover, rename and completion for FileCheck's variables.

#include <ctype.h>

#include "ide/edit.h"
#include "ide/markdown.h"
#include "mlir/features/features.h"
#include "mlir/features/tools.h"
#include "mlir/lit/variables.h"

enum {
    ITEM_LIMIT = 500,
    SHOWN_SIZE = 300 // bytes of a directive
};

// The directives, if the line has a `[[` before the offset. Reading them takes a pass over the
// text.
static const CheckFile *checks_around(Request *request, uint32_t offset) {
    const Document *document = request->document;
    uint32_t column = lines_position(&document->lines, offset, ENCODING_UTF8).column;
    if (!text_find(text_slice(document->text, offset - column, offset), text_of("[[")))
        return NULL;
    return check_file_read(request->arena, document->text,
                           &mlir_program(request->document)->script);
}

static const Capture *capture_at(Request *request, uint32_t offset, const CheckFile **file) {
    *file = checks_around(request, offset);
    return *file ? check_capture_at(*file, offset) : NULL;
}

static void definition(Request *request, uint32_t offset, Locations *result) {
    const CheckFile *file = NULL;
    const Capture *capture = capture_at(request, offset, &file);
    if (capture && capture->definition)
        arena_push(request->arena, result,
                   ((Location){request->document->path, capture->definition->span}));
}

static void highlights(Request *request, uint32_t offset, Highlights *result) {
    const CheckFile *file = NULL;
    const Capture *capture = capture_at(request, offset, &file);
    for (uint32_t i = 0; capture && i < file->captures.count; i++) {
        const Capture *other = &file->captures.items[i];
        if (other->family == capture->family)
            arena_push(request->arena, result, ((Highlight){other->span, other->is_definition}));
    }
}

static void references(Request *request, uint32_t offset, bool with_declaration,
                       Locations *result) {
    Highlights found = {0};
    highlights(request, offset, &found);
    for (uint32_t i = 0; i < found.count; i++)
        if (with_declaration || !found.items[i].write)
            arena_push(request->arena, result,
                       ((Location){request->document->path, found.items[i].span}));
}

static Text pattern_of(const Request *request, const Capture *capture) {
    Span span = capture->check->pattern;
    return mlir_shorten(text_trim(text_slice(request->document->text, span.start, span.end)),
                        SHOWN_SIZE);
}

static uint32_t line_of(const Request *request, const Capture *capture) {
    return lines_position(&request->document->lines, capture->span.start, ENCODING_UTF8).line + 1;
}

static void hover(Request *request, uint32_t offset, Hover *result) {
    const CheckFile *file = NULL;
    const Capture *capture = capture_at(request, offset, &file);
    if (!capture || !capture->definition)
        return;
    Buffer markdown = {0};
    buffer_printf(&markdown, "FileCheck variable, defined on line %u\n",
                  line_of(request, capture->definition));
    markdown_add_block(&markdown, "text", pattern_of(request, capture->definition));
    result->span = capture->span;
    arena_push(request->arena, &result->sections, buffer_finish(&markdown, request->arena));
}

static void prepare_rename(Request *request, uint32_t offset, RenameTarget *result) {
    const CheckFile *file = NULL;
    const Capture *capture = capture_at(request, offset, &file);
    if (capture && capture->definition)
        result->span = capture->span;
}

// Whether all names mean what they did. Both have the same directives, and so as many names.
static const Capture *first_difference(const CheckFile *before, const CheckFile *after) {
    for (uint32_t i = 0; i < before->captures.count; i++) {
        const Capture *old = &before->captures.items[i];
        const Capture *now = &after->captures.items[i];
        if (old->family - before->captures.items != now->family - after->captures.items ||
            old->is_preset != now->is_preset || old->is_undefined != now->is_undefined)
            return old;
    }
    return NULL;
}

static void rename_variable(Request *request, uint32_t offset, const char *typed, Rename *result) {
    const CheckFile *file = NULL;
    const Capture *capture = capture_at(request, offset, &file);
    if (!capture)
        return;
    // A project may turn scopes on out of sight, so a global stays one.
    bool lacks_sign = capture->name[0] == '$' && typed[0] != '$';
    const char *name = arena_printf(request->arena, "%s%s", lacks_sign ? "$" : "", typed);
    if (!capture->definition) {
        request_fail(request, "no directive defines %s", capture->name);
        return;
    }
    if (!*name || check_name_size(text_of(name)) != strlen(name)) {
        request_fail(request, "%s is not a valid name for a FileCheck variable", name);
        return;
    }
    FileEdit edit = {.path = request->document->path};
    for (uint32_t i = 0; i < file->captures.count; i++)
        if (file->captures.items[i].family == capture->family)
            arena_push(request->arena, &edit.edits,
                       ((TextEdit){file->captures.items[i].span, name}));
    const CheckFile *renamed = check_file_read(
        request->arena, edits_apply(request->arena, request->document->text, &edit.edits),
        &mlir_program(request->document)->script);
    const Capture *changed =
        renamed->captures.count == file->captures.count ? first_difference(file, renamed) : capture;
    if (changed)
        request_fail(request, "with %s, the variable on line %u would mean another", name,
                     line_of(request, changed));
    else
        arena_push(request->arena, &result->edit, edit);
}

static const Check *check_at(const CheckFile *file, uint32_t offset) {
    for (uint32_t i = 0; i < file->checks.count; i++)
        if (span_touches(file->checks.items[i].pattern, offset))
            return &file->checks.items[i];
    return NULL;
}

// The last label that is read together with a directive; 0 if there is none.
static uint32_t label_before(const CheckFile *file, const Check *check) {
    for (const Check *at = check; at-- > file->checks.items;)
        if (at->kind == CHECK_LABEL && (at->prefix->runs & check->prefix->runs))
            return at->keyword.start;
    return 0;
}

// The nearest first. From before the label, only globals and what is typed in part are offered.
static void offer_variables(Request *request, const CheckFile *file, const Check *check,
                            Completions *result) {
    uint32_t label = label_before(file, check);
    Text typed = text_slice(request->document->text, result->replaced.start, result->replaced.end);
    Map offered = {.arena = request->arena};
    for (uint32_t i = file->captures.count; i-- > 0 && result->items.count < ITEM_LIMIT;) {
        const Capture *capture = &file->captures.items[i];
        bool is_near = capture->span.start > label || capture->name[0] == '$' || typed.size > 0;
        if (!capture->is_definition || capture->span.end >= result->replaced.start || !is_near ||
            !(capture->check->prefix->runs & check->prefix->runs) ||
            !text_find(text_of(capture->name), typed) || map_get(&offered, capture->name))
            continue;
        map_put(&offered, capture->name, &offered);
        Completion item = {capture->name, SYMBOL_VARIABLE,
                           .detail = text_copy(request->arena, pattern_of(request, capture))};
        arena_push(request->arena, &result->items, item);
    }
    result->incomplete = true;
}

static void completion(Request *request, uint32_t offset, Completions *result) {
    Text before = text_slice(request->document->text, 0, offset);
    while (before.size > 0 && (isalnum((unsigned char)before.data[before.size - 1]) ||
                               text_ends_with(before, "_") || text_ends_with(before, "$")))
        before.size--;
    if (!text_ends_with(before, "[[") && !text_ends_with(before, "[[#"))
        return;
    const CheckFile *file = checks_around(request, offset);
    const Check *check = file ? check_at(file, offset) : NULL;
    if (!check || check->is_literal)
        return;
    result->replaced = (Span){before.size, offset};
    offer_variables(request, file, check, result);
}

const Provider mlir_check_variable_provider = {
    .hover = hover,
    .definition = definition,
    .references = references,
    .highlights = highlights,
    .completion = completion,
    .prepare_rename = prepare_rename,
    .rename = rename_variable,
};
