#include "lsp/json.h"

#include <utf8proc.h>

static bool needs_comma(const Buffer *buffer) {
    if (buffer->size == 0)
        return false;
    char last = buffer->data[buffer->size - 1];
    return last != '{' && last != '[' && last != ':';
}

static void begin_value(Json *json, const char *key) {
    Buffer *buffer = &json->buffer;
    if (needs_comma(buffer))
        buffer_add_byte(buffer, ',');
    if (key) {
        buffer_add_byte(buffer, '"');
        buffer_add(buffer, key);
        buffer_add(buffer, "\":");
    }
}

void json_key(Json *json, const char *key) {
    json_string(json, NULL, key);
    buffer_add_byte(&json->buffer, ':');
}

void json_open_object(Json *json, const char *key) {
    json_raw(json, key, "{");
}

void json_close_object(Json *json) {
    buffer_add_byte(&json->buffer, '}');
}

void json_open_array(Json *json, const char *key) {
    json_raw(json, key, "[");
}

void json_close_array(Json *json) {
    buffer_add_byte(&json->buffer, ']');
}

// Appends the first character of `rest`, which is not plain ASCII, and returns its size.
static size_t add_special(Buffer *buffer, Text rest) {
    utf8proc_int32_t character = 0;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)rest.data,
                                             (utf8proc_ssize_t)rest.size, &character);
    if (size < 0) {
        buffer_add(buffer, "\\ufffd");
        return 1;
    }
    if (character == '"' || character == '\\')
        buffer_printf(buffer, "\\%c", character);
    else if (character == '\n')
        buffer_add(buffer, "\\n");
    else if (character == '\t')
        buffer_add(buffer, "\\t");
    else if (character < ' ')
        buffer_printf(buffer, "\\u%04x", (unsigned)character);
    else
        buffer_add_text(buffer, text_slice(rest, 0, (size_t)size));
    return (size_t)size;
}

static bool is_plain(unsigned char byte) {
    return byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\';
}

void json_text(Json *json, const char *key, Text text) {
    json_raw(json, key, "\"");
    size_t next = 0;
    while (next < text.size) {
        size_t start = next;
        while (next < text.size && is_plain((unsigned char)text.data[next]))
            next++;
        buffer_add_text(&json->buffer, text_slice(text, start, next));
        if (next < text.size)
            next += add_special(&json->buffer, text_slice(text, next, text.size));
    }
    buffer_add_byte(&json->buffer, '"');
}

void json_string(Json *json, const char *key, const char *string) {
    if (string)
        json_text(json, key, text_of(string));
}

// By hand, since printf would take most of the time that publishing diagnostics takes.
void json_integer(Json *json, const char *key, int64_t number) {
    char digits[sizeof ",-9223372036854775808"];
    char *end = digits + sizeof digits;
    char *first = end;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do {
        *--first = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0)
        *--first = '-';
    if (key)
        begin_value(json, key);
    else if (needs_comma(&json->buffer))
        *--first = ','; // in the same step, as tokens are tens of thousands of numbers
    buffer_add_text(&json->buffer, (Text){first, (size_t)(end - first)});
}

void json_boolean(Json *json, const char *key, bool value) {
    json_raw(json, key, value ? "true" : "false");
}

void json_raw(Json *json, const char *key, const char *value) {
    begin_value(json, key);
    buffer_add(&json->buffer, value);
}
