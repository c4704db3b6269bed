#include "go/load/glob.h"

// -1 at the end of the pattern.
static int32_t take_literal(Text *pattern) {
    text_skip(pattern, "\\");
    return pattern->size ? text_take_character(pattern) : -1;
}

// Takes what follows a "[". A class that does not end holds nothing.
static bool take_class(Text *pattern, int32_t character) {
    bool is_negated = text_skip(pattern, "^");
    bool is_listed = false;
    while (pattern->size) {
        int32_t first = take_literal(pattern);
        int32_t last = text_skip(pattern, "-") ? take_literal(pattern) : first;
        is_listed |= first <= character && character <= last;
        if (text_skip(pattern, "]"))
            return is_listed != is_negated;
    }
    return false;
}

static bool take_one(Text *pattern, int32_t character) {
    if (text_skip(pattern, "?"))
        return true;
    return text_skip(pattern, "[") ? take_class(pattern, character)
                                   : take_literal(pattern) == character;
}

// Only the latest star ever has to take more, so the time is at most the product of the sizes.
bool glob_matches(Text pattern, Text name) {
    Text after_star = {0};
    Text untaken = {0};
    while (name.size) {
        if (text_skip(&pattern, "*")) {
            after_star = pattern;
            untaken = name;
        } else if (!take_one(&pattern, text_take_character(&name))) {
            if (!untaken.size)
                return false;
            text_take_character(&untaken);
            pattern = after_star;
            name = untaken;
        }
    }
    while (text_skip(&pattern, "*"))
        continue;
    return !pattern.size;
}
