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
