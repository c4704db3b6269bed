// Running the same benchmarks on several versions of some code, and comparing them with the first.
//
// The versions take turns, and the first turn rotates, so that a machine that drifts favours none.
// As with benchmark.h, once the versions are added one thread may run while another cancels.
#pragma once

#include "base/statistics.h"
#include "go/toolchain/benchmark.h"

#define MEASUREMENT_TIME "300ms"

typedef enum Metric {
    METRIC_TIME,
    METRIC_BYTES,
    METRIC_ALLOCATIONS,
    METRIC_COUNT
} Metric;

// One benchmark in one version.
typedef struct Series {
    const char *name;
    Sample samples[METRIC_COUNT];
} Series;

typedef struct Version {
    const char *title;
    BenchmarkProgram *program;
    Array(Series) series;
    Buffer output; // of all its runs, which benchstat reads
} Version;

// Start with `{.options = ..., .rounds = ...}`.
typedef struct Measurement {
    Arena arena;
    BenchmarkOptions options;
    uint32_t rounds;
    Array(Version) versions;
    uint32_t runs; // so far
    const char *failure;
} Measurement;

// The rounds that a user has chosen, or the default for NULL; 0 for what is no size of a Sample.
uint32_t measurement_rounds(const char *count);
// Takes over the program. `title` is copied.
void measurement_add(Measurement *measurement, const char *title, BenchmarkProgram *program);
uint32_t measurement_run_count(const Measurement *measurement);
// Does the next run. False if all are done, or one has failed and set `failure`.
bool measurement_step(Measurement *measurement);
void measurement_cancel(Measurement *measurement);
void measurement_free(Measurement *measurement);

typedef enum Difference {
    DIFFERENCE_UNCLEAR, // chance would give one like it more than once in twenty times
    DIFFERENCE_BETTER,
    DIFFERENCE_WORSE,
    DIFFERENCE_UNMEASURED, // a version lacks the benchmark, or did not report it on each run
} Difference;

typedef struct Measured {
    const char *benchmark;
    Metric metric;
    Difference difference;
    Summary before;
    Summary after;
    double p_value;
} Measured;

typedef Array(Measured) MeasuredList;

// Of a finished measurement: each metric of each benchmark in that version, against the first.
MeasuredList measurement_compare(Measurement *measurement, uint32_t version);
// The same as a table for a fixed-width font, each line indented by two spaces.
const char *measurement_table(Measurement *measurement, uint32_t version);
