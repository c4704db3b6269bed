// What to say of each place on a line that may allocate.
#include <inttypes.h>
#include <string.h>

#include "base/os/path.h"
#include "go/hot/advice.h"
#include "go/results/decision.h"
#include "go/results/escape_words.h"
#include "go/syntax/positions.h"

#define RETURNED ": it is returned"

enum {
    LARGE_RESERVE = 128 // bytes
};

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

static Tip tip_on_string(const HotLine *hot, const EscapeSite *site) {
    const char *subject = allocation_subject(hot->arena, site);
    const Ast *extended = extended_string(hot);
    if (site->is_conversion)
        return (Tip){ADVICE_CONVERSION,
                     .text = arena_printf(hot->arena, "%s makes a copy; keep the text in one form",
                                          subject)};
    if (!extended)
        return (Tip){ADVICE_ALLOCATION,
                     .text = arena_printf(hot->arena, "%s builds a new string", subject)};
    return (Tip){ADVICE_CONCATENATION,
                 .text = arena_printf(
                     hot->arena,
                     "concatenation copies all of %s each time round; use a strings.Builder",
                     hot_line_excerpt(hot, extended))};
}

// The first sentence of what `inlens escape` says, with a long literal cut to "&T{…}".
static const char *describe(const HotLine *hot, Allocation allocation) {
    EscapeSite *site = &allocation.site;
    site->placement = site->placement == PLACEMENT_UNKNOWN ? PLACEMENT_UNKNOWN : PLACEMENT_HEAP;
    site->remark = NULL;
    site->path = ON_NORMAL_PATH;
    site->where.is_inlined = allocation.varies = false;
    Text text = text_of(allocation_message(hot->arena, &allocation));
    const char *subject = allocation_subject(hot->arena, site);
    const char *brace = strchr(subject, '{');
    const char *start = text_skip(&text, "The ") ? "the " : "";
    if (brace && strlen(brace) > 12 && text_skip(&text, subject))
        start = arena_printf(hot->arena, "%.*s{…}", (int)(brace - subject), subject);
    text.size -= text_ends_with(text, ".");
    return arena_printf(hot->arena, "%s%.*s", start, TEXT_FORMAT(text));
}

static const CallerWeight *main_caller(const HotLine *hot) {
    const CallerWeight *best = NULL;
    for (uint32_t i = 0; i < hot->weight->callers.count; i++) {
        const CallerWeight *caller = hot->weight->callers.items[i];
        best = !best || caller->weight > best->weight ? caller : best;
    }
    return best && best->weight > 0 && match_line(hot->study->matches, best->line) ? best : NULL;
}

static bool may_be_copied(const HotLine *hot) {
    Decision decision;
    return !decision_of_function(hot->arena, hot->decl, &decision) ||
           decision.verdict.inlinability != INLINABILITY_NO;
}

// Inlined code escapes for a reason that lies in the function that it is copied into.
static Allocation as_inlined_at(const HotLine *hot, const ProfileLine *line, Allocation own) {
    GoDecl *host = match_of(hot->study, line->function)->decl;
    Allocations allocations = {0};
    if (host && (host == hot->decl || may_be_copied(hot)))
        allocations_of(hot->arena, host, NULL, &allocations);
    for (uint32_t i = 0; i < allocations.sites.count; i++) {
        const EscapeSite *site = &allocations.sites.items[i].site;
        if (site->kind == own.site.kind && placement_allocates(site->placement) &&
            site->where.written.decl == hot->decl &&
            site->where.written.anchor == own.site.where.written.anchor &&
            go_file_line(host->file, host->span.start + site->where.shown.anchor) + 1 ==
                match_line(hot->study->matches, line))
            return allocations.sites.items[i];
    }
    return own;
}

// That a constructor returns its result says nothing: what matters is who asks for it.
static Tip tip_on_object(const HotLine *hot, AdviceKind kind, const Allocation *allocation) {
    const char *own = describe(hot, *allocation);
    // The flag is only for declared functions, and not for literals.
    bool is_returned = allocation->site.is_returned || text_ends_with(text_of(own), RETURNED);
    // Most warm lines get no advice in the end, and the caller's escapes are costly to find.
    bool is_hot = study_is_hot(hot->study, hot->weight->weight.charged);
    const CallerWeight *caller = is_returned && is_hot ? main_caller(hot) : NULL;
    if (!caller)
        return (Tip){kind, .text = own};
    const char *words = describe(hot, as_inlined_at(hot, caller->line, *allocation));
    const char *heap = strstr(words, " is on the heap");
    const char *cause = heap ? strstr(heap, ": ") : NULL;
    const FunctionMatch *match = match_of(hot->study, caller->line->function);
    Buffer text = {0};
    buffer_add_text(&text, cause ? (Text){words, (size_t)(cause - words)} : text_of(words));
    buffer_printf(&text, "; %.0f%% of this is for %s (%s:%u)",
                  100 * (double)caller->weight / (double)hot->weight->weight.charged,
                  match->name.function, path_base(match->file->path),
                  match_line(hot->study->matches, caller->line));
    if (cause && strcmp(cause, RETURNED) != 0)
        buffer_printf(&text, ", where%s", cause + 1);
    return (Tip){kind, .text = buffer_finish(&text, hot->arena)};
}

