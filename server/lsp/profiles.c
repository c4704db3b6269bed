// inlens/profiles: the advice and the hot lines of each loaded profile.
#include "lsp/handlers.h"
#include "lsp/view.h"

static void write_advice(Exchange *exchange, PlacedAdvice placed) {
    Json *json = &exchange->json;
    json_open_object(json, NULL);
    write_location(exchange, "location", placed.location);
    json_string(json, "function", placed.advice->function);
    json_string(json, "kind", placed.advice->kind);
    json_string(json, "message", placed.advice->message);
    json_string(json, "fix", placed.advice->fix);
    json_boolean(json, "edited", placed.is_edited);
    json_close_object(json);
}

static void write_overview(Exchange *exchange, const ProfileOverview *overview) {
    Json *json = &exchange->json;
    json_open_object(json, NULL);
    json_string(json, "sampleType", overview->report->type);
    json_string(json, "summary", hot_summary(&exchange->arena, overview->report));
    json_open_array(json, "advice");
    for (uint32_t i = 0; i < overview->advice.count; i++)
        write_advice(exchange, overview->advice.items[i]);
    json_close_array(json);
    json_open_array(json, "lines");
    for (uint32_t i = 0; i < overview->lines.count; i++) {
        json_open_object(json, NULL);
        write_location(exchange, "location", overview->lines.items[i].location);
        json_integer(json, "level", overview->lines.items[i].level);
        json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
}

void on_profiles(Exchange *exchange) {
    ProfileOverviews overviews = {0};
    for (uint32_t i = 0; i < exchange->server->services.count; i++) {
        exchange_use(exchange, &exchange->server->services.items[i], FEATURE(profiles));
        ASK_PROVIDERS(exchange, profiles, &overviews);
    }
    json_open_array(&exchange->json, NULL);
    for (uint32_t i = 0; i < overviews.count; i++)
        write_overview(exchange, &overviews.items[i]);
    json_close_array(&exchange->json);
}
