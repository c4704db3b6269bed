// Building a package's test program, and running its benchmarks or one of its tests.
//
// This runs the workspace's own code, so never use it in an untrusted one. Like compiler.h it
// downloads nothing. Once prepared it needs no session: one thread may build and run while another
// cancels.
#pragma once

#include "go/load/package.h"
#include "ide/batch.h"

typedef struct BenchmarkProgram BenchmarkProgram;

typedef struct BenchmarkOptions {
    const char *pattern; // as for `go test -bench`
    const char *time;    // as for -benchtime, such as "200ms" or "100x"; NULL for Go's default
    bool with_profiles;  // see BenchmarkRun
} BenchmarkOptions;

// One line of results. A figure that the benchmark did not report is negative.
typedef struct BenchmarkResult {
    const char *name; // as printed: "BenchmarkParse/small-8"
    int64_t iterations;
    double nanoseconds; // these three for each iteration
    double bytes;
    double allocations;
} BenchmarkResult;

typedef Array(BenchmarkResult) BenchmarkResults;

typedef struct BenchmarkRun {
    const char *failure; // why there are no results, such as a compile error; else NULL
    const char *output;  // what the program printed, which benchstat reads
    BenchmarkResults results;
    // With `with_profiles`, the paths of two files that last until the next run or benchmark_free.
    const char *cpu_profile;
    const char *heap_profile;
} BenchmarkRun;

typedef struct TestRun {
    const char *failure; // why it could not be run, such as a compile error; else NULL
    const char *outcome; // "passed", "failed" or "was skipped"
    const char *output;  // as of `go test -v`
} TestRun;

// Takes what it needs from the package, with the unsaved buffers of its workspace. `changes` are
// copied and laid over those. An external test stands for the package that it tests.
BenchmarkProgram *benchmark_prepare(Package *package, Replacements changes);
// Runs the benchmarks once each, and no tests, in the package's folder. The first call builds the
// program. The result lives in `arena`.
BenchmarkRun benchmark_run(BenchmarkProgram *program, Arena *arena, BenchmarkOptions options);
// The same for the test, fuzz test or example of that name.
TestRun benchmark_run_test(BenchmarkProgram *program, Arena *arena, const char *name);
// Ends the build or run that is under way, and fails all later ones. Any thread may call it.
void benchmark_cancel(BenchmarkProgram *program);
// Also removes its temporary folder.
void benchmark_free(BenchmarkProgram *program);

// The lines of results in a test program's output.
BenchmarkResults benchmark_parse(Arena *arena, Text output);
