#include "go/syntax/format.h"

#include <ctype.h>

enum {
    INDEX_LIMIT = 1000000, // fmt reads no larger number
};

static const char digits[] = "0123456789";

static bool accept(FormatReader *reader, const char *any_of) {
    if (reader->offset == reader->format.size)
        return false;
    char byte = reader->format.data[reader->offset];
    bool is_wanted = byte != '\0' && strchr(any_of, byte);
    reader->offset += is_wanted;
    return is_wanted;
}

static Text accept_all(FormatReader *reader, const char *any_of) {
    size_t start = reader->offset;
    while (accept(reader, any_of)) {
    }
    return text_slice(reader->format, start, reader->offset);
}

// `[2]`. Returns whether there is one.
static bool read_index(FormatReader *reader, Directive *directive) {
    if (!accept(reader, "["))
        return false;
    Text number = accept_all(reader, digits);
    int index = 0;
    for (size_t i = 0; i < number.size && index <= INDEX_LIMIT; i++)
        index = 10 * index + number.data[i] - '0';
    if (!accept(reader, "]") || index == 0 || index > INDEX_LIMIT)
        directive->fault = "needs a number from 1 between [ and ]";
    else
        reader->operand = index - 1;
    directive->has_index = true;
    return true;
}

// A width or a precision. Returns whether it ends with an index that no `*` has used.
static bool read_size(FormatReader *reader, Directive *directive, int *star, bool is_indexed) {
    is_indexed |= read_index(reader, directive);
    if (accept(reader, "*")) {
        *star = reader->operand++;
        return false;
    }
    accept_all(reader, digits);
    return is_indexed;
}

bool format_next(FormatReader *reader, Directive *directive) {
    Text format = reader->format;
    const char *percent = text_find(text_slice(format, reader->offset, format.size), text_of("%"));
    if (!percent)
        return false;
    *directive = (Directive){.span.start = (uint32_t)(percent - format.data),
                             .stars = {NO_OPERAND, NO_OPERAND}};
    reader->offset = directive->span.start + 1;
    directive->flags = accept_all(reader, "+-# 0");
    bool is_indexed = read_size(reader, directive, &directive->stars[0], false);
    if (accept(reader, "."))
        is_indexed = read_size(reader, directive, &directive->stars[1], is_indexed);
    if (!is_indexed)
        read_index(reader, directive);

    Text rest = text_slice(format, reader->offset, format.size);
    if (rest.size > 0)
        directive->verb = text_take_character(&rest);
    else if (!directive->fault)
        directive->fault = "ends before its verb";
    reader->offset = format.size - rest.size;
    directive->span.end = (uint32_t)reader->offset;
    directive->operand = reader->operand;
    reader->operand += directive->verb != '%';
    return true;
}

// Prose has a space after a percentage, and a URL two hexadecimal digits after a `%`.
static bool is_likely(const Directive *directive, Text spelling) {
    return !directive->fault && directive->verb > 0 && directive->verb < 0x80 &&
           strchr("EFGTUXbcdefgopqstvx", directive->verb) &&
           !text_find(directive->flags, text_of(" ")) &&
           !(spelling.size > 2 && isxdigit((uint8_t)spelling.data[1]) &&
             isxdigit((uint8_t)spelling.data[2]));
}

Text format_find_likely_directive(Text text) {
    FormatReader reader = {.format = text};
    for (Directive directive; format_next(&reader, &directive);) {
        Text spelling = text_slice(text, directive.span.start, directive.span.end);
        if (is_likely(&directive, spelling))
            return spelling;
        reader = (FormatReader){.format = text, .offset = directive.span.start + 1};
    }
    return text_of("");
}

// Of the escape sequence that starts `text`, after its backslash.
static void measure_escape(Text text, uint32_t *written, uint32_t *meant) {
    *written = 2;
    *meant = 1;
    if (text.data[0] == 'x' || isdigit((uint8_t)text.data[0])) {
        *written = 4;
    } else if (text.data[0] == 'u' || text.data[0] == 'U') {
        *written = text.data[0] == 'u' ? 6 : 10;
        uint32_t code = 0;
        for (size_t i = 1; i + 1 < *written && i < text.size; i++) {
            int digit = tolower((uint8_t)text.data[i]);
            code = 16 * code + (uint32_t)(isdigit(digit) ? digit - '0' : digit - 'a' + 10);
        }
        *meant += (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    }
}

static uint32_t literal_offset(LiteralCursor *cursor, uint32_t offset) {
    Text literal = cursor->literal;
    bool is_raw = literal.data[0] == '`';
    uint32_t at = cursor->written + 1;
    while (cursor->meant < offset && at + 1 < literal.size) {
        uint32_t written = 1;
        uint32_t meant = !(is_raw && literal.data[at] == '\r');
        if (!is_raw && literal.data[at] == '\\')
            measure_escape(text_slice(literal, at + 1, literal.size), &written, &meant);
        at += written;
        cursor->meant += meant;
    }
    cursor->written = at - 1;
    return at < literal.size ? at : (uint32_t)literal.size;
}

Span literal_span(LiteralCursor *cursor, Span span) {
    uint32_t start = literal_offset(cursor, span.start);
    return (Span){start, literal_offset(cursor, span.end)};
}
