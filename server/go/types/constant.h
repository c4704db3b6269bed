// Exact constant values. They are immutable, and live in the arena that they were made in.
// A result may share parts with its operands; only constant_clone makes one that shares nothing.
#pragma once

#include "go/syntax/ast.h"

typedef enum ConstantKind {
    CONSTANT_BOOL,
    CONSTANT_STRING,
    CONSTANT_INT,
    CONSTANT_FLOAT,
    CONSTANT_COMPLEX,
} ConstantKind;

enum {
    CONSTANT_INT_BITS_LIMIT = 512,       // the compiler's own
    CONSTANT_EXPONENT_LIMIT = INT32_MAX, // binary; a smaller magnitude than its inverse is zero
    CONSTANT_STRING_LIMIT = 16 << 20,    // bytes in a concatenation
    CONSTANT_NUMBER_LENGTH_LIMIT = 10000 // characters in a literal, as in the compiler
};

typedef struct Constant Constant;

const Constant *constant_from_bool(bool value);
const Constant *constant_from_int(Arena *arena, int64_t value);
const Constant *constant_from_string(Arena *arena, Text value);
// NULL if the literal is malformed or too large.
const Constant *constant_from_literal(Arena *arena, LiteralKind kind, Text spelling);
const Constant *constant_clone(Arena *arena, const Constant *value);

ConstantKind constant_kind(const Constant *value);
bool constant_bool(const Constant *value);
Text constant_string(const Constant *value);
// False unless the value is a whole number that fits.
bool constant_int64(const Constant *value, int64_t *result);
// Of a number: -1, 0 or 1. Of a complex number: whether it is other than zero.
int constant_sign(const Constant *value);

// Whether dividing by it is a division by zero, as it is if a complex number's square vanishes.
bool constant_is_zero_divisor(Arena *arena, const Constant *value);

// The operands are both numbers, both strings or both booleans. The result is NULL past the limit
// on the size of a constant, and for a division by zero. OP_DIV truncates two CONSTANT_INTs.
const Constant *constant_binary(Arena *arena, const Constant *left, Operator op,
                                const Constant *right);
// `unsigned_bits` is the width of the operand's type for `^x` if that is unsigned, else 0.
const Constant *constant_unary(Arena *arena, Operator op, const Constant *value, int unsigned_bits);
const Constant *constant_shift(Arena *arena, const Constant *value, Operator op, uint64_t count);
bool constant_compare(const Constant *left, Operator op, const Constant *right);

const Constant *constant_complex(Arena *arena, const Constant *real, const Constant *imaginary);
const Constant *constant_real(const Constant *value);
const Constant *constant_imaginary(const Constant *value);

// The same value as another kind, or NULL if it has no such form.
const Constant *constant_convert(Arena *arena, const Constant *value, ConstantKind kind);
// Whether a CONSTANT_INT is a value of an integer type of that width.
bool constant_fits(const Constant *value, int bits, bool is_signed);
// A CONSTANT_INT or CONSTANT_FLOAT rounded to 32 or 64 bits; NULL if that overflows.
const Constant *constant_round(Arena *arena, const Constant *value, int bits);

// As Go's messages show it, shortened if long.
void constant_print(Buffer *out, const Constant *value);
// Any bytes as an interpreted string literal, like strconv.Quote.
void constant_quote(Buffer *out, Text bytes);
