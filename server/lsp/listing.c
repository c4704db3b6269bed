// inlens/listing: the machine code of the function at a position.
#include "ide/listing.h"

#include "lsp/handlers.h"
#include "lsp/view.h"

static void write_row(Exchange *exchange, const ListingRow *row) {
    static const char *const kinds[] = {[ROW_HEADING] = "heading",
                                        [ROW_REMARK] = "remark",
                                        [ROW_SOURCE] = "source",
                                        [ROW_INSTRUCTION] = "instruction"};
    Json *json = &exchange->json;
    json_open_object(json, NULL);
    json_string(json, "kind", kinds[row->kind]);
    json_string(json, "text", row->text);
    json_string(json, "note", row->note);
    if (row->line > 0)
        json_integer(json, "line", row->line - 1);
    if (row->place.path && row->place.line > 0) {
        json_open_object(json, "source");
        json_string(json, "uri", view_of(exchange, name_of(row->place.path))->uri);
        json_integer(json, "line", row->place.line - 1);
        json_close_object(json);
    }
    json_close_object(json);
}

void on_listing(Exchange *exchange) {
    static const char *const states[] = {[LISTING_ABSENT] = "absent",
                                         [LISTING_COMPILING] = "compiling",
                                         [LISTING_FAILED] = "failed",
                                         [LISTING_CURRENT] = "current"};
    Json *json = &exchange->json;
    CodeListing listing = {0};
    ASK_PROVIDERS(exchange, listing, exchange->span.start, &listing);
    if (listing.rows.count == 0)
        return;
    json_open_object(json, NULL);
    json_string(json, "state", states[listing.state]);
    json_boolean(json, "stale", listing.is_stale);
    if (listing.function) {
        json_string(json, "function", listing.function);
        json_integer(json, "firstLine", listing.first_line - 1);
        json_integer(json, "lastLine", listing.last_line - 1);
    }
    json_open_array(json, "rows");
    for (uint32_t i = 0; i < listing.rows.count; i++)
        write_row(exchange, &listing.rows.items[i]);
    json_close_array(json);
    json_close_object(json);
}
