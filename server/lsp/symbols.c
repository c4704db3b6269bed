// Outlines, the search for symbols, and the hierarchies of calls and types.
#include "lsp/handlers.h"
#include "lsp/kinds.h"
#include "lsp/view.h"

static Name path_of(const Exchange *exchange, const Symbol *symbol) {
    return symbol->path ? symbol->path : exchange->open->document.path;
}

// What a DocumentSymbol and a CallHierarchyItem share.
static void write_item_members(Exchange *exchange, const Symbol *symbol) {
    Json *json = &exchange->json;
    FileView *view = view_of(exchange, path_of(exchange, symbol));
    // Clients reject a whole answer for an empty name, or one outside its declaration.
    Span name = symbol->name_span;
    Span whole = {
        name.start < symbol->span.start ? name.start : symbol->span.start,
        name.end > symbol->span.end ? name.end : symbol->span.end,
    };
    json_string(json, "name", symbol->name && *symbol->name ? symbol->name : "_");
    json_string(json, "detail", symbol->detail);
    json_integer(json, "kind",
                 symbol_kind_number(symbol->kind, exchange->client->later_outline_kinds));
    write_range(exchange, "range", view, whole);
    write_range(exchange, "selectionRange", view, name);
}

static void write_tree(Exchange *exchange, const char *key, const Symbols *symbols) {
    json_open_array(&exchange->json, key);
    for (uint32_t i = 0; i < symbols->count; i++) {
        json_open_object(&exchange->json, NULL);
        write_item_members(exchange, &symbols->items[i]);
        if (symbols->items[i].children.count > 0)
            write_tree(exchange, "children", &symbols->items[i].children);
        json_close_object(&exchange->json);
    }
    json_close_array(&exchange->json);
}

static void write_information(Exchange *exchange, const Symbol *symbol, Location location,
                              const char *container) {
    Json *json = &exchange->json;
    const Client *client = exchange->client;
    bool later = exchange->open ? client->later_outline_kinds : client->later_search_kinds;
    json_open_object(json, NULL);
    json_string(json, "name", symbol->name);
    json_integer(json, "kind", symbol_kind_number(symbol->kind, later));
    write_location(exchange, "location", location);
    json_string(json, "containerName", container);
    json_close_object(json);
}

static void write_flattened(Exchange *exchange, Name path, const Symbols *symbols,
                            const char *container) {
    for (uint32_t i = 0; i < symbols->count; i++) {
        const Symbol *symbol = &symbols->items[i];
        write_information(exchange, symbol, (Location){path, symbol->span}, container);
        write_flattened(exchange, path, &symbol->children, symbol->name);
    }
}

void on_document_symbol(Exchange *exchange) {
    Symbols symbols = {0};
    ASK_PROVIDERS(exchange, document_symbols, &symbols);
    if (exchange->client->symbol_trees) {
        write_tree(exchange, NULL, &symbols);
    } else {
        json_open_array(&exchange->json, NULL);
        write_flattened(exchange, exchange->open->document.path, &symbols, NULL);
        json_close_array(&exchange->json);
    }
}

void on_workspace_symbol(Exchange *exchange) {
    const char *query = member_string(exchange->params, "query");
    if (!query) {
        exchange_reject(exchange, "the request has no query");
        return;
    }
    Symbols symbols = {0};
    for (uint32_t i = 0; i < exchange->server->services.count; i++) {
        exchange_use(exchange, &exchange->server->services.items[i], FEATURE(workspace_symbols));
        ASK_PROVIDERS(exchange, workspace_symbols, query, &symbols);
    }
    json_open_array(&exchange->json, NULL);
    for (uint32_t i = 0; i < symbols.count; i++) {
        const Symbol *symbol = &symbols.items[i];
        write_information(exchange, symbol, (Location){symbol->path, symbol->name_span},
                          symbol->detail);
    }
    json_close_array(&exchange->json);
}

static void write_call_item(Exchange *exchange, const char *key, const Symbol *symbol) {
    json_open_object(&exchange->json, key);
    write_item_members(exchange, symbol);
    json_string(&exchange->json, "uri", view_of(exchange, path_of(exchange, symbol))->uri);
    json_close_object(&exchange->json);
}

static void write_items(Exchange *exchange, const Symbols *symbols) {
    if (symbols->count == 0)
        return;
    json_open_array(&exchange->json, NULL);
    for (uint32_t i = 0; i < symbols->count; i++)
        write_call_item(exchange, NULL, &symbols->items[i]);
    json_close_array(&exchange->json);
}

void on_prepare_call_hierarchy(Exchange *exchange) {
    Symbols symbols = {0};
    ASK_PROVIDERS(exchange, prepare_calls, exchange->span.start, &symbols);
    write_items(exchange, &symbols);
}

void on_prepare_type_hierarchy(Exchange *exchange) {
    Symbols symbols = {0};
    ASK_PROVIDERS(exchange, prepare_types, exchange->span.start, &symbols);
    write_items(exchange, &symbols);
}

void on_supertypes(Exchange *exchange) {
    Symbols symbols = {0};
    ASK_PROVIDERS(exchange, supertypes, exchange->span.start, &symbols);
    write_items(exchange, &symbols);
}

void on_subtypes(Exchange *exchange) {
    Symbols symbols = {0};
    ASK_PROVIDERS(exchange, subtypes, exchange->span.start, &symbols);
    write_items(exchange, &symbols);
}

static void write_edges(Exchange *exchange, const CallEdges *edges, bool incoming) {
    Json *json = &exchange->json;
    json_open_array(json, NULL);
    for (uint32_t i = 0; i < edges->count; i++) {
        const CallEdge *edge = &edges->items[i];
        FileView *caller =
            incoming ? view_of(exchange, path_of(exchange, &edge->function)) : view_here(exchange);
        json_open_object(json, NULL);
        write_call_item(exchange, incoming ? "from" : "to", &edge->function);
        json_open_array(json, "fromRanges");
        for (uint32_t site = 0; site < edge->sites.count; site++)
            write_range(exchange, NULL, caller, edge->sites.items[site]);
        json_close_array(json);
        json_close_object(json);
    }
    json_close_array(json);
}

void on_incoming_calls(Exchange *exchange) {
    CallEdges edges = {0};
    ASK_PROVIDERS(exchange, incoming_calls, exchange->span.start, &edges);
    write_edges(exchange, &edges, true);
}

void on_outgoing_calls(Exchange *exchange) {
    CallEdges edges = {0};
    ASK_PROVIDERS(exchange, outgoing_calls, exchange->span.start, &edges);
    write_edges(exchange, &edges, false);
}
