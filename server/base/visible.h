// Showing text that could otherwise command a terminal, or reorder what stands around it.
#pragma once

#include "base/text.h"

// A control character, a line or paragraph separator, or a mark that sets the direction of writing.
bool character_is_hidden(int32_t character);

// Appends the text with such characters and stray bytes as Go escapes them: \x1b, \u202e.
// `kept` lists the control characters that may pass. With "\n", a "\r" before one is dropped.
void buffer_add_visible(Buffer *buffer, Text text, const char *kept);
// The same, as a string in the arena.
const char *visible_string(Arena *arena, const char *string, const char *kept);
