#include "go/syntax/lexical.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    LAST_CODE_POINT = 0x10FFFF
};

static const GoError no_error;

// Errors here have offsets in the token's own text.
static GoError error_at(size_t offset, const char *message) {
    return (GoError){{(uint32_t)offset, (uint32_t)offset + 1}, message};
}

static GoError error_in(Text text, const char *message) {
    return (GoError){{0, (uint32_t)text.size}, message};
}

// Steps over one character, which is -1 for a byte that is not UTF-8.
static int32_t next_character(Text text, size_t *offset) {
    int32_t character;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text.data + *offset,
                                             (utf8proc_ssize_t)(text.size - *offset), &character);
    *offset += size > 0 ? (size_t)size : 1;
    return size > 0 ? character : -1;
}

static const char *describe(Arena *arena, int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    if (category == UTF8PROC_CATEGORY_CN || (category >= UTF8PROC_CATEGORY_ZS && character != ' '))
        return arena_printf(arena, "U+%04X", character);
    uint8_t bytes[5] = {0};
    utf8proc_encode_char(character, bytes);
    return arena_printf(arena, "U+%04X '%s'", character, (const char *)bytes);
}

static GoError name_error(Arena *arena, Text text) {
    for (size_t offset = 0; offset < text.size;) {
        Span span = {(uint32_t)offset, 0};
        int32_t character = next_character(text, &offset);
        span.end = (uint32_t)offset;
        if (character < 0x80 || character == BYTE_ORDER_MARK)
            continue;
        utf8proc_category_t category = utf8proc_category(character);
        if (category == UTF8PROC_CATEGORY_ND && !span.start)
            return (GoError){span, arena_printf(arena, "identifier cannot begin with digit %s",
                                                describe(arena, character))};
        if (category != UTF8PROC_CATEGORY_ND &&
            (category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_LO))
            return (GoError){span, arena_printf(arena, "invalid character %s in identifier",
                                                describe(arena, character))};
    }
    return no_error;
}

static int digit_value(char byte) {
    if (isdigit((uint8_t)byte))
        return byte - '0';
    return isxdigit((uint8_t)byte) ? tolower(byte) - 'a' + 10 : 16;
}

typedef struct Number {
    int base;
    const char *base_name;
    size_t prefix_size;
    Text mantissa;
    Text exponent; // from its letter on
} Number;

static Number split_number(Text text) {
    Number number = {.base = 10, .base_name = "decimal"};
    int prefix = text.size > 1 && text.data[0] == '0' ? tolower(text.data[1]) : 0;
    if (prefix == 'x')
        number = (Number){.base = 16, .base_name = "hexadecimal", .prefix_size = 2};
    else if (prefix == 'o')
        number = (Number){.base = 8, .base_name = "octal", .prefix_size = 2};
    else if (prefix == 'b')
        number = (Number){.base = 2, .base_name = "binary", .prefix_size = 2};
    size_t end = number.prefix_size;
    while (end < text.size && tolower(text.data[end]) != 'p' &&
           (prefix == 'x' || tolower(text.data[end]) != 'e'))
        end++;
    number.mantissa = text_slice(text, number.prefix_size, end);
    number.exponent = text_slice(text, end, text.size);
    return number;
}

static bool has_digit(Text text, int base) {
    for (size_t i = 0; i < text.size; i++)
        if (digit_value(text.data[i]) < base)
            return true;
    return false;
}

static GoError shape_error(Arena *arena, Text text, Number number) {
    bool has_point = text_find(number.mantissa, text_of("."));
    if (has_point && number.base < 10)
        return error_in(text,
                        arena_printf(arena, "invalid radix point in %s literal", number.base_name));
    if (!has_digit(number.mantissa, 16))
        return error_in(text, arena_printf(arena, "%s literal has no digits", number.base_name));
    if (!number.exponent.size)
        return has_point && number.base == 16
                   ? error_in(text, "hexadecimal mantissa requires a 'p' exponent")
                   : no_error;
    char letter = number.exponent.data[0];
    bool is_binary = tolower(letter) == 'p';
    if (number.base != (is_binary ? 16 : 10))
        return error_in(text, arena_printf(arena, "'%c' exponent requires %s mantissa", letter,
                                           is_binary ? "hexadecimal" : "decimal"));
    return has_digit(number.exponent, 10) ? no_error : error_in(text, "exponent has no digits");
}

static GoError number_error(Arena *arena, Text text, TokenKind kind) {
    if (text.size == 1)
        return no_error;
    text.size -= kind == TOKEN_IMAGINARY;
    Number number = split_number(text);
    GoError error = shape_error(arena, text, number);
    if (error.message)
        return error;
    if (kind == TOKEN_INT && number.base == 10 && text.data[0] == '0') {
        number.base = 8;
        number.base_name = "octal";
    }
    int widest = number.base == 16 ? 16 : 10;
    for (size_t i = number.prefix_size; i < text.size; i++) {
        char byte = text.data[i];
        if (number.base < 10 && isdigit(byte) && digit_value(byte) >= number.base)
            return error_at(
                i, arena_printf(arena, "invalid digit '%c' in %s literal", byte, number.base_name));
        if (byte == '_' && ((i != number.prefix_size && digit_value(text.data[i - 1]) >= widest) ||
                            i + 1 == text.size || digit_value(text.data[i + 1]) >= widest))
            return error_at(i, "'_' must separate successive digits");
    }
    return no_error;
}

