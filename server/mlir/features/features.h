// The features, and what they share. Each MLIR file stands alone, but for the TableGen catalog.
#pragma once

#include "ide/language.h"
#include "mlir/inliner.h"
#include "mlir/tablegen/catalog.h"

extern const Provider mlir_action_provider;
extern const Provider mlir_completion_provider;
extern const Provider mlir_decision_provider;
extern const Provider mlir_definition_provider;
extern const Provider mlir_dump_provider;
extern const Provider mlir_explain_provider;
extern const Provider mlir_fold_provider;
extern const Provider mlir_hover_provider;
extern const Provider mlir_navigation_provider;
extern const Provider mlir_outline_provider;
extern const Provider mlir_rename_provider;
extern const Provider mlir_semantic_provider;

void mlir_run_batch(Batch *batch);

typedef Array(Document *) Documents;

// These hold until the document or the settings change.
const MlirProgram *mlir_program(Document *document);
MlirDecisions mlir_decisions(Request *request);
// In the order in which they were opened.
const Documents *mlir_open_documents(const Request *request);

// NULL until the TableGen files are read. It holds for the request.
const Catalog *mlir_catalog(const Request *request);
// Waits a little for a reading that is under way. Programs may then have to be asked for again.
const Catalog *mlir_await_catalog(Request *request);

// Shows a message to the user.
void mlir_tell(const Request *request, Severity severity, const char *message);

// The entity that the name at an offset refers to, or NULL.
const Entity *mlir_entity_at(const Request *request, uint32_t offset);
// Whether a function is private, and nothing else in its file mentions it.
bool mlir_is_unused(const MlirProgram *program, const Operation *operation);
// The type of a value, or the signature of a function; NULL if it has none that is known.
const char *mlir_entity_detail(Arena *arena, const Entity *entity, uint32_t result);
// A piece of a dump, from its heading to the end of its last operation or alias.
Span mlir_dump_extent(const Piece *piece);
// Markdown: the summary, and what the operation takes and gives.
const char *mlir_definition_outline(Arena *arena, const OperationDefinition *definition);
SymbolKind mlir_entity_kind(const Entity *entity);
