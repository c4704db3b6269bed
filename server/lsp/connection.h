// JSON-RPC over the standard streams: a queue of what has come, and ways to answer.
// Cancellations take effect as they arrive, ahead of the queue.
#pragma once

#include "base/os/channel.h"
#include "lsp/frames.h"
#include "lsp/json.h"
#include "lsp/message.h"

typedef struct Connection {
    Channel channel;
    FrameReader reader;
    Message *first;
    Message *last;
    Message *current;       // taken from the queue, and not yet finished
    Message *parked;        // a request that will be answered later, or NULL
    struct RunningJob *job; // that will answer it; belongs to jobs.c
    uint32_t edits_waiting;
    uint32_t requests_sent;
    FILE *recording; // or NULL; see docs/development.md for its format
} Connection;

// Waits at most `timeout` milliseconds for input, and queues all that has arrived.
void connection_receive(Connection *connection, int64_t timeout);
// Makes a waiting message the current one. `previous` precedes it; NULL for the first.
Message *connection_take(Connection *connection, Message *previous);
// Returns the current request, unanswered, to the front of the queue.
void connection_put_back(Connection *connection);
// Keeps the current request for later, and drops the reply that it is about to get. One at a time.
void connection_park(Connection *connection);
// Makes it the current one again.
void connection_unpark(Connection *connection);
// Frees the current message, unless it was put back or parked.
void connection_finish(Connection *connection);
// Sends what is left, unless the client has stopped reading, and frees everything.
void connection_close(Connection *connection);

// Each takes JSON text. `params` may be empty.
void connection_reply(Connection *connection, Text result);
void connection_refuse(Connection *connection, ErrorCode code, const char *message);
void connection_notify(Connection *connection, const char *method, Text params);
void connection_request(Connection *connection, const char *method, Text params);
// Whether the message answers a request of that method.
bool connection_is_answer(const Message *message, const char *method);
