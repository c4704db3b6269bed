// Storing constants, reading them, and changing their kind.
#include "go/types/constant_value.h"

#include <float.h>
#include <stdlib.h>

// The compiler keeps a fraction exact while both its terms are short, and then rounds it.
enum {
    EXACT_TERM_BITS = 4096,
    ROUNDED_BITS = 512,
    TRUSTED_BITS = ROUNDED_BITS - 4
};

static const Constant float_zero = {.kind = CONSTANT_FLOAT, .is_small = true};

static int64_t bit_length(mpz_srcptr number) {
    return (int64_t)mpz_sizeinbase(number, 2);
}

void fraction_scale(mpq_ptr number, int64_t exponent) {
    if (exponent >= 0)
        mpq_mul_2exp(number, number, (mp_bitcnt_t)exponent);
    else
        mpq_div_2exp(number, number, (mp_bitcnt_t)-exponent);
}

int64_t fraction_exponent(mpq_srcptr number) {
    int64_t estimate = bit_length(mpq_numref(number)) - bit_length(mpq_denref(number));
    mpq_t scaled;
    mpq_init(scaled);
    mpq_set(scaled, number);
    fraction_scale(scaled, -estimate);
    bool is_below_one = mpz_cmpabs(mpq_numref(scaled), mpq_denref(scaled)) < 0;
    mpq_clear(scaled);
    return is_below_one ? estimate : estimate + 1;
}

// To the nearest multiple of 2^unit, and to the even one on a tie.
static void round_to_unit(mpq_ptr number, int64_t unit) {
    fraction_scale(number, -unit);
    mpz_ptr whole = mpq_numref(number);
    mpz_t rest;
    mpz_init(rest);
    mpz_fdiv_qr(whole, rest, whole, mpq_denref(number));
    mpz_mul_2exp(rest, rest, 1);
    int past_half = mpz_cmp(rest, mpq_denref(number));
    if (past_half > 0 || (past_half == 0 && mpz_odd_p(whole)))
        mpz_add_ui(whole, whole, 1);
    mpz_clear(rest);
    mpz_set_ui(mpq_denref(number), 1);
    fraction_scale(number, unit);
}

bool fraction_round(mpq_ptr number, int bits) {
    if (mpq_sgn(number) == 0)
        return true;
    int64_t digits = bits == 32 ? FLT_MANT_DIG : DBL_MANT_DIG;
    int64_t lowest = bits == 32 ? FLT_MIN_EXP : DBL_MIN_EXP;
    int64_t highest = bits == 32 ? FLT_MAX_EXP : DBL_MAX_EXP;
    int64_t exponent = fraction_exponent(number);
    round_to_unit(number, (exponent > lowest ? exponent : lowest) - digits);
    return mpq_sgn(number) == 0 || fraction_exponent(number) <= highest;
}

bool fraction_is_inexact(mpq_srcptr number) {
    return bit_length(mpq_numref(number)) >= EXACT_TERM_BITS ||
           bit_length(mpq_denref(number)) >= EXACT_TERM_BITS;
}

void fraction_shorten(mpq_ptr number) {
    if (mpq_sgn(number) != 0)
        round_to_unit(number, fraction_exponent(number) - ROUNDED_BITS);
}

// Rounds a float as the compiler does, and shares out its exponent anew. False if it is too large.
static bool normalize(mpq_ptr number, int64_t *excess) {
    if (mpq_sgn(number) == 0 || (!*excess && !fraction_is_inexact(number))) {
        *excess = 0;
        return true;
    }
    fraction_shorten(number);
    int64_t own = fraction_exponent(number);
    int64_t exponent = own + *excess;
    int64_t kept = llabs(exponent) <= FRACTION_EXPONENT_LIMIT ? exponent
                   : exponent < 0                             ? -FRACTION_EXPONENT_LIMIT
                                                              : FRACTION_EXPONENT_LIMIT;
    fraction_scale(number, kept - own);
    *excess = exponent - kept;
    if (exponent < -(int64_t)CONSTANT_EXPONENT_LIMIT - 1) {
        mpq_set_ui(number, 0, 1);
        *excess = 0;
    }
    return exponent <= CONSTANT_EXPONENT_LIMIT;
}

