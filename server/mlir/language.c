// Keeps each open document's tree, and reads its program when a feature first asks.

#include "mlir/language.h"

#include "mlir/features/features.h"
#include "mlir/parse.h"
#include "mlir/patch.h"

enum {
    PATCHED_SIZE = 16 << 10 // a smaller file is read anew in a few milliseconds
};

typedef struct State {
    Host *host;
    Documents documents;
} State;

typedef struct Analysis {
    TSTree *tree;
    MlirProgram *program;
    bool is_edited; // since the program was read
    Edit edit;
    Arena decision_arena;
    MlirDecisions decisions;
    bool is_decided;
} Analysis;

static void forget_verdicts(Analysis *analysis) {
    arena_free(&analysis->decision_arena);
    analysis->is_decided = false;
}

static void forget_program(Analysis *analysis) {
    forget_verdicts(analysis);
    program_free(analysis->program);
    analysis->program = NULL;
}

const MlirProgram *mlir_program(Document *document) {
    Analysis *analysis = document->data;
    if (analysis->program && analysis->is_edited &&
        (document->text.size < PATCHED_SIZE ||
         !program_patch(analysis->program, document->text, analysis->edit)))
        forget_program(analysis);
    analysis->is_edited = false;
    if (!analysis->program)
        analysis->program = program_read(document->text, &analysis->tree, NULL);
    return analysis->program;
}

MlirDecisions mlir_decisions(Request *request) {
    Analysis *analysis = request->document->data;
    if (!analysis->is_decided)
        analysis->decisions = mlir_decide(&analysis->decision_arena,
                                          mlir_program(request->document), request->settings);
    analysis->is_decided = true;
    return analysis->decisions;
}

const Documents *mlir_open_documents(const Request *request) {
    return &((State *)request->state)->documents;
}

void mlir_tell(const Request *request, Severity severity, const char *message) {
    Host *host = ((State *)request->state)->host;
    if (host)
        host->tell(host, severity, message);
}

static void *create(Host *host, __attribute__((unused)) const Settings *settings) {
    State *state = memory_allocate(sizeof *state);
    state->host = host;
    return state;
}

static void configure(void *state, __attribute__((unused)) const Settings *settings) {
    const Documents *documents = &((State *)state)->documents;
    for (uint32_t i = 0; i < documents->count; i++)
        forget_verdicts(documents->items[i]->data);
}

static void open_document(void *state, Document *document) {
    Documents *documents = &((State *)state)->documents;
    document->data = memory_allocate(sizeof(Analysis));
    array_push(documents, document);
}

static TSPoint point_of(Position position) {
    return (TSPoint){position.line, position.column};
}

static void change_document(__attribute__((unused)) void *state, Document *document,
                            const Change *change) {
    Analysis *analysis = document->data;
    forget_verdicts(analysis);
    Edit made = {change->start, change->old_end, change->new_end};
    analysis->edit = analysis->is_edited ? edit_combine(analysis->edit, made) : made;
    analysis->is_edited = true;
    TSInputEdit edit = {change->start,
                        change->old_end,
                        change->new_end,
                        point_of(change->start_point),
                        point_of(change->old_end_point),
                        point_of(change->new_end_point)};
    if (analysis->tree)
        ts_tree_edit(analysis->tree, &edit);
}

static void close_document(void *state, Document *document) {
    Documents *documents = &((State *)state)->documents;
    uint32_t count = 0;
    for (uint32_t i = 0; i < documents->count; i++)
        if (documents->items[i] != document)
            documents->items[count++] = documents->items[i];
    documents->count = count;
    Analysis *analysis = document->data;
    forget_program(analysis);
    ts_tree_delete(analysis->tree);
    free(analysis);
    document->data = NULL;
}

static void destroy(void *state) {
    Documents *documents = &((State *)state)->documents;
    while (documents->count > 0)
        close_document(state, array_last(documents));
    array_free(documents);
    free(state);
}

static const Provider *const providers[] = {
    &mlir_hover_provider,
    &mlir_decision_provider,
    &mlir_navigation_provider,
    &mlir_rename_provider,
    &mlir_outline_provider,
    &mlir_semantic_provider,
    &mlir_completion_provider,
    &mlir_action_provider,
    &mlir_fold_provider,
    &mlir_dump_provider,
    NULL,
};

const Language mlir_language = {
    .id = "mlir",
    .extension = ".mlir",
    .completion_triggers = MLIR_SIGNS,
    .providers = providers,
    .create = create,
    .destroy = destroy,
    .configure = configure,
    .open = open_document,
    .change = change_document,
    .close = close_document,
    .trace = mlir_trace,
    .tokens = mlir_tokens,
    .run_batch = mlir_run_batch,
};
