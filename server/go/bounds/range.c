#include "go/bounds/range.h"

#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

static const Range anything = {INT64_MIN, INT64_MAX, 0, UINT64_MAX};

uint64_t size_mask(int size) {
    return size >= 8 ? UINT64_MAX : (UINT64_C(1) << 8 * size) - 1;
}

int64_t size_max(int size) {
    return (int64_t)(size_mask(size) >> 1);
}

int64_t size_wrap(uint64_t bits, int size) {
    uint64_t mask = size_mask(size);
    bool is_negative = (bits & mask) > mask >> 1;
    return (int64_t)(is_negative ? bits | ~mask : bits & mask);
}

bool sum_fits(int64_t left, int64_t right, int size) {
    int64_t sum = 0;
    return !__builtin_add_overflow(left, right, &sum) && size_wrap((uint64_t)sum, size) == sum;
}

bool difference_fits(int64_t left, int64_t right, int size) {
    int64_t rest = 0;
    return !__builtin_sub_overflow(left, right, &rest) && size_wrap((uint64_t)rest, size) == rest;
}

bool unsigned_sum_fits(uint64_t left, uint64_t right, int size) {
    return left + right >= left && left + right <= size_mask(size);
}

Range range_of_size(int size) {
    return (Range){-size_max(size) - 1, size_max(size), 0, size_mask(size)};
}

Range range_of_constant(int64_t value, int size) {
    uint64_t bits = (uint64_t)value & size_mask(size);
    return (Range){size_wrap(bits, size), size_wrap(bits, size), bits, bits};
}

Range range_signed(int64_t min, int64_t max) {
    return (Range){min, max, 0, UINT64_MAX};
}

Range range_unsigned(uint64_t min, uint64_t max) {
    return (Range){INT64_MIN, INT64_MAX, min, max};
}

static Range intersect(Range a, Range b) {
    return (Range){GREATER(a.min, b.min), LESSER(a.max, b.max), GREATER(a.umin, b.umin),
                   LESSER(a.umax, b.umax)};
}

Range range_meet(Range left, Range right, int size) {
    Range both = intersect(left, right);
    if (both.min >= 0)
        both = intersect(both, range_unsigned((uint64_t)both.min, (uint64_t)both.max));
    if (both.umax <= (uint64_t)size_max(size))
        both = intersect(both, range_signed((int64_t)both.umin, (int64_t)both.umax));
    return both;
}

Range range_join(Range left, Range right) {
    return (Range){LESSER(left.min, right.min), GREATER(left.max, right.max),
                   LESSER(left.umin, right.umin), GREATER(left.umax, right.umax)};
}

bool range_equal(Range left, Range right) {
    return left.min == right.min && left.max == right.max && left.umin == right.umin &&
           left.umax == right.umax;
}

bool range_is_empty(Range range) {
    return range.min > range.max || range.umin > range.umax;
}

bool range_excludes_zero(Range range) {
    return range.min > 0 || range.max < 0 || range.umin > 0;
}

bool range_is_constant(Range range, int64_t *value) {
    *value = range.min == range.max ? range.min : (int64_t)range.umin;
    return range.min == range.max || range.umin == range.umax;
}

Range range_add(Range left, Range right, int size) {
    int64_t first = 0;
    int64_t second = 0;
    if (range_is_constant(left, &first) && range_is_constant(right, &second))
        return range_of_constant((int64_t)((uint64_t)first + (uint64_t)second), size);
    Range sum = anything;
    if (sum_fits(left.min, right.min, size) && sum_fits(left.max, right.max, size))
        sum = range_signed(left.min + right.min, left.max + right.max);
    if (unsigned_sum_fits(left.umax, right.umax, size))
        sum = intersect(sum, range_unsigned(left.umin + right.umin, left.umax + right.umax));
    return sum;
}

Range range_subtract(Range left, Range right, int size) {
    Range rest = anything;
    if (difference_fits(left.min, right.max, size) && difference_fits(left.max, right.min, size))
        rest = range_signed(left.min - right.max, left.max - right.min);
    if (left.umin >= right.umax)
        rest = intersect(rest, range_unsigned(left.umin - right.umax, left.umax - right.umin));
    return rest;
}

Range range_multiply(Range left, Range right, int size) {
    uint64_t most = 0;
    if (__builtin_mul_overflow(left.umax, right.umax, &most) || most > size_mask(size))
        return anything;
    return range_unsigned(left.umin * right.umin, most);
}

Range range_complement(Range range, int size) {
    uint64_t mask = size_mask(size);
    return (Range){~range.max, ~range.min, ~range.umax & mask, ~range.umin & mask};
}

Range range_shift_left(Range range, Range count, int size) {
    Range factor = anything;
    if (count.umax < 8 * (uint64_t)size)
        factor = range_unsigned(UINT64_C(1) << count.umin, UINT64_C(1) << count.umax);
    return range_multiply(range, factor, size);
}

static int64_t signed_shift(int64_t value, int64_t count) {
    return value >> LESSER(count, 63);
}

static uint64_t unsigned_shift(uint64_t value, int64_t count) {
    return count > 63 ? 0 : value >> count;
}

Range range_shift_right(Range range, Range count, bool is_signed) {
    if (count.min < 0)
        return anything;
    if (!is_signed) {
        return range_unsigned(unsigned_shift(range.umin, count.max),
                              unsigned_shift(range.umax, count.min));
    }
    return range_signed(signed_shift(range.min, range.min < 0 ? count.min : count.max),
                        signed_shift(range.max, range.max < 0 ? count.max : count.min));
}

Range range_divide(Range dividend, Range divisor, bool is_signed) {
    if (is_signed && (dividend.min < 0 || divisor.min < 0))
        return anything;
    return range_unsigned(divisor.umax ? dividend.umin / divisor.umax : 0,
                          divisor.umin ? dividend.umax / divisor.umin : UINT64_MAX);
}

Range range_remainder(Range dividend, Range divisor, bool is_signed) {
    if (is_signed && dividend.min < 0 && divisor.min > 0)
        return range_signed(1 - divisor.max, divisor.max - 1);
    if (is_signed && (dividend.min < 0 || divisor.min < 0))
        return anything;
    return range_unsigned(0, LESSER(dividend.umax, divisor.umax - 1));
}

int bits_length(uint64_t bits) {
    return bits ? 64 - __builtin_clzll(bits) : 0;
}

uint64_t bits_filled(uint64_t bits) {
    return bits ? UINT64_MAX >> __builtin_clzll(bits) : 0;
}

Range range_trailing_zeros(Range range, int size) {
    uint64_t varying = bits_filled(range.umin ^ range.umax);
    if (range.umin & varying)
        return range_unsigned(0, (uint64_t)bits_length(varying) - 1);
    uint64_t most = (uint64_t)(range.umin ? __builtin_ctzll(range.umin) : 8 * size);
    return range_unsigned(varying ? 0 : most, most);
}
