#include "lsp/exchange.h"

#include <string.h>

#include "base/os/clock.h"
#include "lsp/schedule.h"
#include "lsp/view.h"

enum {
    // An interactive request that ends sooner is answered even though an edit follows it.
    QUICK_WORK = 100,     // milliseconds
    LISTEN_INTERVAL = 200 // microseconds
};

static bool is_outdone(const Exchange *exchange) {
    const Connection *connection = &exchange->server->connection;
    if (connection->current && (connection->current->cancelled || progress_is_cancelled(exchange)))
        return true;
    if (exchange->rank != RANK_INTERACTIVE)
        return schedule_preempts(exchange->server, exchange->rank);
    return exchange->yields_to_edits && connection->edits_waiting > 0 &&
           clock_milliseconds() - exchange->start_time > QUICK_WORK;
}

static bool should_stop(Request *request) {
    Exchange *exchange = request->owner;
    Connection *connection = &exchange->server->connection;
    if (!exchange->is_stopped && clock_microseconds() >= exchange->listen_time) {
        connection_receive(connection, 0);
        exchange->is_stopped = connection->channel.broken || is_outdone(exchange);
        exchange->listen_time = clock_microseconds() + LISTEN_INTERVAL;
    }
    return exchange->is_stopped;
}

void exchange_begin(Exchange *exchange, Server *server, Rank rank) {
    *exchange = (Exchange){
        .server = server,
        .client = &server->client,
        .request = {.arena = &exchange->arena,
                    .settings = &server->settings,
                    .should_stop = should_stop,
                    .on_progress = progress_report,
                    .owner = exchange},
        .views.arena = &exchange->arena,
        .rank = rank,
        .start_time = clock_milliseconds(),
        .listen_time = clock_microseconds() + LISTEN_INTERVAL,
    };
}

static void attend(const Service *service, Request *request) {
    if (service->is_started && service->language->attend)
        service->language->attend(service->state, request);
}

void exchange_attend(Exchange *exchange, Service *service) {
    exchange->request.state = server_state(exchange->server, service);
    attend(service, &exchange->request);
    service->has_idle_work = true;
}

void exchange_end(Exchange *exchange) {
    for (uint32_t i = 0; i < exchange->server->services.count; i++)
        attend(&exchange->server->services.items[i], NULL);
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
        exchange_attend(exchange, service);
}

void exchange_use_document(Exchange *exchange, OpenDocument *open, size_t feature) {
    exchange->open = open;
    exchange->request.document = &open->document;
    exchange->span = (Span){0, (uint32_t)open->document.text.size};
    if (open->is_analysed)
        exchange_use(exchange, open->service, feature);
}

void exchange_check_disk(Exchange *exchange) {
    Service *service = exchange->open->service;
    if (exchange->open->is_analysed && service->language->check_disk &&
        service->language->check_disk(server_state(exchange->server, service)))
        server_invalidate(exchange->server, service);
}

void exchange_reject(Exchange *exchange, const char *message) {
    exchange->fault = ERROR_INVALID_PARAMS;
    exchange->request.failure = message;
}
