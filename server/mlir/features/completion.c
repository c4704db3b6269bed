// Completes the names in scope after their sign, and otherwise operations: those that the file
// uses, and then those that TableGen files define.

#include <ctype.h>
#include <string.h>

#include "mlir/features/features.h"

enum {
    ITEM_LIMIT = 500
};

typedef struct Completer {
    Request *request;
    const MlirProgram *program;
    Text typed;
    Map offered; // by name
    Completions *result;
} Completer;

// Whether to add an item of this name: each once, and only so many.
static bool admits(Completer *completer, Name name) {
    if (map_get(&completer->offered, name) || !text_find(text_of(name), completer->typed))
        return false;
    if (completer->result->items.count >= ITEM_LIMIT)
        return false;
    map_put(&completer->offered, name, completer);
    return true;
}

static bool is_visible(const Entity *entity, const Operation *around, uint32_t offset,
                       bool begins_line) {
    if (!span_touches(entity_scope(entity), offset) || span_touches(entity->span, offset))
        return false;
    if (entity->kind == ENTITY_BLOCK)
        return entity->operation == around || entity->operation == operation_parent(around);
    if (entity->kind != ENTITY_VALUE)
        return true;
    // A `%` that begins a line is read as part of the operation before it, whose result counts.
    const Operation *definer = entity->operation;
    bool is_over = definer->span.end < offset || (begins_line && definer->span.end == offset);
    return entity->span.end < offset && (entity->is_argument || is_over);
}

static int compare_nearest_first(const void *left, const void *right) {
    uint32_t first = (*(Entity *const *)left)->span.start;
    uint32_t second = (*(Entity *const *)right)->span.start;
    return (first < second) - (first > second);
}

static void offer_entity(Completer *completer, const Entity *entity) {
    Arena *arena = completer->request->arena;
    const char *label = mlir_spell(arena, entity->kind, entity->name);
    for (uint32_t i = 0; i < entity->width && i < ITEM_LIMIT; i++) {
        Completion item = {entity->width > 1 ? arena_printf(arena, "%s#%u", label, i) : label,
                           mlir_entity_kind(entity),
                           .detail = mlir_entity_detail(arena, entity, i)};
        arena_push(arena, &completer->result->items, item);
    }
}

static void complete_entities(Completer *completer, EntityKind kind, uint32_t offset) {
    const MlirProgram *program = completer->program;
    const Operation *around = program_operation_at(program, offset);
    bool begins_line =
        mlir_indentation(program->text.data, offset).end == completer->result->replaced.start;
    Entities visible = {0};
    for (uint32_t i = 0; i < program->entities.count; i++) {
        Entity *entity = program->entities.items[i];
        if (entity->kind == kind && is_visible(entity, around, offset, begins_line))
            array_push(&visible, entity);
    }
    if (kind == ENTITY_VALUE)
        array_sort(&visible, compare_nearest_first);
    for (uint32_t i = 0; i < visible.count; i++)
        if (admits(completer, visible.items[i]->name))
            offer_entity(completer, visible.items[i]);
    array_free(&visible);
}

static void offer_operation(Completer *completer, Name name) {
    Arena *arena = completer->request->arena;
    if (!admits(completer, name))
        return;
    Completion item = {name, .kind = SYMBOL_OPERATOR};
    const OperationDefinition *definition =
        catalog_operation(mlir_catalog(completer->request), name);
    if (definition) {
        item.detail = *definition->summary ? definition->summary : NULL;
        item.documentation = mlir_definition_outline(arena, definition);
    }
    arena_push(arena, &completer->result->items, item);
}

static bool offers_dialect(const Completer *completer, Name dialect) {
    for (uint32_t i = 0; i < completer->result->items.count; i++)
        if (text_is(dialect_of(completer->result->items.items[i].label), dialect))
            return true;
    return false;
}

// Before the dot, thousands of operations would bury those that the file uses.
static void complete_defined(Completer *completer, const Catalog *catalog) {
    Text mnemonic = completer->typed;
    Text typed_dialect = text_cut(&mnemonic, '.');
    if (typed_dialect.size < completer->typed.size) {
        const DialectDefinition *dialect = catalog_dialect(catalog, typed_dialect);
        for (uint32_t i = 0; dialect && i < dialect->operations.count; i++)
            offer_operation(completer, dialect->operations.items[i]->name);
        return;
    }
    for (uint32_t i = 0; i < catalog->dialects.count; i++) {
        Name name = catalog->dialects.items[i]->name;
        if (strncmp(name, typed_dialect.data, typed_dialect.size) == 0 &&
            !offers_dialect(completer, name))
            arena_push(completer->request->arena, &completer->result->items,
                       ((Completion){name, SYMBOL_MODULE, .detail = "dialect"}));
    }
}

static void complete_operations(Completer *completer, uint32_t offset) {
    const Catalog *catalog = mlir_await_catalog(completer->request);
    const MlirProgram *program = completer->program = mlir_program(completer->request->document);
    const Operation *here = program_operation_at(program, offset);
    Name typed = here->block && span_touches(here->name_span, offset) ? here->name : "";
    for (uint32_t i = 0; i < program->vocabulary.count; i++) {
        const Vocable *used = program->vocabulary.items[i];
        if (used->count > (used->name == typed) && strchr(used->name, '.'))
            offer_operation(completer, used->name);
    }
    if (catalog)
        complete_defined(completer, catalog);
}

// Whether only results, or nothing, precede an offset on its line.
static bool starts_operation(const MlirProgram *program, uint32_t offset) {
    Span before = {mlir_indentation(program->text.data, offset).end, offset};
    Text line = program_text(program, before);
    if (text_starts_with(line, "%") && memchr(line.data, '=', line.size))
        text_cut(&line, '=');
    line = text_trim(line);
    return line.size == 0 || text_is(line, "\"") || text_ends_with(line, "wraps \"");
}

static bool is_in_plain_comment(const MlirProgram *program, uint32_t offset, bool is_symbol) {
    for (uint32_t i = 0; is_symbol && i < program->directives.count; i++)
        if (span_touches(program->directives.items[i].pattern, offset))
            return false;
    for (uint32_t i = 0; i < program->comments.count; i++)
        if (span_touches(program->comments.items[i], offset))
            return true;
    return false;
}

static void completion(Request *request, uint32_t offset, Completions *result) {
    const MlirProgram *program = mlir_program(request->document);
    const char *text = program->text.data;
    uint32_t start = offset;
    while (start > 0 && text[start - 1] &&
           (isalnum((unsigned char)text[start - 1]) || strchr("_$.-", text[start - 1])))
        start--;
    const char *signs = MLIR_SIGNS;
    const char *sign = start > 0 && text[start - 1] ? strchr(signs, text[start - 1]) : NULL;
    if (is_in_plain_comment(program, offset, sign && *sign == '@'))
        return;
    Completer completer = {request,
                           program,
                           program_text(program, (Span){start, offset}),
                           {.arena = request->arena},
                           result};
    result->replaced = (Span){start - (sign != NULL), offset};
    if (sign)
        complete_entities(&completer, (EntityKind)(sign - signs), offset);
    else if (starts_operation(program, start))
        complete_operations(&completer, offset);
    result->incomplete = !sign || completer.typed.size > 0 || result->items.count >= ITEM_LIMIT;
}

const Provider mlir_completion_provider = {.completion = completion};
