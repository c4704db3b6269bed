// cmocka, with the headers that it needs first, and helpers that most tests want.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "base/text.h"

#ifdef _WIN32
#define setenv(name, value, overwrites) _putenv_s(name, value)
#define unsetenv(name) _putenv_s(name, "")
#endif

// Defines a test that has no fixture.
#define TEST(name) static void name(__attribute__((unused)) void **state)

void assert_text_equal(Text actual, const char *expected);

// The next number below `bound` of a sequence that depends only on the first `*seed`.
uint32_t random_below(uint64_t *seed, uint32_t bound);
