// Advice on what a line allocates itself.
//
// A CPU profile names the runtime's function, which tells the kind of site. A heap profile leaves
// those frames out, so only the sizes of its objects can tell the sites of a line apart.
#include <string.h>

#include "go/hot/advice.h"
#include "go/results/escape_words.h"
#include "go/syntax/positions.h"

#define KIND(kind) (1U << (kind))
#define ANY_KIND (~0U)

typedef Array(Tip) Tips;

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

// Such as `s += x` or `s = s + x`, which copies all of s each time round.
static const Ast *extended_string(const HotLine *hot) {
    for (uint32_t i = 0; i < hot->nodes.count && hot->is_in_loop; i++) {
        const Ast *node = hot->nodes.items[i];
        if (node->kind != AST_ASSIGN || node->assign.left.count != 1 ||
            node->assign.right.count != 1)
            continue;
        const Ast *target = node->assign.left.items[0];
        const Ast *first = node->assign.right.items[0];
        bool is_sum = node->op == OP_ASSIGN && first->kind == AST_BINARY;
        while (first->kind == AST_BINARY && first->op == OP_ADD)
            first = first->pair.left;
        Type *type = fact_of(hot->checked, first)->type;
        if (type && type_is(type, CLASS_STRING) &&
            (node->op == OP_ADD || (is_sum && text_equal(go_decl_text(hot->decl, first->span),
                                                         go_decl_text(hot->decl, target->span)))))
            return target;
    }
    return NULL;
}

// The site of a conversion is its operand.
static const Ast *conversion_at(const HotLine *hot, const EscapeSite *site) {
    for (uint32_t i = 0; i < hot->nodes.count; i++) {
        const Ast *node = hot->nodes.items[i];
        Span span = site->where.shown.span;
        if (node->kind == AST_CALL &&
            fact_of(hot->checked, node->apply.operand)->mode == MODE_TYPE &&
            span_holds(node->span, span.start) && span.end <= node->span.end &&
            node->span.end <= span.end + 1)
            return node;
    }
    return NULL;
}

static Tip tip_on_extension(const HotLine *hot) {
    const Ast *extended = extended_string(hot);
    if (!extended)
        return (Tip){0};
    return (Tip){ADVICE_CONCATENATION,
                 .text = arena_printf(
                     hot->arena,
                     "concatenation copies all of %s each time round; use a strings.Builder",
                     hot_line_excerpt(hot, extended))};
}

static Tip tip_on_string(const HotLine *hot, const EscapeSite *site) {
    const Ast *conversion = conversion_at(hot, site);
    if (conversion)
        return (Tip){ADVICE_CONVERSION,
                     .text = arena_printf(hot->arena, "%s makes a copy; keep the text in one form",
                                          hot_line_excerpt(hot, conversion))};
    if (extended_string(hot))
        return tip_on_extension(hot);
    return (Tip){ADVICE_ALLOCATION, .text = arena_printf(hot->arena, "%s builds a new string",
                                                         allocation_subject(hot->arena, site))};
}

// The first sentence of what `inlens escape` says.
static const char *describe(const HotLine *hot, Allocation allocation) {
    if (allocation.site.placement == PLACEMENT_HEAP_UNLESS_INLINED)
        allocation.site.placement = PLACEMENT_HEAP;
    allocation.site.remark = NULL;
    allocation.varies = false;
    Text text = text_of(allocation_message(hot->arena, &allocation));
    const char *article = text_skip(&text, "The ") ? "the " : "";
    text.size -= text_ends_with(text, ".");
    return arena_printf(hot->arena, "%s%.*s", article, TEXT_FORMAT(text));
}

static Tip tip_on_site(const HotLine *hot, const Allocation *allocation) {
    const EscapeSite *site = &allocation->site;
    switch (site->kind) {
    case SITE_APPEND:
        return tip_on_append(hot, site->where.shown.anchor);
    case SITE_STRING:
        return tip_on_string(hot, site);
    case SITE_INTERFACE:
        return (Tip){ADVICE_BOXING, .text = describe(hot, *allocation)};
    case SITE_VARIABLE:
    case SITE_CLOSURE:
        return (Tip){ADVICE_ESCAPE, .text = describe(hot, *allocation)};
    case SITE_NEW:
    case SITE_SLICE:
    case SITE_MAP:
    case SITE_CHANNEL:
        return (Tip){ADVICE_ALLOCATION, .text = describe(hot, *allocation)};
    case SITE_MAP_STORE:
    case SITE_GOROUTINE:
    case SITE_DEFER:
        break;
    }
    return (Tip){0};
}

// Inlined code has frames of its own in a profile.
static bool may_allocate_here(const HotLine *hot, const EscapeSite *site) {
    uint32_t anchor = hot->decl->span.start + site->where.shown.anchor;
    return !site->where.is_inlined && span_holds(hot->span, anchor) &&
           site->placement != PLACEMENT_STACK && site->placement != PLACEMENT_NO_ALLOCATION;
}

static void add_tip(const HotLine *hot, Tips *tips, Tip tip) {
    for (uint32_t i = 0; i < tips->count && tip.text; i++)
        if (strcmp(tips->items[i].text, tip.text) == 0)
            return;
    if (tip.text)
        arena_push(hot->arena, tips, tip);
}

static Tips tips_on_sites(const HotLine *hot, unsigned kinds) {
    Tips tips = {0};
    Allocations allocations;
    allocations_of(hot->arena, hot->decl, NULL, &allocations);
    for (uint32_t i = 0; i < allocations.sites.count; i++) {
        const Allocation *allocation = &allocations.sites.items[i];
        if (!(kinds & KIND(allocation->site.kind)) || !may_allocate_here(hot, &allocation->site))
            continue;
        Tip tip = tip_on_site(hot, allocation);
        tip.size = allocation->site.kind == SITE_APPEND ? 0 : allocation->site.size;
        add_tip(hot, &tips, tip);
    }
    if (kinds & KIND(SITE_STRING))
        add_tip(hot, &tips, tip_on_extension(hot));
    if (kinds == ANY_KIND)
        add_tip(hot, &tips, tip_on_map_store(hot));
    return tips;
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
        joint.fix = joint.fix ? joint.fix : tips.items[i].fix;
    }
    joint.text = buffer_finish(&text, hot->arena);
    return joint;
}

// The weight of the objects whose size the allocator may have rounded that one to.
static int64_t weight_of_size(const HotLine *hot, int64_t size) {
    int64_t weight = 0;
    for (uint32_t i = 0; i < hot->weight->sizes.count; i++) {
        SizeWeight objects = hot->weight->sizes.items[i];
        weight += size <= objects.size && objects.size < size + size / 5 + 16 ? objects.weight : 0;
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
