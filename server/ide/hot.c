#include "ide/hot.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    NAMED_CHANGES = 3
};

bool hot_is_of_time(const HotReport *report) {
    return strcmp(report->type, "cpu") == 0 || strcmp(report->type, "samples") == 0;
}

double hot_share(const HotReport *report, int64_t weight) {
    return report->total > 0 ? 100 * (double)weight / (double)report->total : 0;
}

const char *hot_percent(Arena *arena, const HotReport *report, int64_t weight) {
    double share = hot_share(report, weight);
    if (share > 0 && share < 0.05)
        return "<0.1%";
    return arena_printf(arena, "%.*f%%", fabs(share) < 9.95 && weight != 0 ? 1 : 0, share);
}

static const char *scaled(Arena *arena, double value, double step, const char *const units[4]) {
    int index = 0;
    for (; index < 3 && fabs(value) >= step; index++)
        value /= step;
    int decimals = index == 0 || fabs(value) >= 100 ? 0 : fabs(value) >= 10 ? 1 : 2;
    return arena_printf(arena, "%.*f%s", decimals, value, units[index]);
}

const char *hot_amount(Arena *arena, const HotReport *report, int64_t weight) {
    if (weight != 0 && strcmp(report->unit, "nanoseconds") == 0)
        return scaled(arena, (double)weight, 1000, (const char *[]){"ns", "µs", "ms", "s"});
    if (weight != 0 && strcmp(report->unit, "bytes") == 0)
        return scaled(arena, (double)weight, 1024, (const char *[]){"B", "kB", "MB", "GB"});
    return arena_printf(arena, "%" PRId64, weight);
}

int hot_level(const HotReport *report, int64_t weight) {
    static const double steps[HOT_LEVELS] = {1, 3, 8, 20};
    int level = 0;
    for (size_t i = 0; i < HOT_LEVELS; i++)
        level += hot_share(report, weight) >= steps[i];
    return level;
}

static void add_changes(Arena *arena, const HotReport *report, Buffer *text) {
    buffer_printf(text, " %s no longer matches the source, and gets no advice:",
                  hot_percent(arena, report, report->stale));
    for (uint32_t i = 0; i < report->changed.count && i < NAMED_CHANGES; i++)
        buffer_printf(text, "%s %s", i > 0 ? "," : "", report->changed.items[i]);
    if (report->changed.count > NAMED_CHANGES)
        buffer_printf(text, " and %u more", report->changed.count - NAMED_CHANGES);
    buffer_add_byte(text, '.');
}

const char *hot_summary(Arena *arena, const HotReport *report) {
    if (report->total == 0)
        return arena_printf(arena, "The profile has no samples of %s.", report->type);
    Buffer text = {0};
    buffer_printf(&text, "%s: %s in all, ", report->type, hot_amount(arena, report, report->total));
    if (report->own == 0)
        buffer_add(&text, "and none of it in these packages. Is it a profile of this code");
    else
        buffer_printf(&text, "%s in this code and what it calls",
                      hot_percent(arena, report, report->own));
    if (report->own > 0 && hot_level(report, report->collector) > 0)
        buffer_printf(&text, ", %s in the garbage collector",
                      hot_percent(arena, report, report->collector));
    buffer_add_byte(&text, report->own == 0 ? '?' : '.');
    if (report->stale > 0)
        add_changes(arena, report, &text);
    return buffer_finish(&text, arena);
}

static const HotFile *file_of(const HotReport *report, FilePlace place) {
    const HotFile *file = place.path ? map_get(&report->files, name_of(place.path)) : NULL;
    return file && place.line <= file->line_count ? file : NULL;
}

Heat hot_line_at(const HotReport *report, FilePlace place) {
    const HotFile *file = file_of(report, place);
    return file ? file->lines[place.line] : (Heat){0};
}

Heat hot_function_at(const HotReport *report, FilePlace place) {
    const HotFile *file = file_of(report, place);
    return file ? file->functions[place.line] : (Heat){0};
}
