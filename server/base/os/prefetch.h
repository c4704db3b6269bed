// Jobs whose results will be wanted soon, done in their order on cores that would be idle.
#pragma once

#include <stddef.h>

typedef struct Prefetch Prefetch;

// `work` is called at most once for each index below `count`. Only the thread that starts a
// Prefetch may use it.
Prefetch *prefetch_start(size_t count, void (*work)(void *context, size_t index), void *context);
// Returns once the job is done. If it has not begun, this thread does it.
void prefetch_complete(Prefetch *prefetch, size_t index);
// Drops the jobs that have not begun, waits for the others, and frees it.
void prefetch_finish(Prefetch *prefetch);