static const Constant *keep(Arena *arena, Constant value) {
    return arena_copy(arena, &value, sizeof value);
}

static void copy_limbs(Arena *arena, mpz_ptr copy, mpz_srcptr number) {
    size_t count = mpz_size(number);
    const mp_limb_t *limbs = arena_copy(arena, mpz_limbs_read(number), count * sizeof(mp_limb_t));
    mpz_roinit_n(copy, limbs, mpz_sgn(number) * (mp_size_t)count);
}

static bool is_whole(mpq_srcptr number) {
    return mpz_cmp_ui(mpq_denref(number), 1) == 0;
}

// GMP's own conversions take a long, which has 32 bits on Windows.
static bool get_small(mpz_srcptr number, int64_t *small) {
    uint64_t magnitude = 0;
    if (bit_length(number) > 64)
        return false;
    mpz_export(&magnitude, NULL, 1, sizeof magnitude, 0, 0, number);
    bool is_negative = mpz_sgn(number) < 0;
    *small = (int64_t)(is_negative ? -magnitude : magnitude);
    return (*small < 0) == is_negative;
}

static void set_small(mpz_ptr number, int64_t small) {
    uint64_t magnitude = small < 0 ? -(uint64_t)small : (uint64_t)small;
    mpz_import(number, 1, 1, sizeof magnitude, 0, 0, &magnitude);
    if (small < 0)
        mpz_neg(number, number);
}

static const Constant *from_fraction(Arena *arena, ConstantKind kind, mpq_srcptr number,
                                     int64_t excess) {
    int64_t small = 0;
    if (is_whole(number) && get_small(mpq_numref(number), &small))
        return constant_from_small(arena, kind, small);
    mpq_ptr copy = arena_allocate(arena, sizeof(mpq_t));
    copy_limbs(arena, mpq_numref(copy), mpq_numref(number));
    copy_limbs(arena, mpq_denref(copy), mpq_denref(number));
    return keep(arena, (Constant){.kind = kind, .fraction = copy, .excess = excess});
}

int64_t constant_load(mpq_ptr number, const Constant *value) {
    mpq_init(number);
    if (value->is_small) {
        set_small(mpq_numref(number), value->small);
        return 0;
    }
    mpq_set(number, value->fraction);
    return value->excess;
}

const Constant *constant_store(Arena *arena, ConstantKind kind, mpq_ptr number, int64_t excess) {
    bool fits = kind == CONSTANT_INT ? bit_length(mpq_numref(number)) <= CONSTANT_INT_BITS_LIMIT
                                     : normalize(number, &excess);
    const Constant *value = fits ? from_fraction(arena, kind, number, excess) : NULL;
    mpq_clear(number);
    return value;
}

const Constant *constant_from_small(Arena *arena, ConstantKind kind, int64_t value) {
    Constant *constant = arena_allocate(arena, offsetof(Constant, small) + sizeof value);
    constant->kind = kind;
    constant->is_small = true;
    constant->small = value;
    return constant;
}

const Constant *constant_from_bool(bool value) {
    static const Constant truths[] = {{.kind = CONSTANT_BOOL, .truth = false},
                                      {.kind = CONSTANT_BOOL, .truth = true}};
    return &truths[value];
}

const Constant *constant_from_int(Arena *arena, int64_t value) {
    return constant_from_small(arena, CONSTANT_INT, value);
}

const Constant *constant_from_string(Arena *arena, Text value) {
    Text bytes = {text_copy(arena, value), value.size};
    return keep(arena, (Constant){.kind = CONSTANT_STRING, .string.bytes = bytes});
}

const Constant *constant_complex(Arena *arena, const Constant *real, const Constant *imaginary) {
    real = real ? constant_convert(arena, real, CONSTANT_FLOAT) : NULL;
    imaginary = imaginary ? constant_convert(arena, imaginary, CONSTANT_FLOAT) : NULL;
    if (!real || !imaginary)
        return NULL;
    return keep(arena, (Constant){.kind = CONSTANT_COMPLEX, .parts = {real, imaginary}});
}

