#include "go/features/profile/follow.h"

#include <string.h>

#include "ide/edit.h"

static int64_t growth_of(TextEdit edit) {
    return (int64_t)strlen(edit.text) - (edit.span.end - edit.span.start);
}

static bool spans_lines(Text before, TextEdit edit) {
    return strchr(edit.text, '\n') ||
           memchr(before.data + edit.span.start, '\n', edit.span.end - edit.span.start);
}

// The code of the line that holds an offset.
static Span code_around(Text text, size_t offset) {
    size_t start = offset < text.size ? offset : text.size;
    while (start > 0 && text.data[start - 1] != '\n')
        start--;
    Text rest = text_slice(text, start, text.size);
    Text code = text_trim(text_cut(&rest, '\n'));
    return (Span){(uint32_t)(code.data - text.data), (uint32_t)(code.data + code.size - text.data)};
}

Followed follow_file(Arena *arena, const HotFile *file, Text present) {
    Followed followed = {.lines = arena_new_array(arena, FollowedLine, file->line_count + 1)};
    if (!text_equal(file->text, present))
        edits_between(arena, file->text, present, &followed.edits);
    edits_sort(&followed.edits);
    const TextEdit *edits = followed.edits.items;
    uint32_t next = 0;
    int64_t shift = 0;
    Text rest = file->text;
    for (uint32_t line = 1; line <= file->line_count; line++) {
        uint32_t start = (uint32_t)(text_trim(text_cut(&rest, '\n')).data - file->text.data);
        for (; next < followed.edits.count && edits[next].span.end <= start; next++)
            shift += growth_of(edits[next]);
        bool is_inside = next < followed.edits.count && edits[next].span.start <= start;
        start = is_inside ? edits[next].span.start : start;
        followed.lines[line] = (FollowedLine){is_inside && spans_lines(file->text, edits[next]),
                                              code_around(present, (size_t)(start + shift))};
    }
    return followed;
}
