// The operators on constants. NULL, which stands for a result past the limits, is passed on.
#include "go/types/constant_value.h"

#include <stdlib.h>
#include <string.h>

// Writing into the spare room of the left operand keeps `a + b + c + ...` linear.
static const Constant *concatenate(Arena *arena, const Constant *left, Text right) {
    Text bytes = left->string.bytes;
    size_t size = bytes.size + right.size;
    if (size > CONSTANT_STRING_LIMIT)
        return NULL;
    StringRoom *room = left->string.room;
    if (!room || room->next != bytes.data + bytes.size || room->size < right.size) {
        size_t capacity = room ? size + size / 2 : size;
        char *copy = arena_allocate(arena, capacity);
        bytes.data = memcpy(copy, bytes.data, bytes.size);
        room = arena_new(arena, StringRoom);
        *room = (StringRoom){copy + bytes.size, capacity - bytes.size};
    }
    memcpy(room->next, right.data, right.size);
    room->next += right.size;
    room->size -= right.size;
    Constant *result = arena_new(arena, Constant);
    *result = (Constant){.kind = CONSTANT_STRING, .string = {{bytes.data, size}, room}};
    return result;
}

// False where the result needs more than 64 bits, or is left to GMP for simplicity.
static bool small_binary(int64_t left, Operator op, int64_t right, int64_t *result) {
    switch (op) {
    case OP_ADD:
        return !__builtin_add_overflow(left, right, result);
    case OP_SUB:
        return !__builtin_sub_overflow(left, right, result);
    case OP_MUL:
        return !__builtin_mul_overflow(left, right, result);
    case OP_AND:
        *result = left & right;
        return true;
    case OP_OR:
        *result = left | right;
        return true;
    default:
        return false;
    }
}

static bool int_binary(mpz_ptr left, Operator op, mpz_ptr right) {
    switch (op) {
    case OP_DIV:
        mpz_tdiv_q(left, left, right);
        return true;
    case OP_REM:
        mpz_tdiv_r(left, left, right);
        return true;
    case OP_AND:
        mpz_and(left, left, right);
        return true;
    case OP_OR:
        mpz_ior(left, left, right);
        return true;
    case OP_XOR:
        mpz_xor(left, left, right);
        return true;
    case OP_AND_NOT:
        mpz_com(right, right);
        mpz_and(left, left, right);
        return true;
    default:
        return false;
    }
}

static bool fraction_binary(mpq_ptr left, Operator op, mpq_srcptr right) {
    switch (op) {
    case OP_ADD:
        mpq_add(left, left, right);
        return true;
    case OP_SUB:
        mpq_sub(left, left, right);
        return true;
    case OP_MUL:
        mpq_mul(left, left, right);
        return true;
    case OP_DIV:
        mpq_div(left, left, right);
        return true;
    default:
        return false;
    }
}

// The excess of the result. The terms of a sum are brought to that, as far as it matters.
static int64_t join_excesses(mpq_ptr left, int64_t left_excess, Operator op, mpq_ptr right,
                             int64_t right_excess) {
    if (op == OP_MUL || op == OP_DIV)
        return op == OP_MUL ? left_excess + right_excess : left_excess - right_excess;
    if (left_excess == right_excess || mpq_sgn(left) == 0 || mpq_sgn(right) == 0)
        return mpq_sgn(left) ? left_excess : right_excess;
    int64_t gap = llabs(left_excess - right_excess);
    fraction_scale(left_excess < right_excess ? left : right,
                   gap < FRACTION_EXPONENT_LIMIT ? -gap : -FRACTION_EXPONENT_LIMIT);
    return left_excess < right_excess ? right_excess : left_excess;
}

static const Constant *real_binary(Arena *arena, const Constant *left, Operator op,
                                   const Constant *right) {
    if (!left || !right || ((op == OP_DIV || op == OP_REM) && constant_sign(right) == 0))
        return NULL;
    ConstantKind kind = left->kind > right->kind ? left->kind : right->kind;
    int64_t small = 0;
    if (left->is_small && right->is_small && small_binary(left->small, op, right->small, &small))
        return constant_from_small(arena, kind, small);
    mpq_t result;
    mpq_t operand;
    int64_t left_excess = constant_load(result, left);
    int64_t right_excess = constant_load(operand, right);
    int64_t excess = join_excesses(result, left_excess, op, operand, right_excess);
    bool is_inexact = fraction_is_inexact(result) || fraction_is_inexact(operand);
    bool is_defined =
        (kind == CONSTANT_INT && int_binary(mpq_numref(result), op, mpq_numref(operand))) ||
        fraction_binary(result, op, operand);
    mpq_clear(operand);
    if (is_inexact)
        fraction_shorten(result);
    const Constant *value = constant_store(arena, kind, result, excess);
    return is_defined ? value : NULL;
}

// a*b op c*d
static const Constant *combine_products(Arena *arena, const Constant *a, const Constant *b,
                                        Operator op, const Constant *c, const Constant *d) {
    return real_binary(arena, real_binary(arena, a, OP_MUL, b), op,
                       real_binary(arena, c, OP_MUL, d));
}

