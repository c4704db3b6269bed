#include "go/features/completion/match.h"

enum {
    COST_OF_JUMP = 15,       // to the start of a later word
    COST_OF_STRAY = 60,      // a letter from the middle of a word
    COST_OF_LATE_START = 30, // beyond that of the jump
};

static bool is_upper(char byte) {
    return byte >= 'A' && byte <= 'Z';
}

static int folded(char byte) {
    return is_upper(byte) ? byte + ('a' - 'A') : byte;
}

static bool is_letter(char byte) {
    return (folded(byte) >= 'a' && folded(byte) <= 'z') || (byte >= '0' && byte <= '9') ||
           (uint8_t)byte > INT8_MAX;
}

static bool starts_word(const char *name, size_t index) {
    return index == 0 || is_upper(name[index]) || !is_letter(name[index - 1]);
}

size_t match_progress(Text typed, size_t matched, const char *name) {
    for (size_t i = 0; name[i] && matched < typed.size; i++)
        matched +=
            folded(name[i]) == folded(typed.data[matched]) && (matched > 0 || starts_word(name, i));
    return matched;
}

// Where letter `index` is best taken from `start` on, so that the rest can still follow.
static size_t place_letter(Text typed, size_t index, const char *name, size_t start) {
    size_t stray = SIZE_MAX;
    for (size_t i = start; name[i]; i++) {
        if (folded(name[i]) != folded(typed.data[index]))
            continue;
        if (match_progress(typed, index + 1, name + i + 1) < typed.size)
            break;
        if (i == start || starts_word(name, i))
            return i;
        stray = stray < i ? stray : i;
    }
    return stray;
}

int match_score(Text typed, const char *name) {
    if (typed.size == 0)
        return MATCH_PREFIX;
    if (match_progress(typed, 0, name) < typed.size)
        return 0;
    if (strncmp(name, typed.data, typed.size) == 0)
        return name[typed.size] ? MATCH_PREFIX : MATCH_WHOLE;
    int cost = 0;
    for (size_t i = 0, next = 0; i < typed.size; i++) {
        size_t place = place_letter(typed, i, name, next);
        if (place != next)
            cost += (starts_word(name, place) ? COST_OF_JUMP : COST_OF_STRAY) +
                    (i == 0 ? COST_OF_LATE_START : 0);
        next = place + 1;
    }
    if (cost == 0)
        return MATCH_PREFIX_IN_OTHER_CASE;
    return cost < MATCH_SCATTERED ? MATCH_SCATTERED - cost : 1;
}
