#include "go/search/mention.h"

#include <ctype.h>

#include "go/types/algebra.h"

static bool is_link_byte(char byte) {
    return isalnum((uint8_t)byte) || (uint8_t)byte > INT8_MAX || (byte && strchr("_./-", byte));
}

// The inside of the brackets around `offset`, without a star; empty if they are no link.
static Span link_around(Text text, uint32_t offset) {
    Span span = {offset, offset};
    while (span.start > 0 && is_link_byte(text.data[span.start - 1]))
        span.start--;
    while (is_link_byte(text.data[span.end]))
        span.end++;
    uint32_t open = span.start - (span.start > 0 && text.data[span.start - 1] == '*');
    if (open < 2 || text.data[open - 1] != '[' || text.data[span.end] != ']' ||
        isalnum((uint8_t)text.data[open - 2]) || isalnum((uint8_t)text.data[span.end + 1]))
        return (Span){0};
    return span;
}

// A package may be called by the file's name for it, by its own, or by its path.
static Object *import_called(Arena *arena, GoFile *file, Name name) {
    Objects imports = file_import_objects(arena, file);
    for (uint32_t i = 0; i < imports.count; i++)
        if (imports.items[i]->name == name)
            return imports.items[i];
    for (uint32_t i = 0; i < imports.count; i++)
        if (imports.items[i]->imported->name == name || imports.items[i]->imported->path == name)
            return imports.items[i];
    return NULL;
}

// An object without a place stands for a package that the file does not import.
static Object *first_part(Arena *arena, GoFile *file, Name name) {
    Object *object = package_lookup(file->package, name, file);
    object = object ? object : import_called(arena, file, name);
    object = object ? object : universe_lookup(name);
    if (object)
        return object;
    Package *package =
        name == file->package_name ? file->package : package_import(file->package, name);
    if (package->files.count == 0)
        return NULL;
    object = object_new(arena, OBJECT_PACKAGE, file->package, name, type_basic(TYPE_INVALID));
    object->imported = package;
    return object;
}

static Object *next_part(const GoFile *file, Object *outer, Name name) {
    if (outer->kind == OBJECT_TYPE)
        return type_lookup(NULL, object_type(outer), true, outer->package, name).object;
    if (outer->kind != OBJECT_PACKAGE)
        return NULL;
    return strcmp(outer->imported->path, "unsafe") == 0
               ? unsafe_lookup(name)
               : package_lookup(outer->imported, name, file);
}

GoMention mention_in_path(Arena *arena, GoFile *file, Span whole, uint32_t offset) {
    const char *text = file->text.data;
    uint32_t end = whole.end;
    while (end > whole.start && text[end - 1] != '/')
        end--;
    GoMention mention = {0};
    for (uint32_t start = whole.start; start < whole.end; start = ++end) {
        while (end < whole.end && text[end] != '.')
            end++;
        Name name = name_intern(text_slice(file->text, start, end));
        mention.object =
            mention.object ? next_part(file, mention.object, name) : first_part(arena, file, name);
        mention.span = (Span){start, end};
        if (!mention.object || offset <= end)
            break;
    }
    return mention;
}

GoMention mention_at(Arena *arena, GoFile *file, uint32_t offset) {
    const GoImport *import = import_path_at(file, offset);
    if (import)
        return (GoMention){file_import_objects(arena, file).items[import - file->imports.items],
                           go_file_span(import->decl, import->span)};
    Span link = link_around(file->text, offset);
    if (link.start == link.end || token_at(file, offset).kind != TOKEN_COMMENT)
        return (GoMention){0};
    return mention_in_path(arena, file, link, offset);
}

GoMention denotation_at(Arena *arena, GoFile *file, uint32_t offset) {
    Occurrence occurrence = {0};
    if (occurrence_at(arena, file, offset, &occurrence))
        return (GoMention){occurrence.object, occurrence_location(&occurrence).span};
    return file ? mention_at(arena, file, offset) : (GoMention){0};
}
