#include "base/os/prefetch.h"

#include <stdlib.h>
#include <uv.h>

#include "base/memory.h"
#include "base/os/thread.h"

enum {
    MOST_THREADS = 7
};

typedef enum JobState {
    JOB_WAITING,
    JOB_BEGUN,
    JOB_DONE,
} JobState;

struct Prefetch {
    void (*work)(void *context, size_t index);
    void *context;
    Workers workers;
    uv_mutex_t lock; // over all below; it is released around each job
    uv_cond_t changed;
    size_t next;
    size_t end; // of the jobs that are still wanted
    JobState states[];
};

static void do_if_waiting(Prefetch *prefetch, size_t index) {
    if (prefetch->states[index] != JOB_WAITING)
        return;
    prefetch->states[index] = JOB_BEGUN;
    uv_mutex_unlock(&prefetch->lock);
    prefetch->work(prefetch->context, index);
    uv_mutex_lock(&prefetch->lock);
    prefetch->states[index] = JOB_DONE;
    uv_cond_signal(&prefetch->changed);
}

static void take_jobs(void *context) {
    Prefetch *prefetch = context;
    uv_mutex_lock(&prefetch->lock);
    while (prefetch->next < prefetch->end)
        do_if_waiting(prefetch, prefetch->next++);
    uv_mutex_unlock(&prefetch->lock);
}

Prefetch *prefetch_start(size_t count, void (*work)(void *context, size_t index), void *context) {
    Prefetch *prefetch = memory_allocate(sizeof *prefetch + count * sizeof(JobState));
    prefetch->work = work;
    prefetch->context = context;
    prefetch->end = count;
    uv_mutex_init(&prefetch->lock);
    uv_cond_init(&prefetch->changed);
    size_t most = count < MOST_THREADS ? count : MOST_THREADS;
    prefetch->workers = workers_start(most, take_jobs, prefetch);
    return prefetch;
}

void prefetch_complete(Prefetch *prefetch, size_t index) {
    uv_mutex_lock(&prefetch->lock);
    do_if_waiting(prefetch, index);
    while (prefetch->states[index] != JOB_DONE)
        uv_cond_wait(&prefetch->changed, &prefetch->lock);
    uv_mutex_unlock(&prefetch->lock);
}

void prefetch_finish(Prefetch *prefetch) {
    uv_mutex_lock(&prefetch->lock);
    prefetch->end = 0;
    uv_mutex_unlock(&prefetch->lock);
    workers_finish(&prefetch->workers);
    uv_cond_destroy(&prefetch->changed);
    uv_mutex_destroy(&prefetch->lock);
    free(prefetch);
}
