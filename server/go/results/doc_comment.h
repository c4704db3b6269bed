// Rendering Go's doc comment syntax as Markdown.
#pragma once

#include "base/text.h"

// Paragraphs, headings, lists, code and links. NULL if the comments hold only directives.
const char *doc_comment_markdown(Arena *arena, Text comments);
// The size of the web address that the text starts with, or 0.
size_t doc_url_size(Text text);
