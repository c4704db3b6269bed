// What an integer may be, read both as signed and as unsigned. Both intervals are closed.
// Arithmetic on ranges is as coarse as the compiler's, since proving more would mispredict it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Range {
    int64_t min;
    int64_t max;
    uint64_t umin;
    uint64_t umax;
} Range;

// `size` is always in bytes.
uint64_t size_mask(int size);
int64_t size_max(int size);
// The low bytes of `bits`, as a signed number.
int64_t size_wrap(uint64_t bits, int size);
// Whether the signed sum stays within the size.
bool sum_fits(int64_t left, int64_t right, int size);
bool difference_fits(int64_t left, int64_t right, int size);
bool unsigned_sum_fits(uint64_t left, uint64_t right, int size);

Range range_of_size(int size);
Range range_of_constant(int64_t value, int size);
Range range_signed(int64_t min, int64_t max);
Range range_unsigned(uint64_t min, uint64_t max);

// What lies in both, with what each reading implies for the other.
Range range_meet(Range left, Range right, int size);
Range range_join(Range left, Range right);
bool range_equal(Range left, Range right);
bool range_is_empty(Range range);
bool range_excludes_zero(Range range);
bool range_is_constant(Range range, int64_t *value);

Range range_add(Range left, Range right, int size);
Range range_subtract(Range left, Range right, int size);
Range range_multiply(Range left, Range right, int size);
Range range_complement(Range range, int size);
Range range_shift_left(Range range, Range count, int size);
Range range_shift_right(Range range, Range count, bool is_signed);
Range range_divide(Range dividend, Range divisor, bool is_signed);
Range range_remainder(Range dividend, Range divisor, bool is_signed);
// Every number with no more bits than `bits` has.
uint64_t bits_filled(uint64_t bits);
int bits_length(uint64_t bits);
Range range_trailing_zeros(Range range, int size);
