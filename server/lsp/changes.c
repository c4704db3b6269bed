// Requests whose answers are edits: renaming and formatting.
#include "lsp/handlers.h"
#include "lsp/methods.h"
#include "lsp/view.h"

void advertise_rename(const Server *server, Json *json) {
    bool prepares =
        server->client.prepares_renames && methods_have_feature(server, FEATURE(prepare_rename));
    json_raw(json, NULL, prepares ? "{\"prepareProvider\":true}" : "true");
}

void on_prepare_rename(Exchange *exchange) {
    Span name = {0};
    ASK_PROVIDERS(exchange, prepare_rename, exchange->span.start, &name);
    Text text = exchange->open->document.text;
    if (name.start < name.end && name.end <= text.size) {
        json_open_object(&exchange->json, NULL);
        write_range(exchange, "range", view_here(exchange), name);
        json_text(&exchange->json, "placeholder", text_slice(text, name.start, name.end));
        json_close_object(&exchange->json);
    }
}

void on_rename(Exchange *exchange) {
    const char *name = member_string(exchange->params, "newName");
    if (!name) {
        exchange_reject(exchange, "the request has no newName");
        return;
    }
    WorkspaceEdit edit = {0};
    ASK_PROVIDERS(exchange, rename, exchange->span.start, name, &edit);
    if (edit.count > 0)
        write_workspace_edit(exchange, NULL, &edit);
}

void on_formatting(Exchange *exchange) {
    TextEdits edits = {0};
    ASK_PROVIDERS(exchange, format, &edits);
    if (exchange->providers.count > 0)
        write_edits(exchange, NULL, view_here(exchange), edits);
}
