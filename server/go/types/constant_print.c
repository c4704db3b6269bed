// Constants as the compiler's messages show them.
#include "go/types/constant_value.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    SHOWN_CHARACTERS = 72,
    SHOWN_DIGITS = 6,
    LONGEST_CHARACTER = 4
};

// Letters, marks, numbers, punctuation and symbols are adjacent categories.
static bool is_printable(int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    return character == ' ' ||
           (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_SO);
}

// Quotes the first character of `bytes`, and returns its size.
static size_t quote_character(Buffer *out, Text bytes) {
    static const char meanings[] = "\a\b\f\n\r\t\v\\\"";
    static const char letters[] = "abfnrtv\\\"";
    int32_t character = 0;
    utf8proc_ssize_t size =
        utf8proc_iterate((const uint8_t *)bytes.data, (utf8proc_ssize_t)bytes.size, &character);
    const char *known = memchr(meanings, bytes.data[0], sizeof meanings - 1);
    if (known)
        buffer_printf(out, "\\%c", letters[known - meanings]);
    else if (size > 0 && is_printable(character))
        buffer_add_text(out, text_slice(bytes, 0, (size_t)size));
    else if (size <= 1)
        buffer_printf(out, "\\x%02x", (unsigned char)bytes.data[0]);
    else if (character <= UINT16_MAX)
        buffer_printf(out, "\\u%04x", (unsigned)character);
    else
        buffer_printf(out, "\\U%08x", (unsigned)character);
    return size > 0 ? (size_t)size : 1;
}

void constant_quote(Buffer *out, Text bytes) {
    buffer_add_byte(out, '"');
    while (bytes.size)
        bytes = text_slice(bytes, quote_character(out, bytes), bytes.size);
    buffer_add_byte(out, '"');
}

// The size of the first `count` characters of valid UTF-8.
static size_t prefix_size(Text text, int count) {
    for (size_t i = 0; i < text.size; i++)
        if ((text.data[i] & 0xc0) != 0x80 && count-- == 0)
            return i;
    return text.size;
}

static void print_string(Buffer *out, Text bytes) {
    const size_t enough = (size_t)SHOWN_CHARACTERS * LONGEST_CHARACTER;
    Buffer quoted = {0};
    constant_quote(&quoted, text_slice(bytes, 0, bytes.size < enough ? bytes.size : enough));
    Text text = buffer_text(&quoted);
    if (prefix_size(text, SHOWN_CHARACTERS) == text.size)
        buffer_add_text(out, text);
    else
        buffer_printf(out, "%.*s...", (int)prefix_size(text, SHOWN_CHARACTERS - 3), text.data);
    buffer_free(&quoted);
}

static void print_int(Buffer *out, const Constant *value) {
    if (value->is_small) {
        buffer_printf(out, "%" PRId64, value->small);
        return;
    }
    char *digits = memory_allocate(mpz_sizeinbase(mpq_numref(value->fraction), 10) + 2);
    buffer_add(out, mpz_get_str(digits, 10, mpq_numref(value->fraction)));
    free(digits);
}

// A fraction gets as many digits as it takes not to look like a whole number.
static void print_double(Buffer *out, double value, bool is_whole) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.*g", SHOWN_DIGITS, value);
    if (!is_whole && !strchr(digits, '.'))
        for (int count = SHOWN_DIGITS; count <= DBL_DECIMAL_DIG && strtod(digits, NULL) != value;
             count++)
            snprintf(digits, sizeof digits, "%.*g", count, value);
    buffer_add(out, digits);
}

// Divides by a power of ten that brings it near to 1, where a double has its digits.
static void print_beyond_double(Buffer *out, const Constant *value) {
    const double digits_per_bit = 0.30102999566398120;
    mpq_t number;
    int64_t excess = constant_load(number, value);
    int64_t exponent = (int64_t)((double)(fraction_exponent(number) + excess) * digits_per_bit);
    excess += fraction_scale_by_ten(number, -exponent);
    fraction_scale(number, excess);
    char digits[32];
    snprintf(digits, sizeof digits, "%.*e", SHOWN_DIGITS - 1, mpq_get_d(number));
    mpq_clear(number);
    char *mark = strchr(digits, 'e');
    *mark = '\0';
    exponent += strtoll(mark + 1, NULL, 10);
    buffer_printf(out, "%.*ge%+" PRId64, SHOWN_DIGITS, strtod(digits, NULL), exponent);
}

static void print_float(Buffer *out, const Constant *value) {
    mpq_t number;
    constant_load(number, value);
    bool is_whole = mpz_cmp_ui(mpq_denref(number), 1) == 0;
    if (fraction_round(number, 64) && mpq_sgn(number) == constant_sign(value))
        print_double(out, mpq_get_d(number), is_whole);
    else
        print_beyond_double(out, value);
    mpq_clear(number);
}

void constant_print(Buffer *out, const Constant *value) {
    switch (value->kind) {
    case CONSTANT_BOOL:
        buffer_add(out, value->truth ? "true" : "false");
        break;
    case CONSTANT_STRING:
        print_string(out, value->string.bytes);
        break;
    case CONSTANT_INT:
        print_int(out, value);
        break;
    case CONSTANT_FLOAT:
        print_float(out, value);
        break;
    case CONSTANT_COMPLEX:
        buffer_add_byte(out, '(');
        print_float(out, value->parts.real);
        buffer_add(out, " + ");
        print_float(out, value->parts.imaginary);
        buffer_add(out, "i)");
        break;
    }
}
