// The context of one question to a language, and the language's way back to the server.
// Only `wake` may be called from another thread.
#pragma once

#include "base/lines.h"
#include "base/name.h"
#include "ide/diagnostic.h"
#include "ide/settings.h"

// An open file. The server owns it; its address holds until it is closed.
typedef struct Document {
    Name path;     // absolute and clean, with links as the editor spells them
    bool untitled; // on no disk: its path is its URI, such as "untitled:1"
    int version;
    Text text; // terminated; as the editor has it, and valid only until the next change
    Lines lines;
    void *data; // the language's own
} Document;

// One edit of a document, in the terms that tree-sitter takes. Columns count bytes.
typedef struct Change {
    uint32_t start;
    uint32_t old_end;
    uint32_t new_end;
    Position start_point;
    Position old_end_point;
    Position new_end_point;
} Change;

typedef struct Host {
    // Makes the server call Language.poll soon.
    void (*wake)(struct Host *host);
    // Shows a message to the user. A hint goes to the log instead.
    void (*tell)(struct Host *host, Severity severity, const char *message);
    // Tells the client that other profiles are loaded.
    void (*announce_profiles)(struct Host *host);
    // Tells the client that the last listing is outdated.
    void (*announce_listing)(struct Host *host);
} Host;

typedef struct Request {
    Arena *arena;             // for the results; freed once they are sent
    void *state;              // what Language.create returned
    Document *document;       // NULL for workspace symbols and idle work
    const Settings *settings; // never NULL
    const char *failure;      // see request_fail
    bool may_defer;           // see request_defer
    bool has_deferred;
    // The server's side of the functions below. Each may be NULL.
    bool (*should_stop)(struct Request *request);
    void (*on_progress)(struct Request *request, const char *title, size_t done, size_t total);
    const char *(*argument)(struct Request *request, const char *name);
    void *owner;
} Request;

// True from the moment that the work should end: it was cancelled, or something more urgent waits.
// Return at once then. The results are dropped, and may be wrong, so keep none of them. The server
// asks again later if the answer is still wanted. Cheap enough to ask between functions.
bool request_stopped(Request *request);
// For the costly part of diagnostics or of a hover. If this returns true, leave that part out for
// now: the server sends what there is, and asks again as background work, where it returns false.
bool request_defer(Request *request);
// Reports how far long work has come. Call it freely: quick work shows nothing.
void request_progress(Request *request, const char *title, size_t done, size_t total);
// A further member of a command's argument, a string or a number, as text; NULL if it is absent.
const char *request_argument(Request *request, const char *name);
// Refuses the request with a message for the user, such as why a rename would collide.
PRINTF_LIKE(2) void request_fail(Request *request, const char *format, ...);