const Constant *constant_clone(Arena *arena, const Constant *value) {
    switch (value->kind) {
    case CONSTANT_BOOL:
        return value;
    case CONSTANT_STRING:
        return constant_from_string(arena, value->string.bytes);
    case CONSTANT_COMPLEX:
        return constant_complex(arena, constant_clone(arena, value->parts.real),
                                constant_clone(arena, value->parts.imaginary));
    default:
        return value->is_small ? constant_from_small(arena, value->kind, value->small)
                               : from_fraction(arena, value->kind, value->fraction, value->excess);
    }
}

ConstantKind constant_kind(const Constant *value) {
    return value->kind;
}

bool constant_bool(const Constant *value) {
    return value->kind == CONSTANT_BOOL && value->truth;
}

Text constant_string(const Constant *value) {
    return value->kind == CONSTANT_STRING ? value->string.bytes : text_of("");
}

const Constant *constant_real(const Constant *value) {
    return value->kind == CONSTANT_COMPLEX ? value->parts.real : value;
}

const Constant *constant_imaginary(const Constant *value) {
    return value->kind == CONSTANT_COMPLEX ? value->parts.imaginary : &float_zero;
}

bool constant_int64(const Constant *value, int64_t *result) {
    const Constant *real = constant_real(value);
    if (!real->is_small || constant_sign(constant_imaginary(value)) != 0)
        return false;
    *result = real->small;
    return true;
}

int constant_sign(const Constant *value) {
    if (value->is_small)
        return (value->small > 0) - (value->small < 0);
    if (value->kind == CONSTANT_COMPLEX)
        return constant_sign(value->parts.real) || constant_sign(value->parts.imaginary);
    return value->kind >= CONSTANT_INT ? mpq_sgn(value->fraction) : 0;
}

// A quotient of rounded numbers, such as 1e2000 / 1e1999, may miss a whole number by its last bits.
static void forgive_rounding(mpq_ptr number) {
    if (mpz_popcount(mpq_denref(number)) == 1 && bit_length(mpq_numref(number)) > TRUSTED_BITS &&
        bit_length(mpq_numref(number)) <= ROUNDED_BITS)
        round_to_unit(number, fraction_exponent(number) - TRUSTED_BITS);
}

static const Constant *float_to_int(Arena *arena, const Constant *value) {
    mpq_t number;
    constant_load(number, value);
    if (!is_whole(number))
        forgive_rounding(number);
    bool is_int = is_whole(number) && bit_length(mpq_numref(number)) < EXACT_TERM_BITS;
    const Constant *result = is_int ? from_fraction(arena, CONSTANT_INT, number, 0) : NULL;
    mpq_clear(number);
    return result;
}

const Constant *constant_convert(Arena *arena, const Constant *value, ConstantKind kind) {
    if (value->kind == kind)
        return value;
    if (value->kind < CONSTANT_INT || kind < CONSTANT_INT)
        return NULL;
    if (kind == CONSTANT_COMPLEX)
        return constant_complex(arena, value, &float_zero);
    if (value->kind == CONSTANT_COMPLEX)
        return constant_sign(value->parts.imaginary)
                   ? NULL
                   : constant_convert(arena, value->parts.real, kind);
    if (value->is_small)
        return constant_from_small(arena, kind, value->small);
    if (kind == CONSTANT_INT)
        return float_to_int(arena, value);
    return keep(arena, (Constant){.kind = kind, .fraction = value->fraction});
}

bool constant_fits(const Constant *value, int bits, bool is_signed) {
    if (value->kind != CONSTANT_INT || (!is_signed && constant_sign(value) < 0))
        return false;
    int magnitude_bits = bits - is_signed;
    if (!value->is_small)
        return bit_length(mpq_numref(value->fraction)) <= magnitude_bits;
    uint64_t magnitude = value->small < 0 ? ~(uint64_t)value->small : (uint64_t)value->small;
    return magnitude_bits >= 64 || magnitude >> magnitude_bits == 0;
}

const Constant *constant_round(Arena *arena, const Constant *value, int bits) {
    if (constant_fits(value, FLT_MANT_DIG, true))
        return constant_from_small(arena, CONSTANT_FLOAT, value->small);
    mpq_t number;
    constant_load(number, constant_real(value));
    const Constant *result =
        fraction_round(number, bits) ? from_fraction(arena, CONSTANT_FLOAT, number, 0) : NULL;
    mpq_clear(number);
    return result;
}
