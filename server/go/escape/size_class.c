#include "go/escape/size_class.h"

enum {
    PAGE_BYTES = 8192,
    HEADER_BYTES = 8,
    LARGEST_CLASS = 32768,
};

static const uint16_t classes[] = {
    8,
    16,
    24,
    32,
    48,
    64,
    80,
    96,
    112,
    128,
    144,
    160,
    176,
    192,
    208,
    224,
    240,
    256,
    288,
    320,
    352,
    384,
    416,
    448,
    480,
    512,
    576,
    640,
    704,
    768,
    896,
    1024,
    1152,
    1280,
    1408,
    1536,
    1792,
    2048,
    2304,
    2688,
    3072,
    3200,
    3456,
    4096,
    4864,
    5376,
    6144,
    6528,
    6784,
    6912,
    8192,
    9472,
    9728,
    10240,
    10880,
    12288,
    13568,
    14336,
    16384,
    18432,
    19072,
    20480,
    21760,
    24576,
    27264,
    28672,
    LARGEST_CLASS,
};

int64_t size_class_of(const Target *target, int64_t size, bool has_pointers) {
    if (size <= 0 || size > INT64_MAX - PAGE_BYTES)
        return size;
    if (size > LARGEST_CLASS - HEADER_BYTES)
        return (size + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES;
    // Where one word of bits cannot map its pointers, an object starts with a pointer to its type.
    if (has_pointers && size > (int64_t)target->word_size * target->word_size * 8)
        size += HEADER_BYTES;
    size_t index = 0;
    while (classes[index] < size)
        index++;
    return classes[index];
}
