#include "go/toolchain/measurement.h"

#include <string.h>

static const double SIGNIFICANCE = 0.05;

enum {
    DEFAULT_ROUNDS = 10
};

uint32_t measurement_rounds(const char *count) {
    char *end = NULL;
    unsigned long rounds = count ? strtoul(count, &end, 10) : DEFAULT_ROUNDS;
    return (end && *end) || rounds < SAMPLE_LEAST || rounds > SAMPLE_MOST ? 0 : (uint32_t)rounds;
}

void measurement_add(Measurement *measurement, const char *title, BenchmarkProgram *program) {
    Version version = {text_copy(&measurement->arena, text_of(title)), .program = program};
    arena_push(&measurement->arena, &measurement->versions, version);
}

uint32_t measurement_run_count(const Measurement *measurement) {
    return measurement->rounds * measurement->versions.count;
}

static Series *find_series(const Version *version, const char *name) {
    for (uint32_t i = 0; i < version->series.count; i++)
        if (strcmp(version->series.items[i].name, name) == 0)
            return &version->series.items[i];
    return NULL;
}

static void record(Arena *arena, Version *version, BenchmarkResult result) {
    Series *series = find_series(version, result.name);
    if (!series) {
        arena_push(arena, &version->series, ((Series){.name = result.name}));
        series = &array_last(&version->series);
    }
    const double values[METRIC_COUNT] = {result.nanoseconds, result.bytes, result.allocations};
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        if (values[metric] >= 0)
            arena_push(arena, &series->samples[metric], values[metric]);
}

bool measurement_step(Measurement *measurement) {
    if (measurement->failure || measurement->runs == measurement_run_count(measurement))
        return false;
    Arena *arena = &measurement->arena;
    uint32_t count = measurement->versions.count;
    uint32_t index = (measurement->runs + measurement->runs / count) % count;
    Version *version = &measurement->versions.items[index];
    BenchmarkRun run = benchmark_run(version->program, arena, measurement->options);
    if (run.failure) {
        measurement->failure =
            index == 0 ? run.failure : arena_printf(arena, "%s: %s", version->title, run.failure);
        return false;
    }
    buffer_add(&version->output, run.output);
    for (uint32_t i = 0; i < run.results.count; i++)
        record(arena, version, run.results.items[i]);
    measurement->runs++;
    return true;
}

void measurement_cancel(Measurement *measurement) {
    for (uint32_t i = 0; i < measurement->versions.count; i++)
        benchmark_cancel(measurement->versions.items[i].program);
}

void measurement_free(Measurement *measurement) {
    for (uint32_t i = 0; i < measurement->versions.count; i++) {
        benchmark_free(measurement->versions.items[i].program);
        buffer_free(&measurement->versions.items[i].output);
    }
    arena_free(&measurement->arena);
}

static Measured compare(const Series *before, const Series *after, Metric metric, uint32_t rounds) {
    Measured measured = {(before ? before : after)->name, metric,
                         .difference = DIFFERENCE_UNMEASURED};
    if (!before || !after || before->samples[metric].count != rounds ||
        after->samples[metric].count != rounds)
        return measured;
    measured.before = sample_summary(before->samples[metric]);
    measured.after = sample_summary(after->samples[metric]);
    measured.p_value = samples_p_value(before->samples[metric], after->samples[metric]);
    if (measured.p_value > SIGNIFICANCE || measured.after.median == measured.before.median)
        measured.difference = DIFFERENCE_UNCLEAR;
    else if (measured.after.median < measured.before.median)
        measured.difference = DIFFERENCE_BETTER;
    else
        measured.difference = DIFFERENCE_WORSE;
    return measured;
}

static void add_series(Measurement *measurement, const Series *before, const Series *after,
                       MeasuredList *list) {
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        arena_push(&measurement->arena, list, compare(before, after, metric, measurement->rounds));
}

MeasuredList measurement_compare(Measurement *measurement, uint32_t version) {
    const Version *first = &measurement->versions.items[0];
    const Version *other = &measurement->versions.items[version];
    MeasuredList list = {0};
    for (uint32_t i = 0; i < first->series.count; i++) {
        const Series *series = &first->series.items[i];
        add_series(measurement, series, find_series(other, series->name), &list);
    }
    for (uint32_t i = 0; i < other->series.count; i++)
        if (!find_series(first, other->series.items[i].name))
            add_series(measurement, NULL, &other->series.items[i], &list);
    return list;
}
