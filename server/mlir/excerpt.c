#include "mlir/excerpt.h"

#include <string.h>

enum {
    LONG_LITERAL = 2048,
    KEPT = 8 // bytes at either end of one
};

typedef struct Cutter {
    Text text;
    Spans cuts;
} Cutter;

static void cut_inside(Cutter *cutter, const char *start, const char *end) {
    if (end - start >= LONG_LITERAL)
        array_push(&cutter->cuts,
                   ((Span){start + KEPT - cutter->text.data, end - KEPT - cutter->text.data}));
}

// Both return where to go on.
static const char *pass_string(Cutter *cutter, const char *start, const char *line_end) {
    const char *end = memchr(start, '"', line_end - start);
    if (end && !memchr(start, '\\', end - start)) {
        cut_inside(cutter, start, end);
        return end + 1;
    }
    for (end = start; end < line_end && *end != '"';)
        end += *end == '\\' ? 2 : 1;
    // All of it goes, lest half an escape be left.
    if (end < line_end && end - start >= LONG_LITERAL)
        array_push(&cutter->cuts, ((Span){start - cutter->text.data, end - cutter->text.data}));
    return end + 1;
}

static const char *pass_numbers(Cutter *cutter, const char *start, const char *line_end) {
    static const bool stops[256] = {['<'] = true, ['>'] = true, ['"'] = true, ['{'] = true,
                                    ['}'] = true, ['%'] = true, [':'] = true, ['/'] = true};
    const char *end = start;
    while (end < line_end && !stops[(unsigned char)*end])
        end++;
    if (end < line_end && *end == '>')
        cut_inside(cutter, start, end);
    return end;
}

static void cut_literals_of_line(Cutter *cutter, Text line) {
    const char *end = line.data + line.size;
    for (const char *next = line.data; next < end;) {
        Text rest = {next, end - next};
        if (text_starts_with(rest, "//"))
            return;
        if (text_skip(&rest, "\""))
            next = pass_string(cutter, rest.data, end);
        else if (text_skip(&rest, "dense<") || text_skip(&rest, "sparse<"))
            next = pass_numbers(cutter, rest.data, end);
        else
            next++;
    }
}

static void cut_literals(Cutter *cutter, uint32_t start, uint32_t end) {
    for (Text rest = text_slice(cutter->text, start, end); rest.size >= LONG_LITERAL;) {
        Text line = text_cut(&rest, '\n');
        if (line.size >= LONG_LITERAL)
            cut_literals_of_line(cutter, line);
    }
}

static void keep(Excerpt *excerpt, Text text, uint32_t start, uint32_t end) {
    array_push(&excerpt->stretches, ((Stretch){excerpt->copy.size, start}));
    buffer_add_text(&excerpt->copy, text_slice(text, start, end));
}

Excerpt excerpt_make(Text text, Span span, Spans cuts) {
    Cutter cutter = {.text = text};
    uint32_t start = span.start;
    for (uint32_t i = 0; i < cuts.count; i++) {
        cut_literals(&cutter, start, cuts.items[i].start);
        array_push(&cutter.cuts, cuts.items[i]);
        start = cuts.items[i].end;
    }
    cut_literals(&cutter, start, span.end);

    Excerpt excerpt = {.text = text};
    if (cutter.cuts.count == 0 && span.end - span.start == text.size)
        return excerpt;
    start = span.start;
    for (uint32_t i = 0; i < cutter.cuts.count; i++) {
        keep(&excerpt, text, start, cutter.cuts.items[i].start);
        start = cutter.cuts.items[i].end;
    }
    keep(&excerpt, text, start, span.end);
    excerpt.text = buffer_text(&excerpt.copy);
    array_free(&cutter.cuts);
    return excerpt;
}

void excerpt_free(Excerpt *excerpt) {
    buffer_free(&excerpt->copy);
    array_free(&excerpt->stretches);
}

bool excerpt_is_whole(const Excerpt *excerpt) {
    return excerpt->stretches.count == 0;
}

static uint32_t origin_of_byte(const Excerpt *excerpt, uint32_t offset) {
    uint32_t low = 0;
    for (uint32_t high = excerpt->stretches.count; low + 1 < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (excerpt->stretches.items[middle].start <= offset)
            low = middle;
        else
            high = middle;
    }
    Stretch stretch = excerpt->stretches.items[low];
    return stretch.origin + (offset - stretch.start);
}

Span excerpt_origin(const Excerpt *excerpt, Span span) {
    if (excerpt_is_whole(excerpt))
        return span;
    uint32_t start = origin_of_byte(excerpt, span.start);
    return (Span){start, span.end > span.start ? origin_of_byte(excerpt, span.end - 1) + 1 : start};
}
