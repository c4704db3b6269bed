#include "go/session/state.h"

#include "base/os/heap.h"
#include "go/session/compiler_jobs.h"

enum {
    COPY_SLACK = 48 << 20, // bytes that background work may hold beyond what it needs
    RELEASED_AT_ONCE = 8 << 20
};

void go_state_attend(GoState *state, Request *request) {
    state->request = request;
    Session *const sessions[] = {state->session, state->saved, state->draft, state->trial};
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

Session *go_draft_session(Request *request) {
    GoState *state = request->state;
    if (!state->draft)
        state->draft = new_copy(state);
    session_copy_buffers(state->draft, go_session(request));
    return state->draft;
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

static size_t memory_in_use(const GoState *state) {
    return session_size(state->session) + (state->saved ? session_size(state->saved) : 0) +
           (state->draft ? session_size(state->draft) : 0);
}

static void note_memory(GoState *state) {
    size_t in_use = memory_in_use(state);
    state->most_memory = in_use > state->most_memory ? in_use : state->most_memory;
}

void go_state_drop_copies(GoState *state) {
    note_memory(state);
    drop_copy(&state->saved);
    drop_copy(&state->draft);
    drop_copy(&state->trial);
    state->disk_changes++;
}

static void trim_copies_now(GoState *state) {
    note_memory(state);
    if (state->saved)
        session_trim_now(state->saved);
    if (state->draft)
        session_trim_now(state->draft);
    state->needed_memory = memory_in_use(state);
}

void go_state_trim_copies(GoState *state) {
    size_t in_use = memory_in_use(state);
    if (in_use > state->needed_memory + COPY_SLACK)
        trim_copies_now(state);
    else if (in_use < state->needed_memory)
        state->needed_memory = in_use;
}

static bool has_ripples(const GoState *state) {
    for (uint32_t i = 0; i < state->documents.count; i++)
        if (state->documents.items[i]->ripples)
            return true;
    return false;
}

void go_state_trim(GoState *state) {
    note_memory(state);
    if (state->documents.count == 0)
        session_trim_now(state->session);
    session_trim(go_state_session(state));
    if (state->trial)
        session_trim(state->trial);
    // A draft that has read little is kept for the next key.
    if (state->draft && !has_ripples(state) &&
        session_text_size(state->draft) > session_text_size(state->session)) {
        drop_copy(&state->draft);
        trim_copies_now(state);
    }
    go_state_trim_copies(state);
    if (memory_in_use(state) + RELEASED_AT_ONCE < state->most_memory) {
        heap_release();
        state->most_memory = 0;
    }
}

bool go_state_follow_disk(GoState *state, Name path) {
    Session *const sessions[] = {go_state_session(state), state->saved, state->draft};
    bool has_changed = path != NULL;
    for (size_t i = 0; i < COUNT_OF(sessions); i++) {
        if (sessions[i] && path)
            session_path_changed(sessions[i], path);
        else if (sessions[i])
            has_changed |= session_refresh(sessions[i]);
    }
    state->disk_changes += has_changed;
    return has_changed;
}

LoadOptions go_load_options(const Settings *settings) {
    return (LoadOptions){
        .goroot = settings->goroot,
        .os = settings->goos,
        .arch = settings->goarch,
        .tags = settings->tags,
        .pgo = settings->pgo,
        .is_untrusted = settings->untrusted,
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
