#include "base/lines.h"

#include <string.h>

Lines lines_index(Text text) {
    Lines lines = {.text = text};
    array_push(&lines.starts, 0);
    for (size_t start = 0; start < text.size;) {
        const char *newline = memchr(text.data + start, '\n', text.size - start);
        if (!newline)
            break;
        start = (size_t)(newline - text.data) + 1;
        array_push(&lines.starts, (uint32_t)start);
    }
    return lines;
}

Lines lines_index_at_returns(Text text) {
    if (!text.size || !memchr(text.data, '\r', text.size))
        return lines_index(text);
    Lines lines = {.text = text};
    array_push(&lines.starts, 0);
    for (size_t next = 1; next <= text.size; next++) {
        bool is_lone =
            text.data[next - 1] == '\r' && (next == text.size || text.data[next] != '\n');
        lines.has_lone_return |= is_lone;
        if (is_lone || text.data[next - 1] == '\n')
            array_push(&lines.starts, (uint32_t)next);
    }
    return lines;
}

bool lines_follow_edit(Lines *lines, Text text, Span removed, uint32_t added) {
    Text around = text_slice(text, removed.start - (removed.start > 0), removed.start + added);
    if (lines->has_lone_return || (around.size > 0 && memchr(around.data, '\r', around.size)))
        return false;
    uint32_t kept = lines_position(lines, removed.start, ENCODING_UTF8).line + 1;
    uint32_t moved = lines_position(lines, removed.end, ENCODING_UTF8).line + 1;
    Lines edited = {.text = text};
    for (uint32_t i = 0; i < kept; i++)
        array_push(&edited.starts, lines->starts.items[i]);
    for (uint32_t at = removed.start; at < removed.start + added; at++)
        if (text.data[at] == '\n')
            array_push(&edited.starts, at + 1);
    for (uint32_t i = moved; i < lines->starts.count; i++)
        array_push(&edited.starts, lines->starts.items[i] - removed.end + removed.start + added);
    lines_free(lines);
    *lines = edited;
    return true;
}

void lines_free(Lines *lines) {
    array_free(&lines->starts);
}

static uint32_t character_size(Text text) {
    Text rest = text;
    text_take_character(&rest);
    return (uint32_t)(text.size - rest.size);
}

static uint32_t code_units(uint32_t size, Encoding encoding) {
    if (encoding == ENCODING_UTF8)
        return size;
    return size == 4 ? 2 : 1;
}

Position lines_position(const Lines *lines, uint32_t offset, Encoding encoding) {
    if (offset > lines->text.size)
        offset = (uint32_t)lines->text.size;
    uint32_t line = 0;
    for (uint32_t after = lines->starts.count; after - line > 1;) {
        uint32_t middle = line + (after - line) / 2;
        if (lines->starts.items[middle] <= offset)
            line = middle;
        else
            after = middle;
    }
    uint32_t at = lines->starts.items[line];
    if (encoding == ENCODING_UTF8)
        return (Position){line, offset - at};
    Position position = {line, 0};
    while (at < offset) {
        uint32_t size = character_size(text_slice(lines->text, at, lines->text.size));
        position.column += code_units(size, encoding);
        at += size;
    }
    return position;
}

uint32_t lines_offset(const Lines *lines, Position position, Encoding encoding) {
    if (position.line >= lines->starts.count)
        return (uint32_t)lines->text.size;
    Text line = lines_text(lines, position.line);
    uint32_t at = 0;
    for (uint32_t column = 0; at < line.size;) {
        uint32_t size = character_size(text_slice(line, at, line.size));
        column += code_units(size, encoding);
        if (column > position.column)
            break;
        at += size;
    }
    return lines->starts.items[position.line] + at;
}

Text lines_text(const Lines *lines, uint32_t line) {
    if (line >= lines->starts.count)
        return text_of("");
    bool is_last = line + 1 == lines->starts.count;
    Text text = text_slice(lines->text, lines->starts.items[line],
                           is_last ? lines->text.size : lines->starts.items[line + 1] - 1);
    text.size -= text_ends_with(text, "\r");
    return text;
}
