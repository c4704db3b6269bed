#include "go/syntax/positions.h"

#include "base/os/path.h"
#include "go/syntax/token.h"

enum {
    COLUMN_LIMIT = 255,
    NUMBER_LIMIT = 1 << 30
};

// The character at `offset` is said to be at `place`.
typedef struct Directive {
    uint32_t offset;
    FilePlace place;
} Directive;

typedef Array(Directive) Directives;

// Removes ":123" from the end of the text, and returns the number; 0 if there is none.
static uint32_t cut_number(Text *text) {
    size_t start = text->size;
    while (start > 0 && text->data[start - 1] >= '0' && text->data[start - 1] <= '9')
        start--;
    if (start == 0 || text->data[start - 1] != ':')
        return 0;
    uint64_t number = 0;
    for (size_t i = start; i < text->size && number <= NUMBER_LIMIT; i++)
        number = number * 10 + (uint64_t)(text->data[i] - '0');
    if (number == 0 || number > NUMBER_LIMIT)
        return 0;
    text->size = start - 1;
    return (uint32_t)number;
}

static const char *path_written(Arena *arena, const GoFile *file, Text text) {
    const char *path = text_copy(arena, text);
    return file->resolves_line_paths ? path_join(path_directory(file->path), path) : path;
}

// Reads "path:line" or "path:line:column". The line is 0 if it is neither.
static FilePlace parse_place(Arena *arena, const GoFile *file, Text text,
                             const char *previous_path) {
    uint32_t last = cut_number(&text);
    uint32_t first = last > 0 ? cut_number(&text) : 0;
    const char *path = text.size > 0 ? path_written(arena, file, text) : NULL;
    if (first == 0)
        return (FilePlace){path ? path : "??", last, 0};
    return (FilePlace){path ? path : previous_path, first, last};
}

static void read_comment(Arena *arena, GoFile *file, Span span, Directives *directives) {
    Text text = text_slice(file->text, span.start, span.end);
    uint32_t offset = span.end;
    if (text_skip(&text, "//line ") && physical_place(file, span.start).column == 1) {
        text.size -= text_ends_with(text, "\r");
        Position next = {go_file_line(file, span.start) + 1, 0};
        offset = lines_offset(go_file_lines(file), next, ENCODING_UTF8);
    } else if (text_skip(&text, "/*line ") && text_ends_with(text, "*/")) {
        text.size -= 2;
    } else {
        return;
    }
    const char *previous = directives->count > 0 ? array_last(directives).place.path : file->path;
    Directive directive = {offset, parse_place(arena, file, text, previous)};
    if (directive.place.line > 0)
        arena_push(arena, directives, directive);
}

static const Directives *directives_of(Positions *positions, GoFile *file) {
    positions->directives.arena = positions->arena;
    Directives *directives = map_get(&positions->directives, file);
    if (directives)
        return directives;
    directives = arena_new(positions->arena, Directives);
    map_put(&positions->directives, file, directives);
    if (text_find(file->text, text_of("/line ")) || text_find(file->text, text_of("*line "))) {
        Lexer lexer = lexer_for_file(file->text);
        for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer))
            if (token.kind == TOKEN_COMMENT)
                read_comment(positions->arena, file, token.span, directives);
    }
    return directives;
}

static const Directive *directive_before(const Directives *directives, uint32_t offset) {
    uint32_t low = 0;
    uint32_t high = directives->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (directives->items[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &directives->items[low - 1] : NULL;
}

FilePlace compiler_place(Positions *positions, const GoDecl *decl, uint32_t offset) {
    offset += decl->span.start;
    FilePlace place = physical_place(decl->file, offset);
    const Directive *directive = directive_before(directives_of(positions, decl->file), offset);
    if (directive) {
        FilePlace base = physical_place(decl->file, directive->offset);
        if (directive->place.column == 0)
            place.column = 0;
        else if (place.line == base.line)
            place.column += directive->place.column - base.column;
        place.line += directive->place.line - base.line;
        place.path = directive->place.path;
    }
    if (place.column >= COLUMN_LIMIT)
        place.column = 0;
    return place;
}

FilePlace physical_place(GoFile *file, uint32_t offset) {
    return file_place_at(file->path, go_file_lines(file), offset);
}

uint32_t go_file_line(GoFile *file, uint32_t offset) {
    return lines_position(go_file_lines(file), offset, ENCODING_UTF8).line;
}
