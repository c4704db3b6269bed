// What a name is, and the line that defines it.

#include "ide/markdown.h"
#include "mlir/features/features.h"
#include "mlir/features/tools.h"
#include "mlir/types.h"

enum {
    SHOWN_SIZE = 600 // a constant may take megabytes
};

static void add_code(Buffer *markdown, Arena *arena, Text code) {
    Text shown = mlir_shorten(code, SHOWN_SIZE);
    if (shown.size < code.size)
        shown = text_of(arena_printf(arena, "%.*s …", TEXT_FORMAT(shown)));
    markdown_add_block(markdown, "mlir", shown);
}

// An operation up to its first region.
static Text heading(const MlirProgram *program, const Operation *operation) {
    Span span = operation->span;
    if (operation->regions.count &&
        program->text.data[operation->regions.items[0]->span.start] == '{')
        span.end = operation->regions.items[0]->span.start;
    return text_trim(program_text(program, span));
}

static const char *type_of(Request *request, const Entity *value, uint32_t result) {
    const ToolQuery *answer = tools_answer(request);
    const char *exact = answer ? tool_value_type(request->arena, answer, value, result) : NULL;
    return exact ? exact : mlir_value_type(request->arena, value, result);
}

static void describe_value(Request *request, const Mention *mention, Buffer *markdown) {
    const MlirProgram *program = mlir_program(request->document);
    const Entity *value = mention->entity;
    Buffer summary = {0};
    bool whole = mention->role == ROLE_DEFINITION;
    for (uint32_t i = whole ? 0 : mention->result; i < value->width && summary.size < SHOWN_SIZE;
         i++) {
        const char *type = type_of(request, value, i);
        buffer_printf(&summary, "%s%%%s", summary.size ? "\n" : "", value->name);
        if (value->width > 1)
            buffer_printf(&summary, "#%u", i);
        if (type)
            buffer_printf(&summary, " : %s", type);
        if (!whole)
            break;
    }
    add_code(markdown, request->arena, buffer_text(&summary));
    buffer_free(&summary);
    buffer_add(markdown, value->is_argument ? "Argument of " : "Result of ");
    markdown_add_code(markdown, text_of(value->operation->name));
    buffer_add(markdown, "\n");
    add_code(markdown, request->arena, heading(program, value->operation));
}

static void describe_symbol(Request *request, const Entity *symbol, Buffer *markdown) {
    const char *signature = mlir_entity_detail(request->arena, symbol, 0);
    Text code = heading(mlir_program(request->document), symbol->operation);
    if (symbol->operation->generic && signature)
        code = text_of(arena_printf(request->arena, "%s %s%s", symbol->operation->name,
                                    mlir_spell(request->arena, ENTITY_SYMBOL, symbol->name),
                                    signature));
    add_code(markdown, request->arena, code);
}

static void hover(Request *request, uint32_t offset, Hover *result) {
    const MlirProgram *program = mlir_program(request->document);
    const Mention *mention = program_mention_at(program, offset);
    if (!mention || !mention->entity)
        return;
    const Entity *entity = mention->entity;
    Buffer markdown = {0};
    if (entity->kind == ENTITY_VALUE)
        describe_value(request, mention, &markdown);
    else if (entity->kind == ENTITY_SYMBOL)
        describe_symbol(request, entity, &markdown);
    else
        add_code(&markdown, request->arena, program_text(program, entity_extent(entity)));
    result->span = (Span){mention->span.start, mention->end};
    arena_push(request->arena, &result->sections, buffer_finish(&markdown, request->arena));
}

const Provider mlir_hover_provider = {.hover = hover};
