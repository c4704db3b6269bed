// The text of `inlens inline`: for each file, its functions and calls in order of position.
#include <string.h>

#include "cli/inline.h"
#include "cli/terminal.h"

enum {
    NAME_WIDTH_LIMIT = 44
};

typedef struct Row {
    FilePlace place;
    bool is_call;
    uint32_t number; // keeps nested calls in their order
    const char *name;
    const char *verdict;
    Style style;
    const char *cost;
    const char *note;
} Row;
typedef Array(Row) Rows;

static int compare_rows(const void *left_row, const void *right_row) {
    const Row *left = left_row;
    const Row *right = right_row;
    int order = file_place_compare(left->place, right->place);
    return order != 0 ? order : (left->number > right->number) - (left->number < right->number);
}

static Row rated_row(Arena *arena, const Verdict *verdict, bool near_miss) {
    Row row = {.verdict = "unknown", .style = STYLE_FAINT, .cost = ""};
    if (verdict->inlinability == INLINABILITY_YES) {
        row.verdict = "can inline";
        row.style = STYLE_GOOD;
    } else if (verdict->inlinability == INLINABILITY_NO) {
        row.verdict = "cannot inline";
        row.style = near_miss ? STYLE_NOTABLE : STYLE_BAD;
    }
    const char *about = verdict->estimate ? "~" : "";
    if (verdict->has_cost && verdict->budget > 0)
        row.cost = arena_printf(arena, "%s%d/%d", about, verdict->cost, verdict->budget);
    else if (verdict->has_cost)
        row.cost = arena_printf(arena, "%s%d", about, verdict->cost);
    return row;
}

static void add_row(Arena *arena, Rows *rows, Row row, FilePlace place, const char *name) {
    row.place = place;
    row.name = name;
    row.number = rows->count;
    arena_push(arena, rows, row);
}

static void add_function(Arena *arena, Rows *rows, const FunctionReport *function) {
    const Verdict *verdict = &function->verdict;
    Row row = rated_row(arena, verdict, function->near_miss);
    row.note = function->reason;
    if (function->near_miss)
        row.note = arena_printf(arena, "near miss: %d over", verdict->cost - verdict->budget);
    if (verdict->estimate)
        row.note = row.note ? arena_printf(arena, "estimate; %s", row.note) : "estimate";
    add_row(arena, rows, row, function->place, function->name);
    for (uint32_t i = 0; i < verdict->shapes.count; i++) {
        const ShapeVerdict *shape = &verdict->shapes.items[i];
        Verdict own = {shape->inlinability, shape->has_cost,   shape->cost,
                       verdict->budget,     verdict->estimate, {0}};
        add_row(arena, rows, rated_row(arena, &own, false), function->place,
                arena_printf(arena, "  for %s", shape->shape));
    }
}

static void add_call(Arena *arena, Rows *rows, const CallReport *call) {
    static const char *const verdicts[] = {
        [INLINABILITY_UNKNOWN] = "unknown",
        [INLINABILITY_YES] = "inlined",
        [INLINABILITY_NO] = "not inlined",
    };
    Row row = {.is_call = true, .verdict = verdicts[call->inlined], .note = call->reason};
    row.style = call->inlined == INLINABILITY_YES ? STYLE_GOOD : STYLE_FAINT;
    row.cost = "";
    const char *name =
        arena_printf(arena, "%*s  call to %s", 2 * (int)call->depth, "", call->callee);
    add_row(arena, rows, row, call->place, name);
}

static int wider(int width, const char *string, int limit) {
    int own = terminal_width(string);
    return own > width && own <= limit ? own : width;
}

static void print_row(const Row *row, int name_width, int cost_width) {
    int padding = name_width - terminal_width(row->name);
    terminal_print(STYLE_FAINT, "%6u  ", row->place.line);
    terminal_print(row->is_call ? STYLE_PLAIN : STYLE_BOLD, "%s", row->name);
    terminal_print(STYLE_PLAIN, "%*s  %*s  ", padding > 0 ? padding : 0, "", cost_width, row->cost);
    terminal_print(row->style, "%s", row->verdict);
    if (row->note) {
        int gap = (int)(strlen("cannot inline") - strlen(row->verdict));
        terminal_print(STYLE_FAINT, "%*s  %s", gap, "", row->note);
    }
    terminal_print(STYLE_PLAIN, "\n");
}

static void print_rows(Arena *arena, const Rows *rows) {
    int name_width = 0;
    int cost_width = 0;
    for (uint32_t i = 0; i < rows->count; i++) {
        name_width = wider(name_width, rows->items[i].name, NAME_WIDTH_LIMIT);
        cost_width = wider(cost_width, rows->items[i].cost, NAME_WIDTH_LIMIT);
    }
    for (uint32_t i = 0; i < rows->count; i++) {
        const Row *row = &rows->items[i];
        if (i == 0 || strcmp(row->place.path, row[-1].place.path) != 0)
            terminal_print(STYLE_BOLD, "%s\n", terminal_path(arena, row->place.path));
        print_row(row, name_width, cost_width);
    }
}

void inline_print_table(const PackageReport *package, bool all_calls, DecisionTotals *totals) {
    Arena arena = {0};
    Rows rows = {0};
    for (uint32_t i = 0; i < package->functions.count; i++) {
        const FunctionReport *function = &package->functions.items[i];
        add_function(&arena, &rows, function);
        totals->functions++;
        totals->inlinable += function->verdict.inlinability == INLINABILITY_YES;
        totals->unknown += function->verdict.inlinability == INLINABILITY_UNKNOWN;
        totals->near_misses += function->near_miss;
    }
    for (uint32_t i = 0; i < package->calls.count; i++) {
        const CallReport *call = &package->calls.items[i];
        if (all_calls || call->inlined == INLINABILITY_YES)
            add_call(&arena, &rows, call);
        totals->calls += call->depth == 0;
        totals->inlined_calls += call->depth == 0 && call->inlined == INLINABILITY_YES;
    }
    if (rows.count > 0) {
        if (package->name)
            terminal_print(STYLE_FAINT, "# %s\n", package->name);
        array_sort(&rows, compare_rows);
        print_rows(&arena, &rows);
        terminal_print(STYLE_PLAIN, "\n");
    }
    arena_free(&arena);
}

void inline_print_totals(const DecisionTotals *totals) {
    terminal_print(STYLE_PLAIN, "Inlinable functions: %zu of %zu. Inlined calls: %zu of %zu.",
                   totals->inlinable, totals->functions, totals->inlined_calls, totals->calls);
    if (totals->near_misses > 0)
        terminal_print(STYLE_NOTABLE, " Near misses: %zu.", totals->near_misses);
    if (totals->unknown > 0)
        terminal_print(STYLE_PLAIN, " Unknown: %zu.", totals->unknown);
    terminal_print(STYLE_PLAIN, "\n");
}
