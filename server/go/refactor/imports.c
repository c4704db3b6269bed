#include "go/refactor/imports.h"

#include <string.h>

#include "base/map.h"
#include "base/os/path.h"
#include "go/load/workspace.h"
#include "go/syntax/token.h"

static bool is_standard(const char *path) {
    Text rest = text_of(path);
    Text first = text_cut(&rest, '/');
    return !memchr(first.data, '.', first.size);
}

bool go_may_import(const Package *from, const char *path) {
    for (Text rest = text_of(path); rest.size;) {
        Text parent = {path, (size_t)(rest.data - path)};
        Text part = text_cut(&rest, '/');
        if (text_is(part, "vendor"))
            return false;
        if (!text_is(part, "internal"))
            continue;
        if (parent.size
                ? !path_within(name_intern(text_slice(parent, 0, parent.size - 1)), from->path)
                : !from->is_standard)
            return false;
    }
    return true;
}

bool file_imports_path(const GoFile *file, Name path) {
    for (uint32_t i = 0; i < file->imports.count; i++)
        if (file->imports.items[i].path == path)
            return true;
    return false;
}

Text go_file_head(const GoFile *file) {
    for (uint32_t i = 0; i < file->decls.count; i++)
        if (file->decls.items[i]->kind != DECL_IMPORT)
            return text_slice(file->text, 0, file->decls.items[i]->span.start);
    return file->text;
}

typedef struct Collector {
    const Package *from;
    ImportPaths *paths;
    Map seen;
} Collector;

static void collect(Collector *collector, Name path) {
    if (!path || path == collector->from->path || map_get(&collector->seen, path) ||
        !go_may_import(collector->from, path))
        return;
    map_put(&collector->seen, path, collector);
    array_push(collector->paths, path);
}

static void collect_imported(Collector *collector, GoFiles files) {
    for (uint32_t i = 0; i < files.count; i++)
        for (uint32_t j = 0; j < files.items[i]->imports.count; j++)
            collect(collector, files.items[i]->imports.items[j].path);
}

void go_importable_paths(const GoFile *file, ImportPaths *paths) {
    const Package *from = file->package;
    Collector collector = {.from = from, .paths = paths};
    collect_imported(&collector, from->files);
    collect_imported(&collector, from->test_files);

    Packages packages = {0};
    workspace_packages(from->workspace, &packages);
    workspace_library(from->workspace, &packages);
    for (uint32_t i = 0; i < packages.count; i++)
        collect(&collector, packages.items[i]->path);
    array_free(&packages);
    map_free(&collector.seen);
}

static const char *line_end_of(Text text) {
    return text_ends_with(text_cut(&text, '\n'), "\r") ? "\r\n" : "\n";
}

static uint32_t line_start(Text text, uint32_t offset) {
    while (offset && text.data[offset - 1] != '\n')
        offset--;
    return offset;
}

static uint32_t next_line_start(Text text, uint32_t offset) {
    const char *end = memchr(text.data + offset, '\n', text.size - offset);
    return end ? (uint32_t)(end - text.data) + 1 : (uint32_t)text.size;
}

static Text trimmed(Text text, uint32_t start, uint32_t end) {
    return text_trim(text_slice(text, start, end));
}

// The whole lines of `span` with the comment lines above, if it has them to itself; else empty.
static Span own_lines(Text text, Span span) {
    Span lines = {line_start(text, span.start), next_line_start(text, span.end)};
    Text after = trimmed(text, span.end, lines.end);
    if (trimmed(text, lines.start, span.start).size ||
        (after.size && !text_starts_with(after, "//")))
        return (Span){0};
    while (lines.start) {
        uint32_t above = line_start(text, lines.start - 1);
        if (!text_starts_with(trimmed(text, above, lines.start), "//"))
            break;
        lines.start = above;
    }
    return lines;
}

static Span spec_span(const GoImport *import) {
    const GoDecl *decl = import->decl;
    Span span = {decl->span.start + import->span.start, decl->span.start + import->span.end};
    const Ast *root = go_decl_tree(import->decl)->root;
    for (uint32_t i = 0; root->kind == AST_IMPORT_DECL && i < root->list.count; i++)
        if (root->list.items[i]->span.end == import->span.end)
            span.start = decl->span.start + root->list.items[i]->span.start;
    return span;
}

static bool is_grouped(const GoDecl *decl) {
    Lexer lexer = {.text = decl->file->text, .offset = decl->span.start};
    lexer_next_code(&lexer);
    return lexer_next_code(&lexer).kind == TOKEN_OPEN_PAREN;
}

// Empty unless the import has lines of its own in a group.
static Span lines_in_group(const GoFile *file, const GoImport *import) {
    return is_grouped(import->decl) ? own_lines(file->text, spec_span(import)) : (Span){0};
}

static int compare_paths(Name left, Name right) {
    int order = is_standard(right) - is_standard(left);
    return order ? order : strcmp(left, right);
}

static size_t likeness(Name left, Name right) {
    size_t shared = 0;
    while (left[shared] && left[shared] == right[shared])
        shared++;
    return is_standard(left) == is_standard(right) ? 1 + shared : 0;
}

// The grouped import to put `path` next to: of the most alike, the last that sorts before it.
static const GoImport *neighbour_for(const GoFile *file, Name path) {
    const GoImport *best = NULL;
    for (uint32_t i = 0; i < file->imports.count; i++) {
        const GoImport *import = &file->imports.items[i];
        if (!lines_in_group(file, import).end)
            continue;
        if (!best || likeness(import->path, path) + (compare_paths(import->path, path) < 0) >
                         likeness(best->path, path))
            best = import;
    }
    return best;
}

