// The documents that the client has open, kept in step with its edits.
#include <string.h>

#include "base/os/path.h"
#include "ide/uri.h"
#include "lsp/server.h"

Name documents_path_of(const char *uri) {
    Arena arena = {0};
    const char *decoded = uri_to_path(&arena, uri);
    Name path = decoded ? path_join("/", decoded) : name_of(uri);
    arena_free(&arena);
    return path;
}

OpenDocument *documents_find(const Server *server, Name path) {
    for (uint32_t i = 0; i < server->documents.count; i++)
        if (server->documents.items[i]->spelled == path)
            return server->documents.items[i];
    return NULL;
}

static Name respell_folder(const Server *server, Name directory) {
    for (uint32_t i = 0; i < server->folders.count; i++)
        if (path_within(server->folders.items[i].path, directory))
            return directory;
    Name real = path_real(directory);
    for (uint32_t i = 0; i < server->folders.count; i++) {
        const Folder *folder = &server->folders.items[i];
        if (folder->real_path && path_within(folder->real_path, real))
            return path_join(folder->path, path_within(folder->real_path, real));
    }
    for (uint32_t i = 0; i < server->documents.count; i++) {
        const OpenDocument *open = server->documents.items[i];
        if (open->real_path == path_join(real, path_base(open->spelled)))
            return path_directory(open->document.path);
    }
    return directory;
}

Name documents_respell(const Server *server, Name path) {
    if (!path_is_absolute(path))
        return path;
    path = path_as_stored(path);
    return path_join(respell_folder(server, path_directory(path)), path_base(path));
}

// A file that is open under two spellings has two texts, and each needs a path of its own.
static Name choose_path(const Server *server, Name spelled) {
    Name path = documents_respell(server, spelled);
    for (uint32_t i = 0; i < server->documents.count; i++) {
        const OpenDocument *other = server->documents.items[i];
        if (other->document.path == path)
            return path == spelled ? other->spelled : spelled;
    }
    return path;
}

static OpenDocument *find_named(const Server *server, const cJSON *params) {
    const char *uri = member_string(params, "textDocument.uri");
    return uri ? documents_find(server, documents_path_of(uri)) : NULL;
}

static Service *service_for(const Server *server, const char *language_id, Name path) {
    const Language *by_name = language_of_path(server->languages, path);
    Service *found = NULL;
    for (uint32_t i = 0; i < server->services.count; i++) {
        Service *service = &server->services.items[i];
        if (language_id && strcmp(service->language->id, language_id) == 0)
            return service;
        found = service->language == by_name ? service : found;
    }
    return found;
}

static void set_analysed(Server *server, OpenDocument *open, bool is_analysed) {
    const Language *language = open->service->language;
    void (*notify)(void *, Document *) = is_analysed ? language->open : language->close;
    if (open->is_analysed != is_analysed && notify)
        notify(server_state(server, open->service), &open->document);
    open->is_analysed = is_analysed;
}

// Takes `contents` over.
static OpenDocument *add(Server *server, const char *uri, Service *service, Buffer contents,
                         int version) {
    OpenDocument *open = memory_allocate(sizeof *open);
    Name spelled = documents_path_of(uri);
    Name path = choose_path(server, spelled);
    Text text = buffer_text(&contents);
    *open = (OpenDocument){
        .document = {path, !path_is_absolute(path), version, text,
                     client_lines(&server->client, text), NULL},
        .uri = name_of(uri),
        .spelled = spelled,
        .real_path = path_is_absolute(path) ? path_real(path) : NULL,
        .service = service,
        .contents = contents,
    };
    array_push(&server->documents, open);
    set_analysed(server, open, text.size <= language_size_limit(service->language));
    return open;
}

void documents_remove(Server *server, OpenDocument *open) {
    set_analysed(server, open, false);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < server->documents.count; i++)
        if (server->documents.items[i] != open)
            server->documents.items[kept++] = server->documents.items[i];
    server->documents.count = kept;
    lines_free(&open->document.lines);
    buffer_free(&open->contents);
    buffer_free(&open->published);
    free(open);
}

OpenDocument *documents_borrow(Server *server, const char *uri) {
    Name path = documents_path_of(uri);
    Service *service = service_for(server, NULL, path);
    Buffer contents = {0};
    if (!service || !path_is_absolute(path) ||
        !file_read_within(path, (int64_t)language_size_limit(service->language), &contents)) {
        buffer_free(&contents);
        return NULL;
    }
    OpenDocument *open = add(server, uri, service, contents, 0);
    open->is_borrowed = true;
    return open;
}

