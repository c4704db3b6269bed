// Diagnostics, pushed and pulled, and the decision at a cursor.
#include <string.h>

#include "base/visible.h"
#include "lsp/handlers.h"
#include "lsp/verdict.h"
#include "lsp/view.h"

enum {
    TAG_UNNECESSARY = 1,
    TAG_DEPRECATED = 2
};

static int compare_diagnostics(const void *left_diagnostic, const void *right_diagnostic) {
    const Diagnostic *left = left_diagnostic;
    const Diagnostic *right = right_diagnostic;
    if (left->span.start != right->span.start)
        return left->span.start < right->span.start ? -1 : 1;
    int order = (int)left->severity - (int)right->severity;
    return order != 0 ? order : strcmp(left->message, right->message);
}

static Diagnostics gather(Exchange *exchange) {
    Diagnostics diagnostics = {0};
    if (!exchange->open->is_analysed) {
        Diagnostic refusal = {
            .code = "too-large",
            .severity = SEVERITY_WARNING,
            .message = arena_printf(&exchange->arena,
                                    "this file is over the limit of %zu MB, and is not analysed",
                                    language_size_limit(exchange->open->service->language) >> 20),
        };
        arena_push(&exchange->arena, &diagnostics, refusal);
    }
    ASK_PROVIDERS(exchange, diagnostics, &diagnostics);
    array_sort(&diagnostics, compare_diagnostics);
    return diagnostics;
}

static bool is_shown(const Diagnostic *diagnostic, ShownDecisions shown) {
    return !diagnostic->verdict || shown == DECISIONS_ALL ||
           (shown == DECISIONS_NOTABLE && diagnostic->severity != SEVERITY_HINT);
}

static void write_message(Exchange *exchange, const char *message) {
    json_string(&exchange->json, "message", visible_string(&exchange->arena, message, "\n\t"));
}

static void write_extras(Exchange *exchange, const Diagnostic *diagnostic) {
    Json *json = &exchange->json;
    if (exchange->client->diagnostic_tags && (diagnostic->unnecessary || diagnostic->deprecated)) {
        json_open_array(json, "tags");
        json_integer(json, NULL, diagnostic->unnecessary ? TAG_UNNECESSARY : TAG_DEPRECATED);
        json_close_array(json);
    }
    if (exchange->client->related_information && diagnostic->related.count > 0) {
        json_open_array(json, "relatedInformation");
        for (uint32_t i = 0; i < diagnostic->related.count; i++) {
            json_open_object(json, NULL);
            write_location(exchange, "location", diagnostic->related.items[i].location);
            write_message(exchange, diagnostic->related.items[i].message);
            json_close_object(json);
        }
        json_close_array(json);
    }
}

static void write_diagnostic(Exchange *exchange, FileView *view, const Diagnostic *diagnostic) {
    Json *json = &exchange->json;
    json_open_object(json, NULL);
    write_range(exchange, "range", view, diagnostic->span);
    json_integer(json, "severity", diagnostic->severity + 1);
    json_string(json, "code", diagnostic->code);
    json_string(json, "source", "inlens");
    write_message(exchange, diagnostic->message);
    write_extras(exchange, diagnostic);
    if (diagnostic->verdict) {
        json_open_object(json, "data");
        json_verdict(json, diagnostic->verdict);
        json_close_object(json);
    }
    json_close_object(json);
}

// Returns them as a JSON array that lasts as long as the exchange, whose result stays empty.
static const char *print_diagnostics(Exchange *exchange) {
    Diagnostics diagnostics = gather(exchange);
    json_open_array(&exchange->json, NULL);
    for (uint32_t i = 0; i < diagnostics.count && !exchange->is_stopped; i++)
        if (is_shown(&diagnostics.items[i], exchange->request.settings->decisions))
            write_diagnostic(exchange, view_here(exchange), &diagnostics.items[i]);
    json_close_array(&exchange->json);
    const char *printed = buffer_finish(&exchange->json.buffer, &exchange->arena);
    exchange->json = (Json){0};
    return printed;
}

// Returns whether they differ from the last.
static bool note_diagnostics(Exchange *exchange, const char *printed) {
    OpenDocument *open = exchange->open;
    bool differs = !text_is(buffer_text(&open->published), printed);
    if (differs) {
        open->published.size = 0;
        buffer_add(&open->published, printed);
    }
    open->was_edited = open->may_be_stale = false;
    open->is_incomplete = exchange->request.has_deferred;
    return differs;
}

// A client that cannot be told to pull again gets them whole, as background work if need be.
static const char *pull_diagnostics(Exchange *exchange) {
    const Client *client = exchange->client;
    OpenDocument *open = exchange->open;
    if (open->has_news) {
        open->has_news = false;
        return open->published.data;
    }
    exchange->request.may_defer = exchange->rank != RANK_BACKGROUND;
    const char *printed = print_diagnostics(exchange);
    if (exchange->is_stopped)
        return printed;
    if (client->pulls_diagnostics && client->refreshes_diagnostics && !open->is_borrowed) {
        note_diagnostics(exchange, printed);
    } else if (exchange->request.has_deferred) {
        exchange->server->connection.current->rank = RANK_BACKGROUND;
        exchange->is_stopped = true;
    }
    return printed;
}

