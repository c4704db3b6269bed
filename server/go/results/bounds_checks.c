#include "go/results/bounds_checks.h"

#include <string.h>

#include "go/bounds/cache.h"
#include "go/load/workspace.h"
#include "go/results/amend.h"
#include "go/syntax/positions.h"
#include "go/types/check.h"

enum {
    LARGEST_CHEAP_DECLARATION = 8000 // bytes
};

typedef enum Detail {
    DETAIL_NONE,
    DETAIL_REASONS,
    DETAIL_KEPT_REASONS
} Detail;

static const char *full_text(Arena *arena, const BoundsCheck *check) {
    Excerpt cause = check->reason.cause;
    Buffer text = {0};
    if (check->callee)
        buffer_printf(&text, "in the inlined %s, ", check->callee);
    buffer_add(&text, check->reason.text);
    if (check->reason.names_line)
        buffer_printf(&text, " on line %u",
                      go_file_line(cause.decl->file, cause.decl->span.start + cause.anchor) + 1);
    return buffer_finish(&text, arena);
}

static void add_check(Arena *arena, const GoDecl *decl, const BoundsCheck *check,
                      BoundsChecks *all) {
    if (check->place.decl != decl)
        return; // in the copy of a callee's literal, which stands in the callee
    PlacedCheck placed = {
        .span = go_file_span(decl, check->place.span),
        .anchor = decl->span.start + check->place.anchor,
        .is_slice = check->is_slice,
        .remains = check->remains,
        .is_in_loop = check->is_in_loop,
        .is_inlined = check->callee != NULL,
        .reason = {check->reason.obstacle, check->reason.text ? full_text(arena, check) : NULL,
                   check->reason.cause, false},
    };
    arena_push(arena, &all->checks, placed);
}

static bool is_at_same_place(const PlacedCheck *left, const PlacedCheck *right) {
    return left->anchor == right->anchor && left->is_slice == right->is_slice;
}

// Those of one place come together, led by one that remains. Insertion keeps their order otherwise.
static bool goes_before(const PlacedCheck *left, const PlacedCheck *right) {
    if (left->anchor != right->anchor)
        return left->anchor < right->anchor;
    return left->is_slice != right->is_slice ? right->is_slice : left->remains && !right->remains;
}

static void keep_one_for_each_place(BoundsChecks *all) {
    PlacedCheck *checks = all->checks.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < all->checks.count; i++) {
        PlacedCheck next = checks[i];
        uint32_t at = kept;
        while (at > 0 && goes_before(&next, &checks[at - 1]))
            at--;
        if (at > 0 && is_at_same_place(&next, &checks[at - 1]))
            continue;
        if (at == kept || !is_at_same_place(&next, &checks[at]))
            memmove(&checks[at + 1], &checks[at], (kept++ - at) * sizeof next);
        checks[at] = next;
    }
    all->checks.count = kept;
}

static BoundsChecks predict(Arena *arena, GoDecl *decl, Detail detail) {
    BoundsChecks all = {.doubt = workspace_error(decl->file->package->workspace)};
    if (all.doubt || (decl->kind != DECL_FUNC && decl->kind != DECL_VAR))
        return all;
    if (package_is_unoptimized(decl->file->package))
        return (BoundsChecks){.doubt = "GOFLAGS turns the optimizer off with -N"};
    bool is_estimate = false;
    Units units = decision_units(arena, decl, &is_estimate);
    if (units.count == 0)
        all.doubt = check_decl(decl)->doubt;
    for (uint32_t i = 0; i < units.count && !all.doubt; i++) {
        Bounds bounds = detail == DETAIL_KEPT_REASONS
                            ? bounds_kept(units.items[i])
                            : bounds_analyse(arena, units.items[i], detail == DETAIL_REASONS);
        all.doubt = bounds.doubt;
        for (uint32_t j = 0; j < bounds.checks.count; j++)
            add_check(arena, decl, &bounds.checks.items[j], &all);
    }
    all.checks.count = all.doubt ? 0 : all.checks.count;
    keep_one_for_each_place(&all);
    return all;
}

