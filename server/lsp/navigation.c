// Requests whose answers are places.
#include "lsp/handlers.h"
#include "lsp/view.h"

enum {
    HIGHLIGHT_READ = 2,
    HIGHLIGHT_WRITE = 3
};

static void write_locations(Exchange *exchange, const Locations *locations) {
    if (locations->count == 0 || exchange->is_stopped)
        return;
    json_open_array(&exchange->json, NULL);
    for (uint32_t i = 0; i < locations->count; i++)
        write_location(exchange, NULL, locations->items[i]);
    json_close_array(&exchange->json);
}

void on_definition(Exchange *exchange) {
    Locations locations = {0};
    ASK_PROVIDERS(exchange, definition, exchange->span.start, &locations);
    write_locations(exchange, &locations);
}

void on_type_definition(Exchange *exchange) {
    Locations locations = {0};
    ASK_PROVIDERS(exchange, type_definition, exchange->span.start, &locations);
    write_locations(exchange, &locations);
}

void on_implementation(Exchange *exchange) {
    Locations locations = {0};
    ASK_PROVIDERS(exchange, implementation, exchange->span.start, &locations);
    write_locations(exchange, &locations);
}

void on_references(Exchange *exchange) {
    bool with_declaration = member_is_true(exchange->params, "context.includeDeclaration");
    Locations locations = {0};
    ASK_PROVIDERS(exchange, references, exchange->span.start, with_declaration, &locations);
    write_locations(exchange, &locations);
}

void on_document_highlight(Exchange *exchange) {
    Highlights highlights = {0};
    ASK_PROVIDERS(exchange, highlights, exchange->span.start, &highlights);
    if (highlights.count == 0)
        return;
    Json *json = &exchange->json;
    json_open_array(json, NULL);
    for (uint32_t i = 0; i < highlights.count; i++) {
        json_open_object(json, NULL);
        write_range(exchange, "range", view_here(exchange), highlights.items[i].span);
        json_integer(json, "kind", highlights.items[i].write ? HIGHLIGHT_WRITE : HIGHLIGHT_READ);
        json_close_object(json);
    }
    json_close_array(json);
}

void on_document_link(Exchange *exchange) {
    DocumentLinks links = {0};
    ASK_PROVIDERS(exchange, links, &links);
    Json *json = &exchange->json;
    json_open_array(json, NULL);
    for (uint32_t i = 0; i < links.count; i++) {
        json_open_object(json, NULL);
        write_range(exchange, "range", view_here(exchange), links.items[i].span);
        json_string(json, "target", links.items[i].url);
        json_close_object(json);
    }
    json_close_array(json);
}
