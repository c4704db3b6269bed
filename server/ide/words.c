#include "ide/words.h"

#include <ctype.h>

enum {
    EXCERPT_LIMIT = 48 // characters
};

const char *words_excerpt(Arena *arena, Text source) {
    Buffer excerpt = {0};
    source = text_trim(source);
    size_t characters = 0;
    for (size_t i = 0; i < source.size; i++) {
        unsigned char byte = (unsigned char)source.data[i];
        if (byte <= ' ' && i > 0 && (unsigned char)source.data[i - 1] <= ' ')
            continue;
        bool starts_character = (byte & 0xC0) != 0x80;
        if (starts_character && ++characters > EXCERPT_LIMIT) {
            buffer_add(&excerpt, "…");
            break;
        }
        buffer_add_byte(&excerpt, (char)(byte <= ' ' ? ' ' : byte));
    }
    return buffer_finish(&excerpt, arena);
}

static bool is_name_byte(char byte) {
    return byte == '_' || isalnum((unsigned char)byte);
}

bool words_mention(Text text, const char *word) {
    Text needle = text_of(word);
    size_t from = 0;
    for (const char *hit; (hit = text_find(text_slice(text, from, text.size), needle));) {
        size_t start = (size_t)(hit - text.data);
        size_t end = start + needle.size;
        if ((start == 0 || !is_name_byte(hit[-1])) &&
            (end == text.size || !is_name_byte(text.data[end])))
            return true;
        from = start + 1;
    }
    return false;
}

static Text text_from(Text text, size_t start) {
    return text_slice(text, start, text.size);
}

static bool is_within(Text left, Text right, unsigned slips) {
    while (left.size && right.size && left.data[0] == right.data[0]) {
        left = text_from(left, 1);
        right = text_from(right, 1);
    }
    if (!left.size || !right.size || slips == 0)
        return left.size + right.size <= slips;
    bool is_swapped = left.size > 1 && right.size > 1 && left.data[0] == right.data[1] &&
                      left.data[1] == right.data[0];
    return is_within(text_from(left, 1), right, slips - 1) ||
           is_within(left, text_from(right, 1), slips - 1) ||
           is_within(text_from(left, 1), text_from(right, 1), slips - 1) ||
           (is_swapped && is_within(text_from(left, 2), text_from(right, 2), slips - 1));
}

unsigned words_distance(Text left, Text right) {
    unsigned slips = 0;
    while (slips < 3 && !is_within(left, right, slips))
        slips++;
    return slips;
}
