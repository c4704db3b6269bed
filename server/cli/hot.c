// inlens hot: what a profile says to fix first.
#include <string.h>

#include "cli/findings.h"
#include "cli/profile.h"
#include "cli/terminal.h"

enum {
    DEFAULT_ROWS = 10
};

static void write_line(Json *json, const HotSpot *line) {
    json_open_object(json, NULL);
    json_string(json, "function", line->symbol);
    json_string(json, "path", line->place.path);
    json_integer(json, "line", line->place.line);
    json_integer(json, "flat", line->heat.flat);
    json_integer(json, "cumulative", line->heat.cumulative);
    if (line->is_own) {
        json_integer(json, "charged", line->heat.charged);
        json_boolean(json, "matched", line->is_placed);
    }
    json_close_object(json);
}

static void write_advice(Json *json, const HotReport *report, const Advice *advice) {
    json_open_object(json, NULL);
    json_place(json, advice->place);
    json_string(json, "function", advice->function);
    json_string(json, "kind", advice->kind);
    json_string(json, "message", advice->message);
    json_string(json, "fix", advice->fix);
    json_integer(json, "weight", advice->weight);
    json_share(json, "share", report, advice->weight);
    json_close_object(json);
}

static void print_json(Arena *arena, const HotReport *report, const HotReport *base) {
    Json json = {0};
    json_open_object(&json, NULL);
    json_string(&json, "sampleType", report->type);
    json_string(&json, "unit", report->unit);
    json_integer(&json, "total", report->total);
    json_integer(&json, "charged", report->own);
    json_integer(&json, "unmatched", report->stale);
    json_open_array(&json, "advice");
    for (uint32_t i = 0; i < report->advice.count; i++)
        write_advice(&json, report, &report->advice.items[i]);
    json_close_array(&json);
    json_open_array(&json, "lines");
    for (uint32_t i = 0; i < report->lines.count; i++)
        write_line(&json, &report->lines.items[i]);
    json_close_array(&json);
    if (base)
        profile_write_moves(arena, &json, base, report);
    json_close_object(&json);
    json_print(&json);
}

static void print_advice(Arena *arena, const Advice *advice, uint32_t rank) {
    const char *place =
        terminal_place(arena, (FilePlace){advice->place.path, advice->place.line, 0});
    terminal_print(STYLE_PLAIN, "%2u. %s  ", rank, place);
    terminal_print(STYLE_BOLD, "%s\n", advice->function);
    terminal_print(STYLE_PLAIN, "    %s\n", advice->message);
    if (advice->fix)
        terminal_print(STYLE_GOOD, "    inlens fix %s offers: %s\n", place, advice->fix);
}

static bool has_plain_allocation(const HotReport *report, uint32_t limit) {
    for (uint32_t i = 0; i < report->advice.count && i < limit; i++)
        if (strcmp(report->advice.items[i].kind, "allocation") == 0)
            return true;
    return false;
}

static void print_all_advice(Arena *arena, const HotReport *report, uint32_t limit) {
    if (report->advice.count == 0) {
        terminal_print(STYLE_PLAIN, "\nThere is no advice on what is hot here.\n");
        return;
    }
    terminal_print(STYLE_FAINT, "\nAdvice, by what a fix could win:\n");
    for (uint32_t i = 0; i < report->advice.count && i < limit; i++)
        print_advice(arena, &report->advice.items[i], i + 1);
    if (has_plain_allocation(report, limit))
        terminal_print(STYLE_FAINT, "What has to be on the heap can be made only when needed, "
                                    "reused, or made several at once.\n");
    if (report->advice.count > limit)
        terminal_print(STYLE_FAINT, "and %u more; --top=%u shows them\n",
                       report->advice.count - limit, report->advice.count);
}

static int compare_charges(const void *left_spot, const void *right_spot) {
    const HotSpot *left = left_spot;
    const HotSpot *right = right_spot;
    if (left->heat.charged != right->heat.charged)
        return left->heat.charged > right->heat.charged ? -1 : 1;
    return file_place_compare(left->place, right->place);
}

// Without any code of the user's, each line is charged with its own samples.
static HotSpots hottest_lines(Arena *arena, const HotReport *report) {
    HotSpots lines = {0};
    for (uint32_t i = 0; i < report->lines.count; i++) {
        HotSpot line = report->lines.items[i];
        line.heat.charged = report->own > 0 ? line.heat.charged : line.heat.flat;
        if (hot_share(report, line.heat.charged) >= 0.1)
            arena_push(arena, &lines, line);
    }
    array_sort(&lines, compare_charges);
    return lines;
}

