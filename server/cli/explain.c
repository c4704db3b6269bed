// inlens explain: one function's cost, line by line.
#include <string.h>

#include "base/os/path.h"
#include "cli/findings.h"
#include "cli/function_argument.h"
#include "cli/inline.h"
#include "cli/terminal.h"
#include "ide/cost_bar.h"

enum {
    TAB_WIDTH = 4,
    GUTTER_WIDTH = 5 + 1 + 5 + 1 + COST_BAR_WIDTH + 1
};

typedef struct Explanation {
    const Invocation *invocation;
    const char *name; // what is sought: this name, or else what holds this line
    uint32_t line;
    bool is_found;
    bool is_unknown;
} Explanation;

// "(*T).M" and "T.M" are one name.
static bool same_name(const char *left, const char *right) {
    for (;; left++, right++) {
        left += strspn(left, "(*)");
        right += strspn(right, "(*)");
        if (*left != *right || !*left)
            return *left == *right;
    }
}

// By line, a function that starts there comes before the innermost one that holds it.
static const FunctionReport *find_function(const Explanation *explanation,
                                           const PackageReport *package) {
    const FunctionReport *found = NULL;
    for (uint32_t i = 0; i < package->functions.count; i++) {
        const FunctionReport *function = &package->functions.items[i];
        uint32_t first = function->place.line;
        if (explanation->name ? same_name(function->name, explanation->name)
                              : first == explanation->line)
            return function;
        if (first <= explanation->line && explanation->line <= function->last_line &&
            (!found || first > found->place.line))
            found = function;
    }
    return found;
}

static void print_json(const FunctionReport *function) {
    Json json = {0};
    json_open_object(&json, NULL);
    inline_write_function(&json, function);
    if (!function->verdict.has_cost)
        json_raw(&json, "cost", "null");
    json_open_array(&json, "lines");
    for (uint32_t i = 0; i < function->lines.count; i++) {
        json_open_object(&json, NULL);
        json_integer(&json, "line", function->lines.items[i].line);
        json_integer(&json, "cost", function->lines.items[i].cost);
        json_string(&json, "note", function->lines.items[i].note);
        json_close_object(&json);
    }
    json_close_array(&json);
    json_close_object(&json);
    json_print(&json);
}

static void print_heading(Arena *arena, const FunctionReport *function) {
    const Verdict *verdict = &function->verdict;
    terminal_print(STYLE_BOLD, "%s", function->name);
    terminal_print(STYLE_PLAIN, ": %s", verdict->estimate ? "estimate: " : "");
    if (verdict->inlinability == INLINABILITY_UNKNOWN)
        terminal_print(STYLE_NOTABLE, "unknown");
    else if (verdict->inlinability == INLINABILITY_YES)
        terminal_print(STYLE_GOOD, "can inline");
    else
        terminal_print(STYLE_BAD, "cannot inline");
    if (verdict->has_cost)
        terminal_print(STYLE_PLAIN, ", cost %d", verdict->cost);
    if (verdict->has_cost && verdict->budget > 0)
        terminal_print(STYLE_PLAIN, "/%d", verdict->budget);
    if (function->reason)
        terminal_print(STYLE_PLAIN, " (%s)", function->reason);
    terminal_print(STYLE_FAINT, "\n%s\n", terminal_place(arena, function->place));
    for (uint32_t i = 0; i < verdict->shapes.count; i++) {
        const ShapeVerdict *shape = &verdict->shapes.items[i];
        terminal_print(STYLE_PLAIN, "  for %s: %s\n", shape->shape,
                       shape->has_cost ? arena_printf(arena, "%d", shape->cost) : "no cost");
    }
    if (verdict->shapes.count > 1)
        terminal_print(STYLE_FAINT, "The lines are those of the costliest shape.\n");
}

// Tabs at the start become spaces, so that a note can stand under its line.
static int indentation_of(Text *source) {
    int width = 0;
    while (source->size > 0 && (*source->data == '\t' || *source->data == ' ')) {
        width += *source->data == '\t' ? TAB_WIDTH : 1;
        *source = text_slice(*source, 1, source->size);
    }
    return source->size > 0 ? width : 0;
}

