// Completion and signature help.
#include <string.h>

#include "lsp/handlers.h"
#include "lsp/kinds.h"
#include "lsp/view.h"

enum {
    FORMAT_SNIPPET = 2
};

void advertise_completion(const Server *server, Json *json) {
    Buffer written = {0};
    json_open_object(json, NULL);
    json_open_array(json, "triggerCharacters");
    for (const Language *const *language = server->languages; *language; language++) {
        for (const char *next = (*language)->completion_triggers; next && *next; next++) {
            if (!strchr(buffer_text(&written).data, *next)) {
                buffer_add_byte(&written, *next);
                json_text(json, NULL, (Text){next, 1});
            }
        }
    }
    json_close_array(json);
    json_close_object(json);
    buffer_free(&written);
}

static void write_item(Exchange *exchange, const Completions *completions, uint32_t rank) {
    const Client *client = exchange->client;
    const Completion *item = &completions->items.items[rank];
    Json *json = &exchange->json;
    json_open_object(json, NULL);
    json_string(json, "label", item->label);
    json_integer(json, "kind", completion_kind_number(item->kind, client->later_completion_kinds));
    json_string(json, "detail", item->detail);
    write_markup(exchange, "documentation", item->documentation, client->markdown_completion);
    if (item->deprecated && client->completion_tags)
        json_raw(json, "tags", "[1]");
    json_string(json, "sortText", arena_printf(&exchange->arena, "%06u", rank));
    json_string(json, "filterText", item->filter);
    if (item->is_snippet)
        json_integer(json, "insertTextFormat", FORMAT_SNIPPET);
    json_open_object(json, "textEdit");
    write_range(exchange, "range", view_here(exchange), completions->replaced);
    json_string(json, "newText", item->insert ? item->insert : item->label);
    json_close_object(json);
    if (item->other_edits.count > 0)
        write_edits(exchange, "additionalTextEdits", view_here(exchange), item->other_edits);
    json_close_object(json);
}

// The client knows one list of trigger characters for all languages.
static bool is_triggered_by_other_language(const Exchange *exchange) {
    const char *trigger = member_string(exchange->params, "context.triggerCharacter");
    const char *own = exchange->open->service->language->completion_triggers;
    return trigger && !strstr(own ? own : "", trigger);
}

void on_completion(Exchange *exchange) {
    if (exchange->providers.count == 0 || is_triggered_by_other_language(exchange))
        return;
    Completions completions = {.takes_snippets = exchange->client->snippets,
                               .replaced = exchange->span};
    ASK_PROVIDERS(exchange, completion, exchange->span.start, &completions);
    Json *json = &exchange->json;
    json_open_object(json, NULL);
    json_boolean(json, "isIncomplete", completions.incomplete);
    json_open_array(json, "items");
    for (uint32_t rank = 0; rank < completions.items.count; rank++)
        write_item(exchange, &completions, rank);
    json_close_array(json);
    json_close_object(json);
}

static void write_parameter(Exchange *exchange, Text label, Span span) {
    Json *json = &exchange->json;
    json_open_object(json, NULL);
    if (exchange->client->parameter_offsets) {
        json_open_array(json, "label");
        json_integer(json, NULL, view_length(exchange, text_slice(label, 0, span.start)));
        json_integer(json, NULL, view_length(exchange, text_slice(label, 0, span.end)));
        json_close_array(json);
    } else {
        json_text(json, "label", text_slice(label, span.start, span.end));
    }
    json_close_object(json);
}

void on_signature_help(Exchange *exchange) {
    SignatureHelp help = {.is_unasked =
                              member_string(exchange->params, "context.triggerCharacter") &&
                              !cJSON_IsTrue(member(exchange->params, "context.isRetrigger"))};
    ASK_PROVIDERS(exchange, signature_help, exchange->span.start, &help);
    if (!help.label)
        return;
    Json *json = &exchange->json;
    json_open_object(json, NULL);
    json_open_array(json, "signatures");
    json_open_object(json, NULL);
    json_string(json, "label", help.label);
    write_markup(exchange, "documentation", help.documentation,
                 exchange->client->markdown_signatures);
    json_open_array(json, "parameters");
    for (uint32_t i = 0; i < help.parameters.count; i++)
        write_parameter(exchange, text_of(help.label), help.parameters.items[i]);
    json_close_array(json);
    json_close_object(json);
    json_close_array(json);
    json_integer(json, "activeSignature", 0);
    json_integer(json, "activeParameter", help.active);
    json_close_object(json);
}
