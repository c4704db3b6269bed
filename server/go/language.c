#include "go/language.h"

#include "go/batch/batch.h"
#include "go/features/inlining/decision_memory.h"
#include "go/features/machine/machine.h"
#include "go/features/profile/loaded.h"
#include "go/features/providers.h"
#include "go/features/ripple/baseline.h"
#include "go/features/ripple/ripple.h"
#include "go/features/survey.h"
#include "go/search/word_index.h"
#include "go/session/compiler_jobs.h"
#include "go/session/state.h"
#include "go/syntax/trace.h"
#include "go/vet/vet.h"

static void check_analyzers(Host *host, const Settings *settings) {
    Text unknown = vet_unknown_name(settings->vet_off);
    if (unknown.size > 0) {
        Buffer message = {0};
        buffer_printf(&message, "vetOff: no analyzer is called \"%.*s\"", TEXT_FORMAT(unknown));
        host->tell(host, SEVERITY_WARNING, message.data);
        buffer_free(&message);
    }
}

static void *create(Host *host, const Settings *settings) {
    GoState *state = memory_allocate(sizeof *state);
    LoadOptions options = go_load_options(settings);
    state->host = host;
    state->words = word_index_create();
    state->vet = vet_memory_create();
    check_analyzers(host, settings);
    state->settings = *settings;
    state->session = session_create(&options);
    return state;
}

static void free_document(GoState *state, GoDocument *open) {
    baseline_close(state, open);
    memory_forget_document(open);
    ripples_forget_document(open);
    open->document->data = NULL;
    free(open);
}

static void destroy(void *context) {
    GoState *state = context;
    compiler_jobs_free(state);
    machine_free(state);
    for (uint32_t i = 0; i < state->documents.count; i++)
        free_document(state, state->documents.items[i]);
    loaded_free(state);
    array_free(&state->documents);
    array_free(&state->folders);
    go_state_drop_copies(state);
    session_free(state->session);
    word_index_free(state->words);
    survey_free(state->survey);
    vet_memory_free(state->vet);
    free(state);
}

static bool load_alike(const Settings *left, const Settings *right) {
    return left->goroot == right->goroot && left->goos == right->goos &&
           left->goarch == right->goarch && left->tags == right->tags && left->pgo == right->pgo;
}

static void configure(void *context, const Settings *settings) {
    GoState *state = context;
    if (state->settings.engine != settings->engine || settings->untrusted)
        compiler_jobs_free(state);
    if (state->settings.vet_off != settings->vet_off)
        check_analyzers(state->host, settings);
    if (!load_alike(&state->settings, settings)) {
        LoadOptions options = go_load_options(settings);
        session_configure(state->session, &options);
        go_state_drop_copies(state);
    }
    state->settings = *settings;
}

static void set_folders(void *context, const Name *folders, size_t count) {
    GoState *state = context;
    go_state_drop_copies(state);
    while (state->folders.count > 0)
        session_remove_folder(state->session, array_pop(&state->folders));
    for (size_t i = 0; i < count; i++) {
        session_add_folder(state->session, folders[i]);
        array_push(&state->folders, folders[i]);
    }
}

static void open_document(void *context, Document *document) {
    GoState *state = context;
    GoDocument *open = memory_allocate(sizeof *open);
    open->document = document;
    open->is_behind = true;
    document->data = open;
    baseline_open(open);
    array_push(&state->documents, open);
}

static void change_document(void *context, Document *document, const Change *change) {
    (void)change;
    GoDocument *open = document->data;
    open->is_behind = true;
    baseline_note_edit(context, open);
}

static void close_document(void *context, Document *document) {
    GoState *state = context;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->documents.count; i++)
        if (state->documents.items[i] != document->data)
            state->documents.items[kept++] = state->documents.items[i];
    state->documents.count = kept;
    free_document(state, document->data);
    session_clear_text(state->session, document->path);
    survey_renew(state->survey, document->path);
    if (state->documents.count == 0)
        go_state_drop_copies(state);
}

static void file_changed(void *context, Name path) {
    baselines_note_save(context, path);
    go_state_follow_disk(context, path);
}

static void attend(void *context, Request *request) {
    go_state_attend(context, request);
}

static bool poll_changes(void *context) {
    bool has_changed = go_state_follow_disk(context, NULL);
    has_changed |= machine_poll(context);
    return compiler_jobs_poll(context) || has_changed || loaded_is_outdated(context);
}

static bool check_disk(void *context) {
    session_expire_refresh(go_state_session(context));
    return go_state_follow_disk(context, NULL);
}

// Completion offers the packages that are not imported yet, and finding them takes a while.
static void prepare(Request *request) {
    const GoFile *file = request->settings->companion ? NULL : go_request_file(request);
    Packages packages = {0};
    if (file) {
        workspace_packages(file->package->workspace, &packages);
        workspace_library(file->package->workspace, &packages);
    }
    array_free(&packages);
}

static bool idle(Request *request) {
    GoState *state = request->state;
    bool has_new_profiles = loaded_update(request);
    go_state_trim(state);
    bool has_new_code = machine_poll(state);
    if (compiler_jobs_poll(state) || has_new_profiles || has_new_code)
        return true;
    if (!state->settings.companion && state->documents.count > 0)
        word_index_fill(state->words, go_session(request), request);
    return false;
}

static const char *const watched_files[] = {"**/*.go", "**/go.mod", "**/go.work",
                                            "**/vendor/modules.txt", NULL};

const Language go_language = {
    .id = "go",
    .extension = ".go",
    .completion_triggers = ".",
    .watched_files = watched_files,
    .providers = go_providers,
    .create = create,
    .destroy = destroy,
    .configure = configure,
    .set_folders = set_folders,
    .open = open_document,
    .change = change_document,
    .close = close_document,
    .file_changed = file_changed,
    .attend = attend,
    .poll = poll_changes,
    .check_disk = check_disk,
    .prepare = prepare,
    .idle = idle,
    .survey = survey_step,
    .run_batch = go_run_batch,
    .trace = go_trace,
    .tokens = go_tokens,
};
