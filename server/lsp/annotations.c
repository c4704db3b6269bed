// What the editor shows over the text: hovers, inlay hints and code lenses.
#include "base/visible.h"
#include "lsp/handlers.h"
#include "lsp/view.h"

// Of inlay hints, in the protocol.
enum {
    KIND_TYPE = 1,
    KIND_PARAMETER = 2
};

void hover_complete(Server *server, OpenDocument *open) {
    Exchange exchange;
    exchange_begin(&exchange, server, RANK_BACKGROUND);
    exchange_use_document(&exchange, open, FEATURE(hover));
    Hover unused = {0};
    ASK_PROVIDERS(&exchange, hover, open->hover_offset, &unused);
    open->has_deferred_hover = exchange.is_stopped;
    exchange_end(&exchange);
}

void on_hover(Exchange *exchange) {
    Hover hover = {0};
    exchange->request.may_defer = !exchange->open->is_borrowed;
    ASK_PROVIDERS(exchange, hover, exchange->span.start, &hover);
    if (exchange->request.has_deferred) {
        exchange->open->has_deferred_hover = true;
        exchange->open->hover_offset = exchange->span.start;
    }
    if (hover.sections.count == 0)
        return;
    Buffer markdown = {0};
    for (uint32_t i = 0; i < hover.sections.count; i++) {
        buffer_add(&markdown, i > 0 ? "\n\n---\n\n" : "");
        buffer_add_text(&markdown, text_trim(text_of(hover.sections.items[i])));
    }
    json_open_object(&exchange->json, NULL);
    write_markup(exchange, "contents", markdown.data, exchange->client->markdown_hover);
    if (hover.span.end > hover.span.start)
        write_range(exchange, "range", view_here(exchange), hover.span);
    json_close_object(&exchange->json);
    buffer_free(&markdown);
}

static bool is_shown(const Exchange *exchange, const Hint *hint) {
    const Settings *settings = exchange->request.settings;
    return hint->offset >= exchange->span.start && hint->offset <= exchange->span.end &&
           !(hint->kind == HINT_CALL && settings->hide_call_hints) &&
           !(hint->kind == HINT_ALLOCATION && settings->hide_allocation_hints);
}

// Hints at one offset keep the order in which they were given.
static int compare_hints(const void *left_pointer, const void *right_pointer) {
    const Hint *left = *(const Hint *const *)left_pointer;
    const Hint *right = *(const Hint *const *)right_pointer;
    if (left->offset != right->offset)
        return left->offset < right->offset ? -1 : 1;
    return (left > right) - (left < right);
}

void on_inlay_hint(Exchange *exchange) {
    Hints hints = {0};
    ASK_PROVIDERS(exchange, hints, exchange->span, &hints);
    Array(const Hint *) shown = {0};
    for (uint32_t i = 0; i < hints.count; i++)
        if (is_shown(exchange, &hints.items[i]))
            arena_push(&exchange->arena, &shown, &hints.items[i]);
    array_sort(&shown, compare_hints);

    Json *json = &exchange->json;
    json_open_array(json, NULL);
    for (uint32_t i = 0; i < shown.count; i++) {
        const Hint *hint = shown.items[i];
        json_open_object(json, NULL);
        write_position(exchange, "position", view_here(exchange), hint->offset);
        json_string(json, "label", visible_string(&exchange->arena, hint->label, ""));
        write_markup(exchange, "tooltip", hint->tooltip, exchange->client->markdown_hover);
        if (hint->kind == HINT_TYPE || hint->kind == HINT_PARAMETER)
            json_integer(json, "kind", hint->kind == HINT_TYPE ? KIND_TYPE : KIND_PARAMETER);
        json_boolean(json, hint->kind == HINT_PARAMETER ? "paddingRight" : "paddingLeft", true);
        json_close_object(json);
    }
    json_close_array(json);
}

void on_code_lens(Exchange *exchange) {
    Lenses lenses = {0};
    if (!exchange->request.settings->hide_lenses)
        ASK_PROVIDERS(exchange, lenses, &lenses);
    Json *json = &exchange->json;
    json_open_array(json, NULL);
    for (uint32_t i = 0; i < lenses.count; i++) {
        const Lens *lens = &lenses.items[i];
        json_open_object(json, NULL);
        write_range(exchange, "range", view_here(exchange), lens->span);
        json_open_object(json, "command");
        json_string(json, "title", visible_string(&exchange->arena, lens->title, ""));
        json_string(json, "command", lens->command ? lens->command : "");
        if (lens->command) {
            json_open_array(json, "arguments");
            write_location(exchange, NULL, (Location){exchange->open->document.path, lens->span});
            json_close_array(json);
        }
        json_close_object(json);
        json_close_object(json);
    }
    json_close_array(json);
}
