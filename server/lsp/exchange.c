#include "lsp/exchange.h"

#include <string.h>

#include "base/os/clock.h"
#include "lsp/view.h"

enum {
    // A request that ends sooner is answered even though an edit follows it.
    QUICK_WORK = 100 // milliseconds
};

static bool has_work_waiting(const Connection *connection) {
    const Message *message = connection->first;
    while (message && connection_is_answer(message, "window/workDoneProgress/create"))
        message = message->next;
    return message || connection->channel.input_ended;
}

static bool is_outdone(const Exchange *exchange) {
    const Connection *connection = &exchange->server->connection;
    if (exchange->yielding == YIELD_TO_ANYTHING)
        return has_work_waiting(connection);
    if (exchange->yielding == YIELD_NEVER)
        return false;
    bool is_long = exchange->listen_time - exchange->start_time > QUICK_WORK;
    return connection->current->cancelled || progress_is_cancelled(exchange) ||
           (exchange->yielding == YIELD_TO_EDITS && is_long && connection->edits_waiting > 0);
}

static bool should_stop(Request *request) {
    Exchange *exchange = request->owner;
    Connection *connection = &exchange->server->connection;
    int64_t now = clock_milliseconds();
    if (!exchange->is_stopped && now != exchange->listen_time) {
        exchange->listen_time = now;
        connection_receive(connection, 0);
        exchange->is_stopped = connection->channel.broken || is_outdone(exchange);
    }
    return exchange->is_stopped;
}

void exchange_begin(Exchange *exchange, Server *server, Yielding yielding) {
    int64_t now = clock_milliseconds();
    *exchange = (Exchange){
        .server = server,
        .client = &server->client,
        .request = {.arena = &exchange->arena,
                    .settings = &server->settings,
                    .should_stop = should_stop,
                    .on_progress = progress_report,
                    .owner = exchange},
        .views.arena = &exchange->arena,
        .yielding = yielding,
        .start_time = now,
        .listen_time = now,
    };
}

void exchange_end(Exchange *exchange) {
    progress_end(exchange);
    views_free(exchange);
    buffer_free(&exchange->json.buffer);
    arena_free(&exchange->arena);
}

bool provider_serves(const Provider *provider, size_t feature, const Settings *settings) {
    void (*function)(void) = NULL;
    memcpy(&function, (const char *)provider + feature, sizeof function);
    return function && !(provider->everyday && settings->companion);
}

void exchange_use(Exchange *exchange, Service *service, size_t feature) {
    exchange->providers.count = 0;
    const Provider *const *provider = service->language->providers;
    for (; provider && *provider; provider++)
        if (provider_serves(*provider, feature, exchange->request.settings))
            arena_push(&exchange->arena, &exchange->providers, *provider);
    if (exchange->providers.count > 0)
        exchange->request.state = server_state(exchange->server, service);
}

void exchange_use_document(Exchange *exchange, OpenDocument *open, size_t feature) {
    exchange->open = open;
    exchange->request.document = &open->document;
    exchange->span = (Span){0, (uint32_t)open->document.text.size};
    if (open->is_analysed)
        exchange_use(exchange, open->service, feature);
}

void exchange_reject(Exchange *exchange, const char *message) {
    exchange->fault = ERROR_INVALID_PARAMS;
    exchange->request.failure = message;
}
