// The table of the requests that languages answer.
#pragma once

#include "lsp/exchange.h"

// What a request is about.
typedef enum Subject {
    ABOUT_WORKSPACE,
    ABOUT_DOCUMENT,
    ABOUT_POSITION,
    ABOUT_RANGE,
    ABOUT_CALL_ITEM,
    ABOUT_ACTION,  // the document and range in its `data`
    ABOUT_ARGUMENT // a command's first: a URI and, if it likes, a range
} Subject;

typedef struct Method {
    const char *name;
    void (*handle)(Exchange *exchange);
    size_t feature;
    Subject subject;
    Rank rank;
    bool outlasts_edits;      // an interactive request that is answered however long an edit waits
    const char *when_unknown; // the result for a document that is neither open nor on disk
    // Its member of ServerCapabilities: written by `advertise`, or else `options`, or else true.
    const char *capability;
    const char *options;
    void (*advertise)(const Server *server, Json *json);
} Method;

// NULL if there is none.
const Method *methods_find(const char *name);
bool methods_have_feature(const Server *server, size_t feature);
// The result of `initialize`.
void methods_write_offer(const Server *server, Json *json);
