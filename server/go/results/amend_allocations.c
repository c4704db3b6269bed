// The compiler's escape remarks, laid over the native sites and parameters.
#include <string.h>

#include "go/results/amend.h"

static const char *const overruled = "This is the compiler's answer; the native engine's differs.";

static Remarks remarks_at(const GoDecl *decl, Excerpt excerpt) {
    return answer_remarks_at(decl->file, excerpt.decl, excerpt.anchor);
}

static bool is_heap(const Remark *remark) {
    return remark->kind == REMARK_MOVED || remark->kind == REMARK_ESCAPES;
}

// What the remarks at a site's place say about it. Any shape on the heap counts.
typedef struct SiteRemarks {
    bool is_named;
    bool escapes;
    bool has_inlined_call;
} SiteRemarks;

static SiteRemarks site_remarks(const GoDecl *decl, const EscapeSite *site) {
    SiteRemarks said = {0};
    Remarks remarks = remarks_at(decl, site->where.reported);
    for (uint32_t i = 0; i < remarks.count; i++) {
        const Remark *remark = &remarks.items[i];
        said.has_inlined_call |= remark->kind == REMARK_INLINED_CALL;
        if ((is_heap(remark) || remark->kind == REMARK_STAYS) && site->subject &&
            text_is(remark->subject, site->subject)) {
            said.is_named = true;
            said.escapes |= is_heap(remark);
        }
    }
    return said;
}

static void amend_site(EscapeSite *site, bool escapes) {
    bool was_unknown = site->placement == PLACEMENT_UNKNOWN;
    if (escapes == site->escapes && !was_unknown)
        return;
    site->escapes = escapes;
    site->trail = NULL;
    site->remark = was_unknown ? "This is the compiler's answer." : overruled;
    if (site->placement == PLACEMENT_NO_ALLOCATION || site->placement == PLACEMENT_HEAP_ON_GROWTH)
        return;
    if (escapes && site->size == 0)
        site->placement = PLACEMENT_NO_ALLOCATION;
    else if (escapes)
        site->placement = site->kind == SITE_APPEND ? PLACEMENT_HEAP_ON_GROWTH : PLACEMENT_HEAP;
    else
        site->placement = site->limit ? PLACEMENT_STACK_UP_TO : PLACEMENT_STACK;
}

// Returns whether every site that the compiler would name has been confirmed or corrected.
static bool amend_sites(const GoDecl *decl, Allocations *allocations) {
    bool is_complete = true;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < allocations->sites.count; i++) {
        Allocation allocation = allocations->sites.items[i];
        EscapeSite *site = &allocation.site;
        SiteRemarks said = site_remarks(decl, site);
        if (site->where.is_inlined && !said.has_inlined_call && !said.is_named)
            continue; // the compiler does not inline the call that brought it
        // The compiler is silent about a variable that stays on the stack.
        bool is_plain_variable =
            site->kind == SITE_VARIABLE && site->subject && site->subject[0] != '#';
        if (said.is_named || is_plain_variable)
            amend_site(site, said.escapes);
        else
            is_complete &= !site->subject || site->kind == SITE_VARIABLE;
        allocations->sites.items[kept++] = allocation;
    }
    allocations->sites.count = kept;
    return is_complete;
}

static bool has_site_at(const Allocations *allocations, const GoDecl *decl, uint32_t anchor) {
    for (uint32_t i = 0; i < allocations->sites.count; i++) {
        const EscapePlace *where = &allocations->sites.items[i].site.where;
        if (where->shown.anchor == anchor ||
            (where->reported.decl == decl && where->reported.anchor == anchor))
            return true;
    }
    return false;
}

// A constant that is put in an interface "escapes", and allocates nothing.
static bool is_constant(Text subject) {
    return subject.size &&
           (subject.data[0] == '"' || strspn(subject.data, "0123456789") == subject.size);
}

// The compiler points at a name, an operator or a bracket, and means the innermost node around it.
static void narrow_to_node(void *context, const Ast *node) {
    Excerpt *at = context;
    if (node->span.start <= at->anchor && at->anchor < node->span.end) {
        at->span = node->span;
        ast_each_child(node, narrow_to_node, at);
    }
}

