// The values of literals.
#include "go/types/constant_value.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    NOT_A_DIGIT = 16,
    LARGEST_BYTE = 255
};

static int digit_value(char character) {
    if (isdigit((unsigned char)character))
        return character - '0';
    return isxdigit((unsigned char)character) ? tolower(character) - 'a' + 10 : NOT_A_DIGIT;
}

// Removes a prefix such as "0x" and returns its base; 10 if there is none.
static int skip_base(Text *text) {
    if (text_skip(text, "0x") || text_skip(text, "0X"))
        return 16;
    if (text_skip(text, "0o") || text_skip(text, "0O"))
        return 8;
    return text_skip(text, "0b") || text_skip(text, "0B") ? 2 : 10;
}

// Removes the leading digits and appends them to `number`. Returns how many there were.
static int64_t take_digits(Text *text, int base, mpz_ptr number) {
    int64_t count = 0;
    for (; text->size; *text = text_slice(*text, 1, text->size)) {
        if (text->data[0] == '_')
            continue;
        int digit = digit_value(text->data[0]);
        if (digit >= base)
            break;
        mpz_mul_ui(number, number, (unsigned long)base);
        mpz_add_ui(number, number, (unsigned long)digit);
        count++;
    }
    return count;
}

// An exponent that no mantissa can bring back within the limits is cut short.
static bool take_exponent(Text *text, int64_t *exponent) {
    const unsigned long largest = 2UL * CONSTANT_EXPONENT_LIMIT;
    bool is_negative = !text_skip(text, "+") && text_skip(text, "-");
    mpz_t digits;
    mpz_init(digits);
    int64_t count = take_digits(text, 10, digits);
    int64_t magnitude = (int64_t)(mpz_cmp_ui(digits, largest) > 0 ? largest : mpz_get_ui(digits));
    mpz_clear(digits);
    *exponent = is_negative ? -magnitude : magnitude;
    return count > 0;
}

// Sets `power` to 10^`exponent` without its excess, which it returns. Past what any fraction holds
// exactly, it has some bits more than are kept.
static int64_t raise_ten(mpz_ptr power, uint64_t exponent) {
    if (exponent <= FRACTION_EXPONENT_LIMIT) {
        mpz_ui_pow_ui(power, 10, (unsigned)exponent);
        return 0;
    }
    int64_t excess = 0;
    mpz_set_ui(power, 1);
    for (int bit = 63 - __builtin_clzll(exponent); bit >= 0; bit--) {
        mpz_mul(power, power, power);
        mpz_mul_ui(power, power, exponent >> bit & 1 ? 10 : 1);
        int64_t surplus = (int64_t)mpz_sizeinbase(power, 2) - INT64_C(2) * CONSTANT_INT_BITS_LIMIT;
        surplus = surplus > 0 ? surplus : 0;
        mpz_fdiv_q_2exp(power, power, (mp_bitcnt_t)surplus);
        excess = 2 * excess + surplus;
    }
    return excess;
}

int64_t fraction_scale_by_ten(mpq_ptr number, int64_t exponent) {
    mpq_t power;
    mpq_init(power);
    int64_t excess = raise_ten(mpq_numref(power), (uint64_t)llabs(exponent));
    if (exponent < 0)
        mpq_inv(power, power);
    mpq_mul(number, number, power);
    mpq_clear(power);
    return exponent < 0 ? -excess : excess;
}

static bool read_number(mpq_ptr number, int64_t *excess, Text text, int base) {
    int64_t whole_digits = take_digits(&text, base, mpq_numref(number));
    int64_t places = text_skip(&text, ".") ? take_digits(&text, base, mpq_numref(number)) : 0;
    int64_t exponent = 0;
    if (text.size && tolower((unsigned char)text.data[0]) == (base == 16 ? 'p' : 'e')) {
        text = text_slice(text, 1, text.size);
        if (!take_exponent(&text, &exponent))
            return false;
    }
    exponent -= base == 16 ? 4 * places : places;
    if (base != 16)
        *excess = fraction_scale_by_ten(number, exponent);
    else if (llabs(exponent) <= FRACTION_EXPONENT_LIMIT)
        fraction_scale(number, exponent);
    else
        *excess = exponent;
    return text.size == 0 && whole_digits + places > 0;
}

static bool read_short_int(Text text, int base, int64_t *value) {
    *value = 0;
    if (text.size == 0 || text.size > 15)
        return false;
    for (size_t i = 0; i < text.size; i++) {
        int digit = digit_value(text.data[i]);
        if (digit >= base)
            return false;
        *value = *value * base + digit;
    }
    return true;
}

