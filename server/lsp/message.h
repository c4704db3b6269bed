// One message from the client. What cJSON gets wrong is mended here, once: a lone surrogate reads
// as U+FFFD, "\u0000" does not cut a string short, and an id keeps all its digits.
#pragma once

#include <cJSON.h>

#include "base/lines.h"
#include "lsp/rank.h"

typedef enum ErrorCode {
    ERROR_NONE = 0,
    ERROR_PARSE = -32700,
    ERROR_INVALID_REQUEST = -32600,
    ERROR_METHOD_NOT_FOUND = -32601,
    ERROR_INVALID_PARAMS = -32602,
    ERROR_NOT_INITIALIZED = -32002,
    ERROR_CANCELLED = -32800,
    ERROR_CONTENT_MODIFIED = -32801,
    ERROR_REQUEST_FAILED = -32803
} ErrorCode;

typedef enum MessageKind {
    MESSAGE_MALFORMED,
    MESSAGE_REQUEST,
    MESSAGE_NOTIFICATION,
    MESSAGE_RESPONSE
} MessageKind;

typedef struct Message {
    MessageKind kind;
    cJSON *root;
    const char *method; // "" for a response or a malformed message
    const cJSON *params;
    Buffer id;   // as JSON; "null" if there is none
    Buffer body; // as it came; kept only for a recording
    ErrorCode fault;
    const char *complaint; // with `fault`
    bool cancelled;
    bool is_outdated; // an edit of its document has gone ahead of it
    bool is_resumed;  // it was taken before, and put back
    Rank rank;
    int64_t arrival; // in milliseconds
    struct Message *next;
} Message;

// Never fails: what cannot be used is MESSAGE_MALFORMED.
Message *message_parse(Text body);
Message *message_malformed(ErrorCode fault, const char *complaint);
void message_free(Message *message);

// The member at a path such as "textDocument.uri". All take NULL, and give NULL or false for a
// member that is missing or of another type.
const cJSON *member(const cJSON *object, const char *path);
const char *member_string(const cJSON *object, const char *path);
bool member_is_true(const cJSON *object, const char *path);
bool member_position(const cJSON *object, const char *path, Position *position);
// A Range, as offsets that lie in the text and in order.
bool member_span(const cJSON *object, const char *path, const Lines *lines, Encoding encoding,
                 Span *span);
// The first element of an array; go on by `next`.
const cJSON *member_elements(const cJSON *object, const char *path);
// Whether an array holds that string.
bool member_lists(const cJSON *object, const char *path, const char *string);

// Appends a string of a message, with its NUL bytes restored.
void message_add_string(Buffer *buffer, const char *string);
