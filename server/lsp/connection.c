#include "lsp/connection.h"

#include <string.h>

#include "base/os/clock.h"

enum {
    FAREWELL_PATIENCE = 2000, // milliseconds without progress
    KEPT_INPUT_CAPACITY = 1 << 20
};

static bool is_edit(const Message *message) {
    return strcmp(message->method, "textDocument/didChange") == 0;
}

static void cancel_if_named(Message *request, const cJSON *id) {
    if (request && request->kind == MESSAGE_REQUEST &&
        cJSON_Compare(member(request->root, "id"), id, true))
        request->cancelled = true;
}

// Returns whether the message was a cancellation.
static bool take_cancellation(Connection *connection, const Message *message) {
    if (message->kind != MESSAGE_NOTIFICATION || strcmp(message->method, "$/cancelRequest") != 0)
        return false;
    const cJSON *id = member(message->params, "id");
    cancel_if_named(connection->current, id);
    cancel_if_named(connection->parked, id);
    for (Message *waiting = connection->first; waiting; waiting = waiting->next)
        cancel_if_named(waiting, id);
    return true;
}

static void enqueue(Connection *connection, Message *message) {
    if (take_cancellation(connection, message)) {
        message_free(message);
        return;
    }
    message->arrival = clock_milliseconds();
    *(connection->last ? &connection->last->next : &connection->first) = message;
    connection->last = message;
    connection->edits_waiting += is_edit(message);
}

static Message *message_of(const Connection *connection, FrameStatus status, Text body) {
    if (status == FRAME_NO_LENGTH)
        return message_malformed(ERROR_PARSE, "the header has no valid Content-Length");
    if (status == FRAME_TOO_LARGE)
        return message_malformed(ERROR_INVALID_REQUEST, "the message is over the limit of 2000 MB");
    Message *message = message_parse(body);
    if (connection->recording)
        buffer_add_text(&message->body, body);
    return message;
}

void connection_receive(Connection *connection, int64_t timeout) {
    Buffer *input = &connection->channel.input;
    size_t size_before = input->size;
    channel_exchange(&connection->channel, timeout, true);
    if (input->size == size_before)
        return;
    Text rest = buffer_text(input);
    Text body = {0};
    for (FrameStatus status; (status = frame_read(&connection->reader, &rest, &body));)
        enqueue(connection, message_of(connection, status, body));
    if (rest.size < input->size) {
        memmove(input->data, rest.data, rest.size + 1);
        input->size = rest.size;
    }
    if (input->size == 0 && input->capacity > KEPT_INPUT_CAPACITY)
        buffer_free(input);
}

static void record(Connection *connection, const char *arrow, Text body) {
    if (!connection->recording)
        return;
    fputs(arrow, connection->recording);
    while (body.size > 0) {
        Text line = text_trim(text_cut(&body, '\n'));
        fprintf(connection->recording, " %.*s", TEXT_FORMAT(line));
    }
    fputc('\n', connection->recording);
    fflush(connection->recording);
}

Message *connection_take(Connection *connection, Message *previous) {
    Message **link = previous ? &previous->next : &connection->first;
    Message *message = *link;
    *link = message->next;
    if (connection->last == message)
        connection->last = previous;
    connection->edits_waiting -= is_edit(message);
    connection->current = message;
    if (!message->is_resumed)
        record(connection, message->root ? "-->" : "# -->", buffer_text(&message->body));
    return message;
}

void connection_put_back(Connection *connection) {
    Message *message = connection->current;
    message->is_resumed = true;
    message->next = connection->first;
    connection->first = message;
    if (!connection->last)
        connection->last = message;
    connection->current = NULL;
}

void connection_park(Connection *connection) {
    connection->parked = connection->current;
}

void connection_unpark(Connection *connection) {
    connection->current = connection->parked;
    connection->parked = NULL;
}

void connection_finish(Connection *connection) {
    if (connection->current && connection->current != connection->parked)
        message_free(connection->current);
    connection->current = NULL;
}

void connection_close(Connection *connection) {
    Channel *channel = &connection->channel;
    int64_t deadline = clock_milliseconds() + FAREWELL_PATIENCE;
    while (channel_backlog(channel) > 0 && !channel->broken && clock_milliseconds() < deadline) {
        size_t backlog = channel_backlog(channel);
        channel_exchange(channel, deadline - clock_milliseconds(), false);
        if (channel_backlog(channel) < backlog)
            deadline = clock_milliseconds() + FAREWELL_PATIENCE;
    }
    while (connection->first) {
        Message *message = connection->first;
        connection->first = message->next;
        message_free(message);
    }
    channel_close(channel);
}

static Json begin_message(const char *id, const char *method) {
    Json json = {0};
    json_open_object(&json, NULL);
    json_string(&json, "jsonrpc", "2.0");
    if (id)
        json_raw(&json, "id", id);
    json_string(&json, "method", method);
    return json;
}

// A message that a replay would not bring again is recorded as a comment.
static void deliver(Connection *connection, Json *json, const char *key, Text value,
                    bool repeatable) {
    if (value.size > 0) {
        json_raw(json, key, "");
        buffer_add_text(&json->buffer, value);
    }
    json_close_object(json);
    Channel *channel = &connection->channel;
    buffer_printf(&channel->output, "Content-Length: %zu\r\n\r\n", json->buffer.size);
    buffer_add_text(&channel->output, buffer_text(&json->buffer));
    channel_send(channel);
    record(connection, repeatable ? "<--" : "# <--", buffer_text(&json->buffer));
    buffer_free(&json->buffer);
}

void connection_reply(Connection *connection, Text result) {
    if (connection->current == connection->parked)
        return;
    Json json = begin_message(connection->current->id.data, NULL);
    deliver(connection, &json, "result", result.size > 0 ? result : text_of("null"), true);
}

void connection_refuse(Connection *connection, ErrorCode code, const char *message) {
    Json json = begin_message(connection->current->id.data, NULL);
    json_open_object(&json, "error");
    json_integer(&json, "code", code);
    json_string(&json, "message", message);
    json_close_object(&json);
    bool repeatable =
        connection->current->root && code != ERROR_CANCELLED && code != ERROR_CONTENT_MODIFIED;
    deliver(connection, &json, NULL, text_of(""), repeatable);
}

void connection_notify(Connection *connection, const char *method, Text params) {
    Json json = begin_message(NULL, method);
    deliver(connection, &json, "params", params, strcmp(method, "$/progress") != 0);
}

void connection_request(Connection *connection, const char *method, Text params) {
    Buffer id = {0};
    buffer_printf(&id, "\"%s %u\"", method, ++connection->requests_sent);
    Json json = begin_message(id.data, method);
    deliver(connection, &json, "params", params, false);
    buffer_free(&id);
}

bool connection_is_answer(const Message *message, const char *method) {
    const char *id = member_string(message->root, "id");
    return message->kind == MESSAGE_RESPONSE && id && text_starts_with(text_of(id), method);
}