void on_diagnostic(Exchange *exchange) {
    server_poll(exchange->server);
    const char *printed = pull_diagnostics(exchange);
    json_open_object(&exchange->json, NULL);
    json_string(&exchange->json, "kind", "full");
    json_raw(&exchange->json, "items", printed);
    json_close_object(&exchange->json);
}

void on_decision(Exchange *exchange) {
    exchange->request.may_defer = true;
    Diagnostics diagnostics = gather(exchange);
    uint32_t offset = exchange->span.start;
    // The last that holds the cursor is the innermost.
    for (uint32_t i = diagnostics.count; i > 0; i--) {
        const Diagnostic *diagnostic = &diagnostics.items[i - 1];
        Span extent = diagnostic->extent;
        if (diagnostic->verdict && extent.start <= offset && offset <= extent.end) {
            write_diagnostic(exchange, view_here(exchange), diagnostic);
            return;
        }
    }
}

static void publish(Exchange *exchange, const char *printed) {
    Json *json = &exchange->json;
    json_open_object(json, NULL);
    json_string(json, "uri", exchange->open->uri);
    json_integer(json, "version", exchange->open->document.version);
    json_raw(json, "diagnostics", printed);
    json_close_object(json);
    connection_notify(&exchange->server->connection, "textDocument/publishDiagnostics",
                      buffer_text(&json->buffer));
}

void diagnostics_update(Server *server, OpenDocument *open, Rank rank) {
    Exchange exchange;
    exchange_begin(&exchange, server, rank);
    exchange.request.may_defer = rank != RANK_BACKGROUND;
    exchange_use_document(&exchange, open, FEATURE(diagnostics));
    const char *printed = print_diagnostics(&exchange);
    bool was_edited = open->was_edited;
    if (!exchange.is_stopped && (note_diagnostics(&exchange, printed) || was_edited)) {
        open->has_news = server->client.pulls_diagnostics;
        if (open->has_news)
            connection_request(&server->connection, "workspace/diagnostic/refresh", text_of(""));
        else
            publish(&exchange, printed);
    }
    exchange_end(&exchange);
}

static void publish_none(Server *server, const char *uri) {
    Json json = {0};
    json_open_object(&json, NULL);
    json_string(&json, "uri", uri);
    json_raw(&json, "diagnostics", "[]");
    json_close_object(&json);
    connection_notify(&server->connection, "textDocument/publishDiagnostics",
                      buffer_text(&json.buffer));
    buffer_free(&json.buffer);
}

void diagnostics_clear(Server *server, const OpenDocument *open) {
    if (!server->client.pulls_diagnostics)
        publish_none(server, open->uri);
}

static void withdraw(Server *server, Service *service, Name path) {
    Name uri = map_get(&service->surveyed, path);
    if (uri) {
        publish_none(server, uri);
        map_put(&service->surveyed, path, NULL);
    }
}

void diagnostics_take_over(Server *server, const OpenDocument *open) {
    withdraw(server, open->service, open->document.path);
}

static void publish_closed(Exchange *exchange, Service *service, FileDiagnostics file) {
    FileView *view = view_of(exchange, file.path);
    if (view->open || file.diagnostics.count == 0) {
        withdraw(exchange->server, service, file.path);
        return;
    }
    Json *json = &exchange->json;
    array_sort(&file.diagnostics, compare_diagnostics);
    json_open_object(json, NULL);
    json_string(json, "uri", view->uri);
    json_open_array(json, "diagnostics");
    for (uint32_t i = 0; i < file.diagnostics.count; i++)
        write_diagnostic(exchange, view, &file.diagnostics.items[i]);
    json_close_array(json);
    json_close_object(json);
    connection_notify(&exchange->server->connection, "textDocument/publishDiagnostics",
                      buffer_text(&json->buffer));
    map_put(&service->surveyed, file.path, (void *)name_of(view->uri));
}

void diagnostics_survey(Server *server, Service *service) {
    bool is_wanted = !server->settings.companion && !server->settings.hide_closed_files;
    bool had_idle_work = service->has_idle_work;
    Exchange exchange;
    exchange_begin(&exchange, server, RANK_BACKGROUND);
    exchange_attend(&exchange, service);
    FileDiagnostics file = {0};
    if (!service->language->survey(&exchange.request, is_wanted, &file))
        service->survey_time = 0;
    if (file.path)
        publish_closed(&exchange, service, file);
    if (!is_wanted) {
        for (MapEntry *entry = NULL; (entry = map_next(&service->surveyed, entry));)
            publish_none(server, entry->value);
        map_free(&service->surveyed);
    }
    exchange_end(&exchange);
    service->has_idle_work = had_idle_work;
}
