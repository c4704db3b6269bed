// How a constant is stored. For the constant*.c files only.
//
// Whole numbers that fit 64 bits, which nearly all do, never reach GMP. Any other number is a
// fraction whose limbs lie in the arena, so it is read with GMP but never written or cleared.
// A float may be as large as 2^(2^31), or as small, so its fraction has only so much of the
// exponent. Only what mini-gmp has of GMP may be used, as the packages are built with that.
#pragma once

#include <gmp.h>

#include "go/types/constant.h"

enum {
    FRACTION_EXPONENT_LIMIT = 1 << 14 // binary; the rest is the excess
};

// Spare bytes after a concatenation, which the next one in the chain may claim.
typedef struct StringRoom {
    char *next;
    size_t size;
} StringRoom;

struct Constant {
    ConstantKind kind;
    bool is_small; // a CONSTANT_INT or CONSTANT_FLOAT whose value is `small`
    union {
        bool truth;
        int64_t small;
        struct {
            mpq_srcptr fraction;
            int64_t excess; // the value is the fraction times two to this power; nearly always 0
        };
        struct {
            const Constant *real; // both are CONSTANT_FLOAT
            const Constant *imaginary;
        } parts;
        struct {
            Text bytes;
            StringRoom *room; // or NULL
        } string;
    };
};

const Constant *constant_from_small(Arena *arena, ConstantKind kind, int64_t value);
// Initialises `number` with a CONSTANT_INT or CONSTANT_FLOAT, and returns the excess. Where that is
// not 0, `number` alone is still far beyond the range of any type.
int64_t constant_load(mpq_ptr number, const Constant *value);
// Makes a constant of `number` times 2^`excess`, and clears `number`. NULL past the limits.
const Constant *constant_store(Arena *arena, ConstantKind kind, mpq_ptr number, int64_t excess);

// Multiplies by two to the power of `exponent`.
void fraction_scale(mpq_ptr number, int64_t exponent);
// The same with ten. Returns the power of two that the product must still be multiplied by.
int64_t fraction_scale_by_ten(mpq_ptr number, int64_t exponent);
// The least e for which |number| < 2^e, of a number other than zero.
int64_t fraction_exponent(mpq_srcptr number);
// Whether its terms are so long that the compiler keeps only 512 significant bits of it.
bool fraction_is_inexact(mpq_srcptr number);
// Rounds to that many bits.
void fraction_shorten(mpq_ptr number);
// Rounds to the nearest float of 32 or 64 bits. False if that is infinite.
bool fraction_round(mpq_ptr number, int bits);