static void print_line(Arena *arena, const FunctionReport *function, LineCost line, Text source,
                       int largest) {
    int indentation = indentation_of(&source);
    terminal_print(STYLE_FAINT, "%5u", line.line);
    if (source.size > 0 || line.cost != 0) {
        terminal_print(STYLE_BOLD, " %5s ", line.cost ? arena_printf(arena, "%d", line.cost) : "");
        terminal_print(STYLE_NOTABLE, "%s", cost_bar(arena, line.cost, largest));
        terminal_print(STYLE_PLAIN, " %*s%.*s", indentation, "", TEXT_FORMAT(source));
    }
    terminal_print(STYLE_PLAIN, "\n");
    if (line.note)
        terminal_print(STYLE_FAINT, "%*s└ %s\n", GUTTER_WIDTH + indentation, "", line.note);
    if (function->cause.path && function->cause.line == line.line)
        terminal_print(STYLE_BAD, "%*s└ %s\n", GUTTER_WIDTH + indentation, "", function->reason);
}

static void print_lines(Arena *arena, const FunctionReport *function, Text text) {
    Lines lines = lines_index(text);
    LineCosts costs = function->lines;
    int largest = line_costs_largest(costs);
    uint32_t next = 0;
    terminal_print(STYLE_FAINT, "\n line  cost\n");
    for (uint32_t number = function->place.line; number <= function->last_line; number++) {
        LineCost line = {.line = number};
        if (next < costs.count && costs.items[next].line <= number)
            line = costs.items[next++];
        print_line(arena, function, line, lines_text(&lines, number - 1), largest);
    }
    terminal_print(STYLE_BOLD, "%11d", line_costs_sum(costs));
    terminal_print(STYLE_PLAIN, " in all%s\n",
                   function->verdict.has_cost ? "" : ", if it were not refused");
    lines_free(&lines);
}

static void print_text(Arena *arena, const FunctionReport *function, const PackageReport *package) {
    print_heading(arena, function);
    for (uint32_t i = 0; i < package->sources.count && function->lines.count > 0; i++)
        if (strcmp(package->sources.items[i].path, function->place.path) == 0)
            print_lines(arena, function, package->sources.items[i].text);
}

static void visit(void *context, const PackageReport *package) {
    Explanation *explanation = context;
    const FunctionReport *function = find_function(explanation, package);
    if (!function || explanation->is_found)
        return;
    explanation->is_found = true;
    if (explanation->invocation->format == FORMAT_JSON)
        print_json(function);
    else
        print_text(explanation->invocation->arena, function, package);
    if (function->verdict.inlinability == INLINABILITY_UNKNOWN) {
        explanation->is_unknown = true;
        findings_print_errors(package);
    }
}

// Reads FILE:LINE, or FILE:LINE:COLUMN as compilers print it. NULL for anything else.
static const char *parse_place(Arena *arena, const char *argument, Explanation *explanation) {
    for (const char *colon = strchr(argument, ':'); colon; colon = strchr(colon + 1, ':')) {
        size_t size = strlen(colon + 1);
        if (size > 0 && strspn(colon + 1, "0123456789:") == size) {
            unsigned long line = strtoul(colon + 1, NULL, 10);
            explanation->line = line < UINT32_MAX ? (uint32_t)line : UINT32_MAX;
            return text_copy(arena, (Text){argument, (size_t)(colon - argument)});
        }
    }
    return NULL;
}

static ExitStatus run_explain(Invocation *invocation) {
    const char *argument = invocation->arguments.items[0];
    Explanation explanation = {.invocation = invocation};
    const char *target = parse_place(invocation->arena, argument, &explanation);
    if (!target && language_of_path(all_languages, argument)) {
        terminal_complain("give a line of the function too, as in %s:12", argument);
        return EXIT_UNABLE;
    }
    if (!target)
        target = function_argument(invocation->arena, argument, &explanation.name);
    unsigned wanted = WANT_FUNCTIONS | WANT_LINE_COSTS | WANT_SOURCES;
    bool is_complete =
        invocation_analyse(invocation, (Strings){&target, 1, 1}, wanted, visit, &explanation);
    if (is_complete && !explanation.is_found) {
        terminal_complain("found no function %s %s; `inlens inline %s` lists those that there are",
                          explanation.name ? "called" : "at",
                          explanation.name ? explanation.name : argument, target);
    }
    return exit_status(explanation.is_found, explanation.is_unknown);
}

const Command explain_command = {
    .name = "explain",
    .arguments = "FILE:LINE | PACKAGE.FUNC",
    .summary = "Show one function's cost, line by line",
    .least_arguments = 1,
    .most_arguments = 1,
    .formats = FORMAT_JSON,
    .analyses = true,
    .run = run_explain,
};
