// One request being answered, or one piece of background work: what was asked, the result so far,
// and whether to go on.
#pragma once

#include "base/map.h"
#include "lsp/server.h"

typedef enum ProgressState {
    PROGRESS_UNASKED,
    PROGRESS_ASKED,
    PROGRESS_SHOWN
} ProgressState;

typedef struct Exchange {
    Server *server;
    const Client *client;
    Arena arena;
    Request request;

    const cJSON *params;
    OpenDocument *open;
    Span span; // the range asked about; empty at a position; else the whole document
    Array(const Provider *) providers; // those that have the feature and are not silenced

    Json json;       // the result; null if left empty
    ErrorCode fault; // with request.failure
    Map views;       // a path to its FileView

    Rank rank;
    bool yields_to_edits; // although it is interactive, if it has run for a while
    bool is_stopped;
    int64_t start_time;
    int64_t listen_time; // in microseconds
    ProgressState progress;
    const char *progress_token; // as JSON
    int64_t progress_time;
} Exchange;

// Which function of a Provider a request needs.
#define FEATURE(member) offsetof(Provider, member)

void exchange_begin(Exchange *exchange, Server *server, Rank rank);
void exchange_end(Exchange *exchange);
// Turns the exchange to a language.
void exchange_attend(Exchange *exchange, Service *service);
// The same if it has a feature, and gathers the providers of that.
void exchange_use(Exchange *exchange, Service *service, size_t feature);
void exchange_use_document(Exchange *exchange, OpenDocument *open, size_t feature);
// For a request whose edits may reach closed files, which they would garble if those had changed.
void exchange_check_disk(Exchange *exchange);
void exchange_reject(Exchange *exchange, const char *message);

bool provider_serves(const Provider *provider, size_t feature, const Settings *settings);

// Calls `member` of each provider, with the request and the further arguments.
#define ASK_PROVIDERS(exchange, member, ...)                                                       \
    for (uint32_t asked = 0; asked < (exchange)->providers.count; asked++)                         \
    (exchange)->providers.items[asked]->member(&(exchange)->request, __VA_ARGS__)

// progress.c
void progress_report(Request *request, const char *title, size_t done, size_t total);
bool progress_is_cancelled(const Exchange *exchange);
void progress_end(Exchange *exchange);
