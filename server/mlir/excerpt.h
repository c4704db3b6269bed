// What the parser is given of a text: a span of it, less some cuts and less the inside of long
// literals. A model's constants thus cost a quick scan, however large they are.
#pragma once

#include "ide/results.h"

typedef struct Stretch {
    uint32_t start;  // in the excerpt
    uint32_t origin; // in the whole text
} Stretch;

typedef struct Excerpt {
    Text text;
    Buffer copy; // empty if it borrows the whole text
    Array(Stretch) stretches;
} Excerpt;

// The cuts lie in `span`, in order.
Excerpt excerpt_make(Text text, Span span, Spans cuts);
void excerpt_free(Excerpt *excerpt);
// Whether its offsets are those of the whole text.
bool excerpt_is_whole(const Excerpt *excerpt);
// Where a span of the excerpt lies in the whole text. It takes in no cut at either end.
Span excerpt_origin(const Excerpt *excerpt, Span span);
