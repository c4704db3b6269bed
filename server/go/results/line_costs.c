#include "go/results/line_costs.h"

#include <string.h>

#include "go/syntax/positions.h"
#include "ide/words.h"

enum {
    NOTES_FOR_A_LINE = 3
};

// What one or more like nodes of a line cost.
typedef struct Share {
    uint32_t line;
    int cost;
    const char *what; // "" for what is not worth naming
    uint32_t count;
} Share;

typedef Array(Share) Shares;

static const char *outcome_words(CallOutcome outcome) {
    static const char *const words[] = {
        [CALL_INLINED] = "inlined",
        [CALL_UNKNOWN] = "unknown",
        [CALL_NOT_INLINABLE] = "not inlinable",
        [CALL_TOO_COSTLY] = "too costly to inline here",
        [CALL_RECURSIVE] = "recursive",
        [CALL_CYCLE] = "recursive",
        [CALL_INTRINSIC] = "an intrinsic",
        [CALL_CHEAP] = "counted as one node",
        [CALL_INTERFACE] = "through an interface",
        [CALL_INDIRECT] = "indirect",
        [CALL_OTHER_FRAME] = "not inlined",
        [CALL_DEFERRED] = "deferred",
        [CALL_BENCHMARKED] = "not inlined",
        [CALL_NO_BODY] = "not inlinable",
    };
    return words[outcome];
}

static const char *describe_call(Arena *arena, const GoDecl *decl, const CostItem *item) {
    const char *callee = item->callee;
    if (!callee && item->anchor > item->span.start)
        callee = words_excerpt(arena, go_decl_text(decl, (Span){item->span.start, item->anchor}));
    return arena_printf(arena, "call to %s, %s", callee ? callee : "a function value",
                        outcome_words(item->outcome));
}

// Names what is costly, and what cannot be seen in the source.
static const char *describe(Arena *arena, const GoDecl *decl, const CostItem *item) {
    switch (item->op) {
    case IR_CALL:
    case IR_CALL_INTERFACE:
        return describe_call(arena, decl, item);
    case IR_CALL_RUNTIME:
        return "call into the runtime";
    case IR_CLOSURE:
        return "function literal";
    case IR_CONVERT_INTERFACE:
        return "conversion to an interface";
    case IR_SLICE_LITERAL:
        return item->is_implicit ? "slice of variadic arguments" : "";
    case IR_METHOD_VALUE:
        return "method value";
    default:
        return "";
    }
}

static int compare_by_kind(const void *left_share, const void *right_share) {
    const Share *left = left_share;
    const Share *right = right_share;
    if (left->line != right->line)
        return left->line < right->line ? -1 : 1;
    return strcmp(left->what, right->what);
}

static int compare_by_cost(const void *left_share, const void *right_share) {
    const Share *left = left_share;
    const Share *right = right_share;
    if (left->line == right->line && left->cost != right->cost)
        return right->cost - left->cost;
    return compare_by_kind(left, right);
}

static Shares shares_of(Arena *arena, const Decision *decision) {
    const GoDecl *decl = decision->decl;
    CostItems items = inline_explain(arena, decision->native.unit, decision->native.index);
    Shares shares = {0};
    for (uint32_t i = 0; i < items.count; i++) {
        const CostItem *item = &items.items[i];
        uint32_t offset = decl->span.start + item->anchor;
        if (offset < decision->extent.start || offset > decision->extent.end)
            offset = decision->name_span.start;
        Share share = {go_file_line(decl->file, offset) + 1, item->cost,
                       describe(arena, decl, item), 1};
        arena_push(arena, &shares, share);
    }
    const Verdict *verdict = &decision->verdict;
    const FunctionCost *native = &decision->native;
    if (verdict->has_cost && native->status != COST_REFUSED && verdict->cost != native->cost) {
        Share rest = {go_file_line(decl->file, decision->name_span.start) + 1,
                      verdict->cost - native->cost, "the compiler's difference from these lines",
                      1};
        arena_push(arena, &shares, rest);
    }
    return shares;
}

static void merge_alike(Shares *shares) {
    array_sort(shares, compare_by_kind);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < shares->count; i++) {
        Share share = shares->items[i];
        if (kept > 0 && compare_by_kind(&shares->items[kept - 1], &share) == 0) {
            shares->items[kept - 1].cost += share.cost;
            shares->items[kept - 1].count++;
        } else {
            shares->items[kept++] = share;
        }
    }
    shares->count = kept;
}

// Sums the line that starts at `*next`, and moves past it.
static LineCost take_line(Arena *arena, const Shares *shares, uint32_t *next) {
    LineCost line = {.line = shares->items[*next].line};
    Buffer note = {0};
    int named = 0;
    for (; *next < shares->count && shares->items[*next].line == line.line; ++*next) {
        const Share *share = &shares->items[*next];
        line.cost += share->cost;
        if (*share->what && share->cost != 0 && named < NOTES_FOR_A_LINE) {
            buffer_add(&note, named++ > 0 ? "; " : "");
            if (share->count > 1)
                buffer_printf(&note, "%u × ", share->count);
            buffer_printf(&note, "%s: %d", share->what, share->cost);
        }
    }
    line.note = named > 0 ? buffer_finish(&note, arena) : NULL;
    return line;
}

LineCosts line_costs_of(Arena *arena, const Decision *decision) {
    LineCosts lines = {0};
    if (decision->native.status == COST_UNKNOWN)
        return lines;
    Shares shares = shares_of(arena, decision);
    merge_alike(&shares);
    array_sort(&shares, compare_by_cost);
    for (uint32_t next = 0; next < shares.count;) {
        LineCost line = take_line(arena, &shares, &next);
        if (line.cost != 0)
            arena_push(arena, &lines, line);
    }
    return lines;
}
