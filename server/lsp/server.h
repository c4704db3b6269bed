// The state of the server, shared by the files of this folder.
#pragma once

#include "base/map.h"
#include "ide/language.h"
#include "lsp/client.h"
#include "lsp/connection.h"

typedef struct Service {
    const Language *language;
    bool is_started; // `state` has been created
    void *state;
    bool has_idle_work;
    int64_t survey_time; // when Language.survey is next due; 0 for never
    Map surveyed;        // the URI of each closed file that has diagnostics, by its path
} Service;

typedef struct OpenDocument {
    Document document;
    Name uri;     // as the client spells it
    Name spelled; // the path in `uri`, which `document` may spell otherwise
    Name real_path;
    Service *service;
    Buffer contents;
    bool is_borrowed; // read from the disk for one request
    bool is_analysed; // the language has it open; false over the size limit

    bool was_edited;    // its diagnostics must be published
    bool may_be_stale;  // they must be if they differ
    bool is_incomplete; // a part of them was deferred
    bool has_news;      // the client has yet to pull `published`, which is complete and current
    Buffer published;   // the array of them, as it last was

    bool is_prepared; // see Language.prepare
    bool has_deferred_hover;
    uint32_t hover_offset;
} OpenDocument;

typedef struct Folder {
    Name path;
    Name real_path;
} Folder;

typedef enum Phase {
    PHASE_UNINITIALIZED,
    PHASE_SERVING,
    PHASE_SHUT_DOWN
} Phase;

typedef struct Server {
    Host host; // first, so that it leads back here
    Connection connection;
    Client client;
    Phase phase;
    bool has_exited;

    Settings initial_settings; // the workspace's configuration is laid over these
    Settings settings;
    const Language *const *languages;
    Array(Service) services; // one for each language
    Array(Folder) folders;
    Array(OpenDocument *) documents;

    int64_t poll_time;
    int64_t refresh_time; // when to ask the client to ask again; 0 for never
    int64_t quiet_time;   // when background work may begin; 0 for now
    uint32_t progress_count;
} Server;

// server.c

// The language's state, created on first use.
void *server_state(Server *server, Service *service);
// Asks each language whether its answers have changed.
void server_poll(Server *server);
// Notes that any answer of the language may have changed, for a cause that the client cannot see.
void server_invalidate(Server *server, Service *service);
// The same after an edit, which the client follows by itself in that document.
void server_note_edit(Server *server, OpenDocument *edited);
// Whether a refresh is due, or a language has results to collect.
bool server_is_due(const Server *server);
PRINTF_LIKE(3) void server_tell(Server *server, Severity severity, const char *format, ...);

// documents.c

// By the path in its URI.
OpenDocument *documents_find(const Server *server, Name path);
// The path that stands for a URI: that of a file, or else the URI itself.
Name documents_path_of(const char *uri);
// Spells a path as the folders and documents that are open do, where links give it several
// spellings, so that the languages see one file and one package.
Name documents_respell(const Server *server, Name path);
// Opens a file from the disk, unknown to the client. NULL if it cannot be read or has no language.
OpenDocument *documents_borrow(Server *server, const char *uri);
void documents_remove(Server *server, OpenDocument *open);
void on_did_open(Server *server, const cJSON *params);
void on_did_change(Server *server, const cJSON *params);
void on_did_save(Server *server, const cJSON *params);
void on_did_close(Server *server, const cJSON *params);

// workspace.c

void workspace_initialize(Server *server, const cJSON *params);
void workspace_give_folders(const Server *server, const Service *service);
void workspace_configure(Server *server, const cJSON *section);
void on_initialized(Server *server, const cJSON *params);
void on_did_change_configuration(Server *server, const cJSON *params);
void on_did_change_folders(Server *server, const cJSON *params);
void on_did_change_watched_files(Server *server, const cJSON *params);

// diagnostics.c

// Brings the client's diagnostics of a document up to date: as background work all of them, and
// else those that are ready. If it has to stop, the document stays marked.
void diagnostics_update(Server *server, OpenDocument *open, Rank rank);
void diagnostics_clear(Server *server, const OpenDocument *open);
// Takes one step of Language.survey. Closed files' diagnostics are pushed to every client.
void diagnostics_survey(Server *server, Service *service);
// Withdraws those of a file that is being opened.
void diagnostics_take_over(Server *server, const OpenDocument *open);

// annotations.c

// Does the work that the last hover deferred, so that the next finds it done.
void hover_complete(Server *server, OpenDocument *open);
