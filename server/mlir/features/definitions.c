// What TableGen files say of an operation: its hover, its definition, and whether it exists.

#include "ide/edit.h"
#include "ide/markdown.h"
#include "mlir/features/features.h"
#include "mlir/tablegen/spelling.h"

enum {
    DESCRIPTION_SIZE = 2000, // bytes, after which no further paragraph is shown
    CONSTRAINT_SIZE = 200
};

// Code in backticks stays code, and all else stays text.
static void add_prose(Buffer *markdown, Text line) {
    for (bool is_code = false; line.size > 0; is_code = !is_code) {
        Text part = text_cut(&line, '`');
        if (part.size > 0)
            (is_code ? markdown_add_code : markdown_add_text)(markdown, part);
    }
}

// Takes the lines up to the closing fence.
static void add_example(Buffer *markdown, Text *rest, size_t indentation) {
    Buffer code = {0};
    while (rest->size > 0) {
        Text line = text_cut(rest, '\n');
        Text words = text_trim(line);
        if (text_starts_with(words, "```"))
            break;
        size_t own = words.data - line.data;
        if (code.size > 0)
            buffer_add_byte(&code, '\n');
        buffer_printf(&code, "%*s%.*s",
                      words.size && own > indentation ? (int)(own - indentation) : 0, "",
                      TEXT_FORMAT(words));
    }
    markdown_add_block(markdown, "mlir", buffer_text(&code));
    buffer_free(&code);
}

static void add_description(Buffer *markdown, Text rest) {
    size_t end = markdown->size + DESCRIPTION_SIZE;
    while (rest.size > 0) {
        Text line = text_cut(&rest, '\n');
        Text words = text_trim(line);
        if (words.size == 0 && markdown->size > end) {
            buffer_add(markdown, text_trim(rest).size ? "\n…" : "");
            return;
        }
        if (text_starts_with(words, "```")) {
            add_example(markdown, &rest, words.data - line.data);
            continue;
        }
        if (text_skip(&words, "- ") || text_skip(&words, "* "))
            buffer_add(markdown, "- ");
        add_prose(markdown, words);
        buffer_add(markdown, "\n");
    }
}

static void add_ports(Buffer *markdown, const OperationDefinition *definition, PortKind kind) {
    static const char *const headings[] = {"Operands", "Attributes", "Results", "Regions",
                                           "Successors"};
    const char *heading = headings[kind];
    for (uint32_t i = 0; i < definition->ports.count; i++) {
        const Port *port = &definition->ports.items[i];
        if (port->kind != kind)
            continue;
        if (heading)
            buffer_printf(markdown, "\n\n%s:", heading);
        heading = NULL;
        buffer_add(markdown, "\n- ");
        if (port->name)
            markdown_add_code(markdown, text_of(port->name));
        buffer_add(markdown, port->name && *port->constraint ? ": " : "");
        Text shown = mlir_shorten(text_of(port->constraint), CONSTRAINT_SIZE);
        markdown_add_text(markdown, shown);
        buffer_add(markdown, port->constraint[shown.size] ? "…" : "");
        buffer_add(markdown, port->is_optional ? " (optional)" : "");
    }
}

const char *mlir_definition_outline(Arena *arena, const OperationDefinition *definition) {
    Buffer markdown = {0};
    markdown_add_code(&markdown, text_of(definition->name));
    buffer_add(&markdown, *definition->summary ? ": " : "");
    add_prose(&markdown, text_of(definition->summary));
    for (PortKind kind = 0; kind < PORT_KIND_COUNT; kind++)
        add_ports(&markdown, definition, kind);
    if (*definition->format) {
        buffer_add(&markdown, "\n\nFormat: ");
        markdown_add_code(&markdown, text_of(definition->format));
    }
    for (uint32_t i = 0; i < definition->trait_names.count; i++) {
        buffer_add(&markdown, i ? ", " : "\n\nTraits: ");
        markdown_add_text(&markdown, text_of(definition->trait_names.items[i]));
    }
    return buffer_finish(&markdown, arena);
}

// `*span` becomes that of the operation's name.
static const OperationDefinition *definition_at(Request *request, uint32_t offset, Span *span) {
    const Operation *operation = program_operation_at(mlir_program(request->document), offset);
    if (!operation->block || !span_touches(operation->name_span, offset))
        return NULL;
    *span = operation->name_span;
    Name name = operation->name; // the program may be read anew while the catalog is awaited
    return catalog_operation(mlir_await_catalog(request), name);
}

static void hover(Request *request, uint32_t offset, Hover *result) {
    Span span;
    const OperationDefinition *definition = definition_at(request, offset, &span);
    if (!definition)
        return;
    result->span = span;
    arena_push(request->arena, &result->sections,
               mlir_definition_outline(request->arena, definition));
    Buffer description = {0};
    add_description(&description, text_of(definition->description));
    Text shown = text_trim(buffer_text(&description));
    if (shown.size > 0)
        arena_push(request->arena, &result->sections, text_copy(request->arena, shown));
    buffer_free(&description);
}

static void find_definition(Request *request, uint32_t offset, Locations *result) {
    Span span;
    const OperationDefinition *definition = definition_at(request, offset, &span);
    if (definition)
        arena_push(request->arena, result, definition->location);
}

static Misspellings misspellings(Request *request) {
    return mlir_find_misspellings(request->arena, mlir_catalog(request),
                                  mlir_program(request->document));
}

static void diagnostics(Request *request, Diagnostics *result) {
    Misspellings found = misspellings(request);
    for (uint32_t i = 0; i < found.count; i++) {
        const Misspelling *slip = &found.items[i];
        Diagnostic diagnostic = {slip->span, slip->is_likely ? SEVERITY_WARNING : SEVERITY_HINT,
                                 "unknown-operation", .message = slip->message};
        arena_push(request->arena, result, diagnostic);
    }
}

static void code_actions(Request *request, Span span, CodeActions *result) {
    Misspellings found = misspellings(request);
    for (uint32_t i = 0; i < found.count; i++) {
        const Misspelling *slip = &found.items[i];
        if (!slip->meant || slip->span.end < span.start || span.end < slip->span.start)
            continue;
        CodeAction action = {arena_printf(request->arena, "Change to %s", slip->meant),
                             ACTION_QUICK_FIX, .preferred = true};
        workspace_edit_add(request->arena, &action.edit, request->document->path, slip->span,
                           slip->meant);
        arena_push(request->arena, result, action);
    }
}

const Provider mlir_definition_provider = {
    .diagnostics = diagnostics,
    .hover = hover,
    .code_actions = code_actions,
    .definition = find_definition,
};