typedef struct LoopSearch {
    uint32_t offset;
    bool is_found;
} LoopSearch;

static void find_loop(void *context, const Ast *node) {
    LoopSearch *search = context;
    if (node->span.start <= search->offset && search->offset < node->span.end) {
        search->is_found |= node->kind == AST_FOR || node->kind == AST_RANGE;
        ast_each_child(node, find_loop, search);
    }
}

static PlacedCheck from_remark(GoDecl *decl, PlacedRemark remark, bool was_predicted) {
    LoopSearch search = {remark.offset - decl->span.start, false};
    find_loop(&search, go_decl_tree(decl)->root);
    return (PlacedCheck){
        .span = answer_token_at(decl->file, remark.offset),
        .anchor = remark.offset,
        .is_slice = text_is(remark.remark->message, check_remark(true)),
        .remains = true,
        .is_in_loop = search.is_found,
        .certainty = was_predicted ? CERTAINTY_OVERRULED : CERTAINTY_CONFIRMED,
        .reason = {.obstacle = OBSTACLE_OTHER, .text = "the compiler gives no reason"},
    };
}

static bool compiler_keeps(const GoDecl *decl, const PlacedCheck *check) {
    Remarks remarks = answer_remarks_at(decl->file, decl, check->anchor - decl->span.start);
    for (uint32_t i = 0; i < remarks.count; i++)
        if (text_is(remarks.items[i].message, check_remark(check->is_slice)))
            return true;
    return false;
}

static void amend(Arena *arena, GoDecl *decl, BoundsChecks *all) {
    for (uint32_t i = 0; i < all->checks.count; i++) {
        PlacedCheck *check = &all->checks.items[i];
        check->certainty = CERTAINTY_CONFIRMED;
        if (compiler_keeps(decl, check) == check->remains)
            continue;
        check->remains = !check->remains;
        check->certainty = CERTAINTY_OVERRULED;
        check->reason = (Reason){.obstacle = check->remains ? OBSTACLE_OTHER : OBSTACLE_NONE,
                                 .text = "the compiler gives no reason"};
    }
    PlacedRemarks remarks = answer_remarks_in(arena, decl);
    for (uint32_t i = 0; i < remarks.count; i++)
        if (remarks.items[i].remark->kind == REMARK_BOUNDS_CHECK)
            arena_push(arena, &all->checks, from_remark(decl, remarks.items[i], !all->doubt));
    keep_one_for_each_place(all);
    all->doubt = NULL;
    all->is_confirmed = true;
}

bool bounds_are_costly(const GoDecl *decl) {
    return decl->span.end - decl->span.start > LARGEST_CHEAP_DECLARATION;
}

BoundsChecks bounds_checks_predicted(Arena *arena, GoDecl *decl) {
    return predict(arena, decl, DETAIL_NONE);
}

static BoundsChecks amended(Arena *arena, GoDecl *decl, Detail detail) {
    BoundsChecks all = predict(arena, decl, detail);
    if (answer_covers(arena, decl) && !package_is_unoptimized(decl->file->package))
        amend(arena, decl, &all);
    return all;
}

BoundsChecks bounds_checks_of(Arena *arena, GoDecl *decl, bool explains) {
    return amended(arena, decl, explains ? DETAIL_REASONS : DETAIL_NONE);
}

BoundsChecks bounds_checks_kept(Arena *arena, GoDecl *decl) {
    return amended(arena, decl, DETAIL_KEPT_REASONS);
}

const char *check_outcome(Arena *arena, const PlacedCheck *check) {
    static const char *const notes[] = {
        [CERTAINTY_PREDICTED] = " (predicted)",
        [CERTAINTY_CONFIRMED] = "",
        [CERTAINTY_OVERRULED] = " (says the compiler, against the prediction)",
    };
    return arena_printf(arena, "%s%s", check->remains ? "stays" : "is removed",
                        notes[check->certainty]);
}

const char *check_remark(bool is_slice) {
    return is_slice ? "Found IsSliceInBounds" : "Found IsInBounds";
}
