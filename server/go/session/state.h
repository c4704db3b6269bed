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
    bool is_behind;            // the session has not seen its latest text
    bool wants_answer;         // belongs to compiler_jobs.c
    Map functions;             // belongs to decision_memory.c
    struct Ripple *ripples;    // belongs to features/ripple
    struct Baseline *baseline; // likewise
} GoDocument;

typedef struct GoState {
    Host *host;
    Settings settings;
    Request *request; // the one being worked on, or NULL
    Session *session; // read it through go_session
    Array(GoDocument *) documents;
    Array(Name) folders;
    Session *saved;                  // NULL until go_saved_session
    Session *draft;                  // NULL until go_draft_session
    Session *trial;                  // NULL until go_trial_session
    struct LoadedProfiles *profiles; // belongs to features/profile
    struct CompilerJobs *jobs;       // belongs to compiler_jobs.c
    struct WordIndex *words;         // belongs to go/search
    struct Survey *survey;           // belongs to features/survey.c
    struct VetMemory *vet;           // belongs to go/vet
    uint64_t disk_changes;           // grows with each change but those of buffers
    size_t needed_memory;            // what was in use after the copies were last trimmed
    size_t most_memory;              // since memory was last returned to the system

    struct AssemblyJobs *assemblies; // belongs to assembly_jobs.c
    struct ShownListing *listing;    // this and the next belong to features/machine
    struct LoadedBinary *binary;
} GoState;

// As session_attend, for each session.
void go_state_attend(GoState *state, Request *request);
// The session, with every edit applied.
Session *go_state_session(GoState *state);
Session *go_session(Request *request);
// The request's document within its package. Its text is the document's, byte for byte.
// NULL if the session cannot place it.
GoFile *go_request_file(Request *request);

// The workspace as it is on disk, without any unsaved edit. Ripple puts its baselines in it.
Session *go_saved_session(Request *request);
// A copy with every edit, for background work that reads far and wide. What it reads is no burden
// on the editor's own session, and is freed sooner.
Session *go_draft_session(Request *request);
// The session in which go/refactor/trial.h tries edits.
Session *go_trial_session(Request *request);
// Frees those three, for a change that they would miss. They are made again on demand.
void go_state_drop_copies(GoState *state);
// Trims the saved and the draft session, if memory has grown much since the last time.
void go_state_trim_copies(GoState *state);
// Gives back what is not needed. Only for the time between requests.
void go_state_trim(GoState *state);
// Takes up a change on disk at `path`; with NULL, looks for any. Returns whether there was one.
bool go_state_follow_disk(GoState *state, Name path);

LoadOptions go_load_options(const Settings *settings);
// A new session for the command line.
Session *go_open_session(const Settings *settings, Replacements overlay);