// (a + bi) op (c + di)
static const Constant *complex_binary(Arena *arena, const Constant *left, Operator op,
                                      const Constant *right) {
    const Constant *a = constant_real(left);
    const Constant *b = constant_imaginary(left);
    const Constant *c = constant_real(right);
    const Constant *d = constant_imaginary(right);
    if (op == OP_MUL)
        return constant_complex(arena, combine_products(arena, a, c, OP_SUB, b, d),
                                combine_products(arena, a, d, OP_ADD, b, c));
    if (op != OP_DIV)
        return constant_complex(arena, real_binary(arena, a, op, c), real_binary(arena, b, op, d));
    const Constant *norm = combine_products(arena, c, c, OP_ADD, d, d);
    const Constant *real = combine_products(arena, a, c, OP_ADD, b, d);
    const Constant *imaginary = combine_products(arena, b, c, OP_SUB, a, d);
    return constant_complex(arena, real_binary(arena, real, OP_DIV, norm),
                            real_binary(arena, imaginary, OP_DIV, norm));
}

bool constant_is_zero_divisor(Arena *arena, const Constant *value) {
    const Constant *c = constant_real(value);
    const Constant *d = constant_imaginary(value);
    if (value->kind == CONSTANT_COMPLEX)
        value = combine_products(arena, c, c, OP_ADD, d, d);
    return value && constant_sign(value) == 0;
}

static bool are_numbers(const Constant *left, const Constant *right) {
    return left->kind >= CONSTANT_INT && right->kind >= CONSTANT_INT;
}

const Constant *constant_binary(Arena *arena, const Constant *left, Operator op,
                                const Constant *right) {
    if (left->kind == CONSTANT_BOOL && right->kind == CONSTANT_BOOL)
        return constant_from_bool(op == OP_AND_AND ? left->truth && right->truth
                                                   : left->truth || right->truth);
    if (left->kind == CONSTANT_STRING && right->kind == CONSTANT_STRING)
        return concatenate(arena, left, right->string.bytes);
    if (!are_numbers(left, right))
        return NULL;
    if (left->kind == CONSTANT_COMPLEX || right->kind == CONSTANT_COMPLEX)
        return complex_binary(arena, left, op, right);
    return real_binary(arena, left, op, right);
}

const Constant *constant_unary(Arena *arena, Operator op, const Constant *value,
                               int unsigned_bits) {
    static const Constant zero = {.kind = CONSTANT_INT, .is_small = true};
    if (op == OP_NOT)
        return constant_from_bool(!constant_bool(value));
    if (op == OP_SUB)
        return constant_binary(arena, &zero, OP_SUB, value);
    if (op != OP_XOR)
        return value;
    if (value->kind != CONSTANT_INT)
        return NULL;
    mpq_t number;
    constant_load(number, value);
    mpz_com(mpq_numref(number), mpq_numref(number));
    if (unsigned_bits > 0)
        mpz_fdiv_r_2exp(mpq_numref(number), mpq_numref(number), (mp_bitcnt_t)unsigned_bits);
    return constant_store(arena, CONSTANT_INT, number, 0);
}

const Constant *constant_shift(Arena *arena, const Constant *value, Operator op, uint64_t count) {
    value = constant_convert(arena, value, CONSTANT_INT);
    if (!value || constant_sign(value) == 0)
        return value;
    if (op == OP_SHIFT_LEFT && count > CONSTANT_INT_BITS_LIMIT)
        return NULL;
    int64_t small = 0;
    if (op == OP_SHIFT_LEFT && value->is_small && count < 63 &&
        small_binary(value->small, OP_MUL, INT64_C(1) << count, &small))
        return constant_from_int(arena, small);
    mpq_t number;
    constant_load(number, value);
    if (op == OP_SHIFT_LEFT)
        mpz_mul_2exp(mpq_numref(number), mpq_numref(number), count);
    else
        mpz_fdiv_q_2exp(mpq_numref(number), mpq_numref(number), count);
    return constant_store(arena, CONSTANT_INT, number, 0);
}

static int order_reals(const Constant *left, const Constant *right) {
    if (left->is_small && right->is_small)
        return (left->small > right->small) - (left->small < right->small);
    if (left->is_small)
        return -order_reals(right, left);
    if (right->is_small) {
        mpq_t small;
        constant_load(small, right);
        int order = mpq_cmp(left->fraction, small);
        mpq_clear(small);
        return (order > 0) - (order < 0);
    }
    int sign = mpq_sgn(left->fraction);
    if (left->excess != right->excess && sign == mpq_sgn(right->fraction))
        return left->excess < right->excess ? -sign : sign;
    return mpq_cmp(left->fraction, right->fraction);
}

static int order_bytes(Text left, Text right) {
    int order = memcmp(left.data, right.data, left.size < right.size ? left.size : right.size);
    return order ? order : (left.size > right.size) - (left.size < right.size);
}

static int order_constants(const Constant *left, const Constant *right) {
    if (are_numbers(left, right)) {
        int order = order_reals(constant_real(left), constant_real(right));
        return order ? order : order_reals(constant_imaginary(left), constant_imaginary(right));
    }
    if (left->kind != right->kind)
        return (int)left->kind - (int)right->kind;
    if (left->kind == CONSTANT_BOOL)
        return left->truth - right->truth;
    return order_bytes(left->string.bytes, right->string.bytes);
}

bool constant_compare(const Constant *left, Operator op, const Constant *right) {
    int order = order_constants(left, right);
    switch (op) {
    case OP_EQUAL:
        return order == 0;
    case OP_LESS:
        return order < 0;
    case OP_LESS_EQUAL:
        return order <= 0;
    case OP_GREATER:
        return order > 0;
    case OP_GREATER_EQUAL:
        return order >= 0;
    default:
        return order != 0;
    }
}
