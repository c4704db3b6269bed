#include "lsp/verdict.h"

static void write_verdict(Json *json, Inlinability inlinability, bool has_cost, int cost) {
    if (inlinability == INLINABILITY_UNKNOWN)
        return;
    json_boolean(json, "inlinable", inlinability == INLINABILITY_YES);
    if (has_cost)
        json_integer(json, "cost", cost);
}

void json_verdict(Json *json, const Verdict *verdict) {
    write_verdict(json, verdict->inlinability, verdict->has_cost, verdict->cost);
    if (verdict->budget > 0)
        json_integer(json, "budget", verdict->budget);
    if (verdict->estimate && verdict->inlinability != INLINABILITY_UNKNOWN)
        json_boolean(json, "estimate", true);
    if (verdict->shapes.count == 0)
        return;
    json_open_array(json, "shapes");
    for (uint32_t i = 0; i < verdict->shapes.count; i++) {
        const ShapeVerdict *shape = &verdict->shapes.items[i];
        json_open_object(json, NULL);
        json_string(json, "shape", shape->shape);
        write_verdict(json, shape->inlinability, shape->has_cost, shape->cost);
        json_close_object(json);
    }
    json_close_array(json);
}
