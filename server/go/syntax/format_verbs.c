#include "go/syntax/format_verbs.h"

enum {
    END = -1,
    OPERAND_LIMIT = 1 << 20
};

typedef struct FormatReader {
    Arena *arena;
    Text literal;
    int32_t character; // with escapes undone, as far as they may spell part of a directive
    Span span;         // of that character
    uint32_t operand;  // the next one
    FormatVerbs verbs;
} FormatReader;

static int32_t take_digits(Text *rest, size_t count, int base) {
    char digits[sizeof "12345678"] = {0};
    count = count < rest->size ? count : rest->size;
    memcpy(digits, rest->data, count);
    *rest = text_slice(*rest, count, rest->size);
    return (int32_t)(strtoul(digits, NULL, base) & INT32_MAX);
}

static int32_t take_escape(Text *rest) {
    if (rest->data[0] >= '0' && rest->data[0] <= '7')
        return take_digits(rest, 3, 8);
    int32_t letter = text_take_character(rest);
    if (letter == 'x' || letter == 'u' || letter == 'U')
        return take_digits(rest, letter == 'x' ? 2 : letter == 'u' ? 4 : 8, 16);
    return '\\';
}

static void advance(FormatReader *reader) {
    Text rest = text_slice(reader->literal, reader->span.end, reader->literal.size);
    reader->character = rest.size > 1 ? text_take_character(&rest) : END;
    if (reader->character == '\\' && reader->literal.data[0] == '"')
        reader->character = take_escape(&rest);
    reader->span = (Span){reader->span.end, (uint32_t)(reader->literal.size - rest.size)};
}

static uint32_t read_number(FormatReader *reader) {
    uint32_t number = 0;
    for (; reader->character >= '0' && reader->character <= '9'; advance(reader))
        if (number < OPERAND_LIMIT)
            number = number * 10 + (uint32_t)(reader->character - '0');
    return number;
}

static bool read_index(FormatReader *reader) {
    if (reader->character != '[')
        return true;
    advance(reader);
    uint32_t number = read_number(reader);
    if (number == 0 || reader->character != ']')
        return false;
    reader->operand = number - 1;
    advance(reader);
    return true;
}

static void add_use(FormatReader *reader, uint32_t start) {
    FormatVerb verb = {{start, reader->span.end}, reader->operand++, reader->character};
    arena_push(reader->arena, &reader->verbs, verb);
    advance(reader);
}

// A width or a precision, whose span begins at `start`. Moves `*rest` past it if it is a use.
static bool read_size(FormatReader *reader, uint32_t start, uint32_t *rest) {
    if (!read_index(reader))
        return false;
    if (reader->character == '*') {
        add_use(reader, start);
        *rest = reader->span.start;
    }
    read_number(reader);
    return true;
}

static bool read_directive(FormatReader *reader) {
    uint32_t start = reader->span.start;
    do
        advance(reader);
    while (reader->character > 0 && reader->character < INT8_MAX &&
           strchr("+-# 0", reader->character));
    if (!read_size(reader, reader->span.start, &start))
        return false;
    if (reader->character == '.') {
        uint32_t dot = reader->span.start;
        advance(reader);
        if (!read_size(reader, dot, &start))
            return false;
    }
    if (!read_index(reader) || reader->character == END)
        return false;
    if (reader->character == '%')
        advance(reader);
    else
        add_use(reader, start);
    return true;
}

FormatVerbs format_verbs(Arena *arena, Text literal) {
    FormatReader reader = {.arena = arena, .literal = literal, .span.end = literal.size > 0};
    advance(&reader);
    while (reader.character != END) {
        if (reader.character != '%')
            advance(&reader);
        else if (!read_directive(&reader))
            break;
    }
    return reader.verbs;
}
