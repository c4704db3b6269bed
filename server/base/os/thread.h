// Threads: a stack deep enough for lazy analysis, and loops that use every core.
#pragma once

#include <stddef.h>

// Runs `work` on a stack of 1 GB of address space, and waits for it. Resolving a declaration
// resolves what it mentions, so a long chain of declarations recurses as deep as it is long.
void thread_run_deep(void (*work)(void *context), void *context);

typedef struct Thread Thread;

// The same without waiting. NULL if no such thread can be had.
Thread *thread_start_deep(void (*work)(void *context), void *context);
// Waits for its work to end, and frees it.
void thread_finish(Thread *thread);

size_t thread_core_count(void);

enum {
    MOST_WORKERS = 15
};

// Threads for work that does not recurse through declarations, such as parsing.
typedef struct Workers {
    Thread *threads[MOST_WORKERS];
    size_t count;
} Workers;

// Calls `work` once on each other core, but on no more than `most`. There may be none.
Workers workers_start(size_t most, void (*work)(void *context), void *context);
void workers_finish(Workers *workers);

// Calls `work` for each index below `count`, on all cores, and waits for them.
void thread_for_each(size_t count, void (*work)(void *context, size_t index), void *context);