// In a function that the native engine cannot see through, and in calls that it does not inline.
static void add_other_sites(Arena *arena, GoDecl *decl, Allocations *allocations) {
    PlacedRemarks remarks = answer_remarks_in(arena, decl);
    uint32_t last_call = 0;
    for (uint32_t i = 0; i < remarks.count; i++) {
        const Remark *remark = remarks.items[i].remark;
        uint32_t offset = remarks.items[i].offset;
        uint32_t anchor = offset - decl->span.start;
        if (remark->kind == REMARK_INLINED_CALL && anchor > decl->body_start)
            last_call = offset;
        if (!is_heap(remark) || is_constant(remark->subject) ||
            (!allocations->doubt && offset != last_call) || has_site_at(allocations, decl, anchor))
            continue;
        Excerpt at = {decl, {anchor, anchor + 1}, anchor};
        narrow_to_node(&at, go_decl_tree(decl)->root);
        Span span = text_is(remark->subject, "func literal") ? answer_token_at(decl->file, offset)
                                                             : go_file_span(decl, at.span);
        EscapeSite site = {
            .kind = remark->kind == REMARK_MOVED ? SITE_VARIABLE : SITE_NEW,
            .where = {.written = at, .shown = at, .reported = at},
            .subject = text_copy(arena, remark->subject),
            .placement = PLACEMENT_HEAP,
            .escapes = true,
            .size = -1,
            .remark = "Only the compiler sees this allocation.",
        };
        arena_push(arena, &allocations->sites, ((Allocation){.site = site, .span = span}));
    }
}

// The remark is "leaking param: p", "leaking param content: p" or "... p to result r level=N".
static void add_leak(EscapeParam *param, const Remark *remark, uint32_t *results) {
    const char *result = strstr(remark->message.data, " to result ");
    if (!result) {
        param->heap.derefs = text_starts_with(remark->message, "leaking param content");
    } else if (*results < TRACKED_RESULTS) {
        Text rest = text_of(result + strlen(" to result "));
        Name name = name_intern(text_cut(&rest, ' '));
        text_cut(&rest, '=');
        param->results[(*results)++] = (ParamLeak){(int)strtol(rest.data, NULL, 10), name, NULL};
    }
}

static uint32_t count_result_leaks(const EscapeParam *param) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < TRACKED_RESULTS; i++)
        count += param->results[i].derefs != NO_LEAK;
    return count;
}

static void amend_param(const GoDecl *decl, EscapeParam *param) {
    if (!param->is_reported || (param->kind != PARAM_TRACKED && param->kind != PARAM_UNKNOWN))
        return;
    EscapeParam told = {PARAM_TRACKED, param->name, param->where, true, .heap.derefs = NO_LEAK};
    for (uint32_t i = 0; i < TRACKED_RESULTS; i++)
        told.results[i].derefs = NO_LEAK;
    Remarks remarks = remarks_at(decl, param->where.reported);
    bool is_named = false;
    uint32_t results = 0;
    for (uint32_t i = 0; i < remarks.count; i++) {
        const Remark *remark = &remarks.items[i];
        is_named |= remark->kind == REMARK_LEAK || remark->kind == REMARK_STAYS;
        if (remark->kind == REMARK_LEAK)
            add_leak(&told, remark, &results);
    }
    int derefs = param->heap.derefs > 0 ? 1 : param->heap.derefs;
    if (is_named && (param->kind == PARAM_UNKNOWN || derefs != told.heap.derefs ||
                     count_result_leaks(param) != results))
        *param = told;
}

// Such a result rests on a function further down, and does not say what is wrong with that.
static bool has_unknown_flow(const Allocations *allocations) {
    bool is_found = false;
    for (uint32_t i = 0; i < allocations->sites.count; i++)
        is_found |= allocations->sites.items[i].site.placement == PLACEMENT_UNKNOWN;
    for (uint32_t i = 0; i < allocations->params.count; i++)
        is_found |= allocations->params.items[i].kind == PARAM_UNKNOWN;
    return is_found;
}

void amend_allocations(Arena *arena, GoDecl *decl, Allocations *allocations) {
    amend_note_doubt(decl, allocations->doubt);
    decl->file->package->has_unknowns |= !allocations->doubt && has_unknown_flow(allocations);
    if (!answer_covers(arena, decl))
        return;
    if (amend_sites(decl, allocations))
        allocations->caveat = NULL;
    add_other_sites(arena, decl, allocations);
    for (uint32_t i = 0; i < allocations->params.count; i++)
        amend_param(decl, &allocations->params.items[i]);
}
