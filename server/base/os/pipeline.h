// Jobs that are done on several threads, and whose results are delivered in order on the caller's.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Pipeline {
    size_t jobs;
    size_t workers; // at most; worker 0 is the calling thread, and the others have deep stacks too
    size_t backlog; // no job is begun while the results that wait hold more bytes than this
    // The jobs in the order in which they are begun, or NULL for that of their delivery.
    const size_t *order;
    void *context;
    // Prepares a worker other than 0, on its own thread. If that fails, it is given no job.
    bool (*enter)(void *context, size_t worker);
    // Follows each `enter`, on the same thread.
    void (*leave)(void *context, size_t worker);
    // Returns the size of its result.
    size_t (*work)(void *context, size_t worker, size_t job);
    // Returns false to have no more jobs begun or delivered.
    bool (*deliver)(void *context, size_t job);
} Pipeline;

// Returns once every thread has ended.
void pipeline_run(const Pipeline *pipeline);
