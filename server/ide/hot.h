// What a profile says about the user's code: weights by line and function, and ranked advice.
//
// Weights are in the profile's unit. *Flat* and *cumulative* are pprof's. A sample is *charged* to
// its innermost line in the user's own packages. A report borrows nothing but Names, so it outlives
// the session that it was made from.
#pragma once

#include "base/map.h"
#include "ide/batch.h"

typedef struct Heat {
    int64_t flat;
    int64_t cumulative;
    int64_t charged;
} Heat;

// A line or a function, as the profile tells them apart.
typedef struct HotSpot {
    Name symbol;
    Name name; // without type arguments and the front of its import path
    // In today's source if `is_placed`; else as the profile has it.
    FilePlace place;
    bool is_own;
    bool is_placed;
    Heat heat;
} HotSpot;
typedef Array(HotSpot) HotSpots;

// One of the user's files that has samples. Both arrays are by line, from 1.
typedef struct HotFile {
    Name path;
    Text text; // that the profile was matched against
    uint32_t line_count;
    Heat *lines;
    Heat *functions; // at their first lines
} HotFile;

typedef struct Advice {
    FilePlace place;
    Name function;
    const char *kind;    // a fixed word for scripts, such as "slice-growth"
    const char *message; // plain text, led by the share
    const char *fix;     // the title of a rewrite that `inlens fix` offers there, or NULL
    int64_t weight;      // measured
    int64_t gain;        // a guess at the part of it that a fix removes; it ranks the advice
} Advice;

// A node of the tree of calls.
typedef struct Flame {
    const HotSpot *function; // NULL at the root
    bool is_inlined;
    int64_t weight;
    Array(struct Flame *) children; // the heaviest first
} Flame;

typedef struct HotReport {
    Name type;        // "cpu", "alloc_space"
    Name unit;        // "nanoseconds", "bytes", "count"
    const char *noun; // as in "28% of bytes"
    int64_t period;   // in a profile of time, the weight of one sample
    int64_t total;
    int64_t own;       // charged to the user's code
    int64_t stale;     // of `own`: to lines that no longer match
    int64_t collector; // in the garbage collector's own goroutines
    HotSpots lines;    // by flat weight, then by cumulative
    HotSpots functions;
    Array(Name) changed;  // functions that no longer match, the heaviest first
    Map files;            // HotFiles, by path
    Array(Advice) advice; // the best first
    Flame *flame;         // NULL unless it was asked for
} HotReport;

// Whether its samples are of the processor's time.
bool hot_is_of_time(const HotReport *report);
// In percent.
double hot_share(const HotReport *report, int64_t weight);
// "28%", "1.5%", "<0.1%"
const char *hot_percent(Arena *arena, const HotReport *report, int64_t weight);
// "1.25s", "340MB", "12000"
const char *hot_amount(Arena *arena, const HotReport *report, int64_t weight);
// From 0 for what is cold, under 1%, to HOT_LEVELS for 20% or more.
int hot_level(const HotReport *report, int64_t weight);
enum {
    HOT_LEVELS = 4
};
// Sentences on the total, the part in the user's code, and what no longer matches.
const char *hot_summary(Arena *arena, const HotReport *report);

// Zero for a place without samples.
Heat hot_line_at(const HotReport *report, FilePlace place);
// Of the function or literal that starts on that line.
Heat hot_function_at(const HotReport *report, FilePlace place);
