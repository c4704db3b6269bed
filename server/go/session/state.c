#include "go/session/state.h"

#include "go/session/compiler_jobs.h"

void go_state_attend(GoState *state, Request *request) {
    state->request = request;
    Session *const sessions[] = {state->session, state->saved, state->trial};
    for (size_t i = 0; i < COUNT_OF(sessions); i++)
        if (sessions[i])
            session_attend(sessions[i], request);
}

Session *go_state_session(GoState *state) {
    for (uint32_t i = 0; i < state->documents.count; i++) {
        GoDocument *open = state->documents.items[i];
        if (open->is_behind) {
            session_set_text(state->session, open->document->path, open->document->text);
            open->is_behind = false;
        }
    }
    compiler_jobs_attach(state);
    return state->session;
}

Session *go_session(Request *request) {
    return go_state_session(request->state);
}

GoFile *go_request_file(Request *request) {
    return session_file(go_session(request), request->document->path);
}

static Session *new_copy(const GoState *state) {
    Session *copy = session_create(session_options(state->session));
    for (uint32_t i = 0; i < state->folders.count; i++)
        session_add_folder(copy, state->folders.items[i]);
    session_attend(copy, state->request);
    return copy;
}

Session *go_saved_session(Request *request) {
    GoState *state = request->state;
    if (!state->saved)
        state->saved = new_copy(state);
    return state->saved;
}

Session *go_trial_session(Request *request) {
    GoState *state = request->state;
    if (!state->trial)
        state->trial = new_copy(state);
    return state->trial;
}

static void drop_copy(Session **copy) {
    if (*copy) {
        session_free(*copy);
        *copy = NULL;
    }
}

void go_state_drop_copies(GoState *state) {
    drop_copy(&state->saved);
    drop_copy(&state->trial);
}

LoadOptions go_load_options(const Settings *settings) {
    return (LoadOptions){
        .goroot = settings->goroot,
        .os = settings->goos,
        .arch = settings->goarch,
        .tags = settings->tags,
        .pgo = settings->pgo,
    };
}

Session *go_open_session(const Settings *settings, Replacements overlay) {
    LoadOptions options = go_load_options(settings);
    Session *session = session_create(&options);
    for (uint32_t i = 0; i < overlay.count; i++) {
        const Replacement *replacement = &overlay.items[i];
        if (replacement->deleted)
            session_delete_file(session, name_of(replacement->path));
        else
            session_set_text(session, name_of(replacement->path), replacement->text);
    }
    return session;
}
