#include "base/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

Pattern *pattern_compile(const char *expression) {
    int error = 0;
    PCRE2_SIZE offset = 0;
    uint32_t options = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_DOLLAR_ENDONLY;
    return (Pattern *)pcre2_compile((PCRE2_SPTR)expression, PCRE2_ZERO_TERMINATED, options, &error,
                                    &offset, NULL);
}

bool pattern_matches(const Pattern *pattern, const char *text) {
    pcre2_match_data *match = pcre2_match_data_create(1, NULL);
    int result = pcre2_match((const pcre2_code *)pattern, (PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED,
                             0, 0, match, NULL);
    pcre2_match_data_free(match);
    return result >= 0;
}

void pattern_free(Pattern *pattern) {
    pcre2_code_free((pcre2_code *)pattern);
}
