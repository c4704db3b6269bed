#include "base/os/pipeline.h"

#include <stdlib.h>
#include <uv.h>

#include "base/memory.h"
#include "base/os/thread.h"

typedef struct Result {
    bool is_begun;
    bool is_ready;
    size_t size;
} Result;

typedef struct Progress {
    const Pipeline *pipeline;
    uv_mutex_t lock; // over all below; it is released around each callback
    uv_cond_t changed;
    Result *results;
    size_t begun;
    size_t delivered;
    size_t end; // of the jobs that are still wanted
    size_t backlog;
} Progress;

typedef struct Worker {
    Progress *progress;
    size_t index;
    Thread *thread;
} Worker;

static bool has_jobs_left(const Progress *progress) {
    return progress->begun < progress->pipeline->jobs && progress->delivered < progress->end;
}

// The backlog cannot shrink before the job that is next to be delivered has begun.
static bool may_begin(const Progress *progress) {
    return has_jobs_left(progress) && (progress->backlog <= progress->pipeline->backlog ||
                                       !progress->results[progress->delivered].is_begun);
}

static void do_next(Progress *progress, size_t worker) {
    const size_t *order = progress->pipeline->order;
    size_t job = order ? order[progress->begun] : progress->begun;
    progress->begun++;
    progress->results[job].is_begun = true;
    uv_mutex_unlock(&progress->lock);
    size_t size = progress->pipeline->work(progress->pipeline->context, worker, job);
    uv_mutex_lock(&progress->lock);
    progress->results[job] = (Result){true, true, size};
    progress->backlog += size;
    uv_cond_broadcast(&progress->changed);
}

static void deliver_next(Progress *progress) {
    size_t job = progress->delivered++;
    uv_mutex_unlock(&progress->lock);
    bool goes_on = progress->pipeline->deliver(progress->pipeline->context, job);
    uv_mutex_lock(&progress->lock);
    progress->backlog -= progress->results[job].size;
    if (!goes_on)
        progress->end = progress->delivered;
    uv_cond_broadcast(&progress->changed);
}

static void take_jobs(Progress *progress, size_t worker) {
    uv_mutex_lock(&progress->lock);
    while (has_jobs_left(progress))
        if (may_begin(progress))
            do_next(progress, worker);
        else
            uv_cond_wait(&progress->changed, &progress->lock);
    uv_mutex_unlock(&progress->lock);
}

static void assist(void *context) {
    const Worker *worker = context;
    const Pipeline *pipeline = worker->progress->pipeline;
    if (pipeline->enter(pipeline->context, worker->index))
        take_jobs(worker->progress, worker->index);
    pipeline->leave(pipeline->context, worker->index);
}

static void lead(Progress *progress) {
    uv_mutex_lock(&progress->lock);
    while (progress->delivered < progress->end)
        if (progress->results[progress->delivered].is_ready)
            deliver_next(progress);
        else if (may_begin(progress))
            do_next(progress, 0);
        else
            uv_cond_wait(&progress->changed, &progress->lock);
    uv_mutex_unlock(&progress->lock);
}

void pipeline_run(const Pipeline *pipeline) {
    Progress progress = {
        .pipeline = pipeline,
        .results = memory_allocate(pipeline->jobs * sizeof(Result)),
        .end = pipeline->jobs,
    };
    uv_mutex_init(&progress.lock);
    uv_cond_init(&progress.changed);
    size_t count = pipeline->workers < pipeline->jobs ? pipeline->workers : pipeline->jobs;
    Worker *workers = memory_allocate(count * sizeof(Worker));
    for (size_t i = 1; i < count; i++) {
        workers[i] = (Worker){&progress, i, NULL};
        workers[i].thread = thread_start_deep(assist, &workers[i]);
    }
    lead(&progress);
    for (size_t i = 1; i < count; i++)
        if (workers[i].thread)
            thread_finish(workers[i].thread);
    uv_cond_destroy(&progress.changed);
    uv_mutex_destroy(&progress.lock);
    free(progress.results);
    free(workers);
}
