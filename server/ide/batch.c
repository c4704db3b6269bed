#include "ide/batch.h"

#include <string.h>

FilePlace file_place_at(const char *path, const Lines *lines, uint32_t offset) {
    Position position = lines_position(lines, offset, ENCODING_UTF8);
    return (FilePlace){path, position.line + 1, position.column + 1};
}

int file_place_compare(FilePlace left, FilePlace right) {
    int order = strcmp(left.path, right.path);
    if (order != 0)
        return order;
    if (left.line != right.line)
        return left.line < right.line ? -1 : 1;
    return (left.column > right.column) - (left.column < right.column);
}

const char *file_place_text(Arena *arena, FilePlace place,
                            const char *(*show_path)(Arena *arena, const char *path)) {
    const char *path = show_path(arena, place.path);
    if (place.line == 0)
        return path;
    if (place.column == 0)
        return arena_printf(arena, "%s:%u", path, place.line);
    return arena_printf(arena, "%s:%u:%u", path, place.line, place.column);
}
