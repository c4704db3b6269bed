// The symbols of a file, and the calls between them.

#include <ctype.h>

#include "mlir/features/features.h"

static Symbol symbol_of(Arena *arena, const Document *document, const Entity *entity) {
    return (Symbol){
        .name = mlir_spell(arena, entity->kind, entity->name),
        .detail = mlir_entity_detail(arena, entity, 0),
        .kind = mlir_entity_kind(entity),
        .path = document->path,
        .span = entity_extent(entity),
        .name_span = entity->span,
    };
}

static void add_symbols_in(Request *request, const Operation *owner, Symbols *result);

static void add_symbols_of(Request *request, const Operation *operation, Symbols *result) {
    if (!operation->symbol && !operation->is_table) {
        add_symbols_in(request, operation, result);
        return;
    }
    Symbol symbol = {operation->traits & TRAIT_TABLE ? "module" : operation->name,
                     .kind = SYMBOL_MODULE, .path = request->document->path,
                     .span = operation->span, .name_span = operation->name_span};
    if (operation->symbol)
        symbol = symbol_of(request->arena, request->document, operation->symbol);
    add_symbols_in(request, operation, &symbol.children);
    arena_push(request->arena, result, symbol);
}

static void add_symbols_in(Request *request, const Operation *owner, Symbols *result) {
    for (uint32_t i = 0; i < owner->regions.count; i++) {
        const Region *region = owner->regions.items[i];
        for (uint32_t j = 0; j < region->blocks.count; j++) {
            const Operations *operations = &region->blocks.items[j]->operations;
            for (uint32_t k = 0; k < operations->count; k++)
                add_symbols_of(request, operations->items[k], result);
        }
    }
}

static int compare_symbols(const void *left, const void *right) {
    uint32_t first = ((const Symbol *)left)->span.start;
    uint32_t second = ((const Symbol *)right)->span.start;
    return (first > second) - (first < second);
}

// Locations have an alias for nearly every operation, which would bury the rest.
static bool is_listed_alias(const Entity *entity) {
    return entity->kind == ENTITY_TYPE_ALIAS || (entity->kind == ENTITY_ATTRIBUTE_ALIAS &&
                                                 !element_is(run_at(entity->spelled, 0), "loc"));
}

// A dump is listed by pass.
static void add_piece(Request *request, const Piece *piece, Symbols *result) {
    const MlirProgram *program = mlir_program(request->document);
    Text title = mlir_dump_title(program_text(program, piece->heading));
    if (title.size == 0) {
        add_symbols_in(request, piece->module, result);
        return;
    }
    Symbol pass = {text_copy(request->arena, title), .kind = SYMBOL_PACKAGE,
                   .path = request->document->path, .span = mlir_dump_extent(piece),
                   .name_span = piece->heading};
    add_symbols_in(request, piece->module, &pass.children);
    if (piece->is_fragment && pass.children.count == 1)
        pass.detail = pass.children.items[0].name;
    arena_push(request->arena, result, pass);
}

static void document_symbols(Request *request, Symbols *result) {
    const MlirProgram *program = mlir_program(request->document);
    for (uint32_t i = 0; i < program->pieces.count; i++)
        add_piece(request, program->pieces.items[i], result);
    for (uint32_t i = 0; i < program->entities.count; i++) {
        const Entity *entity = program->entities.items[i];
        if (is_listed_alias(entity) && !program_piece_at(program, entity->span.end)->heading.end)
            arena_push(request->arena, result,
                       symbol_of(request->arena, request->document, entity));
    }
    array_sort(result, compare_symbols);
}

// Whether the query's letters occur in the name, in order and in either case.
static bool matches(const char *name, const char *query) {
    for (query += *query == '@'; *name && *query; name++)
        query += tolower((unsigned char)*name) == tolower((unsigned char)*query);
    return !*query;
}

static void workspace_symbols(Request *request, const char *query, Symbols *result) {
    const Documents *documents = mlir_open_documents(request);
    for (uint32_t i = 0; i < documents->count && !request_stopped(request); i++) {
        const Entities *entities = &mlir_program(documents->items[i])->entities;
        for (uint32_t j = 0; j < entities->count; j++) {
            if (entities->items[j]->kind != ENTITY_SYMBOL ||
                !matches(entities->items[j]->name, query))
                continue;
            Symbol symbol = symbol_of(request->arena, documents->items[i], entities->items[j]);
            const Entity *container = operation_parent(entities->items[j]->operation)->symbol;
            symbol.detail = container ? container->name : NULL;
            arena_push(request->arena, result, symbol);
        }
    }
}

static bool is_function(const Entity *entity) {
    return entity && entity->kind == ENTITY_SYMBOL && entity->operation->is_function;
}

static void prepare_calls(Request *request, uint32_t offset, Symbols *result) {
    const Entity *entity = mlir_entity_at(request, offset);
    if (is_function(entity))
        arena_push(request->arena, result, symbol_of(request->arena, request->document, entity));
}

// Any mention of a function in another counts as a call: an unknown operation may be one.
static void find_calls(Request *request, uint32_t offset, bool incoming, CallEdges *result) {
    const Entity *subject = mlir_entity_at(request, offset);
    const Mentions *mentions = &mlir_program(request->document)->mentions;
    Map positions = {.arena = request->arena}; // of each other function's edge
    for (uint32_t i = 0; subject && i < mentions->count; i++) {
        const Mention *mention = mentions->items[i];
        const Operation *user = mention->operation;
        const Operation *function = user->is_function ? user : user->function;
        if (mention->role != ROLE_USE || !is_function(mention->entity) || !function ||
            !function->symbol || subject != (incoming ? mention->entity : function->symbol))
            continue;
        const Entity *other = incoming ? function->symbol : mention->entity;
        uint32_t *position = map_get(&positions, other);
        if (!position) {
            position = arena_copy(request->arena, &result->count, sizeof result->count);
            map_put(&positions, other, position);
            CallEdge edge = {.function = symbol_of(request->arena, request->document, other)};
            arena_push(request->arena, result, edge);
        }
        arena_push(request->arena, &result->items[*position].sites, mention->span);
    }
}

static void incoming_calls(Request *request, uint32_t offset, CallEdges *result) {
    find_calls(request, offset, true, result);
}

static void outgoing_calls(Request *request, uint32_t offset, CallEdges *result) {
    find_calls(request, offset, false, result);
}

const Provider mlir_outline_provider = {
    .document_symbols = document_symbols,
    .workspace_symbols = workspace_symbols,
    .prepare_calls = prepare_calls,
    .incoming_calls = incoming_calls,
    .outgoing_calls = outgoing_calls,
};
