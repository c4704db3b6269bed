// Keeps each open document's tree, and reads its program when a feature first asks.

#include "mlir/language.h"

#include "mlir/features/features.h"
#include "mlir/features/tools.h"
#include "mlir/parse.h"
#include "mlir/patch.h"
#include "mlir/tablegen/librarian.h"

enum {
    PATCHED_SIZE = 16 << 10 // a smaller file is read anew in a few milliseconds
};

typedef struct State {
    Descriptions descriptions; // those of the latest catalog
    Host *host;
    Tools *tools;
    Documents documents;
    Librarian *librarian;
    bool has_new_catalog; // that the server has not heard of
} State;

typedef struct Analysis {
    const Descriptions *descriptions;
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
        analysis->program = program_read(document->text, &analysis->tree, analysis->descriptions);
    return analysis->program;
}

MlirDecisions mlir_decisions(Request *request) {
    Analysis *analysis = request->document->data;
    if (analysis->is_decided)
        return analysis->decisions;
    analysis->decisions =
        mlir_decide(&analysis->decision_arena, mlir_program(request->document), request->settings);
    const ToolQuery *answer = tools_inlining_answer(request);
    if (answer)
        tool_amend_decisions(&analysis->decision_arena, answer, analysis->decisions);
    analysis->is_decided = true;
    return analysis->decisions;
}

const Documents *mlir_open_documents(const Request *request) {
    return &((State *)request->state)->documents;
}

Tools *mlir_tools(const Request *request) {
    return ((State *)request->state)->tools;
}

void mlir_tell(const Request *request, Severity severity, const char *message) {
    Host *host = ((State *)request->state)->host;
    if (host)
        host->tell(host, severity, message);
}

const Catalog *mlir_catalog(const Request *request) {
    return librarian_catalog(((State *)request->state)->librarian);
}

static Traits describe(const Descriptions *descriptions, Name operation) {
    const Catalog *catalog = librarian_catalog(((const State *)descriptions)->librarian);
    return catalog ? catalog->descriptions.traits(&catalog->descriptions, operation) : 0;
}

static void take_catalog(State *state) {
    if (!librarian_poll(state->librarian))
        return;
    state->has_new_catalog = true;
    for (uint32_t i = 0; i < state->documents.count; i++) {
        Analysis *analysis = state->documents.items[i]->data;
        if (analysis->program && program_is_misdescribed(analysis->program))
            forget_program(analysis);
    }
}

const Catalog *mlir_await_catalog(Request *request) {
    State *state = request->state;
    if (librarian_wait(state->librarian, request))
        take_catalog(state);
    return mlir_catalog(request);
}

static void forget_all_verdicts(const State *state) {
    for (uint32_t i = 0; i < state->documents.count; i++)
        forget_verdicts(state->documents.items[i]->data);
}

static bool poll(void *context) {
    State *state = context;
    take_catalog(state);
    bool has_answer = tools_poll(state->tools);
    if (has_answer)
        forget_all_verdicts(state);
    bool has_news = state->has_new_catalog || has_answer;
    state->has_new_catalog = false;
    return has_news;
}

static void set_folders(void *state, const Name *folders, size_t count) {
    librarian_set_folders(((State *)state)->librarian, folders, count);
    tools_set_folders(((State *)state)->tools, folders, count);
}

static void file_changed(void *state, Name path) {
    librarian_file_changed(((State *)state)->librarian, path);
}

static void *create(Host *host, const Settings *settings) {
    State *state = memory_allocate(sizeof *state);
    state->descriptions.traits = describe;
    state->host = host;
    state->librarian = librarian_create(host);
    librarian_set_paths(state->librarian, settings->tablegen_paths);
    state->tools = tools_create(host, settings);
    return state;
}

static void configure(void *state, const Settings *settings) {
    librarian_set_paths(((State *)state)->librarian, settings->tablegen_paths);
    tools_configure(((State *)state)->tools, settings);
    forget_all_verdicts(state);
}

static void open_document(void *state, Document *document) {
    Documents *documents = &((State *)state)->documents;
    Analysis *analysis = document->data = memory_allocate(sizeof *analysis);
    analysis->descriptions = &((State *)state)->descriptions;
    array_push(documents, document);
    tools_open(((State *)state)->tools, document);
}

static TSPoint point_of(Position position) {
    return (TSPoint){position.line, position.column};
}

static void change_document(void *state, Document *document, const Change *change) {
    tools_change(((State *)state)->tools, document, change);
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
    tools_close(((State *)state)->tools, document);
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
    tools_destroy(((State *)state)->tools);
    array_free(documents);
    librarian_destroy(((State *)state)->librarian);
    free(state);
}

static const Provider *const providers[] = {
    &mlir_check_variable_provider,
    &mlir_hover_provider,
    &mlir_decision_provider,
    &mlir_definition_provider,
    &mlir_navigation_provider,
    &mlir_rename_provider,
    &mlir_outline_provider,
    &mlir_semantic_provider,
    &mlir_completion_provider,
    &mlir_action_provider,
    &mlir_fold_provider,
    &mlir_dump_provider,
    &mlir_explain_provider,
    &mlir_tool_provider,
    &mlir_run_provider,
    &mlir_check_writing_provider,
    NULL,
};

const Language mlir_language = {
    .id = "mlir",
    .extension = ".mlir",
    .completion_triggers = MLIR_SIGNS ".[",
    .watched_files = (const char *const[]){"**/*.td", NULL},
    .providers = providers,
    .size_limit = MLIR_SIZE_LIMIT,
    .create = create,
    .destroy = destroy,
    .configure = configure,
    .set_folders = set_folders,
    .file_changed = file_changed,
    .poll = poll,
    .open = open_document,
    .change = change_document,
    .close = close_document,
    .trace = mlir_trace,
    .tokens = mlir_tokens,
    .run_batch = mlir_run_batch,
};
