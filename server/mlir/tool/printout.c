#include "mlir/tool/printout.h"

#include <string.h>

#include "base/array.h"
#include "base/name.h"
#include "mlir/lit/messages.h"

static const char location_start[] = " loc(";

typedef struct Printed {
    Name name;
    const char *results;
    // Of the same place. Operations that a custom form implies are printed before it ends.
    const struct Printed *earlier;
} Printed;

typedef struct Indexer {
    Printout *printout;
    Array(Name) open; // the operations whose regions have not ended
} Indexer;

// The offset of the first `sought` outside brackets and strings; the size if there is none.
static size_t find_outside(Text text, const char *sought) {
    uint32_t depth = 0;
    for (size_t i = 0; i < text.size; i++) {
        char character = text.data[i];
        Text rest = text_slice(text, i, text.size);
        if (depth == 0 && text_starts_with(rest, sought))
            return i;
        if (character == '"') {
            for (i++; i < text.size && text.data[i] != '"'; i++)
                i += text.data[i] == '\\';
        } else if (text_starts_with(rest, "->") || text_starts_with(rest, ">=")) {
            i++;
        } else if (character && strchr("([{<", character)) {
            depth++;
        } else if (character && strchr(")]}>", character)) {
            depth -= depth > 0;
        }
    }
    return text.size;
}

// Removes and returns what precedes it, dropping it.
static Text cut_outside(Text *text, const char *separator) {
    Text head = text_slice(*text, 0, find_outside(*text, separator));
    *text = text_slice(*text, head.size, text->size);
    text_skip(text, separator);
    return head;
}

// Takes the next `"file":line:column`. NULL if it does not lie in the source.
static const char *take_place(const Printout *printout, Text *location) {
    text_cut(location, '"');
    const char *start = location->data;
    text_cut(location, '"');
    if (location->size == 0)
        return NULL;
    while (location->size > 0 && location->data[0] && strchr(":0123456789", location->data[0]))
        *location = text_slice(*location, 1, location->size);
    ToolPlace place = messages_place((Text){start - 1, location->data - start + 1});
    if (!text_is(place.file, "<stdin>") || place.line == 0 || place.column == 0)
        return NULL;
    Position position = {place.line - 1, place.column - 1};
    return printout->source->text.data + lines_offset(printout->source, position, ENCODING_UTF8);
}

static void add_arguments(Printout *printout, Text line) {
    text_cut(&line, '(');
    while (text_starts_with(line, "%")) {
        Text argument = cut_outside(&line, ", ");
        text_cut(&argument, ' ');
        Text type = cut_outside(&argument, location_start);
        const char *place = take_place(printout, &argument);
        if (place)
            map_put(&printout->arguments, place, text_copy(printout->arguments.arena, type));
    }
}

// `line` is the last of the operation.
static void add_operation(Printout *printout, Name name, Text line) {
    Arena *arena = printout->operations.arena;
    cut_outside(&line, " -> ");
    Text results = cut_outside(&line, location_start);
    const char *place = take_place(printout, &line);
    if (place) {
        Printed *printed = arena_new(arena, Printed);
        *printed =
            (Printed){name, text_copy(arena, results), map_get(&printout->operations, place)};
        map_put(&printout->operations, place, printed);
    }
    while (line.size > 0) {
        place = take_place(printout, &line);
        if (place)
            map_put(&printout->call_sites, place, printout);
    }
}

static void add_line(Indexer *indexer, Text line) {
    if (text_starts_with(line, "^")) {
        add_arguments(indexer->printout, line);
    } else if (text_starts_with(line, "})") && indexer->open.count > 0) {
        add_operation(indexer->printout, array_pop(&indexer->open), line);
    } else if (text_starts_with(line, "%") || text_starts_with(line, "\"")) {
        Text rest = line;
        text_cut(&rest, '"');
        Name name = name_intern(text_cut(&rest, '"'));
        if (text_ends_with(line, "({"))
            array_push(&indexer->open, name);
        else
            add_operation(indexer->printout, name, rest);
    }
}

Printout printout_begin(Arena *arena, const Lines *source) {
    return (Printout){source, {.arena = arena}, {.arena = arena}, {.arena = arena}};
}

void printout_add(Printout *printout, Text printed) {
    Indexer indexer = {.printout = printout};
    while (printed.size > 0)
        add_line(&indexer, text_trim(text_cut(&printed, '\n')));
    array_free(&indexer.open);
}

static void *look_up(const Printout *printout, const Map *map, uint32_t offset) {
    return map_get(map, printout->source->text.data + offset);
}

bool printout_has(const Printout *printout, uint32_t offset, const char *name) {
    const Printed *printed = look_up(printout, &printout->operations, offset);
    while (printed && strcmp(printed->name, name) != 0)
        printed = printed->earlier;
    return printed;
}

bool printout_has_inlined(const Printout *printout, uint32_t offset) {
    return look_up(printout, &printout->call_sites, offset);
}

const char *printout_argument_type(const Printout *printout, uint32_t offset) {
    return look_up(printout, &printout->arguments, offset);
}

const char *printout_result_type(Arena *arena, const Printout *printout, uint32_t offset,
                                 uint32_t index, uint32_t count) {
    const Printed *printed = look_up(printout, &printout->operations, offset);
    Text rest = text_of(printed ? printed->results : "");
    if (text_ends_with(rest, ")") && text_skip(&rest, "("))
        rest.size--;
    Text found = {0};
    uint32_t seen = 0;
    for (; rest.size > 0; seen++) {
        Text type = cut_outside(&rest, ", ");
        found = seen == index ? type : found;
    }
    return seen == count && found.size > 0 ? text_copy(arena, found) : NULL;
}
