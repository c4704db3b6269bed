// Results for the command line. A language hands them over package by package, and may free each
// report as soon as that call returns.
#pragma once

#include "base/lines.h"
#include "base/os/file.h"
#include "ide/allocs.h"
#include "ide/diagnostic.h"
#include "ide/settings.h"

// A position as a compiler prints it. Both count from 1, the column in bytes; 0 is left out.
typedef struct FilePlace {
    const char *path; // absolute; shown relative to the working folder
    uint32_t line;
    uint32_t column;
} FilePlace;

typedef struct LineCost {
    uint32_t line;
    int cost;
    const char *note; // its costliest expressions, in words
} LineCost;
typedef Array(LineCost) LineCosts;

typedef struct FunctionReport {
    FilePlace place;
    uint32_t last_line;
    const char *name; // without the package
    Verdict verdict;
    const char *reason; // in words, for a refusal or an unknown; absent if the cost says it all
    bool near_miss;     // just over budget
    bool is_ignored;    // a comment accepts whatever becomes of it
    const char *key;    // names it across packages; see CallReport.callee_key
    FilePlace cause; // what refuses it or leaves it unknown; without a path if nothing in its body
    LineCosts lines; // with WANT_LINE_COSTS; they sum to the cost
} FunctionReport;

typedef struct CallReport {
    FilePlace place;
    const char *caller;     // its FunctionReport.name
    const char *callee;     // as users know it
    const char *callee_key; // its FunctionReport.key; absent for a dynamic call
    Inlinability inlined;
    const char *reason; // why not, or what the verdict rests on
    uint32_t depth;     // 0, or how many inlined calls it lies inside
    bool is_ignored;    // as in FunctionReport
} CallReport;

// A line of --format=gc, in the compiler's words.
typedef struct RemarkLine {
    FilePlace place;
    const char *message;
} RemarkLine;

typedef struct EscapeReport {
    FilePlace place;
    const char *function; // its FunctionReport.name
    const char *subject;  // the variable, parameter or expression
    const char *kind;     // a fixed word for scripts, such as "heap"
    const char *message;  // in words
    bool allocates;
    bool estimate;
    PathKind path;            // ON_NO_PATH if it is no site
    int64_t size;             // in bytes; not positive if it varies
    int64_t size_class;       // what the allocator hands out for that
    Array(RemarkLine) causes; // with WANT_ESCAPE_CAUSES: the steps to the heap, in our words
} EscapeReport;

// A place in a function that may allocate, itself or through a call, or of which that is unknown.
typedef struct AllocSiteReport {
    FilePlace place;   // inlined code stands at its call
    FilePlace written; // there, or in the inlined callee
    AllocClass class;
    PathKind path;
    bool is_call;
    bool is_in_loop;
    int64_t size; // as in EscapeReport
    int64_t size_class;
    const char *subject; // what is allocated or called
    const char *message;
} AllocSiteReport;

// A line of the tree of calls. One that stands for what is folded has no place.
typedef struct AllocTreeLine {
    FilePlace place;
    uint32_t depth;
    const char *message;
} AllocTreeLine;

// Whether a function or a literal allocates, through its callees too.
typedef struct AllocReport {
    FilePlace place;
    const char *name; // its FunctionReport.name
    Allocates allocates;
    const char *summary; // in words, such as "allocates only on an error"
    const char *reason;  // why it is unknown or an estimate, if no site says so
    bool estimate;
    Array(AllocSiteReport) sites;
    Array(AllocTreeLine) tree; // for Batch.focus
} AllocReport;

// How far a bounds check is the compiler's word.
typedef enum Certainty {
    CERTAINTY_PREDICTED,
    CERTAINTY_CONFIRMED,
    CERTAINTY_OVERRULED, // it is, and the prediction was wrong
} Certainty;

