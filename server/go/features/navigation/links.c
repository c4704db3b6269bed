// Links: from the import of a library to its documentation, and the addresses in comments and
// strings.
#include "go/features/providers.h"
#include "go/results/doc_comment.h"
#include "go/session/state.h"

static void add_imports(Request *request, const GoFile *file, DocumentLinks *result) {
    for (uint32_t i = 0; i < file->imports.count && !request_stopped(request); i++) {
        const GoImport *import = &file->imports.items[i];
        const Package *package = package_import(file->package, import->path);
        if (package->error || (package_is_editable(package) && !package->is_standard))
            continue;
        Span span = go_file_span(import->decl, import->span);
        DocumentLink link = {{span.start + 1, span.end - 1},
                             arena_printf(request->arena, "https://pkg.go.dev/%s", import->path)};
        arena_push(request->arena, result, link);
    }
}

// Code cannot spell `://`, so the tokens are not needed. A format is no address yet.
static void add_addresses(Request *request, Text text, DocumentLinks *result) {
    for (const char *found = text.data;
         (found = text_find(text_slice(text, (size_t)(found - text.data), text.size),
                            text_of("://")));) {
        Text before = {text.data, (size_t)(found - text.data)};
        size_t scheme = text_ends_with(before, "https") ? strlen("https") : strlen("http");
        size_t start = before.size > scheme ? before.size - scheme : 0;
        Text url = {text.data + start, strcspn(text.data + start, " \t\r\n\"`\\")};
        url.size = doc_url_size(url);
        if (url.size && !text_find(url, text_of("%s")) && !text_find(url, text_of("%d")) &&
            !text_find(url, text_of("%v")))
            arena_push(request->arena, result,
                       ((DocumentLink){{(uint32_t)start, (uint32_t)(start + url.size)},
                                       text_copy(request->arena, url)}));
        found = url.size ? url.data + url.size : found + 1;
    }
}

static void find_links(Request *request, DocumentLinks *result) {
    const GoFile *file = go_request_file(request);
    if (!file)
        return;
    add_imports(request, file, result);
    add_addresses(request, file->text, result);
}

const Provider go_links_provider = {.everyday = true, .links = find_links};
