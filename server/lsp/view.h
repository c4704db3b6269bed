// A file as the client sees it: its URI, and its positions in the client's units.
#pragma once

#include "lsp/exchange.h"

typedef struct FileView {
    const char *uri;
    const OpenDocument *open; // NULL for a file on disk
    const Lines *lines;
    uint32_t hidden; // the size of a byte order mark on disk, which editors do not count

    Buffer contents; // of a file on disk
    Lines own_lines;
    // The latest conversion. The next goes on from it, so that a very long line is counted once.
    uint32_t offset;
    Position position;
} FileView;

// Lasts as long as the exchange. A file that cannot be read is empty.
FileView *view_of(Exchange *exchange, Name path);
// Of the document that was asked about.
FileView *view_here(Exchange *exchange);
void views_free(Exchange *exchange);

Position view_position(const Exchange *exchange, FileView *view, uint32_t offset);
// The length of UTF-8 text in the client's units.
uint32_t view_length(const Exchange *exchange, Text text);

// Each adds to the exchange's result.
void write_position(Exchange *exchange, const char *key, FileView *view, uint32_t offset);
void write_range(Exchange *exchange, const char *key, FileView *view, Span span);
void write_location(Exchange *exchange, const char *key, Location location);
// MarkupContent; nothing if `markdown` is NULL.
void write_markup(Exchange *exchange, const char *key, const char *markdown, bool is_rendered);
void write_edits(Exchange *exchange, const char *key, FileView *view, TextEdits edits);
// A TextDocumentEdit.
void write_versioned_edit(Exchange *exchange, const FileEdit *file);
void write_workspace_edit(Exchange *exchange, const char *key, const WorkspaceEdit *edit);