static const Constant *number_value(Arena *arena, ConstantKind kind, Text text) {
    if (text.size > CONSTANT_NUMBER_LENGTH_LIMIT)
        return NULL;
    int base = skip_base(&text);
    if (kind == CONSTANT_INT && base == 10 && text_starts_with(text, "0"))
        base = 8;
    int64_t small = 0;
    if (read_short_int(text, base, &small))
        return constant_from_small(arena, kind, small);
    mpq_t number;
    mpq_init(number);
    int64_t excess = 0;
    if (read_number(number, &excess, text, base) &&
        (kind == CONSTANT_FLOAT || (!excess && mpz_cmp_ui(mpq_denref(number), 1) == 0)))
        return constant_store(arena, kind, number, excess);
    mpq_clear(number);
    return NULL;
}

// What an escape or a character stands for. `value` is negative if it is malformed.
typedef struct Character {
    int32_t value;
    bool is_byte;
} Character;

static int32_t take_code(Text *text, size_t length, int base) {
    int64_t code = 0;
    if (text->size < length || !read_short_int(text_slice(*text, 0, length), base, &code) ||
        code > INT32_MAX)
        return -1;
    *text = text_slice(*text, length, text->size);
    return (int32_t)code;
}

// `text` follows the backslash.
static Character take_escape(Text *text, char quote) {
    static const char letters[] = "abfnrtv\\";
    static const char meanings[] = "\a\b\f\n\r\t\v\\";
    if (text->size == 0)
        return (Character){.value = -1};
    char letter = text->data[0];
    if (digit_value(letter) < 8) {
        int32_t code = take_code(text, 3, 8);
        return (Character){code <= LARGEST_BYTE ? code : -1, true};
    }
    *text = text_slice(*text, 1, text->size);
    if (letter == 'x')
        return (Character){take_code(text, 2, 16), true};
    if (letter == 'u' || letter == 'U') {
        int32_t code = take_code(text, letter == 'u' ? 4 : 8, 16);
        return (Character){.value = utf8proc_codepoint_valid(code) ? code : -1};
    }
    const char *known = memchr(letters, letter, sizeof letters - 1);
    if (known)
        return (Character){.value = meanings[known - letters]};
    return (Character){.value = letter == quote ? quote : -1};
}

static const Constant *rune_value(Arena *arena, Text inside) {
    int32_t value = -1;
    if (text_skip(&inside, "\\")) {
        value = take_escape(&inside, '\'').value;
    } else {
        utf8proc_ssize_t size =
            utf8proc_iterate((const uint8_t *)inside.data, (utf8proc_ssize_t)inside.size, &value);
        inside.size -= size > 0 ? (size_t)size : 0;
    }
    return value >= 0 && inside.size == 0 ? constant_from_int(arena, value) : NULL;
}

// No escape is shorter than what it stands for, so the value fits in the room of its spelling.
static const Constant *string_value(Arena *arena, Text inside, bool is_raw) {
    char *bytes = arena_allocate(arena, inside.size + 1);
    size_t size = 0;
    while (inside.size) {
        char byte = inside.data[0];
        inside = (Text){inside.data + 1, inside.size - 1};
        if (is_raw && byte == '\r')
            continue;
        if (is_raw || byte != '\\') {
            bytes[size++] = byte;
            continue;
        }
        Character character = take_escape(&inside, '"');
        if (character.value < 0)
            return NULL;
        if (character.is_byte)
            bytes[size++] = (char)character.value;
        else
            size += (size_t)utf8proc_encode_char(character.value, (uint8_t *)bytes + size);
    }
    Constant *value = arena_new(arena, Constant);
    *value = (Constant){.kind = CONSTANT_STRING, .string.bytes = {bytes, size}};
    return value;
}

const Constant *constant_from_literal(Arena *arena, LiteralKind kind, Text spelling) {
    if (kind == LITERAL_INT || kind == LITERAL_FLOAT)
        return number_value(arena, kind == LITERAL_INT ? CONSTANT_INT : CONSTANT_FLOAT, spelling);
    if (spelling.size < 2)
        return NULL;
    size_t last = spelling.size - 1;
    if (kind == LITERAL_IMAGINARY)
        return constant_complex(arena, constant_from_int(arena, 0),
                                number_value(arena, CONSTANT_FLOAT, text_slice(spelling, 0, last)));
    if (spelling.data[last] != spelling.data[0])
        return NULL;
    Text inside = text_slice(spelling, 1, last);
    return kind == LITERAL_RUNE ? rune_value(arena, inside)
                                : string_value(arena, inside, spelling.data[0] == '`');
}