// Checks the escape after a backslash, and steps over it.
static GoError escape_error(Arena *arena, Text text, size_t *offset) {
    char letter = text.data[*offset];
    if (letter == text.data[0] || (letter && strchr("abfnrtv\\", letter))) {
        ++*offset;
        return no_error;
    }
    int base = digit_value(letter) < 8 ? 8 : 16;
    if (base == 16 && letter != 'x' && letter != 'u' && letter != 'U')
        return error_at(*offset, "unknown escape");
    *offset += base == 16;
    int count = base == 8 ? 3 : letter == 'x' ? 2 : letter == 'u' ? 4 : 8;
    uint32_t value = 0;
    for (; count && *offset < text.size; count--) {
        size_t start = *offset;
        int32_t character = next_character(text, offset);
        if (digit_value(text.data[start]) >= base)
            return error_at(start,
                            arena_printf(arena, "invalid character '%c' in %s escape",
                                         character >= ' ' && character < 127 ? character : '?',
                                         base == 8 ? "octal" : "hexadecimal"));
        value = value * base + digit_value(text.data[start]);
    }
    if (base == 8 && value > UINT8_MAX)
        return error_at(*offset - 1, arena_printf(arena, "octal escape value %u > 255", value));
    if (value > LAST_CODE_POINT || !utf8proc_codepoint_valid((int32_t)value))
        return error_at(*offset - 1,
                        arena_printf(arena, "escape is invalid Unicode code point U+%04X", value));
    return no_error;
}

static GoError quoted_error(Arena *arena, Text text, bool ends_text) {
    bool is_rune = text.data[0] == '\'';
    size_t count = 0;
    size_t offset = 1;
    for (; offset < text.size && text.data[offset] != text.data[0]; count++) {
        if (text.data[offset] == '\\' && offset + 1 < text.size) {
            offset++;
            GoError error = escape_error(arena, text, &offset);
            if (error.message)
                return error;
        } else if (is_rune) {
            next_character(text, &offset);
        } else {
            offset++;
        }
    }
    if (offset == text.size && ends_text)
        return error_in(text, is_rune ? "rune literal not terminated" : "string not terminated");
    if (offset == text.size)
        return error_in(text, is_rune ? "newline in rune literal" : "newline in string");
    if (is_rune && count != 1)
        return error_in(text, count ? "more than one character in rune literal"
                                    : "empty rune literal or unescaped '");
    return no_error;
}

static GoError token_error(Arena *arena, Text text, TokenKind kind, bool ends_text) {
    switch (kind) {
    case TOKEN_NAME:
        return name_error(arena, text);
    case TOKEN_INT:
    case TOKEN_FLOAT:
    case TOKEN_IMAGINARY:
        return number_error(arena, text, kind);
    case TOKEN_RUNE:
    case TOKEN_STRING:
        if (text.data[0] != '`')
            return quoted_error(arena, text, ends_text);
        return text.size > 1 && text_ends_with(text, "`") ? no_error
                                                          : error_at(0, "string not terminated");
    case TOKEN_COMMENT:
        return text.data[1] == '/' || (text.size > 3 && text_ends_with(text, "*/"))
                   ? no_error
                   : (GoError){{0, 2}, "comment not terminated"};
    case TOKEN_ILLEGAL:
        return error_at(0, text.data[0] ? arena_printf(arena, "invalid character %s",
                                                       describe(arena, text.data[0]))
                                        : "invalid NUL character");
    default:
        return no_error;
    }
}

static bool is_ascii(Text text, Span span) {
    char bits = 0;
    for (uint32_t i = span.start; i < span.end; i++)
        bits = (char)(bits | text.data[i]);
    return !(bits & 0x80);
}

GoError lexical_error(Arena *arena, Text text, Token token) {
    if (token.kind == TOKEN_NAME && is_ascii(text, token.span))
        return no_error;
    GoError error =
        token_error(arena, token_text(text, token), token.kind, token.span.end == text.size);
    error.span.start += token.span.start;
    error.span.end += token.span.start;
    return error;
}

static bool are_plain_ascii(const char *eight_bytes) {
    const uint64_t ones = UINT64_MAX / UINT8_MAX;
    uint64_t bytes;
    memcpy(&bytes, eight_bytes, sizeof bytes);
    return !((bytes | (bytes - ones)) & (ones << 7));
}

GoError encoding_error(Text text, size_t from) {
    for (size_t at = from; at < text.size;) {
        if (at + sizeof(uint64_t) <= text.size && are_plain_ascii(text.data + at)) {
            at += sizeof(uint64_t);
            continue;
        }
        size_t start = at;
        int32_t character = next_character(text, &at);
        if (character <= 0)
            return error_at(start, character ? "invalid UTF-8 encoding" : "invalid NUL character");
        if (character == BYTE_ORDER_MARK && start)
            return (GoError){{(uint32_t)start, (uint32_t)at},
                             "invalid BOM in the middle of the file"};
    }
    return no_error;
}

bool encoding_is_wide(Text text) {
    return text_starts_with(text, "\xFF\xFE") || text_starts_with(text, "\xFE\xFF") ||
           (text.size >= 4 &&
            ((!text.data[0] && !text.data[2]) || (!text.data[1] && !text.data[3])));
}
