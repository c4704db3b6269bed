// What the Go features share while the server runs: `request->state` is a GoState.
//
// Edits are only noted as they arrive. The functions below hand them to the session first, so a
// feature that starts with one of them sees the current buffers. Call no other feature's provider,
// and keep no GoFile, GoDecl or type from one request to the next.
#pragma once

#include "base/map.h"
#include "go/session/session.h"
#include "ide/batch.h"
#include "ide/request.h"

// `Document.data` of an open Go file.
typedef struct GoDocument {
    Document *document;
    bool is_behind; // the session has not seen its latest text
    Map functions;  // belongs to decision_memory.c
} GoDocument;

typedef struct GoState {
    Host *host;
    Settings settings;
    Request *request; // the one being worked on, or NULL
    Session *session; // read it through go_session
    Array(GoDocument *) documents;
    Array(Name) folders;
    Session *saved;            // NULL until go_saved_session
    Session *trial;            // NULL until go_trial_session
    struct CompilerJobs *jobs; // belongs to compiler_jobs.c
} GoState;

// As session_attend, for each session.
void go_state_attend(GoState *state, Request *request);
// The session, with every edit applied.
Session *go_state_session(GoState *state);
Session *go_session(Request *request);
// The request's document within its package. Its text is the document's, byte for byte.
// NULL if the session cannot place it.
GoFile *go_request_file(Request *request);

// The workspace as it is on disk, without any unsaved edit.
Session *go_saved_session(Request *request);
// The session in which go/refactor/trial.h tries edits.
Session *go_trial_session(Request *request);
// Frees those two, for a change that they would miss. They are made again on demand.
void go_state_drop_copies(GoState *state);

LoadOptions go_load_options(const Settings *settings);
// A new session for the command line.
Session *go_open_session(const Settings *settings, Replacements overlay);
