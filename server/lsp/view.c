#include "lsp/view.h"

#include "base/os/path.h"
#include "base/visible.h"
#include "ide/edit.h"
#include "ide/markdown.h"
#include "ide/uri.h"

static const OpenDocument *find_open(const Server *server, Name path) {
    const OpenDocument *open = NULL;
    for (uint32_t i = 0; !open && i < server->documents.count; i++)
        open =
            server->documents.items[i]->document.path == path ? server->documents.items[i] : NULL;
    for (uint32_t i = 0; !open && i < server->documents.count; i++)
        open = server->documents.items[i]->real_path == path ? server->documents.items[i] : NULL;
    return open;
}

// A language may have followed a link on the way to a folder that the client knows by that link.
static Name as_client_spells(const Server *server, Name path) {
    Name spelling = path;
    for (uint32_t i = 0; i < server->folders.count; i++) {
        const Folder *folder = &server->folders.items[i];
        if (path_within(folder->path, path))
            return path;
        const char *rest = folder->real_path ? path_within(folder->real_path, path) : NULL;
        spelling = rest ? path_join(folder->path, rest) : spelling;
    }
    return spelling;
}

FileView *view_of(Exchange *exchange, Name path) {
    FileView *view = map_get(&exchange->views, path);
    if (view)
        return view;
    view = arena_new(&exchange->arena, FileView);
    map_put(&exchange->views, path, view);
    view->open = find_open(exchange->server, path);
    if (view->open) {
        view->uri = view->open->uri;
        view->lines = &view->open->document.lines;
        return view;
    }
    view->uri = uri_from_path(&exchange->arena, as_client_spells(exchange->server, path));
    file_read(path, &view->contents);
    Text text = buffer_text(&view->contents);
    text_skip(&text, "\xEF\xBB\xBF");
    view->hidden = (uint32_t)(view->contents.size - text.size);
    view->own_lines = client_lines(exchange->client, text);
    view->lines = &view->own_lines;
    return view;
}

FileView *view_here(Exchange *exchange) {
    return view_of(exchange, exchange->open->document.path);
}

void views_free(Exchange *exchange) {
    for (MapEntry *entry = NULL; (entry = map_next(&exchange->views, entry));) {
        FileView *view = entry->value;
        buffer_free(&view->contents);
        lines_free(&view->own_lines);
    }
}

uint32_t view_length(const Exchange *exchange, Text text) {
    if (exchange->client->encoding == ENCODING_UTF8)
        return (uint32_t)text.size;
    uint32_t length = 0;
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        bool starts_character = (byte & 0xC0) != 0x80;
        bool starts_pair = byte >= 0xF0;
        length += (uint32_t)starts_character + starts_pair;
    }
    return length;
}

// The line and its byte. Most offsets are on the latest line or the next, and need no search.
static Position byte_position(const FileView *view, uint32_t offset) {
    const Lines *lines = view->lines;
    for (uint32_t line = view->position.line; line <= view->position.line + 1; line++)
        if (line + 1 < lines->starts.count && lines->starts.items[line] <= offset &&
            offset < lines->starts.items[line + 1])
            return (Position){line, offset - lines->starts.items[line]};
    return lines_position(lines, offset, ENCODING_UTF8);
}

Position view_position(const Exchange *exchange, FileView *view, uint32_t offset) {
    Text text = view->lines->text;
    offset = offset > view->hidden ? offset - view->hidden : 0;
    offset = offset < text.size ? offset : (uint32_t)text.size;
    Position position = byte_position(view, offset);
    if (position.line != view->position.line) {
        position.column = view_length(exchange, text_slice(text, offset - position.column, offset));
    } else if (offset >= view->offset) {
        Text between = text_slice(text, view->offset, offset);
        position.column = view->position.column + view_length(exchange, between);
    } else {
        Text between = text_slice(text, offset, view->offset);
        position.column = view->position.column - view_length(exchange, between);
    }
    view->offset = offset;
    view->position = position;
    return position;
}

void write_position(Exchange *exchange, const char *key, FileView *view, uint32_t offset) {
    Position position = view_position(exchange, view, offset);
    json_open_object(&exchange->json, key);
    json_integer(&exchange->json, "line", position.line);
    json_integer(&exchange->json, "character", position.column);
    json_close_object(&exchange->json);
}

void write_range(Exchange *exchange, const char *key, FileView *view, Span span) {
    json_open_object(&exchange->json, key);
    write_position(exchange, "start", view, span.start);
    write_position(exchange, "end", view, span.end > span.start ? span.end : span.start);
    json_close_object(&exchange->json);
}

void write_location(Exchange *exchange, const char *key, Location location) {
    FileView *view = view_of(exchange, location.path);
    json_open_object(&exchange->json, key);
    json_string(&exchange->json, "uri", view->uri);
    write_range(exchange, "range", view, location.span);
    json_close_object(&exchange->json);
}

void write_markup(Exchange *exchange, const char *key, const char *markdown, bool is_rendered) {
    if (!markdown)
        return;
    markdown = visible_string(&exchange->arena, markdown, "\n\t");
    json_open_object(&exchange->json, key);
    json_string(&exchange->json, "kind", is_rendered ? "markdown" : "plaintext");
    json_string(&exchange->json, "value",
                is_rendered ? markdown : markdown_to_plain(&exchange->arena, markdown));
    json_close_object(&exchange->json);
}

void write_edits(Exchange *exchange, const char *key, FileView *view, TextEdits edits) {
    edits_sort(&edits);
    json_open_array(&exchange->json, key);
    for (uint32_t i = 0; i < edits.count; i++) {
        json_open_object(&exchange->json, NULL);
        write_range(exchange, "range", view, edits.items[i].span);
        json_string(&exchange->json, "newText", edits.items[i].text ? edits.items[i].text : "");
        json_close_object(&exchange->json);
    }
    json_close_array(&exchange->json);
}

void write_versioned_edit(Exchange *exchange, const FileEdit *file) {
    Json *json = &exchange->json;
    FileView *view = view_of(exchange, file->path);
    if (exchange->client->creates_files && !view->open &&
        file_status(file->path).kind == FILE_MISSING) {
        json_open_object(json, NULL);
        json_string(json, "kind", "create");
        json_string(json, "uri", view->uri);
        json_close_object(json);
    }
    json_open_object(json, NULL);
    json_open_object(json, "textDocument");
    json_string(json, "uri", view->uri);
    if (view->open && !view->open->is_borrowed)
        json_integer(json, "version", view->open->document.version);
    else
        json_raw(json, "version", "null");
    json_close_object(json);
    write_edits(exchange, "edits", view, file->edits);
    json_close_object(json);
}

void write_workspace_edit(Exchange *exchange, const char *key, const WorkspaceEdit *edit) {
    Json *json = &exchange->json;
    json_open_object(json, key);
    if (exchange->client->versioned_edits) {
        json_open_array(json, "documentChanges");
        for (uint32_t i = 0; i < edit->count; i++)
            write_versioned_edit(exchange, &edit->items[i]);
        json_close_array(json);
    } else {
        json_open_object(json, "changes");
        for (uint32_t i = 0; i < edit->count; i++) {
            FileView *view = view_of(exchange, edit->items[i].path);
            json_key(json, view->uri);
            write_edits(exchange, NULL, view, edit->items[i].edits);
        }
        json_close_object(json);
    }
    json_close_object(json);
}
