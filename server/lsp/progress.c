// Work-done progress, shown only once work has proved long.
#include <string.h>

#include "base/os/clock.h"
#include "lsp/exchange.h"

enum {
    PROGRESS_DELAY = 250,   // milliseconds
    PROGRESS_INTERVAL = 100 // between reports
};

static const char create_method[] = "window/workDoneProgress/create";

static const char *print_token(Arena *arena, const cJSON *token) {
    char *printed = token ? cJSON_PrintUnformatted(token) : NULL;
    const char *copy = printed ? text_copy(arena, text_of(printed)) : NULL;
    cJSON_free(printed);
    return copy;
}

static void ask_for_token(Exchange *exchange) {
    Server *server = exchange->server;
    exchange->progress = PROGRESS_ASKED;
    exchange->progress_token =
        arena_printf(&exchange->arena, "\"inlens %u\"", ++server->progress_count);
    const char *params = arena_printf(&exchange->arena, "{\"token\":%s}", exchange->progress_token);
    connection_request(&server->connection, create_method, text_of(params));
}

// Whether the client has a token to show progress under, asking for one if need be.
static bool has_token(Exchange *exchange) {
    const cJSON *given = member(exchange->params, "workDoneToken");
    if (cJSON_IsString(given) || cJSON_IsNumber(given)) {
        exchange->progress_token = print_token(&exchange->arena, given);
        return true;
    }
    if (exchange->progress == PROGRESS_UNASKED && exchange->client->shows_progress)
        ask_for_token(exchange);
    const Message *message = exchange->server->connection.first;
    while (message && !connection_is_answer(message, create_method))
        message = message->next;
    return exchange->progress == PROGRESS_ASKED && message && !member(message->root, "error");
}

static Json open_value(const Exchange *exchange, const char *kind) {
    Json json = {0};
    json_open_object(&json, NULL);
    json_raw(&json, "token", exchange->progress_token);
    json_open_object(&json, "value");
    json_string(&json, "kind", kind);
    return json;
}

static void send_value(Exchange *exchange, Json *json) {
    json_close_object(json);
    json_close_object(json);
    connection_notify(&exchange->server->connection, "$/progress", buffer_text(&json->buffer));
    buffer_free(&json->buffer);
}

void progress_report(Request *request, const char *title, size_t done, size_t total) {
    Exchange *exchange = request->owner;
    int64_t now = clock_milliseconds();
    if (now - exchange->start_time < PROGRESS_DELAY || now < exchange->progress_time)
        return;
    exchange->progress_time = now + PROGRESS_INTERVAL;
    bool begins = exchange->progress != PROGRESS_SHOWN;
    if (request_stopped(request) || (begins && !has_token(exchange)))
        return;
    exchange->progress = PROGRESS_SHOWN;
    Json json = open_value(exchange, begins ? "begin" : "report");
    if (begins) {
        json_string(&json, "title", title);
        json_boolean(&json, "cancellable", exchange->params != NULL);
    }
    if (total > 0 && done <= total)
        json_integer(&json, "percentage", (int64_t)(100 * done / total));
    send_value(exchange, &json);
}

bool progress_is_cancelled(const Exchange *exchange) {
    if (exchange->progress != PROGRESS_SHOWN)
        return false;
    Arena arena = {0};
    bool is_cancelled = false;
    const Message *message = exchange->server->connection.first;
    for (; message; message = message->next) {
        if (strcmp(message->method, "window/workDoneProgress/cancel") == 0) {
            const char *token = print_token(&arena, member(message->params, "token"));
            is_cancelled |= token && strcmp(token, exchange->progress_token) == 0;
        }
    }
    arena_free(&arena);
    return is_cancelled;
}

void progress_end(Exchange *exchange) {
    if (exchange->progress == PROGRESS_SHOWN) {
        Json json = open_value(exchange, "end");
        send_value(exchange, &json);
        exchange->progress = PROGRESS_UNASKED;
    }
}