static void print_lines(Arena *arena, const HotReport *report, uint32_t limit) {
    HotSpots lines = hottest_lines(arena, report);
    if (lines.count > 0)
        terminal_print(STYLE_FAINT, "\n%14s  %8s  %10s  line\n", "charged", "flat", "cumulative");
    for (uint32_t i = 0; i < lines.count && i < limit; i++) {
        const HotSpot *line = &lines.items[i];
        terminal_print(STYLE_NOTABLE, "%5s", hot_percent(arena, report, line->heat.charged));
        terminal_print(
            STYLE_PLAIN, " %8s  %8s  %10s  %s  ", hot_amount(arena, report, line->heat.charged),
            hot_amount(arena, report, line->heat.flat),
            hot_amount(arena, report, line->heat.cumulative),
            line->is_placed ? terminal_place(arena, line->place)
                            : arena_printf(arena, "%s:%u", line->place.path, line->place.line));
        terminal_print(STYLE_BOLD, "%s", line->name);
        terminal_print(STYLE_FAINT, "%s\n",
                       line->is_own && !line->is_placed ? "  (matches no line)" : "");
    }
}

static void print_text(Arena *arena, const HotReport *report, uint32_t limit) {
    terminal_print(STYLE_PLAIN, "%s\n", hot_summary(arena, report));
    if (report->own > report->stale)
        print_all_advice(arena, report, limit);
    print_lines(arena, report, limit);
    if (strcmp(report->type, "alloc_space") == 0 && report->total > 0)
        terminal_print(STYLE_FAINT,
                       "\n--sample=alloc_objects ranks by the number of allocations.\n");
}

static bool read_limit(const Invocation *invocation, uint32_t *limit) {
    const char *given = invocation_option(invocation, "--top");
    char *end = NULL;
    long long number = given ? strtoll(given, &end, 10) : DEFAULT_ROWS;
    if (given && (*end || number < 1)) {
        terminal_complain("--top must be a number from 1, not \"%s\"", given);
        return false;
    }
    *limit = number < UINT32_MAX ? (uint32_t)number : UINT32_MAX;
    return true;
}

static bool load_base(const Invocation *invocation, Strings targets, const HotReport *report,
                      const HotReport **base) {
    const char *path = invocation_option(invocation, "--base");
    *base = path ? profile_load(invocation, path, targets, (HotOptions){0}) : NULL;
    if (*base && ((*base)->type != report->type || (*base)->unit != report->unit)) {
        terminal_complain("cannot compare a profile of %s with one of %s", report->type,
                          (*base)->type);
        return false;
    }
    return !path || *base;
}

static bool has_second_profile(Strings targets) {
    for (uint32_t i = 0; i < targets.count; i++) {
        if (file_status(targets.items[i]).kind == FILE_REGULAR &&
            !text_ends_with(text_of(targets.items[i]), ".go")) {
            terminal_complain(
                "%s is no Go file; to compare two profiles: inlens hot --base=OLD NEW",
                targets.items[i]);
            return true;
        }
    }
    return false;
}

static ExitStatus run_hot(Invocation *invocation) {
    Strings targets = {invocation->arguments.items + 1, invocation->arguments.count - 1, 0};
    uint32_t limit = 0;
    if (!read_limit(invocation, &limit) || has_second_profile(targets))
        return EXIT_UNABLE;
    const HotReport *base = NULL;
    const HotReport *report = profile_load(invocation, invocation->arguments.items[0], targets,
                                           (HotOptions){.with_advice = true});
    if (!report || !load_base(invocation, targets, report, &base))
        return EXIT_UNABLE;
    if (invocation->format == FORMAT_JSON)
        print_json(invocation->arena, report, base);
    else if (base)
        profile_print_moves(invocation->arena, base, report, limit);
    else
        print_text(invocation->arena, report, limit);
    return EXIT_FINE;
}

static const Option options[] = {
    SAMPLE_OPTION,
    {"--base", "FILE", "Say what has moved since this earlier profile"},
    {"--top", "N", "Show this many rows of each list; 10 by default"},
    {0},
};

const Command hot_command = {
    .name = "hot",
    .arguments = "PROFILE [TARGET...]",
    .summary = "Say what a pprof profile shows to fix first",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .formats = FORMAT_JSON,
    .analyses = true,
    .options = options,
    .run = run_hot,
};
