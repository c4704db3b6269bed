#include "lsp/schedule.h"

#include <string.h>

#include "base/os/clock.h"
#include "lsp/methods.h"

enum {
    // How long an edit lets earlier requests about its document go on, if only diagnostics wait.
    EDIT_PATIENCE = 30, // milliseconds
    TRIGGER_INVOKED = 1
};

static bool is_named(const Message *message, const char *method) {
    return strcmp(message->method, method) == 0;
}

// The user waits for the actions that were asked for by hand, or by kind, as on saving.
static bool is_awaited_action(const Message *message) {
    return is_named(message, "textDocument/codeAction") &&
           (cJSON_GetNumberValue(member(message->params, "context.triggerKind")) ==
                TRIGGER_INVOKED ||
            member_elements(message->params, "context.only"));
}

static Rank rank_of(Message *message) {
    if (message->rank == RANK_UNKNOWN) {
        const Method *method =
            message->kind == MESSAGE_REQUEST ? methods_find(message->method) : NULL;
        message->rank = method && !is_awaited_action(message) ? method->rank : RANK_INTERACTIVE;
    }
    return message->cancelled || message->is_outdated ? RANK_INTERACTIVE : message->rank;
}

static bool replaces_text(const Message *message) {
    return is_named(message, "textDocument/didChange") ||
           is_named(message, "textDocument/didOpen") || is_named(message, "textDocument/didClose");
}

static bool share_document(const Message *left, const Message *right) {
    const char *left_uri = member_string(left->params, "textDocument.uri");
    const char *right_uri = member_string(right->params, "textDocument.uri");
    return left_uri && right_uri &&
           (strcmp(left_uri, right_uri) == 0 ||
            documents_path_of(left_uri) == documents_path_of(right_uri));
}

static bool is_last_word(const Message *message) {
    return is_named(message, "shutdown") || is_named(message, "exit");
}

static bool is_hurried(Message *edit) {
    for (Message *later = edit->next; later && !is_last_word(later); later = later->next)
        if (later->kind == MESSAGE_REQUEST && !later->cancelled &&
            rank_of(later) == RANK_INTERACTIVE)
            return true;
    return clock_milliseconds() - edit->arrival > EDIT_PATIENCE;
}

static bool would_outdate(const Connection *connection, const Message *edit) {
    if (connection->current && share_document(connection->current, edit))
        return true;
    for (const Message *earlier = connection->first; earlier != edit; earlier = earlier->next)
        if (share_document(earlier, edit))
            return true;
    return false;
}

// Whether this message, and all after it, must wait for the requests before it.
static bool keeps_its_place(const Connection *connection, Message *message) {
    if (is_last_word(message))
        return connection->current || message != connection->first;
    return replaces_text(message) && would_outdate(connection, message) && !is_hurried(message);
}

// Of the client's answers, only its settings are worth stopping for.
static bool is_mere_answer(const Message *message) {
    return message->kind == MESSAGE_RESPONSE &&
           !connection_is_answer(message, "workspace/configuration");
}

static Choice choose(Connection *connection, bool with_mere_answers) {
    Choice best = {RANK_NONE, NULL};
    Message *previous = NULL;
    for (Message *message = connection->first; message && best.rank > RANK_INTERACTIVE;
         previous = message, message = message->next) {
        Rank rank = rank_of(message);
        if (rank == RANK_INTERACTIVE && keeps_its_place(connection, message))
            break;
        if (rank < best.rank && (with_mere_answers || !is_mere_answer(message)))
            best = (Choice){rank, previous};
    }
    return best;
}

Choice schedule_choose(Server *server) {
    if (server->phase != PHASE_SERVING && server->connection.first)
        return (Choice){RANK_INTERACTIVE, NULL};
    return choose(&server->connection, true);
}

Message *schedule_take(Server *server, Choice choice) {
    Connection *connection = &server->connection;
    Message *message = connection_take(connection, choice.previous);
    rank_of(message);
    if (!choice.previous || !replaces_text(message))
        return message;
    // Pulled diagnostics name no position, and can be given for the newer text.
    for (Message *passed = connection->first; passed != choice.previous->next;
         passed = passed->next)
        passed->is_outdated |=
            share_document(passed, message) && !is_named(passed, "textDocument/diagnostic");
    return message;
}

bool schedule_preempts(Server *server, Rank rank) {
    Connection *connection = &server->connection;
    Rank waiting = choose(connection, false).rank;
    if (rank == RANK_BACKGROUND && server_is_due(server))
        return true;
    return waiting < rank ||
           (waiting == RANK_NONE && !connection->current && connection->channel.input_ended);
}
