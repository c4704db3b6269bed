// The way from a function to what it allocates.
#pragma once

#include "go/results/alloc_verdict.h"
#include "go/results/ignores.h"

// What a search looks for.
typedef struct AllocFilter {
    unsigned classes; // a bit for each AllocClass
    PathKind least;   // the least usual path that counts
    Ignores *ignores; // what these accept does not count; or NULL
} AllocFilter;

enum {
    KNOWN_ALLOC_CLASSES = 1 << ALLOC_PLAIN | 1 << ALLOC_GROWTH | 1 << ALLOC_WAITING,
};

// The fewest calls from one of `first` to something that counts, and then that step; or none.
AllocSteps alloc_shortest_path(AllocQuery *query, AllocSteps first, AllocFilter *filter);
// The path that best explains the verdict: to a known allocation if there is one.
AllocSteps alloc_example(AllocQuery *query, AllocSteps first);

// One line of a path or a tree.
typedef struct AllocLine {
    Excerpt at;
    const char *message;
    uint32_t depth;
} AllocLine;

typedef Array(AllocLine) AllocLines;

// A line for each step, and for each inlined call on the way.
AllocLines alloc_path_lines(AllocQuery *query, AllocSteps path, const Package *viewer);
// All the calls down to each site. Unless `is_whole`, error paths and the depths of libraries are
// folded into a line each, which has no `at.decl`.
AllocLines alloc_tree(AllocQuery *query, const Decision *decision, bool is_whole);
