// Advice on what a line allocates itself.
//
// A CPU profile names the runtime's function, which tells the kind of site. A heap profile leaves
// those frames out, so only the sizes of its objects can tell the sites of a line apart.
#include "go/escape/escape.h"
#include "go/hot/advice.h"

static unsigned kinds_served_by(Name symbol) {
    static const struct {
        const char *prefix;
        unsigned kinds;
    } servants[] = {
        {"runtime.growslice", KIND(SITE_APPEND)},
        {"runtime.makeslice", KIND(SITE_SLICE)},
        {"runtime.makemap", KIND(SITE_MAP)},
        {"runtime.makechan", KIND(SITE_CHANNEL)},
        {"runtime.convT", KIND(SITE_INTERFACE)},
        {"runtime.concat", KIND(SITE_STRING)},
        {"runtime.slicebytetostring", KIND(SITE_STRING)},
        {"runtime.slicerunetostring", KIND(SITE_STRING)},
        {"runtime.stringtoslice", KIND(SITE_STRING)},
        {"runtime.intstring", KIND(SITE_STRING)},
    };
    Text text = text_of(symbol);
    for (size_t i = 0; i < COUNT_OF(servants); i++)
        if (text_starts_with(text, servants[i].prefix))
            return servants[i].kinds;
    if (text_starts_with(text, "runtime.newobject") || text_starts_with(text, "runtime.mallocgc"))
        return KIND(SITE_VARIABLE) | KIND(SITE_NEW) | KIND(SITE_CLOSURE) | KIND(SITE_SLICE);
    return 0;
}

// One tip for sites that the samples cannot tell apart.
static Tip join_tips(const HotLine *hot, Tips tips) {
    if (tips.count <= 1)
        return tips.count ? tips.items[0] : (Tip){ADVICE_ALLOCATION, .text = "this line allocates"};
    Tip joint = tips.items[0];
    Buffer text = {0};
    buffer_printf(&text, "%u sites share this.", tips.count);
    for (uint32_t i = 0; i < tips.count; i++) {
        buffer_printf(&text, " (%u) %s", i + 1, tips.items[i].text);
        joint.kind = tips.items[i].kind < joint.kind ? tips.items[i].kind : joint.kind;
    }
    joint.text = buffer_finish(&text, hot->arena);
    return joint;
}

// Small objects without pointers share blocks of 16 bytes.
static int64_t weight_of_size(const HotLine *hot, int64_t size) {
    int64_t weight = 0;
    for (uint32_t i = 0; i < hot->weight->sizes.count; i++) {
        SizeWeight objects = hot->weight->sizes.items[i];
        weight += objects.size == size || (size < 16 && objects.size == 16) ? objects.weight : 0;
    }
    return weight;
}

// If just one site has a fixed size, the objects of that size are most likely its own.
// Removes its tip, and returns its weight.
static int64_t advise_by_size(const HotLine *hot, Tips *tips) {
    Tip *sized = NULL;
    for (uint32_t i = 0; i < tips->count; i++) {
        if (tips->items[i].size > 0 && sized)
            return 0;
        sized = tips->items[i].size > 0 ? &tips->items[i] : sized;
    }
    if (!sized || tips->count < 2 || hot->weight->sizes.count == 0)
        return 0;
    int64_t weight = weight_of_size(hot, sized->size);
    sized->text = arena_printf(hot->arena, "going by the objects' size, %s", sized->text);
    sized->topic =
        name_of(arena_printf(hot->arena, "%s:%u sized", hot->decl->file->path, hot->number));
    hot_line_advise(hot, *sized, weight);
    *sized = array_pop(tips);
    return weight;
}

static void advise_on_heap(const HotLine *hot) {
    int64_t weight = hot->weight->weight.flat;
    for (uint32_t i = 0; i < hot->weight->callees.count; i++) {
        const Callee *callee = hot->weight->callees.items[i];
        if (symbol_name_is_runtime(match_of(hot->study, callee->function)->name))
            weight += callee->weight.charged;
    }
    if (weight <= 0)
        return;
    Tips tips = tips_on_sites(hot, ANY_KIND);
    weight -= advise_by_size(hot, &tips);
    hot_line_advise(hot, join_tips(hot, tips), weight);
}

static void advise_on_runtime_call(const HotLine *hot, const Callee *callee) {
    unsigned kinds = kinds_served_by(callee->function->symbol);
    if (kinds && callee->weight.charged > 0)
        hot_line_advise(hot, join_tips(hot, tips_on_sites(hot, kinds)), callee->weight.charged);
    else if (text_starts_with(text_of(callee->function->symbol), "runtime.mapassign"))
        hot_line_advise(hot, tip_on_map_store(hot), callee->growing_maps);
}

void advise_on_memory(const HotLine *hot) {
    if (hot->study->weights.is_memory) {
        advise_on_heap(hot);
        return;
    }
    for (uint32_t i = 0; i < hot->weight->callees.count; i++)
        advise_on_runtime_call(hot, hot->weight->callees.items[i]);
}
