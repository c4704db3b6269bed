#include "mlir/lit/messages.h"

#include <ctype.h>
#include <string.h>

enum {
    DIGIT_LIMIT = 9
};

// Removes a colon and a number from the end.
static bool take_last_number(Text *text, uint32_t *number) {
    size_t start = text->size;
    while (start > 0 && isdigit((unsigned char)text->data[start - 1]))
        start--;
    if (start == 0 || start == text->size || text->size - start > DIGIT_LIMIT ||
        text->data[start - 1] != ':')
        return false;
    *number = 0;
    for (size_t i = start; i < text->size; i++)
        *number = *number * 10 + (text->data[i] - '0');
    text->size = start - 1;
    return true;
}

ToolPlace messages_place(Text written) {
    static const char split_end[] = " offset ";
    ToolPlace place = {0};
    if (!take_last_number(&written, &place.line))
        return place;
    uint32_t number = 0;
    if (take_last_number(&written, &number))
        place = (ToolPlace){.line = number, .column = place.line};
    if (text_ends_with(written, "\"") && written.size > 1 && text_skip(&written, "\""))
        written.size--;
    if (text_skip(&written, "within split at ") && text_ends_with(written, split_end)) {
        written.size -= strlen(split_end);
        if (take_last_number(&written, &number) && place.line > 0)
            place.line += number - 1;
    }
    place.file = written;
    return place;
}

static bool read_heading(Text line, ToolMessage *message) {
    static const char *const labels[] = {[SEVERITY_ERROR] = "error: ",
                                         [SEVERITY_WARNING] = "warning: ",
                                         [SEVERITY_INFORMATION] = "remark: ",
                                         [SEVERITY_HINT] = "note: "};
    for (size_t start = 0; start < line.size; start++) {
        if (start > 0 && !text_ends_with(text_slice(line, 0, start), ": "))
            continue;
        for (Severity severity = SEVERITY_ERROR; severity <= SEVERITY_HINT; severity++) {
            Text text = text_slice(line, start, line.size);
            if (!text_skip(&text, labels[severity]))
                continue;
            Text place = text_slice(line, 0, start > 0 ? start - 2 : 0);
            *message = (ToolMessage){messages_place(place), severity, .text = text};
            return true;
        }
    }
    return false;
}

static bool is_caret_line(Text line) {
    line = text_trim(line);
    for (size_t i = 0; i < line.size; i++)
        if (line.data[i] != '^' && line.data[i] != '~')
            return false;
    return line.size > 0;
}

ToolMessages messages_read(Arena *arena, Text printed) {
    ToolMessages messages = {0};
    ToolMessage *open = NULL; // its text may go on
    while (printed.size > 0) {
        Text line = text_cut(&printed, '\n');
        Text later = printed;
        ToolMessage message;
        if (open && is_caret_line(text_cut(&later, '\n'))) {
            open->source = line;
            open = NULL;
            printed = later;
        } else if (text_is(text_trim(line), "Input was:")) {
            break; // FileCheck's copy of its input
        } else if (read_heading(line, &message)) {
            arena_push(arena, &messages, message);
            open = &array_last(&messages);
        } else if (open && open->place.line > 0 && line.size > 0) {
            open->text.size = line.data + line.size - open->text.data;
        }
    }
    return messages;
}

static bool is_name_character(char character) {
    return isalnum((unsigned char)character) || (character && strchr("_$.", character));
}

Span messages_span(const Lines *lines, ToolPlace place) {
    Position position = {place.line - (place.line > 0), place.column - (place.column > 0)};
    uint32_t start = lines_offset(lines, position, ENCODING_UTF8);
    Text rest = text_slice(lines->text, start, lines->text.size);
    if (rest.size == 0 || isspace((unsigned char)rest.data[0]))
        return (Span){start, start};
    bool is_quoted = rest.data[0] == '"';
    text_take_character(&rest);
    while (rest.size > 0 && is_name_character(rest.data[0]))
        rest = text_slice(rest, 1, rest.size);
    if (is_quoted)
        text_skip(&rest, "\"");
    return (Span){start, lines->text.size - rest.size};
}