static int version_in(const cJSON *params, int otherwise) {
    const cJSON *version = member(params, "textDocument.version");
    return version && cJSON_IsNumber(version) ? version->valueint : otherwise;
}

void on_did_open(Server *server, const cJSON *params) {
    const char *uri = member_string(params, "textDocument.uri");
    const char *text = member_string(params, "textDocument.text");
    if (!uri || !text) {
        server_tell(server, SEVERITY_HINT, "ignored didOpen without a URI and a text");
        return;
    }
    OpenDocument *earlier = find_named(server, params);
    if (earlier)
        documents_remove(server, earlier);
    const char *language_id = member_string(params, "textDocument.languageId");
    Service *service = service_for(server, language_id, documents_path_of(uri));
    if (service) {
        Buffer contents = {0};
        message_add_string(&contents, text);
        OpenDocument *open = add(server, uri, service, contents, version_in(params, 0));
        diagnostics_take_over(server, open);
        server_note_edit(server, open);
    }
}

static void splice(Buffer *contents, Span span, Text inserted) {
    size_t tail = contents->size - span.end;
    size_t size = span.start + inserted.size + tail;
    buffer_add_text(contents, inserted); // makes room
    memmove(contents->data + span.start + inserted.size, contents->data + span.end, tail);
    memcpy(contents->data + span.start, inserted.data, inserted.size);
    contents->data[size] = '\0';
    contents->size = size;
}

// A parser counts only "\n".
static Position parser_point(const Document *document, uint32_t offset) {
    if (!document->lines.has_lone_return)
        return lines_position(&document->lines, offset, ENCODING_UTF8);
    Lines lines = lines_index(document->text);
    Position point = lines_position(&lines, offset, ENCODING_UTF8);
    lines_free(&lines);
    return point;
}

static void replace(const Client *client, OpenDocument *open, Span span, Text inserted) {
    Document *document = &open->document;
    Change change = {
        .start = span.start,
        .old_end = span.end,
        .new_end = span.start + (uint32_t)inserted.size,
        .start_point = parser_point(document, span.start),
        .old_end_point = parser_point(document, span.end),
    };
    splice(&open->contents, span, inserted);
    document->text = buffer_text(&open->contents);
    if (!lines_follow_edit(&document->lines, document->text, span, (uint32_t)inserted.size)) {
        lines_free(&document->lines);
        document->lines = client_lines(client, document->text);
    }
    change.new_end_point = parser_point(document, change.new_end);
    if (open->is_analysed && open->service->language->change)
        open->service->language->change(open->service->state, document, &change);
}

static bool apply_change(Server *server, OpenDocument *open, const cJSON *change) {
    const char *text = member_string(change, "text");
    const cJSON *range = member(change, "range");
    Span span = {0, (uint32_t)open->contents.size};
    if (!text || (cJSON_IsObject(range) &&
                  !member_span(range, "", &open->document.lines, server->client.encoding, &span)))
        return false;
    Buffer inserted = {0};
    message_add_string(&inserted, text);
    bool fits = open->contents.size - (span.end - span.start) + inserted.size <=
                language_size_limit(open->service->language);
    set_analysed(server, open, open->is_analysed && fits);
    replace(&server->client, open, span, buffer_text(&inserted));
    set_analysed(server, open, fits);
    buffer_free(&inserted);
    return true;
}

void on_did_change(Server *server, const cJSON *params) {
    OpenDocument *open = find_named(server, params);
    if (!open)
        return;
    open->document.version = version_in(params, open->document.version);
    const cJSON *change = member_elements(params, "contentChanges");
    for (; change; change = change->next)
        if (!apply_change(server, open, change))
            server_tell(server, SEVERITY_HINT, "ignored a malformed change to %s", open->uri);
    server_note_edit(server, open);
}

void on_did_save(Server *server, const cJSON *params) {
    OpenDocument *open = find_named(server, params);
    if (open && !open->document.untitled && open->service->language->file_changed) {
        open->service->language->file_changed(server_state(server, open->service),
                                              open->document.path);
        server_invalidate(server, open->service);
    }
}

void on_did_close(Server *server, const cJSON *params) {
    OpenDocument *open = find_named(server, params);
    if (open) {
        Service *service = open->service;
        diagnostics_clear(server, open);
        documents_remove(server, open);
        server_invalidate(server, service);
    }
}
