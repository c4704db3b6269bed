// A function's cost, line by line: the hover on its name, and the editors' explain command.
#include "go/features/inlining/targets.h"
#include "go/features/providers.h"
#include "go/results/line_costs.h"
#include "go/syntax/positions.h"
#include "ide/cost_bar.h"
#include "ide/markdown.h"
#include "ide/words.h"

enum {
    HOVER_ROW_LIMIT = 30
};

static int compare_costliest_first(const void *left_line, const void *right_line) {
    const LineCost *left = left_line;
    const LineCost *right = right_line;
    return left->cost != right->cost ? right->cost - left->cost
                                     : (int)left->line - (int)right->line;
}

static int compare_in_order(const void *left_line, const void *right_line) {
    return (int)((const LineCost *)left_line)->line - (int)((const LineCost *)right_line)->line;
}

static void add_row(Arena *arena, Buffer *table, GoFile *file, const LineCost *line, int largest) {
    Text source = lines_text(go_file_lines(file), line->line - 1);
    buffer_printf(table, "%4u %5d %s %s\n", line->line, line->cost,
                  cost_bar(arena, line->cost, largest), words_excerpt(arena, source));
    if (line->note)
        buffer_printf(table, "%*s └ %s\n", 4 + 1 + 5 + 1 + COST_BAR_WIDTH, "", line->note);
}

// Past `row_limit` the cheapest lines share one row. NULL if no line costs anything.
static const char *cost_table(Arena *arena, const Decision *decision, uint32_t row_limit) {
    LineCosts lines = line_costs_of(arena, decision);
    if (lines.count == 0)
        return NULL;
    LineCosts shown = lines;
    if (lines.count > row_limit) {
        array_sort(&lines, compare_costliest_first);
        shown.count = row_limit - 1;
        array_sort(&shown, compare_in_order);
    }
    int total = line_costs_sum(lines);
    int largest = line_costs_largest(lines);
    Buffer table = {0};
    buffer_add(&table, "line  cost\n");
    for (uint32_t i = 0; i < shown.count; i++)
        add_row(arena, &table, decision->decl->file, &shown.items[i], largest);
    if (shown.count < lines.count) {
        buffer_printf(&table, "%10d in %u cheaper lines\n", total - line_costs_sum(shown),
                      lines.count - shown.count);
    }
    buffer_printf(&table, "%10d in all%s\n", total,
                  decision->verdict.has_cost ? "" : ", if it were not refused");
    return buffer_finish(&table, arena);
}

// NULL if nothing in the body is to blame.
static const char *cause_of(Arena *arena, const Decision *decision) {
    const GoDecl *decl = decision->decl;
    Span cause = decision->native.cause;
    if (cause.end <= cause.start)
        return NULL;
    return arena_printf(arena, "Because of line %u: %s",
                        go_file_line(decl->file, decl->span.start + cause.start) + 1,
                        words_excerpt(arena, go_decl_text(decl, cause)));
}

static const char *big_caller_note(Arena *arena, const Decision *decision) {
    if (!decision->native.is_big)
        return NULL;
    return arena_printf(arena, "It is a big caller: it inlines only callees that cost %d or less.",
                        INLINE_BIG_CALLER_LIMIT);
}

static const char *cost_on_target(Arena *arena, GoFile *file, uint32_t offset) {
    Decision decision;
    if (!decision_at(arena, file, offset, false, &decision) ||
        decision.verdict.inlinability == INLINABILITY_UNKNOWN)
        return "unknown";
    if (!decision.verdict.has_cost)
        return "refused";
    return arena_printf(arena, "%s%d", decision.verdict.estimate ? "~" : "", decision.verdict.cost);
}

static void add_paragraph(Buffer *markdown, const char *text) {
    if (text) {
        buffer_add(markdown, "\n\n");
        markdown_add_text(markdown, text_of(text));
    }
}

static void hover(Request *request, uint32_t offset, Hover *result) {
    Arena *arena = request->arena;
    GoFile *file = go_request_file(request);
    Decision decision;
    if (!file || !decision_at(arena, file, offset, false, &decision))
        return;
    Buffer markdown = {0};
    markdown_add_code(&markdown, text_of(decision_name(arena, &decision)));
    buffer_add(&markdown, ": ");
    markdown_add_text(&markdown, text_of(decision_message(arena, &decision)));
    add_paragraph(&markdown, cause_of(arena, &decision));
    add_paragraph(&markdown, big_caller_note(arena, &decision));
    const char *table = cost_table(arena, &decision, HOVER_ROW_LIMIT);
    if (table) {
        buffer_add(&markdown, "\n\n");
        markdown_add_block(&markdown, "text", text_of(table));
    }
    add_paragraph(&markdown, targets_compare(request, "Cost", offset, cost_on_target));
    result->span = decision.name_span;
    arena_push(arena, &result->sections, buffer_finish(&markdown, arena));
}

static void explain(Request *request, Span span, CommandResult *result) {
    Arena *arena = request->arena;
    GoFile *file = go_request_file(request);
    Decision decision;
    if (!file || !decision_at(arena, file, span.start, true, &decision)) {
        request_fail(request, "Put the cursor in a function to explain its cost.");
        return;
    }
    const char *const paragraphs[] = {cause_of(arena, &decision), big_caller_note(arena, &decision),
                                      cost_table(arena, &decision, UINT32_MAX)};
    Buffer text = {0};
    buffer_printf(&text, "%s: %s", decision_name(arena, &decision),
                  decision_message(arena, &decision));
    for (size_t i = 0; i < COUNT_OF(paragraphs); i++)
        if (paragraphs[i])
            buffer_printf(&text, "\n\n%s", paragraphs[i]);
    result->text = buffer_finish(&text, arena);
}

static const EditorCommand commands[] = {{"inlens.explain", explain}, {0}};

const Provider go_cost_hover_provider = {.hover = hover, .commands = commands};
