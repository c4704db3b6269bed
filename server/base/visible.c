#include "base/visible.h"

#include <string.h>

enum {
    STRAY_BYTE = 0xFFFD // what text_take_character makes of one
};

// Unicode's categories Cc, Zl and Zp, and its property Bidi_Control.
static const int32_t hidden_ranges[][2] = {
    {0x00, 0x1F},     {0x7F, 0x9F},     {0x061C, 0x061C},
    {0x200E, 0x200F}, {0x2028, 0x202E}, {0x2066, 0x2069},
};

bool character_is_hidden(int32_t character) {
    for (size_t i = 0; i < COUNT_OF(hidden_ranges) && character >= hidden_ranges[i][0]; i++)
        if (character <= hidden_ranges[i][1])
            return true;
    return false;
}

static Text take_printable_ascii(Text *text) {
    size_t size = 0;
    while (size < text->size && text->data[size] >= ' ' && text->data[size] <= '~')
        size++;
    Text run = text_slice(*text, 0, size);
    *text = text_slice(*text, size, text->size);
    return run;
}

static void add_character(Buffer *buffer, Text *rest, const char *kept) {
    if (text_starts_with(*rest, "\r\n") && strchr(kept, '\n'))
        text_skip(rest, "\r");
    Text bytes = *rest;
    int32_t character = text_take_character(rest);
    bytes.size -= rest->size;
    bool is_stray = character == STRAY_BYTE && bytes.size == 1;
    if (!is_stray && (!character_is_hidden(character) || (character && strchr(kept, *bytes.data))))
        buffer_add_text(buffer, bytes);
    else if (bytes.size == 1)
        buffer_printf(buffer, "\\x%02x", (unsigned char)*bytes.data);
    else
        buffer_printf(buffer, "\\u%04x", (unsigned)character);
}

void buffer_add_visible(Buffer *buffer, Text text, const char *kept) {
    while (text.size) {
        buffer_add_text(buffer, take_printable_ascii(&text));
        if (text.size)
            add_character(buffer, &text, kept);
    }
}

const char *visible_string(Arena *arena, const char *string, const char *kept) {
    Buffer visible = {0};
    buffer_add_visible(&visible, text_of(string), kept);
    return buffer_finish(&visible, arena);
}
