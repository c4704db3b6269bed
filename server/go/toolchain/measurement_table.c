// A measurement in words.
#include "go/toolchain/measurement.h"

typedef struct Scale {
    const char *label;
    double step;
    const char *units[4];
} Scale;

static const Scale scales[METRIC_COUNT] = {
    [METRIC_TIME] = {"time", 1000, {"ns", "us", "ms", "s"}},
    [METRIC_BYTES] = {"bytes", 1024, {"B", "KiB", "MiB", "GiB"}},
    [METRIC_ALLOCATIONS] = {"allocations", 1000, {"", "k", "M", "G"}},
};

// Both sides take the unit of the larger.
static void add_summary(Buffer *table, const Scale *scale, Summary summary, double largest) {
    size_t unit = 0;
    double value = summary.median;
    for (; largest >= 10 * scale->step && unit + 1 < COUNT_OF(scale->units); unit++) {
        value /= scale->step;
        largest /= scale->step;
    }
    buffer_printf(table, "%7.5g %-3s ±%3.0f%%", value, scale->units[unit], 100 * summary.spread);
}

static void add_verdict(Buffer *table, const Measured *measured) {
    const char *word = measured->difference == DIFFERENCE_BETTER ? "better" : "worse";
    if (measured->difference == DIFFERENCE_UNCLEAR)
        buffer_add(table, "no clear difference");
    else if (measured->before.median > 0)
        buffer_printf(table, "%+.1f%%, %s",
                      100 * (measured->after.median / measured->before.median - 1), word);
    else
        buffer_add(table, word);
    buffer_printf(table, " (p=%.3f)", measured->p_value);
}

static void add_row(Buffer *table, const Measured *measured) {
    const Scale *scale = &scales[measured->metric];
    buffer_printf(table, "    %-12s", scale->label);
    if (measured->difference == DIFFERENCE_UNMEASURED) {
        buffer_add(table, "not reported by each run of both versions");
    } else {
        double before = measured->before.median;
        double largest = before > measured->after.median ? before : measured->after.median;
        add_summary(table, scale, measured->before, largest);
        buffer_add(table, "  ->");
        add_summary(table, scale, measured->after, largest);
        buffer_add(table, "   ");
        add_verdict(table, measured);
    }
    buffer_add(table, "\n");
}

const char *measurement_table(Measurement *measurement, uint32_t version) {
    MeasuredList list = measurement_compare(measurement, version);
    Buffer table = {0};
    for (uint32_t i = 0; i < list.count; i++) {
        if (list.items[i].metric == METRIC_TIME)
            buffer_printf(&table, "  %s\n", list.items[i].benchmark);
        add_row(&table, &list.items[i]);
    }
    return buffer_finish(&table, &measurement->arena);
}