typedef struct BoundsReport {
    FilePlace place;
    const char *function; // its FunctionReport.name
    const char *subject;  // the expression, or the inlined call that brought it
    bool is_slice;
    bool remains;
    bool is_in_loop;
    Certainty certainty;
    const char *outcome; // "stays" or "is removed", with how certain that is
    const char *reason;
    FilePlace cause; // what the reason speaks of; without a path if nothing
} BoundsReport;

// An error, a broken guard (a warning), or a note that leaves the exit status alone.
typedef struct Finding {
    FilePlace place;
    Severity severity;
    const char *code;
    const char *message;
    Array(RemarkLine) related; // such as the way to what breaks a guard
} Finding;
typedef Array(Finding) Findings;

typedef struct SourceReport {
    const char *path;
    Text text;
} SourceReport;

typedef struct PackageReport {
    const char *name; // the import path; absent for a lone file of a language without packages
    Array(FunctionReport) functions;
    Array(CallReport) calls;
    Array(EscapeReport) escapes;
    Array(AllocReport) allocs;
    Array(const struct AllocLedger *) ledgers; // see ide/alloc_ledger.h
    Array(BoundsReport) bounds;
    Array(BoundsReport) unknown_bounds; // each has only a place, a function and a reason
    Array(RemarkLine) remarks;
    Array(SourceReport) sources;
    Findings findings; // whatever was wanted, errors that the analysis met
} PackageReport;

typedef enum Wanted {
    WANT_SYNTAX_ERRORS = 1 << 0,
    WANT_ERRORS = 1 << 1, // all of them, and broken guards
    WANT_FUNCTIONS = 1 << 2,
    WANT_CALLS = 1 << 3, // inlined or not
    WANT_LINE_COSTS = 1 << 4,
    WANT_ESCAPES = 1 << 5,
    WANT_INLINE_REMARKS = 1 << 6, // as -m=2 words them
    WANT_ESCAPE_REMARKS = 1 << 7, // as -m words them
    WANT_SOURCES = 1 << 8,
    WANT_BRIEF_INLINE_REMARKS = 1 << 9, // as -m words them
    WANT_ESCAPE_CAUSES = 1 << 10,
    WANT_CALL_REASONS = 1 << 11, // they take costing every callee in full
    WANT_BOUNDS = 1 << 16,
    WANT_BOUNDS_REMARKS = 1 << 17,   // as -d=ssa/check_bce words them
    WANT_CONFIRMED_BOUNDS = 1 << 18, // asks the compiler, if the settings allow that
    WANT_ALLOCS = 1 << 20,
    WANT_WHOLE_TREE = 1 << 21, // nothing is folded
    WANT_LEDGERS = 1 << 22,    // also of the user's functions that the package calls
    WANT_MENTIONS = 1 << 23,   // in those
    WANT_VET = 1 << 28,
} Wanted;

// Other contents for a file.
typedef struct Replacement {
    const char *path;
    Text text;
    bool deleted;
} Replacement;
typedef Array(Replacement) Replacements;

typedef struct Batch {
    Strings targets; // files and patterns, as they were typed
    Settings settings;
    Replacements overlay;
    bool tests; // include test files
    unsigned wanted;
    const char *focus; // the one function whose allocations are wanted, with their tree; or NULL
    unsigned jobs;     // how many packages may be analysed at once; 0 to go by the cores

    // Takes each package, in a fixed order, on the thread that runs the batch.
    void (*report)(struct Batch *batch, const PackageReport *package);
    // Says why a target cannot be analysed, and what to do. The exit status becomes 2.
    void (*fail)(struct Batch *batch, const char *message);
    // Announces the package about to be analysed.
    void (*progress)(struct Batch *batch, const char *name, size_t done, size_t total);
    void *owner;
} Batch;

// The physical place of an offset.
FilePlace file_place_at(const char *path, const Lines *lines, uint32_t offset);
// Orders by path, line and column.
int file_place_compare(FilePlace left, FilePlace right);
// "path:line:column", without the parts that are 0.
const char *file_place_text(Arena *arena, FilePlace place,
                            const char *(*show_path)(Arena *arena, const char *path));