static TextEdit insertion(uint32_t offset, const char *text) {
    return (TextEdit){{offset, offset}, text};
}

static TextEdit join_group(Arena *arena, const GoFile *file, const GoImport *neighbour, Name path,
                           const char *spec) {
    const char *end = line_end_of(file->text);
    const char *gap = likeness(neighbour->path, path) ? "" : end;
    Span lines = lines_in_group(file, neighbour);
    if (compare_paths(neighbour->path, path) < 0)
        return insertion(lines.end, arena_printf(arena, "%s\t%s%s", gap, spec, end));
    return insertion(lines.start, arena_printf(arena, "\t%s%s%s", spec, end, gap));
}

// Turns `import "a"` into a group of two.
static TextEdit form_group(Arena *arena, const GoFile *file, const GoImport *only, Name path,
                           const char *second) {
    const char *end = line_end_of(file->text);
    const char *gap = likeness(only->path, path) ? "" : end;
    uint32_t start = spec_span(only).start;
    Text old = trimmed(file->text, start, own_lines(file->text, only->decl->span).end);
    const char *first = text_copy(arena, old);
    bool is_later = compare_paths(only->path, path) < 0;
    return (TextEdit){{start, start + (uint32_t)old.size},
                      arena_printf(arena, "(%s\t%s%s%s\t%s%s)", end, is_later ? first : second, end,
                                   gap, is_later ? second : first, end)};
}

TextEdit go_import_edit(Arena *arena, const GoFile *file, Name path) {
    return go_import_edit_as(arena, file, NULL, path);
}

TextEdit go_import_edit_as(Arena *arena, const GoFile *file, Name alias, Name path) {
    const char *spec =
        arena_printf(arena, "%s%s\"%s\"", alias ? alias : "", alias ? " " : "", path);
    const GoImport *neighbour = neighbour_for(file, path);
    if (neighbour)
        return join_group(arena, file, neighbour, path, spec);
    const GoImport *last = file->imports.count ? &array_last(&file->imports) : NULL;
    if (last && strcmp(last->path, "C") != 0 && !is_grouped(last->decl) &&
        own_lines(file->text, last->decl->span).end)
        return form_group(arena, file, last, path, spec);

    Text text = file->text;
    const char *end = line_end_of(text);
    uint32_t offset = last ? last->decl->span.end : file->package_name_span.end;
    Text rest = text_slice(text, offset, next_line_start(text, offset));
    Text comment = text_trim(rest);
    if (text_starts_with(comment, "//"))
        offset = (uint32_t)(comment.data + comment.size - text.data);
    return insertion(offset, arena_printf(arena, "%s%simport %s", end, end, spec));
}

static bool is_alone_in_declaration(const GoFile *file, const GoImport *import) {
    return (import == file->imports.items || import[-1].decl != import->decl) &&
           (import == &array_last(&file->imports) || import[1].decl != import->decl);
}

// Takes a blank line along where removing `lines` would leave one too many.
static Span with_blank_line(Text text, Span lines) {
    uint32_t above = line_start(text, lines.start - (lines.start > 0));
    uint32_t below = next_line_start(text, lines.end);
    Text before = trimmed(text, above, lines.start);
    Text after = trimmed(text, lines.end, below);
    if (!before.size && (!after.size || text_is(after, ")")))
        lines.start = above;
    else if (!after.size && text_ends_with(before, "("))
        lines.end = below;
    return lines;
}

TextEdit go_unimport_edit(const GoFile *file, const GoImport *import) {
    Span span = is_alone_in_declaration(file, import) ? import->decl->span : spec_span(import);
    Span lines = own_lines(file->text, span);
    if (lines.end)
        return (TextEdit){with_blank_line(file->text, lines), ""};
    Lexer lexer = {.text = file->text, .offset = span.end, .may_end_line = true};
    Token next = lexer_next_code(&lexer);
    if (next.kind == TOKEN_SEMICOLON && next.span.start < next.span.end)
        span.end = next.span.end;
    return (TextEdit){span, ""};
}

typedef struct Entry {
    Name path;
    Span lines;
} Entry;

typedef Array(Entry) Entries;

static int compare_entries(const void *left_pointer, const void *right_pointer) {
    const Entry *left = left_pointer;
    const Entry *right = right_pointer;
    int order = compare_paths(left->path, right->path);
    return order ? order : (int)left->lines.start - (int)right->lines.start;
}

static void sort_run(Arena *arena, Text text, Entries *run, TextEdits *edits) {
    if (!run->count)
        return;
    Span span = {run->items[0].lines.start, array_last(run).lines.end};
    array_sort(run, compare_entries);
    Buffer sorted = {0};
    for (uint32_t i = 0; i < run->count; i++) {
        Entry entry = run->items[i];
        if (i && !likeness(run->items[i - 1].path, entry.path))
            buffer_add(&sorted, line_end_of(text));
        buffer_add_text(&sorted, text_slice(text, entry.lines.start, entry.lines.end));
    }
    arena_push(arena, edits, ((TextEdit){span, buffer_finish(&sorted, arena)}));
    run->count = 0;
}

void go_sort_imports(Arena *arena, const GoFile *file, TextEdits *edits) {
    Entries run = {0};
    for (uint32_t i = 0; i < file->imports.count; i++) {
        Entry entry = {file->imports.items[i].path, lines_in_group(file, &file->imports.items[i])};
        if (run.count && array_last(&run).lines.end != entry.lines.start)
            sort_run(arena, file->text, &run, edits);
        if (entry.lines.end)
            array_push(&run, entry);
    }
    sort_run(arena, file->text, &run, edits);
    array_free(&run);
}
