// Cuts a stream of bytes into the bodies of LSP messages, and finds its footing again after junk.
#pragma once

#include "base/text.h"

enum {
    FRAME_SIZE_LIMIT = 2000 << 20
};

typedef enum FrameStatus {
    FRAME_INCOMPLETE,
    FRAME_READY,
    FRAME_NO_LENGTH,
    FRAME_TOO_LARGE
} FrameStatus;

// The zero value is at the start of a stream.
typedef struct FrameReader {
    bool in_body;
    bool has_header;
    bool has_length;
    size_t length;
} FrameReader;

// Removes from the front of `*input` what it has used. After FRAME_INCOMPLETE, call it again with
// what is left and more. `*body` points into the input.
FrameStatus frame_read(FrameReader *reader, Text *input, Text *body);