// Whether it is a `make` with a capacity besides its length.
static bool has_capacity(const HotLine *hot, const EscapeSite *site) {
    for (uint32_t i = 0; i < hot->nodes.count; i++) {
        const Ast *node = hot->nodes.items[i];
        if (node->kind == AST_CALL && node->anchor == site->where.shown.anchor)
            return site->is_presized && node->apply.arguments.count == 3;
    }
    return false;
}

static Tip tip_on_slice(const HotLine *hot, const Allocation *allocation) {
    const EscapeSite *site = &allocation->site;
    // A smaller start saves bytes and time, but no allocation.
    bool counts_objects =
        hot->study->weights.is_memory && strcmp(hot->study->report.unit, "bytes") != 0;
    if (counts_objects || !has_capacity(hot, site) || site->size < LARGE_RESERVE)
        return tip_on_object(hot, ADVICE_ALLOCATION, allocation);
    return (Tip){ADVICE_RESERVE,
                 .text =
                     arena_printf(hot->arena,
                                  "%s reserves %" PRId64
                                  " bytes each time; start smaller if most stay short, or reuse it",
                                  allocation_subject(hot->arena, site), site->size)};
}

static Tip tip_on_closure(const HotLine *hot, const Allocation *allocation) {
    for (uint32_t i = 0; i < hot->nodes.count && hot->is_in_loop; i++) {
        const Ast *node = hot->nodes.items[i];
        if (node->kind == AST_SELECTOR && node->anchor == allocation->site.where.shown.anchor)
            return (Tip){ADVICE_ESCAPE,
                         .text = arena_printf(hot->arena,
                                              "the method value %s is made each time round; if its "
                                              "receiver stays the same, make it before the loop",
                                              hot_line_excerpt(hot, node))};
    }
    return tip_on_object(hot, ADVICE_ESCAPE, allocation);
}

static Tip tip_on_site(const HotLine *hot, const Allocation *allocation) {
    const EscapeSite *site = &allocation->site;
    switch (site->kind) {
    case SITE_APPEND:
        return tip_on_append(hot, site->where.shown.anchor);
    case SITE_STRING:
        return tip_on_string(hot, site);
    case SITE_INTERFACE:
        return tip_on_object(hot, ADVICE_BOXING, allocation);
    case SITE_CLOSURE:
        return tip_on_closure(hot, allocation);
    case SITE_VARIABLE:
        return tip_on_object(hot, ADVICE_ESCAPE, allocation);
    case SITE_SLICE:
        return tip_on_slice(hot, allocation);
    case SITE_NEW:
    case SITE_MAP:
    case SITE_CHANNEL:
        return tip_on_object(hot, ADVICE_ALLOCATION, allocation);
    case SITE_MAP_STORE:
        return tip_on_map_store(hot);
    case SITE_GOROUTINE:
        return (Tip){ADVICE_ALLOCATION,
                     .text = "starting a goroutine allocates; keep a few and send them the work"};
    case SITE_DEFER:
        return (Tip){ADVICE_ESCAPE,
                     .text = "a defer in a loop allocates; move the loop's body into a function"};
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

Tips tips_on_sites(const HotLine *hot, unsigned kinds) {
    Tips tips = {0};
    Allocations allocations;
    allocations_of(hot->arena, hot->decl, NULL, &allocations);
    for (uint32_t i = 0; i < allocations.sites.count; i++) {
        const Allocation *allocation = &allocations.sites.items[i];
        if (!(kinds & KIND(allocation->site.kind)) || !may_allocate_here(hot, &allocation->site))
            continue;
        Tip tip = tip_on_site(hot, allocation);
        tip.size = allocation->site.placement == PLACEMENT_HEAP_ON_GROWTH
                       ? 0
                       : allocation->site.size_class;
        add_tip(hot, &tips, tip);
    }
    return tips;
}
