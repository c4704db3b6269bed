#include "support/test.h"

void assert_text_equal(Text actual, const char *expected) {
    if (!text_is(actual, expected))
        fail_msg("\"%.*s\" != \"%s\"", TEXT_FORMAT(actual), expected);
}

uint32_t random_below(uint64_t *seed, uint32_t bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % bound;
}
