// The lifecycle, and the way from a message to its handler.
#include <string.h>

#include "lsp/methods.h"
#include "lsp/schedule.h"

static bool is_named(const Message *message, const char *method) {
    return strcmp(message->method, method) == 0;
}

static const cJSON *first_argument(const Exchange *exchange) {
    return member_elements(exchange->params, "arguments");
}

static const char *subject_uri(const Exchange *exchange, Subject subject) {
    if (subject == ABOUT_ARGUMENT)
        return member_string(first_argument(exchange), "uri");
    if (subject == ABOUT_ACTION)
        return member_string(exchange->params, "data.uri");
    return member_string(exchange->params,
                         subject == ABOUT_CALL_ITEM ? "item.uri" : "textDocument.uri");
}

static bool read_span(Exchange *exchange, Subject subject) {
    const Lines *lines = &exchange->open->document.lines;
    Encoding encoding = exchange->client->encoding;
    if (subject == ABOUT_POSITION || subject == ABOUT_CALL_ITEM) {
        const char *path = subject == ABOUT_POSITION ? "position" : "item.selectionRange.start";
        Position position;
        if (!member_position(exchange->params, path, &position))
            return false;
        exchange->span.start = lines_offset(lines, position, encoding);
        exchange->span.end = exchange->span.start;
    } else if (subject == ABOUT_RANGE || subject == ABOUT_ACTION) {
        const char *path = subject == ABOUT_RANGE ? "range" : "data.range";
        return member_span(exchange->params, path, lines, encoding, &exchange->span);
    } else if (subject == ABOUT_ARGUMENT) {
        member_span(first_argument(exchange), "range", lines, encoding, &exchange->span);
    }
    return true;
}

static void echo_params(Exchange *exchange) {
    char *printed = cJSON_PrintUnformatted(exchange->params);
    json_raw(&exchange->json, NULL, printed ? printed : "null");
    cJSON_free(printed);
}

static void run_method(Exchange *exchange, const Method *method) {
    const char *uri = subject_uri(exchange, method->subject);
    if (method->subject == ABOUT_WORKSPACE || (method->subject == ABOUT_ARGUMENT && !uri)) {
        method->handle(exchange);
        return;
    }
    if (!uri && method->subject == ABOUT_ACTION) {
        echo_params(exchange); // it came with its edit
        return;
    }
    if (!uri) {
        exchange_reject(exchange, "the request names no document");
        return;
    }
    OpenDocument *open = documents_find(exchange->server, documents_path_of(uri));
    open = open ? open : documents_borrow(exchange->server, uri);
    if (!open) {
        json_raw(&exchange->json, NULL, method->when_unknown ? method->when_unknown : "null");
        return;
    }
    exchange_use_document(exchange, open, method->feature);
    if (read_span(exchange, method->subject))
        method->handle(exchange);
    else
        exchange_reject(exchange, "the request has no valid position or range");
}

static void send_outcome(Exchange *exchange) {
    Connection *connection = &exchange->server->connection;
    bool is_cancelled = connection->current->cancelled || progress_is_cancelled(exchange);
    progress_end(exchange);
    if (exchange->is_stopped && is_cancelled) {
        connection_refuse(connection, ERROR_CANCELLED, "the request was cancelled");
    } else if (exchange->is_stopped && exchange->rank != RANK_INTERACTIVE) {
        connection_put_back(connection);
    } else if (exchange->is_stopped) {
        connection_refuse(connection, ERROR_CONTENT_MODIFIED, "the text has changed");
    } else if (exchange->request.failure) {
        connection_refuse(connection, exchange->fault ? exchange->fault : ERROR_REQUEST_FAILED,
                          exchange->request.failure);
    } else {
        connection_reply(connection, buffer_text(&exchange->json.buffer));
    }
}

static void answer(Server *server, const Message *message, const Method *method) {
    Exchange exchange;
    exchange_begin(&exchange, server, message->rank);
    exchange.yields_to_edits = !method->outlasts_edits;
    exchange.params = message->params;
    run_method(&exchange, method);
    send_outcome(&exchange);
    if (exchange.open && exchange.open->is_borrowed)
        documents_remove(server, exchange.open);
    exchange_end(&exchange);
}

static void initialize(Server *server, const Message *message) {
    if (!cJSON_IsObject(message->params)) {
        connection_refuse(&server->connection, ERROR_INVALID_PARAMS, "initialize needs parameters");
        return;
    }
    server->phase = PHASE_SERVING;
    server->client = client_of(message->params);
    workspace_initialize(server, message->params);
    Json json = {0};
    methods_write_offer(server, &json);
    connection_reply(&server->connection, buffer_text(&json.buffer));
    buffer_free(&json.buffer);
}

static void handle_request(Server *server, const Message *message) {
    Connection *connection = &server->connection;
    const Method *method = methods_find(message->method);
    if (server->phase == PHASE_UNINITIALIZED && is_named(message, "initialize")) {
        initialize(server, message);
    } else if (server->phase == PHASE_UNINITIALIZED) {
        connection_refuse(connection, ERROR_NOT_INITIALIZED, "initialize must come first");
    } else if (server->phase == PHASE_SHUT_DOWN) {
        connection_refuse(connection, ERROR_INVALID_REQUEST, "the server has been shut down");
    } else if (is_named(message, "initialize")) {
        connection_refuse(connection, ERROR_INVALID_REQUEST, "the server is already initialized");
    } else if (is_named(message, "shutdown")) {
        server->phase = PHASE_SHUT_DOWN;
        connection_reply(connection, text_of("null"));
    } else if (!method) {
        connection_refuse(connection, ERROR_METHOD_NOT_FOUND, "inlens has no such method");
    } else if (message->cancelled) {
        connection_refuse(connection, ERROR_CANCELLED, "the request was cancelled");
    } else if (message->is_outdated) {
        connection_refuse(connection, ERROR_CONTENT_MODIFIED, "the text has changed");
    } else {
        answer(server, message, method);
    }
}

static void handle_notification(Server *server, const Message *message) {
    static const struct {
        const char *method;
        void (*handle)(Server *server, const cJSON *params);
    } notifications[] = {
        {"textDocument/didChange", on_did_change},
        {"textDocument/didOpen", on_did_open},
        {"textDocument/didSave", on_did_save},
        {"textDocument/didClose", on_did_close},
        {"initialized", on_initialized},
        {"workspace/didChangeConfiguration", on_did_change_configuration},
        {"workspace/didChangeWorkspaceFolders", on_did_change_folders},
        {"workspace/didChangeWatchedFiles", on_did_change_watched_files},
    };
    server->has_exited = is_named(message, "exit");
    for (size_t i = 0; i < COUNT_OF(notifications); i++)
        if (server->phase == PHASE_SERVING && is_named(message, notifications[i].method))
            notifications[i].handle(server, message->params);
}

void dispatch(Server *server, Choice choice) {
    Connection *connection = &server->connection;
    const Message *message = schedule_take(server, choice);
    if (message->kind == MESSAGE_REQUEST)
        handle_request(server, message);
    else if (message->kind == MESSAGE_NOTIFICATION)
        handle_notification(server, message);
    else if (message->kind == MESSAGE_MALFORMED)
        connection_refuse(connection, message->fault, message->complaint);
    else if (server->phase == PHASE_SERVING && !member(message->root, "error") &&
             connection_is_answer(message, "workspace/configuration"))
        workspace_configure(server, member_elements(message->root, "result"));
    connection_finish(connection);
}
