// Text is a borrowed run of bytes, not terminated. Buffer builds text on the heap.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/arena.h"

typedef struct Text {
    const char *data;
    size_t size;
} Text;

// Byte offsets; `end` is exclusive.
typedef struct Span {
    uint32_t start;
    uint32_t end;
} Span;

// The arguments for "%.*s".
#define TEXT_FORMAT(text) (int)(text).size, (text).data

// These are in line so that the length of a literal is worked out once, by the compiler.

static inline Text text_of(const char *string) {
    return (Text){string, strlen(string)};
}

static inline Text text_slice(Text text, size_t start, size_t end) {
    return (Text){start ? text.data + start : text.data, end - start};
}

static inline bool text_equal(Text left, Text right) {
    return left.size == right.size && (!left.size || !memcmp(left.data, right.data, left.size));
}

static inline bool text_is(Text text, const char *string) {
    return text_equal(text, text_of(string));
}

static inline bool text_starts_with(Text text, const char *prefix) {
    size_t size = strlen(prefix);
    return size <= text.size && text_is(text_slice(text, 0, size), prefix);
}

static inline bool text_ends_with(Text text, const char *suffix) {
    size_t size = strlen(suffix);
    return size <= text.size && text_is(text_slice(text, text.size - size, text.size), suffix);
}

Text text_trim(Text text);
// The first occurrence of `needle`, or NULL.
const char *text_find(Text text, Text needle);
// How many bytes they share from their starts on.
size_t text_common_start(Text left, Text right);
// Removes `prefix` from the front of `*text`, if it is there.
bool text_skip(Text *text, const char *prefix);
// Removes and returns what precedes the first `separator` (all, if there is none), dropping it.
Text text_cut(Text *text, char separator);
// Removes the first character of a text that is not empty. A stray byte is U+FFFD.
int32_t text_take_character(Text *text);
uint64_t text_hash(Text text);
// A terminated copy.
char *text_copy(Arena *arena, Text text);

// The zero value is empty. Once anything was added, `data` is terminated.
typedef struct Buffer {
    char *data;
    size_t size;
    size_t capacity;
} Buffer;

void buffer_add(Buffer *buffer, const char *string);
void buffer_add_text(Buffer *buffer, Text text);
void buffer_add_byte(Buffer *buffer, char byte);
PRINTF_LIKE(2) void buffer_printf(Buffer *buffer, const char *format, ...);
Text buffer_text(const Buffer *buffer);
// Moves the contents into `arena`, terminated, and frees the buffer.
char *buffer_finish(Buffer *buffer, Arena *arena);
void buffer_free(Buffer *buffer);
