// How features find and describe what a name refers to.

#include "mlir/features/features.h"
#include "mlir/types.h"

const Entity *mlir_entity_at(const Request *request, uint32_t offset) {
    const Mention *mention = program_mention_at(mlir_program(request->document), offset);
    return mention ? mention->entity : NULL;
}

bool mlir_is_unused(const MlirProgram *program, const Operation *operation) {
    return operation->is_function && operation->symbol && operation->symbol->uses == 0 &&
           operation_is_hidden(operation) &&
           !program_piece_at(program, operation->span.end)->is_fragment;
}

const char *mlir_entity_detail(Arena *arena, const Entity *entity, uint32_t result) {
    if (entity->kind == ENTITY_VALUE)
        return mlir_value_type(arena, entity, result);
    if (entity->kind != ENTITY_SYMBOL || !entity->operation->is_function)
        return NULL;
    Signature signature = mlir_declared_type(arena, entity->operation);
    return signature.known ? mlir_signature_text(arena, &signature) : NULL;
}

SymbolKind mlir_entity_kind(const Entity *entity) {
    static const SymbolKind kinds[] = {
        [ENTITY_VALUE] = SYMBOL_VARIABLE,  [ENTITY_BLOCK] = SYMBOL_LABEL,
        [ENTITY_SYMBOL] = SYMBOL_VARIABLE, [ENTITY_ATTRIBUTE_ALIAS] = SYMBOL_CONSTANT,
        [ENTITY_TYPE_ALIAS] = SYMBOL_TYPE,
    };
    if (entity->kind == ENTITY_SYMBOL && entity->operation->is_function)
        return SYMBOL_FUNCTION;
    if (entity->kind == ENTITY_SYMBOL && entity->operation->is_table)
        return SYMBOL_MODULE;
    return kinds[entity->kind];
}
