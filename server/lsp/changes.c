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
    RenameTarget target = {0};
    ASK_PROVIDERS(exchange, prepare_rename, exchange->span.start, &target);
    Text text = exchange->open->document.text;
    Span name = target.span;
    if (name.start < name.end && name.end <= text.size) {
        json_open_object(&exchange->json, NULL);
        write_range(exchange, "range", view_here(exchange), name);
        json_text(&exchange->json, "placeholder",
                  target.placeholder ? text_of(target.placeholder)
                                     : text_slice(text, name.start, name.end));
        json_close_object(&exchange->json);
    }
}

static void write_move(Exchange *exchange, const Rename *rename) {
    Json *json = &exchange->json;
    json_open_object(json, NULL);
    json_open_array(json, "documentChanges");
    for (uint32_t i = 0; i < rename->edit.count; i++)
        write_versioned_edit(exchange, &rename->edit.items[i]);
    json_open_object(json, NULL);
    json_string(json, "kind", "rename");
    json_string(json, "oldUri", view_of(exchange, rename->old_folder)->uri);
    json_string(json, "newUri", view_of(exchange, rename->new_folder)->uri);
    json_close_object(json);
    json_close_array(json);
    json_close_object(json);
}

void on_rename(Exchange *exchange) {
    const char *name = member_string(exchange->params, "newName");
    if (!name) {
        exchange_reject(exchange, "the request has no newName");
        return;
    }
    exchange_check_disk(exchange);
    Rename rename = {0};
    ASK_PROVIDERS(exchange, rename, exchange->span.start, name, &rename);
    if (rename.old_folder && !exchange->client->moves_files)
        request_fail(&exchange->request, "this would move a folder, which the editor cannot do");
    else if (rename.old_folder)
        write_move(exchange, &rename);
    else if (rename.edit.count > 0)
        write_workspace_edit(exchange, NULL, &rename.edit);
}

void on_formatting(Exchange *exchange) {
    TextEdits edits = {0};
    ASK_PROVIDERS(exchange, format, &edits);
    if (exchange->providers.count > 0)
        write_edits(exchange, NULL, view_here(exchange), edits);
}
