#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

Text text_trim(Text text) {
    while (text.size && is_blank(text.data[0]))
        text = text_slice(text, 1, text.size);
    while (text.size && is_blank(text.data[text.size - 1]))
        text.size--;
    return text;
}

size_t text_common_start(Text left, Text right) {
    enum {
        STRIDE = 256
    };
    size_t limit = left.size < right.size ? left.size : right.size;
    size_t size = 0;
    while (size + STRIDE <= limit && memcmp(left.data + size, right.data + size, STRIDE) == 0)
        size += STRIDE;
    while (size < limit && left.data[size] == right.data[size])
        size++;
    return size;
}

// Source is mostly small letters, blanks and the slashes of comments.
static size_t rare_byte_in(Text needle) {
    for (size_t i = 0; i < needle.size; i++)
        if (!islower((unsigned char)needle.data[i]) && !strchr(" /", needle.data[i]))
            return i;
    return 0;
}

const char *text_find(Text text, Text needle) {
    if (!needle.size)
        return text.data;
    size_t rare = rare_byte_in(needle);
    while (text.size >= needle.size) {
        const char *at = memchr(text.data + rare, needle.data[rare], text.size - needle.size + 1);
        if (!at)
            return NULL;
        if (!memcmp(at - rare, needle.data, needle.size))
            return at - rare;
        text = text_slice(text, (size_t)(at - rare - text.data) + 1, text.size);
    }
    return NULL;
}

bool text_skip(Text *text, const char *prefix) {
    if (!text_starts_with(*text, prefix))
        return false;
    *text = text_slice(*text, strlen(prefix), text->size);
    return true;
}

Text text_cut(Text *text, char separator) {
    const char *found = text->size ? memchr(text->data, separator, text->size) : NULL;
    Text head = {text->data, found ? (size_t)(found - text->data) : text->size};
    *text = text_slice(*text, found ? head.size + 1 : head.size, text->size);
    return head;
}

int32_t text_take_character(Text *text) {
    int32_t character;
    utf8proc_ssize_t size =
        utf8proc_iterate((const uint8_t *)text->data, (utf8proc_ssize_t)text->size, &character);
    *text = text_slice(*text, size > 0 ? (size_t)size : 1, text->size);
    return size > 0 ? character : 0xFFFD;
}

uint64_t text_hash(Text text) {
    uint64_t hash = 14695981039346656037U; // FNV-1a
    for (size_t i = 0; i < text.size; i++)
        hash = (hash ^ (unsigned char)text.data[i]) * 1099511628211U;
    return hash;
}

char *text_copy(Arena *arena, Text text) {
    char *copy = arena_allocate(arena, text.size + 1);
    return text.size ? memcpy(copy, text.data, text.size) : copy;
}

// Lengthens the buffer by `size` bytes and returns where they go.
static char *extend(Buffer *buffer, size_t size) {
    if (buffer->size + size >= buffer->capacity) {
        buffer->capacity = buffer->size + buffer->size / 2 + size + 64;
        buffer->data = memory_resize(buffer->data, buffer->capacity);
    }
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
    return buffer->data + buffer->size - size;
}

void buffer_add_text(Buffer *buffer, Text text) {
    char *place = extend(buffer, text.size);
    if (text.size)
        memcpy(place, text.data, text.size);
}

void buffer_add(Buffer *buffer, const char *string) {
    buffer_add_text(buffer, text_of(string));
}

void buffer_add_byte(Buffer *buffer, char byte) {
    *extend(buffer, 1) = byte;
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    char usual[256];
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(usual, sizeof usual, format, arguments);
    va_end(arguments);
    if (size < sizeof usual) {
        buffer_add_text(buffer, (Text){usual, size});
        return;
    }
    va_start(arguments, format);
    vsnprintf(extend(buffer, size), size + 1, format, arguments);
    va_end(arguments);
}

Text buffer_text(const Buffer *buffer) {
    return (Text){buffer->data ? buffer->data : "", buffer->size};
}

char *buffer_finish(Buffer *buffer, Arena *arena) {
    char *string = text_copy(arena, buffer_text(buffer));
    buffer_free(buffer);
    return string;
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
